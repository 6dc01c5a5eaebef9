//! `generators/generators.yaml`.

use crate::fixtures::*;
use crate::support::Tree;

fn listed(secret: &str) -> Tree {
    let tree = kattis("problem_format_version: 2025-09\nconstants:\n  b: 7\n");
    tree.write("p/generators/echo.c", ECHO);
    let yaml = format!("solution: /submissions/accepted/sum.c\ndata:\n  secret:\n{secret}");
    tree.write("p/generators/generators.yaml", yaml);
    tree
}

/// The seeds are SHA-512 of the salt, the count and the command, modulo 2^31.
#[test]
fn names_and_seeds_are_those_of_bapctools() {
    let tree = listed(
        "    data:
      - plain: echo.c 1 {seed}
      - salted: {generate: 'echo.c {{b}} {seed:2}', random_salt: abc}
      - many: {generate: 'echo.c {count} {seed}', count: 9..=10}
      - inner:
          data:
            - '': {in: 4 5}
            - copied: {copy: manual/six}
",
    );
    tree.write("p/generators/manual/six.in", "6 6\n");
    tree.setter("generate p --out data").exits(0);
    let expected = [
        ("1-plain", "1 325181527\n"),
        ("2-salted", "7 400504880\n"),
        ("3-many-09", "9 437849968\n"),
        ("4-many-10", "10 1699316901\n"),
        ("1-inner/5", "4 5\n"),
        ("1-inner/6-copied", "6 6\n"),
    ];
    for (name, input) in expected {
        assert_eq!(tree.read(&format!("data/secret/{name}.in")), input);
    }
    assert_eq!(tree.read("data/secret/1-inner/5.ans"), "9\n");
    assert_eq!(listing(&tree, "p/data"), ["sample/1.ans", "sample/1.in"]);
}

#[test]
fn a_generator_may_retry_and_write_its_own_files() {
    let tree = listed("    retries: 2\n    data:\n      odd: odd.py {seed} {name}\n");
    let generator = "import sys
if int(sys.argv[1]) % 2 == 1:
    sys.exit(1)
open(sys.argv[2] + '.in', 'w').write('2 2\\n')
open(sys.argv[2] + '.ans', 'w').write('4 \\n')
";
    tree.write("p/generators/odd.py", generator);
    tree.setter("generate p --out data").exits(0);
    assert_eq!(tree.read("data/secret/odd.ans"), "4 \n");
    tree.edit("p/generators/generators.yaml", "retries: 2", "retries: 1");
    tree.setter("verify p")
        .exits(1)
        .says("fails to generate secret/odd");
}

#[test]
fn stored_tests_serve_and_included_ones_run_once() {
    let tree = listed(
        "    data:
      - small:
          data:
            - a: echo.c 1 1
      - large:
          include: [small]
          data:
            - b: {in: 20 2}
",
    );
    add_test(&tree, "secret/2-large/2-b", 30, 3);
    let names = ["sample/1", "secret/1-small/1-a", "secret/2-large/2-b"];
    assert_eq!(test_names(&verified(&tree, "p")), names);
    tree.setter("verify p").says("is used as stored");
    tree.setter("generate p --out data").exits(0);
    assert_eq!(tree.read("data/secret/2-large/1-a.in"), "1 1\n");
    assert_eq!(tree.read("data/secret/2-large/2-b.in"), "30 3\n");
}

#[test]
fn bad_entries_are_refused() {
    let cases = [
        ("    data:\n      a: missing.py\n", "generators.yaml:5"),
        (
            "    data:\n      ../a: echo.c 1 1\n",
            "cannot be the name of a file",
        ),
        (
            "    data:\n      a: {generate: echo.c, count: 99999999999}\n",
            "`count` must be",
        ),
        ("    include: [nothing]\n", "no earlier test or group"),
    ];
    for (secret, message) in cases {
        listed(secret).setter("verify p").exits(2).says(message);
    }
}

#[test]
fn answers_are_held_to_the_answer_validators() {
    let tree = kattis("problem_format_version: 2025-09\nname: Sum\n");
    let validator = "import sys\nleast = int(open(sys.argv[1]).read().split()[0])\n\
        sys.exit(42 if int(input()) >= least else 43)\n";
    tree.write("p/answer_validators/no_less.py", validator);
    tree.setter("verify p").exits(0).never_says("not checked");
    add_test(&tree, "secret/falling", 5, -1);
    tree.setter("verify p")
        .exits(1)
        .says("no_less.py rejects the answer of secret/falling");
}
