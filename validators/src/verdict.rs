//! Verdicts, and how the Kattis protocol and that of CMS announce them.

use std::cmp::Ordering;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{self, AtomicBool};
use std::{env, fs, process};

pub const ACCEPTED: i32 = 42;
pub const REJECTED: i32 = 43;
const JURY_FAULT: i32 = 2;

pub const NOTES_FILE: &str = "previous_pass.txt";

/// Set in a manager, which speaks the protocol of CMS.
pub static IS_MANAGER: AtomicBool = AtomicBool::new(false);

/// What a checker, an interactor or a manager decides.
#[must_use = "return the verdict from the checker or interactor"]
pub struct Verdict {
    status: i32,
    /// The part of the test's points that an accepted answer earns.
    fraction: f64,
    message: String,
    /// What else goes into the feedback directory.
    files: Vec<(&'static str, String)>,
}

impl Verdict {
    /// The answer is right.
    pub fn accept() -> Verdict {
        Verdict::new(ACCEPTED, &"")
    }

    /// The answer is wrong.
    pub fn reject(message: impl Display) -> Verdict {
        Verdict::new(REJECTED, &message)
    }

    /// The answer earns a `fraction`, from 0 to 1, of the test's points.
    pub fn partial(fraction: f64, message: impl Display) -> Verdict {
        Verdict::new(ACCEPTED, &message).scaled(fraction)
    }

    /// The jury is at fault, not the contestant.
    pub fn judge_error(message: impl Display) -> Verdict {
        Verdict::new(JURY_FAULT, &message)
    }

    /// For a cost that must be as low as possible: accepts the jury's, rejects a higher one,
    /// and makes a lower one a judge error.
    pub fn minimum<T: Ord + Display>(name: &str, jury: T, contestant: T) -> Verdict {
        Verdict::ranked(name, &jury, &contestant, jury.cmp(&contestant))
    }

    /// Like [`minimum`](Verdict::minimum), for a gain that must be as high as possible.
    pub fn maximum<T: Ord + Display>(name: &str, jury: T, contestant: T) -> Verdict {
        Verdict::ranked(name, &jury, &contestant, contestant.cmp(&jury))
    }

    /// This pass is right, and the solution is to run again with `input` as the test.
    /// The next pass gets `notes`, which the solution never sees, from `previous_pass`.
    pub fn next_pass(input: impl Display, notes: impl Display) -> Verdict {
        Verdict::accept().followed_by(&input, &notes)
    }

    /// Adds a message for the jury, such as the number of queries used.
    pub fn noting(mut self, message: impl Display) -> Verdict {
        self.append(&message);
        self
    }
}

impl Verdict {
    fn new(status: i32, message: &dyn Display) -> Verdict {
        Verdict {
            status,
            fraction: 1.0,
            message: message.to_string(),
            files: Vec::new(),
        }
    }

    fn append(&mut self, message: &dyn Display) {
        let gap = if self.message.is_empty() { "" } else { "; " };
        self.message = format!("{}{gap}{message}", self.message);
    }

    fn scaled(mut self, fraction: f64) -> Verdict {
        if !(0.0..=1.0).contains(&fraction) {
            return Verdict::judge_error(format!("the partial score {fraction} is not in 0 to 1"));
        }
        self.fraction = fraction.abs();
        self
    }

    fn ranked(name: &str, jury: &dyn Display, contestant: &dyn Display, rank: Ordering) -> Verdict {
        let message = |how| format!("{name} = {contestant} is {how} than the jury's {jury}");
        match rank {
            Ordering::Less => Verdict::reject(message("worse")),
            Ordering::Equal => Verdict::accept(),
            Ordering::Greater => Verdict::judge_error(message("better")),
        }
    }

    fn followed_by(mut self, input: &dyn Display, notes: &dyn Display) -> Verdict {
        let mut input = input.to_string();
        if !input.is_empty() && !input.ends_with('\n') {
            input.push('\n');
        }
        self.files = vec![(NOTES_FILE, notes.to_string()), ("nextpass.in", input)];
        self
    }

    pub(super) fn accepts(&self) -> bool {
        self.status == ACCEPTED
    }

    pub(super) fn announce(mut self) -> ! {
        if IS_MANAGER.load(atomic::Ordering::Relaxed) {
            self.announce_to_cms();
        }
        // Judges refuse a score file where a test is all or nothing, so full marks write none.
        if self.fraction < 1.0 {
            let score = format!("{}\n", self.fraction);
            self.files.push(("score_multiplier.txt", score));
        }
        if !self.message.is_empty() {
            let line = format!("{}\n", self.message);
            self.files.push(("judgemessage.txt", line));
        }
        if self.status == JURY_FAULT {
            let _ = writeln!(io::stderr(), "{}", self.message);
        }
        for (name, text) in &self.files {
            let path = argument(FEEDBACK_DIRECTORY).join(name);
            if let Err(error) = fs::write(&path, text) {
                jury_fault(&format!("cannot write {}: {error}", path.display()));
            }
        }
        process::exit(self.status)
    }

    fn announce_to_cms(&self) -> ! {
        if self.status == JURY_FAULT {
            jury_fault(&self.message);
        }
        if !self.files.is_empty() {
            jury_fault("a manager cannot ask for another pass");
        }
        let (fraction, word) = match self.status {
            ACCEPTED if self.fraction == 1.0 => (1.0, "success"),
            ACCEPTED if self.fraction > 0.0 => (self.fraction, "partial"),
            _ => (0.0, "wrong"),
        };
        // CMS shows the first line to the contestant, so the jury's message is the second.
        let _ = writeln!(io::stderr(), "translate:{word}\n{}", self.message);
        let _ = writeln!(io::stdout(), "{fraction}");
        process::exit(0)
    }
}

pub const INPUT: usize = 1;
pub const ANSWER: usize = 2;
pub const FEEDBACK_DIRECTORY: usize = 3;

pub fn argument(position: usize) -> PathBuf {
    match env::args_os().nth(position) {
        Some(path) => PathBuf::from(path),
        None => jury_fault("usage: PROGRAM INPUT ANSWER FEEDBACK_DIRECTORY < OUTPUT"),
    }
}

/// Ends a program that cannot do its job, with a status that is no verdict.
pub fn jury_fault(message: &str) -> ! {
    let _ = writeln!(io::stderr(), "{message}");
    process::exit(JURY_FAULT)
}
