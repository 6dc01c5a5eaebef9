//! `[[generate]]` and `[stress]`: tests that a generator or the declaration makes.
//!
//! A test depends only on its own entry and its own name, never on the entries around it.

mod choices;
pub mod template;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::subtasks::Draft;
use super::{MAX_TESTS, Spec, check_name, input};
use crate::declaration::{Declaration, RANDOM_VERSION, Step};
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::problem::{
    AnswerSource, DerivedInput, Generation, GeneratorTemplate, InputSource, Problem, RandomInput,
    Test,
};
use crate::program::{Constants, Content, variables};
use crate::typed_toml::Value;
use choices::Variant;
use template::{Piece, Syntax};

/// Makes the input of the test with a given index and seed.
type Maker = Box<dyn Fn(usize, u64) -> InputSource>;

/// A generator, and each of its arguments cut at the placeholders.
struct Command {
    generator: usize,
    args: Vec<Vec<Piece>>,
}

/// One `[[generate]]`.
#[derive(Clone, Copy)]
struct Entry<'a> {
    spec: Spec<'a>,
    table: Value<'a>,
    /// The first subtask that its tests join, whose constants and constraints they follow.
    subtask: Option<&'a Draft<'a>>,
    /// The names in `generators/`.
    available: &'a [String],
}

pub(super) fn read(spec: Spec, problem: &mut Problem, subtasks: &mut [Draft]) {
    let available = spec.names_in("generators");
    let mut names: HashSet<String> = problem
        .tests
        .iter()
        .map(|test| test.name.to_lowercase())
        .collect();
    for table in spec.top.list("generate") {
        let joined: Vec<usize> = table
            .list("subtask")
            .filter_map(|name| Draft::named(subtasks, name))
            .collect();
        let entry = Entry {
            spec,
            table,
            subtask: joined.first().map(|&index| &subtasks[index]),
            available: &available,
        };
        let first = problem.tests.len();
        entry.add_tests(problem, &mut names);
        for subtask in joined {
            subtasks[subtask].tests.extend(first..problem.tests.len());
        }
    }
    for run in spec.top.list("stress.run") {
        let (text, constants) = (run.text(), problem.constants.clone());
        let parse = |arg: &str| template::parse(arg, &constants, true);
        if let Some(command) =
            text.and_then(|text| command(spec, run, text, problem, &available, parse))
        {
            add_template(problem, &command);
        }
    }
}

/// The seed of a test. It must never change, or every generated test would.
fn seed_of(name: &str, index: usize) -> u64 {
    let hash = blake3::hash(format!("{name}\n{index}").as_bytes());
    let [a, b, c, d, ..] = *hash.as_bytes();
    u64::from(u32::from_le_bytes([a, b, c, d]) >> 1)
}

impl Entry<'_> {
    /// `names` are those of all tests so far, in lower case.
    fn add_tests(self, problem: &mut Problem, names: &mut HashSet<String>) {
        let table = self.table;
        let count = table
            .get("count")
            .and_then(|count| count.number_in(1.0..=MAX_TESTS as f64));
        let count = count.unwrap_or(1.0) as usize;
        let first_seed = table
            .get("seed")
            .and_then(|seed| seed.number_in(0.0..=1e19).and(seed.integer()));
        let room = MAX_TESTS.saturating_sub(problem.tests.len()) / count;
        let variants = self.variants(&problem.constants, room);
        let Some(variants) = variants.filter(|variants| variants.len() <= room) else {
            return table.fail(
                format!("this makes more than {MAX_TESTS} tests"),
                "lower `count`, or give fewer choices",
            );
        };
        let validators = problem.general_validators();
        let mut has_errors = false;
        for variant in variants {
            // An entry with errors keeps its names, so that patterns over them still match.
            let mut maker = None;
            if !has_errors {
                maker = self
                    .maker(&variant, problem)
                    .and_then(|base| self.with_steps(problem, base));
                has_errors = maker.is_none();
            }
            let (Some(value), Some(stem)) = (table.get("name"), table.string("name")) else {
                return;
            };
            let name = stem + &variant.suffix;
            if !check_name(value, &name) {
                return;
            }
            let width = count.to_string().len().max(2);
            for index in 1..=count {
                let test = match count {
                    1 => format!("secret/{name}"),
                    _ => format!("secret/{name}-{index:0width$}"),
                };
                if !names.insert(test.to_lowercase()) {
                    let help = match variant.suffix.as_str() {
                        "" => "give this entry another name",
                        _ => {
                            "give this entry another name, or choices that are spelled more differently"
                        }
                    };
                    return value.fail(format!("there is another test called {test}"), help);
                }
                let seed = match first_seed {
                    Some(first) => first as u64 + index as u64 - 1,
                    None => seed_of(&name, index),
                };
                let input = match &maker {
                    Some(make) => make(index, seed),
                    None => InputSource::Generated(Generation::new(0, Vec::new())),
                };
                problem.tests.push(Test {
                    validators: validators.clone(),
                    ..Test::new(test, input, AnswerSource::Solution(0))
                });
            }
        }
    }

    fn variants(self, constants: &Constants, most: usize) -> Option<Vec<Variant>> {
        let (key, syntax) = match self.table.get("run") {
            Some(_) => ("run", Syntax::Command),
            None => ("where", Syntax::Constraint),
        };
        let texts: Vec<&str> = self.table.list(key).filter_map(Value::text).collect();
        choices::variants(&texts, syntax, constants, most)
    }

    fn maker(self, variant: &Variant, problem: &mut Problem) -> Option<Maker> {
        let table = self.table;
        match (table.get("run"), table.get("where"), table.get("from")) {
            (None, None, from) if table.get("steps").is_some() => {
                let text = from.map_or(Some(""), Value::text)?;
                let mut clean = Vec::new();
                files::copy_clean(&mut text.as_bytes(), &mut clean).ok()?;
                let base = InputSource::Stored(Content::Literal(clean.into()));
                Some(Box::new(move |_, _| base.clone()))
            }
            (Some(run), None, None) => {
                let own = self.subtask.and_then(|subtask| subtask.constants.clone());
                let constants = own.as_deref().unwrap_or(&problem.constants).clone();
                let parse = |arg: &str| template::parse(arg, &constants, false);
                let text = variant.texts.first()?;
                let command = command(self.spec, run, text, problem, self.available, parse)?;
                add_template(problem, &command);
                Some(Box::new(move |index, seed| {
                    let args = command.fill(&seed.to_string(), &index.to_string());
                    InputSource::Generated(Generation {
                        constants: own.clone(),
                        ..Generation::new(command.generator, args)
                    })
                }))
            }
            (None, Some(constraints), None) => {
                input::require_layout(self.spec.top, constraints);
                let base = self.declaration(problem)?;
                let declaration = self.narrow(base, constraints, variant)?;
                let version = self.version();
                Some(Box::new(move |_, seed| {
                    InputSource::Random(RandomInput {
                        declaration: declaration.clone(),
                        version,
                        seed,
                    })
                }))
            }
            _ => {
                table.fail(
                    "a generated test needs `run`, `where`, or `from` with `steps`",
                    "give just one of them",
                );
                None
            }
        }
    }

    /// That of its subtask, or else that of the whole problem.
    fn declaration(self, problem: &Problem) -> Option<&Arc<Declaration>> {
        let own = self
            .subtask
            .and_then(|subtask| problem.declaration(Some(&subtask.name)));
        own.or(problem.declaration(None))
    }

    fn narrow(
        self,
        base: &Declaration,
        constraints: Value,
        variant: &Variant,
    ) -> Option<Arc<Declaration>> {
        let none = Constants::new();
        if variant.suffix.is_empty() {
            return input::narrow(base, self.table, Some(constraints), &none);
        }
        let mistakes = match base.narrow(&variant.texts, &variables(&none)) {
            Ok(narrowed) => return Some(Arc::new(narrowed)),
            Err(mistakes) => mistakes,
        };
        // Their positions are in a text that the spec does not hold, so that text is shown.
        for mistake in mistakes {
            let chosen = variant.texts.join("`, `");
            let mut error =
                Diagnostic::error(format!("{}\nin the choice `{chosen}`", mistake.message));
            error.help = mistake.help;
            constraints.report(error);
        }
        None
    }

    fn version(self) -> u32 {
        let version = self.table.get("version");
        let version =
            version.and_then(|version| version.number_in(1.0..=f64::from(RANDOM_VERSION)));
        version.unwrap_or(1.0) as u32
    }

    /// Takes the entry's `steps`, if it has any, from each input that `base` makes.
    fn with_steps(self, problem: &Problem, base: Maker) -> Option<Maker> {
        let Some(list) = self.table.get("steps") else {
            return Some(base);
        };
        input::require_layout(self.spec.top, list);
        let step = |value: Value| {
            let step = value.text()?.parse::<Step>();
            step.map_err(|error| value.report(Diagnostic::error(error)))
                .ok()
        };
        let steps: Vec<Step> = list.items().map(step).collect::<Option<_>>()?;
        let version = self.version();
        // Version 1, which had no shapes, took its steps within the bounds of the whole problem.
        let declaration = if version >= 2 || steps.iter().any(Step::is_shape) {
            self.declaration(problem)?.clone()
        } else {
            problem.declaration(None)?.clone()
        };
        Some(Box::new(move |index, seed| {
            InputSource::Derived(Arc::new(DerivedInput {
                base: base(index, seed),
                declaration: declaration.clone(),
                version,
                steps: steps.clone(),
            }))
        }))
    }
}

impl Command {
    fn fill(&self, seed: &str, index: &str) -> Vec<String> {
        let args = self.args.iter();
        args.map(|arg| template::fill(arg, seed, index)).collect()
    }
}

/// Lets a search use the command.
fn add_template(problem: &mut Problem, command: &Command) {
    let template = GeneratorTemplate {
        generator: command.generator,
        args: command.fill("{seed}", "1"),
    };
    if problem.search.recipes.last() != Some(&template) {
        problem.search.recipes.push(template);
    }
}

/// The command in `text`, which comes from the value `run`.
fn command(
    spec: Spec,
    run: Value,
    text: &str,
    problem: &mut Problem,
    available: &[String],
    parse: impl Fn(&str) -> Result<Vec<Piece>, Diagnostic>,
) -> Option<Command> {
    let words = shlex::split(text).unwrap_or_default();
    let Some((name, args)) = words.split_first() else {
        run.fail(
            "this is not a command",
            "name a generator, and close any quotes in its arguments",
        );
        return None;
    };
    let args: Vec<_> = args
        .iter()
        .map(|arg| parse(arg).map_err(|error| run.report(error)).ok())
        .collect();
    Some(Command {
        generator: generator(spec, run, problem, name, available)?,
        args: args.into_iter().collect::<Option<_>>()?,
    })
}

/// The index of the generator with this stem or file name, which is read on first use.
fn generator(
    spec: Spec,
    run: Value,
    problem: &mut Problem,
    typed: &str,
    available: &[String],
) -> Option<usize> {
    fn stem(file: &str) -> &str {
        file.rsplit_once('.').map_or(file, |(stem, _)| stem)
    }
    let name = typed.strip_prefix("generators/").unwrap_or(typed);
    let is_program = |file: &&String| {
        spec.site.config.language_of(Path::new(file)).is_some()
            || spec.path("generators").join(file).is_dir()
    };
    let matching: Vec<&String> = available
        .iter()
        .filter(|file| *file == name || stem(file) == name)
        .filter(is_program)
        .collect();
    let [file] = matching[..] else {
        run.report(match matching.first() {
            Some(first) => Diagnostic::error(format!("several generators are called `{name}`"))
                .help(format!("write the whole file name, as in `{first}`")),
            None => Diagnostic::error(format!("there is no generator `generators/{name}.*`"))
                .help("create it; it prints the input")
                .suggest(
                    name,
                    available.iter().filter(is_program).map(|file| stem(file)),
                ),
        });
        return None;
    };
    let name = format!("generators/{file}");
    problem
        .generators
        .iter()
        .position(|known| known.name == name)
        .or_else(|| {
            problem.generators.push(spec.program_in(run, &name, None)?);
            Some(problem.generators.len() - 1)
        })
}
