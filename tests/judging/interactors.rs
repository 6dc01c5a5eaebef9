//! Who is to blame when a dialogue goes wrong.

use crate::support::Tree;
use crate::{assert_gets, c, run};

/// Sends the two numbers, and wants their sum.
const INTERACTOR: &str = "int a, b, sum; fscanf(fopen(argv[1], \"r\"), \"%d %d\", &a, &b); signal(SIGPIPE, SIG_IGN);\
                          printf(\"%d %d\\n\", a, b); fflush(stdout); return scanf(\"%d\", &sum) == 1 && sum == a + b ? 42 : 43;";
const READ: &str = "int a, b; scanf(\"%d %d\", &a, &b);";

fn interactive(tests: usize) -> Tree {
    let tree =
        Tree::with_sum("[limits]\ntime = \"300ms\"\n[output]\ninteractor = \"interactor.c\"");
    tree.write("p/interactor.c", c(INTERACTOR));
    for test in 1..tests {
        tree.write(&format!("p/tests/secret/{test}.in"), format!("{test} 7\n"));
    }
    tree
}

#[test]
fn the_first_to_go_wrong_is_to_blame() {
    let tree = interactive(1);
    let (right, wrong) = (
        "printf(\"%d\\n\", a + b); fflush(stdout);",
        "puts(\"0\"); fflush(stdout);",
    );
    assert_gets(
        &tree,
        &format!("{READ} {wrong} for (volatile int i;;) i++;"),
        "WA",
        "",
    );
    assert_gets(
        &tree,
        &format!("{READ} {wrong} for (;;) puts(\"0\");"),
        "WA",
        "",
    );
    assert_gets(
        &tree,
        &format!("{READ} {wrong} if (scanf(\"%d\", &a) != 1) abort();"),
        "WA",
        "",
    );
    assert_gets(&tree, "return 0;", "WA", "");
    assert_gets(
        &tree,
        &format!(
            "{READ} {right} getchar(); getchar(); usleep(50000); puts(\"bye\"); fflush(stdout);"
        ),
        "AC",
        "",
    );
    assert_gets(
        &tree,
        &format!("{READ} {right} return 3;"),
        "RTE",
        "exit status 3",
    );
    assert_gets(
        &tree,
        &format!("{READ} printf(\"%d\\n\", a + b); scanf(\"%d\", &a);"),
        "TLE",
        "flush",
    );
}

#[test]
fn a_crash_is_rte_200_times_out_of_200_and_no_run_holds_anothers_pipe() {
    let tree = interactive(200);
    for (body, verdict) in [
        (format!("{READ} abort();"), "RTE"),
        ("return 0;".into(), "WA"),
    ] {
        tree.write("x.c", c(&body));
        let result = tree.setter("run p x.c --json -j 8").json();
        assert_eq!(
            result["tests"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|test| test["verdict"] == verdict)
                .count(),
            200,
            "{body}"
        );
    }
}

#[test]
fn an_interactor_that_crashes_is_je() {
    let tree = interactive(1);
    tree.write("p/interactor.c", c("abort();"));
    assert_eq!(
        run(&tree, "int a; if (scanf(\"%d\", &a) != 1) return 1;")["verdict"],
        "JE"
    );
}

#[test]
fn any_run_has_a_transcript() {
    let tree = interactive(2);
    tree.setter("verify p --accept").exits(0);
    assert_eq!(
        tree.setter("run p solutions/sum.c --test secret/1 --json")
            .exits(0)
            .json()["transcript"],
        "<1 7\n>8\n"
    );
}

#[test]
fn a_dialogue_that_was_cut_short_is_cached() {
    let (tree, lingers) = (interactive(1), "puts(\"0\"); fflush(stdout); pause();");
    assert_gets(&tree, lingers, "WA", "");
    assert_eq!(run(&tree, lingers)["tests"][0]["cached"], true);
}
