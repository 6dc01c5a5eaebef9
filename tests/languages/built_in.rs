//! Every language gives every verdict for the right reason.

use crate::programs::{self, Programs};
use crate::support::Tree;

/// What the test program does for each input, and its verdict under 256 MiB.
const CASES: [(&str, &str, &str); 7] = [
    ("1-add", "1 2", "AC"),
    ("2-recurse", "2 1", "AC"),
    ("3-touch-160-mib", "3 160", "AC"),
    ("4-touch-512-mib", "3 512", "MLE"),
    ("5-ask-for-a-pebibyte", "4 0", "MLE"),
    ("6-crash", "5 0", "RTE"),
    ("7-make-garbage", "6 0", "AC"),
];

fn check(language: &str, programs: &Programs) {
    let tree = Tree::with_sum("[limits]\ntime = 10");
    for (name, input, _) in CASES {
        tree.write(&format!("p/tests/secret/{name}.in"), format!("{input}\n"));
        tree.write(&format!("p/tests/secret/{name}.ans"), "3\n");
    }
    tree.write("p/tests/sample/1.in", "0 3\n");
    for (name, source) in programs.files {
        tree.write(&format!("several/{name}"), source);
    }
    let ran = tree.setter(&format!("run p several --language {language} --json"));
    let report = ran.json();
    let tests = report["tests"].as_array().unwrap().iter().skip(1);
    let verdicts: Vec<_> = tests.map(|test| test["verdict"].clone()).collect();
    assert_eq!(verdicts, CASES.map(|case| case.2), "{}", ran.text());

    let extension = programs.files[0].0.rsplit('.').next().unwrap();
    tree.write(&format!("broken.{extension}"), "this is ( no program\n");
    crate::judge(
        &tree,
        &format!("broken.{extension} --language {language}"),
        "CE",
    )
    .says("broken");
}

#[test]
fn rust() {
    check("rust", &programs::RUST);
}

#[test]
fn c() {
    check("c", &programs::C);
}

#[test]
fn cpp() {
    check("cpp", &programs::CPP);
}

#[test]
fn cpython() {
    check("python", &programs::PYTHON);
}

#[test]
#[ignore = "needs pypy3"]
fn pypy() {
    check("pypy", &programs::PYTHON);
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    check("java", &programs::JAVA);
}

#[test]
#[ignore = "needs kotlinc"]
fn kotlin() {
    check("kotlin", &programs::KOTLIN);
}

#[test]
#[ignore = "needs go"]
fn go() {
    check("go", &programs::GO);
}

#[test]
#[ignore = "needs Mono"]
fn csharp() {
    check("csharp", &programs::CSHARP);
}

#[test]
#[ignore = "needs Node.js"]
fn javascript() {
    check("javascript", &programs::JAVASCRIPT);
}

#[test]
#[ignore = "needs a JDK"]
fn the_jvm_starts_under_small_default_and_large_limits() {
    for limits in ["memory = \"16MiB\"", "", "memory = \"2GiB\""] {
        let tree = Tree::with_sum(&format!("[limits]\n{limits}"));
        tree.write("p/tests/sample/1.ans", "");
        let empty = "public class Empty { public static void main(String[] args) {} }";
        tree.write("Empty.java", empty);
        crate::judge(&tree, "Empty.java", "AC");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_java_file_need_not_be_named_after_its_public_class() {
    let tree = Tree::with_sum("");
    let source = "package contest;
        class Helper { static int three() { return 3; } }
        public class Main { public static void main(String[] a) { System.out.println(Helper.three()); } }";
    tree.write("tester-1.java", source);
    crate::judge(&tree, "tester-1.java", "AC");
}

#[test]
fn a_precompiled_header_may_be_included_twice() {
    let tree = Tree::with_sum(
        "accepted = [\"solutions/1.cpp\", \"solutions/2.cpp\", \"solutions/3.cpp\"]",
    );
    tree.write("setter.toml", "[languages.cpp]\nprecompile = ['cstdio']");
    for times in 1..=3 {
        let source = "#include <cstdio>\n".repeat(times) + "int main() { std::puts(\"3\"); }\n";
        tree.write(&format!("p/solutions/{times}.cpp"), source);
    }
    tree.with_own_cache()
        .setter("verify p --accept --explain")
        .exits(0)
        .says("build <cstdio>");
}
