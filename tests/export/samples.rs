//! Contestants get a sample as the jury shows it, and never the data behind it.

use crate::fixtures::listing;
use crate::support::Tree;

/// A Kattis package, "print any divisor", whose sample has the jury's answer 6.
fn divisor(shown: &[(&str, &str)]) -> Tree {
    let tree = Tree::new();
    let checker = "import sys\nn, got = int(open(sys.argv[1]).read()), sys.stdin.buffer.read().strip()\n\
        sys.exit(42 if got in [b'%d' % d for d in range(1, n + 1) if n % d == 0] else 43)\n";
    tree.write(
        "p/problem.yaml",
        "problem_format_version: 2025-09\nname: Divisor\nlimits: {time_limit: 2, memory: 256}\n",
    )
    .write("p/statement/problem.en.md", "Print a divisor.\n")
    .write("p/output_validator/check.py", checker)
    .write("p/submissions/accepted/same.py", "print(input())\n");
    for (test, n) in [("sample/1", "6\n"), ("secret/1", "10\n")] {
        tree.write(&format!("p/data/{test}.in"), n)
            .write(&format!("p/data/{test}.ans"), n);
    }
    for (name, text) in shown {
        tree.write(&format!("p/data/sample/{name}"), text);
    }
    tree
}

#[test]
fn a_shown_answer_replaces_the_jurys() {
    let tree = divisor(&[("1.ans.statement", "3\n")]);
    tree.setter("export p --to kattis --out new").exits(0);
    assert_eq!(
        ["ans", "ans.statement", "ans.download"]
            .map(|end| tree.read(&format!("new/data/sample/1.{end}"))),
        ["6\n", "3\n", "3\n"]
    );
    for target in ["kattis-legacy", "domjudge"] {
        tree.setter(&format!("export p --to {target} --out {target}"))
            .exits(0);
        assert_eq!(tree.read(&format!("{target}/data/sample/1.ans")), "3\n");
    }
    tree.setter("export p --to polygon --out polygon").exits(0);
    assert_eq!(tree.read("polygon/statements/english/example.01.a"), "3\n");
}

#[test]
fn a_sample_that_cannot_be_judged_as_shown_becomes_secret() {
    let tree = divisor(&[("1.ans.statement", "any divisor\n")]);
    tree.setter("export p --to domjudge --out out")
        .exits(0)
        .says("judged as a secret test");
    assert!(!tree.path("out/data/sample").exists());
    assert_eq!(listing(&tree, "out/data/secret").len(), 4);
    assert_eq!(tree.read("out/attachments/sample_1.ans"), "any divisor\n");
}
