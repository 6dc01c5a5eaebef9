//! The tests, stored or generated, and their validators.
//!
//! Stored tests are read with LF line ends, as programs on Windows read them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::Package;
use super::programs::path_of;
use crate::diagnostic::Diagnostic;
use crate::problem::{AnswerSource, Generation, InputSource, Test};
use crate::program::{Content, Program};
use crate::read::xml::Element;
use crate::read::{MAX_TESTS, parts};

impl Package<'_> {
    pub(super) fn read_tests(&mut self, testset: &Element) -> Result<(), Vec<Diagnostic>> {
        let elements = testset.all("tests/test");
        let count = match testset.find("test-count").filter(|_| elements.is_empty()) {
            Some(count) => count.number(count.text())? as usize,
            None => elements.len(),
        };
        if !(1..=MAX_TESTS).contains(&count) {
            let message = format!("a problem has from 1 to {MAX_TESTS} tests, not {count}");
            return Err(testset.error(message).into());
        }
        if let Some(stated) = testset.find("test-count")
            && stated.number(stated.text())? as usize != count
        {
            let message = format!("<test-count> must be {count}, the number of tests");
            return Err(stated.error(message).into());
        }
        let validators = self.validator_programs()?;
        let (mut of_group, mut uses) = (BTreeMap::new(), BTreeMap::new());
        for command in elements.iter().filter_map(|element| element.get("cmd")) {
            *uses.entry(command).or_insert(0) += 1;
        }
        let mut errors = Vec::new();
        for number in 1..=count {
            let element = elements.get(number - 1).copied().unwrap_or(testset);
            let shared = element.get("cmd").is_some_and(|command| uses[command] > 1);
            match self.test(testset, element, number, count, shared) {
                Ok(mut test) => {
                    let group = element.get("group");
                    let own = of_group
                        .entry(group)
                        .or_insert_with(|| self.add_validators(&validators, testset, group));
                    test.validators = own.clone();
                    test.checker_args = self.checker_args(testset, group);
                    self.problem.tests.push(test);
                }
                Err(error) if errors.len() < 20 => errors.push(error),
                Err(_) => break,
            }
        }
        self.take_names(&elements);
        if errors.is_empty() {
            Ok(())
        } else {
            Err(errors)
        }
    }

    /// Tests whose descriptions are all names, as in setter's own exports, are called by them.
    fn take_names(&mut self, elements: &[&Element]) {
        let is_part = |part: &str| {
            let is_allowed = |c: char| c.is_alphanumeric() || "-_. ".contains(c);
            !part.is_empty() && !part.starts_with('.') && part.chars().all(is_allowed)
        };
        let name_of = |(element, test): (&&Element, &Test)| {
            let name = element.get("description")?;
            let inner = name.strip_prefix(if test.sample { "sample/" } else { "secret/" })?;
            inner.split('/').all(is_part).then(|| name.to_owned())
        };
        let pairs = elements.iter().zip(&self.problem.tests);
        let names: Vec<String> = pairs.filter_map(name_of).collect();
        if names.iter().collect::<BTreeSet<_>>().len() == self.problem.tests.len() {
            for (test, name) in self.problem.tests.iter_mut().zip(names) {
                test.name = name;
            }
        }
    }

    /// `shared` tells that other tests have the same command, as when one run writes them all.
    fn test(
        &mut self,
        testset: &Element,
        element: &Element,
        number: usize,
        count: usize,
        shared: bool,
    ) -> Result<Test, Diagnostic> {
        let stored = self.stored(testset, "input-path-pattern", number)?;
        let generation = element
            .get("cmd")
            .map(|command| self.generation(element, command, number, shared));
        let (input, origin) = match (stored, generation) {
            (Some(path), generation) => (
                InputSource::Stored(Content::Typed(path)),
                generation.and_then(Result::ok),
            ),
            (None, Some(generation)) => (InputSource::Generated(generation?), None),
            (None, None) => {
                let name = numbered(testset.require("input-path-pattern")?, number)?;
                return Err(element.error(format!(
                    "test {number} has no command, and there is no file `{name}`"
                )));
            }
        };
        let stored = self.stored(testset, "answer-path-pattern", number)?;
        let answer = match (stored, self.problem.reference) {
            (Some(path), _) => AnswerSource::Stored(Content::Typed(path)),
            (None, Some(main)) => AnswerSource::Solution(main),
            (None, None) => {
                let error = element.error(format!(
                    "test {number} has no answer, and no main solution can write one"
                ));
                return Err(error.help("download the full package, which holds the answers"));
            }
        };
        let sample = element.is("sample");
        let width = count.to_string().len().max(2);
        let folder = if sample { "sample" } else { "secret" };
        let name = format!("{folder}/{number:0width$}");
        Ok(Test {
            sample,
            origin,
            ..Test::new(name, input, answer)
        })
    }

    /// The file that a pattern gives for a test, if the package has it.
    pub(super) fn stored(
        &self,
        testset: &Element,
        pattern: &str,
        number: usize,
    ) -> Result<Option<PathBuf>, Diagnostic> {
        let Some(pattern) = testset.find(pattern) else {
            return Ok(None);
        };
        let path = self.path(&numbered(pattern, number)?);
        if path.symlink_metadata().is_err() {
            return Ok(None);
        }
        if !self.site.boundary.resolve(&path)?.is_file() {
            return Err(Diagnostic::error("this is not a regular file").in_file(path));
        }
        Ok(Some(path))
    }

    fn generation(
        &mut self,
        element: &Element,
        command: &str,
        number: usize,
        shared: bool,
    ) -> Result<Generation, Diagnostic> {
        let words = split_command(command);
        let (name, args) = words
            .split_first()
            .ok_or_else(|| element.error("this command is empty"))?;
        let mut generation = Generation::new(
            self.generator(element, name.trim_end_matches(".exe"))?,
            args.to_vec(),
        );
        let file = element
            .get("from-file")
            .map(str::to_owned)
            .or(shared.then(|| number.to_string()));
        if let Some(file) = file {
            if file.contains('/') || file.starts_with('.') {
                return Err(element.error(format!(
                    "`from-file` must be a plain file name, not `{file}`"
                )));
            }
            generation.files = ["", "0", "00"].map(|zeros| format!("{zeros}{file}")).into();
        }
        Ok(generation)
    }

    fn generator(&mut self, user: &Element, name: &str) -> Result<usize, Diagnostic> {
        let is_called = |path: &str| {
            let path = Path::new(path);
            [path.file_stem(), path.file_name()].contains(&Some(name.as_ref()))
        };
        let mut known = self.problem.generators.iter();
        if let Some(index) = known.position(|own| is_called(&own.name)) {
            return Ok(index);
        }
        let executables = self.root.all("files/executables/executable");
        let Some(executable) = executables.iter().find(|own| is_called(path_of(own))) else {
            let message = format!("there is no generator `{name}` among the <executables>");
            return Err(user.error(message));
        };
        let program = self.required_program(executable)?;
        self.problem.generators.push(program);
        Ok(self.problem.generators.len() - 1)
    }

    fn validator_programs(&mut self) -> Result<Vec<Program>, Diagnostic> {
        let mut programs = Vec::new();
        for element in self.validator_elements() {
            let name = path_of(element);
            let message = format!("{name} is not run, as setter has no language for it");
            match self.program(element)? {
                Some(program) => programs.push(program),
                None => self.skip(element, message),
            }
        }
        if programs.is_empty() {
            let message = "inputs are not validated, as there is no validator to run";
            self.skip(self.root, message);
        }
        Ok(programs)
    }

    /// Adds the validators for the tests of a group, unless those of another serve.
    pub(super) fn add_validators(
        &mut self,
        programs: &[Program],
        testset: &Element,
        group: Option<&str>,
    ) -> Vec<usize> {
        let mut indices = Vec::new();
        for program in programs {
            let mut args = Vec::new();
            if asks_for_group(program) {
                args = group_args(testset.get("name"), group);
            }
            let group = group.filter(|_| !args.is_empty());
            let check = parts::plain_validator(program.clone(), args);
            indices.push(parts::add_validator(&mut self.problem, check, group));
        }
        indices
    }

    fn checker_args(&self, testset: &Element, group: Option<&str>) -> Vec<String> {
        let judging = &self.problem.judging;
        if let (Some(checker), None, Some(_)) = (&judging.checker, judging.interactor(), group)
            && names(&checker.program, &["checker.group", "checker.testset"])
        {
            return group_args(testset.get("name"), group);
        }
        Vec::new()
    }
}

impl<'a> Package<'a> {
    pub(super) fn validator_elements(&self) -> Vec<&'a Element> {
        [
            self.root.all("assets/validators/validator"),
            self.root.all("assets/validator"),
        ]
        .concat()
    }
}

/// Whether the program's code has one of these texts.
fn names(program: &Program, texts: &[&str]) -> bool {
    texts.iter().any(|text| program.mentions(text))
}

fn asks_for_group(program: &Program) -> bool {
    let signs = ["group", "testset", "argv[", "sys.argv", "args[", "args()"];
    names(program, &signs)
}

fn group_args(testset: Option<&str>, group: Option<&str>) -> Vec<String> {
    let options = [("--testset", testset), ("--group", group)];
    options
        .iter()
        .filter_map(|&(option, value)| Some([option.to_owned(), value?.to_owned()]))
        .flatten()
        .collect()
}

/// A pattern such as `tests/%02d.a`, filled in.
fn numbered(pattern: &Element, number: usize) -> Result<String, Diagnostic> {
    let filled = pattern.text().split_once('%').and_then(|(before, rest)| {
        let (width, after) = rest.split_once('d')?;
        let width = if width.is_empty() {
            0
        } else {
            usize::from(width.parse::<u8>().ok()?)
        };
        Some(format!("{before}{number:0width$}{after}"))
    });
    filled.ok_or_else(|| {
        pattern.error(format!(
            "`{}` is not a pattern such as tests/%02d",
            pattern.text()
        ))
    })
}

/// Polygon runs commands on Windows, where only double quotes are special.
fn split_command(command: &str) -> Vec<String> {
    let mut quoted = false;
    let words = command.split(|c: char| {
        quoted ^= c == '"';
        c.is_whitespace() && !quoted
    });
    words
        .filter(|word| !word.is_empty())
        .map(|word| word.replace('"', ""))
        .collect()
}
