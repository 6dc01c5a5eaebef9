//! Help, the man page, completions and schemas.

use crate::support::{Ran, Tree, checkout};

pub fn commands() -> Vec<String> {
    let help = Tree::new().setter("--help").exits(0).stdout;
    let listed = help.split_once("Options:\n").unwrap().0;
    let names = listed
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    names
        .filter(|name| !["", "help"].contains(name))
        .map(String::from)
        .collect()
}

#[test]
fn every_command_has_an_example_a_man_page_and_completions() {
    let tree = Tree::new();
    tree.setter("man --out man").exits(0);
    let completions = tree.setter("completions bash").exits(0).stdout;
    for command in commands() {
        tree.setter(&format!("{command} --help"))
            .exits(0)
            .says(&format!("  setter {command}"))
            .says("Example");
        assert!(
            tree.read(&format!("man/setter-{command}.1"))
                .contains(".SH SYNOPSIS")
        );
        assert!(
            completions.contains(&format!("setter,{command})")),
            "{command}"
        );
    }
    tree.write("completions", completions);
    Ran::of(tree.command_for("bash").args(["-n", "completions"])).exits(0);
}

#[test]
#[ignore = "needs check-jsonschema"]
fn the_schemas_take_our_specs_and_refuse_a_misspelled_key() {
    let tree = Tree::new();
    tree.setter("new --contest").exits(0);
    let check = |schema: &str, file: &std::path::Path| {
        Ran::of(
            tree.command_for("check-jsonschema")
                .args(["--schemafile", schema])
                .arg(file),
        )
    };
    for problem in std::fs::read_dir(checkout().join("problems"))
        .unwrap()
        .flatten()
        .filter(|entry| entry.path().is_dir())
    {
        check(
            ".setter/problem.schema.json",
            &problem.path().join("problem.toml"),
        )
        .exits(0);
    }
    check(".setter/setter.schema.json", &tree.path("setter.toml")).exits(0);
    tree.edit("problems/example/problem.toml", "memory", "memroy");
    check(
        ".setter/problem.schema.json",
        &tree.path("problems/example/problem.toml"),
    )
    .exits(1)
    .says("memroy");
}
