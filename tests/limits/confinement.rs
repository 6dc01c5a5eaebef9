//! What a program cannot reach. Each target is a file, listener or process that the test made itself.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::MetadataExt;

use crate::judge::{Judge, Run, as_each_user, program};

/// Judges `body` as this kernel confines it, and as one before Linux 6.12 would.
fn holds_on_old_kernels_too(judge: &Judge, body: &str) {
    judge.expect("AC", body);
    let mut command = judge.submit(&program(&format!("{body} /* not from the cache */")));
    Run::of(command.env("SETTER_SANDBOX_WITHOUT", "landlock-signals")).is("AC");
}

#[test]
fn files_outside_its_folder_cannot_be_read_or_changed() {
    as_each_user(|judge| {
        let answer = judge.path("problem/tests/sample/1.ans");
        let fresh = judge.path("fresh");
        let state = || fs::metadata(&answer).map(|file| (file.mode(), file.ctime_nsec()));
        let before = state().unwrap();
        let body = format!(
            r#"const char *answer = {answer:?};
               assert(open(answer, O_RDONLY) < 0 && errno == EACCES);
               assert(open(answer, O_WRONLY) < 0);
               assert(open(answer, O_RDONLY | O_TRUNC) < 0);
               assert(truncate(answer, 0) < 0);
               assert(unlink(answer) < 0);
               assert(rename(answer, "taken") < 0);
               assert(link(answer, "linked") < 0);
               assert(chmod(answer, 0777) < 0);
               assert(chown(answer, getuid(), getgid()) < 0);
               assert(utimensat(AT_FDCWD, answer, 0, 0) < 0);
               assert(!symlink(answer, "pointer"));
               assert(open("pointer", O_RDONLY) < 0 && chmod("pointer", 0777) < 0);
               assert(creat({fresh:?}, 0600) < 0 && mkdir({fresh:?}, 0700) < 0);"#
        );
        judge.expect("AC", &body);
        assert_eq!(state().unwrap(), before);
        assert!(!fresh.exists());
    });
}

#[test]
fn its_own_folder_is_its_own() {
    let body = r#"struct stat seen;
                  struct timespec times[2] = {{5, 0}, {5, 0}};
                  int file = creat("a", 0600);
                  assert(!mkdir("d", 0700) && !rename("a", "d/b"));
                  assert(!fchmod(file, 0640) && !chmod("d/b", 0750) && !futimens(file, times));
                  assert(!stat("d/b", &seen) && (seen.st_mode & 0777) == 0750 && seen.st_mtime == 5);"#;
    as_each_user(|judge| drop(judge.expect("AC", body)));
}

#[test]
fn the_compiler_cannot_read_the_answer_either() {
    as_each_user(|judge| {
        let answer = judge.path("problem/tests/sample/1.ans");
        let body = format!(r#"asm(".data\n.incbin \"{}\"\n.text");"#, answer.display());
        judge.expect("CE", &body).says("1.ans");
    });
}

#[test]
fn it_cannot_connect_to_a_server() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let port = server.local_addr().unwrap().port();
    let source = program(&format!(
        "struct sockaddr_in server = {{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}};
         int own = socket(AF_INET, SOCK_STREAM, 0);
         assert(own < 0 && errno == EACCES);
         assert(connect(own, (void *)&server, sizeof server) < 0);"
    ));
    let source = source.replace("<assert.h>", "<assert.h>\n#include <netinet/in.h>");
    as_each_user(|judge| drop(Run::of(&mut judge.submit(&source)).is("AC")));
    assert!(server.accept().is_err());
}

#[test]
fn it_cannot_signal_or_look_into_another_process() {
    as_each_user(|judge| {
        let mut other = judge.command("sleep").arg("120").spawn().unwrap();
        let pid = other.id();
        let body = format!(
            r#"assert(kill({pid}, SIGTERM) < 0 && errno == EPERM);
               assert(sigqueue({pid}, SIGTERM, (union sigval){{0}}) < 0);
               assert(open("/proc/{pid}/environ", O_RDONLY) < 0);
               assert(open("/proc/{pid}/mem", O_RDONLY) < 0);
               assert(open("/proc/{pid}/cwd/problem/tests/sample/1.ans", O_RDONLY) < 0);
               signal(SIGUSR1, SIG_IGN);
               assert(!raise(SIGUSR1));"#
        );
        holds_on_old_kernels_too(judge, &body);
        assert!(other.try_wait().unwrap().is_none());
        other.kill().unwrap();
        other.wait().unwrap();
    });
}

#[test]
fn it_inherits_no_variable_and_no_descriptor() {
    as_each_user(|judge| {
        let body = r#"assert(!getenv("PASSWORD"));
                      for (int i = 3; i < 100; i++) assert(fcntl(i, F_GETFD) < 0);"#;
        let file = fs::File::open(judge.path("problem/tests/sample/1.ans")).unwrap();
        rustix::io::fcntl_setfd(&file, rustix::io::FdFlags::empty()).unwrap();
        Run::of(judge.submit(&program(body)).env("PASSWORD", "swordfish")).is("AC");
    });
}

#[test]
fn limits_hold_where_nothing_is_confined() {
    as_each_user(|judge| {
        judge.limit("memory = \"32MiB\"");
        let answer = judge.path("problem/tests/sample/1.ans");
        let reads = format!("assert(open({answer:?}, O_RDONLY) >= 0);");
        for (verdict, body) in [("AC", reads.as_str()), ("MLE", "touch(512);")] {
            let mut command = judge.submit(&program(body));
            Run::of(command.env("SETTER_SANDBOX_WITHOUT", "landlock,seccomp")).is(verdict);
        }
    });
}
