//! Mistakes in statements, and what is said of them.

use crate::{SQUARE, Tree, stated};

#[test]
fn each_mistake_has_its_line_in_both_commands() {
    let lines = [
        ("Up to {{MAX_M}}.", "did you mean `MAX_N`?"),
        (r"$n \leqq {{LIMIT}}$", "there is no constant `LIMIT`"),
        (r"$a \cdto b$", r"did you mean `\cdot`?"),
        (r"$\frac{a$", "this formula is not complete"),
        ("![](Tree.svg)", "did you mean `tree.svg`?"),
        (
            "![](https://example.invalid/a.png)",
            "images are not fetched",
        ),
        ("![](problem.toml)", "is not an image"),
        ("- {{constraints}}", "cannot stand here"),
    ];
    let tree = stated(&lines.map(|(line, _)| line).join("\n\n"), "");
    tree.write("p/tree.svg", SQUARE);
    for command in ["statement p --out out.html", "verify p"] {
        let mut ran = tree.setter(command).exits(1);
        for (index, (_, said)) in lines.iter().enumerate() {
            ran = ran
                .says(said)
                .says(&format!("statement.md:{}:", 2 * index + 1));
        }
    }
    assert!(!tree.path("out.html").exists());
}

#[test]
fn an_image_outside_the_problem_is_refused() {
    let tree = stated("![](../outside.svg)", "");
    tree.write("outside.svg", SQUARE);
    tree.setter("statement p --out out.html")
        .exits(1)
        .says("leads outside")
        .says("statement.md:1");
}

#[test]
fn deep_nesting_is_refused() {
    let formula = format!("${}x{}$", "{".repeat(5000), "}".repeat(5000));
    for statement in ["> ".repeat(5000) + "x", formula] {
        stated(&statement, "")
            .setter("statement p --out out.html")
            .exits(1)
            .says("nested");
    }
}

#[test]
fn what_is_missing_is_named() {
    let tree = Tree::with_sum("");
    tree.setter("statement p --out out.html")
        .exits(1)
        .says("write p/statement.md");
    tree.write("p/statement.md", "Add.");
    tree.setter("statement p --out p/statement.md")
        .exits(2)
        .says("end it in .html or .pdf");
    let tree = tree.with_env("PATH", "/nowhere");
    tree.setter("statement p --out out.pdf")
        .exits(1)
        .says("conda-forge typst");
}
