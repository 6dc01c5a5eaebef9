//! Output-only tasks: a solution is a program or a folder of outputs.

use crate::c;
use crate::support::Tree;

/// Any number up to the sum is right, and earns its share of the best known one.
const CHECKER: &str = "double best, own; fscanf(fopen(argv[2], \"r\"), \"%lf\", &best);\
    int ok = fscanf(fopen(argv[3], \"r\"), \"%lf\", &own) == 1 && own >= 0 && own <= best; printf(\"%f\\n\", ok ? own / best : 0);";

#[test]
fn a_folder_of_outputs_is_scored_against_the_best_known_answer() {
    let tree = Tree::with_sum(
        "partial = [{ file = \"solutions/by-hand\", score = 45 }]\n\
         [output]\nonly = true\nchecker = \"checker.c\"\nprotocol = \"cms\"\n\
         [[subtask]]\nname = \"all\"\npoints = 90\nscoring = \"sum\"\ntests = [\"secret/*\"]",
    );
    tree.write("p/checker.c", c(CHECKER));
    for (name, input) in [("a", "4 4\n"), ("b", "5 5\n"), ("c", "6 6\n")] {
        tree.write(&format!("p/tests/secret/{name}.in"), input);
    }
    tree.write("p/solutions/by-hand/a.out", "8\r\n")
        .write("p/solutions/by-hand/output_002.txt", "5");
    tree.setter("verify p --accept").exits(0);
    tree.setter("run p solutions/by-hand --test secret/c")
        .exits(1)
        .says("has no output for this test");
    tree.write("theirs/secret/c.txt", "12\n");
    assert_eq!(tree.setter("run p theirs --json").json()["score"], 30.0);
}

#[test]
fn a_short_name_counts_only_where_one_test_has_it() {
    let tree = Tree::with_sum("[output]\nonly = true");
    tree.write("p/tests/secret/1.in", "2 2\n")
        .write("p/tests/secret/2.in", "3 3\n")
        .write("theirs/sample/1.out", "3\n")
        .write("theirs/1.out", "4\n")
        .write("theirs/2.in", "3 3\n")
        .write("theirs/2.out", "6\n");
    tree.setter("run p theirs --test sample/1 --test secret/2")
        .exits(0);
    tree.setter("run p theirs --test secret/1")
        .exits(1)
        .says("has no output for this test");
}

#[test]
fn it_goes_with_no_dialogue() {
    let tree = Tree::with_sum("[output]\nonly = true\ninteractor = \"solutions/sum.c\"");
    tree.setter("verify p")
        .exits(2)
        .says("cannot be used in an output-only task");
}
