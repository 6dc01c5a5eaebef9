//! The type of the task, with its checker, its manager and its graders.

use std::sync::Arc;

use super::{Settings, TaskType, follow_standard_of, script_lines};
use crate::diagnostic::Diagnostic;
use crate::formats::cms::USER_IO;
use crate::problem::{Communication, JuryProgram, Protocol, Spacing, Task};
use crate::program::Grader;
use crate::program::config::Language;
use crate::read::olympiad::Package;
use crate::read::parts;

/// The folders of `grader/`, each with a language that uses it.
const GRADER_FOLDERS: [(&str, &str); 5] = [
    ("cpp", "cpp"),
    ("java", "java"),
    ("py", "python"),
    ("py", "pypy"),
    ("pas", "pascal"),
];

pub fn read(package: &mut Package, settings: &Settings) -> Result<(), Diagnostic> {
    let communicates = settings.kind == TaskType::Communication;
    package.problem.judging.comparison.spacing = Spacing::Lines;
    if settings.has("has_checker", !communicates)? {
        follow_standard_of(package, "checker/Makefile");
        package.problem.judging.checker = Some(jury_program(package, "checker/checker.cpp")?);
    }
    if settings.has("has_manager", communicates)? != communicates {
        let message = "only a task of the type `Communication` has a manager, and it needs one";
        return Err(settings.json.require("has_manager")?.error(message));
    }
    package.problem.judging.task = match settings.kind {
        TaskType::Batch | TaskType::TwoSteps => Task::Batch,
        TaskType::OutputOnly => Task::OutputOnly,
        TaskType::Communication => Task::Communication(communication(package, settings)?),
    };
    if settings.has("has_grader", settings.kind != TaskType::OutputOnly)? {
        read_graders(package, settings)?;
    }
    if settings.kind == TaskType::TwoSteps {
        // For files that a user names, which the problem's own table of languages builds.
        for language in &mut Arc::make_mut(&mut package.problem.config).languages {
            *language = in_two_steps(language);
        }
    }
    Ok(())
}

fn jury_program(package: &Package, name: &str) -> Result<JuryProgram, Diagnostic> {
    let missing = |why| Diagnostic::error(why).in_file(&package.problem.spec);
    let path = package.file(&package.path(name)).map_err(missing)?;
    Ok(parts::jury(package.required_program(&path)?, Protocol::Cms))
}

fn communication(package: &mut Package, settings: &Settings) -> Result<Communication, Diagnostic> {
    follow_standard_of(package, "grader/Makefile");
    let mut manager = jury_program(package, "grader/manager.cpp")?;
    manager.args.push("manager.log".to_owned());
    let uses_fifos = match settings.json.get("user_io") {
        Some(way) => way.choice("`user_io`", &USER_IO)?,
        None => !redirects_pipes(package),
    };
    Ok(Communication {
        manager,
        processes: crate::read::olympiad::processes(&settings.json)?,
        uses_fifos,
        passes_index: true,
    })
}

/// Whether the task's copy of TPS joins the pipes to a solution's standard streams. Versions
/// differ in this, and no setting says it.
fn redirects_pipes(package: &Package) -> bool {
    let script = package.path("scripts/templates/run.judge.communication.sh");
    let redirects = |line: &String| {
        let Some((_, call)) = line.split_once("exec.sh") else {
            return false;
        };
        let arguments = call.split('<').next().unwrap_or(call);
        // The index alone, and not two paths before it.
        arguments.matches('$').count() == 1
    };
    script_lines(package, &script).iter().any(redirects)
}

fn read_graders(package: &mut Package, settings: &Settings) -> Result<(), Diagnostic> {
    let stem = match settings.json.get("grader_name") {
        Some(name) => name.file_name()?,
        None => "grader",
    };
    for (folder, language) in GRADER_FOLDERS {
        let entry = format!("{stem}.{folder}");
        let listed = package.site.list(&package.path("grader").join(folder))?;
        if listed.iter().all(|(name, _)| *name != entry) {
            continue;
        }
        let mut files = Vec::new();
        for (name, path) in listed.iter().filter(|(_, path)| path.is_file()) {
            files.push(package.source_file(path, *name == entry)?);
        }
        let grader = Grader {
            files,
            entry: Some(entry),
            solution_stem: Some(settings.name.clone()),
        };
        package.problem.graders.insert(language.to_owned(), grader);
    }
    Ok(())
}

/// Runs a solution twice, as TPS does: the first run reads the test and writes a file, and the
/// second reads that file and prints the output. The limits hold for both together.
pub fn in_two_steps(language: &Language) -> Arc<Language> {
    const SCRIPT: &str = r#""$@" 0 between >/dev/null && exec "$@" 1 between </dev/null"#;
    let mut language = language.clone();
    let shell = ["/bin/sh", "-c", SCRIPT, "sh"].map(str::to_owned);
    language.run.splice(0..0, shell);
    Arc::new(language)
}
