//! `setter new`

use crate::support::{Ran, Tree};

fn every_kind_verifies_in(language: &str, ending: &str) {
    let tree = Tree::new();
    for kind in [
        "standard",
        "checker",
        "interactive",
        "subtasks",
        "multi-pass",
        "grader",
        "output-only",
        "communication",
    ] {
        tree.setter(&format!("new {kind} --kind {kind} --language {language}"))
            .exits(0);
    }
    tree.setter("verify")
        .exits(0)
        .says("8 problems passed")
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
fn without_rust_a_contest_has_no_cargo_project_and_every_command_works() {
    let tree = Tree::new();
    let search_path = std::env::var_os("PATH").unwrap();
    std::fs::create_dir(tree.path("bin")).unwrap();
    for folder in std::env::split_paths(&search_path) {
        for tool in ["gcc", "g++", "as", "ld"] {
            // The first on the path wins.
            if folder.join(tool).exists() && !tree.path("bin").join(tool).exists() {
                std::os::unix::fs::symlink(folder.join(tool), tree.path("bin").join(tool)).unwrap();
            }
        }
    }
    let bin = tree.path("bin");
    let tree = tree.with_env("PATH", bin.to_str().unwrap());
    tree.write("tester.c", "int main(void) { return 0; }\n");
    for command in [
        "new --contest c --kind checker",
        "editor c",
        "add c/problems/example tester.c",
        "run c/problems/example solutions/position.cpp --test sample/1 --keep debug",
        "review c",
        "verify c",
    ] {
        tree.setter(command).exits(0);
    }
    assert!(!tree.path("c/Cargo.toml").exists() && !tree.path("c/tests").exists());
    assert!(
        !tree
            .read("c/.github/workflows/verify.yml")
            .contains("cargo")
    );
    assert!(tree.path(".setter/include/setter.h").exists());
}

#[test]
fn each_new_grader_has_secrets_of_its_own() {
    let tree = Tree::new();
    let header = |name: &str| {
        tree.setter(&format!("new {name} --kind grader --language python"))
            .exits(0);
        let spec = tree.read(&format!("{name}/problem.toml"));
        let line = spec.lines().find(|line| line.starts_with("input-header"));
        line.unwrap().to_owned()
    };
    assert_ne!(header("a"), header("b"));
}

#[test]
fn cargo_understands_the_programs_through_the_editor_project() {
    let tree = Tree::new();
    tree.setter("new p --kind checker --language rust").exits(0);
    tree.setter("new q --kind grader --language rust").exits(0);
    tree.setter("editor").exits(0).says("7 Rust programs");
    let check = || {
        Ran::of(
            tree.command_for("cargo")
                .args([
                    "check",
                    "--offline",
                    "--bins",
                    "--examples",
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
