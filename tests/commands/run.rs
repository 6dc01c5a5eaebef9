//! `setter run`

use crate::support::Tree;

#[test]
fn any_file_is_judged_on_every_test_in_each_language() {
    let tree = Tree::with_sum("");
    tree.write("p/tests/secret/a.in", "5 5\n")
        .write("p/tests/secret/b.in", "2 1\n");
    for (file, source) in [
        ("three.py", "print(3)\n"),
        (
            "three.c",
            "#include <stdio.h>\nint main(void) { puts(\"3\"); }\n",
        ),
        (
            "three.cpp",
            "#include <cstdio>\nconsteval int three() { return 3; }\nint main() { std::printf(\"%d\\n\", three()); }\n",
        ),
        ("three.rs", "fn main() { println!(\"3\"); }\n"),
    ] {
        let result = tree
            .write(file, source)
            .setter(&format!("run p {file} --json"))
            .exits(1)
            .json();
        let tests = result["tests"].as_array().unwrap();
        assert_eq!(result["verdict"], "WA");
        assert_eq!(
            tests
                .iter()
                .map(|test| &test["verdict"])
                .collect::<Vec<_>>(),
            ["AC", "WA", "AC"],
            "{file}"
        );
        assert!(
            tests[0]["name"] == "sample/1"
                && tests[0]["cpu_ms"].is_f64()
                && tests[0]["memory_kib"].as_u64().unwrap() > 0
        );
    }
    tree.setter("run p solutions/sum.c")
        .exits(0)
        .says("sum.c: AC");
}

#[test]
fn a_file_that_does_not_compile_is_ce() {
    let tree = Tree::with_sum("");
    for (file, words) in [("bad.c", "bad.c:1"), ("bad.py", "SyntaxError")] {
        let ran = tree
            .write(file, "int main( {\n")
            .setter(&format!("run p {file} --json"))
            .exits(1)
            .says(words);
        assert_eq!(ran.json()["verdict"], "CE");
    }
}

#[test]
fn what_cannot_be_run_is_not_understood() {
    let tree = Tree::with_sum("");
    tree.setter("run p nothing.c").exits(2).says("nothing.c");
    tree.write("a.txt", "")
        .setter("run p a.txt")
        .exits(2)
        .says("cannot tell the language");
    tree.setter("run p solutions/sum.c --test sample/2")
        .exits(2)
        .says("did you mean `sample/1`");
}
