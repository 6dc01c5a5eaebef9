//! Private graders in the form that judges build with a solution: files in one folder.
//!
//! Only the judge's own places get these. What contestants get comes from the jury, which has
//! cut the secrets out.

use std::sync::Arc;

use super::bundle::{self, Wishes};
use super::job::{Job, Planned};
use super::names;
use crate::program::config::{Imports, Language};
use crate::program::{Grader, INCLUDE_FOLDER, Program, SourceFile, main_class};

/// The grader of one language.
pub struct Flat {
    pub language: Arc<Language>,
    /// Such as `cpp` or `py`. Judges go by it, so it stands for both Python and PyPy.
    pub ending: String,
    /// The files that the compiler is handed. The program starts in the first.
    pub sources: Vec<SourceFile>,
    /// The headers that the sources and the solutions include.
    pub headers: Vec<SourceFile>,
    /// The name by which the grader imports a solution, outside C and C++.
    pub module: Option<String>,
}

/// The graders that the judge `takes`, by their ending. It is told of the languages that remain.
pub fn of(job: &Job, takes: impl Fn(&str) -> bool) -> Planned<Vec<Flat>> {
    let (mut kept, mut seen, mut lost) = (Vec::new(), Vec::new(), Vec::new());
    for language in &job.problem.config.languages {
        let grader = job.problem.graders.get(&language.id);
        let (Some(grader), Some(ending)) = (grader, language.extensions.first()) else {
            continue;
        };
        if seen.contains(&ending) {
            continue;
        }
        seen.push(ending);
        if takes(ending) {
            kept.push(flatten(job, language, ending, grader)?);
        } else {
            lost.push(language.name.as_str());
        }
    }
    let (lost, target) = (lost.join(", "), job.target());
    if kept.is_empty() && !seen.is_empty() {
        return job.refuse(format!(
            "it has a grader, and {target} takes none in {lost}"
        ));
    } else if !lost.is_empty() {
        job.warn(format!(
            "left out, as {target} takes no grader in it: {lost}"
        ));
    }
    Ok(kept)
}

/// For a judge on which only a person can forbid the languages that have no grader.
pub fn warn_of_languages(job: &Job, graders: &[Flat]) {
    let names: Vec<&str> = graders.iter().map(|own| &*own.language.name).collect();
    if !names.is_empty() {
        job.warn(format!(
            "allow only the languages that have a grader: {}",
            names.join(", ")
        ));
    }
}

fn flatten(job: &Job, language: &Arc<Language>, ending: &str, grader: &Grader) -> Planned<Flat> {
    // Joining it to a solution puts the file first in which it starts.
    let name = format!("solution.{ending}");
    let mut program = Program::from_text(&name, language.clone(), b"").with_grader(grader);
    program.files.retain(|file| grader.files.contains(file));
    program.name = format!("the grader in {}", language.name);
    let has_modules = matches!(language.imports, Imports::Rust | Imports::Python);
    if has_modules && grader.solution_stem.is_some() {
        let stem = names::split(&program.entry().name).0;
        program = bundle::bundle(&program, stem, Wishes::default())
            .map_err(|reason| job.bundling_failed(&program, &reason))?;
    }
    let (mut sources, mut headers) = (Vec::new(), Vec::new());
    for file in &program.files {
        let mut file = file.clone();
        file.name = file
            .name
            .trim_start_matches(&format!("{INCLUDE_FOLDER}/"))
            .to_owned();
        if file.name.contains('/') {
            let reason = format!(
                "{} needs {}, and this judge keeps a grader's files in one folder",
                program.name, file.name
            );
            return job.refuse_with(reason, "move that file beside the grader");
        }
        if !file.compiled {
            headers.push(file);
            continue;
        }
        // The judge may define other macros than the one that the grader was written for.
        for name in &job.problem.judge_macros {
            if language.imports == Imports::C && program.mentions(name) {
                let define = format!("#ifndef {name}\n#define {name} 1\n#endif\n");
                file.bytes = [define.as_bytes(), bundle::bytes_of(&file)].concat().into();
            }
        }
        sources.push(file);
    }
    Ok(Flat {
        language: language.clone(),
        ending: ending.to_owned(),
        sources,
        headers,
        module: grader.solution_stem.clone(),
    })
}

impl Flat {
    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.sources.iter().chain(&self.headers)
    }

    pub fn is_c(&self) -> bool {
        self.language.imports == Imports::C
    }

    /// Its one source, for a judge that builds a solution with no more.
    pub fn only_source(&self, job: &Job) -> Planned<&SourceFile> {
        let name = &self.language.name;
        match &self.sources[..] {
            [_] if !self.is_c() && self.module.is_none() => job.refuse(format!(
                "the grader in {name} does not say by which name it imports a solution"
            )),
            [only] => Ok(only),
            sources => job.refuse(format!(
                "the grader in {name} has {} source files, and this judge takes one",
                sources.len()
            )),
        }
    }

    /// The class in which a Java grader starts.
    pub fn class(&self, source: &SourceFile) -> String {
        let program = Program::from_text(&source.name, self.language.clone(), &source.bytes);
        main_class(&program)
    }

    /// A class that starts a Java grader, for a judge that starts only the class `wanted`; `None`
    /// if the grader is that class.
    pub fn java_launcher(&self, source: &SourceFile, wanted: &str) -> Option<String> {
        let class = self.class(source);
        (class != wanted).then(|| {
            format!(
                "public class {wanted} {{\n    public static void main(String[] args) throws Throwable {{\n        \
                 {class}.main(args);\n    }}\n}}\n"
            )
        })
    }
}
