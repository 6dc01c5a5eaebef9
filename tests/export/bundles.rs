//! Programs of several files become one that works by itself.

use std::process::Command;

use crate::fixtures::*;
use crate::judges::{Call, Said, build_folder, compile};
use crate::support::{Ran, Tree, checkout};

/// Exports `solutions/NAME` as an accepted solution, and runs what comes out on its own.
#[track_caller]
fn assert_works_alone(tree: Tree, name: &str) {
    let tree = accepted(tree);
    tree.setter("export p --to domjudge --out out")
        .exits(0)
        .never_says("does not compile");
    let program = compile(&tree.path(&format!("out/submissions/accepted/{name}")));
    let input = std::fs::File::open(tree.path("p/tests/secret/b-2.in")).unwrap();
    assert_eq!(
        Ran::of(
            tree.command_for(&program[0])
                .args(&program[1..])
                .stdin(input)
        )
        .exits(0)
        .stdout,
        "40\n"
    );
}

#[test]
fn rust_modules_and_the_2021_prelude_work_in_2015() {
    let tree = double("accepted = [\"solutions/parts.rs\"]");
    tree.write(
        "p/solutions/parts.rs",
        r#"//! mod commented;
mod io;
#[path = "../shared/arithmetic.rs"]
mod math;
fn main() {
    let n = u8::try_from(io::number()).unwrap();
    let said = std::panic::catch_unwind(|| assert!(n == 0, "{n}")).unwrap_err();
    println!("{}", math::twice(said.downcast_ref::<String>().unwrap().parse().unwrap()));
}
"#,
    );
    tree.write(
        "p/solutions/io/mod.rs",
        "mod line;\npub fn number() -> i64 { line::read().trim().parse().unwrap() }\n",
    );
    tree.write("p/solutions/io/line.rs", "pub fn read() -> String { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); s }\n");
    tree.write("p/shared/arithmetic.rs", "\u{feff}pub fn twice(n: u64) -> u32 {\r\n    (n * include_str!(\"two\").len() as u64).try_into().unwrap()\r\n} // end");
    tree.write("p/shared/two", "\"\n");
    assert_works_alone(tree, "parts.rs");
}

#[test]
fn rust_that_only_2021_takes_gets_a_warning() {
    let tree = double("accepted = [\"solutions/new.rs\"]");
    let text = "fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();\n\
                let all: Vec<String> = [s].into_iter().collect(); println!(\"{}\", all[0].trim().parse::<u32>().unwrap() * 2); }\n";
    tree.write("p/solutions/new.rs", text);
    let tree = accepted(tree);
    tree.setter("export p --to domjudge --out out")
        .exits(0)
        .says("solutions/new.rs does not compile as Rust 2015");
    assert_eq!(tree.read("out/submissions/accepted/new.rs"), text);
}

#[test]
fn c_headers_are_pasted_once() {
    let tree = double("accepted = [\"solutions/parts.c\"]");
    let main = "/*\n#include \"lib/two.h\"\n*/\n#include \"lib/twice.h\"\n  #  include \"lib/two.h\" // again\n";
    tree.write(
        "p/solutions/parts.c",
        format!("{main}{}", solution("twice(n)")),
    );
    tree.write("p/solutions/lib/twice.h", "#ifndef TWICE\n#define TWICE\n#include \"two.h\"\nint twice(int n) { return two * n; }\n#endif");
    tree.write(
        "p/solutions/lib/two.h",
        "#pragma once\n#include \"twice.h\"\nint two = 2;\n",
    );
    assert_works_alone(tree, "parts.c");
}

#[test]
fn python_modules_are_carried_along() {
    let tree = double("accepted = [\"solutions/parts.py\"]");
    tree.write(
        "p/solutions/parts.py",
        "#!/usr/bin/env python3\nfrom lib.twice import twice\nprint(twice(int(input())))\n",
    );
    tree.write(
        "p/solutions/lib/twice.py",
        "from .two import TWO\ndef twice(n):\n    \"\"\"\\\\ é\"\"\"\n    return TWO * n\n",
    );
    tree.write("p/solutions/lib/two.py", "TWO = 2\n");
    assert_works_alone(tree, "parts.py");
}

#[test]
fn a_checker_that_cannot_be_one_file_keeps_its_files_and_constants() {
    let tree = double("[output]\nchecker = \"checker\"");
    tree.write(
        "p/checker/factor.c",
        "static int n = FACTOR;\nint factor(void) { return n; }\n",
    );
    tree.write(
        "p/checker/main.c",
        "#include <stdio.h>\nstatic int n = 0, got;\nint factor(void);\nint main(int argc, char **argv) {\n  \
         fscanf(fopen(argv[1], \"r\"), \"%d\", &n), scanf(\"%9d\", &got);\n  return got == factor() * n ? 42 : 43;\n}\n",
    );
    let tree = accepted(tree);
    tree.setter("export p --to polygon --out out")
        .exits(1)
        .says("cannot be made one file");
    tree.setter("export p --to kattis --out out").exits(0);
    let checker = build_folder(&tree.path("out/output_validator"));
    assert_eq!(
        Call::new(Role::Checker, "3\n", "6\n", "6\n").as_kattis(&checker, &[], 1.0),
        Said::Earned(1.0)
    );
}

#[test]
#[ignore = "needs rustc-1.63"]
fn old_rustc_takes_every_bundled_jury_program_as_2015() {
    let tree = Tree::new();
    let mut checked = 0;
    for problem in crate::support::problems() {
        let path = checkout().join("problems").join(&problem);
        for target in ["kattis", "hydro"] {
            let ran = Ran::of(
                tree.command(&format!("export --to {target} --out {problem}/{target}"))
                    .arg(&path),
            );
            assert!(
                ran.status == 0 || ran.stderr.contains("cannot export"),
                "{}",
                ran.text()
            );
        }
        let files = listing(&tree, &problem);
        for file in files
            .iter()
            .filter(|file| file.ends_with(".rs") && !file.contains("/submissions/"))
        {
            let mut rustc = Command::new("rustc-1.63");
            rustc
                .args([
                    "--edition=2015",
                    "--emit=metadata",
                    "--crate-name=program",
                    "-o",
                ])
                .arg(tree.path("checked"));
            Ran::of(rustc.arg(tree.path(&format!("{problem}/{file}")))).exits(0);
            checked += 1;
        }
    }
    assert!(checked > 0);
}

/// Both kinds of target, those with a folder and those with one file, accept `word` and no other.
#[track_caller]
fn assert_checker_wants(tree: Tree, ending: &str, word: &[u8]) {
    let right = format!(
        "import sys\nsys.stdout.buffer.write(b'{}')\n",
        word.escape_ascii()
    );
    std::fs::remove_file(tree.path("p/solutions/right.c")).unwrap();
    tree.write("p/solutions/right.py", right)
        .edit("p/problem.toml", "right.c", "right.py");
    let tree = accepted(tree);
    tree.setter("export p --to kattis --out kattis").exits(0);
    tree.setter("export p --to polygon --out polygon").exits(0);
    for checker in [
        build_folder(&tree.path("kattis/output_validator")),
        compile(&tree.path(&format!("polygon/files/check.{ending}"))),
    ] {
        for (output, said) in [(word, Said::Earned(1.0)), (b"other", Said::Rejected)] {
            let call = Call::new(Role::Checker, "1\n", "", "");
            std::fs::write(call.path("output"), output).unwrap();
            assert_eq!(call.as_kattis(&checker, &[], 1.0), said);
        }
    }
}

const WANTS_WORD: &str = "#include <stdio.h>\n#include <string.h>\nint main(void) {
  char got[32] = \"\";
  fread(got, 1, 31, stdin);
  return strcmp(got, WORD) ? 43 : 42;
}\n";

#[test]
fn a_c_checker_keeps_bytes_that_are_not_utf8() {
    let tree = double("[output]\nchecker = \"checker.c\"\nprobe = false");
    tree.write(
        "p/word.h",
        b"\xef\xbb\xbf#pragma once\r\n#define WORD \"\xe4\xe0\"\r\n",
    )
    .write(
        "p/checker.c",
        format!("#include \"word.h\"\r\n{WANTS_WORD}"),
    );
    assert_checker_wants(tree, "c", b"\xe4\xe0");
}

#[test]
fn a_python_checker_keeps_its_encoding() {
    let tree = double("[output]\nchecker = \"checker.py\"\nprobe = false");
    let checker = b"# coding: cp1251\nimport os, sys, word\nwanted = '\xe4' + word.END + os.environ['MARK']\n\
        sys.exit(42 if sys.stdin.buffer.read() == wanted.encode() else 43)\n";
    tree.write("p/checker.py", checker)
        .write("p/word.py", b"# coding: latin-1\nEND = '\xe9'\n")
        .edit("p/problem.toml", "FACTOR = 2", "MARK = \"Ω\"");
    assert_checker_wants(tree, "py", "дéΩ".as_bytes());
}

#[test]
fn a_text_constant_stays_text() {
    let tree = double("[output]\nchecker = \"checker.c\"\nprobe = false");
    tree.write("p/checker.c", WANTS_WORD).edit(
        "p/problem.toml",
        "FACTOR = 2",
        "WORD = '01 \"$x\\'",
    );
    assert_checker_wants(tree, "c", b"01 \"$x\\");
}

#[test]
fn a_bundle_that_does_not_compile_is_refused() {
    let tree = double("[output]\nchecker = \"checker.c\"\nprobe = false");
    let checker = "#if __has_include(\"two.h\")\n#include \"two.h\"\n#endif\nint main(void) { return 21 * TWO; }\n";
    tree.write("p/checker.c", checker)
        .write("p/two.h", "#define TWO 2\n");
    accepted(tree)
        .setter("export p --to kattis --out out")
        .exits(1)
        .says("the result does not compile");
}

#[test]
#[ignore = "needs a JDK"]
fn a_java_file_is_named_after_its_class() {
    let tree = double("accepted = [\"solutions/anna.java\", \"solutions/ben.java\"]");
    let body = "{ public static void main(String[] args) { System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }";
    tree.write("p/solutions/anna.java", format!("public class Main {body}"))
        .write("p/solutions/ben.java", format!("class Main {body}"));
    let tree = accepted(tree);
    tree.setter("export p --to kattis-legacy --out out")
        .exits(0);
    assert_eq!(
        listing(&tree, "out/submissions/accepted"),
        ["anna/Main.java", "ben/Main.java", "right.c"]
    );
    tree.setter("export p --to polygon --out polygon").exits(0);
    assert_eq!(
        listing(&tree, "polygon/solutions"),
        ["Main-2/Main.java", "Main.java", "right.c"]
    );
}

#[test]
fn the_libraries_for_cpp_and_python_go_inside_the_checker() {
    let cpp = "#include \"setter.h\"\nusing namespace setter;\nint main(int argc, char **argv) {\n  \
        check(argc, argv, [](Reader &input, Reader &, Reader &output) {\n    \
        return output.integer(\"got\", 0, 999) == text * input.integer(\"n\", 1, 200) ? Verdict::accept() : Verdict::reject(\"far\");\n  });\n}\n";
    let python = "from setter import Verdict, check\ncheck(lambda given, answer, output: Verdict.accept() \
        if output.integer('got', 0, 999) == 2 * given.integer('n', 1, 200) else Verdict.reject('far'))\n";
    for (name, source) in [("checker.cpp", cpp), ("checker.py", python)] {
        let tree = double(&format!("[output]\nchecker = \"{name}\"\nprobe = false"));
        // The header has a variable of this name too.
        tree.write(&format!("p/{name}"), source)
            .edit("p/problem.toml", "FACTOR", "text");
        let tree = accepted(tree);
        tree.setter("export p --to domjudge --out domjudge")
            .exits(0);
        tree.setter("export p --to hydro --out hydro").exits(0);
        let folder = build_folder(&tree.path("domjudge/output_validators/checker"));
        let single = crate::judges::hydro_program(&tree, "hydro", "checker");
        for (output, said) in [("6\n", Said::Earned(1.0)), ("x\n", Said::Rejected)] {
            let call = || Call::new(Role::Checker, "3\n", "6\n", output);
            assert_eq!(
                [
                    call().as_kattis(&folder, &[], 1.0),
                    call().as_hydro(&single)
                ],
                [said; 2],
                "{name}"
            );
        }
    }
}
