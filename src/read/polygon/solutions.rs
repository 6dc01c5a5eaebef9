//! The solutions, each held to its tag and to its extra tags.
//!
//! An extra tag says what a group's tests may get, in place of the solution's own tag.

use super::Package;
use super::programs::{compiler_caveat, path_of};
use crate::diagnostic::Diagnostic;
use crate::formats::Allowed;
use crate::formats::polygon::{MAIN, Tag};
use crate::problem::{Expectation, Kind, Scope, Solution};
use crate::read::xml::Element;

impl Package<'_> {
    pub(super) fn read_solutions(&mut self, testset: &Element) -> Result<(), Diagnostic> {
        for element in self.root.all("assets/solutions/solution") {
            let name = path_of(element);
            let typed = element.get("tag").unwrap_or("");
            let Some(tag) = Tag::named(typed) else {
                self.skip(
                    element,
                    format!("{name} is not run, as its tag is `{typed}`"),
                );
                continue;
            };
            let Some(mut program) = self.submission(element)? else {
                let message = format!("{name} is not run, as setter has no language for it");
                self.skip(element, message);
                continue;
            };
            self.problem.make_solution(&mut program);
            if tag.name == MAIN {
                self.problem.reference = Some(self.problem.solutions.len());
            }
            let expectations = self.expectations(element, tag.allowed, testset)?;
            self.problem.solutions.push(Solution {
                expectations,
                caveat: compiler_caveat(element),
                ..Solution::new(program, tag.kind)
            });
        }
        let mut solutions = self.problem.solutions.iter();
        let accepted = solutions.position(|solution| solution.kind == Kind::Accepted);
        self.problem.reference = self.problem.reference.or(accepted);
        if self.problem.reference.is_none() {
            self.skip(self.root, "there is no main solution to run");
        }
        Ok(())
    }

    fn expectations(
        &mut self,
        solution: &Element,
        mut own: Allowed,
        testset: &Element,
    ) -> Result<Vec<Expectation>, Diagnostic> {
        let tests = testset.all("tests/test");
        let (mut expectations, mut untagged) = (Vec::new(), Vec::from_iter(0..tests.len()));
        for extra in solution.all("extra-tags/extra-tag") {
            let named_set = extra.get("testset");
            if named_set.is_some() && named_set != testset.get("name") {
                self.skip(extra, "this tag is not checked, as its test set is not run");
                continue;
            }
            let group = extra.get("group");
            let is_tagged = |&test: &usize| group.is_none() || tests[test].get("group") == group;
            let tagged: Vec<usize> = (0..tests.len()).filter(is_tagged).collect();
            let label = group.map_or("the test set".to_owned(), |name| format!("group {name}"));
            untagged.retain(|test| !is_tagged(test));
            let typed = extra.get("tag").unwrap_or("");
            if tagged.is_empty() {
                let message = format!("this tag is not checked, as {label} has no tests");
                self.skip(extra, message);
            } else if let Some(tag) = Tag::named(typed) {
                expectations.push(tag.allowed.on(Scope::Tests {
                    label,
                    tests: tagged,
                }));
            } else if typed != "do-not-run" {
                self.skip(extra, format!("the tag `{typed}` is not checked"));
            }
        }
        if untagged.len() == tests.len() {
            expectations.push(own.on(Scope::All));
            return Ok(expectations);
        }
        let required = std::mem::take(&mut own.required);
        expectations.push(own.on(Scope::Tests {
            label: "the groups without an extra tag".to_owned(),
            tests: untagged,
        }));
        expectations.push(Allowed::at_least(&required).on(Scope::All));
        Ok(expectations)
    }
}
