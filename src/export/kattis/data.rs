//! Writes the folders under `data/`: the tests, and the arguments that their validators get.

use super::checks::Output;
use super::groups::Folder;
use super::{Dialect, Plan};
use crate::export::job::Planned;
use crate::export::package::Package;
use crate::export::yaml::Map;
use crate::export::{DomjudgeVersion, names};
use crate::problem::Spacing;
use crate::statement::Shown;

#[derive(Clone, Default, PartialEq)]
struct Args {
    input: Vec<String>,
    output: Vec<String>,
}

/// Adds the data, and gives the output validator's flags that belong in a legacy `problem.yaml`.
pub fn add(plan: &Plan, root: Folder, package: &mut Package) -> Planned<Vec<String>> {
    if plan.dialect == Dialect::Current {
        add_current(plan, &root, "data", package);
        add_invalid_inputs(plan, package);
        add_output_cases(plan, package);
        return Ok(Vec::new());
    }
    let mut all = Vec::new();
    collect_output_args(plan, &root, &mut all);
    if let Some(word) = all
        .iter()
        .flatten()
        .find(|word| word.is_empty() || word.contains(char::is_whitespace))
    {
        return plan.job.refuse(format!(
            "the checker's argument {word:?} would be split at white space"
        ));
    }
    let is_shared = all.windows(2).all(|pair| pair[0] == pair[1]);
    if !is_shared
        && matches!(plan.dialect, Dialect::Domjudge(version) if version < DomjudgeVersion::V10)
    {
        return plan
            .job
            .refuse("its tests are checked by different rules, which needs DOMjudge 10");
    }
    add_legacy(plan, root, "data", is_shared, package);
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
    let mut common = folder
        .tests
        .first()
        .map(|&first| tests[first].validators.clone())
        .unwrap_or_default();
    common.retain(|validator| {
        folder
            .tests
            .iter()
            .all(|&test| tests[test].validators.contains(validator))
    });
    let args = folder.tests.iter().map(|&test| Args {
        input: plan.checks.input_args(if plan.grading.is_scored() {
            &common
        } else {
            &tests[test].validators
        }),
        output: folder
            .credit
            .iter()
            .cloned()
            .chain(plan.checks.output_args(plan.job, &tests[test]))
            .collect(),
    });
    args.collect()
}

fn collect_output_args(plan: &Plan, folder: &Folder, all: &mut Vec<Vec<String>>) {
    all.extend(args_of(plan, folder).into_iter().map(|args| args.output));
    folder
        .folders
        .iter()
        .for_each(|inner| collect_output_args(plan, inner, all));
}

/// Adds a folder's own tests, and gives their paths without an extension.
fn add_tests(plan: &Plan, tests: &[usize], path: &str, package: &mut Package) -> Vec<String> {
    let job = plan.job;
    let stems = names::in_order(
        tests
            .iter()
            .map(|&test| names::of_test(&job.problem.tests[test].name)),
    );
    let paths: Vec<String> = stems.iter().map(|stem| format!("{path}/{stem}")).collect();
    for (&test, base) in tests.iter().zip(&paths) {
        package.add(format!("{base}.in"), &job.cases[test].input);
        package.add(format!("{base}.ans"), &job.cases[test].answer);
        if path == "data/sample"
            && let Some(Shown::Transcript(transcript)) = job
                .samples
                .iter()
                .find(|sample| sample.test == Some(test))
                .map(|sample| &sample.shown)
        {
            package.add(format!("{base}.interaction"), transcript.as_str());
            // What contestants download must then be the dialogue too, and not the jury's input.
            for (mark, side) in [('<', "in"), ('>', "ans")]
                .into_iter()
                .filter(|_| plan.dialect == Dialect::Current)
            {
                let lines = transcript
                    .split_inclusive('\n')
                    .filter_map(|line| line.strip_prefix(mark));
                package.add(format!("{base}.{side}.download"), lines.collect::<String>());
            }
        }
    }
    paths
}

fn add_legacy(
    plan: &Plan,
    mut folder: Folder,
    path: &str,
    output_is_shared: bool,
    package: &mut Package,
) {
    let args = args_of(plan, &folder);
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
        settings = settings
            .maybe(
                "input_validator_flags",
                (!args.input.is_empty()).then(|| args.input.join(" ")),
            )
            .maybe(
                "output_validator_flags",
                (!output_is_shared && !args.output.is_empty()).then(|| args.output.join(" ")),
            );
    }
    if !settings.is_empty() {
        package.add(format!("{path}/testdata.yaml"), settings);
    }
    add_tests(plan, &folder.tests, path, package);
    for inner in folder.folders {
        let inner_path = format!("{path}/{}", inner.name);
        add_legacy(plan, inner, &inner_path, output_is_shared, package);
    }
}

impl Args {
    fn set_in(&self, settings: Map) -> Map {
        settings
            .maybe(
                "input_validator_args",
                (!self.input.is_empty()).then(|| self.input.clone()),
            )
            .maybe(
                "output_validator_args",
                (!self.output.is_empty()).then(|| self.output.clone()),
            )
    }

    fn add_for_test(&self, base: &str, package: &mut Package) {
        if *self != Args::default() {
            package.add(format!("{base}.yaml"), self.set_in(Map::new()));
        }
    }
}

fn add_current(plan: &Plan, folder: &Folder, path: &str, package: &mut Package) {
    let args = args_of(plan, folder);
    let bases = add_tests(plan, &folder.tests, path, package);
    let mut settings = folder.settings.clone();
    match args.first() {
        Some(first) if args.iter().all(|other| other == first) => settings = first.set_in(settings),
        _ => args
            .iter()
            .zip(bases)
            .for_each(|(args, base)| args.add_for_test(&base, package)),
    }
    if !settings.is_empty() {
        package.add(format!("{path}/test_group.yaml"), settings);
    }
    for inner in &folder.folders {
        add_current(plan, inner, &format!("{path}/{}", inner.name), package);
    }
}

fn add_invalid_inputs(plan: &Plan, package: &mut Package) {
    let mut unique = names::Unique::default();
    for invalid in &plan.job.problem.invalid_inputs {
        let base = format!(
            "data/invalid_input/{}",
            unique.take(&leaf(&invalid.name), "")
        );
        package.add(format!("{base}.in"), &invalid.content);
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
        strict.extend((is_custom || !comparison.ignore_case).then(|| "case_sensitive".to_owned()));
        strict.extend(
            (is_custom || comparison.spacing != Spacing::Tokens)
                .then(|| "space_change_sensitive".to_owned()),
        );
    }
    for folder in ["valid_output", "invalid_output"]
        .into_iter()
        .filter(|_| !strict.is_empty())
    {
        package.add(
            format!("data/{folder}/test_group.yaml"),
            Map::new().with("output_validator_args", strict.clone()),
        );
    }
    let mut unique = names::Unique::default();
    for (case, data) in job.problem.output_cases.iter().zip(job.output_cases) {
        let folder = if case.accepted {
            "valid_output"
        } else {
            "invalid_output"
        };
        let base = format!("data/{folder}/{}", unique.take(&leaf(&case.test.name), ""));
        package.add(format!("{base}.in"), &data.input);
        package.add(format!("{base}.ans"), &data.answer);
        package.add(format!("{base}.out"), &case.output);
        let own = plan.checks.output_args(job, &case.test);
        if own != strict {
            package.add(
                format!("{base}.yaml"),
                Map::new().with("output_validator_args", own),
            );
        }
    }
}

fn leaf(name: &str) -> String {
    names::stem(name.rsplit('/').next().unwrap_or(name))
}
