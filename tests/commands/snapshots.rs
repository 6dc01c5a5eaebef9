//! Snapshots, `--accept` and `setter review`.

use crate::support::{Ran, SUM, Tree};

const SNAPSHOT: &str = "p/snapshots/p.snap";
const PENDING: &str = "p/snapshots/p.snap.new";

/// An accepted problem, one of whose inputs has changed since.
fn changed() -> Tree {
    let tree = Tree::with_sum("");
    tree.write("p/tests/secret/a.in", "5 5\n")
        .setter("verify p --accept")
        .exits(0);
    tree.write("p/tests/secret/a.in", "5 6\n");
    tree
}

#[test]
fn the_format_never_changes() {
    let tree = Tree::with_sum("");
    tree.setter("verify p").exits(1).says("no snapshot");
    tree.setter("verify p --accept").exits(0);
    let hash = |bytes: &[u8]| blake3::hash(bytes).to_hex()[..16].to_owned();
    let (input, answer) = (hash(b"1 2\n"), hash(b"3\n"));
    let expected = format!(
        "---\nsource: problem.toml\n---\nformat 1\nsample/1\n  input   4 bytes  {input}  \"1 2\\n\"\n  answer  2 bytes  {answer}  \"3\\n\"\n"
    );
    assert_eq!(tree.read(SNAPSHOT), expected);
    assert!(!tree.path(PENDING).exists());
}

#[test]
fn a_change_fails_with_a_diff_and_leaves_a_pending_file_until_it_is_undone() {
    let tree = changed();
    tree.setter("verify p")
        .exits(1)
        .says(" secret/a\n")
        .says("\"5 5\\n\"")
        .says("+  answer  3 bytes");
    assert!(tree.read(PENDING).contains("5 6") && tree.read(SNAPSHOT).contains("5 5"));
    tree.write("p/tests/secret/a.in", "5 5\n")
        .setter("verify p")
        .exits(0);
    assert!(!tree.path(PENDING).exists());
}

#[test]
fn review_writes_what_accept_writes() {
    let (reviewed, accepted) = (changed(), changed());
    accepted.setter("verify p --accept").exits(0);
    reviewed.setter("verify p").exits(1);
    reviewed
        .setter_with_stdin("review", b"s\n")
        .exits(1)
        .says("1 still pending");
    reviewed
        .setter_with_stdin("review", b"what\nA\n")
        .exits(0)
        .says("5 6")
        .says("1 accepted");
    assert_eq!(reviewed.read(SNAPSHOT), accepted.read(SNAPSHOT));
    reviewed.setter("verify p").exits(0);
}

#[test]
fn rejecting_keeps_the_old_snapshot() {
    let tree = changed();
    tree.setter("verify p").exits(1);
    tree.setter("review p --reject").exits(0);
    assert!(tree.read(SNAPSHOT).contains("5 5") && !tree.path(PENDING).exists());
}

#[test]
#[ignore = "needs cargo-insta"]
fn cargo_insta_writes_what_accept_writes() {
    let (reviewed, accepted) = (changed(), changed());
    accepted.setter("verify p --accept").exits(0);
    reviewed
        .write(
            "Cargo.toml",
            "[package]\nname = \"contest\"\nedition = \"2021\"\n",
        )
        .write("src/lib.rs", "");
    reviewed.setter("verify p").exits(1);
    Ran::of(reviewed.command_for("cargo").args(["insta", "accept"])).exits(0);
    assert_eq!(reviewed.read(SNAPSHOT), accepted.read(SNAPSHOT));
}

#[test]
fn accept_never_hides_a_failed_check() {
    let tree = changed();
    tree.edit(
        "p/problem.toml",
        "[solutions]",
        "[solutions]\nwrong-answer = [\"solutions/right.c\"]",
    )
    .write("p/solutions/right.c", SUM);
    tree.setter("verify p --accept")
        .exits(1)
        .says("should get WA")
        .says("it was not accepted");
    assert!(tree.read(SNAPSHOT).contains("5 5"));
}

#[test]
fn a_copied_problem_keeps_its_snapshot() {
    let tree = Tree::with_sum("");
    tree.setter("verify p --accept").exits(0);
    tree.copy(&tree.path("p"), "q").setter("verify q").exits(0);
}

#[test]
fn with_a_tolerance_last_digits_do_not_count_and_others_do() {
    let tree = Tree::with_sum("[output]\ntolerance = 1e-6");
    let printing = |text: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{ long a; scanf(\"%ld\", &a); puts(a == 1 ? \"3\" : \"{text}\"); }}\n"
        )
    };
    tree.write("p/tests/secret/a.in", "5 5\n")
        .write("p/solutions/sum.c", printing("at 0.4999999999 2000000.5"));
    tree.setter("verify p --accept").exits(0);
    for (text, status) in [
        ("at 0.5000000001 2000000.500001", 0),
        ("at 0.5001 2000000.5", 1),
        ("at 2000000.5 0.5", 1),
        ("on 0.5 2000000.5", 1),
    ] {
        tree.write("p/solutions/sum.c", printing(text))
            .setter("verify p")
            .exits(status);
    }
}
