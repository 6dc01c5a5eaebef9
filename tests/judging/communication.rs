//! Communication tasks: a manager, and several copies of a solution.

use crate::support::Tree;
use crate::{assert_gets, c, run};

/// Tells copy 0 the two numbers, passes its word on to copy 1, and wants their sum from that.
const MANAGER: &str = "signal(SIGPIPE, SIG_IGN); FILE *to[2], *from[2]; int a, b, word = 0, sum = -1;\
    for (int i = 0; i < 2; i++) { to[i] = fopen(argv[2 + 2 * i], \"w\"); from[i] = fopen(argv[1 + 2 * i], \"r\"); }\
    scanf(\"%d %d\", &a, &b); fprintf(to[0], \"%d %d\\n\", a, b); fflush(to[0]); fscanf(from[0], \"%d\", &word);\
    fprintf(to[1], \"%d 0\\n\", word); fflush(to[1]); fscanf(from[1], \"%d\", &sum);\
    fputs(\"heard\", stderr); puts(sum == a + b ? \"1\" : sum == a + b + 2 ? \"0.5\" : \"0\");";
const ADD: &str = "int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); fflush(stdout);";

fn communication() -> Tree {
    let tree = Tree::with_sum(
        "[limits]\ntime = \"400ms\"\n[output]\nmanager = \"manager.c\"\nprocesses = 2\n\
         [[subtask]]\nname = \"all\"\npoints = 10\nscoring = \"min\"\ntests = [\"sample/1\"]",
    );
    tree.write("p/manager.c", c(MANAGER));
    tree
}

#[test]
fn the_manager_scores_what_the_copies_pass_through_it() {
    let tree = communication();
    tree.setter("verify p --accept").exits(0);
    assert_eq!(run(&tree, &ADD.replace("a + b", "a + b + 1"))["score"], 5.0);
    assert_gets(
        &tree,
        &ADD.replace("a + b", "a + b + atoi(argv[1])"),
        "WA",
        "heard",
    );
}

#[test]
fn blame_follows_cms() {
    let tree = communication();
    assert_gets(
        &tree,
        &format!("{ADD} return atoi(argv[1]);"),
        "RTE",
        "copy 1",
    );
    assert_gets(&tree, "return 3;", "RTE", "copy 0");
    let spin = "extern long clock(void); while (clock() < 250000) {}";
    assert_gets(
        &tree,
        &format!("{spin} {ADD}"),
        "TLE",
        "all copies together",
    );
    tree.write("p/manager.c", c(&format!("{MANAGER} return 1;")));
    assert_gets(&tree, "return 3;", "JE", "the manager failed");
}

#[test]
fn a_stub_may_get_the_paths_of_its_fifos_and_a_checker_may_follow() {
    let tree = communication();
    let open = "freopen(argv[1], \"r\", stdin); freopen(argv[2], \"w\", stdout);";
    tree.edit("p/problem.toml", "processes = 2", "processes = 2\nchannel = \"fifos\"\nchecker = \"checker.c\"")
        .write("p/checker.c", c("int right, own; fscanf(fopen(argv[2], \"r\"), \"%d\", &right); return scanf(\"%d\", &own) == 1 && own == right ? 42 : 43;"))
        .write("p/manager.c", c(&format!("{}printf(\"%d\", sum);", &MANAGER[..MANAGER.find("puts(sum").unwrap()])))
        .write("p/solutions/sum.c", c(&format!("{open} {ADD}")))
        .write("p/tests/secret/a.in", "5 6\n")
        .edit("p/problem.toml", "\"sample/1\"", "\"*\"");
    tree.setter("verify p --accept").exits(0);
    assert_eq!(
        tree.setter("generate p --test secret/a --answer").stdout,
        "11"
    );
    assert_gets(
        &tree,
        &format!("{open} {}", ADD.replace("a + b", "3")),
        "WA",
        "secret/a",
    );
}
