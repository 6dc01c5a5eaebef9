//! Tasks of TPS.

use crate::fixtures::*;
use crate::support::Tree;

const PROBLEM: &str = "{\n\t\"name\": \"sum\",\n\t\"title\": \"Sum\",\n\t\"type\": \"Batch\",\n\t\"time_limit\": 2.0,\n\t\"memory_limit\": 256,\n\t\"has_checker\": false\n}\n";
const SUBTASKS: &str = r#"{
	"subtask_sensitive_validators": ["validator.py {subtask}"],
	"subtasks": {
		"samples": {"index": 0, "score": 0},
		"small": {"index": 1, "score": 30, "validators": []},
		"full": {"index": 2, "score": 70, "validators": []}
	}
}"#;
const SOLUTIONS: &str = r#"{
	"model.cpp": {"verdict": "model_solution"},
	"small.cpp": {"verdict": "incorrect", "except": {"small": "correct"}}
}"#;
const DATA: &str = "@subtask samples\nmanual one.in\n\n# A comment.\n@testset tiny\nshow 3 'four.txt'\n\
    @subtask small\n@include samples tiny\n@subtask full\n@include small\nshow 50 four.txt\n";
const VALIDATOR: &str = "import sys\nassert input() == '4711'\nassert int(input().split()[0]) <= (9 if sys.argv[1] == 'small' else 99)\n";

fn task() -> Tree {
    let tree = Tree::new();
    let grader = C_GRADER.replace(
        "long a, b;",
        "long a, b;\n// BEGIN SECRET\nscanf(\"%ld\", &a); if (a != 4711) return 1;\n// END SECRET\n",
    );
    for (name, text) in [
        ("problem.json", PROBLEM),
        ("subtasks.json", SUBTASKS),
        ("solutions.json", SOLUTIONS),
        ("gen/data", DATA),
        ("gen/input.header", "4711\r\n"),
        ("gen/manual/one.in", "1 2\r\n"),
        ("gen/four.txt", "4"),
        (
            "gen/show.py",
            "import sys\nprint(sys.argv[1], open(sys.argv[2]).read())\n",
        ),
        ("validator/validator.py", VALIDATOR),
        ("grader/cpp/grader.cpp", &grader),
        ("grader/cpp/sum.h", "long add(long a, long b);\n"),
        ("solution/model.cpp", &format!("#ifdef EVAL\n{ADD}#endif\n")),
        ("solution/small.cpp", ADD_SMALL),
        ("statement/index.md", "Add them.\n"),
        (
            "public/files",
            "grader cpp/PROBLEM_NAME_PLACE_HOLDER.h\ngrader cpp/grader.cpp\n",
        ),
    ] {
        tree.write(&format!("p/{name}"), text);
    }
    tree
}

#[test]
fn a_task_verifies_untouched_and_imports() {
    let tree = task();
    let before = listing(&tree, "p");
    let report = verified(&tree, "p");
    assert_eq!(report["status"], "passed");
    assert_eq!(
        test_names(&report),
        ["secret/0-01", "secret/tiny-01", "secret/2-01"]
    );
    assert_eq!(solution(&report, "small.cpp")["score"], 30.0);
    tree.setter("generate p --out data").exits(0);
    assert_eq!(tree.read("data/secret/tiny-01.in"), "4711\n3 4\n");
    assert_eq!(listing(&tree, "p"), before);
    tree.setter("import p --out native").exits(0);
    assert_eq!(
        solution(&verified(&tree, "native"), "small.cpp")["score"],
        30.0
    );
    assert_eq!(listing(&tree, "native/attachments"), ["cpp/sum.h"]);
}

#[test]
fn the_secret_header_reaches_no_statement() {
    let tree = task();
    tree.setter("statement p --out p.html").exits(0);
    assert!(!tree.read("p.html").contains(">4711"));
}

#[test]
fn a_subtask_is_validated_by_its_name() {
    let tree = task();
    tree.edit("p/gen/data", "show 3", "show 10");
    tree.setter("verify p")
        .exits(1)
        .says("secret/tiny-01 is invalid");
}

#[test]
fn a_validator_of_one_subtask_stays_with_it_in_an_import() {
    let tree = task();
    tree.edit(
        "p/subtasks.json",
        r#"30, "validators": []"#,
        r#"30, "validators": ["low.py"]"#,
    )
    .write(
        "p/validator/low.py",
        "input()\nassert int(input().split()[0]) < 5\n",
    );
    tree.setter("import p --out native").exits(0);
    tree.write("native/tests/secret/tiny-01.in", "4711\n5 4\n");
    tree.setter("verify native")
        .exits(1)
        .says("validators/low.py");
}

#[test]
fn a_verdict_that_differs_is_a_warning() {
    let tree = task();
    tree.edit("p/solutions.json", "incorrect", "time_limit");
    (tree.setter("verify p").exits(0)).says("small.cpp should get TLE in subtask full");
}

#[test]
fn a_manager_gets_its_pipes_as_the_tasks_own_script_gives_them() {
    let tree = task();
    tree.edit("p/problem.json", "Batch", "Communication");
    let manager = "#include <cstdio>\nint main(int, char **argv) { long a, b, c = -1; scanf(\"%ld %ld %ld\", &a, &a, &b);\n\
        FILE *to = fopen(argv[2], \"w\"), *from = fopen(argv[1], \"r\"); fprintf(to, \"4711 %ld %ld\\n\", a, b); fflush(to);\n\
        fscanf(from, \"%ld\", &c); printf(\"%d\\n\", c == a + b); }\n";
    let script = "bash \"${sandbox}/exec.sh\" \"$i\" < \"${to[$i]}\" > \"${from[$i]}\" &\n";
    tree.write("p/grader/manager.cpp", manager)
        .write("p/scripts/templates/run.judge.communication.sh", script);
    assert_eq!(solution(&verified(&tree, "p"), "small.cpp")["score"], 30.0);
    tree.write("p/scripts/templates/run.judge.communication.sh", "");
    let opens = "int main(int, char **argv) { freopen(argv[1], \"r\", stdin); freopen(argv[2], \"w\", stdout);";
    tree.edit("p/grader/cpp/grader.cpp", "int main(void) {", opens);
    assert_eq!(solution(&verified(&tree, "p"), "small.cpp")["score"], 30.0);
}

#[test]
fn two_steps_pass_a_file_and_are_not_exported() {
    let tree = task();
    tree.edit("p/problem.json", "Batch", "TwoSteps");
    let grader = "#include <cstdio>\n#include \"sum.h\"\nint main(int, char **argv) { long a, b;\n\
        if (*argv[1] == '0') { scanf(\"%ld %ld %ld\", &a, &a, &b); fprintf(fopen(argv[2], \"w\"), \"%ld\", add(a, b)); }\n\
        else { fscanf(fopen(argv[2], \"r\"), \"%ld\", &a); printf(\"%ld\\n\", a); } }\n";
    tree.write("p/grader/cpp/grader.cpp", grader);
    assert_eq!(solution(&verified(&tree, "p"), "small.cpp")["score"], 30.0);
    tree.write("mine.cpp", ADD);
    tree.setter("run p mine.cpp").exits(0);
    for command in ["export p --to cms --out cms", "import p --out native"] {
        assert_ne!(tree.setter(command).says("two-step").status, 0);
    }
}

#[test]
fn mistakes_name_their_line() {
    let cases = [
        ("gen/data", "@include small", "@include smal", "gen/data:10"),
        ("gen/data", "show 50", "shew 50", "no generator `shew`"),
        ("gen/data", "one.in", "../../../one.in", "gen/data:2"),
        ("subtasks.json", "\"full\"", "\"all\"", "subtasks.json:6"),
        ("solutions.json", "incorrect", "wrong", "solutions.json:3"),
        ("problem.json", "2.0,", "2.0", "problem.json:6"),
    ];
    for (file, old, new, message) in cases {
        let tree = task();
        tree.edit(&format!("p/{file}"), old, new);
        tree.setter("verify p").exits(2).says(message);
    }
}
