//! `[[generate]]` and `[stress]`: tests that a generator or the declaration makes.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::subtasks::Draft;
use super::{MAX_TESTS, Spec, check_name, input};
use crate::declaration::{RANDOM_VERSION, Step};
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::problem::{
    AnswerSource, Constants, Content, DerivedInput, Generation, GeneratorTemplate, InputSource,
    Problem, RandomInput, Test,
};
use crate::typed_toml::Value;

/// Makes the input of the test with a given index and seed.
type Maker = Box<dyn Fn(usize, u64) -> InputSource>;

/// A word of a command, cut at its placeholders.
type Word = Vec<Piece>;

enum Piece {
    Text(String),
    Seed,
    Index,
}

pub fn read(spec: Spec, problem: &mut Problem, subtasks: &mut [Draft]) {
    let available = spec.names_in("generators");
    let mut names: HashSet<String> = problem
        .tests
        .iter()
        .map(|test| test.name.to_lowercase())
        .collect();
    let validators = problem.general_validators();
    for entry in spec.top.list("generate") {
        let joined: Vec<usize> = entry
            .list("subtask")
            .filter_map(|name| Draft::named(subtasks, name))
            .collect();
        let maker = maker(
            spec,
            entry,
            problem,
            joined.first().map(|&index| &subtasks[index]),
            &available,
        );
        let maker = maker.and_then(|base| with_steps(spec, entry, problem, base));
        let Some((value, name)) = entry
            .get("name")
            .and_then(|value| Some((value, value.text()?)))
        else {
            continue;
        };
        let count = entry
            .get("count")
            .and_then(|count| count.number_in(1.0..=MAX_TESTS as f64));
        let count = count.map_or(1, |count| count as usize);
        let first_seed = entry
            .get("seed")
            .and_then(|seed| seed.number_in(0.0..=1e19).and(seed.integer()));
        if problem.tests.len() + count > MAX_TESTS {
            return entry.fail(
                format!("this makes more than {MAX_TESTS} tests"),
                "lower `count`",
            );
        }
        if !check_name(value, name) {
            continue;
        }
        for index in 1..=count {
            let width = count.to_string().len().max(2);
            let test = if count == 1 {
                format!("secret/{name}")
            } else {
                format!("secret/{name}-{index:0width$}")
            };
            if !names.insert(test.to_lowercase()) {
                value.fail(
                    format!("there is another test called {test}"),
                    "give this entry another name",
                );
                break;
            }
            let seed = first_seed.map_or_else(
                || seed_of(name, index),
                |first| first as u64 + index as u64 - 1,
            );
            // An entry with errors keeps its names, so that patterns over them still match.
            let input = maker.as_ref().map_or(
                InputSource::Generated(Generation::new(0, Vec::new())),
                |make| make(index, seed),
            );
            joined
                .iter()
                .for_each(|&subtask| subtasks[subtask].tests.push(problem.tests.len()));
            problem.tests.push(Test {
                validators: validators.clone(),
                ..Test::new(test, input, AnswerSource::Solution(0))
            });
        }
    }
    for run in spec.top.list("stress.run") {
        let constants = problem.constants.clone();
        if let Some((generator, words)) = command(spec, run, problem, &constants, &available, true)
        {
            add_recipe(problem, generator, &words);
        }
    }
}

/// The seed of a test. It must never change, or every generated test would.
fn seed_of(name: &str, index: usize) -> u64 {
    let hash = blake3::hash(format!("{name}\n{index}").as_bytes());
    let [a, b, c, d, ..] = *hash.as_bytes();
    u64::from(u32::from_le_bytes([a, b, c, d]) >> 1)
}

fn maker(
    spec: Spec,
    entry: Value,
    problem: &mut Problem,
    subtask: Option<&Draft>,
    available: &[String],
) -> Option<Maker> {
    match (entry.get("run"), entry.get("where"), entry.get("from")) {
        (None, None, from) if entry.get("steps").is_some() => {
            let text = from.map_or(Some(""), Value::text)?;
            let mut clean = Vec::new();
            files::copy_clean(&mut text.as_bytes(), &mut clean).ok()?;
            let base = InputSource::Stored(Content::Literal(clean.into()));
            Some(Box::new(move |_, _| base.clone()))
        }
        (Some(run), None, None) => {
            let own: Option<Arc<Constants>> = subtask.and_then(|subtask| subtask.constants.clone());
            let constants = own.as_deref().unwrap_or(&problem.constants).clone();
            let (generator, words) = command(spec, run, problem, &constants, available, false)?;
            add_recipe(problem, generator, &words);
            Some(Box::new(move |index, seed| {
                let args = fill(&words, &seed.to_string(), &index.to_string());
                InputSource::Generated(Generation {
                    constants: own.clone(),
                    ..Generation::new(generator, args)
                })
            }))
        }
        (None, Some(constraints), None) => {
            input::require_layout(spec.top, constraints);
            let base = subtask
                .and_then(|subtask| problem.declaration(Some(&subtask.name)))
                .or(problem.declaration(None))?;
            let declaration = input::narrow(base, entry, Some(constraints), &Constants::new())?;
            let version = version(entry);
            Some(Box::new(move |_, seed| {
                InputSource::Random(RandomInput {
                    declaration: declaration.clone(),
                    version,
                    seed,
                })
            }))
        }
        _ => {
            entry.fail(
                "a generated test needs `run`, `where`, or `from` with `steps`",
                "give just one of them",
            );
            None
        }
    }
}

fn version(entry: Value) -> u32 {
    let version = entry.get("version");
    let version = version.and_then(|version| version.number_in(1.0..=f64::from(RANDOM_VERSION)));
    version.map_or(1, |version| version as u32)
}

/// Takes the entry's `steps`, if it has any, from each input that `base` makes.
fn with_steps(spec: Spec, entry: Value, problem: &Problem, base: Maker) -> Option<Maker> {
    let Some(list) = entry.get("steps") else {
        return Some(base);
    };
    input::require_layout(spec.top, list);
    let step = |value: Value| {
        let step = value.text()?.parse::<Step>();
        step.map_err(|error| value.report(Diagnostic::error(error)))
            .ok()
    };
    let steps: Vec<Step> = list.items().map(step).collect::<Option<_>>()?;
    let (declaration, version) = (problem.declaration(None)?.clone(), version(entry));
    Some(Box::new(move |index, seed| {
        InputSource::Derived(Arc::new(DerivedInput {
            base: base(index, seed),
            declaration: declaration.clone(),
            version,
            steps: steps.clone(),
        }))
    }))
}

fn add_recipe(problem: &mut Problem, generator: usize, words: &[Word]) {
    let recipe = GeneratorTemplate {
        generator,
        args: fill(words, "{seed}", "1"),
    };
    if problem.search.recipes.last() != Some(&recipe) {
        problem.search.recipes.push(recipe);
    }
}

fn fill(words: &[Word], seed: &str, index: &str) -> Vec<String> {
    let fill_word = |word: &Word| -> String {
        let texts = word.iter().map(|piece| match piece {
            Piece::Text(text) => text,
            Piece::Seed => seed,
            Piece::Index => index,
        });
        texts.collect()
    };
    words.iter().map(fill_word).collect()
}

/// The generator that `run` names, and its arguments. `ranges` allows `{1..9}` and `{a|b}`.
fn command(
    spec: Spec,
    run: Value,
    problem: &mut Problem,
    constants: &Constants,
    available: &[String],
    ranges: bool,
) -> Option<(usize, Vec<Word>)> {
    let words = shlex::split(run.text()?).unwrap_or_default();
    let Some((name, args)) = words.split_first() else {
        run.fail(
            "this is not a command",
            "name a generator, and close any quotes in its arguments",
        );
        return None;
    };
    let args: Vec<_> = args
        .iter()
        .map(|arg| {
            word(arg, constants, ranges)
                .map_err(|error| run.report(error))
                .ok()
        })
        .collect();
    let generator = generator(spec, run, problem, name, available)?;
    Some((generator, args.into_iter().collect::<Option<_>>()?))
}

fn word(text: &str, constants: &Constants, ranges: bool) -> Result<Word, Diagnostic> {
    let (mut pieces, mut rest) = (Vec::new(), text);
    while let Some(at) = rest.find(['{', '}']) {
        pieces.push(Piece::Text(rest[..at].to_owned()));
        let (brace, after) = rest[at..].split_at(1);
        if let Some(after) = after.strip_prefix(brace) {
            pieces.push(Piece::Text(brace.to_owned()));
            rest = after;
            continue;
        }
        let (name, after) = after
            .split_once('}')
            .filter(|_| brace == "{")
            .ok_or_else(|| {
                Diagnostic::error(format!("`{text}` has a lone `{brace}`")).help(format!(
                    "close the placeholder, or write `{brace}{brace}` for a brace"
                ))
            })?;
        let value = |part: &str| {
            constants
                .get(part)
                .map_or(part, |value| value.as_str())
                .to_owned()
        };
        pieces.push(match (name, constants.get(name)) {
            ("seed", _) => Piece::Seed,
            ("index", _) => Piece::Index,
            (_, Some(value)) => Piece::Text(value.to_string()),
            _ if ranges && name.contains("..") => Piece::Text(format!(
                "{{{}}}",
                name.split("..").map(value).collect::<Vec<_>>().join("..")
            )),
            _ if ranges && name.contains('|') => Piece::Text(format!(
                "{{{}}}",
                name.split('|').map(value).collect::<Vec<_>>().join("|")
            )),
            _ => {
                let known = ["seed", "index"]
                    .into_iter()
                    .chain(constants.keys().map(String::as_str));
                return Err(
                    Diagnostic::error(format!("unknown placeholder `{{{name}}}`"))
                        .suggest(name, known),
                );
            }
        });
        rest = after;
    }
    pieces.push(Piece::Text(rest.to_owned()));
    Ok(pieces)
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
