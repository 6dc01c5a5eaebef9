//! Checkers and interactors.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::bundle::{program, run, Scratch};

struct Judge {
    command: Command,
    directory: Scratch,
}

impl Judge {
    fn new(task: &str, input: &str, answer: &str) -> Judge {
        let mut command = program("judge");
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

#[test]
fn spacing_and_spelling_are_free() {
    let padded = format!("2 3 4{:99}", "");
    for output in ["2\n5 2\n", "\r\n 2\t3\x0b\x0c4", "+2 03 004\n\n", &padded] {
        Judge::new("coins", "7", "2 3 4").expect(output, 42, "");
    }
    Judge::new("coins", "99", "IMPOSSIBLE").expect("Impossible\n", 42, "");
}

#[test]
fn wrong_outputs_are_rejected_with_a_reason() {
    let padded = format!("2\n\n1 6{:99}", "");
    let cases: &[(&[u8], &str)] = &[
        (b"", "line 1 of the output: expected count, found the end"),
        (b"2\n3", "expected coin, found the end"),
        (b"2\n\n1 6", "line 3 of the output: coin = 6 breaks 1 <="),
        (padded.as_bytes(), "line 3 of the output: coin = 6 breaks"),
        (b"2 3 4\n2 3 4", "line 2 of the output: expected the end"),
        (b"2 3 4\0", "coin = \"4\\x00\" is not an integer"),
        (b"\xff\x1b[2J", "\"\\xff\\x1b[2J\" is not an integer"),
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
        Judge::new("coins", "7", "2 3 4").expect(output, 43, message);
    }
}

#[test]
fn faults_of_the_jury_are_judge_errors() {
    let message = "line 2 of the jury's answer: wrong sum";
    Judge::new("coins", "7", "2\n3 5").expect("2 3 4", 2, message);
    Judge::new("coins", "x", "2 3 4").expect("2 3 4", 2, "line 1 of the input");
    let message = "count = 2 is better than the jury's 3";
    Judge::new("coins", "7", "3 1 2 4").expect("2 3 4", 2, message);
    let mut judge = Judge::new("coins", "7", "");
    fs::remove_file(judge.directory.0.join("ans")).unwrap();
    judge.expect("", 2, "cannot open ans");
}

#[test]
fn missing_arguments_show_the_usage() {
    let outcome = run(program("judge").env("TASK", "coins"), b"");
    assert_eq!((outcome.status, &outcome.stderr[..6]), (2, "usage:"));
}

#[test]
fn partial_scores_are_written_only_with_an_accepted_output() {
    for (output, status, score) in [
        ("+.25", 42, Some("0.25\n")),
        ("1e-7", 42, Some("0.0000001\n")),
        ("-0", 42, Some("0\n")),
        ("1.", 42, None),
        ("0.5 more", 43, None),
        ("2", 43, None),
        ("nan", 43, None),
        ("-inf", 43, None),
        ("-1e999", 43, None),
        ("0x1", 43, None),
        ("1.5", 2, None),
    ] {
        let mut judge = Judge::new("score", "", "");
        judge.expect(output, status, "");
        assert_eq!(judge.feedback("score_multiplier.txt").as_deref(), score);
    }
}

#[test]
fn words_and_lines_are_read() {
    for (output, status, message) in [
        ("NO Zoë\r\nso  be it \r\n", 42, "no|Zoë|so  be it\n"),
        ("yes Al - go on", 42, "yes|Al|go on\n"),
        ("maybe", 43, "reply = \"maybe\" is not one of yes, no"),
        ("", 43, "expected reply, found the end"),
        ("no Alice x", 43, "len(name) = 5 breaks 2 <= len(name) <= 3"),
    ] {
        Judge::new("words", "", "").expect(output, status, message);
    }
}

#[test]
fn a_second_pass_gets_the_notes_of_the_first() {
    let mut judge = Judge::new("passes", "5", "");
    let next = judge.expect("101 more", 43, "").feedback("nextpass.in");
    assert_eq!(next, None);
    let next = judge.expect("101", 42, "").feedback("nextpass.in");
    assert_eq!(next.as_deref(), Some("101\n"));
    judge.expect("5", 42, "").expect("4", 43, "x = 4 is worse");
}

#[test]
fn an_interactor_flushes_before_it_waits() {
    let mut judge = Judge::new("guess", "6", "");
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

#[test]
fn the_last_reply_arrives_with_a_rejection() {
    let outcome = run(&mut Judge::new("guess", "6", "").command, b"1 2 7\n");
    assert_eq!(
        (outcome.status, &*outcome.stdout),
        (43, "ready\n1\n1\n-1\n")
    );
}

#[test]
fn an_interactor_judges_what_it_read_before_the_pipe_closed() {
    for (said, status) in [("4", 43), ("4 6", 42), ("4 6 6", 43), ("1 2 3 6", 43)] {
        let mut judge = Judge::new("guess", "6", "");
        let command = judge.command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        drop(child.stdout.take());
        let line = format!("{said}\n");
        let stdin = child.stdin.as_mut().unwrap();
        stdin.write_all(line.as_bytes()).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(status), "{said}");
    }
}
