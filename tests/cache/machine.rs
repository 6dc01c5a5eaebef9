//! The machine's trouble is an error of the tool, and leaves nothing in the cache.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;

use crate::support::{Ran, Tree};

/// Runs a bash script in which `$0` is setter.
fn script(tree: &Tree, wrapper: &[&str], text: &str) -> Ran {
    let mut command = tree.command_for("env");
    let shell = ["bash", "-c", text, env!("CARGO_BIN_EXE_setter")];
    Ran::of(command.args(wrapper).args(shell))
}

fn under(tree: &Tree, ulimit: &str, args: &str) -> Ran {
    script(tree, &[], &format!("ulimit {ulimit} && exec \"$0\" {args}"))
}

#[test]
#[cfg(target_os = "linux")]
fn a_small_stack_is_named_only_where_it_may_be_the_cause() {
    let tree = Tree::with_sum("").with_own_cache();
    let deep = "#include <stdio.h>
        int main(void) { volatile char big[64 << 20]; big[0] = 3; printf(\"%d\\n\", big[0]); }";
    tree.write("deep.c", deep).write("exits.sh", "exit 1");
    under(&tree, "-s 8192", "verify p --accept").exits(0);
    under(&tree, "-s 8192", "run p exits.sh").says("RTE");
    under(&tree, "-s 8192", "run p deep.c")
        .says("ulimit -s")
        .never_says("RTE");
    under(&tree, "-Ss 8192", "run p deep.c").exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_hard_limit_is_named_and_a_soft_one_is_lifted() {
    let tree = Tree::with_sum("");
    tree.write("a.sh", "echo 3");
    for (option, value) in [("v", 200_000), ("d", 200_000), ("f", 1024), ("n", 32)] {
        under(
            &tree,
            &format!("-{option} {value}"),
            "run p a.sh -j1 --no-cache",
        )
        .says(&format!("ulimit -{option}"))
        .never_says("RTE")
        .never_says("not installed");
        under(
            &tree,
            &format!("-S{option} {value}"),
            "run p a.sh --no-cache",
        )
        .exits(0);
    }
}

/// `setter` as a user who is not root, since root may write anywhere and start any number of processes.
fn as_ordinary_user(tree: &Tree, before: &str, args: &str) -> Ran {
    let mut command = tree.command_for("/bin/bash");
    if rustix::process::geteuid().is_root() {
        fs::set_permissions(tree.path(""), PermissionsExt::from_mode(0o755)).unwrap();
        command.uid(65534).gid(65534).env("PATH", "/usr/bin:/bin");
    }
    // That user may not be able to reach the binary by its path.
    command.stdin(fs::File::open(env!("CARGO_BIN_EXE_setter")).unwrap());
    Ran::of(command.args(["-c", &format!("{before} exec /proc/self/fd/0 {args}")]))
}

#[test]
#[cfg(target_os = "linux")]
fn too_few_processes_are_named() {
    let tree = Tree::with_sum("").with_own_cache();
    as_ordinary_user(&tree, "ulimit -u 200;", "verify p --no-cache")
        .exits(2)
        .says("ulimit -u");
}

#[test]
#[cfg(target_os = "linux")]
fn no_cache_needs_no_cache_folder_to_write_in() {
    let tree = Tree::with_sum("").with_own_cache();
    tree.write("a.sh", "echo 3");
    fs::create_dir(tree.path(".cache")).unwrap();
    fs::set_permissions(tree.path(".cache"), PermissionsExt::from_mode(0o555)).unwrap();
    as_ordinary_user(&tree, "", "run p a.sh")
        .exits(2)
        .says("--no-cache");
    as_ordinary_user(&tree, "", "run p a.sh --no-cache").exits(0);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs unshare, and the right to mount in a user namespace"]
fn a_full_disk_gives_no_answer_and_no_verdict() {
    let tree = Tree::with_sum("[output]\nfile = \"out.txt\"").with_own_cache();
    let careless = "#include <stdio.h>
        int main(void) { int a, b; scanf(\"%d %d\", &a, &b); fprintf(fopen(\"out.txt\", \"w\"), \"%d\\n\", a + b); }";
    tree.write("p/solutions/sum.c", careless);
    let steps = r#"
        mkdir .cache && mount -t tmpfs -o size=16m none .cache && "$0" verify p --accept || exit 9
        echo 3 4 > p/tests/sample/2.in
        cat /dev/zero > .cache/filler
        "$0" verify p --accept && exit 8
        rm .cache/filler
        echo "answer $("$0" generate p --test sample/2 --answer)""#;
    script(&tree, &["unshare", "-rm"], steps)
        .exits(0)
        .says("cache is full")
        .says("answer 7");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs unshare, and the right to mount in a user namespace"]
fn a_kill_for_lack_of_memory_is_no_verdict() {
    // A file of ours stands for the kernel's count, and the program raises it as the kernel would.
    let tree = Tree::with_sum("").with_env("SETTER_SANDBOX_WITHOUT", "landlock");
    let raises = format!("echo oom_kill 1 > {:?}; kill -9 $$", tree.path("counts"));
    tree.write("counts", "oom_kill 0\n")
        .write("own.sh", "kill -9 $$")
        .write("killed.sh", raises);
    let run = |file: &str| {
        let steps = format!("mount --bind counts /proc/vmstat && \"$0\" run p {file}");
        script(&tree, &["unshare", "-rm"], &steps)
    };
    run("own.sh").says("RTE");
    run("killed.sh").says("ran out of memory").never_says("RTE");
}
