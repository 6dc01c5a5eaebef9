//! The tests of a Polygon package's checker and validator.

use super::xml::{Element, element};
use crate::export::job::Job;
use crate::export::package::Package;

fn own_tests(folder: &str, patterns: &[(&'static str, &str)], verdicts: Vec<&str>) -> Element {
    let mut testset = element("testset").child(element("test-count").text(verdicts.len()));
    for (name, ending) in patterns {
        testset = testset.child(element(name).text(format!("{folder}/%02d{ending}")));
    }
    let test = |verdict| element("test").with("verdict", verdict);
    testset.child(element("tests").children(verdicts.into_iter().map(test)))
}

pub fn checker_tests(job: &Job, package: &mut Package) -> Element {
    const FOLDER: &str = "files/tests/checker-tests";
    let mut verdicts = Vec::new();
    for (case, data) in job.problem.output_cases.iter().zip(job.output_cases) {
        verdicts.push(if case.accepted { "ok" } else { "wrong-answer" });
        let base = format!("{FOLDER}/{:02}", verdicts.len());
        package.add(format!("{base}.o"), job.output(&case.output));
        package.add(format!("{base}.a"), job.output(&data.answer));
        package.add(base, job.input(&data.input));
    }
    own_tests(
        FOLDER,
        &[
            ("input-path-pattern", ""),
            ("output-path-pattern", ".o"),
            ("answer-path-pattern", ".a"),
        ],
        verdicts,
    )
}

pub fn validator_tests(job: &Job, package: &mut Package) -> Element {
    const FOLDER: &str = "files/tests/validator-tests";
    let general = job.problem.general_validators();
    let mut verdicts = Vec::new();
    for invalid in &job.problem.invalid_inputs {
        if general.len() > 1 && !job.problem.cross_check {
            job.warn(
                "the invalid inputs are left out, as the one validator that goes along has only \
                 some of the rules"
                    .to_owned(),
            );
            break;
        } else if invalid
            .validators
            .iter()
            .all(|validator| general.contains(validator))
        {
            verdicts.push("invalid");
            package.add(
                format!("{FOLDER}/{:02}", verdicts.len()),
                job.input(&invalid.content),
            );
        } else {
            job.warn(format!(
                "{} is left out, as it is invalid only in a subtask",
                invalid.name
            ));
        }
    }
    own_tests(FOLDER, &[("input-path-pattern", "")], verdicts)
}
