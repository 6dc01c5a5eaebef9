//! `[input]`: the validators, their arguments in each subtask, and the inputs that they reject.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::Draft;
use super::exported::unwrapped;
use super::folder::stem_of;
use super::test_data::inner_name;
use crate::diagnostic::{Diagnostic, Severity};
use crate::problem::{InputCheck, Problem, Subtask, ValidatorProgram};
use crate::program::Program;
use crate::search::infer::Guess;
use crate::units::some_of;
use crate::verify::Verified;

/// A native problem gives the same arguments to all validators of a test.
#[derive(Default)]
pub struct Validation<'a> {
    /// Those that see every test.
    programs: Vec<&'a Program>,
    general: &'a [String],
    of_subtask: Vec<SubtaskValidation<'a>>,
}

#[derive(Clone, Default)]
struct SubtaskValidation<'a> {
    /// Empty where the general ones hold.
    args: &'a [String],
    /// The paths of the validators that only its tests have.
    paths: Vec<String>,
}

/// How the package uses one validator.
struct Usage<'a> {
    program: &'a Program,
    /// The sorted tests that it sees with each list of arguments.
    tests: BTreeMap<&'a [String], Vec<usize>>,
}

impl<'a> Usage<'a> {
    /// A program that gets no arguments takes no harm from those of the others.
    fn is_deaf(&self) -> bool {
        self.tests.keys().all(|args| args.is_empty()) && self.program.language.id != "checktestdata"
    }

    /// The narrowest arguments with which it sees all of these tests.
    fn args_for(&self, tests: &[usize]) -> Option<&'a [String]> {
        let covers = |known: &[usize]| tests.iter().all(|test| known.binary_search(test).is_ok());
        let covering = self.tests.iter().filter(|(_, known)| covers(known));
        covering
            .min_by_key(|(_, known)| known.len())
            .map(|(&args, _)| args)
    }
}

fn program_of(problem: &Problem, validator: usize) -> Option<&ValidatorProgram> {
    match &problem.validators[validator].check {
        InputCheck::Program(program) => Some(program),
        InputCheck::Declared(_) => None,
    }
}

fn tests_of(subtask: &Subtask) -> Vec<usize> {
    subtask.tests.iter().map(|&(test, _)| test).collect()
}

/// The validators that can run in a native problem. The others are only copied.
fn usages<'a>(draft: &mut Draft, source: &'a Verified) -> Vec<Usage<'a>> {
    let problem = &*source.problem;
    let (mut usages, mut obstacles) = (BTreeMap::<&str, Usage>::new(), BTreeMap::new());
    for (index, test) in problem.tests.iter().enumerate() {
        for check in test
            .validators
            .iter()
            .filter_map(|&it| program_of(problem, it))
        {
            let program = &check.program;
            let usage = usages.entry(&program.name).or_insert(Usage {
                program,
                tests: BTreeMap::new(),
            });
            if !usage.tests.contains_key(&*check.args)
                && let Some(obstacle) = obstacle(check, source)
            {
                obstacles.insert(&*program.name, obstacle);
            }
            usage.tests.entry(&check.args).or_default().push(index);
        }
    }
    for (name, obstacle) in obstacles {
        if let Some(usage) = usages.remove(name) {
            let path = draft
                .folder
                .add_program("", "unused-validator", usage.program);
            draft.lose(format!(
                "{name} {obstacle}, so it is kept as {path} and not named in the spec"
            ));
        }
    }
    usages.into_values().collect()
}

fn obstacle(check: &ValidatorProgram, source: &Verified) -> Option<String> {
    let is_unchecked = |finding: &Diagnostic| {
        finding.severity == Severity::NotChecked
            && finding.place.file.as_ref() == Some(&check.program.path)
    };
    if source.report.findings.iter().any(is_unchecked) {
        return Some("cannot run here".to_owned());
    }
    // These are no constants of the problem, but what its own tool provides for each run.
    let variables = check.constants.iter().flat_map(|all| all.keys());
    let mut provided = variables.chain(check.reads.iter().map(|(name, _)| name));
    let needed = provided.find(|name| check.program.mentions(name))?;
    Some(format!("needs `{needed}`"))
}

impl<'a> Validation<'a> {
    pub fn new(draft: &mut Draft, source: &'a Verified, subtasks: &[Subtask]) -> Validation<'a> {
        let problem = &*source.problem;
        let sees_all = |usage: &Usage| {
            BTreeSet::from_iter(usage.tests.values().flatten()).len() == problem.tests.len()
        };
        let (whole, partial): (Vec<_>, Vec<_>) =
            usages(draft, source).into_iter().partition(sees_all);
        let mut validation = Validation {
            of_subtask: vec![SubtaskValidation::default(); subtasks.len()],
            ..Validation::default()
        };
        let with_args = |usage: &&Usage| usage.tests.keys().filter(|args| !args.is_empty()).count();
        if let Some(leader) = whole.iter().max_by_key(with_args) {
            for usage in &whole {
                if usage.tests == leader.tests || usage.is_deaf() {
                    validation.programs.push(usage.program);
                } else {
                    let name = &usage.program.name;
                    draft.lose(format!(
                        "{name}, which takes other arguments than the other validators"
                    ));
                }
            }
            validation.take_args(draft, leader, problem, subtasks);
        }
        let args_are_free = whole.iter().all(Usage::is_deaf);
        for usage in &partial {
            validation.add_to_subtasks(draft, usage, problem, subtasks, args_are_free);
        }
        validation
    }

    /// Gives the whole problem and each subtask the arguments that `leader` has there.
    fn take_args(
        &mut self,
        draft: &mut Draft,
        leader: &Usage<'a>,
        problem: &Problem,
        subtasks: &[Subtask],
    ) {
        let of_subtask: Vec<_> = subtasks
            .iter()
            .map(|it| leader.args_for(&tests_of(it)))
            .collect();
        // The last group tends to be the widest.
        let last = problem.tests.len() - 1;
        let widest = leader
            .args_for(&Vec::from_iter(0..=last))
            .or(of_subtask.last().copied().flatten())
            .or(leader.args_for(&[last]));
        self.general = widest.unwrap_or_default();
        let mut lost = Vec::new();
        for (&args, tests) in &leader.tests {
            let is_kept = args == self.general || of_subtask.contains(&Some(args));
            if !is_kept && !tests.iter().all(|&test| problem.tests[test].sample) {
                lost.push(format!("`{}`", args.join(" ")));
            }
        }
        if !lost.is_empty() {
            draft.lose(format!(
                "validator arguments that belong to no subtask: {}",
                some_of(&lost)
            ));
        }
        for (own, args) in self.of_subtask.iter_mut().zip(of_subtask) {
            own.args = args
                .filter(|&args| args != self.general)
                .unwrap_or_default();
        }
    }

    /// Adds a validator that sees only some tests to each subtask of which it sees all.
    fn add_to_subtasks(
        &mut self,
        draft: &mut Draft,
        usage: &Usage<'a>,
        problem: &Problem,
        subtasks: &[Subtask],
        args_are_free: bool,
    ) {
        let program = unwrapped(usage.program, problem);
        let stem = stem_of(&program.path);
        let path = draft.folder.add_program("validators/", &stem, &program);
        let mut unseen: BTreeSet<usize> = usage.tests.values().flatten().copied().collect();
        for (own, subtask) in self.of_subtask.iter_mut().zip(subtasks) {
            let tests = tests_of(subtask);
            let Some(args) = usage.args_for(&tests) else {
                continue;
            };
            if args_are_free && own.args.is_empty() {
                own.args = args;
            }
            let given = if own.args.is_empty() {
                self.general
            } else {
                own.args
            };
            if given == args || usage.is_deaf() {
                own.paths.push(path.clone());
                unseen.retain(|test| !tests.contains(test));
            }
        }
        let unseen: Vec<&String> = unseen
            .iter()
            .map(|&test| &problem.tests[test].name)
            .collect();
        if !unseen.is_empty() {
            draft.lose(format!(
                "the check of {} by {path}, which fits no subtask",
                some_of(&unseen)
            ));
        }
    }

    /// Adds the keys of one `[[subtask]]`.
    pub fn add_subtask(&self, draft: &mut Draft, subtask: usize) {
        let own = &self.of_subtask[subtask];
        add_paths(draft, &own.paths);
        draft.list("validator-args", own.args);
    }

    pub fn add(&self, draft: &mut Draft, problem: &Problem) {
        let add = |program: &&Program| {
            draft
                .folder
                .add_program("", "validator", &unwrapped(program, problem))
        };
        let paths: Vec<String> = self.programs.iter().map(add).collect();
        draft.table("input");
        add_paths(draft, &paths);
        draft.list("validator-args", self.general);
        draft.text("file", problem.judging.input_file.as_deref());
        let mut lost = Vec::new();
        for input in &problem.invalid_inputs {
            let mut checks = input
                .validators
                .iter()
                .filter_map(|&validator| program_of(problem, validator));
            let is_kept = |check: &ValidatorProgram| {
                self.programs
                    .iter()
                    .any(|kept| kept.name == check.program.name)
            };
            if checks.all(|check| {
                is_kept(check) && (check.args == self.general || check.args.is_empty())
            }) {
                draft.folder.add(
                    format!("tests/invalid/{}.in", inner_name(&input.name)),
                    input.content.clone(),
                );
            } else {
                lost.push(&input.name);
            }
        }
        lost.extend(problem.valid_inputs.iter().map(|input| &input.name));
        if !lost.is_empty() {
            draft.lose(format!("some tests of the validator: {}", some_of(&lost)));
        }
    }
}

fn add_paths(draft: &mut Draft, paths: &[String]) {
    match paths {
        [only] => draft.key("validator", only),
        several => draft.list("validator", several),
    }
}

/// Puts a guessed declaration in `[input]` as a comment. Only a person knows if it is the intended one.
pub fn offer(draft: &mut Draft, guess: &Guess) {
    let mut keys = Draft::default();
    keys.key("layout", &guess.layout);
    keys.list("constraints", &guess.constraints);
    let mut comment = String::from(
        "\n# A guess from the tests. Check it against the statement, then remove the # of each line:",
    );
    for line in keys.spec.to_string().lines() {
        comment.extend(["\n# ", line]);
    }
    if let Some(table) = draft.spec["input"].as_table_mut() {
        table.set_implicit(false);
        table.decor_mut().set_suffix(comment);
    }
}
