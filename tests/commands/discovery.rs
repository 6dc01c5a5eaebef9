//! Which problems a command finds.

use crate::support::{Ran, Tree};

fn names(ran: &Ran) -> Vec<String> {
    ran.json()["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|problem| problem["name"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn the_search_honours_gitignore_and_exclude() {
    let tree = Tree::new();
    for folder in ["b", "day 1/a", "drafts/c", "day 1/old-d", ".hidden/e"] {
        tree.add_sum(folder, "");
    }
    tree.write(".gitignore", "/drafts\r\n")
        .write("setter.toml", "exclude = [\"old-*\"]\n");
    assert_eq!(
        names(&tree.setter("verify --accept --json").exits(0)),
        ["b", "a"]
    );
    assert_eq!(names(&tree.setter("verify 'day 1' --json").exits(0)), ["a"]);
    assert_eq!(
        names(&tree.setter("verify drafts/c b b --accept --json").exits(0)),
        ["c", "b"]
    );
}

#[test]
fn the_problem_that_the_working_directory_is_in_is_found() {
    let tree = Tree::with_sum("");
    tree.add_sum("q", "");
    for folder in ["p", "p/solutions", "p/tests/sample"] {
        let ran = Ran::of(
            tree.command("verify --accept --json")
                .current_dir(tree.path(folder)),
        )
        .exits(0);
        assert_eq!(names(&ran), ["p"]);
    }
    assert_eq!(
        names(&tree.setter("verify p/problem.toml --json").exits(0)),
        ["p"]
    );
}

#[test]
fn one_broken_problem_does_not_stop_the_others() {
    let tree = Tree::with_sum("");
    tree.write("a/problem.toml", "format = \n");
    let report = tree.setter("verify --accept --json").exits(2).json();
    assert_eq!(
        [
            &report["problems"][0]["status"],
            &report["problems"][1]["status"]
        ],
        ["unreadable", "passed"]
    );
}

#[test]
fn finding_nothing_is_an_error() {
    let tree = Tree::new();
    tree.setter("verify").exits(2).says("there is no problem");
    tree.setter("verify nowhere")
        .exits(2)
        .says("nowhere does not exist");
}

#[test]
fn a_pattern_over_a_problems_files_excludes_it() {
    let tree = Tree::with_sum("");
    tree.write("wip/problem.toml", "")
        .write("setter.toml", "exclude = [\"wip/**\"]\n");
    assert_eq!(
        names(&tree.setter("verify --accept --json").exits(0)),
        ["p"]
    );
}

#[test]
fn a_link_to_a_problem_counts_if_it_stays_inside() {
    let (tree, outside) = (Tree::with_sum(""), Tree::with_sum(""));
    tree.write(".git/HEAD", "").add_sum("contest/q", "");
    std::os::unix::fs::symlink("../p", tree.path("contest/p")).unwrap();
    assert_eq!(
        names(&tree.setter("verify contest --accept --json").exits(0)),
        ["p", "q"]
    );
    std::os::unix::fs::symlink(outside.path("p"), tree.path("contest/r")).unwrap();
    tree.setter("verify contest").exits(2).says("leads outside");
}

#[test]
fn a_problem_with_a_letter_is_never_left_out() {
    let tree = Tree::new();
    for folder in ["day/a", "day/b", "common/c"] {
        tree.add_sum(folder, "");
    }
    let letters = "[contest.problems]\nA = \"a\"\nB = \"b\"\nC = \"../common/c\"\n";
    tree.write(".git/HEAD", "")
        .write(".gitignore", "b\n")
        .write("day/setter.toml", letters);
    let ran = tree.setter("verify day --accept --json").exits(0);
    assert_eq!(names(&ran), ["a", "b", "c"]);
    assert_eq!(
        names(&tree.setter("verify --json").exits(0)),
        ["c", "a", "b"]
    );
    assert_eq!(names(&tree.setter("verify day/a --json").exits(0)), ["a"]);
}

#[test]
fn a_stale_letter_fails_without_stopping_the_rest() {
    let tree = Tree::with_sum("");
    tree.write("notes/todo.txt", "").write(
        "setter.toml",
        "[contest.problems]\nA = \"p\"\nB = \"gone\"\nC = \"notes\"\n",
    );
    let ran = tree.setter("verify --accept --json").exits(2);
    let problems = &ran.json()["problems"];
    assert_eq!(problems[0]["status"], "passed");
    assert_eq!(problems[1]["findings"][0]["line"], 3);
    ran.says("there is no folder")
        .says("there is no problem in")
        .says("remove the letter C");
}

#[test]
fn a_spec_under_another_spelling_is_named() {
    for name in ["Problem.toml", "problem.toml.txt", "PROBLEM.YAML"] {
        let tree = Tree::with_sum("");
        tree.write(&format!("q/{name}"), "");
        let ran = tree
            .setter("verify --accept --json")
            .exits(2)
            .says("rename it to problem.");
        assert_eq!(names(&ran), ["p", "q"]);
        tree.setter("verify q").exits(2).says(name);
    }
    let tree = Tree::with_sum("");
    tree.write("Setter.toml", "");
    tree.setter("verify")
        .exits(2)
        .says("rename it to setter.toml");
}
