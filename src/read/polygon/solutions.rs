//! The solutions, each held to its tag and to its extra tags.
//!
//! An extra tag says what a group's tests may get, in place of the solution's own tag.

use super::Package;
use super::programs::{compiler_caveat, path_of};
use crate::diagnostic::Diagnostic;
use crate::problem::Verdict::{Accepted, MemoryLimit, TimeLimit};
use crate::problem::{Expectation, Kind, Scope, Solution, Verdict};
use crate::read::xml::Element;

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

/// What a tag lets the tests get, and what one of them must get.
struct Tag {
    name: &'static str,
    kind: Kind,
    permitted: Vec<Verdict>,
    required: Vec<Verdict>,
}

impl Tag {
    fn of(element: &Element) -> Option<Tag> {
        let typed = element.get("tag")?;
        let &(name, kind) = TAGS
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(typed))?;
        let (permitted, required) = match (name, kind.expectation()) {
            ("time-limit-exceeded-or-accepted", _) => (vec![Accepted, TimeLimit], Vec::new()),
            ("time-limit-exceeded-or-memory-limit-exceeded", _) => (
                vec![Accepted, TimeLimit, MemoryLimit],
                vec![TimeLimit, MemoryLimit],
            ),
            (
                _,
                Expectation::Tests {
                    permitted,
                    required,
                    ..
                },
            ) => (permitted, required),
            _ => return None,
        };
        Some(Tag {
            name,
            kind,
            permitted,
            required,
        })
    }

    fn on(self, scope: Scope) -> Expectation {
        Expectation::Tests {
            scope,
            permitted: self.permitted,
            required: self.required,
        }
    }
}

impl Package<'_> {
    pub(super) fn read_solutions(&mut self, testset: &Element) -> Result<(), Diagnostic> {
        for element in self.root.all("assets/solutions/solution") {
            let name = path_of(element);
            let Some(tag) = Tag::of(element) else {
                let tag = element.get("tag").unwrap_or("");
                self.skip(element, format!("{name} is not run, as its tag is `{tag}`"));
                continue;
            };
            let Some(mut program) = self.submission(element)? else {
                let message = format!("{name} is not run, as setter has no language for it");
                self.skip(element, message);
                continue;
            };
            self.problem.make_solution(&mut program);
            if tag.name == "main" {
                self.problem.reference = Some(self.problem.solutions.len());
            }
            let solution = Solution::new(program, tag.kind);
            let expectations = self.expectations(element, tag, testset)?;
            self.problem.solutions.push(Solution {
                expectations,
                caveat: compiler_caveat(element),
                ..solution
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
        own: Tag,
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
            match (Tag::of(extra), extra.get("tag").unwrap_or("")) {
                _ if tagged.is_empty() => self.skip(
                    extra,
                    format!("this tag is not checked, as {label} has no tests"),
                ),
                (Some(tag), _) => expectations.push(tag.on(Scope::Tests {
                    label,
                    tests: tagged,
                })),
                (None, "do-not-run") => {}
                (None, tag) => self.skip(extra, format!("the tag `{tag}` is not checked")),
            }
        }
        if untagged.len() == tests.len() {
            expectations.push(own.on(Scope::All));
            return Ok(expectations);
        }
        expectations.push(Expectation::Tests {
            scope: Scope::Tests {
                label: "the groups without an extra tag".to_owned(),
                tests: untagged,
            },
            permitted: own.permitted,
            required: Vec::new(),
        });
        expectations.push(Expectation::Tests {
            scope: Scope::All,
            permitted: [&[Accepted], &Verdict::FAILURES[..]].concat(),
            required: own.required,
        });
        Ok(expectations)
    }
}
