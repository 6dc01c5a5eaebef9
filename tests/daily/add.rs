//! `setter add`

use crate::run::scored;
use crate::support::{SUM, Tree};

const RIGHT: &str = "print(sum(map(int, input().split())))\n";

#[test]
fn each_file_is_copied_and_listed_under_what_it_gets_and_the_spec_keeps_its_layout() {
    let lists = "wrong-answer = [\n    \"solutions/old.py\",  # by Ola\n]\nruntime-error = \"solutions/exit.py\"  # one\n\n# Limits\n[limits]\ntime = \"5s\"";
    let tree = Tree::with_sum(lists);
    tree.write("p/solutions/old.py", "print(0)\n")
        .write("p/solutions/exit.py", "exit(1)\n")
        .write("p/tests/secret/a.in", "5 5\n")
        .write("anna/sol.py", RIGHT)
        .write("boris/sol.py", "print(3)\n")
        .write("mixed.py", "print(1 // (input() == '1 2'))\n")
        .write("crash.py", "import part\n")
        .write("part.py", "1 / 0\n");
    let spec = tree.read("p/problem.toml");
    tree.write("p/problem.toml", spec.replace('\n', "\r\n"))
        .setter("add p anna/sol.py boris/sol.py mixed.py crash.py --for 0")
        .exits(0)
        .says("boris/sol.py: WA\n  listed as solutions/sol-2.py under wrong-answer");
    let expected = spec
        .replace("Ola\n", "Ola\n    \"solutions/sol-2.py\",\n")
        .replace(
            "\"solutions/exit.py\"  # one\n",
            "[\"solutions/exit.py\", \"solutions/crash\"]  # one\naccepted = [\"solutions/sol.py\"]\nrejected = [\"solutions/mixed.py\"]\n",
        );
    assert_eq!(tree.read("p/problem.toml"), expected.replace('\n', "\r\n"));
    assert_eq!(tree.read("p/solutions/sol.py"), RIGHT);
    tree.setter("verify p --accept --all").exits(0);

    let before = tree.read("p/problem.toml");
    tree.write("broken.c", "int main( {\n")
        .setter("add p anna/sol.py broken.c --for 0")
        .exits(1)
        .says("is listed already, as solutions/sol.py under accepted")
        .says("broken.c: not added");
    assert!(tree.read("p/problem.toml") == before && !tree.path("p/solutions/broken.c").exists());
}

#[test]
fn a_score_is_listed_and_a_pattern_is_used_where_it_fits() {
    let tree = scored();
    tree.edit(
        "p/problem.toml",
        "[input]",
        "wrong-answer = [\"solutions/wa-*\"]\n[input]",
    )
    .write("wa-zero.py", "print(0)\n")
    .write("wa-not.py", RIGHT)
    .write("p/solutions/here.c", SUM.replace("a + b", "b + a"))
    .setter("add p digit.c wa-zero.py wa-not.py p/solutions/here.c --for 0")
    .exits(0)
    .says("digit.c: WA, 30 of 100 points");
    let spec = tree.read("p/problem.toml");
    assert!(
        spec.contains("partial = [{ file = \"solutions/digit.c\", score = 30 }]"),
        "{spec}"
    );
    assert!(
        spec.contains("accepted = [\"solutions/wa-not.py\", \"solutions/here.c\"]"),
        "{spec}"
    );
    assert!(!spec.contains("wa-zero"));
    tree.setter("verify p --accept").exits(0).says("wa-zero.py");
}

#[test]
fn it_says_which_of_those_that_passed_stress_can_break() {
    let tree = scored();
    tree.write("lucky.c", SUM.replace("a + b", "a + !!b + (b == 2)"))
        .setter("add p lucky.c --for 60s")
        .exits(1)
        .says("solutions/lucky.c: passes the tests, but stress finds an input on which it gets WA")
        .says("setter stress p p/solutions/lucky.c --save lucky");
    tree.write("p/tests/secret/small-3.in", "1 5\n")
        .setter("add p lucky.c")
        .exits(0)
        .says("listed as solutions/lucky.c under wrong-answer");
    tree.setter("verify p --accept").exits(0);
    tree.write("right.c", SUM.replace("a + b", "b + a"))
        .setter("add p right.c --for 1s")
        .exits(0)
        .says("solutions/right.c: stress found no failure");
}

#[test]
fn a_source_whose_include_is_switched_off_is_compiled() {
    let tree = Tree::with_sum("");
    let solution = format!(
        "#ifdef UNITY // one unit\n#include \"add.cpp\"\n#endif\n/*\n#include \"add.cpp\"\n*/\n\
         long add(long, long);\n{}",
        SUM.replace("a + b", "add(a, b)")
    );
    tree.write("two/main.cpp", solution)
        .write(
            "two/add.cpp",
            "long add(long a, long b) { return a + b; }\n",
        )
        .write("two/notes.txt", "#include \"add.cpp\"\n")
        .setter("run p two")
        .exits(0);
}

#[test]
fn a_source_that_is_included_is_not_compiled_a_second_time() {
    let tree = Tree::with_sum("");
    let solution = format!(
        "#include \"add.cpp\"\n{}",
        SUM.replace("a + b", "add(a, b)")
    );
    tree.write("anna.cpp", solution)
        .write("add.cpp", "long add(long a, long b) { return a + b; }\n")
        .setter("add p anna.cpp --for 0")
        .exits(0)
        .says("listed as solutions/anna under accepted");
    tree.setter("verify p --accept").exits(0);
    tree.setter("add p anna.cpp --for 0")
        .exits(0)
        .says("is listed already");
}
