//! Multi-pass problems.

use crate::assert_gets;
use crate::support::Tree;

/// The first pass prints the sum; the second gets it back with a 1, and must add again.
const CHECKER: &str = "import os, sys\n_, given, answer, feedback = sys.argv\nwanted = sum(map(int, open(given).read().split()))\n\
if sys.stdin.buffer.read().split() != [b'%d' % wanted]:\n    sys.exit(43)\n\
if not os.path.exists(feedback + 'seen'):\n    open(feedback + 'seen', 'w')\n    open(feedback + 'nextpass.in', 'w').write(f'{wanted} 1\\n')\nsys.exit(42)\n";

fn two_passes() -> Tree {
    let tree = Tree::with_sum("[output]\nchecker = \"checker.py\"\npasses = 2");
    tree.write("p/checker.py", CHECKER);
    tree
}

#[test]
fn a_solution_runs_again_on_what_the_checker_leaves() {
    let tree = two_passes();
    tree.setter("verify p --accept").exits(0);
    assert_gets(&tree, "puts(\"3\");", "WA", "");
    assert_eq!(
        tree.setter("run p solutions/sum.c --test sample/1 --json")
            .json()["transcript"],
        "<1 2\n>3\n---\n<3 1\n>4\n"
    );
}

#[test]
fn nothing_survives_between_passes() {
    assert_gets(
        &two_passes(),
        "puts(fopen(\"note\", \"r\") ? \"4\" : \"3\"); fopen(\"note\", \"w\");",
        "WA",
        "",
    );
}

#[test]
fn too_many_passes_are_je() {
    let tree = two_passes();
    tree.edit(
        "p/checker.py",
        "not os.path.exists(feedback + 'seen')",
        "True",
    );
    tree.setter("verify p --accept")
        .exits(1)
        .says("JE")
        .says("more than 2 passes");
}

#[test]
fn a_second_pass_that_the_spec_lacks_is_je() {
    let tree = two_passes();
    tree.edit("p/problem.toml", "passes = 2", "");
    assert_gets(&tree, "puts(\"3\");", "JE", "set `passes`");
}
