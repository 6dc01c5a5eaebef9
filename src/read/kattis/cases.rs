//! Turns the tree of `data/` into tests, each with the flags that it inherits.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Package;
use super::data::{Case, Folder, Role, role_of};
use super::layout::{Item, Layout, Settings};
use super::validators::{Validators, answer_checks};
use crate::boundary::Listed;
use crate::diagnostic::Diagnostic;
use crate::problem::{AnswerSource, InputSource, InvalidInput, OutputCase, ShownSample, Test};
use crate::program::Content;
use crate::read::{parts, start_of};

const GROUP_KEYS: &str = "on_reject grading grader_flags accept_score reject_score range \
    input_validator_flags output_validator_flags answer_validator_flags max_score \
    score_aggregation require_pass scoring static_validation_score static_validator_args args \
    input_validator_args output_validator_args answer_validator_args input_visualizer_args \
    output_visualizer_args full_feedback hint description";
const TEST_KEYS: &str = "args input_validator_args output_validator_args answer_validator_args \
    input_validator_flags output_validator_flags input_visualizer_args output_visualizer_args \
    full_feedback hint description";

struct Collector<'p, 'a> {
    package: &'p mut Package<'a>,
    validators: Validators,
    /// The index of each test, by its files and its output validator's flags.
    tests: HashMap<(Vec<PathBuf>, Vec<String>), usize>,
    errors: Vec<Diagnostic>,
    first_with_crlf: Option<PathBuf>,
}

impl Package<'_> {
    pub(super) fn read_tests(&mut self, data: &Folder) -> Result<Layout, Vec<Diagnostic>> {
        let validators = self.input_validators()?;
        let mut collector = Collector {
            package: self,
            validators,
            tests: HashMap::new(),
            errors: Vec::new(),
            first_with_crlf: None,
        };
        let layout = collector.folder(data, "", &Settings::default(), Role::Unused)?;
        let Collector {
            errors,
            first_with_crlf,
            ..
        } = collector;
        if !errors.is_empty() {
            return Err(errors);
        }
        if self.problem.tests.is_empty() {
            let error = Diagnostic::error("this problem has no tests").in_file(&self.problem.spec);
            return Err(error
                .help("add NAME.in and NAME.ans to data/secret/")
                .into());
        }
        if !layout.folders().any(|folder| folder.name == "secret") {
            let spec = self.problem.spec.clone();
            self.warn(&spec, "this problem has no secret tests");
        }
        if let Some(path) = first_with_crlf {
            self.warn(&path, "this input has CRLF line ends or a byte order mark, which programs get as they are");
        }
        self.share_flags();
        parts::share_validators(&mut self.problem);
        Ok(layout)
    }
}

impl Collector<'_, '_> {
    fn folder(
        &mut self,
        folder: &Folder,
        name: &str,
        outer: &Settings,
        role: Role,
    ) -> Result<Layout, Diagnostic> {
        self.package
            .warn_of_unknown_keys(folder.settings.as_ref(), GROUP_KEYS)?;
        let settings = outer.with(folder.settings.as_ref());
        // problemtools sorts by the name of the answer file, and later versions by the stem.
        let ending = if self.package.is_legacy() { ".ans" } else { "" };
        let mut order = Vec::new();
        for (stem, case) in &folder.cases {
            order.push((format!("{stem}{ending}"), stem, Ok(case)));
        }
        for (stem, inner) in &folder.folders {
            order.push((stem.clone(), stem, Err(inner)));
        }
        order.sort_by(|a, b| a.0.cmp(&b.0));
        let mut items = Vec::new();
        for (_, stem, entry) in order {
            let path = if name.is_empty() {
                stem.clone()
            } else {
                format!("{name}/{stem}")
            };
            match entry {
                Ok(case) => {
                    match self.case(case, &path, &settings.with(case.settings.as_ref()), role) {
                        Ok(test) => items.extend(test.map(Item::Test)),
                        Err(error) if self.errors.contains(&error) || self.errors.len() >= 20 => {}
                        Err(error) => self.errors.push(error),
                    }
                }
                Err(inner) => {
                    let role = if name.is_empty() {
                        role_of(stem).unwrap_or(Role::Unchecked)
                    } else {
                        role
                    };
                    if name.is_empty() && role == Role::Unchecked {
                        let shown = self.package.path("data").join(stem);
                        self.package
                            .skip(&shown, format!("the tests in data/{stem} are not checked"));
                    }
                    let inner = self.folder(inner, &path, &settings, role)?;
                    items.extend((!inner.items.is_empty()).then_some(Item::Folder(inner)));
                }
            }
        }
        Ok(Layout {
            name: name.to_owned(),
            own: folder.settings.clone(),
            settings,
            items,
        })
    }

    /// Adds a case to the problem, and returns its index if solutions are judged on it.
    fn case(
        &mut self,
        case: &Case,
        name: &str,
        settings: &Settings,
        role: Role,
    ) -> Result<Option<usize>, Diagnostic> {
        let has = |part| case.parts.contains_key(part);
        self.package
            .warn_of_unknown_keys(case.settings.as_ref(), TEST_KEYS)?;
        let problem = &mut self.package.problem;
        if name.starts_with("sample/") {
            problem.attachments.extend(downloads(case, name));
        }
        match role {
            // A sample may be there only to be shown.
            Role::Judged
                if input_of(case).is_none()
                    && (has("interaction") || has("in.statement") || has("in.download")) =>
            {
                if name.starts_with("sample/") {
                    problem.shown_only.push(ShownSample {
                        name: name.to_owned(),
                        shown: shown_parts(case),
                        transcript: case.parts.get("interaction").cloned(),
                        explanations: Vec::new(),
                    });
                }
            }
            Role::Judged if case.rule.is_none() && !has("in") && !has("ans") => {}
            Role::Judged => return self.judged(case, name, settings).map(Some),
            // In the old `bad` folder, an answer meant that the answer was at fault.
            Role::InvalidInput if has("in") && !(name.starts_with("bad/") && has("ans")) => {
                let validators = self.validators.of_test(problem, name, settings)?;
                if !validators.is_empty() {
                    let content = case.parts["in"].clone();
                    problem.invalid_inputs.push(InvalidInput {
                        name: name.to_owned(),
                        content,
                        validators,
                    });
                }
            }
            Role::Output { accepted } if has("out") => {
                let test = self.test(case, name, settings)?;
                self.package.problem.output_cases.push(OutputCase {
                    test,
                    output: case.parts["out"].clone(),
                    accepted,
                });
            }
            Role::InvalidInput | Role::Output { .. } => {
                let path = self.package.path("data").join(name);
                self.package
                    .skip(&path, format!("data/{name} is not checked"));
            }
            Role::Unchecked | Role::Unused => {}
        }
        Ok(None)
    }

    fn judged(
        &mut self,
        case: &Case,
        name: &str,
        settings: &Settings,
    ) -> Result<usize, Diagnostic> {
        let args = settings.get(&["args"]);
        if args.is_some_and(|args| !args.items().is_empty()) {
            self.package.problem.unsupported = Some("tests with `args`");
        }
        let key = (case.identity.clone(), self.output_flags(settings)?.0);
        if let Some(&index) = self.tests.get(&key) {
            let problem = &mut self.package.problem;
            let validators = self.validators.of_test(problem, name, settings)?;
            let test = &mut problem.tests[index];
            test.aliases.push(name.to_owned());
            test.validators.extend(validators);
            return Ok(index);
        }
        let test = self.test(case, name, settings)?;
        if let (None, Some(Content::Exact(path))) = (&self.first_with_crlf, case.parts.get("in")) {
            let start = start_of(path, 512).unwrap_or_default();
            self.first_with_crlf = (start.contains(&b'\r') || start.starts_with(b"\xef\xbb\xbf"))
                .then(|| path.clone());
        }
        let problem = &mut self.package.problem;
        let single_run = problem.judging.interactor().is_none() && problem.judging.passes == 1;
        let has_outputs = test.sample && self.package.metadata.version != super::Version::Legacy;
        if has_outputs
            && single_run
            && let Some(output) = case.parts.get("out")
        {
            problem.output_cases.push(OutputCase {
                test: test.clone(),
                output: output.clone(),
                accepted: true,
            });
        }
        let index = parts::add_test(problem, test)?;
        self.tests.insert(key, index);
        Ok(index)
    }

    fn test(&mut self, case: &Case, name: &str, settings: &Settings) -> Result<Test, Diagnostic> {
        let missing = |part: &str| {
            let error = Diagnostic::error(format!("data/{name}.{part} is missing"));
            match (&case.rule, case.parts.values().find_map(Content::path)) {
                (Some(rule), _) => rule.entry.place(error),
                (None, path) => error
                    .in_file(path.unwrap_or(Path::new(name)))
                    .help("add it, or remove the rest of this test"),
            }
        };
        let input = input_of(case).ok_or_else(|| missing("in"))?;
        let answer = self
            .answer_of(case, &input)?
            .ok_or_else(|| missing("ans"))?;
        let mut test = Test::new(name.to_owned(), input, answer);
        test.sample = name.starts_with("sample/");
        test.transcript = case.parts.get("interaction").cloned();
        if test.sample {
            test.shown = shown_parts(case);
        }
        let problem = &mut self.package.problem;
        test.answer_validators = answer_checks(problem, settings)?;
        test.validators = self.validators.of_test(problem, name, settings)?;
        if matches!(test.input, InputSource::Stored(_)) {
            test.origin = case.rule.as_ref().and_then(|rule| rule.generation.clone());
        }
        let (flags, source) = self.output_flags(settings)?;
        self.package.apply_flags(&mut test, flags, &source)?;
        Ok(test)
    }

    fn answer_of(
        &mut self,
        case: &Case,
        input: &InputSource,
    ) -> Result<Option<AnswerSource>, Diagnostic> {
        if let Some(stored) = case.parts.get("ans") {
            return Ok(Some(AnswerSource::Stored(stored.clone())));
        }
        let judging = &self.package.problem.judging;
        let answer = match &case.rule {
            _ if judging.takes_turns() => {
                Some(AnswerSource::Stored(Content::Literal(Arc::default())))
            }
            Some(rule) => self
                .package
                .answering_solution(rule.solution.as_ref())?
                .map(AnswerSource::Solution),
            None => None,
        };
        if !matches!(input, InputSource::Generated(_)) {
            return Ok(answer);
        }
        let otherwise =
            Box::new(answer.unwrap_or(AnswerSource::Stored(Content::Literal(Arc::default()))));
        Ok(Some(AnswerSource::GeneratorFile {
            file: "testcase.ans".to_owned(),
            otherwise,
        }))
    }

    /// The flags of the output validator, and the file that has the last of them.
    fn output_flags(&self, settings: &Settings) -> Result<(Vec<String>, PathBuf), Diagnostic> {
        let general = self.package.metadata.yaml.get("validator_flags");
        let (mut flags, mut source) = (Vec::new(), self.package.problem.spec.as_path());
        for value in general
            .into_iter()
            .chain(settings.get(&["output_validator_args", "output_validator_flags"]))
        {
            // A map names the validator, of which there is only one.
            let value = value.get("flags").unwrap_or(value);
            flags.extend(value.words()?);
            source = value.file();
        }
        Ok((flags, source.to_owned()))
    }
}

/// What a statement shows in place of the input, and of the answer.
fn shown_parts(case: &Case) -> [Option<Content>; 2] {
    let part = |ending| case.parts.get(ending).cloned();
    [part("in.statement"), part("ans.statement").or(part("out"))]
}

/// The files that contestants download for a sample. As attachments, they still reach them.
fn downloads(case: &Case, name: &str) -> Vec<Listed> {
    let download = |ending| {
        let content = case.parts.get(&*format!("{ending}.download"))?;
        Some(Listed {
            name: format!("{}.{ending}", name.replace('/', "-")),
            path: content.path()?.to_owned(),
        })
    };
    ["in", "ans"].into_iter().filter_map(download).collect()
}

fn input_of(case: &Case) -> Option<InputSource> {
    if let Some(stored) = case.parts.get("in") {
        return Some(InputSource::Stored(stored.clone()));
    }
    let generation = case.rule.as_ref()?.generation.clone();
    generation.map(InputSource::Generated)
}
