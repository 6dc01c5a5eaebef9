//! The typed files under `tests/`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{MAX_TESTS, Spec, documents};
use crate::diagnostic::Diagnostic;
use crate::problem::{
    AnswerSource, InputSource, InvalidInput, OutputCase, Problem, ShownSample, Test, natural_order,
};
use crate::program::Content;

/// The folders of `tests/` in test order, with the endings that each may hold besides `.in`.
const FOLDERS: [(&str, &[&str]); 5] = [
    (
        "sample",
        &["ans", "md", "interaction", "in.statement", "ans.statement"],
    ),
    ("secret", &["ans", "md", "interaction"]),
    ("invalid", &["md"]),
    ("valid-output", &["ans", "out", "md"]),
    ("invalid-output", &["ans", "out", "md"]),
];

/// The files that share a folder and a stem.
#[derive(Default)]
struct Family {
    by_ending: BTreeMap<&'static str, PathBuf>,
    /// Explanations, with their language.
    notes: Vec<(String, PathBuf)>,
}

pub fn read(spec: Spec, problem: &mut Problem) {
    let mut families: Vec<_> = families(spec).into_iter().collect();
    if families.len() > MAX_TESTS {
        return spec.top.report(
            Diagnostic::error(format!("there are more than {MAX_TESTS} tests"))
                .in_file(spec.path("tests")),
        );
    }
    families.sort_by_cached_key(|((folder, name), _)| (*folder, natural_order(name)));
    let validators = problem.general_validators();
    for ((folder, name), mut family) in families {
        let mut typed = |ending| family.by_ending.remove(ending).map(Content::Typed);
        let shown = [typed("in.statement"), typed("ans.statement")];
        let transcript = typed("interaction");
        let explanations: Vec<_> = (family.notes.into_iter())
            .map(|(language, path)| documents::markdown(language, path))
            .collect();
        let Some(input) = family.by_ending.remove("in") else {
            let mut orphans: Vec<PathBuf> = family.by_ending.into_values().collect();
            if FOLDERS[folder].0 == "sample" && (transcript.is_some() || shown[0].is_some()) {
                let name = name.clone();
                problem.shown_only.push(ShownSample {
                    name,
                    shown,
                    transcript,
                    explanations,
                });
            } else {
                let is_readme = name.to_lowercase().ends_with("/readme");
                for note in explanations
                    .iter()
                    .filter(|_| FOLDERS[folder].0 == "sample" && !is_readme)
                {
                    let warning = Diagnostic::warning(format!(
                        "this explanation is not shown, as there is no tests/{name}.in"
                    ));
                    spec.top
                        .report(warning.in_file(&note.path).help("name it after its sample"));
                }
                let others = shown.iter().chain([&transcript]).flatten();
                orphans.extend(others.filter_map(Content::path).map(PathBuf::from));
            }
            for orphan in orphans {
                let error = Diagnostic::error(format!("there is no tests/{name}.in for this file"));
                spec.top.report(
                    error
                        .in_file(orphan)
                        .help("add the input, or remove this file"),
                );
            }
            continue;
        };
        let folder = FOLDERS[folder].0;
        if folder == "invalid" {
            problem.invalid_inputs.push(InvalidInput {
                name,
                content: Content::Exact(input),
                validators: validators.clone(),
            });
            continue;
        }
        let answer = match family.by_ending.remove("ans") {
            Some(path) => AnswerSource::Stored(Content::Typed(path)),
            None => AnswerSource::Solution(0),
        };
        let test = Test {
            sample: folder == "sample",
            validators: validators.clone(),
            transcript,
            shown,
            explanations,
            ..Test::new(
                name,
                InputSource::Stored(Content::Typed(input.clone())),
                answer,
            )
        };
        match family.by_ending.remove("out") {
            Some(output) => problem.output_cases.push(OutputCase {
                test,
                output: Content::Exact(output),
                accepted: folder == "valid-output",
            }),
            None if folder.ends_with("output") => {
                let error =
                    Diagnostic::error("this input has no output to be judged").in_file(input);
                spec.top
                    .report(error.help(format!("add tests/{}.out", test.name)));
            }
            None => problem.tests.push(test),
        }
    }
}

fn families(spec: Spec) -> BTreeMap<(usize, String), Family> {
    let mut families = BTreeMap::<_, Family>::new();
    for file in spec.files_under("tests") {
        let fail = |error: Diagnostic| spec.top.report(error.in_file(&file.path));
        let (stem, ending) = split_ending(&file.name);
        let (typed_folder, stem) = stem.split_once('/').unwrap_or(("", stem));
        let Some(folder) = FOLDERS
            .iter()
            .position(|(name, _)| name.eq_ignore_ascii_case(typed_folder))
        else {
            if !ending.eq_ignore_ascii_case("md") && !file.name.to_uppercase().starts_with("README")
            {
                let error =
                    Diagnostic::error("this file is in none of the folders that tests lie in");
                fail(error.suggest(typed_folder, FOLDERS.map(|(name, _)| name)));
            }
            continue;
        };
        let (folder_name, endings) = FOLDERS[folder];
        let Some(&ending) = ["in"]
            .iter()
            .chain(endings)
            .find(|known| known.eq_ignore_ascii_case(ending))
        else {
            let help = format!(
                "tests/{folder_name}/ holds NAME.in and NAME.{}; rename or move it",
                endings[0]
            );
            fail(Diagnostic::error("this file is not part of a test").help(help));
            continue;
        };
        let (stem, language) = if ending == "md" {
            documents::split_language(stem)
        } else {
            (stem, "")
        };
        let family = families
            .entry((folder, format!("{folder_name}/{stem}")))
            .or_default();
        if ending == "md" {
            family.notes.push((language.to_owned(), file.path));
        } else if let Some(other) = family.by_ending.insert(ending, file.path.clone()) {
            fail(
                Diagnostic::error(format!(
                    "this file and {} are the same test",
                    other.display()
                ))
                .help("rename one"),
            );
        }
    }
    families
}

/// `1.in.statement` has the ending `in.statement`.
fn split_ending(name: &str) -> (&str, &str) {
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    match stem.rfind('.') {
        Some(dot) if ending.eq_ignore_ascii_case("statement") => (&name[..dot], &name[dot + 1..]),
        _ => (stem, ending),
    }
}
