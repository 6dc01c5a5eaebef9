//! `setter upload --to polygon`, and `setter import polygon:ID`

use crate::mock::Mock;
use crate::mock_polygon::Polygon;
use crate::support::{Ran, SUM, Tree};
use crate::{SUBTASKS, add_secret_tests};

const REST: &str = r#"wrong-answer = ["solutions/three.py"]

[limits]
time = "2s"

[input]
layout = "a b"
constraints = ["1 <= a <= 99", "1 <= b <= 99"]

[[generate]]
name = "echo"
run = "echo 7 8"

[[generate]]
name = "other"
run = "echo 9 10"
"#;

/// Its tests are the sample, `a`, `b`, and two generated ones.
fn problem() -> Tree {
    let tree = crate::tree();
    tree.add_sum("sum", REST);
    add_secret_tests(&tree, "sum");
    tree.write("sum/solutions/three.py", "print(3)\n")
        .write(
            "sum/generators/echo.py",
            "import sys\nprint(*sys.argv[1:])\n",
        )
        .write("sum/tests/invalid/zero.in", "0 1\n")
        .write(
            "sum/statement.md",
            "Add them.\n\n## Input\n\nTwo numbers.\n\n## Output\n\nTheir sum.\n",
        );
    tree.setter("verify --accept").exits(0);
    tree
}

fn upload(tree: &Tree, mock: &Mock<Polygon>, rest: &str) -> Ran {
    tree.setter(&format!(
        "upload sum --to polygon --url {} {rest}",
        mock.url
    ))
}

fn inputs(mock: &Mock<Polygon>) -> Vec<String> {
    let judge = &mock.lock().judge;
    let tests = judge.committed.all("test");
    tests
        .iter()
        .map(|test| judge.input(test.0).unwrap().trim_end().to_owned())
        .collect()
}

/// The methods that changed something since the last call.
fn changes(mock: &Mock<Polygon>) -> String {
    mock.take_changes()
        .join(" ")
        .replace("POST /api/problem.", "")
}

#[test]
fn a_problem_arrives_whole_and_then_only_its_changes_are_sent() {
    let (tree, mock) = (problem(), Mock::start(Polygon::default()));
    upload(&tree, &mock, "--dry-run")
        .exits(0)
        .says("would create sum")
        .says("would save test 5");
    assert_eq!(changes(&mock), "");
    upload(&tree, &mock, "")
        .exits(0)
        .says("revision 2 has a package")
        .says("has no tags");
    assert_eq!(inputs(&mock), ["1 2", "3 4", "50 60", "7 8", "9 10"]);
    let copy = mock.lock().judge.committed.clone();
    for (kind, name, field, value) in [
        ("info", "", "timeLimit", "2000"),
        ("script", "", "source", "echo 7 8 > 4\necho 9 10 > 5\n"),
        ("solution", "sum.c", "file", SUM),
        ("solution", "sum.c", "tag", "MA"),
        ("solution", "three.py", "tag", "WA"),
        ("test", "1", "testUseInStatements", "true"),
        ("saveValidatorTest", "1", "testVerdict", "INVALID"),
        ("statement", "english", "legend", "Add them."),
    ] {
        assert_eq!(
            copy.get(kind, name, field),
            Some(value),
            "{kind} {name} {field}"
        );
    }
    assert!(
        copy.get("role", "", "checker")
            .and(copy.get("role", "", "validator"))
            .is_some()
    );

    mock.take_changes();
    upload(&tree, &mock, "--dry-run")
        .exits(0)
        .says("sum is the same");
    upload(&tree, &mock, "").exits(0);
    assert_eq!(changes(&mock), "commitChanges");
    tree.write("sum/tests/secret/b.in", "51 60\n")
        .setter("verify --accept")
        .exits(0);
    upload(&tree, &mock, "").exits(0).says("saved test 3");
    assert_eq!(changes(&mock), "saveTest commitChanges buildPackage");
}

#[test]
fn tests_may_move_and_what_cannot_be_deleted_is_listed() {
    let (tree, mock) = (problem(), Mock::start(Polygon::default()));
    upload(&tree, &mock, "").exits(0);
    std::fs::remove_file(tree.path("sum/tests/secret/a.in")).unwrap();
    std::fs::rename(
        tree.path("sum/solutions/sum.c"),
        tree.path("sum/solutions/add.c"),
    )
    .unwrap();
    tree.edit("sum/problem.toml", "sum.c", "add.c")
        .write("sum/tests/invalid/big.in", "100 1\n");
    tree.setter("verify --accept").exits(0);
    mock.take_changes();
    mock.lock().trouble.loses_answers = true;
    upload(&tree, &mock, "")
        .exits(0)
        .says("remove solution sum.c");
    assert_eq!(inputs(&mock), ["1 2", "50 60", "7 8", "9 10"]);
    let copy = &mock.lock().judge.committed;
    assert_eq!(copy.get("solution", "add.c", "tag"), Some("MA"));
    assert_eq!(copy.all("saveValidatorTest").len(), 2);
}

#[test]
fn subtasks_become_groups_and_odd_spaces_survive() {
    let (tree, mock) = (crate::tree(), Mock::start(Polygon::default()));
    tree.add_sum("sum", SUBTASKS);
    add_secret_tests(&tree, "sum");
    tree.write("sum/tests/secret/a.in", "3  4\n")
        .setter("verify --accept")
        .exits(0);
    upload(&tree, &mock, "").exits(0);
    assert_eq!(inputs(&mock), ["1 2", "3  4", "50 60"]);
    let copy = mock.lock().judge.committed.clone();
    assert_eq!(copy.get("test", "3", "testPoints"), Some("70"));
    assert_eq!(
        copy.get("group", "large", "pointsPolicy"),
        Some("COMPLETE_GROUP")
    );
    assert_eq!(copy.get("group", "large", "dependencies"), Some("small"));
    upload(&tree, &mock, "--dry-run")
        .exits(0)
        .says("sum is the same");
}

#[test]
fn a_test_that_polygon_generates_otherwise_is_stored() {
    let (tree, mock) = (problem(), Mock::start(Polygon::default()));
    mock.lock().judge.unrepeatable = Some("echo 7 8");
    mock.lock().judge.crashing = Some("echo 9 10");
    upload(&tree, &mock, "")
        .exits(0)
        .says("so test 4 is stored")
        .says("so test 5 is stored");
    assert_eq!(inputs(&mock), ["1 2", "3 4", "50 60", "7 8", "9 10"]);
    upload(&tree, &mock, "--dry-run")
        .exits(0)
        .says("sum is the same");
}

#[test]
fn the_same_command_finishes_an_upload_wherever_it_was_cut_off() {
    let (tree, whole) = (problem(), Mock::start(Polygon::default()));
    upload(&tree, &whole, "").exits(0);
    let count = whole.take_changes().len();
    let mock = Mock::start(Polygon::default());
    // Each run makes two more changes, and loses the answer to the second.
    for cut in (1..count).step_by(2) {
        mock.lock().trouble.down_after = Some(cut);
        upload(&tree, &mock, "").exits(1).says("keeps failing");
    }
    mock.lock().trouble.down_after = None;
    upload(&tree, &mock, "").exits(0);
    let (judge, expected) = (&mock.lock().judge, &whole.lock().judge);
    let without_defaults = |judge: &Polygon| {
        let mut all = judge.committed.0.clone();
        for fields in all.values_mut() {
            fields.retain(|name, value| {
                !name.starts_with("test") || !["false", "tests"].contains(&&**value)
            });
            fields.remove("testIndex");
        }
        all
    };
    assert_eq!(without_defaults(judge), without_defaults(expected));
    assert_eq!(judge.packages, expected.packages);
}

#[test]
fn uncommitted_edits_need_force_also_after_an_upload_was_cut_off() {
    let (tree, mock) = (problem(), Mock::start(Polygon::default()));
    let edit = || {
        let copy = &mut mock.lock().judge.copy;
        copy.entry("statement", "english")
            .insert("legend".into(), "Typed on the site".into());
    };
    mock.lock().trouble.down_after = Some(5);
    upload(&tree, &mock, "").exits(1);
    mock.lock().trouble.down_after = None;
    for _ in 0..2 {
        edit();
        mock.take_changes();
        upload(&tree, &mock, "")
            .exits(1)
            .says("uncommitted changes");
        assert_eq!(changes(&mock), "");
        upload(&tree, &mock, "--force").exits(0);
    }
    assert_eq!(
        mock.lock()
            .judge
            .committed
            .get("statement", "english", "legend"),
        Some("Add them.")
    );
}

#[test]
fn a_conflict_a_failed_build_and_a_foreign_problem_fail() {
    let (tree, mock) = (problem(), Mock::start(Polygon::default()));
    mock.lock().trouble.loses_answers = true;
    mock.lock().judge.has_conflict = true;
    upload(&tree, &mock, "").exits(1).says("conflict");
    mock.lock().judge.has_conflict = false;
    mock.lock().judge.build_fails = true;
    upload(&tree, &mock, "")
        .exits(1)
        .says("cannot build revision 2 of sum: wrong.py got OK");
    mock.lock().judge.build_fails = false;
    mock.lock().judge.access = Some("WRITE");
    upload(&tree, &mock, "").exits(1).says("--problem 77");
    upload(&tree, &mock, "--problem 77").exits(0);
    mock.lock().judge.access = Some("READ");
    upload(&tree, &mock, "--problem 77")
        .exits(1)
        .says("may only read");
}

#[test]
fn what_would_change_a_verdict_is_refused_before_anything_is_sent() {
    let (tree, mock) = (crate::tree(), Mock::start(Polygon::default()));
    tree.add_sum("sum", "[limits]\ntime = \"20s\"");
    tree.setter("verify --accept").exits(0);
    upload(&tree, &mock, "").exits(1).says("time limit");

    // The stored answer is no output, and Polygon would put the main solution's in its place.
    tree.add_sum("sum", "[output]\nchecker = \"checker.py\"");
    let checker = "import sys\nanswer = open(sys.argv[2]).read().split()\n\
                   sys.exit(42 if answer == ['sum', *sys.stdin.read().split()] else 43)\n";
    tree.write("sum/checker.py", checker)
        .write("sum/tests/sample/1.ans", "sum 3\n");
    tree.setter("verify --accept");
    upload(&tree, &mock, "").exits(1).says("stored answers");
    assert_eq!(mock.lock().requests, 0);
}

#[test]
fn import_builds_a_package_if_there_is_none_and_brings_it_back() {
    let (tree, mock) = (problem(), Mock::start(Polygon::default()));
    tree.setter("export sum --to polygon --out sum.zip")
        .exits(0);
    mock.lock().judge.zip = std::fs::read(tree.path("sum.zip")).unwrap();
    mock.lock().judge.name = Some("sum".into());
    let import = |rest: &str| tree.setter(&format!("import --url {} {rest}", mock.url));
    import("polygon:78 --out back")
        .exits(1)
        .says("no problem 78");
    import("polygon:sum --out back").exits(2).says("not the ID");
    mock.lock().judge.access = Some("READ");
    import("polygon:77 --out back")
        .exits(1)
        .says("no full package");
    mock.lock().judge.access = None;
    import("polygon:77 --out back").exits(0).says("5 tests");
    assert_eq!(changes(&mock), "buildPackage");
}

#[test]
fn an_interactor_a_picture_and_an_attachment_go_along() {
    let (tree, mock) = (crate::tree(), Mock::start(Polygon::default()));
    tree.setter("new sum --kind interactive --language python")
        .exits(0);
    let picture = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
    let picture = base64::Engine::decode(&base64::engine::general_purpose::STANDARD, picture);
    tree.write("sum/dot.png", picture.unwrap())
        .write(
            "sum/statement.md",
            format!("![](dot.png)\n\n{}", tree.read("sum/statement.md")),
        )
        .write("sum/attachments/tool.py", "print(1)\n");
    upload(&tree, &mock, "")
        .exits(0)
        .says("publish the aux file tool.py");
    let copy = mock.lock().judge.committed.clone();
    assert_eq!(copy.get("info", "", "interactive"), Some("true"));
    assert!(copy.get("role", "", "interactor").is_some());
    assert!(copy.get("test", "1", "testInputForStatements").is_some());
    assert_eq!(copy.get("aux", "tool.py", "file"), Some("print(1)\n"));
    let pictures = copy.all("picture");
    assert_eq!(pictures.len(), 1);
    assert!(
        copy.get("statement", "english", "legend")
            .unwrap()
            .contains(pictures[0].0)
    );
}

#[test]
fn a_grader_is_built_with_the_solutions() {
    let (tree, mock) = (crate::tree(), Mock::start(Polygon::default()));
    tree.setter("new sum --kind grader --language cpp").exits(0);
    upload(&tree, &mock, "").exits(0);
    let copy = mock.lock().judge.committed.clone();
    let resources = copy.all("resource");
    assert!(resources.iter().any(|own| {
        own.1
            .get("assets")
            .is_some_and(|assets| assets == "SOLUTION")
    }));
    upload(&tree, &mock, "--dry-run")
        .exits(0)
        .says("sum is the same");
}

#[test]
fn a_sample_that_is_only_shown_takes_no_other_samples_place() {
    let (tree, mock) = (problem(), Mock::start(Polygon::default()));
    tree.write("sum/tests/sample/0.in.statement", "5 5\n")
        .write("sum/tests/sample/0.ans.statement", "10\n");
    tree.setter("verify --accept").exits(0);
    upload(&tree, &mock, "")
        .exits(0)
        .says("put the example sample/0 in the statement");
    let copy = &mock.lock().judge.committed;
    let shown = copy.get("test", "1", "testInputForStatements");
    assert!(shown.is_none_or(|shown| shown.is_empty()));
}
