//! What `setter.toml` can change about languages.

use std::os::unix::fs::PermissionsExt;

use crate::judge;
use crate::support::Tree;

#[test]
fn flags_can_be_replaced() {
    let tree = Tree::with_sum("");
    tree.write(
        "a.c",
        "#include <stdio.h>\nint main(void) { puts(ANSWER); }",
    );
    judge(&tree, "a.c", "CE");
    tree.write(
        "setter.toml",
        "[languages.c]\nflags = ['-O2', '-DANSWER=\"3\"']",
    );
    judge(&tree, "a.c", "AC");
}

#[test]
fn solutions_get_the_judges_macro_unless_a_flag_undoes_it() {
    let tree = Tree::with_sum("");
    let c = "#include <stdio.h>\nint main(void) {\n#ifdef ONLINE_JUDGE\nputs(\"3\");\n#endif\n}";
    let rust = "fn main() { if cfg!(ONLINE_JUDGE) { println!(\"3\") } }";
    tree.write("a.c", c).write("a.rs", rust);
    judge(&tree, "a.c", "AC");
    judge(&tree, "a.rs", "AC");
    tree.write("setter.toml", "[languages.c]\nflags = ['-UONLINE_JUDGE']");
    judge(&tree, "a.c", "WA");
}

#[test]
fn no_program_finds_the_users_credentials() {
    let tree = Tree::with_sum("").with_own_cache();
    // The solution looks at itself and at its helper, with nothing to keep it from that.
    let looks = "env >&2; tr '\\0' '\\n' < /proc/$PPID/environ >&2; exit 1";
    tree.write("a.sh", looks).write(
        "setter.toml",
        "[languages.shell]\nversion = ['-c', 'echo asked $POLYGON_API_SECRET']",
    );
    let tree = tree
        .with_env("POLYGON_API_SECRET", "open-sesame")
        .with_env("SETTER_SANDBOX_WITHOUT", "landlock");
    judge(&tree, "a.sh", "RTE")
        .says("TMPDIR")
        .never_says("open-sesame");
    tree.setter("doctor")
        .says("asked")
        .never_says("open-sesame");
}

#[test]
fn a_language_can_be_added() {
    let tree = Tree::with_sum("");
    tree.write("sum.perl", "print eval join '+', split ' ', <>;");
    tree.setter("run p sum.perl").exits(2).says("setter.toml");
    let row = "[languages.perl]\nextensions = ['perl']\nrun = 'perl {build}/{entry}'";
    tree.write("setter.toml", row);
    judge(&tree, "sum.perl", "AC");
}

#[test]
fn a_missing_compiler_is_not_the_solutions_fault() {
    let tree = Tree::with_sum("");
    let row = "[languages.c]\nbuild = ['no-such-cc', '{sources}']\ninstall = 'ask the chief judge'";
    tree.write("setter.toml", row);
    let ran = judge(&tree, "p/solutions/sum.c", "JE");
    ran.says("no-such-cc").says("ask the chief judge");
}

#[test]
fn a_time_factor_stretches_the_limit_for_one_language() {
    let tree = Tree::with_sum("[limits]\ntime = \"100ms\"");
    let source = "#include <stdio.h>\n#include <time.h>
        int main(void) { while (clock() < CLOCKS_PER_SEC / 5) {} puts(\"3\"); }";
    tree.write("slow.c", source);
    tree.write("setter.toml", "[languages.cpp]\ntime-factor = 10");
    judge(&tree, "slow.c", "TLE");
    judge(&tree, "slow.c --language cpp", "AC");
}

#[test]
fn include_folders_serve_c_and_python() {
    let tree = Tree::with_sum("");
    tree.write("shared/answer.h", "#define ANSWER \"3\"\n");
    tree.write("shared/answer.py", "ANSWER = 3\n");
    let c = "#include <stdio.h>\n#include <answer.h>\nint main(void) { puts(ANSWER); }";
    tree.write("a.c", c);
    tree.write("a.py", "from answer import ANSWER\nprint(ANSWER)\n");
    judge(&tree, "a.c", "CE").says("answer.h");
    tree.write("setter.toml", "include = ['shared']");
    judge(&tree, "a.c", "AC");
    judge(&tree, "a.py", "AC");
}

#[test]
#[cfg(target_os = "linux")]
fn a_language_can_be_given_more_to_read() {
    let tree = Tree::with_sum("");
    let library = tree.path("library");
    tree.write("library/answer", "3\n");
    tree.write("a.sh", format!("cat {library:?}/answer\n"));
    judge(&tree, "a.sh", "RTE").says("Permission denied");
    tree.write(
        "setter.toml",
        format!("[languages.shell]\nread = [{library:?}]"),
    );
    judge(&tree, "a.sh", "AC");
}

#[test]
#[cfg(target_os = "linux")]
fn a_project_inside_a_readable_folder_stays_unreadable() {
    let tree = Tree::new();
    tree.add_sum("contest/p", "");
    tree.write("beside", "3\n");
    let row = format!("[languages.shell]\nread = [{:?}]", tree.path(""));
    tree.write("contest/setter.toml", row);
    for (file, verdict) in [("beside", "AC"), ("contest/p/tests/sample/1.ans", "RTE")] {
        tree.write("contest/a.sh", format!("cat {:?}\n", tree.path(file)));
        let ran = tree.setter("run contest/p contest/a.sh --json");
        assert_eq!(ran.json()["verdict"], verdict, "{}", ran.text());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_version_question_from_setter_toml_is_confined() {
    let tree = Tree::with_sum("");
    let mark = tree.path("mark");
    let question = format!("echo > {}", mark.display());
    tree.write(
        "setter.toml",
        format!("[languages.shell]\nversion = ['-c', {question:?}]"),
    );
    tree.write("a.sh", "echo 3\n");
    judge(&tree, "a.sh", "AC");
    assert!(!mark.exists());
}

#[test]
fn a_wrapper_with_no_compiler_behind_it_counts_as_missing() {
    let tree = Tree::with_sum("");
    let wrapper = tree.path("wrapper");
    tree.write("wrapper", "#!/bin/sh\nexec no-such-cc\n");
    std::fs::set_permissions(&wrapper, PermissionsExt::from_mode(0o755)).unwrap();
    tree.write(
        "setter.toml",
        format!("[languages.c]\nbuild = [{wrapper:?}]"),
    );
    judge(&tree, "p/solutions/sum.c", "JE").says("install gcc");
}

#[test]
fn an_unknown_language_to_use_is_an_error() {
    let tree = Tree::with_sum("");
    tree.write("setter.toml", "[languages.c]\nuses = ['pyhton']");
    tree.setter("verify p")
        .exits(2)
        .says("unknown language `pyhton`")
        .says("`python`");
}

#[test]
fn each_tree_keeps_its_own_time_factor() {
    let tree = Tree::new();
    for factor in [2, 3] {
        tree.add_sum(&format!("{factor}/p"), "");
        tree.write(
            &format!("{factor}/setter.toml"),
            format!("[languages.c]\ntime-factor = {factor}"),
        );
    }
    let report = tree.setter("verify --accept --json").exits(0).json();
    let limits =
        [0, 1].map(|problem| &report["problems"][problem]["solutions"][0]["time_limit_ms"]);
    assert_eq!(limits, [2000.0, 3000.0]);
}

#[test]
fn the_compiler_behind_ccache_is_used() {
    let tree = Tree::with_sum("");
    tree.write("ccache", "#!/bin/sh\nexit 1\n")
        .write("links/.keep", "");
    std::fs::set_permissions(tree.path("ccache"), PermissionsExt::from_mode(0o755)).unwrap();
    std::os::unix::fs::symlink("../ccache", tree.path("links/gcc")).unwrap();
    let path = format!(
        "{}:{}",
        tree.path("links").display(),
        std::env::var("PATH").unwrap()
    );
    judge(&tree.with_env("PATH", &path), "p/solutions/sum.c", "AC");
}
