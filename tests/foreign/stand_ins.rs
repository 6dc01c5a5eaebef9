//! The comparisons that stand in for testlib's checkers and for the Kattis default validator give
//! the verdicts of the real programs, which `.ci/install/foreign.sh` puts in `$TOOLS/checkers`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::fixtures::*;
use crate::support::{Ran, Tree};

/// Prints the bytes that its input spells in hexadecimal.
const PRINTER: &str = "#include <stdio.h>\nint main(void) { unsigned byte; while (scanf(\"%2x\", &byte) == 1) putchar(byte); }\n";

const TOKENS: [&str; 28] = [
    "0",
    "-0",
    "7",
    "07",
    "+7",
    "7.0",
    "7.",
    ".5",
    "0.5",
    "5e-1",
    "5E-1",
    "1,5",
    "0x7",
    "0x1p-1",
    "inf",
    "-inf",
    "INF",
    "nan",
    "-nan",
    "1e301",
    "1e999",
    "9223372036854775807",
    "9223372036854775808",
    "-9223372036854775808",
    "YES",
    "yes",
    "No",
    "maybe",
];

/// Answers and outputs, none of them with a carriage return inside a line.
fn pairs(tolerance: f64, has_one_token: bool) -> Vec<(String, String)> {
    let mut pairs = Vec::new();
    for (index, answer) in TOKENS.iter().enumerate() {
        // Neighbours in the list are spellings of one value, or nearly so.
        for output in &TOKENS[index.saturating_sub(2)..TOKENS.len().min(index + 3)] {
            pairs.push((format!("{answer}\n"), format!("{output}\n")));
        }
    }
    pairs.push(("7\n".into(), "0x7\n".into()));
    pairs.push(("0.5\n".into(), "0x1p-1\n".into()));
    for word in ["7", "YES"] {
        let mut forms = vec!["", "#", " #  \r\n\n", "\n#\n", "\u{feff}#\n", "# #\n"];
        forms.extend(["#\n#\n", "#\t#\n", "#\x0b#\n", "#\x0c#\n"]);
        let answers: &[&str] = if has_one_token {
            &["#\n"]
        } else {
            &["#\n", "# #\n", "#\n\n#\n", ""]
        };
        for (answer, output) in answers
            .iter()
            .flat_map(|it| forms.iter().map(move |form| (it, form)))
        {
            pairs.push((answer.replace('#', word), output.replace('#', word)));
        }
    }
    for answer in [0.0, 0.666667, 1.0, -3.25, 123456.789, 1e15]
        .into_iter()
        .filter(|_| tolerance > 0.0)
    {
        for side in [-1.0, 1.0] {
            let scale = f64::max(1.0, f64::abs(answer));
            for slack in [0.0, 1e-15] {
                let edge: f64 = answer + side * (tolerance + slack) * scale;
                for output in [edge.next_down(), edge, edge.next_up()] {
                    pairs.push((format!("{answer}\n"), format!("{output:e}\n")));
                }
            }
        }
    }
    pairs
}

fn real_checkers() -> PathBuf {
    Path::new(&std::env::var("TOOLS").expect("TOOLS names CI's programs")).join("checkers")
}

fn hexadecimal(text: &str) -> String {
    text.bytes()
        .map(|byte| format!("{byte:02x}"))
        .collect::<String>()
        + "\n"
}

/// Holds the verdict on each test of `p` against that of `real`, which finds its files in the tree.
fn assert_agrees(tree: &Tree, name: &str, pairs: &[(String, String)], real: impl Fn(&str) -> Ran) {
    tree.write("print.c", PRINTER);
    let report = tree.setter("run p print.c --json").json();
    let ours = report["tests"].as_array().unwrap();
    assert_eq!(ours.len(), pairs.len(), "{name}");
    let mut differences = Vec::new();
    for ((answer, output), run) in pairs.iter().zip(ours) {
        tree.write("answer", answer).write("output", output);
        let accepts = |file| [0, 42].contains(&real(file).status);
        // Where a checker cannot even accept the answer, any failure will do.
        let allowed: &[&str] = match (accepts("answer"), accepts("output")) {
            (true, true) => &["AC"],
            (true, false) => &["WA"],
            (false, _) if answer == output => &["JE"],
            (false, _) => &["JE", "WA"],
        };
        if !allowed.contains(&run["verdict"].as_str().unwrap()) {
            differences.push(format!("{answer:?} {output:?}: {}", run["verdict"]));
        }
    }
    assert!(
        differences.is_empty(),
        "{name}:\n{}",
        differences.join("\n")
    );
    println!("{name} agrees on {} outputs", pairs.len());
}

#[test]
#[ignore = "needs testlib's checkers"]
fn the_standard_checkers_of_testlib_agree() {
    let mut compared = 0;
    for entry in fs::read_dir(real_checkers()).unwrap().map(Result::unwrap) {
        let real = entry.file_name().into_string().unwrap();
        let (name, tolerance) = match real.as_str() {
            "default_validator" => continue,
            // It is rcmp6 for one number.
            "dcmp" | "rcmp6" => ("rcmp6", 1e-6),
            "rcmp4" => ("rcmp4", 1e-4),
            "rcmp9" => ("rcmp9", 1e-9),
            name => (name, 0.0),
        };
        let pairs = pairs(tolerance, real == "dcmp");
        let tree = polygon(&"<test/>".repeat(pairs.len() - 1), "");
        tree.edit("p/problem.xml", "ncmp", name);
        for (number, (answer, output)) in (1..).zip(&pairs) {
            tree.write(&format!("p/tests/{number:02}"), hexadecimal(output))
                .write(&format!("p/tests/{number:02}.a"), answer);
        }
        assert_agrees(&tree, &real, &pairs, |output| {
            Ran::of(
                tree.command_for(entry.path())
                    .args(["answer", output, "answer"]),
            )
        });
        compared += 1;
    }
    assert!(compared >= 4);
}

#[test]
#[ignore = "needs the default validator of problemtools"]
fn the_default_validator_of_kattis_agrees() {
    for (flags, tolerance) in [
        ("", 0.0),
        ("case_sensitive space_change_sensitive", 0.0),
        ("float_tolerance 1e-6", 1e-6),
        ("float_absolute_tolerance 1e-4 case_sensitive", 1e-4),
        ("float_relative_tolerance 1e-9", 1e-9),
    ] {
        let pairs = pairs(tolerance, false);
        let tree = Tree::new();
        tree.write("p/problem.yaml", format!("validator_flags: {flags}\n"))
            .write("p/.timelimit", "5");
        for (number, (answer, output)) in pairs.iter().enumerate() {
            tree.write(
                &format!("p/data/secret/{number:03}.in"),
                hexadecimal(output),
            )
            .write(&format!("p/data/secret/{number:03}.ans"), answer);
        }
        assert_agrees(&tree, flags, &pairs, |output| {
            let mut command = tree.command_for(real_checkers().join("default_validator"));
            command
                .args(["answer", "answer", "."])
                .args(flags.split_whitespace());
            Ran::of(command.stdin(File::open(tree.path(output)).unwrap()))
        });
    }
}
