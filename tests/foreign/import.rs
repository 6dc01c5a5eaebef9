//! `setter import`.

use crate::fixtures::*;
use crate::polygon::{GROUPED_TESTS, GROUPS};

#[test]
fn a_legacy_package_keeps_its_subtasks_scores_and_statement() {
    let tree = legacy_subtasks();
    let tex = "\\problemname{Say \"Sum\"}\nAdd \\emph{two} numbers.\n\\includegraphics{plus.svg}\n\\section*{Input}\nTwo numbers.\n";
    tree.write("p/problem_statement/problem.en.tex", tex).write(
        "p/problem_statement/plus.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>"#,
    );
    tree.write("p/data/invalid_inputs/low.in", "-1 1")
        .write("p/notes.txt", "");
    tree.setter("import p --out new/sum")
        .exits(0)
        .says("it verifies")
        .says("notes.txt");
    let files = [
        "images/plus.svg",
        "problem.toml",
        "snapshots/sum.snap",
        "solutions/small.c",
        "solutions/sum.c",
        "statement.md",
        "tests/sample/1.ans",
        "tests/sample/1.in",
        "tests/secret/g1/a.ans",
        "tests/secret/g1/a.in",
        "tests/secret/g2/b.ans",
        "tests/secret/g2/b.in",
        "validator.c",
    ];
    let mut written = listing(&tree, "new/sum");
    written.retain(|name| name != "tests/invalid/low.in");
    assert_eq!(written, files);
    assert_eq!(std::fs::read_dir(tree.path("new")).unwrap().count(), 1);
    assert!(
        tree.read("new/sum/statement.md")
            .contains("Add *two* numbers.")
    );
    let report = verified(&tree, "new/sum");
    assert_eq!(report["title"], "Say \"Sum\"");
    assert_eq!(solution(&report, "small.c")["score"], 30.0);

    tree.write("new/sum/tests/secret/g1/large.in", "10 1\n");
    tree.setter("verify new/sum --accept")
        .exits(1)
        .says("secret/g1/large");
}

#[test]
fn commands_that_give_the_stored_bytes_stay_commands() {
    let tree = polygon(
        r#"<test cmd="echo 7 1"/><test cmd="echo 50 1 {x} &quot;a b&quot;"/>"#,
        "",
    );
    tree.write("p/tests/02", "8 1\r\n")
        .write("p/tests/03", "50 1 {x} a b\r\n");
    tree.write("p/statement-sections/english/legend.tex", "Add them.")
        .write("p/statement-sections/english/input.tex", "Two numbers.");
    tree.setter("import p --out sum")
        .exits(0)
        .says("1 generated test (secret/02)");
    assert!(
        tree.read("sum/problem.toml")
            .contains(r#"run = "echo 50 1 {{x}} 'a b'""#)
    );
    assert_eq!(tree.read("sum/tests/secret/02.in"), "8 1\n");
    assert!(tree.read("sum/statement.md").contains("## Input"));
    tree.setter("verify sum").exits(0);
}

#[test]
fn tests_of_unequal_worth_keep_their_points() {
    let tree = polygon(GROUPED_TESTS, GROUPS);
    tree.setter("import p --out sum")
        .exits(0)
        .never_says("scores");
    let report = verified(&tree, "sum");
    assert_eq!(
        (&report["points"], &solution(&report, "small.c")["score"]),
        (&100.0.into(), &10.0.into())
    );
}

#[test]
fn tests_are_numbered_where_their_order_decides_a_verdict() {
    let tree = kattis("");
    add_test(&tree, "secret/10", 10, 1);
    add_test(&tree, "secret/9", 11, 1);
    tree.write("p/submissions/wrong_answer/sum.c", MIXED);
    tree.setter("import p --out sum").exits(0);
    let report = verified(&tree, "sum");
    assert_eq!(
        test_names(&report),
        ["sample/1-1", "secret/2-10", "secret/3-9"]
    );
    assert_eq!(solution(&report, "sum-2.c")["verdict"], "WA");
}

#[test]
fn a_custom_grader_is_reported_with_the_scores_that_change() {
    let tree = legacy_subtasks();
    tree.write(
        "p/data/secret/g2/testdata.yaml",
        "grading: custom\nrange: 0 70\n",
    );
    tree.write(
        "p/graders/grade.py",
        "import sys\nprint('AC', 35 * sys.stdin.read().count('AC'))\n",
    );
    let ran = tree
        .setter("import p --out sum")
        .exits(0)
        .says("custom grader");
    ran.says("solutions/small.c now scores 30, and not 65");
    tree.setter("verify sum").exits(0);
}

#[test]
fn nothing_is_overwritten_and_a_failure_leaves_nothing() {
    let tree = kattis("");
    tree.write("taken/mine.txt", "mine");
    tree.setter("import p --out taken")
        .exits(2)
        .says("exists already");
    assert_eq!(listing(&tree, "taken"), ["mine.txt"]);
    tree.write("p/data/sample/1.ans", "4\n");
    tree.setter("import p --out sum")
        .exits(1)
        .says("no solution passes");
    assert!(!tree.path("sum").exists());
}

#[test]
fn a_guessed_declaration_is_offered_and_holds_once_it_is_taken() {
    let tree = kattis("");
    add_test(&tree, "secret/big", 50, 1);
    tree.setter("import p --out native")
        .exits(0)
        .says("a guess");
    let spec = tree.read("native/problem.toml");
    assert!(
        spec.contains("# A guess") && spec.contains("\n# layout = "),
        "{spec}"
    );
    let taken = spec.replace("\n# ", "\n").replace("A guess", "# A guess");
    // The validator does not look at the second number.
    tree.write(
        "native/problem.toml",
        taken.replace("[input]", "[input]\ncross-check = false"),
    );
    tree.setter("verify native").exits(0);
    tree.setter("random native").exits(0);
}

#[test]
fn hidden_text_stays_hidden() {
    let tree = kattis("");
    let statements = [
        (
            "problem.en.tex",
            "Add. % HIDDEN\n\n\\iffalse HIDDEN \\fi\nThem.\n",
        ),
        ("problem.de.md", "$\\frac{1$ <!-- HIDDEN\n\nHIDDEN -->\n"),
        ("problem.old.tex", "HIDDEN\n"),
    ];
    for (name, text) in statements {
        tree.write(&format!("p/problem_statement/{name}"), text);
    }
    // The broken formula is left for the setter to mend.
    tree.setter("import p --out native").exits(1);
    tree.edit("native/statement.de.md", "\\frac{1", "1");
    let names = listing(&tree, "native");
    assert!(!names.iter().any(|name| name.contains("old")), "{names:?}");
    for language in ["en", "de"] {
        let command = format!("statement native --language {language} --out {language}.html");
        tree.setter(&command).exits(0);
        assert!(!tree.read(&format!("{language}.html")).contains("HIDDEN"));
    }
}

#[test]
fn a_contest_becomes_a_folder_of_problems() {
    let tree = kattis("");
    tree.copy(&tree.path("p"), "contest/a")
        .copy(&tree.path("p"), "contest/b");
    tree.setter("import contest --out problems").exits(0);
    let report = tree.setter("verify problems --json").exits(0).json();
    assert_eq!(report["problems"].as_array().unwrap().len(), 2);
    tree.setter("import problems/a --out again")
        .exits(2)
        .says("already");
}

#[test]
fn a_paragraph_that_cannot_be_rendered_is_kept_as_code() {
    let tree = kattis("problem_format_version: 2025-09\nconstants: {most: 1000}\n");
    tree.write(
        "p/statement/problem.de.md",
        "Bis {{most}}.\n\nSiehe ![](gone.png), {{other}}.\n\nEnde.\n",
    );
    tree.setter("import p --out sum")
        .exits(0)
        .says("shown as code");
    let statement = tree.read("sum/statement.de.md");
    assert!(
        statement.starts_with("Bis 1000.\n\n~~~~\nSiehe") && statement.ends_with("~~~~\n\nEnde.\n")
    );
}

#[test]
fn what_only_the_native_format_would_refuse_still_verifies() {
    let tree = kattis("validation: custom\n");
    let checker =
        "import sys\nsys.exit(42 if int(input()) == int(open(sys.argv[2]).read()) else 43)\n";
    tree.write("p/output_validators/check.py", checker);
    tree.write("p/input_validators/other.odd", "");
    tree.write("setter.toml", "[languages.odd]\nname = \"Odd\"\nextensions = [\"odd\"]\nrun = [\"no-such-interpreter\"]\n");
    tree.setter("import p --out sum")
        .exits(0)
        .says("unused-validator.odd");
    assert!(tree.read("sum/problem.toml").contains("probe = false"));
}
