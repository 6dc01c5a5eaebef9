//! CPU time and wall time.

use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

use crate::judge::{Judge, as_each_user};

#[test]
fn the_time_of_threads_is_added_up() {
    let body = "void *work(void *unused) { spin(50); return unused; }
                pthread_t threads[4];
                for (int i = 0; i < 4; i++) assert(!pthread_create(&threads[i], 0, work, 0));
                for (int i = 0; i < 4; i++) pthread_join(threads[i], 0);";
    as_each_user(|judge| {
        assert!(judge.expect("AC", body).cpu_ms() >= 195.0);
        judge.limit("time = \"120ms\"");
        judge.expect("TLE", body);
    });
}

#[test]
fn the_time_of_children_counts_even_if_nobody_waits_for_them() {
    let children = "int ends[2];
                    pipe(ends);
                    for (int i = 0; i < 2; i++) if (!fork()) { spin(100); _exit(0); }
                    close(ends[1]);
                    read(ends[0], ends, 1);";
    as_each_user(|judge| {
        assert!(judge.expect("AC", children).cpu_ms() >= 195.0);
        // The kernel keeps no record of these, so only what was seen of them counts.
        judge.limit("time = \"50ms\"");
        let unrecorded = "signal(SIGCHLD, SIG_IGN);
                          for (int i = 0; i < 20; i++) {
                              if (!fork()) { spin(40); _exit(0); }
                              wait(0);
                          }";
        judge.expect("TLE", unrecorded);
    });
}

#[test]
fn spinning_and_sleeping_are_both_too_slow() {
    as_each_user(|judge| {
        judge.limit("time = \"100ms\"");
        judge.expect("TLE", "for (;;) spin(1);");
        assert!(judge.expect("TLE", "pause();").cpu_ms() < 100.0);
    });
}

#[test]
fn waiting_for_a_core_does_not_count() {
    // At the lowest priority, beside a busy process on the same core, its 25 ms take longer than the wall limit.
    let body = "int size_policy_flags_nice[12] = {48, 0, 0, 0, 19};
                assert(!syscall(SYS_sched_setattr, 0, size_policy_flags_nice, 0));
                spin(25);";
    let judge = Judge::new(None);
    judge.limit("time = \"100ms\"");
    judge.expect("AC", body);
    judge.write("problem/tests/sample/1.in", "2 1\n");

    let mut one_core = CpuSet::new();
    one_core.set(sched_getcpu());
    sched_setaffinity(None, &one_core).unwrap();
    let busy = ["2", "sh", "-c", "while :; do :; done"];
    let mut neighbour = judge.command("timeout").args(busy).spawn().unwrap();
    judge.expect("AC", body);
    neighbour.wait().unwrap();
}
