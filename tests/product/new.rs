//! `setter new`

use crate::support::{Ran, Tree};

fn every_kind_verifies_in(language: &str, ending: &str) {
    let tree = Tree::new();
    for kind in ["standard", "checker", "interactive", "subtasks"] {
        tree.setter(&format!("new {kind} --kind {kind} --language {language}"))
            .exits(0);
    }
    tree.setter("verify")
        .exits(0)
        .says("4 problems passed")
        .never_says("warning");
    let files = walkdir::WalkDir::new(tree.path(""))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let mut programs = files
        .filter_map(|path| Some(path.extension()?.to_str()?.to_owned()))
        .filter(|found| ["rs", "cpp", "py"].contains(&found.as_str()));
    assert!(programs.all(|found| found == ending));
}

#[test]
fn every_kind_verifies_in_rust() {
    every_kind_verifies_in("rust", "rs");
}

#[test]
fn every_kind_verifies_in_cpp() {
    every_kind_verifies_in("cpp", "cpp");
}

#[test]
fn every_kind_verifies_in_python() {
    every_kind_verifies_in("python", "py");
}

#[test]
fn nothing_is_overwritten() {
    let tree = Tree::with_sum("");
    tree.setter("new p").exits(2).says("already holds files");
    tree.write("setter.toml", "# mine\n")
        .setter("new --contest")
        .exits(0)
        .says("kept your")
        .says("tests/problems.rs");
    assert_eq!(tree.read("setter.toml"), "# mine\n");
    assert!(!tree.path("problems").exists());
}

#[test]
fn a_new_contest_verifies_whatever_its_name() {
    let tree = Tree::new();
    tree.setter("new --contest 'spring \"cup\"' --setter-source file:///somewhere/setter")
        .exits(0);
    tree.setter("verify").exits(0).says("example");
    assert!(
        tree.read("spring \"cup\"/Cargo.toml")
            .contains("git = \"file:///somewhere/setter\"")
    );
}

#[test]
fn cargo_understands_the_programs_through_the_editor_project() {
    let tree = Tree::new();
    tree.setter("new p --kind checker --language rust").exits(0);
    tree.setter("editor").exits(0).says("4 Rust programs");
    let check = || {
        Ran::of(
            tree.command_for("cargo")
                .args([
                    "check",
                    "--offline",
                    "--manifest-path",
                    ".setter/Cargo.toml",
                ])
                .env_remove("CARGO_TARGET_DIR"),
        )
    };
    check().exits(0);
    tree.edit("p/checker.rs", "Verdict::maximum", "Verdict::largest");
    check().exits(101).says("p/checker.rs");
}
