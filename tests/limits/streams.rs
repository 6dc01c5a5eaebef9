//! Standard streams, files written, and how a program ends.

use std::fs::File;
use std::time::Duration;

use crate::judge::{Judge, as_each_user};

#[test]
fn a_crash_is_named() {
    as_each_user(|judge| {
        let crash = judge.expect("RTE", "volatile int *volatile null = 0; *null = 1;");
        crash.says("SIGSEGV");
        judge.expect("RTE", "abort();").says("SIGABRT");
        let status = judge.expect("RTE", "puts(\"3\"); exit(3);");
        status.says("exit status 3");
    });
}

#[test]
fn a_kill_is_not_mistaken_for_a_limit() {
    as_each_user(|judge| drop(judge.expect("RTE", "raise(SIGKILL);").says("SIGKILL")));
}

#[test]
fn a_compile_error_carries_the_compilers_message() {
    as_each_user(|judge| drop(judge.expect("CE", "no_such_name = 1;").says("no_such_name")));
}

#[test]
fn endless_output_is_cut_off_wherever_it_goes() {
    as_each_user(|judge| {
        judge.limit("output = \"1MiB\"\ntime = 10");
        judge.expect("OLE", "for (;;) puts(\"3\");");
        let one_file = r#"signal(SIGXFSZ, SIG_IGN);
                          FILE *file = fopen("log", "w");
                          while (fputs("more and more", file) >= 0) {}
                          exit(1);"#;
        judge.expect("OLE", one_file);
        let many_files = r#"static char block[1 << 20], name[16];
                            for (int i = 0; i < 400; i++) {
                                sprintf(name, "%d", i);
                                write(creat(name, 0600), block, sizeof block);
                                usleep(1000);
                            }"#;
        judge.expect("OLE", many_files);
    });
}

#[test]
fn output_of_exactly_the_limit_fits() {
    as_each_user(|judge| {
        judge.limit("output = \"1MiB\"");
        judge.expect("AC", r#"printf("%*s", (1 << 20) - 2, "");"#);
        judge.expect("OLE", r#"printf("%*s", (1 << 20) - 1, "");"#);
    });
}

#[test]
fn standard_error_never_blocks() {
    let body = "static char block[10000];
                for (int i = 0; i < 1000; i++) assert(write(2, block, sizeof block) == sizeof block);";
    as_each_user(|judge| drop(judge.expect("AC", body)));
}

#[test]
fn the_input_is_a_file_that_cannot_be_changed() {
    let body = r#"char first;
                  assert(lseek(0, 0, SEEK_END) == 4);
                  assert(read(open("/dev/stdin", O_RDONLY), &first, 1) == 1 && first == '1');
                  assert(pwrite(0, "9", 1, 0) < 0);
                  assert(write(open("/dev/stdin", O_WRONLY), "9", 1) < 0);"#;
    as_each_user(|judge| drop(judge.expect("AC", body)));
}

#[test]
fn nothing_carries_over_from_one_run_to_the_next() {
    let body = r#"assert(access("note", F_OK) < 0 && access("folder", F_OK) < 0);
                  assert(!(fcntl(1, F_GETFL) & O_NONBLOCK));
                  assert(creat("note", 0) >= 0 && !mkdir("folder", 0700));
                  assert(creat("folder/inside", 0) >= 0 && !chmod("folder", 0));
                  assert(mkdir("closed", 0300) < 0);
                  fcntl(1, F_SETFL, O_NONBLOCK);"#;
    as_each_user(|judge| {
        for test in 0..20 {
            judge.write(
                &format!("problem/tests/secret/{test}.in"),
                &format!("{test}\n"),
            );
        }
        judge.expect("AC", body);
    });
}

#[test]
fn a_program_that_is_open_for_writing_a_moment_longer_still_runs() {
    let judge = Judge::new(None);
    judge.expect("AC", "");
    // So does a process that was forked while the file was being written, until it execs.
    let cached = walkdir::WalkDir::new(judge.path("cache"))
        .into_iter()
        .flatten();
    let built = cached
        .filter(|entry| entry.file_name() == "program")
        .last()
        .unwrap();
    let writer = File::options().append(true).open(built.path()).unwrap();
    judge.write("problem/tests/sample/1.in", "2 1\n");
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(Duration::from_secs(1));
            drop(writer);
        });
        judge.expect("AC", "");
    });
}
