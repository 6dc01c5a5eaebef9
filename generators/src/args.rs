//! A generator's start and end, and its `key=value` arguments.

use std::any::type_name;
use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::{env, process};

use super::output::Output;
use super::rng::Rng;

/// Runs a generator. `write` gets the arguments, a random stream that starts from the argument
/// `seed` (0 if there is none), and standard output.
///
/// An argument that is missing, malformed or never asked for ends the program with status 2.
pub fn generate(write: impl FnOnce(&Args, &mut Rng, &mut Output)) {
    let (args, mut rng, mut out) = start();
    write(&args, &mut rng, &mut out);
    finish(args, out);
}

fn start() -> (Args, Rng, Output) {
    let args = Args::from_command_line();
    let rng = Rng::new(args.get_or("seed", 0));
    (args, rng, Output::new())
}

fn finish(args: Args, out: Output) {
    args.refuse_unknown();
    out.finish();
}

/// The `key=value` arguments. A value may be of any type that parses from text.
pub struct Args {
    given: Vec<(String, String)>,
    asked: RefCell<Vec<String>>,
}

impl Args {
    /// The value of `key`, which must be given.
    pub fn get<T: FromStr>(&self, key: &str) -> T
    where
        T::Err: Display,
    {
        parse("argument", key, self.required(key))
    }

    /// The value of `key`, or `default` if it is not given.
    pub fn get_or<T: FromStr>(&self, key: &str, default: T) -> T
    where
        T::Err: Display,
    {
        match self.text(key) {
            Some(text) => parse("argument", key, text),
            None => default,
        }
    }

    /// The value of `key`, which must be given: `2..9` for 2 to 9, both included, or just `5`.
    pub fn range<T: FromStr>(&self, key: &str) -> RangeInclusive<T>
    where
        T::Err: Display,
    {
        let (low, high) = self.ends(key);
        parse("argument", key, low)..=parse("argument", key, high)
    }

    /// The value of `key`, which must be given and be one of `options`.
    pub fn one_of<'a>(&self, key: &str, options: &[&'a str]) -> &'a str {
        let text = self.required(key);
        match options.iter().find(|option| **option == text) {
            Some(option) => option,
            None => fail(&format!(
                "the argument {key}={text} is not one of {}",
                options.join(", ")
            )),
        }
    }

    /// Whether `key` is given.
    pub fn has(&self, key: &str) -> bool {
        self.text(key).is_some()
    }

    fn from_command_line() -> Args {
        let mut given: Vec<(String, String)> = Vec::new();
        for argument in env::args_os().skip(1) {
            let (key, value) = match argument.to_str().and_then(|text| text.split_once('=')) {
                Some(pair) if !pair.0.is_empty() => pair,
                _ => fail(&format!("write the argument {argument:?} as key=value")),
            };
            if given.iter().any(|pair| pair.0 == key) {
                fail(&format!("the argument {key} is given twice"));
            }
            given.push((key.to_string(), value.to_string()));
        }
        let asked = RefCell::default();
        Args { given, asked }
    }

    fn text(&self, key: &str) -> Option<&str> {
        let mut asked = self.asked.borrow_mut();
        if !asked.iter().any(|known| known == key) {
            asked.push(key.to_string());
        }
        let pair = self.given.iter().find(|pair| pair.0 == key)?;
        Some(&pair.1)
    }

    fn required(&self, key: &str) -> &str {
        self.text(key)
            .unwrap_or_else(|| fail(&format!("the argument {key} is missing: add {key}=VALUE")))
    }

    fn ends(&self, key: &str) -> (&str, &str) {
        let text = self.required(key);
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        (low, high.strip_prefix('=').unwrap_or(high))
    }

    fn refuse_unknown(&self) {
        let asked = self.asked.borrow();
        if let Some((key, _)) = self.given.iter().find(|pair| !asked.contains(&pair.0)) {
            let known = asked.join(", ");
            fail(&format!(
                "the argument {key} is unknown: this run reads {known}"
            ));
        }
    }
}

pub fn parse<T: FromStr>(kind: &str, key: &str, text: &str) -> T
where
    T::Err: Display,
{
    match text.parse() {
        Ok(value) => value,
        Err(error) => malformed(kind, key, text, type_name::<T>(), &error),
    }
}

fn malformed(kind: &str, key: &str, text: &str, wanted: &str, error: &dyn Display) -> ! {
    let wanted = wanted.rsplit(':').next().unwrap_or(wanted);
    fail(&format!("the {kind} {key}={text} is no {wanted}: {error}"))
}

pub fn fail(message: &str) -> ! {
    let _ = writeln!(io::stderr(), "{message}");
    process::exit(2)
}
