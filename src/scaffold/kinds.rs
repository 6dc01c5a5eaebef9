//! The small problem that `setter new` writes for each kind of task, in each language.
//!
//! Each verifies as it is, with no warning, and needs no compiler but that of its language.

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum ProblemKind {
    /// One right answer
    Standard,
    /// Many right answers
    Checker,
    /// Solutions talk to an interactor
    Interactive,
    /// Groups of tests that earn points
    Subtasks,
    /// A solution runs twice, and passes a message to itself
    MultiPass,
    /// Solutions are functions that a grader calls
    Grader,
    /// Contestants get the inputs, and hand in outputs
    OutputOnly,
    /// A manager talks to several copies of a solution
    Communication,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Language {
    Rust,
    #[value(alias = "c++")]
    Cpp,
    Python,
}

impl Language {
    pub fn ending(self) -> &'static str {
        match self {
            Language::Rust => "rs",
            Language::Cpp => "cpp",
            Language::Python => "py",
        }
    }
}

/// The name and the text of each file. `.EXT` stands for the language's ending in both.
pub fn files(kind: ProblemKind, language: Language) -> Vec<(&'static str, &'static str)> {
    macro_rules! text {
        ($name:literal) => {
            include_str!(concat!("templates/text/", $name))
        };
    }
    macro_rules! program {
        ($stem:literal) => {
            match language {
                Language::Rust => include_str!(concat!("templates/rust/", $stem, ".rs")),
                Language::Cpp => include_str!(concat!("templates/cpp/", $stem, ".cpp")),
                Language::Python => include_str!(concat!("templates/python/", $stem, ".py")),
            }
        };
    }
    const SPEC: &str = "problem.toml";
    const STATEMENT: &str = "statement.md";
    const INPUT: &str = "tests/sample/1.in";
    const ANSWER: &str = "tests/sample/1.ans";
    let integers = [
        ("generators/integers.EXT", program!("integers")),
        (INPUT, "4\n3 7 1 7\n"),
    ];
    let largest = [
        (STATEMENT, text!("largest.md")),
        (ANSWER, "7\n"),
        ("solutions/largest.EXT", program!("largest")),
        ("solutions/from_zero.EXT", program!("from_zero")),
    ];
    let coders = [
        ("solutions/binary.EXT", program!("binary")),
        ("solutions/sixteen_bits.EXT", program!("sixteen_bits")),
    ];

    let mut files = vec![("tests/invalid/zero.in", "0\n")];
    match kind {
        ProblemKind::Standard => {
            files.push((SPEC, text!("standard.toml")));
            files.extend(integers.into_iter().chain(largest));
        }
        ProblemKind::Subtasks => {
            files.push((SPEC, text!("subtasks.toml")));
            files.extend(integers.into_iter().chain(largest));
        }
        ProblemKind::Checker => files.extend(integers.into_iter().chain([
            (SPEC, text!("checker.toml")),
            (STATEMENT, text!("position.md")),
            (ANSWER, "2\n"),
            ("checker.EXT", program!("checker")),
            ("solutions/position.EXT", program!("position")),
            ("solutions/largest.EXT", program!("largest")),
        ])),
        ProblemKind::Interactive => files.extend([
            (SPEC, text!("interactive.toml")),
            (STATEMENT, text!("guess.md")),
            (INPUT, "8 3\n"),
            ("interactor.EXT", program!("interactor")),
            ("solutions/halving.EXT", program!("halving")),
            ("solutions/one_by_one.EXT", program!("one_by_one")),
        ]),
        ProblemKind::MultiPass => files.extend(coders.into_iter().chain([
            (SPEC, text!("multi_pass.toml")),
            (STATEMENT, text!("passes.md")),
            (INPUT, "encode 5\n"),
            ("checker.EXT", program!("passes_checker")),
        ])),
        ProblemKind::Grader => files.extend(integers.into_iter().chain([
            (SPEC, text!("grader.toml")),
            (STATEMENT, text!("maximum.md")),
            (ANSWER, "7\n"),
            ("grader/grader.EXT", program!("grader")),
            ("grader/maximum.EXT", program!("maximum")),
            ("solutions/scan.EXT", program!("scan")),
            ("solutions/scan_from_zero.EXT", program!("scan_from_zero")),
        ])),
        ProblemKind::OutputOnly => files.extend([
            (SPEC, text!("output_only.toml")),
            (STATEMENT, text!("piles.md")),
            (INPUT, "2\n1 1000000\n"),
            ("tests/secret/small.in", "5\n3 3 2 2 4\n"),
            ("checker.EXT", program!("piles_checker")),
            ("solutions/greedy.EXT", program!("greedy")),
            ("solutions/only_small/small.out", "1 2 2 2 1\n"),
        ]),
        ProblemKind::Communication => files.extend(coders.into_iter().chain([
            (SPEC, text!("communication.toml")),
            (STATEMENT, text!("copies.md")),
            (INPUT, "5\n"),
            ("manager.EXT", program!("manager")),
        ])),
    }
    if kind == ProblemKind::Grader && language == Language::Cpp {
        files.push(("grader/maximum.h", include_str!("templates/cpp/maximum.h")));
    }
    files
}
