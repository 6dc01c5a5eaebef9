//! Problems of Library Checker. Their programs here speak testlib's protocol without its header.

use sha2::{Digest, Sha256};

use crate::fixtures::*;
use crate::support::{SUM, Tree};

const INFO: &str = r#"title = 'Sum'
timelimit = 2.0

[[tests]]
    name = "example.in"
    number = 1
[[tests]]
    name = "large.cpp"
    number = 2

[[solutions]]
    name = "small.cpp"
    expect = "WA"
[[solutions]]
    name = "function.cpp"
    function = true

[params]
    A_MAX = 1_000_000
"#;
const TASK: &str = "## @{keyword.statement}\n\n@{lang.en}\nAdd them.\n@{lang.ja}\n足す。\n@{lang.end}\n\n\
    $A \\leq @{param.A_MAX}$\n\n## @{keyword.sample}\n\n@{example.example_00}\n";
const GENERATOR: &str = "#include \"pair.h\"\n#include \"../params.h\"\nint main(int, char **argv) { print(A_MAX, argv[1]); }\n";
const PAIR: &str = "#include <cstdio>\ninline void print(long long a, char *b) { printf(\"%lld %s\\n\", a, b); }\n";
const VERIFIER: &str = "#include <cstdio>\n#include \"params.h\"\nint main() { long long a; return scanf(\"%lld\", &a) != 1 || a > A_MAX; }\n";
const GRADER: &str = "#include <cstdio>\n#include \"solve.hpp\"\nint main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", solve(a, b)); }\n";

/// The problem `p/math/sum`, in a repository.
fn library() -> Tree {
    let tree = Tree::new();
    tree.write("p/.git/HEAD", "").write("p/common/pair.h", PAIR);
    let tests = [
        ("example_00.in", "1 2\n"),
        ("example_00.out", "3\n"),
        ("large_00.in", "1000000 0\n"),
        ("large_00.out", "1000000\n"),
        ("large_01.in", "1000000 1\n"),
        ("large_01.out", "1000001\n"),
    ];
    let entry = |(name, text): (&str, &str)| {
        let hash = Sha256::digest(text);
        let hash: String = hash.iter().map(|byte| format!("{byte:02x}")).collect();
        format!("  \"{name}\": \"{hash}\"")
    };
    let hashes = format!("{{\n{}\n}}", tests.map(entry).join(",\n"));
    for (name, text) in [
        ("info.toml", INFO),
        ("task.md", TASK),
        ("hash.json", &hashes),
        ("params.h", "#error an older build left this\n"),
        ("gen/example_00.in", "1 2\n"),
        ("gen/large.cpp", GENERATOR),
        ("verifier.cpp", VERIFIER),
        ("checker.cpp", TESTLIB_CHECKER),
        ("sol/correct.cpp", SUM),
        ("sol/small.cpp", SMALL),
        (
            "sol/function.cpp",
            "#include \"solve.hpp\"\nlong solve(long a, long b) { return a + b; }\n",
        ),
        ("grader/grader.cpp", GRADER),
        ("grader/solve.hpp", "long solve(long a, long b);\n"),
    ] {
        tree.write(&format!("p/math/sum/{name}"), text);
    }
    tree
}

#[test]
fn a_problem_verifies_untouched_and_imports() {
    let tree = library();
    let before = listing(&tree, "p");
    let report = verified(&tree, "p/math/sum");
    assert_eq!(report["status"], "passed");
    assert_eq!(
        test_names(&report),
        ["sample/example_00", "secret/large_00", "secret/large_01"]
    );
    assert_eq!(solution(&report, "small.cpp")["verdict"], "WA");
    assert_eq!(solution(&report, "function.cpp")["verdict"], "AC");
    assert_eq!(listing(&tree, "p"), before);
    tree.setter("import p --out native").exits(0);
    assert!(
        tree.read("native/problem.toml")
            .contains("run = \"large 1\"")
    );
    let statement = tree.read("native/statement.md");
    assert!(statement.contains("Add them.") && statement.contains("10^{6}"));
    assert!(!statement.contains("足す") && !statement.contains('@'));
    assert!(tree.read("native/statement.ja.md").contains("足す"));
}

#[test]
fn data_that_differs_from_its_hash_is_an_error() {
    let changes = [
        ("gen/example_00.in", "1 2", "2 1", "sample/example_00"),
        ("sol/correct.cpp", "%ld\\n", "%ld \\n", "secret/large_01"),
        ("info.toml", "number = 2", "number = 1", "pins large_01.in"),
        (
            "info.toml",
            "number = 2",
            "number = 3",
            "no hash for large_02.in",
        ),
    ];
    for (file, old, new, message) in changes {
        let tree = library();
        tree.edit(&format!("p/math/sum/{file}"), old, new);
        tree.setter("verify p").exits(1).says(message);
    }
}

#[test]
fn a_result_that_differs_is_a_warning_and_a_mistake_names_its_line() {
    let (tree, info) = (library(), "p/math/sum/info.toml");
    tree.edit(info, "expect = \"WA\"", "expect = \"RE\"\n    wrong = true");
    (tree.setter("verify p").exits(0))
        .says("small.cpp should get")
        .says("unknown key `wrong`");
    tree.edit(info, "\"RE\"", "\"RTE\"");
    tree.setter("verify p").exits(2).says("info.toml:13");
}
