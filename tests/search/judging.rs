//! The search judges as `verify` does, for every kind of task.

use crate::problems::{c, double, of_n};
use crate::support::Tree;

const SEARCH: &str = "--for 5m --inputs 30 --seed 1";

/// The reference passes `stress`, `wrong` fails it, and the tests of `harden --save` stop `wrong`.
fn assert_searchable(tree: &Tree, wrong: &str) {
    tree.write("wrong.c", wrong)
        .setter("verify p --accept")
        .exits(0);
    tree.setter("run p wrong.c").exits(0);
    tree.setter(&format!("stress p {SEARCH}")).exits(0);
    tree.setter(&format!("stress p wrong.c {SEARCH}"))
        .exits(1)
        .says("Found");
    tree.setter(&format!("harden p {SEARCH} --save")).exits(0);
    tree.setter("run p wrong.c").exits(1);
}

#[test]
fn a_part_of_the_points_is_a_failure() {
    let tables = "[output]\nchecker = \"checker.c\"\nprotocol = \"cms\"\nprobe = false\n\
        [[subtask]]\nname = \"all\"\npoints = 100\ntests = [\"secret/*\"]\nscoring = \"min\"";
    let tree = double(tables, "accepted = [\"solutions/square.c\"]");
    let checker = "int right, own = 0; fscanf(fopen(argv[2], \"r\"), \"%d\", &right);\
        fscanf(fopen(argv[3], \"r\"), \"%d\", &own); puts(own == right ? \"1\" : \"0.1\");";
    tree.write("p/checker.c", c(checker))
        .write("p/solutions/square.c", of_n("n * n"));
    tree.setter(&format!("stress p {SEARCH}"))
        .exits(1)
        .says("solutions/square.c: AC, but earns 0.1 of the points");
    tree.setter(&format!("harden p {SEARCH}"))
        .exits(1)
        .says("A right solution fails");
}

#[test]
fn a_checker_gets_what_the_interactor_wrote_with_the_reference() {
    let tables = "[output]\nprotocol = \"testlib\"\ninteractor = \"interactor.c\"\nchecker = \"checker.c\"\nprobe = false";
    let tree = double(tables, "");
    let interactor = "int n, own = 0; fscanf(fopen(argv[1], \"r\"), \"%d\", &n); printf(\"%d\\n\", n); fflush(stdout);\
        scanf(\"%d\", &own); fprintf(fopen(argv[2], \"w\"), \"%d\\n\", own);";
    let checker = "int own = 0, right = -1; fscanf(fopen(argv[2], \"r\"), \"%d\", &own);\
        fscanf(fopen(argv[3], \"r\"), \"%d\", &right); return own != right;";
    tree.write("p/interactor.c", c(interactor))
        .write("p/checker.c", c(checker));
    assert_searchable(&tree, &of_n("n * n"));
}

#[test]
fn an_interactor_that_needs_stored_answers_gets_no_new_input() {
    let tree = double("[output]\ninteractor = \"interactor.c\"", "");
    let interactor = "int n, right = -1, own = 0; fscanf(fopen(argv[1], \"r\"), \"%d\", &n); fscanf(fopen(argv[2], \"r\"), \"%d\", &right);\
        printf(\"%d\\n\", n); fflush(stdout); scanf(\"%d\", &own); return own == right ? 42 : 43;";
    tree.write("p/interactor.c", c(interactor))
        .write("p/tests/secret/two.ans", "4\n")
        .write("wrong.c", of_n("n"));
    tree.setter(&format!("stress p {SEARCH}"))
        .exits(0)
        .says("needs stored answers");
    tree.setter(&format!("stress p wrong.c {SEARCH}")).exits(1);
    tree.setter(&format!("harden p {SEARCH} --save"))
        .says("0 new tests");
}

#[test]
fn a_solution_whose_compiler_is_missing_is_named_and_left_out() {
    let tree = double("", "accepted = [\"solutions/other.abs\"]");
    let language = "[languages.absent]\nname = \"Absent\"\nextensions = [\"abs\"]\n\
        run = [\"a-tool-that-is-not-installed\", \"{build}/{entry}\"]\ninstall = \"install it\"\n";
    tree.write("setter.toml", language)
        .write("p/solutions/other.abs", "twice\n");
    tree.setter(&format!("stress p {SEARCH}"))
        .exits(0)
        .says("other.abs needs");
    tree.setter(&format!("harden p {SEARCH}"))
        .says("other.abs needs")
        .says("new tests from");
}

#[test]
fn a_solution_is_mutated_and_its_grader_is_not() {
    let tree = double(
        "[grader]\nname = \"twice\"\nprivate = [\"grader/grader.c\"]\npublic = [\"grader/grader.c\"]",
        "",
    );
    let grader = "#include <stdio.h>\nint twice(int n);\n\
        int main(void) { int n; scanf(\"%d\", &n); if (n > 100) return 1; printf(\"%d\\n\", twice(n)); }\n";
    tree.write("p/grader/grader.c", grader).write(
        "p/solutions/double.c",
        "int twice(int n) {\n    if (n < 5) return 4;\n    return n + 1;\n}\n",
    );
    tree.setter(&format!("harden p {SEARCH}"))
        .says("n <= 5")
        .never_says("n > 100");
    assert_searchable(&tree, "int twice(int n) { return 4; }\n");
}

#[test]
fn tokens_may_come_in_any_order() {
    let tree = double("[output]\norder = \"any\"", "");
    let list = |each: &str| {
        c(&format!(
            "int n; scanf(\"%d\", &n); for (int i = 1; i <= n; i++) printf(\"%d\\n\", {each});"
        ))
    };
    tree.write("p/solutions/double.c", list("i"))
        .write("down.c", list("n + 1 - i"));
    tree.setter(&format!("stress p down.c {SEARCH}")).exits(0);
    assert_searchable(&tree, &list("3 - i"));
}

#[test]
fn an_output_only_task_is_searched_with_its_programs() {
    let tree = double("[output]\nonly = true", "");
    assert_searchable(&tree, &of_n("n * n"));

    let tree = double(
        "[output]\nonly = true",
        "accepted = [\"solutions/by-hand\"]",
    );
    tree.write("p/solutions/by-hand/two.out", "4\n");
    tree.setter(&format!("stress p {SEARCH}")).exits(0);
    tree.setter("stress p p/solutions/by-hand")
        .exits(2)
        .says("a folder of outputs");
    tree.setter(&format!("harden p {SEARCH} --save"))
        .says("Withheld tests")
        .never_says("Saved");
}

#[test]
fn a_communication_task_is_judged_by_its_manager() {
    let tree = double("[output]\nmanager = \"manager.c\"\nprocesses = 2", "");
    // Each copy doubles the number once.
    let manager = "signal(SIGPIPE, SIG_IGN); FILE *to[2], *from[2]; int n, own; scanf(\"%d\", &n); own = n;\
        for (int i = 0; i < 2; i++) { to[i] = fopen(argv[2 + 2 * i], \"w\"); from[i] = fopen(argv[1 + 2 * i], \"r\"); }\
        for (int i = 0; i < 2; i++) { fprintf(to[i], \"%d\\n\", own); fflush(to[i]); fscanf(from[i], \"%d\", &own); }\
        puts(own == 4 * n ? \"1\" : \"0\");";
    tree.write("p/manager.c", c(manager));
    assert_searchable(&tree, &of_n("2 * n % 10"));
}
