//! No process outlives its run. Programs here end by themselves within a minute, should that fail.

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal};

use crate::judge::{Judge, Run, as_each_user, program};

const DAEMON: &str = "if (!fork()) {
                          setsid();
                          if (!fork()) { signal(SIGTERM, SIG_IGN); alarm(60); for (;;) usleep(1000); }
                          _exit(0);
                      }
                      wait(0);";

/// How many processes run the submitted program, which is built somewhere in the judge's cache.
fn alive(judge: &Judge) -> usize {
    let cache = judge.path("cache");
    let executables = (fs::read_dir("/proc").unwrap())
        .filter_map(|entry| fs::read_link(entry.ok()?.path().join("exe")).ok());
    executables
        .filter(|path| Path::starts_with(path, &cache))
        .count()
}

#[track_caller]
fn wait_until(holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(40));
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn children_die_with_the_first_process() {
    as_each_user(|judge| {
        judge.expect("AC", "if (!fork()) { alarm(60); for (;;) spin(1); }");
        assert_eq!(alive(judge), 0);
        judge.expect("AC", DAEMON);
        assert_eq!(alive(judge), 0);
    });
}

#[test]
fn a_child_that_leaves_its_group_is_found_without_seccomp() {
    as_each_user(|judge| {
        let mut command = judge.submit(&program(DAEMON));
        Run::of(command.env("SETTER_SANDBOX_WITHOUT", "seccomp")).is("AC");
        assert_eq!(alive(judge), 0);
    });
}

#[test]
fn programs_die_when_the_harness_is_interrupted_or_killed() {
    as_each_user(|judge| {
        judge.limit("time = 60");
        for signal in [Signal::INT, Signal::KILL] {
            let mut command = judge.submit(&program(&format!("{DAEMON} sleep(60);")));
            command.stdout(Stdio::null()).process_group(0);
            let mut harness = command.spawn().unwrap();
            wait_until(|| alive(judge) >= 2);
            rustix::process::kill_process_group(Pid::from_child(&harness), signal).unwrap();
            assert!(!harness.wait().unwrap().success());
            wait_until(|| alive(judge) == 0);
        }
    });
}

#[test]
fn a_crowd_of_processes_is_stopped() {
    let body = "for (int i = 0; i < 140; i++) if (!fork()) break;
                sleep(60);";
    as_each_user(|judge| {
        judge.expect("RTE", body).says("more than 128 processes");
        assert_eq!(alive(judge), 0);
    });
}
