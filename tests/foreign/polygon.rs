//! Polygon packages. Their programs here speak testlib's protocol without its header.

use crate::fixtures::*;

const GENERATED: &str = r#"<test method="generated" cmd="echo 50 1"/>"#;

#[test]
fn a_standard_package_generates_its_tests_and_answers() {
    let tree = polygon(GENERATED, "");
    let before = listing(&tree, "p");
    let report = verified(&tree, "p");
    assert_eq!(
        (&report["title"], &report["time_limit_ms"]),
        (&"A & B".into(), &1500.0.into())
    );
    assert_eq!(solution(&report, "small.c")["verdict"], "WA");
    tree.setter("generate p --out data").exits(0);
    assert_eq!(tree.read("data/sample/01.in"), "1 2\n");
    assert_eq!(tree.read("data/secret/02.ans"), "51\n");
    assert_eq!(listing(&tree, "p"), before);
}

#[test]
fn a_full_package_is_taken_as_stored() {
    let tree = polygon(GENERATED, "");
    tree.write("p/files/echo.c", "does not compile");
    tree.write("p/tests/02", "60 1\r\n")
        .write("p/tests/02.a", "61\r\n");
    tree.setter("verify p").exits(0);
    tree.write("p/tests/02.a", "62\r\n");
    tree.setter("verify p").exits(1).says("secret/02");
}

#[test]
fn one_run_of_a_generator_may_write_many_tests() {
    let tests = r#"<test method="generated" cmd="echo" from-file="2"/><test method="generated" cmd="echo" from-file="3"/>"#;
    let tree = polygon(tests, "");
    let writer = "#include <stdio.h>\nint main(void) { fputs(\"20 2\\n\", fopen(\"2\", \"w\")); fputs(\"30 3\\n\", fopen(\"03\", \"w\")); }\n";
    tree.write("p/files/echo.c", writer);
    tree.setter("generate p --out data").exits(0);
    assert_eq!(
        [
            tree.read("data/secret/02.in"),
            tree.read("data/secret/03.in")
        ],
        ["20 2\n", "30 3\n"]
    );
}

pub const GROUPED_TESTS: &str = r#"
    <test cmd="echo 2 2" group="1" points="10"/><test cmd="echo 20 2" group="1" points="15"/>
    <test cmd="echo 30 3" group="2" points="0"/><test cmd="echo 3 3" group="2" points="35"/>
    <test cmd="echo 4 4" group="3" points="40"/>"#;
pub const GROUPS: &str = r#"<groups>
    <group name="1" points-policy="each-test"/>
    <group name="2" points="35" points-policy="complete-group"/>
    <group name="3" points-policy="complete-group"><dependencies><dependency group="2"/></dependencies></group>
    </groups>"#;

#[test]
fn groups_follow_their_policies_and_dependencies() {
    let tree = polygon(GROUPED_TESTS, GROUPS);
    let report = verified(&tree, "p");
    assert_eq!(solution(&report, "sum.c")["score"], 100.0);
    assert_eq!(solution(&report, "small.c")["score"], 10.0);
    tree.edit(
        "p/problem.xml",
        r#"dependency group="2""#,
        r#"dependency group="3""#,
    );
    tree.setter("verify p").exits(2).says("go in a circle");
}

#[test]
fn the_validator_and_the_checker_are_run_and_tested() {
    let tree = polygon(r#"<test cmd="echo 50 1" group="60"/>"#, "");
    let assets = r#"<checker><source path="files/check.c" type="c.gcc"/><testset>
        <input-path-pattern>files/c/%d</input-path-pattern><answer-path-pattern>files/c/%d.a</answer-path-pattern>
        <output-path-pattern>files/c/%d.o</output-path-pattern><tests><test verdict="wrong-answer"/></tests></testset></checker>
        <validators><validator><source path="files/val.c" type="c.gcc"/><testset>
        <input-path-pattern>files/v/%d</input-path-pattern><tests><test verdict="invalid"/><test verdict="valid"/></tests>
        </testset></validator></validators>"#;
    let standard = r#"<checker name="std::ncmp.cpp" type="testlib"><source path="files/check.cpp"/></checker>"#;
    tree.edit("p/problem.xml", standard, assets);
    let checker = "#include <stdio.h>\nint main(int argc, char **argv) { long out = -1, ans; fscanf(fopen(argv[2], \"r\"), \"%ld\", &out); fscanf(fopen(argv[3], \"r\"), \"%ld\", &ans); return out != ans; }\n";
    let validator = "#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char **argv) { long a; scanf(\"%ld\", &a); return a <= (argc > 4 ? atol(argv[4]) : 1000) ? 0 : 3; }\n";
    tree.write("p/files/check.c", checker)
        .write("p/files/val.c", validator);
    tree.write("p/files/c/1", "1 2\r\n")
        .write("p/files/c/1.a", "3")
        .write("p/files/c/1.o", "4");
    tree.write("p/files/v/1", "1001 1\r\n")
        .write("p/files/v/2", "1000 1\r\n");
    assert_eq!(verified(&tree, "p")["status"], "passed");
    tree.edit("p/problem.xml", r#"group="60""#, r#"group="40""#);
    tree.write("p/files/c/1.o", "3")
        .write("p/files/v/2", "1002 1\r\n");
    tree.setter("verify p")
        .exits(1)
        .says("secret/02")
        .says("checker-tests/01")
        .says("validator-tests/02");
}

#[test]
fn solutions_are_built_as_on_the_judge() {
    let tree = polygon(GENERATED, "");
    let guarded = "#ifndef ONLINE_JUDGE\n#error\n#endif\n#include <stdio.h>\n";
    tree.edit("p/solutions/sum.c", "#include <stdio.h>\n", guarded);
    tree.edit("p/problem.xml", "wrong-answer", "do-not-run");
    tree.setter("verify p")
        .exits(0)
        .says("solutions/small.c is not run");
}

#[test]
fn extra_tags_hold_for_their_groups() {
    let tree = polygon(GROUPED_TESTS, GROUPS);
    let source = r#"<source path="solutions/small.c" type="c.gcc"/>"#;
    let tags = r#"<extra-tags><extra-tag group="3" tag="accepted"/><extra-tag group="2" tag="wrong-answer"/></extra-tags>"#;
    tree.edit("p/problem.xml", source, &format!("{source}{tags}"));
    tree.setter("verify p").exits(0);
    tree.edit("p/problem.xml", r#"group="3" tag"#, r#"group="1" tag"#);
    (tree.setter("verify p").exits(1))
        .says("should get AC in group 1")
        .says("Polygon builds `c.gcc` as a 32-bit program");
}

#[test]
fn a_standard_checker_keeps_its_edge_and_refuses_what_it_cannot_read() {
    let with = |checker: &str, answer: &str, output: &str| {
        let tree = polygon("", "");
        tree.edit("p/problem.xml", "ncmp", checker)
            .write("p/tests/01.a", answer)
            .write("mine.py", format!("print('{output}')\n"));
        tree.setter("run p mine.py --json").json()["verdict"].take()
    };
    assert_eq!(with("rcmp6", "0.666667", "0.666666"), "AC");
    assert_eq!(with("rcmp6", "0.666667", "0.666665"), "WA");
    for (checker, answer) in [
        ("rcmp6", "-nan"),
        ("ncmp", "1.5"),
        ("hcmp", "007"),
        ("yesno", "YES NO"),
    ] {
        assert_eq!(with(checker, answer, answer), "JE", "{checker}");
    }
}

#[test]
fn parts_of_points_count_however_the_checker_prints_them() {
    let tests = r#"<test cmd="echo 50 1" group="1" points="100"/>"#;
    let tree = polygon(
        tests,
        r#"<groups><group name="1" points-policy="complete-group"/></groups>"#,
    );
    let checker = "import sys\nif open(sys.argv[2]).read() != open(sys.argv[3]).read():\n    print('poi' + 'nts 40', file=sys.stderr)\n    sys.exit(7)\n";
    tree.edit("p/problem.xml", r#"name="std::ncmp.cpp" "#, "")
        .edit("p/problem.xml", "check.cpp", "check.py")
        .write("p/files/check.py", checker);
    assert_eq!(
        tree.setter("run p p/solutions/small.c --json").json()["score"],
        40.0
    );
}

#[test]
fn a_statement_keeps_its_charset_and_its_example() {
    let tree = polygon("", "");
    tree.edit(
        "p/problem.xml",
        "<statement ",
        r#"<statement charset="windows-1251" "#,
    )
    .write(
        "p/statements/english/problem.tex",
        b"\xd1\xf3\xec\xec\xe0\r\n",
    )
    .write("p/statements/english/example.01", "1 2\r\n")
    .write("p/statements/english/example.01.a", "03\r\n");
    tree.setter("import p --out native").exits(0);
    assert!(tree.read("native/statement.md").contains("Сумма"));
    assert_eq!(
        listing(&tree, "native/tests/sample"),
        ["01.ans", "01.ans.statement", "01.in"]
    );
    assert_eq!(tree.read("native/tests/sample/01.ans.statement"), "03\n");
}

#[test]
fn crlf_is_read_as_lf_wherever_it_starts() {
    let tree = polygon("", "");
    let blank = "\n".repeat(5000);
    tree.write("p/tests/01", format!("{blank}1 2\r\n"));
    tree.setter("generate p --out data").exits(0);
    assert_eq!(tree.read("data/sample/01.in"), format!("{blank}1 2\n"));
}

#[test]
fn unknown_parts_are_reported() {
    let tree = polygon(r#"<test cmd="echo 50 1" pionts="5"/>"#, "<limits/>");
    tree.edit("p/problem.xml", "</assets>", "<scorer/></assets>");
    (tree.setter("verify p").exits(0))
        .says("did you mean `points`")
        .says("unknown part <limits>")
        .says("the scorer is not run");
}

#[test]
fn mistakes_name_their_line() {
    let cases = [
        ("1500<", "fast<", "problem.xml:7"),
        ("echo 50", "gen 50", "no generator `gen`"),
        (
            "solutions/sum.c",
            "solutions/gone.c",
            "no file `solutions/gone.c`",
        ),
        ("tests/%02d<", "../%02d<", "no file `../01`"),
        ("</assets>", "", "not valid XML"),
    ];
    for (old, new, message) in cases {
        let tree = polygon(GENERATED, "");
        tree.edit("p/problem.xml", old, new);
        tree.setter("verify p").exits(2).says(message);
    }
}
