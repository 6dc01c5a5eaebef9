//! A search forks programs that it has started once. A fork knows itself by its control socket.

#![cfg(target_os = "linux")]

use crate::support::Tree;

const INPUT: &str = "[input]\nlayout = \"a b\"\nconstraints = [\"1 <= a <= 99\", \"1 <= b <= 99\"]";

/// Right solutions that, in a fork, also try to create the file `MARK`.
const MARKING: [(&str, &str); 3] = [
    (
        "a.c",
        r#"#include <stdio.h>
        #include <unistd.h>
        int main(void) {
            int a, b;
            if (dup(63) >= 0) fopen("MARK", "w");
            scanf("%d %d", &a, &b), printf("%d\n", a + b);
        }"#,
    ),
    (
        "a.rs",
        r#"fn main() {
            if std::fs::read_link("/proc/self/fd/63").is_ok() { let _ = std::fs::write("MARK", ""); }
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            println!("{}", text.split_whitespace().map(|x| x.parse::<i32>().unwrap()).sum::<i32>());
        }"#,
    ),
    (
        "a.py",
        "import contextlib, os
with contextlib.suppress(OSError):
    os.dup(63), open('MARK', 'w')
print(sum(map(int, input().split())))",
    ),
];

/// Whether a fork of this solution could create a file outside its folder.
fn marks(without: &str, (file, source): (&str, &str)) -> bool {
    let tree = Tree::with_sum(INPUT).with_env("SETTER_SANDBOX_WITHOUT", without);
    let mark = tree.path("mark");
    tree.write(file, source.replace("MARK", mark.to_str().unwrap()));
    tree.setter(&format!("stress p {file} --inputs 40 --for 60s --seed 1"))
        .exits(0);
    mark.exists()
}

#[test]
fn c_rust_and_python_are_forked_and_stay_confined() {
    for solution in MARKING {
        assert!(marks("landlock", solution), "{} was not forked", solution.0);
        assert!(!marks("", solution), "{} was not confined", solution.0);
    }
}

#[test]
fn the_portable_sandbox_forks_too() {
    assert!(marks("linux", MARKING[0]));
}

#[test]
fn a_fork_that_crashes_spins_or_waits_is_run_again_in_the_ordinary_way() {
    let tree = Tree::with_sum(INPUT);
    for fault in [
        "abort()",
        "for (;;) dup(-1)",
        "kill(getppid(), SIGKILL), pause()",
    ] {
        let source = MARKING[0].1.replace("fopen(\"MARK\", \"w\")", fault);
        let headers = "#include <signal.h>\n#include <stdlib.h>";
        tree.write("a.c", format!("{headers}\n{source}"));
        tree.setter("stress p a.c --inputs 20 --for 60s --seed 1 -j1")
            .exits(0);
    }
}
