//! Checkers and interactors: what they are given, and how they end.

use std::cell::RefCell;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::rc::Rc;

use super::reader::{Author, Reader};
use super::verdict::{argument, Verdict, ANSWER, FEEDBACK_DIRECTORY, INPUT, NOTES_FILE};

/// Runs a checker. `judge` reads the test's input, the jury's answer and the contestant's output.
/// An output that goes on after all that `judge` has read is rejected.
///
/// ```no_run
/// use validators::{check, Reader, Verdict};
///
/// /// Reads coins that add up to `amount`, and counts them.
/// fn coins_used(amount: u64, answer: &mut Reader) -> usize {
///     let count = answer.int("count", 1..=100);
///     let coins = answer.ints("coin", count, 1..=amount);
///     answer.require(coins.iter().sum::<u64>() == amount, "the coins do not add up");
///     count
/// }
///
/// check(|input, jury, output| {
///     let amount = input.int("amount", ..);
///     Verdict::minimum("count", coins_used(amount, jury), coins_used(amount, output))
/// });
/// ```
pub fn check(judge: impl FnOnce(&mut Reader, &mut Reader, &mut Reader) -> Verdict) -> ! {
    let (mut input, mut jury) = open_test();
    let mut output = open_output();
    let verdict = judge(&mut input, &mut jury, &mut output);
    conclude(verdict, &mut output)
}

/// Runs an interactor. `judge` reads the test's input and the jury's answer, and talks to the
/// contestant. To accept, it then waits for the contestant to exit without saying more.
///
/// ```no_run
/// use validators::{interact, Verdict};
///
/// interact(|input, _jury, contestant| {
///     let secret: u32 = input.int("secret", ..);
///     for _ in 0..10 {
///         let guess = contestant.int("guess", 1..=1000);
///         contestant.send(secret.cmp(&guess) as i8);
///         if guess == secret {
///             return Verdict::accept();
///         }
///     }
///     Verdict::reject("no right guess in 10")
/// });
/// ```
pub fn interact(judge: impl FnOnce(&mut Reader, &mut Reader, &mut Contestant) -> Verdict) -> ! {
    let (mut input, mut jury) = open_test();
    let mut contestant = Contestant::connect();
    let verdict = judge(&mut input, &mut jury, &mut contestant);
    contestant.outbox.deliver();
    conclude(verdict, &mut contestant)
}

/// The notes that the pass before this one gave to [`Verdict::next_pass`]; `None` in the first.
pub fn previous_pass() -> Option<Reader> {
    let path = argument(FEEDBACK_DIRECTORY).join(NOTES_FILE);
    path.exists().then(|| open(&path, "the last pass's notes"))
}

fn open_test() -> (Reader, Reader) {
    let input = open(&argument(INPUT), "the input");
    (input, open(&argument(ANSWER), "the jury's answer"))
}

fn open_output() -> Reader {
    Reader::new(Box::new(io::stdin()), Author::Contestant)
}

fn open(path: &Path, name: &'static str) -> Reader {
    match File::open(path) {
        Ok(file) => Reader::new(Box::new(file), Author::Jury(name)),
        Err(error) => {
            Verdict::judge_error(format!("cannot open {}: {error}", path.display())).announce()
        }
    }
}

fn conclude(verdict: Verdict, output: &mut Reader) -> ! {
    if verdict.accepts() {
        output.require_end();
    }
    verdict.announce()
}

/// The running solution: a [`Reader`] of what it prints, which can also be sent lines.
pub struct Contestant {
    reader: Reader,
    outbox: Outbox,
}

impl Contestant {
    /// Sends one line. It is flushed before the interactor next waits for the contestant.
    ///
    /// A closed pipe is no fault in itself, since a solution may exit without reading the last
    /// reply. One that has left too early is rejected by the next read.
    pub fn send(&mut self, line: impl Display) {
        self.outbox.add(&line);
    }

    /// Rejects the contestant with `message`. Lines already sent, such as a last `-1`, still arrive.
    pub fn reject(&self, message: impl Display) -> ! {
        self.outbox.deliver();
        self.reader.reject(message)
    }

    fn connect() -> Contestant {
        let outbox = Outbox::default();
        let reader = Reader::new(Box::new(outbox.clone()), Author::Contestant);
        Contestant { reader, outbox }
    }
}

impl Deref for Contestant {
    type Target = Reader;

    fn deref(&self) -> &Reader {
        &self.reader
    }
}

impl DerefMut for Contestant {
    fn deref_mut(&mut self) -> &mut Reader {
        &mut self.reader
    }
}

/// Lines not yet sent. Reading from it delivers them, then reads standard input.
#[derive(Clone, Default)]
struct Outbox(Rc<RefCell<Vec<u8>>>);

impl Outbox {
    fn add(&self, line: &dyn Display) {
        let _ = writeln!(self.0.borrow_mut(), "{line}");
        if self.0.borrow().len() >= 1 << 15 {
            self.deliver();
        }
    }

    fn deliver(&self) {
        let mut lines = self.0.borrow_mut();
        let mut pipe = io::stdout();
        let _ = pipe.write_all(&lines).and_then(|()| pipe.flush());
        lines.clear();
    }
}

impl Read for Outbox {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.deliver();
        io::stdin().read(buffer)
    }
}
