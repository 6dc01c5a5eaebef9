//! The copies of a solution in a communication task reach each other only through the manager.

use crate::judge::{Judge, Run, as_each_user, program};

/// Hears a line from each copy in turn, and only then lets them end. Both lines must be `3`.
const MANAGER: &str = r#"trap '' PIPE
exec 3>"$2" 4<"$1" 5>"$4" 6<"$3"
read first <&4; echo go >&5; read second <&6
exec 3>&- 5>&-
[ "$first$second" = 33 ] && echo 1 || echo 0
"#;

fn with_manager(judge: &Judge) {
    judge.write("problem/manager.sh", MANAGER);
    let output = "[output]\nmanager = \"manager.sh\"\nprocesses = 2";
    judge.configure(&format!(
        "{output}\n[limits]\ntime = \"300ms\"\nmemory = \"64MiB\""
    ));
}

/// Copy 1 does `second` after copy 0 has done `first`, and while that is still alive.
fn in_turn(first: &str, second: &str) -> String {
    format!(
        "if (atoi(argv[1]) == 0) {{ {first} }} else {{ getchar(); {second} }}
         puts(\"3\"); fflush(stdout); while (getchar() != EOF); return 0;"
    )
}

#[test]
fn a_copy_cannot_see_the_other_in_proc_or_among_the_folders() {
    as_each_user(|judge| {
        with_manager(judge);
        let looks = r#"char path[64];
            assert(fopen("/proc/self/status", "r"));
            assert(open("..", O_RDONLY) < 0 && open("/proc", O_RDONLY) < 0);
            for (int pid = getpid() - 500; pid < getpid() + 500; pid++) {
                sprintf(path, "/proc/%d/cmdline", pid);
                assert(pid == getpid() || open(path, O_RDONLY) < 0);
                sprintf(path, "/proc/%d/cwd/note", pid);
                assert(access(path, F_OK) < 0);
            }
            assert(access("note", F_OK) < 0);"#;
        judge.expect("AC", &in_turn(r#"assert(fopen("note", "w"));"#, looks));
    });
}

#[test]
fn a_copy_cannot_lock_a_file_that_both_can_read() {
    let judge = Judge::new(None);
    with_manager(&judge);
    let locks = r#"int file = open(argv[0], O_RDONLY);
        struct flock lock = {.l_type = F_RDLCK};
        assert(file >= 0 && fcntl(file, F_SETLK, &lock) < 0 && syscall(SYS_flock, file, 1) < 0);"#;
    judge.expect("AC", &in_turn(locks, ""));
}

#[test]
fn each_copy_has_the_memory_limit_to_itself() {
    let judge = Judge::new(None);
    with_manager(&judge);
    judge.expect("AC", &in_turn("touch(40);", "touch(40);"));
    judge.expect("MLE", &in_turn("", "touch(80);"));
}

#[test]
fn nobody_waits_for_ever() {
    let judge = Judge::new(None);
    with_manager(&judge);
    judge.expect("TLE", &in_turn("getchar();", ""));
    // These never open their pipes, and so leave the manager waiting to open its own.
    judge.configure("[output]\nmanager = \"manager.sh\"\nprocesses = 2\nchannel = \"fifos\"");
    judge.expect("RTE", "abort();");
    judge.expect("WA", "");
}

#[test]
fn the_portable_sandbox_runs_copies_too() {
    let judge = Judge::new(None);
    with_manager(&judge);
    let mut command = judge.submit(&program(&in_turn("", "")));
    Run::of(command.env("SETTER_SANDBOX_WITHOUT", "linux")).is("AC");
}
