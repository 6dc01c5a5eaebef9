//! How programs get `setter.h` and `setter.py`. The tests of `validators/` hold what they do.

use crate::support::Tree;

const CHECKER: &str = r#"#include "setter.h"
int main(int argc, char **argv) {
    setter::check(argc, argv, [](setter::Reader &, setter::Reader &jury, setter::Reader &output) {
        long long right = jury.integer("sum");
        output.integer("sum", right, right + limit);
        return setter::Verdict::accept();
    });
}
"#;

#[test]
fn a_constant_may_share_a_name_with_the_library_and_an_export_carries_it() {
    let tree = Tree::with_sum("[constants]\nlimit = 1\n[output]\nchecker = \"checker.cpp\"");
    tree.write("p/checker.cpp", CHECKER)
        .write("p/statement.md", "Add.\n")
        .write("p/tests/secret/a.in", "2 2\n")
        .write("four.py", "print(4)\n");
    tree.setter("verify p --accept").exits(0);
    tree.setter("run p four.py").exits(0);
    tree.setter("export p --to kattis --out out/p").exits(0);
    tree.setter("run out/p four.py").exits(0);
}

#[test]
fn a_file_of_the_users_with_the_same_name_wins() {
    let tree = Tree::with_sum("");
    tree.write("mine/setter.py", "ANSWER = 3\n")
        .write("mine/a.py", "import setter\nprint(setter.ANSWER)\n")
        .setter("run p mine/a.py")
        .exits(0);
}

/// The first three blocks of the page are one checker in three languages.
#[test]
fn the_examples_in_the_docs_judge_alike() {
    let page =
        std::fs::read_to_string(crate::support::checkout().join("docs/libraries.md")).unwrap();
    for (language, ending) in [("cpp", "cpp"), ("python", "py"), ("rust", "rs")] {
        let (_, rest) = page.split_once(&format!("```{language}\n")).unwrap();
        let (source, _) = rest.split_once("```").unwrap();
        let tree = Tree::with_sum(&format!("[output]\nchecker = \"checker.{ending}\""));
        tree.write(&format!("p/checker.{ending}"), source)
            .write("p/tests/sample/1.in", "7\n")
            .write("p/tests/sample/1.ans", "2\n3 4\n");
        for (output, verdict) in [
            ("2 1 6", "AC"),
            ("2 1 5", "WA"),
            ("3 1 2 4", "WA"),
            ("1 7", "JE"),
        ] {
            let ran = tree
                .write("a.py", format!("print({output:?})\n"))
                .setter("run p a.py --json");
            assert_eq!(ran.json()["verdict"], verdict, "{language}: {output}");
        }
    }
}
