//! Checkers, interactors and managers. Every case holds in Rust, in C++ with `setter.h` and in
//! Python with `import setter`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use crate::bundle::{program, run, Scratch};

const LIBRARIES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../src/program/libraries");
const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs");

#[derive(Clone, Copy)]
enum Language {
    Rust,
    Cpp,
    Python,
}

impl Language {
    /// The program `judge` in this language.
    fn judge(self) -> Command {
        match self {
            Language::Rust => program("judge"),
            Language::Cpp => Command::new(cpp_judge()),
            Language::Python => {
                let mut command = Command::new("python3");
                command.args(["-B", "-S", &format!("{PROGRAMS}/judge.py")]);
                command.env("PYTHONPATH", LIBRARIES);
                command
            }
        }
    }
}

/// Built once, in the oldest standard and with no warning allowed.
fn cpp_judge() -> PathBuf {
    static IS_BUILT: Mutex<bool> = Mutex::new(false);
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join("judge-cpp");
    let mut is_built = IS_BUILT.lock().unwrap();
    if !*is_built {
        let scratch = Scratch::new();
        let built = scratch.0.join("judge");
        let mut compiler = Command::new("g++");
        compiler.args(["-std=c++11", "-Wall", "-Wextra", "-Wconversion", "-Werror"]);
        compiler.args(["-fsanitize=undefined", "-fno-sanitize-recover=all"]);
        // A problem's constants are macros, often with names like these.
        compiler.args(["-DT=1", "-DN=1", "-DK=1", "-DMAX=1", "-DINF=1"]);
        compiler.args(["-I", LIBRARIES, &format!("{PROGRAMS}/judge.cpp"), "-o"]);
        let outcome = run(compiler.arg(&built), b"");
        assert_eq!(outcome.status, 0, "{}", outcome.stderr);
        fs::rename(built, &binary).unwrap();
        *is_built = true;
    }
    binary
}

struct Judge {
    command: Command,
    directory: Scratch,
}

impl Judge {
    fn new(language: Language, task: &str, input: &str, answer: &str) -> Judge {
        let mut command = language.judge();
        let directory = Scratch::new();
        fs::write(directory.0.join("in"), input).unwrap();
        fs::write(directory.0.join("ans"), answer).unwrap();
        fs::create_dir(directory.0.join("feedback")).unwrap();
        command.current_dir(&directory.0).env("TASK", task);
        command.args(["in", "ans", "feedback"]);
        Judge { command, directory }
    }

    fn feedback(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.directory.0.join("feedback").join(name)).ok()
    }

    #[track_caller]
    fn expect(&mut self, output: impl AsRef<[u8]>, status: i32, message: &str) -> &mut Judge {
        let outcome = run(&mut self.command, output.as_ref());
        let written = self.feedback("judgemessage.txt").unwrap_or_default();
        assert!(written.contains(message), "{written}{}", outcome.stderr);
        assert_eq!(outcome.status, status, "{written}");
        assert_eq!(status == 2, !outcome.stderr.is_empty());
        self
    }
}

fn spacing_and_spelling_are_free(language: Language) {
    let padded = format!("2 3 4{:99}", "");
    for output in ["2\n5 2\n", "\r\n 2\t3\x0b\x0c4", "+2 03 004\n\n", &padded] {
        Judge::new(language, "coins", "7", "2 3 4").expect(output, 42, "");
    }
    Judge::new(language, "coins", "99", "IMPOSSIBLE").expect("Impossible\n", 42, "");
}

fn wrong_outputs_are_rejected_with_a_reason(language: Language) {
    let padded = format!("2\n\n1 6{:99}", "");
    let cases: &[(&[u8], &str)] = &[
        (b"", "line 1 of the output: expected count, found the end"),
        (b"2\n3", "expected coin, found the end"),
        (b"2\n\n1 6", "line 3 of the output: coin = 6 breaks 1 <="),
        (padded.as_bytes(), "line 3 of the output: coin = 6 breaks"),
        (b"2 3 4\n2 3 4", "line 2 of the output: expected the end"),
        (b"2 3 4\0", "coin = \"4\\x00\" is not an integer"),
        (b"\xff\x1b[2J", "\"\\xff\\x1b[2J\" is not an integer"),
        (b"2 3 0_4", "coin = \"0_4\" is not an integer"),
        (b"2 3 +", "is not an integer"),
        (b"2 3 4.0", "is not an integer"),
        (b"\xef\xbb\xbf2 3 4", "(a byte order mark)"),
        (b"-2", "count = -2 breaks 0 <= count"),
        (b"18446744073709551615 1", "expected coin"),
        (b"18446744073709551618 3 4", "breaks"),
        (b"2 3 3", "coin[1] and coin[2] are both 3"),
        (b"2 3 5", "wrong sum"),
        (b"3 1 2 4", "count = 3 is worse than the jury's 2"),
        (b"IMPOSSIBLE", "is worse"),
        (b"IMPOSSIBLE!", "is not an integer"),
        (&[b'0'; 300_000], "is not an integer"),
    ];
    for (output, message) in cases {
        Judge::new(language, "coins", "7", "2 3 4").expect(output, 43, message);
    }
}

fn faults_of_the_jury_are_judge_errors(language: Language) {
    let message = "line 2 of the jury's answer: wrong sum";
    Judge::new(language, "coins", "7", "2\n3 5").expect("2 3 4", 2, message);
    Judge::new(language, "coins", "x", "2 3 4").expect("2 3 4", 2, "line 1 of the input");
    let message = "count = 2 is better than the jury's 3";
    Judge::new(language, "coins", "7", "3 1 2 4").expect("2 3 4", 2, message);
    let mut judge = Judge::new(language, "coins", "7", "");
    fs::remove_file(judge.directory.0.join("ans")).unwrap();
    judge.expect("", 2, "cannot open ans");
}

fn missing_arguments_show_the_usage(language: Language) {
    let outcome = run(language.judge().env("TASK", "coins"), b"");
    assert_eq!((outcome.status, &outcome.stderr[..6]), (2, "usage:"));
}

fn partial_scores_are_written_only_with_an_accepted_output(language: Language) {
    for (output, status, score) in [
        ("+.25", 42, Some(0.25)),
        ("1e-7", 42, Some(1e-7)),
        ("-0", 42, Some(0.0)),
        ("1.", 42, None),
        ("0.5 more", 43, None),
        ("3", 43, None),
        ("nan", 43, None),
        ("-inf", 43, None),
        ("-1e999", 43, None),
        ("0x1", 43, None),
        ("0_1", 43, None),
        ("1e", 43, None),
        (".", 43, None),
        ("1.5", 2, None),
    ] {
        let mut judge = Judge::new(language, "score", "", "");
        judge.expect(output, status, "");
        let written = judge.feedback("score_multiplier.txt");
        let written = written.map(|text| text.trim().parse::<f64>().unwrap());
        assert_eq!(written.map(f64::to_bits), score.map(f64::to_bits));
    }
}

fn words_and_lines_are_read(language: Language) {
    for (output, status, message) in [
        ("NO Zoë\r\nso  be it \r\n", 42, "no|Zoë|so  be it\n"),
        ("yes Al - go on", 42, "yes|Al|go on\n"),
        ("maybe", 43, "reply = \"maybe\" is not one of yes, no"),
        ("", 43, "expected reply, found the end"),
        ("no Alice x", 43, "len(name) = 5 breaks 2 <= len(name) <= 3"),
    ] {
        Judge::new(language, "words", "", "").expect(output, status, message);
    }
}

fn text_must_be_utf8(language: Language) {
    for name in [&b"ab\xff"[..], b"ab\xc3", b"ab\xc0\x80", b"ab\xed\xa0\x80"] {
        let output = [b"no ", name, b" x"].concat();
        Judge::new(language, "words", "", "").expect(output, 43, "is not UTF-8");
    }
}

fn long_lists_keep_their_values_and_their_lines(language: Language) {
    let count = 30_000;
    let mut lines: Vec<String> = (1..=count).rev().map(|value| format!("{value}")).collect();
    let mut judge = Judge::new(language, "order", &count.to_string(), "");
    judge.expect(lines.join("\r\n"), 42, "29999\n");
    for (value, message) in [
        (
            "7x",
            "line 20001 of the output: p = \"7x\" is not an integer",
        ),
        ("1_0", "line 20001 of the output: p = \"1_0\" is not"),
        (
            "-9223372036854775808",
            "p[20001] = -9223372036854775808 breaks 1 <= p[20001] <= 30000",
        ),
        (
            "9223372036854775808",
            "line 20001 of the output: p = 9223372036854775808 breaks",
        ),
        ("30000", "p[1] and p[20001] are both 30000"),
    ] {
        lines[20_000] = value.into();
        judge.expect(lines.join("\n"), 43, message);
    }
}

fn a_second_pass_gets_the_notes_of_the_first(language: Language) {
    let mut judge = Judge::new(language, "passes", "5", "");
    let next = judge.expect("101 more", 43, "").feedback("nextpass.in");
    assert_eq!(next, None);
    let next = judge.expect("101", 42, "").feedback("nextpass.in");
    assert_eq!(next.as_deref(), Some("101\n"));
    judge.expect("5", 42, "").expect("4", 43, "x = 4 is worse");
}

fn an_interactor_flushes_before_it_waits(language: Language) {
    let mut judge = Judge::new(language, "guess", "6", "");
    let command = judge.command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(replies.next().unwrap().unwrap(), "ready");
    for (guess, reply) in [(4, "1"), (7, "-1"), (6, "0")] {
        writeln!(child.stdin.as_mut().unwrap(), "{guess}").unwrap();
        assert_eq!(replies.next().unwrap().unwrap(), reply);
    }
    assert_eq!(child.wait().unwrap().code(), Some(42));
}

fn the_last_reply_arrives_with_a_rejection(language: Language) {
    let outcome = run(
        &mut Judge::new(language, "guess", "6", "").command,
        b"1 2 7\n",
    );
    assert_eq!(
        (outcome.status, &*outcome.stdout),
        (43, "ready\n1\n1\n-1\n")
    );
}

fn an_interactor_judges_what_it_read_before_the_pipe_closed(language: Language) {
    for (said, status) in [("4", 43), ("4 6", 42), ("4 6 6", 43), ("1 2 3 6", 43)] {
        let mut judge = Judge::new(language, "guess", "6", "");
        let command = judge.command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        drop(child.stdout.take());
        let line = format!("{said}\n");
        let stdin = child.stdin.as_mut().unwrap();
        stdin.write_all(line.as_bytes()).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(status), "{said}");
    }
}

fn a_manager_tells_the_contestant_only_the_verdict(language: Language) {
    for (secret, said, status, share, message) in [
        (
            "5",
            ["101", "1"],
            0,
            Some(1.0),
            "translate:success\nrelayed",
        ),
        (
            "5",
            ["101", "0.25"],
            0,
            Some(0.25),
            "translate:partial\nrelayed",
        ),
        ("5", ["101", "0"], 0, Some(0.0), "translate:wrong\nrelayed"),
        (
            "5",
            ["1010", "1"],
            0,
            Some(0.0),
            "translate:wrong\nline 1 of the output: len(code) = 4",
        ),
        (
            "5",
            ["101 1", "1"],
            0,
            Some(0.0),
            "translate:wrong\nline 1 of the output: expected the end",
        ),
        ("x", ["101", "1"], 2, None, "line 1 of the input"),
    ] {
        // Plain files stand in for the FIFOs.
        let mut command = language.judge();
        let directory = Scratch::new();
        for (copy, text) in said.iter().enumerate() {
            for (name, text) in [(format!("from{copy}"), *text), (format!("to{copy}"), "")] {
                fs::write(directory.0.join(&name), text).unwrap();
                command.arg(directory.0.join(name));
            }
        }
        let outcome = run(command.env("TASK", "relay"), secret.as_bytes());
        assert!(outcome.stderr.starts_with(message), "{}", outcome.stderr);
        assert_eq!(
            (outcome.status, outcome.stdout.trim().parse().ok()),
            (status, share)
        );
        if share == Some(1.0) {
            let sent = |name| fs::read_to_string(directory.0.join(name)).unwrap();
            assert_eq!([sent("to0"), sent("to1")], ["5\n", "101\n"]);
        }
    }
}

macro_rules! in_each_language {
    ($($test:ident,)*) => {
        in_each_language!(rust, Rust, $($test)*);
        in_each_language!(cpp, Cpp, $($test)*);
        in_each_language!(python, Python, $($test)*);
    };
    ($module:ident, $language:ident, $($test:ident)*) => {
        mod $module {
            $(#[test]
            fn $test() {
                super::$test(super::Language::$language)
            })*
        }
    };
}

in_each_language! {
    spacing_and_spelling_are_free,
    wrong_outputs_are_rejected_with_a_reason,
    faults_of_the_jury_are_judge_errors,
    missing_arguments_show_the_usage,
    partial_scores_are_written_only_with_an_accepted_output,
    words_and_lines_are_read,
    a_second_pass_gets_the_notes_of_the_first,
    an_interactor_flushes_before_it_waits,
    the_last_reply_arrives_with_a_rejection,
    an_interactor_judges_what_it_read_before_the_pipe_closed,
    text_must_be_utf8,
    a_manager_tells_the_contestant_only_the_verdict,
    long_lists_keep_their_values_and_their_lines,
}
