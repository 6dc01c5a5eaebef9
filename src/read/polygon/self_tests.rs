//! The tests of the validator and of the checker.

use std::collections::BTreeSet;

use super::Package;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::problem::{AnswerSource, InputSource, InvalidInput, OutputCase, Test};
use crate::program::Content;
use crate::read::xml::Element;

fn verdict_of(test: &Element) -> String {
    let typed = test.get("verdict").unwrap_or("");
    typed.to_lowercase().replace('_', "-")
}

impl Package<'_> {
    pub(super) fn read_self_tests(&mut self) -> Result<(), Diagnostic> {
        let mut unchecked = BTreeSet::new();
        for validator in self.validator_elements() {
            let (Some(testset), Some(program)) =
                (validator.find("testset"), self.program(validator)?)
            else {
                continue;
            };
            // Where other tests end their lines with LF, a CRLF is the very fault that is tested.
            let has_plain_lines = |number| {
                let Ok(Some(path)) = self.stored(testset, "input-path-pattern", number) else {
                    return false;
                };
                let bytes = files::read_limited(&path, files::MAX_TEXT_BYTES).unwrap_or_default();
                bytes.contains(&b'\n') && !bytes.contains(&b'\r')
            };
            let count = testset.all("tests/test").len();
            let is_unix = count == 1 || (1..=count).any(has_plain_lines);
            for (index, element) in testset.all("tests/test").into_iter().enumerate() {
                let Some(content) =
                    self.self_test_file(testset, "input-path-pattern", index + 1)?
                else {
                    unchecked.insert("validator");
                    continue;
                };
                let (main, group) = (self.root.require("judging/testset")?, element.get("group"));
                let validators = self.add_validators(std::slice::from_ref(&program), main, group);
                let is_valid = verdict_of(element) == "valid";
                let content = match self.stored(testset, "input-path-pattern", index + 1)? {
                    Some(path) if is_unix && !is_valid => Content::Exact(path),
                    _ => content,
                };
                let inputs = if is_valid {
                    &mut self.problem.valid_inputs
                } else {
                    &mut self.problem.invalid_inputs
                };
                inputs.push(InvalidInput {
                    name: format!("validator-tests/{:02}", index + 1),
                    content,
                    validators,
                });
            }
        }
        for testset in self.root.all("assets/checker/testset") {
            for (index, element) in testset.all("tests/test").into_iter().enumerate() {
                match self.output_case(testset, element, index + 1)? {
                    Some(case) => self.problem.output_cases.push(case),
                    None => drop(unchecked.insert("checker")),
                }
            }
        }
        for role in unchecked {
            self.skip(
                self.root,
                format!(
                    "some tests of the {role} are not run: their files are missing, or their \
                     verdict has no match"
                ),
            );
        }
        Ok(())
    }

    fn output_case(
        &self,
        testset: &Element,
        element: &Element,
        number: usize,
    ) -> Result<Option<OutputCase>, Diagnostic> {
        let accepted = match verdict_of(element).as_str() {
            _ if self.problem.judging.interactor().is_some() => return Ok(None),
            "ok" => true,
            "wrong-answer" | "presentation-error" => false,
            _ => return Ok(None),
        };
        let file = |pattern| self.self_test_file(testset, pattern, number);
        let files = (
            file("input-path-pattern")?,
            file("answer-path-pattern")?,
            file("output-path-pattern")?,
        );
        let (Some(input), Some(answer), Some(output)) = files else {
            return Ok(None);
        };
        let test = Test::new(
            format!("checker-tests/{number:02}"),
            InputSource::Stored(input),
            AnswerSource::Stored(answer),
        );
        Ok(Some(OutputCase {
            test,
            output,
            accepted,
        }))
    }

    /// These keep a missing final newline, as that may be what they test.
    fn self_test_file(
        &self,
        testset: &Element,
        pattern: &str,
        number: usize,
    ) -> Result<Option<Content>, Diagnostic> {
        let Some(path) = self.stored(testset, pattern, number)? else {
            return Ok(None);
        };
        let bytes = files::read_limited(&path, files::MAX_TEXT_BYTES)?;
        let kept = bytes
            .iter()
            .enumerate()
            .filter(|&(at, _)| !bytes[at..].starts_with(b"\r\n"));
        Ok(Some(Content::Literal(
            kept.map(|(_, &byte)| byte).collect(),
        )))
    }
}
