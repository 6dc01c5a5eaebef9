//! Tests of the library through programs that use it.

mod bundle;
mod judging;
mod patterns;
mod rules;
mod strict;

use bundle::{program, run, Outcome};

fn validate(format: &str, input: impl AsRef<[u8]>) -> Outcome {
    run(program("validator").env("FORMAT", format), input.as_ref())
}

#[track_caller]
fn valid(format: &str, input: &str) -> String {
    let outcome = validate(format, input);
    assert_eq!((outcome.status, &*outcome.stderr), (42, ""), "{format}");
    outcome.stdout
}

#[track_caller]
fn invalid(format: &str, input: impl AsRef<[u8]>, message: &str) {
    let outcome = validate(format, input);
    assert!(outcome.stderr.contains(message), "{}", outcome.stderr);
    assert_eq!(outcome.status, 43);
}

#[test]
fn bundle_compiles_in_every_edition() {
    bundle::assert_compiles_in_every_edition("rustc", "validator");
}

#[test]
#[ignore = "needs rustc-1.63"]
fn bundle_compiles_with_the_oldest_compiler() {
    bundle::assert_compiles_in_every_edition("rustc-1.63", "validator");
    bundle::assert_compiles_in_every_edition("rustc-1.63", "judge");
}

#[test]
fn source_lists_every_file() {
    bundle::assert_source_lists_every_file();
}
