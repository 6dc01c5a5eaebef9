//! What a target would judge otherwise is refused by name, and nothing is written.

use crate::fixtures::*;
use crate::support::Tree;

#[track_caller]
pub fn assert_refused(tree: &Tree, targets: &[&str], reason: &str) {
    for target in targets {
        tree.setter(&format!("export p --to {target} --out out"))
            .exits(1)
            .says(reason);
        assert!(!tree.path("out").exists());
    }
}

#[test]
fn passes() {
    let tree = double("[output]\nchecker = \"checker.py\"\npasses = 2");
    KATTIS_PYTHON.write(&tree, Role::Checker);
    let tree = accepted(tree);
    assert_refused(
        &tree,
        &[
            "kattis-legacy",
            "cms",
            "dmoj",
            "domjudge --domjudge-version 8.3",
        ],
        "multi-pass",
    );
    assert_refused(&tree, &["polygon"], "passes follow the Kattis protocol");
    assert_refused(&tree, &["hydro"], "state.txt");
    tree.setter("export p --to kattis --out kattis").exits(0);
    assert!(tree.path("kattis/answer_validators/verified.py").exists());
    tree.setter("export p --to domjudge --out out").exits(0);
    let problem = yaml(&tree, "out/problem.yaml");
    assert_eq!(
        (
            problem["type"].as_str(),
            problem["limits"]["validation_passes"].as_u64()
        ),
        (Some("pass-fail multi-pass"), Some(2))
    );
}

#[test]
fn named_files() {
    let tree = double("[input]\nfile = \"input.txt\"");
    tree.edit(
        "p/solutions/right.c",
        "int n;",
        "int n; freopen(\"input.txt\", \"r\", stdin);",
    );
    let tree = accepted(tree);
    assert_refused(
        &tree,
        &["kattis", "kattis-legacy", "domjudge", "dmoj"],
        "input.txt",
    );
    assert_refused(&tree, &["hydro"], "NAME.in and NAME.out");
    tree.setter("export p --to polygon --out out").exits(0);
    assert!(
        tree.read("out/problem.xml")
            .contains("input-file=\"input.txt\" output-file=\"\"")
    );
}

#[test]
fn parts_of_points() {
    let tree = scored(Some((&TESTLIB_C, Role::Checker)));
    assert_refused(
        &tree,
        &["polygon", "cms"],
        "cannot tell the checker which is which",
    );
    assert_refused(&tree, &["hydro"], "rounds down");
}

#[test]
fn points_that_the_target_would_change() {
    let tree = accepted(double(&ONE_SUM.replace("120", "60.5")));
    assert_refused(&tree, &["hydro"], "add up to 60.5");
    assert_refused(&tree, &["kattis"], "whole numbers");
}

#[test]
fn a_language_without_an_adapter() {
    let tree = double("[output]\nchecker = \"checker.sh\"");
    tree.write(
        "p/checker.sh",
        "read -r n <\"$1\"\n[ \"$(tr -d ' \\r\\n')\" = $((n * FACTOR)) ] && exit 42\nexit 43\n",
    );
    let tree = accepted(tree);
    assert_refused(&tree, &["polygon", "hydro"], "checker.sh needs an adapter");
    tree.setter("export p --to kattis --out out").exits(0);
    let checker = crate::judges::build_folder(&tree.path("out/output_validator"));
    let call = crate::judges::Call::new(Role::Checker, "3\n", "6\n", "6\n");
    assert_eq!(
        call.as_kattis(&checker, &[], 1.0),
        crate::judges::Said::Earned(1.0)
    );
}

#[test]
fn limits_that_polygon_does_not_take() {
    let tree = accepted(double("[limits]\ntime = \"1234ms\"\nmemory = \"2GiB\""));
    assert_refused(&tree, &["polygon"], "the nearest is 1250 ms");
    assert_refused(&tree, &["polygon"], "4 to 1024 MiB");
    let tree = accepted(double(&ONE_SUM.replace("120", "0.125")));
    assert_refused(&tree, &["polygon"], "two decimals");
}
