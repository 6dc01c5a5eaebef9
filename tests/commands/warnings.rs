//! What `verify` warns of in the tests and the checker, each thing once.

use crate::support::Tree;

#[test]
fn tests_that_all_have_one_answer_are_pointed_out() {
    let tree = Tree::with_sum("");
    tree.write("p/tests/secret/a.in", "2 1\n");
    tree.setter("verify p --accept")
        .exits(0)
        .says("all 2 tests have the same answer");
    tree.write("p/tests/secret/b.in", "2 2\n");
    tree.setter("verify p --accept")
        .exits(0)
        .never_says("same answer");
}

#[test]
fn a_checker_that_minds_spacing_is_pointed_out() {
    let tree = Tree::with_sum("[output]\nchecker = \"checker.py\"");
    let checker = "import sys\nsys.exit(42 if sys.stdin.buffer.read().rstrip(b'\\n') == open(sys.argv[2], 'rb').read().strip() else 43)\n";
    tree.write("p/checker.py", checker);
    tree.setter("verify p --accept")
        .exits(0)
        .says("with a space at the end of each line");
    tree.edit("p/checker.py", "rstrip(b'\\n')", "strip()");
    tree.setter("verify p")
        .exits(0)
        .never_says("rejects the reference");
}

#[test]
fn a_missed_bound_is_given_once_and_can_be_dismissed() {
    let subtask = |name: &str| {
        format!(
            "[[subtask]]\nname = \"{name}\"\npoints = 1\ntests = [\"sample/1\"]\nconstraints = [\"a <= 5\"]\n"
        )
    };
    let input = "[input]\nlayout = \"a b\"\nconstraints = [\"1 <= a <= 9\", \"2 <= b <= 9\"]\n";
    let tree = Tree::with_sum(&format!("{}{}{input}", subtask("0"), subtask("1")));
    let ran = tree.setter("verify p --accept").exits(0);
    let ran = ran
        .says("no test of subtasks 0, 1 reaches a = 5")
        .says("no test reaches a = 9, b = 9");
    assert_eq!(ran.text().matches("warning:").count(), 2, "{}", ran.text());
    tree.edit(
        "p/problem.toml",
        "[input]",
        "[input]\nunreachable = [\"a=5\", \"b = 9\"]",
    );
    tree.setter("verify p")
        .exits(0)
        .never_says("a = 5")
        .never_says("b = 9")
        .says("a = 9");
}

#[test]
fn a_quoted_number_and_an_explanation_of_nothing_are_pointed_out() {
    let tree = Tree::with_sum("[constants]\nMAX = \"3\"\n[input]\nvalidator = \"validator.c\"");
    tree.write("p/validator.c", "int main(void) { return !MAX; }\n")
        .write("p/tests/sample/01.md", "One and two.\n");
    tree.setter("verify p --accept")
        .exits(0)
        .says("`MAX` is in quotes")
        .says("there is no tests/sample/01.in");
}
