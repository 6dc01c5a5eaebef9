//! The tests of `gen/data`, with the subtasks and the validators of `subtasks.json`.
//!
//! A test is a sample only where it can hold no secret of a grader.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::data::{self, Data, Line};
use super::{Settings, TaskType, follow_standard_of};
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::problem::{Aggregate, AnswerSource, FramedInput, Generation, InputSource, Test};
use crate::program::Content;
use crate::read::olympiad::{Package, test_name};
use crate::read::parts::{add_test, add_validator, plain_validator, subtask, sum_of};
use crate::read::split_command;
use crate::read::yaml::Yaml;

/// In the order in which TPS looks for a generator.
const GENERATOR_ENDINGS: [&str; 3] = ["sh", "py", "cpp"];

pub fn read(package: &mut Package, settings: &Settings, json: &Yaml) -> Result<(), Diagnostic> {
    let path = package.path("gen/data");
    let Some(text) = package.site.read_text(&path)? else {
        return Err(Diagnostic::error("a TPS task lists its tests in gen/data")
            .in_file(&package.problem.spec)
            .help("write that file; where a gen/data.py prints it, save what it prints"));
    };
    let data = data::parse(&path, &text, settings.kind == TaskType::OutputOnly)?;
    follow_standard_of(package, "gen/Makefile");
    add_tests(package, &data, &path)?;
    follow_standard_of(package, "validator/Makefile");
    add_subtasks(package, &data, json, &path)
}

fn add_tests(package: &mut Package, data: &Data, path: &Path) -> Result<(), Diagnostic> {
    let header = frame_part(package, "gen/input.header")?;
    let footer = frame_part(package, "gen/input.footer")?;
    let problem = &package.problem;
    let is_framed = !header.is_empty() || !footer.is_empty();
    let is_public = !is_framed && problem.graders.is_empty() && problem.judging.partner().is_none();
    let samples = data.sets.get("samples").filter(|_| is_public);
    let answer = match problem.reference {
        Some(model) if problem.judging.partner().is_none() || problem.judging.checker.is_some() => {
            AnswerSource::Solution(model)
        }
        _ => AnswerSource::Stored(Content::Literal(Arc::default())),
    };
    let mut names = BTreeSet::new();
    for (index, line) in data.tests.iter().enumerate() {
        let refuse = |why: String| Diagnostic::error(why).in_file(path).on_line(line.number);
        if !names.insert(&line.name) {
            return Err(refuse(format!("two tests are called {}", line.name)));
        }
        let mut input = input_of(package, line, &refuse)?;
        if is_framed {
            input = InputSource::Framed(Arc::new(FramedInput {
                header: header.clone(),
                body: input,
                footer: footer.clone(),
            }));
        }
        let sample = samples.is_some_and(|samples| samples.contains(&index));
        let mut test = Test::new(test_name(&line.name, sample), input, answer.clone());
        test.sample = sample;
        add_test(&mut package.problem, test)?;
    }
    Ok(())
}

fn frame_part(package: &Package, name: &str) -> Result<Arc<[u8]>, Diagnostic> {
    let path = package.path(name);
    if !path.exists() {
        return Ok(Arc::default());
    }
    package.site.boundary.resolve(&path)?;
    Ok(files::read_limited(&path, files::MAX_TEXT_BYTES)?.into())
}

fn input_of(
    package: &mut Package,
    line: &Line,
    refuse: &dyn Fn(String) -> Diagnostic,
) -> Result<InputSource, Diagnostic> {
    let (folder, command) = (package.path("gen"), &line.command);
    if command == "manual" || command == "copy" {
        let [name] = &line.args[..] else {
            return Err(refuse(format!("`{command}` takes one file")));
        };
        let within = if command == "manual" { "manual" } else { "" };
        let path = package.file(&folder.join(within).join(name));
        return Ok(InputSource::Stored(Content::Typed(path.map_err(refuse)?)));
    }
    let sources = GENERATOR_ENDINGS.map(|ending| folder.join(format!("{command}.{ending}")));
    let Some(path) = sources.iter().find(|path| path.is_file()) else {
        return Err(refuse(format!("there is no generator `{command}`"))
            .help(format!("add gen/{command}.cpp, .py or .sh")));
    };
    let generator = package.generator(path, Package::required_program)?;
    let mut generation = Generation::new(generator, line.args.clone());
    // It runs inside gen/, so it may read the data that its arguments or its code name.
    let program = &package.problem.generators[generator];
    let beside = package.site.boundary.files_under(&folder);
    for file in beside.unwrap_or_default() {
        let is_argument = (line.args.iter()).any(|arg| arg.trim_start_matches("./") == file.name);
        let is_data = || {
            file.name != "data"
                && program.files.iter().all(|own| own.name != file.name)
                && file.name.contains('.')
                && !file.name.starts_with("manual/")
        };
        if is_argument || (is_data() && program.mentions(&file.name)) {
            generation
                .reads
                .push((file.name, Content::Exact(file.path)));
        }
    }
    Ok(InputSource::Generated(generation))
}

fn add_subtasks(
    package: &mut Package,
    data: &Data,
    json: &Yaml,
    data_path: &Path,
) -> Result<(), Diagnostic> {
    let known = "global_validators subtask_sensitive_validators subtasks";
    package.problem.notes.extend(json.unknown_keys(known)?);
    let all: Vec<usize> = (0..data.tests.len()).collect();
    add_validators(package, json.get("global_validators"), &all, None, false)?;
    let described = json.require("subtasks")?;
    for (name, entry) in described.entries()? {
        if data.subtasks.iter().all(|(own, _)| own != name) {
            return Err(entry.error(format!("gen/data has no `@subtask {name}`")));
        }
    }
    let mut groups = Vec::new();
    for (name, line) in &data.subtasks {
        let refuse = |why: String| Diagnostic::error(why).in_file(data_path).on_line(*line);
        let Some(entry) = described.get(name) else {
            return Err(refuse(format!("subtasks.json has no subtask `{name}`")));
        };
        (package.problem.notes).extend(entry.unknown_keys("index score validators")?);
        let tests: Vec<usize> = data.sets[name].iter().copied().collect();
        let points = entry.require("score")?.points()?;
        if tests.is_empty() && points > 0.0 {
            return Err(refuse(format!("the subtask `{name}` has no tests")));
        }
        let sensitive = json.get("subtask_sensitive_validators");
        add_validators(package, sensitive, &tests, Some(name), true)?;
        add_validators(package, entry.get("validators"), &tests, Some(name), false)?;
        let index = entry.get("index").map_or(Ok(0.0), Yaml::number)?;
        groups.push((index, subtask(name.clone(), points, &tests, Aggregate::Min)));
    }
    groups.sort_by(|a, b| a.0.total_cmp(&b.0));
    let groups = groups.into_iter().map(|(_, group)| group).collect();
    package.problem.scoring = Some(sum_of(groups));
    Ok(())
}

/// Has `tests` validated by each command of a list. With `fills_in`, `{subtask}` is `group`.
fn add_validators(
    package: &mut Package,
    commands: Option<&Yaml>,
    tests: &[usize],
    group: Option<&str>,
    fills_in: bool,
) -> Result<(), Diagnostic> {
    for entry in commands.map_or(&[][..], Yaml::items) {
        let mut command = entry.text()?.to_owned();
        if let (true, Some(group)) = (fills_in, group) {
            command = command.replace("{subtask}", group);
        }
        let words = split_command(&command).unwrap_or_default();
        let Some((file, args)) = words.split_first().filter(|(file, _)| file.contains('.')) else {
            let message = format!("the shell command `{command}` is not run");
            (package.problem.notes).push(entry.place(Diagnostic::not_checked(message)));
            continue;
        };
        let path = package.file(&package.path("validator").join(file));
        let Some(program) = package.optional_program(&path.map_err(|why| entry.error(why))?)?
        else {
            continue;
        };
        let check = plain_validator(program, args.to_vec());
        let index = add_validator(&mut package.problem, check, group);
        for &test in tests {
            package.problem.tests[test].validators.push(index);
        }
    }
    Ok(())
}
