//! One small problem of each kind. Each asks for the sum of two numbers.

use crate::support::Tree;

const SUBTASKS: &str = "[[subtask]]\nname = \"small\"\npoints = 40\nscoring = \"min\"\nconstraints = [\"a <= 5\"]\ntests = [\"secret/small\"]\n\
    [[subtask]]\nname = \"full\"\npoints = 60\nscoring = \"min\"\ntests = [\"secret/*\"]\n";

fn c(body: &str) -> String {
    let headers = ["signal", "stdio", "stdlib"].map(|name| format!("#include <{name}.h>\n"));
    format!(
        "{}int main(int argc, char **argv) {{ {body} }}\n",
        headers.concat()
    )
}

fn adder(sum: &str) -> String {
    c(&format!(
        "int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", {sum}); fflush(stdout);"
    ))
}

/// `more` follows the lists of `[solutions]`, and `jury` are C programs by their stems.
fn sum(more: &str, jury: &[(&str, &str)]) -> Tree {
    let tree = Tree::with_sum(&format!(
        "accepted = [\"solutions/other.c\"]\nwrong-answer = [\"solutions/wrong.c\"]\n{more}\n\
         [input]\nlayout = \"a b\"\nconstraints = [\"1 <= a, b <= 50\"]"
    ));
    tree.write("p/statement.md", "Add $a$ and $b$.\n")
        .write("p/solutions/sum.c", adder("a + b"))
        .write("p/solutions/other.c", adder("b + a"))
        .write("p/solutions/wrong.c", adder("a < 20 ? a + b : 0"))
        .write("p/tests/secret/small.in", "5 50\n")
        .write("p/tests/secret/wide.in", "50 1\n");
    for (stem, body) in jury {
        tree.write(&format!("p/{stem}.c"), c(body));
    }
    tree
}

/// Adds a solution that is one too high where `a > 5`, which earns half of such a test.
fn with_half(tree: Tree) -> Tree {
    let entry = "partial = [{ file = \"solutions/half.c\", score = 70 }]\naccepted =";
    tree.edit("p/problem.toml", "accepted =", entry)
        .write("p/solutions/half.c", adder("a + b + (a > 5)"));
    tree
}

const READ_INPUT: &str = "int a, b, own = -9; fscanf(fopen(argv[1], \"r\"), \"%d %d\", &a, &b); signal(SIGPIPE, SIG_IGN);";
const ASK: &str = "printf(\"%d %d\\n\", a, b); fflush(stdout);";
const KATTIS_RULING: &str = "scanf(\"%d\", &own); return own == a + b ? 42 : 43;";
const KATTIS_HALVES: &str = "scanf(\"%d\", &own); char path[4096]; sprintf(path, \"%s/score_multiplier.txt\", argv[3]);\
    if (own == a + b + 1) fputs(\"0.5\", fopen(path, \"w\")); return own == a + b || own == a + b + 1 ? 42 : 43;";
const TESTLIB_CHECKER: &str = "int right, own = -9; fscanf(fopen(argv[3], \"r\"), \"%d\", &right);\
    fscanf(fopen(argv[2], \"r\"), \"%d\", &own); return own != right;";

pub fn tokens() -> Tree {
    sum("", &[])
}

pub fn tolerance() -> Tree {
    let tree = sum("[output]\nabsolute-tolerance = 0.01", &[]);
    tree.edit(
        "p/solutions/other.c",
        "\"%d\\n\", b + a",
        "\"%f\\n\", b + a + 0.001",
    );
    tree
}

pub fn any_order() -> Tree {
    let tree = sum("[output]\norder = \"any\"", &[]);
    tree.edit("p/solutions/sum.c", "\"%d\\n\"", "\"sum %d\\n\"")
        .edit("p/solutions/wrong.c", "\"%d\\n\"", "\"sum %d\\n\"")
        .edit("p/solutions/other.c", "\"%d\\n\"", "\"%d sum\\n\"")
        .write("p/tests/sample/1.ans", "sum 3\n");
    tree
}

pub fn subtasks() -> Tree {
    sum(SUBTASKS, &[])
}

pub fn kattis_checker_with_parts_of_points() -> Tree {
    let checker = format!("{READ_INPUT} {KATTIS_HALVES}");
    let tree = sum(
        &format!("[output]\nchecker = \"checker.c\"\n{SUBTASKS}"),
        &[("checker", &checker)],
    );
    with_half(tree)
}

pub fn testlib_checker() -> Tree {
    let spec = "[output]\nchecker = \"checker.c\"\nprotocol = \"testlib\"";
    sum(spec, &[("checker", TESTLIB_CHECKER)])
}

pub fn kattis_interactor() -> Tree {
    let interactor = format!("{READ_INPUT} {ASK} {KATTIS_RULING}");
    let tree = sum(
        "[output]\ninteractor = \"interactor.c\"",
        &[("interactor", &interactor)],
    );
    // CMS gives an interactor no answer.
    std::fs::remove_file(tree.path("p/tests/sample/1.ans")).unwrap();
    tree
}

pub fn testlib_interactor_and_checker() -> Tree {
    let interactor = format!(
        "{READ_INPUT} {ASK} scanf(\"%d\", &own); fprintf(fopen(argv[2], \"w\"), \"%d\\n\", own);"
    );
    let spec =
        "[output]\ninteractor = \"interactor.c\"\nchecker = \"checker.c\"\nprotocol = \"testlib\"";
    sum(
        spec,
        &[("interactor", &interactor), ("checker", TESTLIB_CHECKER)],
    )
}

pub fn kattis_passes() -> Tree {
    let checker = format!(
        "{READ_INPUT} scanf(\"%d\", &own); if (own != a + b) return 43; char path[4096];\
         sprintf(path, \"%s/nextpass.in\", argv[3]); if (b) fprintf(fopen(path, \"w\"), \"%d 0\\n\", b); return 42;"
    );
    sum(
        "[output]\nchecker = \"checker.c\"\npasses = 2",
        &[("checker", &checker)],
    )
}

pub fn testlib_passes() -> Tree {
    let interactor = format!(
        "{READ_INPUT} {ASK} scanf(\"%d\", &own); fprintf(fopen(argv[2], \"w\"), \"%d 0\\n\", b); return own != a + b;"
    );
    let spec = "[output]\ninteractor = \"interactor.c\"\nprotocol = \"testlib\"\npasses = 2";
    sum(spec, &[("interactor", &interactor)])
}

pub fn grader() -> Tree {
    let grader = "int a, b, add(int, int);\n// BEGIN SECRET\nscanf(\"key-of-the-input\"); puts(\"key-of-the-output\");\n// END SECRET\n\
        scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", add(a, b));";
    let spec = "[grader]\nname = \"add\"\nprivate = \"grader.c\"\ninput-header = \"key-of-the-input\"\noutput-header = \"key-of-the-output\"";
    let tree = sum(&format!("{spec}\n{SUBTASKS}"), &[("grader", grader)]);
    for (stem, sum) in [
        ("sum", "a + b"),
        ("other", "b + a"),
        ("wrong", "a < 20 ? a + b : 0"),
    ] {
        tree.write(
            &format!("p/solutions/{stem}.c"),
            format!("int add(int a, int b) {{ return {sum}; }}\n"),
        );
    }
    tree
}

pub fn output_only() -> Tree {
    let checker = format!(
        "{READ_INPUT} fscanf(fopen(argv[3], \"r\"), \"%d\", &own); puts(own == a + b ? \"1\" : own == a + b + 1 ? \"0.5\" : \"0\");"
    );
    let spec =
        format!("[output]\nonly = true\nchecker = \"checker.c\"\nprotocol = \"cms\"\n{SUBTASKS}");
    with_half(sum(&spec, &[("checker", &checker)]))
}

pub fn communication() -> Tree {
    let manager = "signal(SIGPIPE, SIG_IGN); int a, b, right = 0, high = 0; scanf(\"%d %d\", &a, &b);\
        for (int i = 0; i < 2; i++) { FILE *to = fopen(argv[2 + 2 * i], \"w\"), *from = fopen(argv[1 + 2 * i], \"r\"); int own = -9;\
        fprintf(to, \"%d %d\\n\", a, b); fflush(to); fscanf(from, \"%d\", &own); right += own == a + b; high += own == a + b + 1; }\
        puts(right == 2 ? \"1\" : high == 2 ? \"0.5\" : \"0\");";
    let spec = format!("[output]\nmanager = \"manager.c\"\nprocesses = 2\n{SUBTASKS}");
    with_half(sum(&spec, &[("manager", manager)]))
}
