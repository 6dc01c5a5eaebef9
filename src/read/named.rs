//! Reads a solution that the user names on the command line.

use std::path::Path;

use crate::boundary::Boundary;
use crate::diagnostic::Diagnostic;
use crate::problem::{Problem, Task};
use crate::program::config::Language;
use crate::program::{Loader, Program};

/// A source file that the user names, from the working directory or else from the problem's folder.
pub fn load_program(
    problem: &Problem,
    file: &Path,
    language: Option<&str>,
) -> Result<Program, Diagnostic> {
    let found = [file.to_owned(), problem.path.join(file)]
        .into_iter()
        .find(|path| path.exists());
    let path = found.ok_or_else(|| {
        Diagnostic::error(format!("there is no file {}", file.display()))
            .help("name a solution's source file")
    })?;
    let real = path.canonicalize()?;
    let listed = problem.solutions.iter().find(|solution| {
        solution
            .program
            .path
            .canonicalize()
            .is_ok_and(|listed| listed == real)
    });
    let config = &problem.config;
    let language = match (language, listed) {
        (None, Some(listed)) => return Ok(listed.program.clone()),
        (None, None) => None,
        (Some(id), _) => Some(Language::among(&config.languages, id)?.clone()),
    };
    let inside = problem
        .boundary
        .resolve(&real)
        .map(|_| problem.boundary.clone());
    let boundary = inside.or_else(|_| Boundary::around(real.parent().unwrap_or(&real)))?;
    let loader = Loader {
        config,
        boundary: &boundary,
    };
    let language = match problem.judging.task {
        Task::OutputOnly => language.or_else(|| loader.outputs_language(&path)),
        _ => language,
    };
    let mut program = loader.load(
        &file.to_string_lossy(),
        if path.is_symlink() { &real } else { &path },
        language,
    )?;
    problem.make_solution(&mut program);
    if !problem.handouts.is_empty() && program.grader().is_none() {
        let message = format!("this task has no grader in {}", program.language.name);
        return Err(Diagnostic::error(message)
            .in_file(path)
            .help("add one under [grader], or try another language"));
    }
    Ok(program)
}
