//! A contest of packages keeps its letters and its order.

use crate::fixtures::*;
use crate::support::Tree;

const LIST: &str = "- id: zebra\n  label: A\n- id: apple\n  label: B2\n";

/// Copies the package `p` as `apple` and as `zebra`.
fn contest(tree: Tree, folder: &str) -> Tree {
    for name in ["apple", "zebra"] {
        tree.copy(&tree.path("p"), &format!("{folder}/{name}"));
    }
    tree
}

#[track_caller]
fn assert_letters_survive(tree: &Tree, path: &str) {
    let out = format!("{path}-out");
    tree.setter(&format!("export {path} --to kattis --out {out}"))
        .exits(0);
    let list = tree.read(&format!("{out}/problems.yaml")).replace('"', "");
    let lines = list
        .lines()
        .filter(|line| line.contains("id:") || line.contains("label:"));
    assert_eq!(lines.collect::<Vec<_>>(), LIST.lines().collect::<Vec<_>>());
}

#[test]
fn problems_yaml_gives_the_letters_in_a_folder_a_zip_and_an_import() {
    let tree = contest(kattis(""), "c");
    tree.write("c/problems.yaml", LIST);
    assert_letters_survive(&tree, "c");
    tree.setter("export c --to kattis --out c.zip").exits(0);
    assert_letters_survive(&tree, "c.zip");
    tree.setter("import c --out native").exits(0);
    assert!(
        tree.read("native/setter.toml")
            .contains("A = \"zebra\"\nB2 = \"apple\"")
    );
}

#[test]
fn contest_xml_gives_the_letters() {
    let tree = contest(polygon(r#"<test cmd="echo 50 1"/>"#, ""), "c/problems");
    let problems = r#"<problem index="A" url="https://example.com/zebra"/><problem index="B2" url="https://example.com/apple"/>"#;
    tree.write(
        "c/contest.xml",
        format!("<contest><problems>{problems}</problems></contest>"),
    );
    assert_letters_survive(&tree, "c");
}

#[test]
fn the_short_names_of_domjudge_give_the_letters() {
    let tree = contest(kattis(""), "c");
    tree.write("c/zebra/domjudge-problem.ini", "short-name = A\n")
        .write("c/apple/domjudge-problem.ini", "short-name = B2\n");
    assert_letters_survive(&tree, "c");
}

#[test]
fn a_listed_problem_must_exist_and_have_its_own_letter() {
    let tree = contest(kattis(""), "c");
    tree.write("c/problems.yaml", LIST.replace("apple", "pear"));
    (tree.setter("verify c").exits(2))
        .says("no problem `pear`")
        .says("problems.yaml:3");
    tree.setter("verify c/zebra").exits(0);
    tree.write("c/problems.yaml", LIST.replace("B2", "A"));
    tree.setter("verify c")
        .exits(2)
        .says("two problems have the letter A");
}
