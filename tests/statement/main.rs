//! `setter statement` and `setter samples`

#[path = "../support/mod.rs"]
mod support;

mod booklet;
mod filling;
mod handouts;
mod hidden;
mod languages;
mod mistakes;
mod packages;
mod pdf;

use support::Tree;

const SQUARE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="40" height="40"/></svg>"#;

/// The sum problem in `p/`, with `MAX_N`, `more` in its spec and this statement.
fn stated(statement: &str, more: &str) -> Tree {
    let tree = Tree::with_sum(&format!("[constants]\nMAX_N = 200_000\n{more}"));
    tree.write("p/statement.md", statement);
    tree
}

/// The sum problem as a Kattis package in `k/`, whose statement has `tex` from its second line on.
fn kattis(tex: &str) -> Tree {
    let tree = Tree::new();
    tree.write("k/problem.yaml", "name: Sum\nlimits:\n  memory: 256\n")
        .write("k/.timelimit", "1\n")
        .write("k/submissions/accepted/sum.c", support::SUM)
        .write("k/data/sample/1.in", "1 2\n")
        .write("k/data/sample/1.ans", "3\n")
        .write(
            "k/problem_statement/problem.en.tex",
            format!("\\problemname{{Sum}}\n{tex}"),
        );
    tree
}

/// The page that `setter statement` writes with these arguments, without its style sheet.
fn html(tree: &Tree, args: &str) -> String {
    tree.setter(&format!("statement {args} --out out.html"))
        .exits(0);
    tree.read("out.html")
        .split_once("</style>")
        .unwrap()
        .1
        .to_owned()
}

/// A page's text without its tags, and with single spaces.
fn words(html: &str) -> String {
    let texts = html
        .split('<')
        .map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
    texts
        .flat_map(str::split_whitespace)
        .collect::<Vec<_>>()
        .join(" ")
}

#[track_caller]
fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}
