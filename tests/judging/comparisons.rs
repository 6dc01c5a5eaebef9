//! The built-in comparisons as a spec chooses them, and input and output through files.

use crate::assert_gets;
use crate::support::Tree;

#[test]
fn the_spec_chooses_the_comparison() {
    for (setting, answer, output, verdict) in [
        ("", "1 2", r"1\r\n\t2\n\n", "AC"),
        ("compare = \"lines\"", "1 2", r"1\r\n\t2\n\n", "WA"),
        ("compare = \"Exact\"", "1 2", r"1 2\n", "AC"),
        ("compare = \"exact\"", "1 2", r"1 2 \n", "WA"),
        ("", "yes", "YES", "WA"),
        ("ignore-case = true", "yes", "YES", "AC"),
        ("tolerance = 1e-6", "1000000000", "1000000000.5", "AC"),
        (
            "absolute-tolerance = 1e-6",
            "1000000000",
            "1000000000.5",
            "WA",
        ),
        ("tolerance = 1e-6", "0", "1e-7", "AC"),
        ("relative-tolerance = 1e-6", "0", "1e-7", "WA"),
        ("", "1", r"\377", "WA"),
    ] {
        let tree = Tree::with_sum(&format!("[output]\n{setting}"));
        assert_gets(
            tree.write("p/tests/sample/1.ans", answer),
            &format!("fputs(\"{output}\", stdout);"),
            verdict,
            "",
        );
    }
}

#[test]
fn large_outputs_are_compared_to_their_end() {
    let tree = Tree::with_sum("");
    tree.write("p/tests/sample/1.ans", "7\n".repeat(1_000_000));
    assert_gets(
        &tree,
        "for (int i = 0; i < 1000000; i++) printf(\"7 \");",
        "AC",
        "",
    );
    assert_gets(
        &tree,
        "for (int i = 1; i < 1000000; i++) puts(\"7\"); puts(\"8\");",
        "WA",
        "line 1000000",
    );
}

#[test]
fn input_and_output_may_be_named_files() {
    let tree = Tree::with_sum("[input]\nfile = \"input.txt\"\n[output]\nfile = \"output.txt\"");
    tree.write(
        "p/tests/sample/2.in",
        format!("1 2{}\n", " ".repeat(100_000)),
    )
    .write("p/tests/sample/2.ans", "3\n");
    let read = "int a, b; fscanf(fopen(\"input.txt\", \"r\"), \"%d %d\", &a, &b);";
    assert_gets(
        &tree,
        &format!("{read} fprintf(fopen(\"output.txt\", \"w\"), \"%d\", a + b);"),
        "AC",
        "",
    );
    assert_gets(
        &tree,
        &format!("{read} printf(\"%d\", a + b);"),
        "WA",
        "wrote no output.txt",
    );
    let link = format!(
        "symlink(\"{}\", \"output.txt\");",
        tree.path("p/tests/sample/1.ans").display()
    );
    assert_gets(&tree, &link, "WA", "wrote no output.txt");
}

#[test]
fn tokens_or_lines_may_come_in_any_order() {
    let tree = Tree::with_sum("[output]\norder = \"any\"");
    tree.write("p/tests/sample/1.ans", "a b\nc\nc\n");
    let gets = |output: &str, verdict, words| {
        assert_gets(&tree, &format!("puts({output:?});"), verdict, words);
    };
    gets("c b\nc a", "AC", "");
    gets("c b\na", "WA", "from line 2 of the answer");
    gets("c b c\nc", "WA", "comes more often than in the answer");
    gets("a B c c", "WA", "is not in the answer");
    tree.edit(
        "p/problem.toml",
        "[output]",
        "[output]\ncompare = \"lines\"\nignore-case = true",
    );
    gets("C\r\n\n a  b \nc", "AC", "");
    gets("c\nb a\nc", "WA", "line 2");
    tree.edit("p/problem.toml", "[output]", "[output]\ntolerance = 0.1");
    tree.setter("verify p").exits(2).says("beside a tolerance");
}
