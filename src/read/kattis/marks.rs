//! What a submission says of itself, in DOMjudge's `@EXPECTED_RESULTS@` and `@EXPECTED_SCORE@`.
//!
//! The format puts these marks in comments, so they are sought in the whole text.

use std::collections::BTreeSet;

use crate::diagnostic::Diagnostic;
use crate::files;
use crate::formats::kattis::verdicts_named;
use crate::problem::Verdict;
use crate::program::Program;

const RESULTS: &str = "@EXPECTED_RESULTS@:";
const SCORE: &str = "@EXPECTED_SCORE@:";

#[derive(Default)]
pub struct Marks {
    /// The overall verdict is one of these.
    pub verdicts: Option<Vec<Verdict>>,
    pub score: Option<f64>,
}

impl Marks {
    pub fn of(program: &Program) -> Result<Marks, Diagnostic> {
        let mut marks = Marks::default();
        for file in &program.own().files {
            let text = files::decode(&file.bytes, files::UTF_8).text;
            for (number, line) in (1..).zip(text.to_ascii_uppercase().lines()) {
                let read = marks.read_line(line);
                read.map_err(|error| error.in_file(&program.path).on_line(number))?;
            }
        }
        Ok(marks)
    }

    pub fn is_empty(&self) -> bool {
        self.verdicts.is_none() && self.score.is_none()
    }

    fn read_line(&mut self, line: &str) -> Result<(), Diagnostic> {
        let Some((_, rest)) = line.split_once(RESULTS).or(line.split_once(SCORE)) else {
            return Ok(());
        };
        // Before DOMjudge had scores, both marks named verdicts.
        let is_repeated = match score_in(rest).filter(|_| line.contains(SCORE)) {
            Some(score) => self.score.replace(score).is_some(),
            None => {
                let verdicts = verdicts_in(rest)?;
                !verdicts.is_empty() && self.verdicts.replace(verdicts).is_some()
            }
        };
        if is_repeated {
            let error = Diagnostic::error("this submission says twice what it should get");
            return Err(error.help("keep one mark, as DOMjudge refuses two"));
        }
        Ok(())
    }
}

fn score_in(text: &str) -> Option<f64> {
    let written = text.split_whitespace().next()?;
    written.parse().ok().filter(|score: &f64| score.is_finite())
}

fn verdicts_in(text: &str) -> Result<Vec<Verdict>, Diagnostic> {
    let mut verdicts = BTreeSet::new();
    for item in text.split(',') {
        let mut words = item.split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_');
        let Some(name) = words.find(|word| !word.is_empty()) else {
            continue;
        };
        let Some(named) = verdicts_named(name) else {
            let error = Diagnostic::error(format!("`{name}` is not a verdict of DOMjudge"));
            return Err(error.suggest(name, ["CORRECT", "WRONG-ANSWER", "TIMELIMIT", "RUN-ERROR"]));
        };
        verdicts.extend(named);
    }
    Ok(Vec::from_iter(verdicts))
}
