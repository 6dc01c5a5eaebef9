//! What a build reads outside the program is in its key too.

use std::os::unix::fs::PermissionsExt;

use crate::support::{Ran, Tree};

const PRINTS: &str = "#include <stdio.h>\n#include <lib/all.h>\nint main(void) { puts(ANSWER); }";

#[test]
fn a_header_that_flags_or_settings_reach() {
    for row in [
        "flags = ['-IPLACE']\nread = ['PLACE']",
        "env = { CPATH = 'PLACE' }\nread = ['PLACE']",
    ] {
        let (tree, outside) = (Tree::with_sum(""), Tree::new());
        let row = row.replace("PLACE", outside.path("").to_str().unwrap());
        tree.write("setter.toml", format!("[languages.c]\n{row}"))
            .write("a.c", PRINTS);
        outside
            .write("lib/all.h", "#include \"inner.h\"\n")
            .write("lib/inner.h", "#define ANSWER \"3\"\n");
        tree.setter("run p a.c").exits(0);
        tree.setter("run p a.c --explain").never_says("build a.c");
        outside.edit("lib/inner.h", "3", "4");
        tree.setter("run p a.c").exits(1).says("WA");
    }
}

#[test]
fn a_python_package_that_is_upgraded() {
    let (tree, outside) = (Tree::with_sum(""), Tree::new());
    let mut command = outside.command_for("python3");
    Ran::of(command.args(["-m", "venv", "--without-pip", "env"])).exits(0);
    let mut versions = std::fs::read_dir(outside.path("env/lib")).unwrap();
    let packages = versions
        .next()
        .unwrap()
        .unwrap()
        .path()
        .join("site-packages");
    let install = |text: &str| std::fs::write(packages.join("answers.py"), text).unwrap();
    let path = std::env::var("PATH").unwrap();
    let tree = tree.with_env(
        "PATH",
        &format!("{}:{path}", outside.path("env/bin").display()),
    );
    tree.write("a.py", "import answers\nprint(answers.SUM)\n");
    install("SUM = 3\n");
    tree.setter("run p a.py").exits(0);
    install("SUM = 4\n");
    tree.setter("run p a.py").exits(1).says("WA");

    // No key names what a package imports in its turn.
    install("from inner import SUM\n");
    tree.setter("run p a.py").exits(1).says("RTE");
    tree.setter("run p a.py --explain").never_says("solve with");
    std::fs::write(packages.join("inner.py"), "SUM = 3\n").unwrap();
    tree.setter("run p a.py").exits(0);
}

/// A problem whose C links `-lanswer`, and the installation of its compiler, where that library is to lie.
fn linking_a_library() -> (Tree, Tree) {
    let (tree, outside) = (Tree::with_sum(""), Tree::new());
    let (compiler, lib) = (outside.path("bin/cc"), outside.path("lib"));
    let script = format!("#!/bin/sh\nexec gcc \"$@\" -L{lib:?} -Wl,-rpath,{lib:?}\n");
    outside.write("bin/cc", script).write("lib/empty", "");
    std::fs::set_permissions(&compiler, PermissionsExt::from_mode(0o755)).unwrap();
    let build = format!("[{compiler:?}, '{{flags}}', '-o', 'program', '{{sources}}', '-lanswer']");
    let solution = "int puts(const char *); char *answer(void); int main(void) { puts(answer()); }";
    tree.write("setter.toml", format!("[languages.c]\nbuild = {build}"))
        .write("a.c", solution);
    (tree, outside)
}

fn build_library(outside: &Tree, answer: &str, script: &str) {
    outside.write(
        "answer.c",
        format!("char *answer(void) {{ return {answer:?}; }}"),
    );
    Ran::of(outside.command_for("sh").args(["-c", script])).exits(0);
}

#[test]
fn a_library_that_is_linked_by_its_name() {
    let (tree, outside) = linking_a_library();
    let archive = "gcc -c answer.c && ar rcs lib/libanswer.a answer.o";
    build_library(&outside, "3", archive);
    tree.setter("run p a.c").exits(0);
    tree.setter("run p a.c --explain").never_says("build a.c");
    build_library(&outside, "4", archive);
    tree.setter("run p a.c").exits(1).says("WA");
}

#[test]
#[cfg(target_os = "linux")]
fn a_library_that_cannot_be_linked_statically() {
    let (tree, outside) = linking_a_library();
    build_library(
        &outside,
        "3",
        "gcc -shared -fPIC -o lib/libanswer.so answer.c",
    );
    tree.setter("run p a.c").exits(0);
    tree.write("broken.c", "int main( {\n")
        .setter("run p broken.c")
        .exits(1)
        .says("does not compile");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs unshare, and the right to mount in a user namespace"]
fn a_header_that_is_installed_on_the_system() {
    let tree = Tree::with_sum("");
    tree.write("a.c", PRINTS);
    let steps = r#"
        mount -t tmpfs none /usr/local/include && mkdir /usr/local/include/lib || exit 9
        echo '#include "inner.h"' > /usr/local/include/lib/all.h
        echo '#define ANSWER "3"' > /usr/local/include/lib/inner.h
        "$0" run p a.c || exit 8
        echo '#define ANSWER "4"' > /usr/local/include/lib/inner.h
        "$0" run p a.c"#;
    let mut command = tree.command_for("unshare");
    command.args(["-rm", "bash", "-c", steps, env!("CARGO_BIN_EXE_setter")]);
    Ran::of(&mut command).exits(1).says("WA");
}
