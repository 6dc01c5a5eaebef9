//! The path that macOS takes, with no Landlock, seccomp or `/proc`.

use crate::judge::{Judge, Run, program};

#[track_caller]
fn expect(judge: &Judge, verdict: &str, body: &str) -> Run {
    let mut command = judge.submit(&program(body));
    Run::of(command.env("SETTER_SANDBOX_WITHOUT", "linux")).is(verdict)
}

#[test]
fn it_gives_every_verdict() {
    let judge = Judge::new(None);
    judge.limit("time = \"200ms\"\nmemory = \"64MiB\"\noutput = \"1MiB\"");
    // A confined program could not do this.
    let reads = format!("assert(fopen({:?}, \"r\"));", judge.path("setter.toml"));
    expect(&judge, "AC", &reads);
    expect(&judge, "WA", "puts(\"4\");");
    expect(&judge, "RTE", "abort();").says("SIGABRT");
    expect(&judge, "TLE", "for (;;) spin(1000);");
    expect(&judge, "TLE", "pause();");
    expect(&judge, "MLE", "touch(100);");
    expect(&judge, "OLE", "for (;;) puts(\"3\");");
    expect(&judge, "AC", "volatile char big[32 << 20]; big[0] = 1;");
}

#[test]
fn a_child_dies_with_the_program() {
    let judge = Judge::new(None);
    let mark = judge.path("child");
    let body = format!(
        "int child = fork(); if (!child) pause(); fprintf(fopen({mark:?}, \"w\"), \"%d\", child);"
    );
    expect(&judge, "AC", &body);
    let child = std::fs::read_to_string(mark).unwrap();
    let is_dead = || match std::fs::read_to_string(format!("/proc/{child}/stat")) {
        Ok(stat) => stat.contains(") Z "),
        Err(_) => true,
    };
    let start = std::time::Instant::now();
    while !is_dead() {
        assert!(start.elapsed().as_secs() < 10, "the child still runs");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}

#[test]
fn it_holds_a_dialogue() {
    let judge = Judge::new(None);
    let interactor = "echo 1 2; read sum; [ \"$sum\" = 3 ] && exit 42; exit 43";
    judge.write("problem/interactor.sh", interactor);
    judge.configure("[output]\ninteractor = \"interactor.sh\"");
    expect(&judge, "AC", "getchar();");
    expect(&judge, "WA", "puts(\"4\"); fflush(stdout); pause();");
    expect(&judge, "RTE", "getchar(); abort();");
}
