//! Checkers and interactors give the same verdicts under every judge's protocol.

use crate::fixtures::*;
use crate::judges::{Call, Said, build_folder, compile, hydro_program};
use crate::support::Tree;

const ROLES: [Role; 2] = [Role::Checker, Role::Interactor];

/// `half` is what half of the points should come to.
#[track_caller]
fn assert_rulings(role: Role, half: Said, judge: impl Fn(Call) -> Said) {
    let rulings =
        ["6\n", "7\n", "9\n", "777\n"].map(|output| judge(Call::new(role, "3\n", "6\n", output)));
    assert_eq!(
        rulings,
        [Said::Earned(1.0), half, Said::Rejected, Said::Failed],
        "{role:?}"
    );
}

fn holds_on_polygon(jury: &Jury, role: Role) {
    let tree = jury.problem(role, ONE_SUM);
    tree.setter("export p --to polygon --out out").exits(0);
    assert!(
        tree.read("out/problem.xml")
            .contains("treat-points-from-checker-as-percent=\"true\"")
    );
    let built = |name: &str| compile(&tree.path(&format!("out/files/{name}")));
    let (interactor, checker) = match role {
        Role::Checker => (None, built(&format!("check.{}", jury.extension))),
        Role::Interactor => (
            Some(built(&format!("interactor.{}", jury.extension))),
            built("relay.cpp"),
        ),
    };
    assert_rulings(role, Said::Earned(0.5), |call| {
        call.as_polygon(interactor.as_deref(), &checker)
    });
    // p2d goes on to call the same file as Kattis does.
    let program = interactor.unwrap_or(checker);
    let rulings = ["6\n", "9\n"]
        .map(|output| Call::new(role, "3\n", "6\n", output).as_kattis(&program, &[], 1.0));
    assert_eq!(rulings, [Said::Earned(1.0), Said::Rejected]);
}

fn holds_on_hydro(jury: &Jury, role: Role) {
    let tree = jury.problem(role, "");
    tree.setter("export p --to hydro --out out").exits(0);
    let program = hydro_program(&tree, "out", role.name());
    assert_rulings(role, Said::Rejected, |call| call.as_hydro(&program));
}

fn holds_on_kattis(jury: &Jury, role: Role) {
    let tree = jury.problem(role, ONE_SUM);
    tree.setter("export p --to kattis-legacy --out out")
        .exits(0);
    let program = build_folder(&tree.path(&format!("out/output_validators/{}", role.name())));
    let flags = yaml(&tree, "out/data/secret/all/testdata.yaml")["output_validator_flags"].clone();
    assert_rulings(role, Said::Earned(0.5), |call| {
        call.as_kattis(&program, &[flags.as_str().unwrap()], 20.0)
    });
    assert_rulings(role, Said::Rejected, |call| {
        call.as_kattis(&program, &["whole=20"], 20.0)
    });
}

#[test]
fn c_programs_suit_every_judge() {
    for (jury, role) in [(&KATTIS_CPP, Role::Checker), (&TESTLIB_C, Role::Interactor)] {
        holds_on_polygon(jury, role);
        holds_on_kattis(jury, role);
    }
    holds_on_hydro(&TESTLIB_C, Role::Checker);
}

#[test]
fn python_programs_suit_every_judge() {
    holds_on_polygon(&KATTIS_PYTHON, Role::Interactor);
    holds_on_hydro(&TESTLIB_PYTHON, Role::Checker);
    holds_on_kattis(&TESTLIB_PYTHON, Role::Checker);
}

#[test]
fn a_rust_checker_suits_polygon() {
    holds_on_polygon(&TESTLIB_RUST, Role::Checker);
}

#[test]
#[ignore = "needs typst"]
fn every_language_protocol_and_role_suits_every_judge() {
    for jury in [
        &KATTIS_RUST,
        &TESTLIB_RUST,
        &KATTIS_CPP,
        &TESTLIB_C,
        &KATTIS_PYTHON,
        &TESTLIB_PYTHON,
    ] {
        for role in ROLES {
            println!("{} {} {role:?}", jury.extension, jury.protocol);
            holds_on_polygon(jury, role);
            holds_on_hydro(jury, role);
            let tree = jury.problem(role, ONE_SUM);
            tree.setter("export p --to cms --out out").exits(0);
            let program = tree.path(if role == Role::Checker {
                "out/check/checker"
            } else {
                "out/check/manager"
            });
            assert_rulings(role, Said::Earned(0.5), |call| {
                call.as_cms(std::slice::from_ref(&program))
            });
        }
    }
}

#[test]
fn a_checker_in_the_cms_protocol_suits_other_judges() {
    holds_on_polygon(&CMS_C, Role::Checker);
    holds_on_hydro(&CMS_PYTHON, Role::Checker);
    holds_on_kattis(&CMS_C, Role::Checker);
}

#[test]
fn a_manager_of_one_copy_becomes_an_interactor() {
    holds_on_kattis(&CMS_C, Role::Interactor);
}

#[test]
fn hydro_gets_a_manager_that_gives_all_or_nothing() {
    for jury in [&CMS_C, &CMS_PYTHON] {
        let tree = jury.problem(Role::Interactor, "");
        tree.setter("export p --to hydro --out out").exits(0);
        let manager = hydro_program(&tree, "out", "manager");
        assert_rulings(Role::Interactor, Said::Rejected, |call| {
            call.as_cms(&manager)
        });
    }
}

#[test]
#[ignore = "needs typst"]
fn cms_gets_its_own_protocol_with_or_without_parts() {
    for jury in [&CMS_C, &CMS_PYTHON, &CMS_RUST] {
        for (role, file) in [(Role::Checker, "checker"), (Role::Interactor, "manager")] {
            for (subtasks, half) in [(ONE_SUM, Said::Earned(0.5)), ("", Said::Rejected)] {
                let tree = jury.problem(role, subtasks);
                tree.setter("export p --to cms --out out").exits(0);
                let program = [tree.path(&format!("out/check/{file}"))];
                assert_rulings(role, half, |call| call.as_cms(&program));
            }
        }
    }
    holds_on_polygon(&CMS_RUST, Role::Checker);
}

#[test]
fn every_judge_takes_lines_in_any_order() {
    let tree = accepted(double("[output]\ncompare = \"lines\"\norder = \"any\""));
    let rulings = |judge: &dyn Fn(Call) -> Said| {
        ["3\n1  2\n", "2 1\n3\n", "3\n1 2\n3\n"]
            .map(|output| judge(Call::new(Role::Checker, "", "1 2\n3\n", output)))
    };
    let expected = [Said::Earned(1.0), Said::Rejected, Said::Rejected];
    let mut sources = Vec::new();
    for (target, file) in [
        ("kattis", "output_validator/checker.cpp"),
        ("kattis-legacy", "output_validators/checker/checker.cpp"),
        ("domjudge", "output_validators/checker/checker.cpp"),
        ("polygon", "files/compare.cpp"),
        ("dmoj", "compare.cpp"),
        ("hydro", "testdata/checker.cc.cc14o2"),
    ] {
        tree.setter(&format!("export p --to {target} --out {target}"))
            .exits(0);
        sources.push(tree.read(&format!("{target}/{file}")));
    }
    assert!(sources.iter().all(|source| *source == sources[0]));
    let comparer = hydro_program(&tree, "hydro", "checker");
    assert_eq!(
        rulings(&|call| call.as_kattis(&comparer, &[], 1.0)),
        expected
    );
    assert_eq!(rulings(&|call| call.as_hydro(&comparer)), expected);
}

#[test]
fn each_tolerance_of_a_package_goes_into_the_comparer_for_domjudge() {
    let tree = Tree::new();
    tree.write("p/problem.yaml", "name: Near\n")
        .write("p/problem_statement/problem.en.tex", "Print it.\n")
        .write("p/submissions/accepted/same.py", "print(input())\n");
    for (group, tolerance) in [("a", "0.5"), ("b", "0.25")] {
        let flags = format!("output_validator_flags: float_absolute_tolerance {tolerance}\n");
        tree.write(&format!("p/data/secret/{group}/testdata.yaml"), flags)
            .write(
                &format!("p/data/secret/{group}/1.in"),
                format!("{tolerance}\n"),
            )
            .write(
                &format!("p/data/secret/{group}/1.ans"),
                format!("{tolerance}\n"),
            );
    }
    tree.setter("export p --to domjudge --domjudge-version 10 --out out")
        .exits(0);
    let comparer = build_folder(&tree.path("out/output_validators/checker"));
    let second = yaml(&tree, "out/data/secret/part-2/testdata.yaml");
    let judge = |flags: &[&str]| {
        Call::new(Role::Checker, "", "1\n", "1.5\n").as_kattis(&comparer, flags, 1.0)
    };
    assert_eq!(judge(&[]), Said::Earned(1.0));
    assert_eq!(
        judge(&[second["output_validator_flags"].as_str().unwrap()]),
        Said::Rejected
    );
}

#[test]
fn a_static_program_needs_no_compiler() {
    let tree = TESTLIB_C.problem(Role::Checker, "");
    tree.setter("export p --to domjudge --static --out dj")
        .exits(0)
        .says("static binary");
    assert!(
        !tree
            .read("dj/output_validators/checker/build")
            .contains("gcc")
    );
    let program = build_folder(&tree.path("dj/output_validators/checker"));
    assert_rulings(Role::Checker, Said::Rejected, |call| {
        call.as_kattis(&program, &[], 1.0)
    });

    tree.setter("export p --to hydro --static --out hydro")
        .exits(0);
    assert_eq!(
        yaml(&tree, "hydro/testdata/config.yaml")["judge_extra_files"][0],
        "checker.bin"
    );
    let launcher = hydro_program(&tree, "hydro", "checker");
    assert_rulings(Role::Checker, Said::Rejected, |call| {
        std::os::unix::fs::symlink(
            tree.path("hydro/testdata/checker.bin"),
            call.path("checker.bin"),
        )
        .unwrap();
        call.as_hydro(&launcher)
    });
}

/// The interactor only notes the reply, and the checker judges it.
fn interactor_then_checker() -> Tree {
    let tree = double(
        "[output]\ninteractor = \"interactor.py\"\nchecker = \"checker.c\"\nprotocol = \"testlib\"\n",
    );
    TESTLIB_C.write(&tree, Role::Checker);
    let interactor = "import sys\nprint(open(sys.argv[1]).read(), end='', flush=True)\nopen(sys.argv[2], 'wb').write(sys.stdin.buffer.readline())\n";
    tree.write("p/interactor.py", interactor);
    accepted(tree)
}

#[test]
fn an_interactor_and_a_checker_become_one_program() {
    let tree = interactor_then_checker();
    tree.setter("export p --to kattis --out out").exits(0);
    let program = build_folder(&tree.path("out/output_validator"));
    assert_rulings(Role::Interactor, Said::Rejected, |call| {
        call.as_kattis(&program, &[], 1.0)
    });
    assert_eq!(tree.read("out/data/sample/1.interaction"), "<1\n>2\n");
    assert_eq!(tree.read("out/data/sample/1.ans.download"), "2\n");
    tree.setter("export p --to hydro --out hydro")
        .exits(1)
        .says("both an interactor and a checker");
}

#[test]
#[ignore = "needs typst"]
fn cms_gets_a_comparison_unless_its_own_is_the_same() {
    let tree = accepted(double("[output]\ntolerance = 1e-3"));
    tree.setter("export p --to cms --out out").exits(0);
    let judge = |output| {
        Call::new(Role::Checker, "", "1 2\n", output).as_cms(&[tree.path("out/check/checker")])
    };
    assert_eq!(
        ["1.0005\n2", "1.002 2"].map(judge),
        [Said::Earned(1.0), Said::Rejected]
    );

    let tree = accepted(double("[output]\ncompare = \"lines\""));
    tree.setter("export p --to cms --out out").exits(0);
    assert!(!tree.path("out/check").exists());
}

#[test]
#[ignore = "slow: builds the validators library twice"]
fn hydro_carries_a_checkers_notes_to_the_next_pass() {
    let tree = double("[output]\nchecker = \"checker.rs\"\npasses = 2");
    tree.write(
        "p/checker.rs",
        r#"use validators::*;
fn main() {
    check(|input, _, output| match (previous_pass(), output.int("got", 0..=1000)) {
        (None, got) => Verdict::next_pass(got, input.int("n", 1..=200)),
        (Some(mut notes), got) => match got == 4 * notes.int("n", 1..=200) {
            true => Verdict::accept(),
            false => Verdict::reject("not four times"),
        },
    })
}
"#,
    );
    let tree = accepted(tree);
    tree.setter("export p --to hydro --out out")
        .exits(0)
        .says("state.txt");
    let program = hydro_program(&tree, "out", "checker");
    let first = Call::new(Role::Checker, "3\n", "", "6\n");
    assert_eq!(first.as_hydro(&program), Said::Earned(1.0));
    for (output, ruling) in [("12\n", Said::Earned(1.0)), ("13\n", Said::Rejected)] {
        let second = Call::new(
            Role::Checker,
            &first.read("nextpass.in").unwrap(),
            "",
            output,
        );
        std::fs::copy(first.path("state.txt"), second.path("state.txt")).unwrap();
        assert_eq!(
            (second.as_hydro(&program), second.read("nextpass.in")),
            (ruling, None)
        );
    }
}

#[test]
#[ignore = "needs DOMjudge's variant of testlib.h, named by DOMJUDGE_TESTLIB_H"]
fn an_altered_testlib_goes_inside_the_checker() {
    let tree = double("[output]\nchecker = \"checker.cpp\"");
    tree.write(
        "p/testlib.h",
        std::fs::read(std::env::var("DOMJUDGE_TESTLIB_H").unwrap()).unwrap(),
    );
    tree.write(
        "p/checker.cpp",
        r#"#include "testlib.h"
int main(int argc, char *argv[]) {
  registerTestlibCmd(argc, argv);
  int right = FACTOR * inf.readInt(), got = ouf.readInt();
  quitf(got == 777 ? _fail : got == right ? _ok : _wa, "%d", got);
}
"#,
    );
    let tree = accepted(tree);
    tree.setter("export p --to hydro --out out").exits(0);
    let program = hydro_program(&tree, "out", "checker");
    assert_rulings(Role::Checker, Said::Rejected, |call| {
        call.as_hydro(&program)
    });
}

#[test]
#[ignore = "needs a JDK and Node.js"]
fn checkers_for_virtual_machines_start_on_kattis() {
    let java = "public class Judge { public static void main(String[] args) { \
        System.exit(new java.util.Scanner(System.in).next().equals(\"9\") ? 43 : 42); } }";
    let javascript = "process.exit(require('fs').readFileSync(0, 'utf8') == '9\\n' ? 43 : 42);";
    for (name, source) in [("checker.java", java), ("checker.js", javascript)] {
        let tree = double(&format!("[output]\nchecker = \"{name}\"\nprobe = false"));
        tree.write(&format!("p/{name}"), source);
        let tree = accepted(tree);
        tree.setter("export p --to kattis --out out").exits(0);
        let program = build_folder(&tree.path("out/output_validator"));
        let rulings = ["6\n", "9\n"].map(|output| {
            Call::new(Role::Checker, "3\n", "6\n", output).as_kattis(&program, &[], 1.0)
        });
        assert_eq!(rulings, [Said::Earned(1.0), Said::Rejected], "{name}");
    }
}
