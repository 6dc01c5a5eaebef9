//! Finds the submissions, and the rules of `submissions.yaml` that apply to each.

use std::path::Path;

use globset::GlobBuilder;

use super::Package;
use super::marks::Marks;
use super::programs::Load;
use crate::diagnostic::Diagnostic;
use crate::formats::kattis::{CPYTHON_MARK, FOLDERS, kind_of_folder};
use crate::problem::{Kind, Solution};
use crate::program::Program;
use crate::read::is_installed;
use crate::read::yaml::Yaml;

/// What the package says of one of the problem's solutions.
pub struct Submission {
    pub solution: usize,
    pub folder: String,
    /// The entries of `submissions.yaml` that match it, each with its pattern.
    pub rules: Vec<(String, Yaml)>,
    pub marks: Marks,
}

/// A pattern of `submissions.yaml`, which also matches all that lies in a folder that it matches.
pub struct Pattern(globset::GlobMatcher);

impl Pattern {
    pub fn new(pattern: &str, place: &Yaml) -> Result<Pattern, Diagnostic> {
        let tight = pattern.trim_end_matches('/').replace(' ', "");
        let glob = GlobBuilder::new(&tight)
            .literal_separator(true)
            .empty_alternates(true)
            .build();
        let glob = glob.map_err(|error| {
            place.error(format!("`{pattern}` is not a pattern: {}", error.kind()))
        })?;
        if pattern.len() > 1000 || pattern.matches('{').count() > 20 {
            return Err(
                place.error("this pattern is over the limit of 1000 characters or 20 braces")
            );
        }
        Ok(Pattern(glob.compile_matcher()))
    }

    pub fn matches(&self, name: &str) -> bool {
        Path::new(name)
            .ancestors()
            .any(|path| !path.as_os_str().is_empty() && self.0.is_match(path))
    }

    pub fn matches_whole(&self, name: &str) -> bool {
        self.0.is_match(name)
    }
}

impl Package<'_> {
    pub(super) fn read_submissions(&mut self) -> Result<Vec<Submission>, Diagnostic> {
        let yaml = self.settings(&self.path("submissions/submissions.yaml"))?;
        let mut rules = Vec::new();
        for (pattern, rule) in yaml.entries()? {
            rules.push((Pattern::new(pattern, rule)?, pattern, rule));
        }
        let (mut submissions, mut names) = (Vec::new(), Vec::new());
        for (folder, path) in self.site.list(&self.path("submissions"))? {
            let mut unjudged = 0;
            for (name, path) in self.site.list(&path)? {
                let name = format!("{folder}/{name}");
                let matching = rules.iter().filter(|(pattern, ..)| pattern.matches(&name));
                let rules: Vec<_> = matching
                    .map(|&(_, pattern, rule)| (pattern.to_owned(), rule.clone()))
                    .collect();
                names.push(name);
                let kind = kind_of_folder(&folder);
                let Some(program) = self.submission(&path, &rules)? else {
                    continue;
                };
                let marks = Marks::of(&program)?;
                self.check_against_limits(&program)?;
                if kind.is_none() && rules.is_empty() && marks.is_empty() {
                    unjudged += 1;
                    continue;
                }
                submissions.push(Submission {
                    solution: self.problem.solutions.len(),
                    folder: folder.clone(),
                    rules,
                    marks,
                });
                self.problem
                    .solutions
                    .push(Solution::new(program, kind.unwrap_or(Kind::Other)));
            }
            if unjudged > 0 {
                let message = format!(
                    "submissions/{folder} is not run, as nothing says what its programs should get"
                );
                let note = Diagnostic::not_checked(message).in_file(&path);
                let known = FOLDERS.map(|(name, _)| name);
                self.problem.notes.push(note.suggest(&folder, known));
            }
        }
        for (matcher, pattern, rule) in rules {
            let is_usual = kind_of_folder(pattern.trim_end_matches('/')).is_some();
            if !is_usual && !names.iter().any(|name| matcher.matches(name)) {
                let message = format!("`{pattern}` is not checked, as it matches no submission");
                let note = rule.place(Diagnostic::not_checked(message));
                (self.problem.notes).push(note.suggest(pattern, names.iter().map(String::as_str)));
            }
        }
        self.choose_reference(&submissions);
        Ok(submissions)
    }

    fn submission(
        &mut self,
        path: &Path,
        rules: &[(String, Yaml)],
    ) -> Result<Option<Program>, Diagnostic> {
        let stated = |key| {
            let value = rules.iter().find_map(|(_, rule)| rule.get(key));
            value.map(Yaml::text).transpose()
        };
        let code = stated("language")?;
        let language = code.and_then(|code| self.language(code));
        if let (Some(code), None) = (code, &language) {
            let name = self.site.name_of(path);
            let message = format!("{name} is not run, as setter has no language `{code}`");
            self.skip(path, message);
            return Ok(None);
        }
        let Some(mut program) = self.program(path, Load::Alone(language))? else {
            return Ok(None);
        };
        if let Some(entry) = stated("entrypoint")? {
            let class = entry.rsplit('.').next().unwrap_or(entry);
            let is_class = |name: &str| Path::new(name).file_stem().is_some_and(|own| own == class);
            let mut names = program.files.iter().map(|file| &*file.name);
            match names.position(|name| name == entry || is_class(name)) {
                Some(position) => program.files.swap(0, position),
                // A class of the JVM need not be in a file of its name.
                None if ["java", "kotlin"].contains(&&*program.language.id) => {}
                None => {
                    let message = format!("{} has no entry point `{entry}`", program.name);
                    let names = program.files.iter().map(|file| &*file.name);
                    return Err(Diagnostic::error(message)
                        .in_file(path)
                        .suggest(entry, names));
                }
            }
        }
        // The format's judges run Python under PyPy, and its time limits count on that.
        let wants_cpython = || {
            matches!(code, Some("cpython3" | "python3numpy"))
                || program.mentions("numpy")
                || crate::files::read_text(&self.path("problem.yaml"))
                    .is_ok_and(|spec| spec.contains(CPYTHON_MARK))
        };
        if program.language.id == "python" && !wants_cpython() && is_installed("pypy3") {
            program.language = self.language("pypy").unwrap_or(program.language);
        }
        // The format fills in constants here too, and BAPCtools does not.
        if !self.path("generators/generators.yaml").exists() {
            let language = program.language.clone();
            self.fill_constants(&mut program);
            program.language = language;
        }
        self.problem.make_solution(&mut program);
        Ok(Some(program))
    }

    /// Holds a submission to the `limits.code` and the `languages` that `problem.yaml` states.
    fn check_against_limits(&mut self, program: &Program) -> Result<(), Diagnostic> {
        let (name, own) = (&program.name, program.own());
        let size: usize = own.files.iter().map(|file| file.bytes.len()).sum();
        if let Some(limit) = self.metadata.limit("code").map(Yaml::limit).transpose()?
            && size as f64 > limit * 1024.0
        {
            let error =
                Diagnostic::error(format!("{name} is over the limit of {limit} KiB of code"));
            self.problem.notes.push(error.in_file(&program.path));
        }
        let Some(codes) = self.metadata.yaml.get("languages") else {
            return Ok(());
        };
        let is_own = |code: &String| {
            let endings = self.language(code).map(|it| it.extensions.clone());
            code == "all" || endings.as_ref() == Some(&own.language.extensions)
        };
        if !codes.words()?.iter().any(is_own) {
            let message = format!("{name} is in none of the `languages` of problem.yaml");
            self.warn(&program.path, message);
        }
        Ok(())
    }

    /// A model solution, or else one in a language that is quick and that every machine has.
    fn choose_reference(&mut self, submissions: &[Submission]) {
        let solutions = &self.problem.solutions;
        let accepted = submissions
            .iter()
            .filter(|submission| solutions[submission.solution].kind == Kind::Accepted);
        let rank = |submission: &&Submission| {
            let is_model = |(_, rule): &(String, Yaml)| {
                rule.get("model_solution").and_then(Yaml::flag) == Some(true)
            };
            let language = &solutions[submission.solution].program.language.id;
            let known = ["cpp", "c", "rust", "pypy", "python", "java"]
                .iter()
                .position(|id| id == language);
            (
                !submission.rules.iter().any(is_model),
                submission.marks.verdicts.is_some(),
                known.unwrap_or(usize::MAX),
            )
        };
        self.problem.reference = accepted
            .min_by_key(rank)
            .map(|submission| submission.solution);
        if self.problem.reference.is_none() {
            self.skip(
                &self.problem.spec.clone(),
                "there is no accepted submission to run",
            );
        }
    }

    /// The solution that `generators.yaml` names to write answers, or else the reference.
    pub(super) fn answering_solution(
        &mut self,
        named: Option<&Yaml>,
    ) -> Result<Option<usize>, Diagnostic> {
        let Some(named) = named else {
            return Ok(self.problem.reference);
        };
        if named.text()?.is_empty() {
            return Ok(None);
        }
        let path = self.path(named.text()?.trim().trim_start_matches('/'));
        let mut solutions = self.problem.solutions.iter();
        if let Some(index) = solutions.position(|own| own.program.path == path) {
            return Ok(Some(index));
        }
        if path.exists()
            && let Some(program) = self.submission(&path, &[])?
        {
            let solutions = &mut self.problem.solutions;
            solutions.push(Solution::new(program, Kind::Other));
            return Ok(Some(solutions.len() - 1));
        }
        let name = self.site.name_of(&path);
        Err(named.error(format!("there is no solution {name} to run")))
    }
}
