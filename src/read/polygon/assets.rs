//! The checker, the interactor and the solutions.

use super::Package;
use super::programs::path_of;
use super::xml::Element;
use crate::diagnostic::Diagnostic;
use crate::problem::Verdict::{Accepted, MemoryLimit, TimeLimit};
use crate::problem::{
    Comparison, Expectation, JuryProgram, Kind, Protocol, Scope, Solution, Spacing, Task, Verdict,
};

const TAGS: [(&str, Kind); 11] = [
    ("main", Kind::Accepted),
    ("accepted", Kind::Accepted),
    ("wrong-answer", Kind::WrongAnswer),
    ("presentation-error", Kind::WrongAnswer),
    ("time-limit-exceeded", Kind::TimeLimit),
    ("memory-limit-exceeded", Kind::MemoryLimit),
    ("runtime-error", Kind::RuntimeError),
    ("rejected", Kind::Rejected),
    ("incorrect", Kind::Rejected),
    ("time-limit-exceeded-or-accepted", Kind::BruteForce),
    (
        "time-limit-exceeded-or-memory-limit-exceeded",
        Kind::Rejected,
    ),
];

impl Package<'_> {
    pub(super) fn read_judging(&mut self) -> Result<(), Diagnostic> {
        let settings = self.root.require("judging")?;
        let file =
            |attribute, standard| match settings.get(attribute).filter(|name| *name != standard) {
                Some(name) if name.contains('/') || name.starts_with('.') => Err(settings.error(
                    format!("`{attribute}` must be a plain file name, not `{name}`"),
                )),
                name => Ok(name.map(str::to_owned)),
            };
        let is_repeated = settings.get("run-count").is_some_and(|count| count != "1");
        let mut unsupported = is_repeated.then_some("Polygon's `run-count`");
        let mut testlib = |owner: Option<&Element>| {
            let program = owner.map(|owner| self.program(owner)).transpose()?;
            if matches!(program, Some(None)) {
                unsupported = Some("the language of the checker or interactor");
            }
            Ok::<_, Diagnostic>(program.flatten().map(|program| JuryProgram {
                program,
                protocol: Protocol::Testlib,
                args: Vec::new(),
            }))
        };
        let interactor = testlib(self.root.find("assets/interactor"))?;
        let checker = self.root.find("assets/checker");
        let built_in = checker
            .filter(|_| interactor.is_none())
            .and_then(standard_comparison);
        let checker = testlib(checker.filter(|_| built_in.is_none()))?;
        self.problem.unsupported = unsupported;
        let judging = &mut self.problem.judging;
        if interactor.is_none() {
            (judging.input_file, judging.output_file) =
                (file("input-file", "stdin")?, file("output-file", "stdout")?);
        }
        judging.checker = checker;
        judging.task = interactor.map_or(Task::Batch, Task::Interactive);
        judging.comparison = built_in.unwrap_or_default();
        Ok(())
    }

    pub(super) fn read_solutions(&mut self) -> Result<(), Diagnostic> {
        for element in self.root.all("assets/solutions/solution") {
            let (tag, name) = (element.get("tag").unwrap_or(""), path_of(element));
            let Some(&(_, kind)) = TAGS
                .iter()
                .find(|(known, _)| known.eq_ignore_ascii_case(tag))
            else {
                self.skip(element, format!("{name} is not run, as its tag is `{tag}`"));
                continue;
            };
            let Some(mut program) = self.program(element)? else {
                self.skip(
                    element,
                    format!("{name} is not run, as setter has no language for it"),
                );
                continue;
            };
            self.problem.make_solution(&mut program);
            let mut solution = Solution::new(program, kind);
            let allow = |permitted: &[Verdict], required: &[Verdict]| {
                vec![Expectation::Tests {
                    scope: Scope::All,
                    permitted: permitted.to_vec(),
                    required: required.to_vec(),
                }]
            };
            match tag {
                "main" => self.problem.reference = Some(self.problem.solutions.len()),
                "time-limit-exceeded-or-accepted" => {
                    solution.expectations = allow(&[Accepted, TimeLimit], &[])
                }
                "time-limit-exceeded-or-memory-limit-exceeded" => {
                    solution.expectations = allow(
                        &[Accepted, TimeLimit, MemoryLimit],
                        &[TimeLimit, MemoryLimit],
                    );
                }
                _ => {}
            }
            self.problem.solutions.push(solution);
        }
        let accepted = self
            .problem
            .solutions
            .iter()
            .position(|solution| solution.kind == Kind::Accepted);
        self.problem.reference = self.problem.reference.or(accepted);
        if self.problem.reference.is_none() {
            self.skip(self.root, "there is no main solution to run");
        }
        Ok(())
    }
}

/// The comparison that a standard checker makes, which saves compiling it.
fn standard_comparison(checker: &Element) -> Option<Comparison> {
    let tokens = Comparison::default();
    let within = |error| Comparison {
        absolute_tolerance: Some(error),
        relative_tolerance: Some(error),
        ..tokens
    };
    Some(
        match checker
            .get("name")?
            .strip_prefix("std::")?
            .trim_end_matches(".cpp")
        {
            "wcmp" | "ncmp" | "hcmp" => tokens,
            "lcmp" => Comparison {
                spacing: Spacing::Lines,
                ..tokens
            },
            "yesno" | "nyesno" => Comparison {
                ignore_case: true,
                ..tokens
            },
            "rcmp4" => within(1e-4),
            "rcmp6" => within(1e-6),
            "rcmp9" => within(1e-9),
            _ => return None,
        },
    )
}
