//! `setter report`

#[path = "../support/mod.rs"]
mod support;

mod browser;
mod contents;
mod page;

use std::ops::Range;

use serde_json::Value;
use support::{SUM, Tree};

const SPEC: &str = r#"wrong-answer = ["solutions/positive.c"]

[input]
layout = "a b"
constraints = ["-9 <= a <= 9", "0 <= b <= 99"]
"#;

/// The sum problem in `p/`, with a solution that fails where `a` is negative.
fn sum_with_wrong_solution() -> Tree {
    let tree = Tree::with_sum(SPEC);
    tree.write(
        "p/solutions/positive.c",
        SUM.replace("a + b", "(a < 0 ? -a : a) + b"),
    );
    for (name, input) in [("high", "9 0\n"), ("low", "-9 0\n"), ("minus", "-1 4\n")] {
        tree.write(&format!("p/tests/secret/{name}.in"), input);
    }
    tree
}

fn data_span(page: &str) -> Range<usize> {
    let opening = "id=report>";
    let start = page.find(opening).unwrap() + opening.len();
    start..start + page[start..].find("</script>").unwrap()
}

/// What the page's script is given.
fn data(page: &str) -> Value {
    serde_json::from_str(&page[data_span(page)]).unwrap()
}
