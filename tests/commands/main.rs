//! The commands that read and verify a problem, through the real binary.

#[path = "../support/mod.rs"]
mod support;

mod data;
mod discovery;
mod generate;
mod outputs;
mod run;
mod snapshots;
mod spec;
mod time_limit;
mod validate;
mod verify;
mod warnings;

/// Accepts two numbers from 0 to `MAX`, exactly spaced.
const VALIDATOR: &str = r#"use validators::{constant, validate};

fn main() {
    validate(|input| {
        let _: i64 = input.int("a", 0..=constant("MAX"));
        let _: i64 = input.int("b", 0..=constant("MAX"));
        input.newline();
    });
}
"#;
const VALIDATED: &str = "[constants]\nMAX = 100\n[input]\nvalidator = \"validator.rs\"\n";

/// Prints its two arguments.
const ECHO: &str =
    "#include <stdio.h>\nint main(int n, char **v) { printf(\"%s %s\\n\", v[1], v[2]); }\n";

/// The sum problem with a validator, and `more` at the end of its spec.
fn validated_sum(more: &str) -> support::Tree {
    let tree = support::Tree::with_sum(&format!("{VALIDATED}{more}"));
    tree.write("p/validator.rs", VALIDATOR)
        .write("p/generators/echo.c", ECHO);
    tree
}
