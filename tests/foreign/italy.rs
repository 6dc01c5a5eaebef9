//! Tasks in the italy_yaml format.

use crate::fixtures::*;
use crate::support::{SUM, Tree};

const TASK: &str =
    "name: sum\ntitle: Sum\ntime_limit: 2\nmemory_limit: 256\ninfile: ''\noutfile: ''\n";
/// Takes a file name, and a first number of up to 9 in the subtask 1.
const VALIDATOR: &str = "import sys\nfrom limiti import MOST\na = int(open(sys.argv[1]).read().split()[0])\nassert a <= (9 if sys.argv[2] == '1' else MOST)\n";
const GEN: &str = "# A comment.\n#ST: 30\n#STNAME: small\n#COPY: testo/example.txt\n3 4 # another\n\n#ST: 70\n#STNAME: large\n50 4\n";

fn task() -> Tree {
    let tree = Tree::new();
    for (name, text) in [
        ("task.yaml", TASK),
        ("gen/GEN", GEN),
        ("gen/valida.py", VALIDATOR),
        ("gen/limiti.py", "MOST = 99\n"),
        ("testo/example.txt", "1 2\r\n"),
        ("sol/soluzione.c", SUM),
        (
            "sol/small.c",
            &format!("// @check-accepted: sm*\n// @check-wrong-answer: large\n{SMALL}"),
        ),
    ] {
        tree.write(&format!("p/{name}"), text);
    }
    link(&tree, "p/gen/generatore.sh", "/bin/echo");
    tree
}

#[test]
fn a_task_with_gen_verifies_untouched_and_imports() {
    let tree = task();
    let before = listing(&tree, "p");
    let report = verified(&tree, "p");
    assert_eq!(report["status"], "passed");
    assert_eq!(
        test_names(&report),
        ["sample/000", "secret/001", "secret/002"]
    );
    assert_eq!(solution(&report, "small.c")["score"], 30.0);
    assert_eq!(listing(&tree, "p"), before);
    tree.setter("import p --out native").exits(0);
    assert_eq!(
        solution(&verified(&tree, "native"), "small.c")["score"],
        30.0
    );
    tree.edit("p/gen/GEN", "3 4", "10 4");
    tree.setter("verify p")
        .exits(1)
        .says("secret/001 is invalid");
}

#[test]
fn check_lines_are_held_to() {
    let tree = task();
    tree.edit(
        "p/sol/small.c",
        "wrong-answer: large",
        "accepted: large huge",
    );
    (tree.setter("verify p").exits(1))
        .says("small.c should get AC in subtask large")
        .says("`huge` is not checked");
    tree.edit("p/sol/small.c", "accepted: large", "acepted: large");
    tree.setter("verify p").exits(2).says("small.c:2");
}

#[test]
fn cases_gen_has_generators_constraints_and_dependencies() {
    let tree = task();
    let cases = ": GEN default gen/generatore.sh A B\n: GEN twice gen/twice.py A\n\
        : VAL default gen/valida.py\n: CONSTRAINT 1 <= $A <= 99\n\
        : SUBTASK 60.5 large\n: STDEP small\n'3' 4\n\
        : SUBTASK 39.5 small\n: CONSTRAINT $A<10\n: RUN twice 2\n: GEN twice\n9\n";
    tree.write("p/gen/cases.gen", cases)
        .write(
            "p/gen/twice.py",
            "import sys\nprint(sys.argv[1], open('limiti.yaml').read())\n",
        )
        .write("p/gen/limiti.yaml", "7")
        .write("p/sol/small.c", SUM.replace("a + b", "a % 9 + b"));
    assert_eq!(solution(&verified(&tree, "p"), "small.c")["score"], 0.0);
    tree.setter("generate p --out data").exits(0);
    assert_eq!(tree.read("data/secret/002.in"), "9 7\n");
    tree.edit("p/gen/cases.gen", ": STDEP small\n", "\n");
    assert_eq!(solution(&verified(&tree, "p"), "small.c")["score"], 60.5);
    tree.edit("p/gen/cases.gen", "\n9\n", "\n10\n");
    (tree.setter("verify p").exits(2))
        .says("break the constraint $A < 10")
        .says("cases.gen:12");
}

#[test]
fn stored_tests_share_the_points_and_use_the_usual_files() {
    let tree = Tree::new();
    tree.write(
        "p/task.yaml",
        "name: sum\ntitle: Sum\ntime_limit: 2\nmemory_limit: 256\nn_input: 2\n",
    );
    for (index, (input, output)) in [("1 2\n", "3\n"), ("50 4\n", "54\n")].iter().enumerate() {
        tree.write(&format!("p/input/input{index}.txt"), input)
            .write(&format!("p/output/output{index}.txt"), output);
    }
    let in_files =
        "{ freopen(\"input.txt\", \"r\", stdin); freopen(\"output.txt\", \"w\", stdout);";
    tree.write("p/sol/small.c", SMALL.replace('{', in_files));
    assert_eq!(solution(&verified(&tree, "p"), "small.c")["score"], 50.0);
}

#[test]
fn a_grader_and_a_checker_of_cms_give_parts_of_points() {
    let tree = task();
    tree.write("p/sol/grader.c", C_GRADER)
        .write("p/sol/sum.h", "long add(long a, long b);\n")
        .write("p/sol/soluzione.c", ADD)
        .write(
            "p/sol/small.c",
            format!("// @check-partial-score: large\n{ADD_SMALL}"),
        )
        .write("p/att/grader.c", C_GRADER)
        .write("p/att/sum.h", "long add(long a, long b);\n")
        .write("p/check/checker.py", CMS_CHECKER);
    assert_eq!(solution(&verified(&tree, "p"), "small.c")["score"], 65.0);
    tree.setter("import p --out native").exits(0);
    assert_eq!(
        solution(&verified(&tree, "native"), "small.c")["score"],
        65.0
    );
}

#[test]
fn a_manager_talks_to_the_solutions() {
    let tree = task();
    tree.write("p/check/manager.py", MANAGER);
    assert_eq!(solution(&verified(&tree, "p"), "small.c")["score"], 30.0);
    tree.setter("import p --out native").exits(0);
    assert_eq!(
        solution(&verified(&tree, "native"), "small.c")["score"],
        30.0
    );
}

#[test]
fn a_script_without_its_interpreter_is_not_checked() {
    let tree = task();
    std::fs::remove_file(tree.path("p/gen/generatore.sh")).unwrap();
    tree.write("p/gen/generatore", "#!/usr/bin/env no-such-interpreter\n");
    (tree.setter("verify p").exits(0))
        .says("not checked")
        .says("no-such-interpreter");
    tree.with_env("CI", "1").setter("verify p").exits(1);
}

#[test]
fn no_output_lands_beside_the_checker() {
    let tree = task();
    tree.write("p/cor/correttore.py", CMS_CHECKER);
    tree.setter("generate p --out p/cor")
        .exits(2)
        .says("is part of the problem");
}
