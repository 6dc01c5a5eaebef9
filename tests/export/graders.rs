//! A task with a grader is judged the same on each judge, and its secrets stay with the judge.

use std::path::PathBuf;

use crate::fixtures::*;
use crate::judges::{Call, Said, build_folder, compile, hydro_program};
use crate::support::{Ran, Tree};

const INPUT_HEADER: &str = "in-4711\n";
const OUTPUT_HEADER: &str = "out-4711\n";

/// The ending, the private grader and a right solution.
pub type Sources = (&'static str, &'static str, &'static str);

pub const C: Sources = (
    "c",
    "#include <stdio.h>\n#include \"calc.h\"\nint main(void) {\n  int n;\n  // BEGIN SECRET\n  scanf(\"in-4711\");\n  // END SECRET\n  \
     scanf(\"%d\", &n), n = twice(n);\n  // BEGIN SECRET\n  puts(\"out-4711\");\n  // END SECRET\n  printf(\"%d\\n\", n);\n}\n",
    "#include \"calc.h\"\nint twice(int n) { return 2 * n; }\n",
);
pub const CPP: Sources = ("cpp", C.1, C.2);
pub const PYTHON: Sources = (
    "py",
    "import calc\n# BEGIN SECRET\nassert input() == 'in-4711'\n# END SECRET\nn = calc.twice(int(input()))\n\
     # BEGIN SECRET\nprint('out-4711')\n# END SECRET\nprint(n)\n",
    "def twice(n):\n    return 2 * n\n",
);
const RUST: Sources = (
    "rs",
    "mod calc;\nfn main() {\n    let mut lines = std::io::stdin().lines();\n    // BEGIN SECRET\n    lines.next();\n    println!(\"out-4711\");\n    \
     // END SECRET\n    println!(\"{}\", calc::twice(lines.next().unwrap().unwrap().parse().unwrap()));\n}\n",
    "pub fn twice(n: u32) -> u32 { 2 * n }\n",
);
const JAVA: Sources = (
    "java",
    "public class grader {\n  public static void main(String[] args) {\n    java.util.Scanner in = new java.util.Scanner(System.in);\n    \
     // BEGIN SECRET\n    in.next();\n    System.out.println(\"out-4711\");\n    // END SECRET\n    System.out.println(calc.twice(in.nextInt()));\n  }\n}\n",
    "public class calc { static int twice(int n) { return 2 * n; } }\n",
);

/// The first language, C or C++, also has a solution that prints the answer past the grader.
pub fn with_graders(languages: &[Sources], jury: Option<&Jury>) -> Tree {
    let list = |stem: &str, from: usize| {
        let paths = languages[from..]
            .iter()
            .map(|own| format!("\"{stem}.{}\"", own.0));
        paths.collect::<Vec<_>>().join(", ")
    };
    let first = languages[0].0;
    let tree = double(&format!(
        "accepted = [{}]\nwrong-answer = [\"solutions/past.{first}\"]\n[input]\nvalidator = \"validator.c\"\n\
         [grader]\nname = \"calc\"\nprivate = [{}]\ninput-header = {INPUT_HEADER:?}\noutput-header = {OUTPUT_HEADER:?}\n{}",
        list("solutions/right", 1),
        list("grader/grader", 0),
        jury.map(|jury| jury.spec(Role::Checker))
            .unwrap_or_default()
    ));
    std::fs::remove_file(tree.path("p/solutions/right.c")).unwrap();
    tree.edit("p/problem.toml", "right.c\"", &format!("right.{first}\""));
    for (ending, grader, right) in languages {
        tree.write(&format!("p/grader/grader.{ending}"), grader)
            .write(&format!("p/solutions/right.{ending}"), right);
    }
    let past = "#include <stdio.h>\n#include <stdlib.h>\nint twice(int n) { printf(\"guessing\\n%d\\n\", 2 * n); exit(0); }\n";
    tree.write(
        "p/grader/calc.h",
        "struct unused { int n; };\nint twice(int n);\n",
    )
    .write(&format!("p/solutions/past.{first}"), past)
    .write("p/validator.c", VALIDATOR);
    if let Some(jury) = jury {
        jury.write(&tree, Role::Checker);
    }
    accepted(tree)
}

/// The text of every file below these paths of an export, also within zips.
fn texts(tree: &Tree, paths: &[&str]) -> String {
    let mut all = String::new();
    for path in paths {
        for file in walkdir::WalkDir::new(tree.path(path))
            .into_iter()
            .map(Result::unwrap)
        {
            if file
                .path()
                .extension()
                .is_some_and(|ending| ending == "zip")
            {
                let mut zip =
                    zip::ZipArchive::new(std::fs::File::open(file.path()).unwrap()).unwrap();
                for index in 0..zip.len() {
                    all += &std::io::read_to_string(zip.by_index(index).unwrap()).unwrap();
                }
            } else if file.file_type().is_file() {
                all += &String::from_utf8_lossy(&std::fs::read(file.path()).unwrap());
            }
        }
    }
    all
}

#[test]
fn contestants_get_the_public_grader_and_no_secret() {
    let tree = with_graders(&[C, PYTHON], None);
    let samples = [
        "in.statement",
        "in.download",
        "ans.statement",
        "ans.download",
    ]
    .map(|end| format!("data/sample/1.{end}"));
    let mut kattis = vec!["attachments", "statement"];
    kattis.extend(samples.iter().map(String::as_str));
    for (target, public) in [
        ("kattis", &kattis[..]),
        ("kattis-legacy", &["attachments", "problem_statement"]),
        (
            "polygon",
            &["files/attachments", "statements", "statement-sections"],
        ),
        ("dmoj", &["site"]),
        ("hydro", &["additional_file", "problem.md"]),
    ] {
        tree.setter(&format!("export p --to {target} --out {target}"))
            .exits(0);
        let paths: Vec<String> = public
            .iter()
            .map(|path| format!("{target}/{path}"))
            .collect();
        let text = texts(&tree, &paths.iter().map(String::as_str).collect::<Vec<_>>());
        assert!(
            text.contains("n = twice(n)") && !text.contains("-4711"),
            "{target}: {text}"
        );
    }
    assert!(!tree.path("kattis-legacy/data/sample").exists());
    assert!(!tree.read("polygon/problem.xml").contains("sample=\"true\""));
    tree.setter("export p --to domjudge --out out")
        .exits(1)
        .says("a task with a grader");
}

#[test]
fn kattis_and_polygon_packages_give_the_same_verdicts() {
    for jury in [None, Some(&KATTIS_PYTHON)] {
        let tree = with_graders(&[C, PYTHON], jury);
        let ours = results(&tree, "p");
        for target in ["kattis", "kattis-legacy"] {
            tree.setter(&format!("export p --to {target} --out {target}"))
                .exits(0)
                .says("call theirs calc.py");
            assert_eq!(results(&tree, target), ours, "{target}");
        }
        assert_eq!(
            yaml(&tree, "kattis/problem.yaml")["languages"],
            serde_json::json!(["c", "python3"])
        );
        tree.setter("export p --to polygon --out polygon")
            .exits(0)
            .says("right.py is left out");
        assert_eq!(results(&tree, "polygon"), ours[..2]);
    }
}

/// `judge` calls the exported checker, which sees no header and rejects an output without one.
#[track_caller]
fn assert_headers_are_checked(judge: impl Fn(Call) -> Said) {
    let (input, answer) = (format!("{INPUT_HEADER}3\n"), format!("{OUTPUT_HEADER}6\n"));
    let outputs = [&answer, "out-4711\n9\n", "out-0000\n6\n", "6\n"];
    assert_eq!(
        outputs.map(|output| judge(Call::new(Role::Checker, &input, &answer, output))),
        [
            Said::Earned(1.0),
            Said::Rejected,
            Said::Rejected,
            Said::Rejected
        ]
    );
}

fn assert_checker_suits_every_form(jury: &Jury) {
    let tree = with_graders(&[C], Some(jury));
    tree.setter("export p --to polygon --out polygon").exits(0);
    let single = compile(&tree.path(&format!("polygon/files/check.{}", jury.extension)));
    assert_headers_are_checked(|call| call.as_polygon(None, &single));
    assert_headers_are_checked(|call| call.as_kattis(&single, &[], 1.0));
    tree.setter("export p --to kattis --out kattis").exits(0);
    let folder = build_folder(&tree.path("kattis/output_validator"));
    assert_headers_are_checked(|call| call.as_kattis(&folder, &[], 1.0));
}

#[test]
fn a_checker_sees_no_header() {
    assert_checker_suits_every_form(&TESTLIB_C);
    assert_checker_suits_every_form(&KATTIS_PYTHON);
}

/// Builds a solution as Hydro does, and gives what it prints for the sample.
fn run_on_hydro(tree: &Tree, language: &str, saved_as: &str, source: &str, start: &str) -> String {
    let config = yaml(tree, "hydro/testdata/config.yaml");
    assert!(
        config["langs"]
            .as_array()
            .unwrap()
            .contains(&language.into())
    );
    let call = Call::new(
        Role::Checker,
        &tree.read("hydro/testdata/1-sample_1.in"),
        "",
        "",
    );
    for name in config["user_extra_files"].as_array().unwrap() {
        let name = name.as_str().unwrap();
        std::fs::copy(
            tree.path(&format!("hydro/testdata/{name}")),
            call.path(name),
        )
        .unwrap();
    }
    std::fs::write(call.path(saved_as), source).unwrap();
    let script = format!("HYDRO_LANG={language} bash compile.sh >&2 && {start}");
    call.run(&[PathBuf::from("sh")], &["-c", &script], "input")
        .exits(0)
        .stdout
}

#[test]
fn hydro_builds_a_solution_with_its_grader() {
    let tree = with_graders(&[C, PYTHON], None);
    tree.setter("export p --to hydro --out hydro").exits(0);
    let answer = tree.read("hydro/testdata/1-sample_1.out");
    assert_eq!(answer, format!("{OUTPUT_HEADER}2\n"));
    assert_eq!(run_on_hydro(&tree, "c", "foo.c", C.2, "./foo"), answer);
    assert_eq!(
        run_on_hydro(&tree, "py.py3", "foo.py", PYTHON.2, "python3 foo"),
        answer
    );
    let validator = hydro_program(&tree, "hydro", "validator");
    let input = std::fs::File::open(tree.path("hydro/testdata/1-sample_1.in")).unwrap();
    Ran::of(tree.command_for(&validator[0]).stdin(input)).exits(0);
}

#[test]
#[ignore = "needs typst and a JDK"]
fn graders_in_five_languages_suit_cms_hydro_and_kattis() {
    let tree = with_graders(&[C, CPP, PYTHON, RUST, JAVA], Some(&KATTIS_CPP));
    let ours = results(&tree, "p");
    for target in ["cms", "kattis"] {
        tree.setter(&format!("export p --to {target} --out {target}"))
            .exits(0);
        assert_eq!(results(&tree, target).len(), ours.len());
    }
    assert_eq!(yaml(&tree, "cms/task.yaml")["name"], "calc");
    assert!(!texts(&tree, &["cms/att"]).contains("-4711"));
    assert_headers_are_checked(|call| call.as_cms(&[tree.path("cms/check/checker")]));
    tree.setter("export p --to hydro --out hydro").exits(0);
    for (language, saved_as, source, start) in [
        ("cc", "foo.cc", CPP.2, "./foo"),
        ("rs", "foo.rs", RUST.2, "./foo"),
        ("java", "Main.java", JAVA.2, "java -cp Main.jar Main"),
    ] {
        assert_eq!(
            run_on_hydro(&tree, language, saved_as, source, start),
            "out-4711\n2\n"
        );
    }
    assert_checker_suits_every_form(&KATTIS_RUST);
}

#[test]
#[ignore = "needs typst and a JDK"]
fn cms_can_start_a_java_grader_of_any_name() {
    let named = JAVA
        .1
        .replace("public class grader", "public final class Runner")
        .leak();
    let tree = with_graders(&[C, ("java", named, JAVA.2)], None);
    tree.setter("export p --to cms --out cms").exits(0);
    let script = "cp cms/sol/right.java calc.java && cp cms/sol/grader.java . && javac grader.java calc.java && java grader <cms/input/input0.txt";
    let ran = Ran::of(tree.command_for("sh").args(["-c", script])).exits(0);
    assert_eq!(ran.stdout, tree.read("cms/output/output0.txt"));
}
