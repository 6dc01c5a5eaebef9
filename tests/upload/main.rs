//! `setter upload` and `setter import polygon:ID`, against mocks on loopback. Every command here
//! names its mock by `--url`.

#[path = "../support/mod.rs"]
mod support;

mod credentials;
mod domjudge;
mod mock;
mod mock_domjudge;
mod mock_polygon;
mod polygon;

use support::Tree;

/// A tree whose commands have the mocks' credentials, and remember nothing of other tests.
fn tree() -> Tree {
    let tree = Tree::new();
    let state = tree.path(".state").display().to_string();
    tree.with_env("XDG_STATE_HOME", &state)
        .with_env("DOMJUDGE_USER", "jury")
        .with_env("DOMJUDGE_PASSWORD", mock_domjudge::PASSWORD)
        .with_env("POLYGON_API_KEY", mock_polygon::KEY)
        .with_env("POLYGON_API_SECRET", mock_polygon::SECRET)
}

/// Follows `[solutions]` in the spec of the sum problem. It needs the tests of [`add_secret_tests`].
const SUBTASKS: &str = "
[[subtask]]
name = \"small\"
points = 30
tests = [\"secret/a\"]

[[subtask]]
name = \"large\"
points = 70
requires = [\"small\"]
tests = [\"secret/b\"]
";

fn add_secret_tests(tree: &Tree, problem: &str) {
    tree.write(&format!("{problem}/tests/secret/a.in"), "3 4\n")
        .write(&format!("{problem}/tests/secret/b.in"), "50 60\n");
}
