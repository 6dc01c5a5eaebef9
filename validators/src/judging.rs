//! Checkers, interactors and managers: what they are given, and how they end.

use std::cell::RefCell;
use std::env;
use std::fmt::Display;
use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::Ordering;

use super::reader::{Author, Reader};
use super::verdict::{argument, jury_fault, Verdict};
use super::verdict::{ANSWER, FEEDBACK_DIRECTORY, INPUT, IS_MANAGER, NOTES_FILE};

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
    let mut contestant = Contestant::connect(Box::new(io::stdout()), Box::new(io::stdin()));
    let verdict = judge(&mut input, &mut jury, &mut contestant);
    contestant.outbox.deliver();
    conclude(verdict, &mut contestant)
}

/// Runs the manager of a communication task. `judge` reads the test's input, and talks to each
/// copy of the solution. To accept, it then waits for every copy to exit without saying more.
///
/// ```no_run
/// use validators::{manage, Verdict};
///
/// manage(|input, copies| {
///     let secret: u32 = input.int("secret", ..);
///     copies[0].send(secret);
///     let code = copies[0].word("code", 1..=20);
///     copies[1].send(code);
///     copies[1].int("secret", secret..=secret);
///     Verdict::accept()
/// });
/// ```
pub fn manage(judge: impl FnOnce(&mut Reader, &mut [Contestant]) -> Verdict) -> ! {
    IS_MANAGER.store(true, Ordering::Relaxed);
    let paths: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    if paths.len() < 2 {
        jury_fault("usage: PROGRAM FROM_COPY TO_COPY... < INPUT");
    }
    let opened = |file: io::Result<File>| match file {
        Ok(file) => Box::new(file),
        Err(error) => jury_fault(&format!("cannot open a FIFO: {error}")),
    };
    let mut copies = Vec::new();
    for pair in paths.chunks_exact(2) {
        // In the order in which the copy opens them, or both would wait.
        let to = opened(OpenOptions::new().write(true).open(&pair[1]));
        copies.push(Contestant::connect(to, opened(File::open(&pair[0]))));
    }
    let mut input = Reader::new(Box::new(io::stdin()), Author::Jury("the input"));
    let verdict = judge(&mut input, &mut copies);
    for copy in &copies {
        copy.outbox.close();
    }
    if verdict.accepts() {
        for copy in &mut copies {
            copy.require_end();
        }
    }
    verdict.announce()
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

    fn connect(to: Box<dyn Write>, from: Box<dyn Read>) -> Contestant {
        let unsent = Vec::new();
        let outbox = Outbox(Rc::new(RefCell::new(Pipes { unsent, to, from })));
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

/// Holds the lines not yet sent. Reading from it delivers them, and then reads the reply.
#[derive(Clone)]
struct Outbox(Rc<RefCell<Pipes>>);

struct Pipes {
    unsent: Vec<u8>,
    to: Box<dyn Write>,
    from: Box<dyn Read>,
}

impl Outbox {
    fn add(&self, line: &dyn Display) {
        let _ = writeln!(self.0.borrow_mut().unsent, "{line}");
        if self.0.borrow().unsent.len() >= 1 << 15 {
            self.deliver();
        }
    }

    fn deliver(&self) {
        let pipes = &mut *self.0.borrow_mut();
        let _ = pipes.to.write_all(&pipes.unsent);
        let _ = pipes.to.flush();
        pipes.unsent.clear();
    }

    /// Lets a copy that reads to the end of its input see that end.
    fn close(&self) {
        self.deliver();
        self.0.borrow_mut().to = Box::new(io::sink());
    }
}

impl Read for Outbox {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.deliver();
        self.0.borrow_mut().from.read(buffer)
    }
}
