//! The type of the task, with its checker or its manager.

use std::path::Path;

use super::{Settings, find_program};
use crate::diagnostic::Diagnostic;
use crate::formats::cms::USER_IO;
use crate::problem::{Communication, JuryProgram, Protocol, Spacing, Task};
use crate::program::{Program, SourceFile};
use crate::read::olympiad::{Package, processes};
use crate::read::yaml::Yaml;
use crate::read::{parts, start_of};

pub fn read(package: &mut Package, settings: &Settings) -> Result<(), Diagnostic> {
    let yaml = &settings.yaml;
    package.problem.judging.comparison.spacing = Spacing::Lines;
    for key in ["output_only_testcases", "output_optional_testcases"] {
        if let Some(tests) = yaml.get(key).filter(|tests| tests.text() != Ok("")) {
            let message = format!("`{key}` is not checked: solutions run on those tests too");
            (package.problem.notes).push(tests.place(Diagnostic::not_checked(message)));
        }
    }
    if find_program(package, &["check/controller", "cor/controller"])?.is_some() {
        package.problem.unsupported = Some("task-maker's controllers");
        return Ok(());
    }
    let is_output_only = yaml.get("output_only").map_or(Ok(false), Yaml::boolean)?;
    let manager = find_program(package, &["check/manager", "cor/manager"])?;
    if let Some(path) = manager.filter(|_| !is_output_only) {
        let mut in_sol = package.site.list(&package.path("sol"))?.into_iter();
        let has_stub = in_sol.any(|(name, _)| name.starts_with("stub."));
        let uses_fifos = match yaml.get("user_io") {
            Some(way) => way.choice("`user_io`", &USER_IO)?,
            None => has_stub && !settings.is_original,
        };
        let processes = processes(yaml)?;
        package.problem.judging.task = Task::Communication(Communication {
            manager: jury_program(package, &path)?,
            processes,
            uses_fifos,
            passes_index: processes > 1,
        });
        return Ok(());
    }
    if let Some(path) = find_program(package, &["check/checker", "cor/correttore"])? {
        package.problem.judging.checker = Some(jury_program(package, &path)?);
    }
    let judging = &mut package.problem.judging;
    if is_output_only {
        judging.task = Task::OutputOnly;
    }
    judging.input_file = named_file(settings, "infile", "input.txt")?;
    judging.output_file = named_file(settings, "outfile", "output.txt")?;
    Ok(())
}

/// An empty name stands for the standard stream.
fn named_file(settings: &Settings, key: &str, usual: &str) -> Result<Option<String>, Diagnostic> {
    Ok(match settings.yaml.entry(key) {
        None if settings.is_original => None,
        None => Some(usual.to_owned()),
        Some(name) if name.text()?.is_empty() => None,
        Some(name) => Some(name.file_name()?.to_owned()),
    })
}

fn jury_program(package: &Package, path: &Path) -> Result<JuryProgram, Diagnostic> {
    package.site.boundary.resolve(path)?;
    let is_binary = start_of(path, 4).is_some_and(|start| start == b"\x7fELF");
    let program = match package.site.config.language("scripts") {
        // CMS needs no source, so some tasks have none.
        Some(scripts) if is_binary => {
            let run = SourceFile {
                name: "run".to_owned(),
                executable: true,
                ..package.source_file(path, true)?
            };
            Program {
                path: path.to_owned(),
                files: vec![run],
                ..Program::from_text(&package.site.name_of(path), scripts.clone(), b"")
            }
        }
        _ => package.required_program(path)?,
    };
    Ok(parts::jury(program, Protocol::Cms))
}
