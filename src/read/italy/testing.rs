//! The tests, from `gen/cases.gen`, `gen/GEN` or `input/`, with their validators.
//!
//! Where a generator can make a test, it does: `input/` and `output/` may be from an older build.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::listing::{Input, ListedTest, Listing, parse_gen};
use super::{INPUT, Settings, cases_gen, find_program};
use crate::diagnostic::Diagnostic;
use crate::problem::{AnswerSource, Generation, InputSource, Test, ValidatorProgram};
use crate::program::{Constant, Constants, Content, Program};
use crate::read::olympiad::{Package, test_name};
use crate::read::parts;

/// Files of `gen/` that generators and validators find in their working folder.
const CONSTRAINT_FILES: [&str; 2] = ["limiti.yaml", "constraints.yaml"];

/// A test that is copied from one of these folders is a sample.
const PUBLIC_FOLDERS: [&str; 3] = ["testo", "statement", "att"];

/// Adds the tests, and gives their listing with the file that it is from.
pub fn read(package: &mut Package, settings: &Settings) -> Result<(Listing, PathBuf), Diagnostic> {
    let [cases_path, gen_path] = ["gen/cases.gen", "gen/GEN"].map(|name| package.path(name));
    let generator = find_program(package, &["gen/generator", "gen/generatore"])?;
    let (mut listing, path, is_stored);
    if let Some(text) = package.site.read_text(&cases_path)? {
        (listing, is_stored) = (cases_gen::parse(&cases_path, &text)?, false);
        path = cases_path;
    } else {
        if let Some(text) = package.site.read_text(&gen_path)? {
            listing = parse_gen(&gen_path, &text)?;
            is_stored = generator.is_none() && stored(package, "input", 0).exists();
            path = gen_path;
        } else {
            (listing, is_stored) = (stored_listing(package, settings)?, true);
            path = package.problem.spec.clone();
        }
        if let Some(validator) = find_program(package, &["gen/validator", "gen/valida"])? {
            for (number, subtask) in (1..).zip(&mut listing.subtasks) {
                let args = vec![INPUT.to_owned(), format!("{number}")];
                subtask.validator = Some((package.site.name_of(&validator), args));
            }
        }
    }
    let mut reads = Vec::new();
    for name in CONSTRAINT_FILES {
        if let Ok(path) = package.file(&package.path("gen").join(name)) {
            reads.push((name.to_owned(), Content::Exact(path)));
        }
    }
    let maker = Maker {
        path: &path,
        generator,
        is_stored,
        reads,
    };
    for (index, listed) in listing.tests.iter().enumerate() {
        let test = maker.test(package, index, listed)?;
        parts::add_test(&mut package.problem, test)?;
    }
    for subtask in 0..listing.subtasks.len() {
        maker.add_validator(package, &listing, subtask)?;
    }
    Ok((listing, path))
}

fn stored(package: &Package, kind: &str, index: usize) -> PathBuf {
    package.path(kind).join(format!("{kind}{index}.txt"))
}

/// The files in `input/`, of which `n_input` may leave out the last.
fn stored_listing(package: &Package, settings: &Settings) -> Result<Listing, Diagnostic> {
    let count = match settings.yaml.get("n_input") {
        Some(count) => count.points()? as usize,
        None => (0..)
            .take_while(|&index| stored(package, "input", index).exists())
            .count(),
    };
    let mut listing = Listing::default();
    listing.open_whole();
    for index in 0..count {
        let input = Input::Copy(format!("input/input{index}.txt"));
        listing
            .add_test(1, input)
            .map_err(|why| settings.yaml.error(why))?;
    }
    Ok(listing)
}

struct Maker<'a> {
    /// The file that lists the tests.
    path: &'a Path,
    generator: Option<PathBuf>,
    /// Whether the tests are those in `input/` and `output/`.
    is_stored: bool,
    reads: Vec<(String, Content)>,
}

impl Maker<'_> {
    fn error(&self, line: usize, message: String) -> Diagnostic {
        Diagnostic::error(message).in_file(self.path).on_line(line)
    }

    fn test(
        &self,
        package: &mut Package,
        index: usize,
        listed: &ListedTest,
    ) -> Result<Test, Diagnostic> {
        let refuse = |message| self.error(listed.line, message);
        let file = |package: &Package, path: PathBuf| package.file(&path).map_err(refuse);
        let input = match &listed.input {
            _ if self.is_stored => {
                let path = file(package, stored(package, "input", index))?;
                InputSource::Stored(Content::Exact(path))
            }
            Input::Copy(name) => {
                InputSource::Stored(Content::Typed(file(package, package.path(name))?))
            }
            Input::Run { generator, args } => {
                let named = generator.as_ref().map(|name| package.path(name));
                let found = named.or(self.generator.clone());
                let Some(path) = found.filter(|path| path.symlink_metadata().is_ok()) else {
                    let name = generator.as_deref().unwrap_or("gen/generator.*");
                    return Err(refuse(format!("there is no generator {name}")));
                };
                let generator = package.generator(&path, Package::required_program)?;
                InputSource::Generated(Generation {
                    reads: self.reads.clone(),
                    ..Generation::new(generator, args.clone())
                })
            }
        };
        let problem = &package.problem;
        let output = stored(package, "output", index);
        let is_plain = problem.judging.partner().is_none() && problem.unsupported.is_none();
        let answer = match problem.reference {
            _ if !is_plain => AnswerSource::Stored(Content::Literal(Arc::default())),
            Some(solution) if !(self.is_stored && output.exists()) => {
                AnswerSource::Solution(solution)
            }
            _ => {
                let help = "add it, or a sol/solution.* that writes the answers";
                let output = file(package, output).map_err(|error| error.help(help))?;
                AnswerSource::Stored(Content::Exact(output))
            }
        };
        let is_public = match &listed.input {
            Input::Copy(name) => PUBLIC_FOLDERS
                .iter()
                .any(|it| Path::new(name).starts_with(it)),
            Input::Run { .. } => false,
        };
        // What a private grader prints may be secret.
        let sample = is_public && is_plain && problem.graders.is_empty();
        Ok(Test {
            sample,
            ..Test::new(test_name(&format!("{index:03}"), sample), input, answer)
        })
    }

    /// Has the validator of a subtask check its tests, and those of its dependencies.
    fn add_validator(
        &self,
        package: &mut Package,
        listing: &Listing,
        index: usize,
    ) -> Result<(), Diagnostic> {
        let subtask = &listing.subtasks[index];
        let Some((name, args)) = &subtask.validator else {
            return Ok(());
        };
        let path = package.path(name);
        if path.symlink_metadata().is_err() {
            return Err(self.error(subtask.line, format!("there is no validator {name}")));
        }
        let Some(program) = package.optional_program(&path)? else {
            return Ok(());
        };
        let group = subtask.name.clone().unwrap_or_else(|| index.to_string());
        let mut shared = Constants::new();
        add_variable(&mut shared, &program, "TM_SUBTASK", index.to_string());
        if let Some(name) = &subtask.name {
            add_variable(&mut shared, &program, "TM_SUBTASK_NAME", name.clone());
        }
        for test in listing.tests_of(index, self.path)? {
            let mut variables = shared.clone();
            add_variable(&mut variables, &program, "TM_TESTCASE", test.to_string());
            let check = ValidatorProgram {
                constants: Some(Arc::new(variables)),
                reads: self.reads.clone(),
                ..parts::plain_validator(program.clone(), args.clone())
            };
            let validator = parts::add_validator(&mut package.problem, check, Some(&group));
            package.problem.tests[test].validators.push(validator);
        }
        Ok(())
    }
}

/// Only a validator that names a variable gets it, so that others are not set up for each test.
fn add_variable(variables: &mut Constants, program: &Program, name: &str, value: String) {
    if program.mentions(name) {
        variables.insert(name.to_owned(), Constant::Text(value));
    }
}
