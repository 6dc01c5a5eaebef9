//! All that depends on an edit runs again, and nothing else.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;

use crate::support::Tree;
use crate::{actions, problem, results};

const SOLVES: [&str; 3] = [
    "solve with solutions/helped.c",
    "solve with solutions/sum.c",
    "solve with solutions/wrong.c",
];

fn verified() -> Tree {
    let tree = problem();
    tree.setter("verify p --accept").exits(0);
    tree
}

#[test]
fn each_edit_reruns_just_what_reads_it() {
    let tree = verified();
    assert_eq!(actions(&tree, ""), [""; 0]);
    tree.setter("verify p").says("* from the cache");

    tree.edit("p/solutions/add.h", "a + b", "b + a");
    assert_eq!(actions(&tree, ""), ["build solutions/helped.c", SOLVES[0]]);
    tree.edit("p/solutions/add.h", "b + a", "(b + a)")
        .setter("verify p --explain")
        .says("build p/solutions/helped.c because add.h changed");

    tree.edit("p/problem.toml", "\"2s\"", "\"3s\"");
    assert_eq!(actions(&tree, ""), SOLVES);

    tree.edit("p/problem.toml", "MAX = 100", "MAX = 99");
    assert_eq!(
        actions(&tree, ""),
        [
            "build validator.c",
            "generate with generators/padded.c",
            "validate with validator.c"
        ]
    );

    tree.write("p/solutions/unused.h", "")
        .write("p/statement.md", "Add.\n")
        .edit("p/problem.toml", "\"Sum\"", "\"Total\"");
    assert_eq!(actions(&tree, ""), [""; 0]);

    tree.write("p/tests/secret/new.in", "8 9\n");
    assert_eq!(
        actions(&tree, ""),
        [SOLVES[0], SOLVES[1], "validate with validator.c"]
    );
}

#[test]
fn an_imported_module_counts_in_python_and_rust() {
    for (main, source, module, text) in [
        (
            "main.py",
            "from lib import (\n    three,  # (a note)\n)\nprint(three.N)\n",
            "lib/three.py",
            "N = 3\n",
        ),
        (
            "main.rs",
            "mod three;\nfn main() { println!(\"{}\", three::N); }\n",
            "three.rs",
            "pub const N: u8 = 3;\n",
        ),
    ] {
        let tree = Tree::with_sum("");
        tree.write(main, source)
            .write(module, text)
            .setter(&format!("run p {main}"))
            .exits(0);
        tree.edit(module, "3", "4")
            .setter(&format!("run p {main}"))
            .exits(1)
            .says("found \"4\"");
    }
}

#[test]
fn a_flag_or_a_compiler_version_reruns_that_language() {
    let tree = Tree::with_sum("accepted = [\"solutions/a.py\"]").with_own_cache();
    tree.write("p/solutions/a.py", "print(3)\n")
        .write("version", "1\n");
    let wrapper = format!(
        "#!/bin/sh\nif [ \"$1\" = --version ]; then cat '{}'; else exec /usr/bin/gcc \"$@\"; fi\n",
        tree.path("version").display()
    );
    tree.write("bin/gcc", wrapper);
    fs::set_permissions(tree.path("bin/gcc"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!(
        "{}:{}",
        tree.path("bin").display(),
        std::env::var("PATH").unwrap()
    );
    let tree = tree.with_env("PATH", &path);
    tree.setter("verify p --accept").exits(0);

    tree.write("version", "2\n")
        .setter("verify p --explain")
        .exits(0)
        .says("sum.c because the version of gcc changed")
        .never_says("a.py because");
    tree.write("setter.toml", "[languages.c]\nflags = [\"-O1\"]\n");
    assert_eq!(actions(&tree, ""), ["build solutions/sum.c", SOLVES[1]]);
}

#[test]
fn an_edit_that_keeps_size_and_time_is_seen() {
    let tree = verified();
    for (file, old, new) in [
        ("p/solutions/add.h", "a + b", "a - b"),
        ("p/tests/secret/typed.in", "4 5", "4 6"),
    ] {
        // Until a file's stamp has settled it is hashed every time, which would prove nothing.
        std::thread::sleep(std::time::Duration::from_millis(100));
        tree.setter("verify p").exits(0);
        let modified = fs::metadata(tree.path(file)).unwrap().modified().unwrap();
        tree.edit(file, old, new);
        File::open(tree.path(file))
            .unwrap()
            .set_modified(modified)
            .unwrap();
        tree.setter("verify p").exits(1);
        tree.edit(file, new, old);
    }
}

#[test]
fn undoing_an_edit_gives_the_first_result_without_running() {
    let tree = verified();
    let first = results(&tree.setter("verify p --json"));
    tree.edit("p/solutions/add.h", "a + b", "a - b")
        .setter("verify p")
        .exits(1);
    tree.edit("p/solutions/add.h", "a - b", "a + b");
    assert_eq!(actions(&tree, ""), [""; 0]);
    assert_eq!(results(&tree.setter("verify p --json")), first);
}

#[test]
fn a_check_that_one_run_skipped_is_made_by_the_next() {
    let tree = problem();
    tree.write("p/tests/secret/invalid.in", "101 1\n")
        .setter("run p solutions/sum.c")
        .exits(0);
    tree.setter("verify p --accept")
        .exits(1)
        .says("secret/invalid is invalid");
    assert_eq!(actions(&tree, "--all"), [SOLVES[2]]);
}

#[test]
fn no_cache_recomputes_everything_and_stores_nothing() {
    let tree = problem();
    let everything = actions(&tree, "--no-cache");
    assert_eq!(tree.setter("cache --json").json()["bytes"], 0);
    assert_eq!(actions(&tree, ""), everything);
    assert_eq!(actions(&tree, "--no-cache"), everything);
}

#[test]
fn another_kind_of_machine_reuses_all_but_measurements() {
    let tree = verified();
    tree.copy(&tree.path("p"), "elsewhere/p");
    tree.setter("verify elsewhere --explain")
        .exits(0)
        .never_says("with ")
        .never_says("build ");
    assert_eq!(
        actions(&tree.with_env("SETTER_MACHINE", "another"), ""),
        SOLVES
    );
}

#[test]
fn a_header_that_was_missing_is_looked_for_again() {
    let tree = Tree::with_sum("");
    tree.write("x.c", "#include <not_installed.h>\n");
    tree.setter("run p x.c").exits(1).never_says("builds/");
    tree.setter("run p x.c --explain").says("build x.c");
}

#[test]
fn a_recipe_that_fails_is_tried_again() {
    let spec = "[input]\nlayout = \"a b\"\nconstraints = [\"1 <= a, b <= 9\"]\n\
        [[generate]]\nname = \"changed\"\nfrom = \"not valid\"\nsteps = [\"change 1\"]";
    let tree = Tree::with_sum(spec).with_own_cache();
    for _ in 0..2 {
        tree.setter("verify p --explain")
            .exits(1)
            .says("draw an input of p on secret/changed")
            .says("gives no valid input within `generator-time`");
    }
}
