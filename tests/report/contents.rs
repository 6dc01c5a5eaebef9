//! What the file holds, read without a browser.

use serde_json::json;

use crate::support::Tree;
use crate::{data, sum_with_wrong_solution};

#[test]
fn every_cell_is_filled_and_nothing_else_is_written() {
    let tree = sum_with_wrong_solution();
    tree.setter("report p --out r.html")
        .exits(0)
        .says("1 does not verify");
    assert!(!tree.path("p/snapshots").exists());
    let report = data(&tree.read("r.html"));
    let problem = &report["problems"][0];
    let cells = problem["solutions"][1]["cells"].as_array().unwrap();
    let code =
        |cell: &serde_json::Value| &problem["verdicts"][cell[0].as_u64().unwrap() as usize]["code"];
    assert_eq!(
        cells.iter().map(code).collect::<Vec<_>>(),
        ["AC", "AC", "WA", "WA"]
    );
    assert_eq!(cells[3][5], json!([[1, "", "3", "\n"], [1, "", "5", "\n"]]));
    assert_eq!(
        problem["lacks"],
        json!(["a statement", "an editorial", "a second correct solution"])
    );
}

#[test]
fn a_quick_report_leaves_cells_empty() {
    let tree = sum_with_wrong_solution();
    for test in 0..60 {
        tree.write(
            &format!("p/tests/secret/z{test}.in"),
            format!("-2 {test}\n"),
        );
    }
    tree.setter("report p --quick -j 1 --out r.html").exits(0);
    let report = data(&tree.read("r.html"));
    assert!(report["problems"][0]["solutions"][1]["cells"][63].is_null());
}

#[test]
fn a_dialogue_is_shown_as_its_transcript() {
    let tree = Tree::with_sum("[output]\ninteractor = \"interactor.py\"\n");
    tree.write(
        "p/interactor.py",
        "print(4, 5, flush=True)\ninput()\nraise SystemExit(43)\n",
    );
    tree.setter("report p --out r.html").exits(0);
    assert!(tree.read("r.html").contains(r#""\u003c4 5\n>9\n""#));
}

#[test]
fn a_broken_problem_does_not_stop_the_others() {
    let tree = Tree::with_sum("");
    tree.write("q/problem.toml", "format = 1\ntitel = 3\n");
    tree.write(
        "setter.toml",
        "[contest]\ntitle = \"Cup\"\nproblems = { A = \"q\", B = \"p\" }\n",
    );
    tree.setter("verify p --accept").exits(0);
    tree.setter("report --out r.html")
        .exits(0)
        .says("2 problems");
    let report = data(&tree.read("r.html"));
    let [broken, sound] = [0, 1].map(|index| &report["problems"][index]);
    assert_eq!(
        (&broken["letter"], &broken["passes"]),
        (&json!("A"), &json!(false))
    );
    assert!(broken["findings"].to_string().contains("titel"));
    assert_eq!(
        (&sound["letter"], &sound["passes"]),
        (&json!("B"), &json!(true))
    );
}

#[test]
fn long_data_is_cut() {
    let tree = Tree::with_sum("");
    for test in 0..150 {
        tree.write(
            &format!("p/tests/secret/{test}.in"),
            format!("{test} 1\n{}", "7 ".repeat(10_000)),
        );
    }
    tree.setter("report p --out r.html").exits(0);
    assert!(tree.read("r.html").len() < 600 << 10);
}

#[test]
fn a_file_that_is_no_report_is_not_replaced() {
    let tree = Tree::with_sum("");
    tree.setter("report p --out p/problem.toml")
        .exits(2)
        .says("holds something else");
    tree.setter("report p --out report").exits(0);
    tree.setter("report p --out report").exits(0);
}
