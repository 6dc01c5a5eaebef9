//! Undoes the wrapping that `setter export` marks, so that a round trip stays tidy.
//!
//! Nothing rests on these marks: the result is verified against the package either way.

use crate::problem::{Comparison, Problem};
use crate::program::{Program, SourceFile};

fn marked<'a>(file: &'a SourceFile, mark: &str) -> Option<&'a str> {
    str::from_utf8(&file.bytes)
        .ok()?
        .lines()
        .take(10)
        .find_map(|line| line.strip_prefix(mark))
}

/// The comparison that a checker stands in for.
pub fn comparison_of(checker: &Program) -> Option<Comparison> {
    serde_json::from_str(marked(checker.entry(), "// setter: compare ")?).ok()
}

/// The one source file of a folder whose `build` script only compiles it.
pub fn unwrapped(program: &Program, problem: &Problem) -> Program {
    let plain = || {
        let build = program.files.iter().find(|file| file.name == "build")?;
        let name = marked(build, "# setter: plain ")?.trim();
        let file = program.files.iter().find(|file| file.name == name)?;
        let language = problem.config.language_of(name.as_ref())?.clone();
        Some(Program::from_text(name, language, &file.bytes))
    };
    plain().unwrap_or_else(|| program.clone())
}
