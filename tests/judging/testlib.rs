//! The testlib protocol: by its exit statuses, and with the real header.

use crate::support::Tree;
use crate::{assert_gets, c, run};

const ONE_SUBTASK: &str =
    "[[subtask]]\nname = \"all\"\npoints = 10\nscoring = \"sum\"\ntests = [\"sample/1\"]";

#[test]
fn exit_statuses_are_verdicts() {
    let tree = Tree::with_sum(&format!(
        "[output]\nchecker = \"checker.c\"\nprotocol = \"testlib\"\n{ONE_SUBTASK}"
    ));
    tree.write("p/checker.c", c("int status; fscanf(fopen(argv[2], \"r\"), \"%d\", &status); fputs(\"points 0.25 so so\", stderr); return status;"));
    for (status, verdict) in [(0, "AC"), (1, "WA"), (2, "WA"), (3, "JE"), (42, "JE")] {
        assert_gets(&tree, &format!("puts(\"{status}\");"), verdict, "");
    }
    assert_eq!(run(&tree, "puts(\"7\");")["score"], 2.5);
}

#[test]
fn a_build_without_the_header_says_where_to_get_it() {
    let tree = Tree::with_sum("[output]\nchecker = \"checker.cpp\"\nprotocol = \"testlib\"");
    tree.write("p/checker.cpp", "#include \"testlib.h\"\nint main() {}\n");
    tree.setter("verify p")
        .exits(1)
        .says("MikeMirzayanov/testlib")
        .says("`include` in setter.toml");
}

/// A problem that verifies with testlib programs, and the header that this variable names.
fn with_testlib(variable: &str) -> Tree {
    let header = std::fs::read(std::env::var(variable).expect(variable)).unwrap();
    let program = |body: &str| {
        format!("#include \"testlib.h\"\nint main(int argc, char **argv) {{ {body} }}\n")
    };
    let tree = Tree::with_sum(
        "[constants]\nMAX = 100\nT = 50\n[input]\nvalidator = \"validator.cpp\"\n[output]\nchecker = \"checker.cpp\"\nprotocol = \"testlib\"\n\
         [[generate]]\nname = \"r\"\nrun = \"g {seed}\"\ncount = 2",
    );
    tree.write("setter.toml", "include = [\"shared\"]\n")
        .write("shared/testlib.h", header)
        .write("p/tests/invalid/big.in", "1 101\n");
    for (file, body) in [
        (
            "validator",
            "registerValidation(argc, argv); inf.readInt(0, MAX, \"a\"); inf.readSpace(); inf.readInt(0, MAX, \"b\"); inf.readEoln(); inf.readEof();",
        ),
        (
            "generators/g",
            "registerGen(argc, argv, 1); println(rnd.next(1, T), MAX);",
        ),
        (
            "checker",
            "registerTestlibCmd(argc, argv); if (ans.readInt() != ouf.readInt()) quitf(_wa, \"not the sum\"); quitf(_ok, \"fine\");",
        ),
        (
            "interactor",
            "registerInteraction(argc, argv); std::cout << inf.readLine() << std::endl; tout << ouf.readInt() << std::endl; quitf(_ok, \"heard\");",
        ),
    ] {
        tree.write(&format!("p/{file}.cpp"), program(body));
    }
    tree.setter("verify p --accept")
        .exits(0)
        .says("no test reaches a = 0, a = 100, b = 0");
    assert_gets(&tree, "puts(\"3\");", "WA", "not the sum");
    tree
}

#[test]
#[ignore = "needs DOMjudge's variant of testlib.h, named by DOMJUDGE_TESTLIB_H"]
fn the_header_that_was_altered_for_domjudge_works_too() {
    with_testlib("DOMJUDGE_TESTLIB_H")
        .setter("run p solutions/sum.c")
        .exits(0);
}

#[test]
#[ignore = "needs testlib.h, named by TESTLIB_H"]
fn real_testlib_programs_work() {
    let tree = with_testlib("TESTLIB_H");

    tree.edit(
        "p/problem.toml",
        "[output]",
        "[output]\ninteractor = \"interactor.cpp\"",
    )
    .setter("verify p")
    .exits(0);
    assert_gets(
        &tree,
        "int a; scanf(\"%d %d\", &a, &a); puts(\"3\");",
        "WA",
        "not the sum",
    );
    assert_gets(
        &tree,
        "int a; scanf(\"%d %d\", &a, &a); puts(\"three\");",
        "WA",
        "Expected integer",
    );
}

#[test]
fn a_testlib_program_needs_no_protocol_key() {
    let tree = Tree::with_sum("[output]\nchecker = \"checker.c\"");
    let checker = c(
        "registerTestlibCmd(); int sum = 0; fscanf(fopen(argv[2], \"r\"), \"%d\", &sum); return sum != 3;",
    );
    tree.write("p/testlib.h", "static void registerTestlibCmd(void) {}\n")
        .write("p/checker.c", format!("#include \"testlib.h\"\n{checker}"));
    assert_gets(&tree, "puts(\"3\");", "AC", "");
    assert_gets(&tree, "puts(\"4\");", "WA", "");
}

#[test]
fn a_cms_checker_prints_its_share() {
    let tree = Tree::with_sum(&format!(
        "[output]\nchecker = \"checker.c\"\nprotocol = \"cms\"\n{ONE_SUBTASK}"
    ));
    tree.write(
        "p/checker.c",
        c("char share[9]; fscanf(fopen(argv[3], \"r\"), \"%8s\", share); puts(share);"),
    );
    for (share, verdict) in [("1.0", "AC"), ("0", "WA"), ("-1", "JE"), ("fine", "JE")] {
        assert_gets(&tree, &format!("puts(\"{share}\");"), verdict, "");
    }
    assert_eq!(run(&tree, "puts(\"0.25\");")["score"], 2.5);
}
