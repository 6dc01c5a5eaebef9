//! Small packages of the sum problem, and views of a report.

use serde_json::Value;

use crate::support::{SUM, Tree};

/// Wrong when the first number is above 9.
pub const SMALL: &str = "#include <stdio.h>\nint main(void) { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a % 10 + b); }\n";
/// Wrong when the first number is 10, and crashes above that.
pub const MIXED: &str = "#include <stdio.h>\nint main(void) { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a % 10 + b); return a > 10; }\n";
/// Takes a first number from 0 up to its last argument, or else to 1000.
pub const VALIDATOR: &str = "#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char **argv) { long a; return scanf(\"%ld\", &a) == 1 && a >= 0 && a <= (argc > 1 ? atol(argv[argc - 1]) : 1000) ? 42 : 43; }\n";
/// Prints its arguments.
pub const ECHO: &str = "#include <stdio.h>\nint main(int argc, char **argv) { for (int i = 1; i < argc; i++) printf(\"%s%c\", argv[i], i + 1 < argc ? ' ' : '\\n'); }\n";
/// Compares one number, and speaks testlib's protocol.
pub const TESTLIB_CHECKER: &str = "#include <stdio.h>\nint main(int argc, char **argv) { long out = -1, ans; fscanf(fopen(argv[2], \"r\"), \"%ld\", &out); fscanf(fopen(argv[3], \"r\"), \"%ld\", &ans); return out != ans; }\n";
/// Gives half of the points for a wrong number, and speaks CMS's protocol.
pub const CMS_CHECKER: &str = "import sys\nanswer, output = (open(name).read().split() for name in sys.argv[2:4])\nprint(1 if answer == output else 0.5)\nprint('compared', file=sys.stderr)\n";
/// Sends the test to one solution, and speaks CMS's protocol.
pub const MANAGER: &str = "import sys\na, b = map(int, input().split())\nto = open(sys.argv[2], 'w')\nfro = open(sys.argv[1])\nprint(a, b, file=to, flush=True)\nprint(int(fro.readline().strip() == str(a + b)))\nprint('talked', file=sys.stderr)\n";
/// Calls `add`, which `sum.h` declares.
pub const C_GRADER: &str = "#include <stdio.h>\n#include \"sum.h\"\nint main(void) { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", add(a, b)); }\n";
pub const ADD: &str = "#include \"sum.h\"\nlong add(long a, long b) { return a + b; }\n";
/// Wrong when the first number is above 9.
pub const ADD_SMALL: &str = "#include \"sum.h\"\nlong add(long a, long b) { return a % 10 + b; }\n";

/// A Kattis package in `p/` with a sample, a validator and an accepted submission.
pub fn kattis(problem_yaml: &str) -> Tree {
    let tree = Tree::new();
    tree.write("p/problem.yaml", problem_yaml);
    tree.write("p/submissions/accepted/sum.c", SUM);
    tree.write("p/input_validators/validate.c", VALIDATOR);
    add_test(&tree, "sample/1", 1, 2);
    tree
}

pub fn add_test(tree: &Tree, name: &str, a: i64, b: i64) {
    tree.write(&format!("p/data/{name}.in"), format!("{a} {b}\n"));
    tree.write(&format!("p/data/{name}.ans"), format!("{}\n", a + b));
}

pub fn link(tree: &Tree, name: &str, target: &str) {
    std::fs::create_dir_all(tree.path(name).parent().unwrap()).unwrap();
    std::os::unix::fs::symlink(target, tree.path(name)).unwrap();
}

/// A legacy package with subtasks of 30 and 70 points; the second links to the first's test.
pub fn legacy_subtasks() -> Tree {
    let tree = kattis("type: scoring\ngrading:\n  show_test_data_groups: yes\n");
    tree.write(
        "p/data/testdata.yaml",
        "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample\n",
    );
    tree.write(
        "p/data/secret/testdata.yaml",
        "grader_flags: first_error accept_if_any_accepted\n",
    );
    for (group, points, most) in [("g1", 30, 9), ("g2", 70, 99)] {
        let settings = format!(
            "on_reject: break\naccept_score: {points}\nrange: 0 {points}\ngrader_flags: min\ninput_validator_flags: {most}\n"
        );
        tree.write(&format!("p/data/secret/{group}/testdata.yaml"), settings);
    }
    add_test(&tree, "secret/g1/a", 3, 4);
    add_test(&tree, "secret/g2/b", 50, 4);
    link(&tree, "p/data/secret/g2/a.in", "../g1/a.in");
    link(&tree, "p/data/secret/g2/a.ans", "../g1/a.ans");
    tree.write("p/submissions/partially_accepted/small.c", SMALL);
    tree
}

/// A Polygon package in `p/` with these `<test>`s, and `more` after them in the test set. It has
/// the generator `echo`, and the first test is stored with CRLF.
pub fn polygon(tests: &str, more: &str) -> Tree {
    let tree = Tree::new();
    tree.write("p/solutions/sum.c", SUM)
        .write("p/solutions/small.c", SMALL);
    tree.write("p/files/echo.c", ECHO)
        .write("p/tests/01", "1 2\r\n");
    let xml = format!(
        r#"<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem revision="1" short-name="sum">
  <names><name language="english" value="A &amp; B"/><name language="russian" value="Сумма"/></names>
  <statements><statement language="english" path="statements/english/problem.tex" type="application/x-tex"/></statements>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>1500</time-limit>
      <memory-limit>268435456</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests><test method="manual" sample="true"/>{tests}</tests>{more}
    </testset>
  </judging>
  <files><executables>
    <executable><source path="files/echo.c" type="c.gcc"/><binary path="files/echo.exe"/></executable>
  </executables></files>
  <assets>
    <checker name="std::ncmp.cpp" type="testlib"><source path="files/check.cpp"/></checker>
    <solutions>
      <solution tag="wrong-answer"><source path="solutions/small.c" type="c.gcc"/></solution>
      <solution tag="main"><source path="solutions/sum.c" type="c.gcc"/></solution>
    </solutions>
  </assets>
</problem>
"#
    );
    tree.write("p/problem.xml", xml.replace('\n', "\r\n"));
    tree
}

/// The report of the one problem at `path`, which must hold.
#[track_caller]
pub fn verified(tree: &Tree, path: &str) -> Value {
    tree.setter(&format!("verify --json {path}"))
        .exits(0)
        .json()["problems"][0]
        .take()
}

pub fn test_names(report: &Value) -> Vec<&str> {
    report["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(|test| test["name"].as_str().unwrap())
        .collect()
}

#[track_caller]
pub fn solution<'a>(report: &'a Value, ending: &str) -> &'a Value {
    let mut solutions = report["solutions"].as_array().unwrap().iter();
    solutions
        .find(|solution| solution["name"].as_str().unwrap().ends_with(ending))
        .unwrap()
}

/// Every file and link under `folder`.
pub fn listing(tree: &Tree, folder: &str) -> Vec<String> {
    let top = tree.path(folder);
    let entries = walkdir::WalkDir::new(&top)
        .sort_by_file_name()
        .into_iter()
        .map(Result::unwrap);
    let files = entries.filter(|entry| !entry.file_type().is_dir());
    files
        .map(|entry| {
            entry
                .path()
                .strip_prefix(&top)
                .unwrap()
                .display()
                .to_string()
        })
        .collect()
}
