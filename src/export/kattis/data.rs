//! Writes the folders under `data/`: the tests, and the arguments that their validators get.

use std::collections::BTreeMap;

use super::checks::Output;
use super::groups::Folder;
use super::{Dialect, Plan, samples};
use crate::export::job::Planned;
use crate::export::package::{Body, Package};
use crate::export::yaml::Map;
use crate::export::{DomjudgeVersion, names};
use crate::formats::kattis::{CASE, SPACE};
use crate::problem::Spacing;

#[derive(Clone, Default, PartialEq)]
struct Args {
    input: Vec<String>,
    output: Vec<String>,
}

/// Writes folders of tests, and each test's files only once where the judge follows links.
struct Writer<'a> {
    plan: &'a Plan<'a>,
    package: &'a mut Package,
    /// Where each secret test first lies. A link must get the same arguments as its target.
    written: BTreeMap<(usize, Vec<String>), String>,
}

/// Adds the data, and gives the output validator's flags that belong in a legacy `problem.yaml`.
pub fn add(plan: &Plan, root: Folder, package: &mut Package) -> Planned<Vec<String>> {
    let mut writer = Writer {
        plan,
        package,
        written: BTreeMap::new(),
    };
    if plan.dialect == Dialect::Current {
        writer.add_current(&root, "data");
        add_invalid_inputs(plan, package);
        add_output_cases(plan, package);
        return Ok(Vec::new());
    }
    let mut all = Vec::new();
    collect_output_args(plan, &root, &mut all);
    let would_split = |word: &&String| word.is_empty() || word.contains(char::is_whitespace);
    if let Some(word) = all.iter().flatten().find(would_split) {
        return plan.job.refuse(format!(
            "the checker's argument {word:?} would be split at white space"
        ));
    }
    if plan.checks.args_in_answers {
        all = vec![Vec::new()];
    }
    let is_shared = all.windows(2).all(|pair| pair[0] == pair[1]);
    if !is_shared
        && matches!(plan.dialect, Dialect::Domjudge(version) if version < DomjudgeVersion::V10)
    {
        return plan
            .job
            .refuse("its tests are checked by different rules, which needs DOMjudge 10");
    }
    writer.add_legacy(root, "data", is_shared);
    Ok(if is_shared {
        all.swap_remove(0)
    } else {
        Vec::new()
    })
}

/// The arguments for each test of a folder.
fn args_of(plan: &Plan, folder: &Folder) -> Vec<Args> {
    let tests = &plan.job.problem.tests;
    // A test that is also in a narrower subtask is checked against that in its copy there.
    let mut common = match folder.tests.first() {
        Some(&first) => tests[first].validators.clone(),
        None => Vec::new(),
    };
    for &test in &folder.tests {
        common.retain(|validator| tests[test].validators.contains(validator));
    }
    let mut all = Vec::new();
    for &test in &folder.tests {
        let validators = if plan.grading.is_scored() {
            &common
        } else {
            &tests[test].validators
        };
        let input = plan.checks.input_args(validators);
        let mut output = Vec::from_iter(folder.credit.clone());
        output.extend(plan.checks.output_args(plan.job, &tests[test]));
        all.push(Args { input, output });
    }
    all
}

fn collect_output_args(plan: &Plan, folder: &Folder, all: &mut Vec<Vec<String>>) {
    all.extend(args_of(plan, folder).into_iter().map(|args| args.output));
    for inner in &folder.folders {
        collect_output_args(plan, inner, all);
    }
}

impl Writer<'_> {
    /// Adds a folder's own tests, and gives their paths without an extension.
    fn add_tests(&mut self, tests: &[usize], args: &[Args], path: &str) -> Vec<String> {
        let (plan, job) = (self.plan, self.plan.job);
        let name = |&test: &usize| names::of_test(&job.problem.tests[test].name);
        let stems = names::in_order(tests.iter().map(name));
        let bases: Vec<String> = stems.iter().map(|stem| format!("{path}/{stem}")).collect();
        for ((&test, args), base) in tests.iter().zip(args).zip(&bases) {
            let mut answer = &job.cases[test].answer;
            if path.starts_with("data/sample") {
                answer = samples::add(plan, test, base, self.package);
            } else if self.link(test, args, base) {
                continue;
            }
            let mut answer = job.output(answer);
            if plan.checks.args_in_answers {
                answer = answer.after(&(args.output.join(" ") + "\n"));
            }
            self.package
                .add(format!("{base}.in"), job.input(&job.cases[test].input));
            self.package.add(format!("{base}.ans"), answer);
        }
        bases
    }

    /// Links a test to its earlier files, if it has any. DOMjudge would take a link for the data.
    fn link(&mut self, test: usize, args: &Args, base: &str) -> bool {
        let first = self.written.entry((test, args.output.clone()));
        let first = first.or_insert_with(|| base.to_owned());
        if first == base || matches!(self.plan.dialect, Dialect::Domjudge(_)) {
            return false;
        }
        let up = "../".repeat(base.matches('/').count() - 1);
        for ending in ["in", "ans"] {
            let target = format!("{up}{}.{ending}", &first["data/".len()..]);
            self.package
                .add(format!("{base}.{ending}"), Body::Link(target));
        }
        true
    }

    fn add_legacy(&mut self, mut folder: Folder, path: &str, output_is_shared: bool) {
        let args = args_of(self.plan, &folder);
        let mut settings = folder.settings.clone();
        if args.windows(2).any(|pair| pair[0] != pair[1]) {
            // Flags belong to a folder, so each run of tests with the same flags gets one.
            let paired: Vec<(usize, &Args)> = std::mem::take(&mut folder.tests)
                .into_iter()
                .zip(&args)
                .collect();
            let runs: Vec<_> = paired.chunk_by(|a, b| a.1 == b.1).collect();
            let width = runs.len().to_string().len();
            let run = |(index, run): (usize, &&[(usize, &Args)])| Folder {
                name: format!("part-{:0width$}", index + 1),
                tests: run.iter().map(|&(test, _)| test).collect(),
                ..folder.clone()
            };
            folder.folders = runs.iter().enumerate().map(run).collect();
        } else if let Some(args) = args.first() {
            if !args.input.is_empty() {
                settings.set("input_validator_flags", args.input.join(" "));
            }
            if !output_is_shared && !args.output.is_empty() {
                settings.set("output_validator_flags", args.output.join(" "));
            }
        }
        if !settings.is_empty() {
            self.package.add(format!("{path}/testdata.yaml"), settings);
        }
        self.add_tests(&folder.tests, &args, path);
        for inner in folder.folders {
            let inner_path = format!("{path}/{}", inner.name);
            self.add_legacy(inner, &inner_path, output_is_shared);
        }
    }

    fn add_current(&mut self, folder: &Folder, path: &str) {
        let args = args_of(self.plan, folder);
        let bases = self.add_tests(&folder.tests, &args, path);
        let mut settings = folder.settings.clone();
        match args.first() {
            Some(first) if args.iter().all(|other| other == first) => {
                settings = first.set_in(settings);
            }
            _ => {
                for (args, base) in args.iter().zip(bases) {
                    args.add_for_test(&base, self.package);
                }
            }
        }
        if !settings.is_empty() {
            self.package
                .add(format!("{path}/test_group.yaml"), settings);
        }
        for inner in &folder.folders {
            self.add_current(inner, &format!("{path}/{}", inner.name));
        }
    }
}

impl Args {
    fn set_in(&self, settings: Map) -> Map {
        settings
            .with_any("input_validator_args", self.input.clone())
            .with_any("output_validator_args", self.output.clone())
    }

    fn add_for_test(&self, base: &str, package: &mut Package) {
        if *self != Args::default() {
            package.add(format!("{base}.yaml"), self.set_in(Map::new()));
        }
    }
}

fn add_invalid_inputs(plan: &Plan, package: &mut Package) {
    let mut unique = names::Unique::default();
    for invalid in &plan.job.problem.invalid_inputs {
        let name = unique.take(&leaf(&invalid.name), "");
        let base = format!("data/invalid_input/{name}");
        package.add(format!("{base}.in"), plan.job.input(&invalid.content));
        Args {
            input: plan.checks.input_args(&invalid.validators),
            output: Vec::new(),
        }
        .add_for_test(&base, package);
    }
}

fn add_output_cases(plan: &Plan, package: &mut Package) {
    let job = plan.job;
    if job.problem.judging.takes_turns() {
        return job.leave_out(&[crate::export::job::Part::OutputCases]);
    }
    // BAPCtools makes up outputs that should pass, and learns from these flags what may differ.
    let comparison = job.problem.judging.comparison;
    let mut strict = plan.checks.output_args(job, &job.problem.tests[0]);
    if plan.checks.output != Output::Default {
        let is_custom = plan.checks.output == Output::Custom;
        if is_custom || !comparison.ignore_case {
            strict.push(CASE.to_owned());
        }
        if is_custom || comparison.spacing != Spacing::Tokens {
            strict.push(SPACE.to_owned());
        }
    }
    let with_args = |args| Map::new().with("output_validator_args", args);
    if !strict.is_empty() {
        for folder in ["valid_output", "invalid_output"] {
            let path = format!("data/{folder}/test_group.yaml");
            package.add(path, with_args(strict.clone()));
        }
    }
    let mut unique = names::Unique::default();
    for (case, data) in job.problem.output_cases.iter().zip(job.output_cases) {
        let folder = if case.accepted {
            "valid_output"
        } else {
            "invalid_output"
        };
        let base = format!("data/{folder}/{}", unique.take(&leaf(&case.test.name), ""));
        package.add(format!("{base}.in"), job.input(&data.input));
        package.add(format!("{base}.ans"), job.output(&data.answer));
        package.add(format!("{base}.out"), job.output(&case.output));
        let own = plan.checks.output_args(job, &case.test);
        if own != strict {
            package.add(format!("{base}.yaml"), with_args(own));
        }
    }
}

fn leaf(name: &str) -> String {
    names::stem(name.rsplit('/').next().unwrap_or(name))
}
