//! Errors in `problem.toml` and `setter.toml`.

use crate::support::{SUM, Tree};

#[test]
fn all_errors_come_at_once_with_line_and_fix() {
    let tree = Tree::with_sum("");
    tree.write("p/solutions/extra.c", SUM).write(
        "p/problem.toml",
        "format = 1\ntitel = \"Sum\"\n[limits]\ntime = \"-1s\"\nmemory = 256\n[output]\ncompare = \"token\"\n\
         [solutions]\nreference = \"solutions/sun.c\"\nwrong_answer = []\n",
    );
    let ran = tree.setter("verify p --json").exits(2);
    let report = ran.json();
    let findings = report["problems"][0]["findings"].as_array().unwrap();
    let at = |line: u64, help: &str| {
        findings
            .iter()
            .any(|found| found["line"] == line && found["help"].as_str().unwrap().contains(help))
    };
    for (line, help) in [
        (2, "`title`"),
        (4, "\"2s\""),
        (5, "256MiB"),
        (7, "`tokens`"),
        (8, "solutions/extra.c"),
        (9, "solutions/sum.c"),
        (10, "`wrong-answer`"),
    ] {
        assert!(
            at(line, help),
            "nothing on line {line} suggests {help}: {findings:#?}"
        );
    }
    tree.setter("verify p")
        .exits(2)
        .says("p/problem.toml:2:1")
        .says("titel = \"Sum\"");
}

#[test]
fn impossible_specs_are_refused_by_name() {
    for (more, words) in [
        ("rejected = [\"solutions/sum.c\"]", "listed twice"),
        ("accepted = 3", "must be text in quotes"),
        ("time = \"2s\"", "it belongs under [limits]"),
        ("[limits]\ntime = 0", "at least 1ms"),
        ("[limits]\ntime = 2000", "a bare number is seconds"),
        ("[output]\ntolerance = -1.0", "cannot be -1.0"),
        ("[output]\ntolerance = nan", "cannot be nan"),
        (
            "[output]\noutput-only = true",
            "`only = true` under [output]",
        ),
        (
            "[output]\ngrader = \"grader.cpp\"",
            "it belongs at the top of the file",
        ),
        ("[output]\npasses = 2", "needs a checker"),
        ("[output]\nfile = \"../x\"", "not a plain file name"),
        ("[input]\nvalidator = \"v.rs\"", "there is no file `v.rs`"),
        (
            "[input]\nconstraints = [\"n > 0\"]",
            "needs a declared input",
        ),
        ("[constants]\n\"a b\" = 1", "cannot be called"),
        (
            "[[generate]]\nname = \"a\"\nrun = \"ecoh 1 2\"",
            "did you mean `echo`",
        ),
        (
            "[[generate]]\nname = \"a\"\nrun = \"echo {sead} 2\"",
            "did you mean `seed`",
        ),
        (
            "[[generate]]\nname = \"a\"\nrun = \"echo 1 2\"\ncount = 0",
            "cannot be 0",
        ),
        (
            "[[generate]]\nname = \"a\"\nrun = \"echo 1 2\"\ncount = 1000000000",
            "from 1 to 100000",
        ),
        (
            "[[generate]]\nname = \"../a\"\nrun = \"echo 1 2\"",
            "cannot be a name",
        ),
        ("[[generate]]\nname = \"a\"", "needs `run`, `where`"),
        (
            "[[generate]]\nname = \"a\"\nrun = \"echo 1 2\"\n[[generate]]\nname = \"a\"\nrun = \"echo 1 3\"",
            "another test called secret/a",
        ),
        (
            "[[subtask]]\nname = \"a\"\npoints = 1\ntests = [\"secret/x*\"]",
            "matches no test",
        ),
        (
            "[[subtask]]\nname = \"a\"\npoints = 1\ntests = [\"sample/1\"]\nrequires = [\"a\"]",
            "no subtask `a`",
        ),
        ("title = “x”", "curly quotes"),
    ] {
        let tree = Tree::with_sum(more);
        tree.write("p/generators/echo.c", crate::ECHO);
        tree.setter("verify p")
            .exits(2)
            .says(words)
            .says("problem.toml:");
    }
}

#[test]
fn a_later_format_is_refused() {
    let tree = Tree::with_sum("");
    tree.edit("p/problem.toml", "format = 1", "format = 2")
        .setter("verify p")
        .exits(2)
        .says("upgrade setter");
}

#[test]
fn text_that_is_not_utf8_names_the_cause() {
    let tree = Tree::with_sum("");
    let marked = format!("\u{feff}{}", tree.read("p/problem.toml"));
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    tree.write("p/problem.toml", wide)
        .setter("verify p --accept")
        .exits(0);
    tree.write("p/problem.toml", b"format = 1\ntitle = \"caf\xe9\"\n")
        .setter("verify p")
        .exits(2)
        .says("problem.toml:2")
        .says("UTF-8");
}

#[test]
fn deep_nesting_is_refused() {
    let tree = Tree::with_sum(&format!(
        "accepted = {}{}",
        "[".repeat(100_000),
        "]".repeat(100_000)
    ));
    tree.setter("verify p").exits(2).says("problem.toml:6");
}

#[test]
fn stray_files_among_the_tests_are_errors() {
    for (file, words) in [
        ("tests/samples/2.in", "did you mean `sample`"),
        ("tests/secret/a.ans", "there is no tests/secret/a.in"),
        ("tests/sample/1.out", "holds NAME.in and NAME.ans"),
    ] {
        Tree::with_sum("")
            .write(&format!("p/{file}"), "1 1\n")
            .setter("verify p")
            .exits(2)
            .says(words)
            .says(file);
    }
}

#[test]
fn an_error_in_setter_toml_is_shown_at_its_line() {
    let tree = Tree::with_sum("");
    tree.write("setter.toml", "\nexclud = [\"old\"]\n");
    for command in ["verify", "verify p"] {
        tree.setter(command)
            .exits(2)
            .says("setter.toml:2")
            .says("`exclude`");
    }
}

#[test]
fn defaults_may_be_spelled_out() {
    let tree = Tree::with_sum(
        "accepted = [\"solutions/sum.c\"]\n[output]\ncompare = \"tokens\"\nprotocol = \"kattis\"",
    );
    tree.write("p/tests/README", "notes")
        .setter("verify p --accept")
        .exits(0)
        .never_says("no effect");
    tree.edit("p/problem.toml", "kattis", "testlib")
        .setter("verify p")
        .exits(0)
        .says("`protocol` has no effect");
}

#[test]
fn an_unlisted_solution_can_be_run_but_does_not_verify() {
    let tree = Tree::with_sum("");
    tree.write("p/solutions/old.pas", "")
        .setter("verify p --accept")
        .exits(0)
        .says("`solutions/old.pas` is not listed");
    tree.write("p/solutions/new.c", SUM)
        .setter("run p solutions/new.c")
        .exits(0);
    tree.setter("verify p")
        .exits(1)
        .says("`solutions/new.c` is not listed");
}

#[test]
fn a_constant_keeps_its_type_in_c() {
    let tree = Tree::with_sum(
        "[constants]\nDIGITS = \"01\"\nSIX = 6\n[[generate]]\nname = \"g\"\nrun = \"g\"",
    );
    tree.write(
        "p/generators/g.c",
        "#include <stdio.h>\nint main(void) { printf(\"%s %d\\n\", DIGITS, SIX / 2); }\n",
    );
    assert_eq!(
        tree.setter("generate p --test secret/g").exits(0).stdout,
        "01 3\n"
    );
}

#[test]
fn a_python_package_may_import_from_the_one_around_it() {
    let tree = Tree::with_sum("accepted = [\"solutions/main.py\"]");
    tree.write("p/solutions/main.py", "from lib.deep.add import add\nprint(add(*map(int, input().split())))\n")
        .write("p/solutions/lib/deep/add.py", "from ..base import ONE\nfrom .. import zero\nadd = lambda a, b: ONE * (a + b) + zero.ZERO\n")
        .write("p/solutions/lib/base.py", "ONE = 1\n")
        .write("p/solutions/lib/zero.py", "ZERO = 0\n");
    tree.setter("verify p --accept").exits(0);
}
