//! Decides which tests are typed and which generated, names them, and writes them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::documents;
use super::draft::Draft;
use super::folder::{plain_name, stem_of};
use crate::diagnostic::Diagnostic;
use crate::engine::join_all;
use crate::files::MAX_TEXT_BYTES;
use crate::jury::Case;
use crate::problem::{AnswerSource, Generation, InputSource, Problem, Subtask, Test};
use crate::program::Content;
use crate::units::{count, some_of};
use crate::verify::Verified;

/// The endings of what is shown in place of an input, and of an answer.
const SHOWN: [&str; 2] = ["in.statement", "ans.statement"];

/// How much tidiness is given up to keep the results as they were.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// Tests are generated where that gives the same bytes. They then follow the typed ones.
    Generated,
    Typed,
    /// Typed, and numbered so that they keep their order.
    Numbered,
}

/// What becomes of each test of the package.
pub struct Plan {
    /// Copies of a test in other subtasks share its name.
    pub names: Vec<String>,
    commands: Vec<Option<Generation>>,
    /// Whether it is such a copy.
    copies: Vec<bool>,
}

/// For each test, the command that prints its very input, if the reference prints its answer.
pub async fn replayable(source: &Verified, reference: usize) -> Vec<Option<Generation>> {
    let jury = &source.jury;
    let replay = async |test: &Test, case: &Case| {
        let known = test.generation().filter(|_| !test.sample)?;
        let plain = Generation {
            files: Vec::new(),
            retries: Vec::new(),
            reads: Vec::new(),
            ..known.clone()
        };
        let input = jury
            .input(&test.name, &InputSource::Generated(plain.clone()))
            .await
            .ok()?;
        if input.digest() != case.input.digest() {
            return None;
        }
        let answered = Test {
            answer: AnswerSource::Solution(reference),
            ..test.clone()
        };
        let answer = jury.case_with_input(&answered, input).await.ok()?.answer;
        (answer.digest() == case.answer.digest()).then_some(plain)
    };
    let tests = source.problem.tests.iter().zip(&source.cases);
    join_all(tests.map(|(test, case)| replay(test, case))).await
}

impl Plan {
    pub fn new(
        source: &Verified,
        subtasks: &[Subtask],
        commands: &[Option<Generation>],
        form: Form,
    ) -> Plan {
        let tests = &source.problem.tests;
        let mut homes = vec![BTreeSet::new(); tests.len()];
        for (index, subtask) in subtasks.iter().enumerate() {
            for &(test, _) in &subtask.tests {
                homes[test].insert(index);
            }
        }
        let (mut names, mut copies) = (Vec::<String>::new(), Vec::new());
        let (mut taken, mut alike) = (BTreeSet::new(), HashMap::<_, Vec<usize>>::new());
        for (index, (test, case)) in tests.iter().zip(&source.cases).enumerate() {
            let twins = alike
                .entry((case.input.digest(), case.answer.digest()))
                .or_default();
            let elsewhere = |&twin: &usize| {
                !homes[index].is_empty() && !test.sample && homes[twin].is_disjoint(&homes[index])
            };
            let original = twins.iter().copied().find(elsewhere);
            copies.push(original.is_some());
            if let Some(original) = original {
                let own = std::mem::take(&mut homes[index]);
                homes[original].extend(own);
                names.push(names[original].clone());
                continue;
            }
            twins.push(index);
            let mut name = name_of(
                test,
                (form == Form::Numbered).then_some((index + 1, tests.len())),
            );
            while !taken.insert(name.to_lowercase()) {
                name.push('_');
            }
            names.push(name);
        }
        let commands = commands
            .iter()
            .map(|command| command.clone().filter(|_| form == Form::Generated))
            .collect();
        Plan {
            names,
            commands,
            copies,
        }
    }

    /// The tests of the package whose input or answer is another in `result`.
    pub fn changed(&self, source: &Verified, result: &Verified) -> Vec<usize> {
        let digests = |case: &Case| (case.input.digest(), case.answer.digest());
        let cases = result.cases.iter();
        let now: HashMap<_, _> = cases.map(|case| (&case.name, digests(case))).collect();
        let differs =
            |&test: &usize| now.get(&self.names[test]) != Some(&digests(&source.cases[test]));
        (0..self.names.len()).filter(differs).collect()
    }

    /// Whether a test that `result` generates is not what it was, or not the same every time.
    pub fn has_lost_generated(&self, source: &Verified, result: &Verified) -> bool {
        let blames_generator = |finding: &Diagnostic| {
            let mut paths = result.problem.generators.iter().map(|own| &own.path);
            finding.is_error() && paths.any(|path| finding.place.file.as_ref() == Some(path))
        };
        let mut changed = self.changed(source, result).into_iter();
        result.report.findings.iter().any(blames_generator)
            || changed.any(|test| self.commands[test].is_some())
    }

    pub fn keeps_order(&self, result: &Verified) -> bool {
        let originals = self
            .names
            .iter()
            .zip(&self.copies)
            .filter(|(_, is_copy)| !**is_copy);
        originals
            .map(|(name, _)| name)
            .eq(result.problem.tests.iter().map(|test| &test.name))
    }

    /// Patterns that match just these tests: `folder/*` for whole folders, and else their names.
    pub fn patterns(&self, tests: impl Iterator<Item = usize>) -> Vec<String> {
        let members: BTreeSet<&str> = tests.map(|test| self.names[test].as_str()).collect();
        let folders_of = |name: &str| {
            name.match_indices('/')
                .map(|(at, _)| name[..at].to_owned())
                .collect::<Vec<_>>()
        };
        let outsiders = self
            .names
            .iter()
            .filter(|name| !members.contains(name.as_str()));
        let mixed: BTreeSet<String> = outsiders.flat_map(|name| folders_of(name)).collect();
        let pattern = |name: &str| {
            let whole = folders_of(name)
                .into_iter()
                .find(|folder| !mixed.contains(folder));
            whole.map_or(name.to_owned(), |folder| folder + "/*")
        };
        members
            .iter()
            .map(|name| pattern(name))
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    pub fn add(&self, draft: &mut Draft, source: &Verified, reference: usize) {
        let problem = &source.problem;
        let (mut generators, mut stored) = (BTreeMap::new(), Vec::new());
        for (index, (test, case)) in problem.tests.iter().zip(&source.cases).enumerate() {
            if self.copies[index] {
                continue;
            }
            let name = &self.names[index];
            if let Some(command) = &self.commands[index] {
                let generator = generators.entry(command.generator).or_insert_with(|| {
                    let program = &problem.generators[command.generator];
                    let stem = stem_of(&program.path).replace('.', "_");
                    stem_of(draft.folder.add_program("generators/", &stem, program))
                });
                let mut run = generator.clone();
                for arg in &command.args {
                    run.extend([" ", &word(&arg.replace('{', "{{").replace('}', "}}"))]);
                }
                draft.next_table("generate");
                draft.text("name", name.strip_prefix("secret/"));
                draft.text("run", Some(&run));
                continue;
            }
            let is_generated = match &test.input {
                InputSource::Framed(framed) => matches!(framed.body, InputSource::Generated(_)),
                _ => test.generation().is_some(),
            };
            if is_generated && !test.sample {
                stored.push(name);
            }
            let shows_dialogue = problem.judging.takes_turns();
            for (part, data) in [&case.input, &case.answer].into_iter().enumerate() {
                let differs = |shown: &&Content| {
                    shows_dialogue || shown.text().ok() != data.text(MAX_TEXT_BYTES as usize).ok()
                };
                if let Some(shown) = test.shown[part].as_ref().filter(differs) {
                    draft
                        .folder
                        .add(format!("tests/{name}.{}", SHOWN[part]), shown.clone());
                }
            }
            draft
                .folder
                .add_data(format!("tests/{name}.in"), case.input.clone());
            let is_made_again = !test.sample
                && matches!(test.answer, AnswerSource::Solution(own) if own == reference);
            let needs_none = case.answer.is_empty()
                && problem.judging.partner().is_some()
                && problem.judging.checker.is_none();
            if !is_made_again && !needs_none {
                draft
                    .folder
                    .add_data(format!("tests/{name}.ans"), case.answer.clone());
            }
            if let Some(transcript) = &test.transcript {
                match documents::mistakes_in(problem, Vec::new(), vec![test.clone()]).first() {
                    Some(mistake) => {
                        draft.lose(format!("the transcript of {name}, as {}", mistake.message))
                    }
                    None => draft
                        .folder
                        .add(format!("tests/{name}.interaction"), transcript.clone()),
                }
            }
        }
        if !stored.is_empty() {
            let tests = count(stored.len(), "generated test");
            draft.lose(format!(
                "the commands of {tests} ({}), which are stored to keep their inputs, answers and \
                 order",
                some_of(&stored)
            ));
        }
    }
}

/// Adds the samples that are never judged.
pub fn add_shown_only(draft: &mut Draft, problem: &Problem) {
    for sample in &problem.shown_only {
        let parts = sample.shown.iter().zip(SHOWN);
        for (content, ending) in parts.chain([(&sample.transcript, "interaction")]) {
            if let Some(content) = content {
                let name = format!("tests/sample/{}.{ending}", inner_name(&sample.name));
                draft.folder.add(name, content.clone());
            }
        }
    }
}

/// Adds the tests of the checker.
pub async fn add_output_cases(draft: &mut Draft, source: &Verified) -> Result<(), Diagnostic> {
    for known in &source.problem.output_cases {
        let case = source.jury.case(&known.test).await?;
        let folder = if known.accepted {
            "valid-output"
        } else {
            "invalid-output"
        };
        let name = format!("tests/{folder}/{}", inner_name(&known.test.name));
        draft.folder.add_data(format!("{name}.in"), case.input);
        draft.folder.add_data(format!("{name}.ans"), case.answer);
        draft
            .folder
            .add(format!("{name}.out"), known.output.clone());
    }
    Ok(())
}

/// A test's name without its first folder, made safe.
pub fn inner_name(name: &str) -> String {
    let inner = name.split_once('/').map_or(name, |(_, inner)| inner);
    inner
        .split('/')
        .map(plain_name)
        .collect::<Vec<_>>()
        .join("/")
}

fn name_of(test: &Test, position: Option<(usize, usize)>) -> String {
    let (folder, inner) = (
        if test.sample { "sample" } else { "secret" },
        inner_name(&test.name),
    );
    match position {
        Some((number, all)) => format!(
            "{folder}/{number:0width$}-{}",
            inner.replace('/', "-"),
            width = all.to_string().len()
        ),
        None => format!("{folder}/{inner}"),
    }
}

/// An argument as a shell would read it back, without quotes where it needs none.
fn word(arg: &str) -> String {
    let plain = !arg.is_empty()
        && !arg.starts_with('#')
        && !arg.contains(|c: char| c.is_whitespace() || "'\"\\".contains(c));
    if plain {
        arg.to_owned()
    } else {
        format!("'{}'", arg.replace('\'', "'\\''"))
    }
}
