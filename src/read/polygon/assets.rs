//! The checker and the interactor. A standard checker becomes a comparison that stands in for it.

use super::Package;
use crate::diagnostic::Diagnostic;
use crate::formats::polygon::comparison_of;
use crate::problem::{Protocol, Task};
use crate::read::parts::jury;
use crate::read::xml::Element;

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
            Ok::<_, Diagnostic>(program.flatten().map(|own| jury(own, Protocol::Testlib)))
        };
        let interactor = testlib(self.root.find("assets/interactor"))?;
        let checker = self.root.find("assets/checker");
        let built_in = checker
            .filter(|_| interactor.is_none())
            .and_then(|checker| comparison_of(checker.get("name")?));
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
