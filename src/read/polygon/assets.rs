//! The checker and the interactor. A standard checker becomes a comparison that stands in for it.

use super::Package;
use crate::diagnostic::Diagnostic;
use crate::problem::{Comparison, JuryProgram, Protocol, Spacing, StandIn, Task};
use crate::read::xml::Element;

/// What testlib adds to every tolerance.
const SLACK: f64 = 1e-15;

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
        let passes = self.passes(settings)?;
        let mut unsupported = passes
            .is_none()
            .then_some("a `run-count` with runs that are not interactive");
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
        judging.passes = passes.unwrap_or(1);
        judging.checker = checker;
        judging.task = interactor.map_or(Task::Batch, Task::Interactive);
        judging.comparison = built_in.unwrap_or_default();
        Ok(())
    }

    /// The number of runs, or `None` unless an interactor takes part in each.
    fn passes(&self, settings: &Element) -> Result<Option<u32>, Diagnostic> {
        let count = settings.number(settings.get("run-count").unwrap_or("1"))? as usize;
        let interactive_runs = self.root.all("assets/interactor/runs/run").len();
        let is_supported = count == 1 || (count == interactive_runs && count > 1);
        Ok(is_supported.then_some(count as u32))
    }
}

/// The comparison that a standard checker makes, which saves compiling it.
fn standard_comparison(checker: &Element) -> Option<Comparison> {
    let name = checker.get("name")?.strip_prefix("std::")?;
    let (stand_in, tolerance) = match name.trim_end_matches(".cpp") {
        "wcmp" => (StandIn::Wcmp, None),
        "lcmp" => (StandIn::Lcmp, None),
        "ncmp" => (StandIn::Ncmp, None),
        "hcmp" => (StandIn::Hcmp, None),
        "yesno" => (StandIn::Yesno, None),
        "nyesno" => (StandIn::Nyesno, None),
        "rcmp4" => (StandIn::Rcmp, Some(1e-4 + SLACK)),
        "rcmp6" => (StandIn::Rcmp, Some(1e-6 + SLACK)),
        "rcmp9" => (StandIn::Rcmp, Some(1e-9 + SLACK)),
        _ => return None,
    };
    Some(Comparison {
        spacing: match stand_in {
            StandIn::Lcmp => Spacing::Lines,
            _ => Spacing::Tokens,
        },
        ignore_case: matches!(stand_in, StandIn::Yesno | StandIn::Nyesno),
        absolute_tolerance: tolerance,
        relative_tolerance: tolerance,
        stand_in: Some(stand_in),
        ..Comparison::default()
    })
}
