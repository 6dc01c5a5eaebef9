//! Graders, as the files under `include/` that the judge lays over each submission.

use super::Dialect;
use crate::export::graders;
use crate::export::job::{Job, Planned};
use crate::export::package::Package;
use crate::formats::kattis::CODES_BY_ENDING;

/// The endings of the graders that the judge can be made to start in.
const STARTABLE: [&str; 5] = ["c", "cpp", "java", "py", "rs"];

/// Adds the graders, and gives the codes of their languages if solutions need one.
pub fn add(job: &Job, dialect: Dialect, package: &mut Package) -> Planned<Vec<&'static str>> {
    let all = &job.problem.graders;
    if matches!(dialect, Dialect::Domjudge(_)) && !all.is_empty() {
        return job.refuse_task("a task with a grader", "every other target");
    }
    // The format's own included files need no name for the solution, and go as they are.
    let is_named = all.values().any(|grader| grader.solution_stem.is_some());
    let graders = graders::of(job, |ending| {
        CODES_BY_ENDING.iter().any(|row| row.0 == ending)
            && (!is_named || STARTABLE.contains(&ending))
    })?;
    let mut codes = Vec::new();
    for (ending, code) in CODES_BY_ENDING {
        let Some(grader) = graders.iter().find(|grader| grader.ending == ending) else {
            continue;
        };
        let mut folder = Package::default();
        for (index, file) in grader.files().enumerate() {
            let name = match ending {
                _ if index > 0 || !is_named => &file.name,
                "py" if dialect == Dialect::Current => "__main__.py",
                "py" => "main.py",
                "rs" => "main.rs",
                "java" => {
                    if let Some(launcher) = grader.java_launcher(file, "Main") {
                        folder.add("Main.java", launcher);
                    }
                    &file.name
                }
                _ => &file.name,
            };
            folder.add(name, file.bytes.to_vec());
        }
        if let Some(module) = grader.module.as_ref().filter(|_| !grader.is_c()) {
            job.warn(format!(
                "the judge renames no submission, so tell contestants to call theirs {module}.{ending}"
            ));
        }
        package.nest(&format!("include/{code}"), folder);
        codes.push(code);
    }
    if !is_named {
        return Ok(Vec::new());
    }
    if dialect == Dialect::Legacy {
        graders::warn_of_languages(job, &graders);
    }
    Ok(codes)
}
