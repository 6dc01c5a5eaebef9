//! Whose fault an interactive run is does not depend on timing.

use crate::judge::{Judge, as_each_user};

/// Asks once, and accepts `3`.
const INTERACTOR: &str = r#"#include <stdio.h>
int main(void) {
    int reply;
    puts("1 2");
    fflush(stdout);
    if (scanf("%d", &reply) == 1 && reply == 3) return 42;
    puts("-1");
    return 43;
}
"#;

fn set_up(judge: &Judge, tests: usize, limits: &str) {
    judge.write("problem/interactor.c", INTERACTOR);
    judge.configure(&format!(
        "[limits]\n{limits}\n[output]\ninteractor = \"interactor.c\""
    ));
    for test in 1..tests {
        judge.write(
            &format!("problem/tests/secret/{test}.in"),
            &format!("{test}\n"),
        );
    }
}

#[test]
fn a_crash_comes_before_the_interactors_end_of_file_200_times() {
    let judge = Judge::new(None);
    set_up(&judge, 200, "");
    assert_eq!(judge.expect("RTE", "abort();").verdicts(), ["RTE"; 200]);
}

#[test]
fn a_rejection_comes_before_the_crash_that_it_causes_200_times() {
    let body = r#"int a, b, next;
                  scanf("%d %d", &a, &b);
                  puts("4");
                  fflush(stdout);
                  assert(scanf("%d", &next) == 1 && next > 0);"#;
    let judge = Judge::new(None);
    set_up(&judge, 200, "");
    assert_eq!(judge.expect("WA", body).verdicts(), ["WA"; 200]);
}

#[test]
fn a_rejected_solution_is_stopped_at_once() {
    as_each_user(|judge| {
        set_up(judge, 1, "time = 30");
        let run = judge.expect("WA", r#"puts("4"); fflush(stdout); for (;;) spin(1);"#);
        assert!(run.cpu_ms() < 15_000.0);
        judge.expect("WA", "exit(0);");
    });
}

#[test]
fn a_solution_may_go_on_writing_after_it_was_accepted() {
    let body = r#"puts("3");
                  fflush(stdout);
                  while (getchar() != EOF) {}
                  assert(printf("%*s", 1 << 20, "") == 1 << 20);"#;
    as_each_user(|judge| {
        set_up(judge, 1, "");
        judge.expect("AC", body);
    });
}

#[test]
fn when_both_wait_the_solution_is_told_to_flush() {
    as_each_user(|judge| {
        set_up(judge, 1, "time = \"100ms\"");
        let body = r#"puts("3"); while (read(0, &argc, 1) > 0) {}"#;
        judge.expect("TLE", body).says("flush");
    });
}
