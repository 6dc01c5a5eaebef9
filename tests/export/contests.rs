//! Several problems go as a contest, with the letters of `setter.toml`.

use serde_json::json;

use crate::fixtures::{accepted, add_double, listing, yaml};
use crate::support::Tree;

fn contest() -> Tree {
    let tree = Tree::new();
    tree.write("c/setter.toml", "[contest]\ntitle = \"Spring Cup\"\ndate = \"2027-03-01\"\nproblems = { B = \"one\", A = \"two-2\" }\n");
    for folder in ["c/one", "c/two-2", "c/extra"] {
        add_double(&tree, folder, "");
    }
    accepted(tree)
}

#[test]
fn domjudge_gets_a_zip_for_each_problem() {
    let tree = contest();
    tree.setter("export c --to domjudge --out out")
        .exits(0)
        .says("exported 3 problems");
    assert_eq!(
        listing(&tree, "out"),
        [
            "contest.yaml",
            "extra.zip",
            "one.zip",
            "problems.yaml",
            "two-2.zip"
        ]
    );
    let problems = yaml(&tree, "out/problems.yaml");
    for (id, label) in [("one", "B"), ("two-2", "A"), ("extra", "C")] {
        assert!(
            problems
                .as_array()
                .unwrap()
                .contains(&json!({ "id": id, "label": label, "name": "Double" })),
            "{problems}"
        );
    }
    assert_eq!(
        yaml(&tree, "out/contest.yaml")["start_time"],
        "2027-03-01T10:00:00+00:00"
    );
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(tree.path("out/two-2.zip")).unwrap()).unwrap();
    let ini = std::io::read_to_string(zip.by_name("domjudge-problem.ini").unwrap()).unwrap();
    assert!(
        ini.contains("externalid = \"two-2\"\nshort-name = \"A\""),
        "{ini}"
    );
}

#[test]
fn other_targets_get_a_folder_for_each_problem() {
    let tree = contest();
    for (target, file) in [
        ("kattis", "two2/problem.yaml"),
        ("polygon", "problems/two-2/problem.xml"),
        ("dmoj", "two2/init.yml"),
        ("hydro", "two2/problem.md"),
    ] {
        tree.setter(&format!("export c --to {target} --out {target}"))
            .exits(0);
        assert!(tree.path(&format!("{target}/{file}")).exists(), "{target}");
    }
    assert!(
        tree.read("polygon/contest.xml")
            .contains("<problem index=\"A\" url=\"problems/two-2\"/>")
    );
}

#[test]
fn one_refusal_or_clash_stops_the_whole_contest() {
    let tree = contest();
    add_double(&tree, "c/two2", "[limits]\nmemory = \"100500KiB\"");
    let tree = accepted(tree);
    tree.setter("export c --to kattis --out out")
        .exits(1)
        .says("would both be called two2");
    tree.setter("export c --to domjudge --out out")
        .exits(1)
        .says("cannot export two2 to domjudge: the memory limit");
    assert!(!tree.path("out").exists());
}
