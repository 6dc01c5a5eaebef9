//! `[grader]`: the package's graders, where a native problem can have them.
//!
//! It needs a public form of each. No private grader is made public for lack of one: each solution
//! then keeps a copy of its grader.

use std::collections::BTreeMap;
use std::path::Path;

use super::draft::Draft;
use crate::boundary::Listed;
use crate::problem::Problem;
use crate::program::{Content, Grader, Program, without_secrets};
use crate::read::define_in_source;

/// Adds the graders, and tells whether solutions can do without a copy.
pub fn add(draft: &mut Draft, problem: &Problem) -> bool {
    if problem.graders.is_empty() {
        return false;
    }
    let Some((name, kept)) = keepable(problem) else {
        draft.lose(
            "the files that the judge adds to a submission; each solution has its own copy now",
        );
        return false;
    };
    let (mut private, mut public) = (Vec::new(), Vec::new());
    for (entry, (program, grader)) in kept {
        let folder = format!("grader/{}", program.language.id);
        let mut sources = Program {
            files: grader.files.clone(),
            ..program.own().clone()
        };
        for name in foreign_macros(problem) {
            define_in_source(&mut sources, name);
        }
        for file in sources.files {
            let content = Content::Literal(file.bytes);
            draft.folder.add(format!("{folder}/{}", file.name), content);
        }
        private.push(format!("{folder}/{entry}"));
        if let Some(handed_out) = public_form(problem, entry) {
            let beside = |file: &&Listed| {
                Path::new(&file.name).parent() == Path::new(&handed_out.name).parent()
            };
            for file in problem.attachments.iter().filter(beside) {
                let name = file.name.rsplit('/').next().unwrap_or(&file.name);
                if grader.files.iter().any(|own| own.name == name) {
                    let content = Content::Exact(file.path.clone());
                    draft.folder.add(format!("{folder}/public/{name}"), content);
                }
            }
            public.push(format!("{folder}/public/{entry}"));
        }
    }
    draft.table("grader");
    draft.key("name", name);
    draft.list("private", private);
    draft.list("public", public);
    true
}

/// The macros that the package's judge defines, and a native problem does not.
pub fn foreign_macros(problem: &Problem) -> impl Iterator<Item = &str> {
    let all = problem.judge_macros.iter().map(String::as_str);
    all.filter(|name| *name != "ONLINE_JUDGE")
}

/// By the name of its entry, each grader with a solution that uses it.
type Kept<'a> = BTreeMap<&'a str, (&'a Program, &'a Grader)>;

/// The name that solutions are given, and the graders, if every solution has one that can be kept.
fn keepable(problem: &Problem) -> Option<(&str, Kept<'_>)> {
    let (mut name, mut kept) = (None, Kept::new());
    for program in problem.solutions.iter().map(|solution| &solution.program) {
        let grader = program.grader()?;
        let (entry, stem) = (grader.entry.as_deref()?, grader.solution_stem.as_deref()?);
        let is_word = stem.starts_with(|c: char| c.is_ascii_alphabetic())
            && stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let has_secret_lines =
            without_secrets(&grader.files, &program.language).is_ok_and(|cut| cut != grader.files);
        let has_public = has_secret_lines || public_form(problem, entry).is_some();
        if !is_word || !has_public || *name.get_or_insert(stem) != stem {
            return None;
        }
        kept.insert(entry, (program, grader));
    }
    Some((name?, kept))
}

/// The attachment that has the name of a grader.
fn public_form<'a>(problem: &'a Problem, entry: &str) -> Option<&'a Listed> {
    let mut attachments = problem.attachments.iter();
    attachments.find(|file| Path::new(&file.name).ends_with(entry))
}
