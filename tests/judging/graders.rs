//! Function-call graders: the private one judges, and the public one goes to contestants.

use crate::support::Tree;

const GRADER: &str = r#"#include <stdio.h>
#include "add.h"
int main(void) {
    int a, b;
    // BEGIN SECRET
    scanf("key-of-the-input");
    // END SECRET
    scanf("%d %d", &a, &b);
    int sum = add(a, b);
    puts("key-of-the-output"); /* begin secret, end secret */
    printf("%d\n", sum);
}
"#;
const ADD: &str = "#include \"add.h\"\nint add(int a, int b) { return a + b; }\n";

fn graded() -> Tree {
    let tree = Tree::with_sum(
        "[grader]\nname = \"add\"\nprivate = [\"grader/grader.c\"]\nskeleton = [\"grader/add.c\"]\n\
         input-header = \"key-of-the-input\"\noutput-header = \"key-of-the-output\"",
    );
    tree.write("p/grader/grader.c", GRADER)
        .write("p/grader/add.h", "int add(int a, int b);\n")
        .write("p/grader/add.c", ADD.replace("a + b", "0"))
        .write("p/solutions/sum.c", ADD);
    tree
}

/// Adds a grader, its public twin and an accepted solution in another language.
fn add_language(tree: &Tree, ending: &str, grader: &str, solution: &str) {
    let (private, listed) = (
        format!("grader/grader.{ending}"),
        format!("solutions/other.{ending}"),
    );
    tree.write(&format!("p/{private}"), grader)
        .write(&format!("p/{listed}"), solution)
        .edit(
            "p/problem.toml",
            "private = [",
            &format!("private = [\"{private}\", "),
        )
        .edit(
            "p/problem.toml",
            "[grader]",
            &format!("accepted = [\"{listed}\"]\n[grader]"),
        );
}

#[test]
fn the_tests_hold_no_header_and_a_solution_cannot_answer_past_the_grader() {
    let tree = graded();
    tree.setter("verify p --accept")
        .exits(0)
        .never_says("grader");
    assert!(!tree.read("p/snapshots/p.snap").contains("key-of"));
    tree.write("x.c", "#include <stdio.h>\n#include <stdlib.h>\nint add(int a, int b) { puts(\"3\"); exit(0); }\n");
    tree.setter("run p x.c").exits(1).says("must not print");
}

#[test]
fn graders_work_in_python_cpp_and_rust() {
    for (ending, grader, solution) in [
        (
            "py",
            "import add\n# BEGIN SECRET\ninput()\nprint('key-of-the-output')\n# END SECRET\nprint(add.add(*map(int, input().split())))\n",
            "def add(a, b):\n    return a + b\n",
        ),
        ("cpp", GRADER, ADD),
        (
            "rs",
            "mod add;\nfn main() {\n let mut lines = std::io::stdin().lines();\n// BEGIN SECRET\n lines.next();\n println!(\"key-of-the-output\");\n// END SECRET\n\
             let line = lines.next().unwrap().unwrap();\n let (a, b) = line.split_once(' ').unwrap();\n\
             println!(\"{}\", add::add(a.parse().unwrap(), b.parse().unwrap()));\n}\n",
            "pub fn add(a: i32, b: i32) -> i32 { a + b }\n",
        ),
    ] {
        let tree = graded();
        add_language(&tree, ending, grader, solution);
        // A skeleton beside the grader must not take the solution's place.
        tree.write(
            &format!("p/grader/add.{ending}"),
            solution.replace("a + b", "a - b"),
        );
        tree.setter("verify p --accept")
            .exits(0)
            .never_says("grader");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn graders_work_in_java() {
    let tree = graded();
    let grader = "public class grader { public static void main(String[] args) {\n var in = new java.util.Scanner(System.in);\n\
        // BEGIN SECRET\n in.next(); System.out.println(\"key-of-the-output\");\n// END SECRET\n\
        System.out.println(add.add(in.nextInt(), in.nextInt())); } }\n";
    add_language(
        &tree,
        "java",
        grader,
        "public class add { static int add(int a, int b) { return a + b; } }\n",
    );
    tree.setter("verify p --accept")
        .exits(0)
        .never_says("not checked");
}

#[test]
fn what_contestants_get_must_build_and_pass_the_samples() {
    let tree = graded();
    tree.edit("p/grader/add.c", "return 0;", "return zero;");
    tree.setter("verify p")
        .exits(1)
        .says("grader/add.c with the public grader does not compile");
    tree.edit("p/grader/add.c", "zero", "0")
        .write("p/public/grader.c", GRADER.replace("sum);", "-sum);"))
        .write("p/public/add.h", "int add(int a, int b);\n")
        .edit(
            "p/problem.toml",
            "[grader]",
            "[grader]\npublic = [\"public/grader.c\"]",
        );
    tree.setter("verify p")
        .exits(1)
        .says("with the public grader, solutions/sum.c gets WA on sample/1");
}

#[test]
fn no_secret_reaches_contestants() {
    for (file, text, fault) in [
        (
            "p/attachments/copy.c",
            GRADER,
            "which holds a line of the secret headers",
        ),
        (
            "p/statement.md",
            "It prints key-of-the-output.\n",
            "statement.md, which holds",
        ),
        (
            "p/grader/grader.c",
            &GRADER.replace("/* begin secret, end secret */", ""),
            "c/grader.c, which holds",
        ),
    ] {
        let tree = graded();
        tree.write(file, text);
        tree.setter("verify p --accept").exits(1).says(fault);
        if file != "p/statement.md" {
            tree.setter("samples p --out samples.zip").says(fault);
            assert!(!tree.path("samples.zip").exists());
        }
    }
    let tree = graded();
    tree.edit("p/grader/grader.c", "// END SECRET", "");
    tree.setter("verify p")
        .exits(2)
        .says("has no partner")
        .says("grader.c");
    tree.write("p/grader/grader.c", "int main(void) {}\n");
    tree.setter("verify p")
        .exits(2)
        .says("contestants get no grader in C");
}

#[test]
fn a_solution_needs_a_grader_in_its_language() {
    let tree = graded();
    tree.write("p/solutions/a.py", "print(3)\n").edit(
        "p/problem.toml",
        "[grader]",
        "accepted = [\"solutions/a.py\"]\n[grader]",
    );
    tree.setter("verify p")
        .exits(2)
        .says("solutions/a.py is in Python, which has no grader");
}

#[test]
fn only_a_comment_is_a_mark_and_what_secret_lines_include_stays_private() {
    let tree = graded();
    tree.write("p/grader/adversary.h", "enum { HIDDEN_PLAN };\n")
        .edit(
            "p/grader/grader.c",
            "// BEGIN SECRET\n",
            "// BEGIN SECRET\n#include \"adversary.h\"\n",
        )
        .edit("p/grader/grader.c", "int a, b;", "int a, b, begin, secret;");
    tree.setter("verify p --accept").exits(0);
    tree.setter("samples p --out samples.zip").exits(0);
    let zip = zip::ZipArchive::new(std::fs::File::open(tree.path("samples.zip")).unwrap()).unwrap();
    let names = format!("{:?}", zip.file_names().collect::<Vec<_>>());
    assert!(
        names.contains("c/add.h") && !names.contains("adversary"),
        "{names}"
    );
    tree.write(
        "p/grader/grader.c",
        "int main(void) { scramble(begin(secret), end(secret)); }\n",
    );
    tree.setter("verify p")
        .exits(2)
        .says("contestants get no grader in C");
}

#[test]
fn a_secret_is_found_anywhere_in_a_large_attachment() {
    let tree = graded();
    let mut bytes = vec![b'\n'; (65 << 20) - 5];
    bytes.extend(b"key-of-the-output");
    tree.write("p/attachments/large.txt", bytes)
        .setter("verify p --accept")
        .exits(1)
        .says("large.txt, which holds a line of the secret headers");
}
