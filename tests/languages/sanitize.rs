//! `--sanitize` finds faults that a normal build survives, and only those.

use crate::judge;
use crate::support::Tree;

#[test]
fn c_and_cpp_get_both_sanitizers() {
    let tree = Tree::with_sum("");
    let overrun = "#include <stdio.h>\n#include <stdlib.h>
        int main(int argc, char **argv) { volatile char *volatile bytes = malloc(3); bytes[argc + 2] = 1; puts(\"3\"); }";
    let overflow = "#include <cstdio>
        int main() { volatile int large = 2147483647; large = large + 1; std::puts(\"3\"); }";
    tree.write("overrun.c", overrun)
        .write("overflow.cpp", overflow);
    for (file, finding) in [
        ("overrun.c", "heap-buffer-overflow"),
        ("overflow.cpp", "signed integer overflow"),
    ] {
        judge(&tree, file, "AC");
        judge(&tree, &format!("{file} --sanitize"), "RTE").says(finding);
    }
}

#[test]
fn rust_gets_overflow_checks() {
    let tree = Tree::with_sum("");
    let source = "fn main() { println!(\"{}\", std::hint::black_box(255u8) + 4); }";
    tree.write("wraps.rs", source);
    judge(&tree, "wraps.rs", "AC");
    judge(&tree, "wraps.rs --sanitize", "RTE").says("overflow");
}

#[test]
fn verify_sanitizes_accepted_solutions_and_forgives_leaks() {
    let tree = Tree::with_sum("accepted = [\"solutions/other.c\"]");
    let leaks = "#include <stdio.h>\n#include <stdlib.h>
        int main(void) { volatile char *volatile bytes = malloc(3); bytes[2] = 1; bytes = 0; puts(\"3\"); }";
    tree.write("p/solutions/other.c", leaks);
    tree.setter("verify p --accept --sanitize").exits(0);
    tree.edit("p/solutions/other.c", "bytes[2]", "bytes[3]");
    tree.setter("verify p").exits(0);
    tree.setter("verify p --sanitize").exits(1).says("other.c");
}

#[test]
fn a_language_without_sanitizers_gets_no_more_time() {
    let tree = Tree::with_sum("[limits]\ntime = 0.2");
    tree.write(
        "slow.py",
        "import time\nwhile time.process_time() < 0.5: pass\nprint(3)\n",
    );
    judge(&tree, "slow.py --sanitize", "TLE");
}
