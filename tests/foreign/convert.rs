//! Packages exported to other judges: nothing of them may be lost in silence.

use crate::fixtures::*;

const CURRENT: &str = "problem_format_version: 2025-09\nname: Sum\n";

#[test]
fn what_cannot_be_judged_here_is_not_exported() {
    let tree = kattis("validation: custom\n");
    tree.write("p/output_validators/check.hs", "main = return ()\n");
    tree.setter("export p --to dmoj --out out")
        .exits(1)
        .says("does not support the language of the output validator");

    let tree = polygon("", "");
    tree.edit("p/problem.xml", r#"name="std::ncmp.cpp" "#, "")
        .edit("p/problem.xml", "check.cpp", "check.dpr")
        .write("p/files/check.dpr", "begin end.\n")
        .write("p/tests/01.a", "3\n");
    tree.setter("verify p").exits(0).says("no solution is run");
    tree.setter("export p --to dmoj --out out")
        .exits(1)
        .says("does not support the language of the checker");
}

#[test]
fn a_grader_is_not_dropped() {
    let tree = kattis("");
    tree.write("p/include/c/helper.h", "int helper;\n");
    tree.setter("export p --to kattis --out out").exits(0);
    assert_eq!(tree.read("out/include/c/helper.h"), "int helper;\n");
    tree.setter("export p --to domjudge --out other")
        .exits(1)
        .says("a task with a grader");
}

#[test]
fn settings_without_a_place_are_named() {
    let tree = kattis("rights_owner: A Club\nlanguages: c\n");
    for command in ["export p --to kattis --out out", "import p --out new"] {
        tree.setter(command)
            .exits(0)
            .says("problem.yaml: rights_owner, languages");
    }
}

#[test]
fn a_sample_is_shown_as_its_package_shows_it() {
    let tree = kattis(CURRENT);
    tree.write(
        "p/statement/problem.en.tex",
        "\\problemname{Sum}\nCafé, $90°\\ $.\n",
    )
    .write("p/data/sample/1.in.statement", "one two\n")
    .write("p/data/sample/1.ans.statement", "three\n");
    tree.setter("statement p --out s.html").exits(0);
    let page = tree.read("s.html");
    for shown in ["Café", "<mn>90</mn>", "one two", "three"] {
        assert!(page.contains(shown), "{shown}");
    }
    tree.setter("export p --to kattis --out out").exits(0);
    assert_eq!(tree.read("out/data/sample/1.ans.statement"), "three\n");
    tree.setter("import p --out native").exits(0);
    assert_eq!(tree.read("native/tests/sample/1.in.statement"), "one two\n");
}

#[test]
fn the_standard_of_cpp_goes_along() {
    let tree = kattis("limits: {memory: 256}\n");
    let source = "#include <cstdio>\nint main() { std::printf(\"%zu\\n\", 3uz); static_assert(__cplusplus > 202002); }\n";
    tree.write("p/submissions/accepted/new.cpp", source);
    tree.setter("export p --to polygon --out out").exits(0);
    assert!(
        tree.read("out/problem.xml")
            .contains(r#"solutions/new.cpp" type="cpp.gcc14-64-msys2-g++23""#)
    );
}
