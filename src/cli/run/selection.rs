//! The tests that `--test`, `--subtask` and `--input` choose.
//!
//! An input of the user's own becomes one more test, so it is answered and judged as any other.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Args, Failure, require_tests};
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::problem::{AnswerSource, InputSource, Problem, Test};
use crate::program::Content;
use crate::report::SolutionReport;
use crate::verify::Suite;

const MAX_INPUT_BYTES: u64 = 1 << 30;

pub struct Selection {
    /// With `--input`, its last test is that input.
    pub problem: Arc<Problem>,
    /// In test order, and never empty.
    pub tests: Vec<usize>,
    /// Whether `--test` or `--input` chose them, so that no score is known.
    pub is_named: bool,
    subtask: Option<String>,
    input: Option<PathBuf>,
}

impl Selection {
    pub fn of(args: &Args, problem: &Arc<Problem>) -> Result<Selection, Failure> {
        let mut selection = Selection {
            problem: problem.clone(),
            tests: Vec::from_iter(0..problem.tests.len()),
            is_named: args.input.is_some() || !args.test.is_empty(),
            subtask: args.subtask.clone(),
            input: args.input.clone(),
        };
        if let (Some(name), Some(scoring)) = (&args.subtask, &problem.scoring)
            && let Some(group) = scoring.groups.iter().rposition(|own| own.name == *name)
        {
            selection.tests = Vec::from_iter(scoring.tests_needed_for(group));
        }
        if let Some(name) = &args.subtask {
            problem.require_subtask(name)?;
        }
        if let Some(path) = &args.input {
            let like = selection.tests.last().map(|&test| &problem.tests[test]);
            let test = own_test(problem, path, like, args.subtask.as_deref())?;
            selection.tests = vec![problem.tests.len()];
            Arc::make_mut(&mut selection.problem).tests.push(test);
            return Ok(selection);
        }
        require_tests(problem)?;
        if !args.test.is_empty() {
            let mut named = BTreeSet::new();
            for typed in &args.test {
                named.extend(matching(problem, typed)?);
            }
            selection.tests.retain(|test| named.contains(test));
        }
        if selection.tests.is_empty() {
            let error = Diagnostic::error("the subtask has no such test");
            return Err(error.help("leave out --test or --subtask").into());
        }
        Ok(selection)
    }

    /// Whether the user's own input is valid. `None` without one, or if nothing validates it.
    pub async fn validate(
        &self,
        suite: &Suite<'_>,
    ) -> Result<Option<Result<(), Diagnostic>>, Diagnostic> {
        let test = &self.problem.tests[self.tests[0]];
        let Some(path) = self.input.as_ref().filter(|_| !test.validators.is_empty()) else {
            return Ok(None);
        };
        let input = suite.input(self.tests[0]).await.map_err(Clone::clone)?;
        let rejection = suite.jury.rejection(&test.validators, &test.name, input);
        let Some((_, line, message)) = rejection.await? else {
            return Ok(Some(Ok(())));
        };
        let mut invalid = Diagnostic::error(format!("the input is invalid: {message}"))
            .in_file(path)
            .help("a solution may do anything on such an input, so its verdict means little");
        invalid.place.line = line;
        Ok(Some(Err(invalid)))
    }

    /// Takes away the scores that depend on tests that did not run.
    pub fn hide_unknown_scores(&self, report: &mut SolutionReport) {
        if self.is_named || self.subtask.is_some() {
            report.score = None;
            let subtask = self.subtask.as_ref().filter(|_| !self.is_named);
            report.subtasks.retain(|own| Some(&own.name) == subtask);
        }
    }
}

/// The tests with this name or pattern, in which `secret/` may be left out.
fn matching(problem: &Problem, typed: &str) -> Result<Vec<usize>, Diagnostic> {
    let unknown = match problem.test_named(typed) {
        Ok(test) => return Ok(vec![test]),
        Err(unknown) => unknown,
    };
    let glob = globset::Glob::new(typed).map_err(|error| {
        Diagnostic::error(error.to_string()).help("write it like 'secret/small-*', in quotes")
    })?;
    let glob = glob.compile_matcher();
    let mut found = Vec::new();
    for (index, test) in problem.tests.iter().enumerate() {
        let short = test.name.strip_prefix("secret/").unwrap_or(&test.name);
        if glob.is_match(&test.name) || glob.is_match(short) {
            found.push(index);
        }
    }
    if found.is_empty() {
        return Err(unknown);
    }
    Ok(found)
}

/// A test of the input at `path`, which is judged by the same rules as the test `like`.
fn own_test(
    problem: &Problem,
    path: &Path,
    like: Option<&Test>,
    subtask: Option<&str>,
) -> Result<Test, Diagnostic> {
    let Some(reference) = problem.reference else {
        let error = Diagnostic::error("no solution can write the answer of a new input");
        return Err(error
            .in_file(&problem.spec)
            .help("add an accepted solution"));
    };
    let input = read_input(path).map_err(|error| Diagnostic::io("read", path, error))?;
    let mut validators = problem.general_validators();
    if subtask.is_some() {
        validators.extend(problem.validators_of(subtask));
    }
    let input = InputSource::Stored(Content::Literal(input.into()));
    let mut test = Test::new(
        "your input".into(),
        input,
        AnswerSource::Solution(reference),
    );
    test.validators = validators;
    if let Some(like) = like {
        test.comparison = like.comparison;
        test.checker_args = like.checker_args.clone();
    }
    Ok(test)
}

/// As a typed test is read: with LF line ends and a final newline.
fn read_input(path: &Path) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other("it is larger than the limit of 1 GiB");
    let stream: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else if std::fs::metadata(path)?.len() > MAX_INPUT_BYTES {
        return Err(too_large());
    } else {
        Box::new(File::open(path)?)
    };
    let mut stream = BufReader::new(stream.take(MAX_INPUT_BYTES + 1));
    let mut input = Vec::new();
    files::copy_clean(&mut stream, &mut input)?;
    if stream.get_ref().limit() == 0 {
        return Err(too_large());
    }
    Ok(input)
}
