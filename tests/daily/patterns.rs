//! Patterns in `[solutions]`, and solutions that nothing lists.

use crate::support::{SUM, Tree};

const WRONG: &str = "print(0)\n";

fn listed(tree: &Tree, status: i32) -> Vec<String> {
    let report = tree.setter("verify p --accept --json").exits(status).json();
    let solutions = report["problems"][0]["solutions"]
        .as_array()
        .unwrap()
        .iter();
    let line =
        |own: &serde_json::Value| format!("{} {} {}", own["name"], own["expected"], own["verdict"]);
    solutions.map(|own| line(own).replace('"', "")).collect()
}

#[test]
fn a_pattern_takes_files_and_folders_that_have_no_entry_of_their_own() {
    let tree = Tree::with_sum(
        "accepted = [\"solutions/wa-mended.c\", \"solutions/s*\"]\nwrong-answer = \"solutions/wa-*\"",
    );
    tree.write("p/solutions/wa-one.py", WRONG)
        .write("p/solutions/wa-two/main.py", "import part\n")
        .write("p/solutions/wa-two/part.py", WRONG)
        .write("p/solutions/wa-notes.md", "")
        .write("p/solutions/wa-mended.c", SUM);
    let expected = [
        "solutions/sum.c accepted AC",
        "solutions/wa-mended.c accepted AC",
        "solutions/wa-one.py wrong-answer WA",
        "solutions/wa-two wrong-answer WA",
    ];
    assert_eq!(listed(&tree, 0), expected);
}

#[test]
fn patterns_that_match_nothing_or_the_same_file_are_reported() {
    let tree = Tree::with_sum("wrong-answer = [\"solutions/wa-*\"]");
    tree.setter("verify p --accept")
        .exits(0)
        .says("`solutions/wa-*` matches no solution");
    tree.edit(
        "p/problem.toml",
        "wrong-answer",
        "rejected = [\"solutions/*.py\"]\nwrong-answer",
    )
    .write("p/solutions/wa-one.py", WRONG)
    .setter("verify p")
    .exits(2)
    .says("`solutions/wa-one.py` is listed twice");
}

#[test]
fn an_unlisted_solution_fails_and_the_rest_still_runs() {
    let tree = Tree::with_sum("");
    tree.write("p/solutions/new.py", WRONG);
    assert_eq!(listed(&tree, 1), ["solutions/sum.c accepted AC"]);
    tree.setter("verify p")
        .says("accepted = [\"solutions/new.py\"]")
        .says("setter add p p/solutions/new.py");
}
