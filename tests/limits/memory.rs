//! What counts as a program's memory.

use crate::judge::{Run, as_each_user, program};

#[test]
fn the_stack_may_use_the_whole_memory_limit() {
    let descend = |depth: &str| {
        program(&format!(
            "int descend(long depth) {{
                 volatile char frame[1024];
                 frame[0] = 1;
                 return depth ? descend(depth - 1) + frame[0] : 0;
             }}
             descend({depth});"
        ))
    };
    as_each_user(|judge| {
        judge.limit("memory = \"128MiB\"\ntime = 5");
        let run = Run::of(&mut judge.submit(&descend("100 << 10"))).is("AC");
        assert!(run.memory_mib() >= 100);
        Run::of(&mut judge.submit(&descend("1L << 40"))).is("MLE");
    });
}

#[test]
fn touching_too_much_is_mle_however_the_program_ends() {
    as_each_user(|judge| {
        judge.limit("memory = \"32MiB\"");
        judge.expect("MLE", "touch(512);");
        judge.expect("MLE", "touch(33); abort();");
    });
}

#[test]
fn memory_that_is_declared_and_not_touched_is_free() {
    as_each_user(|judge| {
        let body = "static volatile char array[1 << 30];
                    for (int i = 0; i < 1 << 20; i++) array[i] = 1;";
        assert!(judge.expect("AC", body).memory_mib() < 16);
    });
}

#[test]
fn children_add_up_but_shared_pages_count_once() {
    as_each_user(|judge| {
        judge.limit("memory = \"48MiB\"");
        let own = "for (int i = 0; i < 3; i++) if (!fork()) { touch(24); pause(); }
                   pause();";
        judge.expect("MLE", own);
        let shared = "touch(24);
                      for (int i = 0; i < 3; i++) if (!fork()) pause();
                      usleep(200000);";
        judge.expect("AC", shared);
    });
}

#[test]
fn a_large_input_is_not_the_programs_memory() {
    as_each_user(|judge| {
        judge.limit("memory = \"64MiB\"\ntime = 5");
        let line = format!("{}\n", "1".repeat(1023));
        judge.write("problem/tests/sample/1.in", &line.repeat(200 << 10));
        let streamed = r#"static char buffer[1 << 16];
            int input = open("/dev/stdin", O_RDONLY);
            long total = 0, got;
            while ((got = read(input, buffer, sizeof buffer)) > 0) total += got;
            assert(total == 200 << 20);"#;
        assert!(judge.expect("AC", streamed).memory_mib() < 16);
        let mapped = "volatile char *input = mmap(0, 200 << 20, PROT_READ, MAP_PRIVATE, 0, 0);
                      for (int i = 0; i < 200 << 20; i += 1024) assert(input[i] == '1');
                      usleep(200000);";
        judge.expect("AC", mapped);
    });
}

#[test]
fn a_tiny_program_is_not_charged_for_the_harness() {
    as_each_user(|judge| {
        // The harness holds this file in memory, as part of a program that it never runs.
        let ballast = format!("echo 3; exit\n{}", "#".repeat(32 << 20));
        judge.write("problem/solutions/right.sh", &ballast);
        let peak = judge.expect("AC", "").memory_mib();
        assert!(peak < 4, "{peak} MiB");
    });
}
