//! `setter run --keep`: a folder in which one run can be repeated under a debugger.
//!
//! It replaces only what it wrote itself, and what the user has not changed since.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::detail::Detail;
use crate::diagnostic::Diagnostic;
use crate::engine::{Data, Mode};
use crate::jury::Jury;
use crate::problem::{Judging, Task};
use crate::program::Program;
use crate::units::shell_word;
use crate::write::data_folder;
use crate::write::terminal::plain_line;

const INPUT: &str = "test.in";
/// What the solution read, where that is not the test's input.
const STDIN: &str = "stdin.txt";

/// Data by file name.
type Files = Vec<(String, Data)>;

#[derive(Serialize)]
pub struct Kept {
    folder: PathBuf,
    files: Vec<String>,
    /// Shell commands. A solution that talks to a manager has none.
    run: Option<String>,
    debug: Option<String>,
}

pub async fn write(
    jury: &Jury,
    program: &Program,
    mode: Mode,
    detail: &Detail,
    folder: &Path,
    force: bool,
) -> Result<Kept, Diagnostic> {
    let problem = jury.problem();
    // A build with sanitizers has debug information too.
    let mode = match mode {
        Mode::Sanitize => mode,
        _ => Mode::Debug,
    };
    let built = jury.build(program, mode).await?;
    let (mut files, stdin) = data_files(&problem.judging, detail)?;
    let mut executables = Vec::new();
    for (name, path) in built.files()? {
        let bytes = fs::read(&path).map_err(|error| Diagnostic::io("read", &path, error))?;
        if fs::metadata(&path)?.permissions().mode() & 0o100 != 0 {
            executables.push(folder.join(&name));
        }
        files.push((name.to_string_lossy().into_owned(), Data::from_bytes(bytes)));
    }
    let wanted: Vec<(String, &Data)> = files
        .iter()
        .map(|(name, data)| (name.clone(), data))
        .collect();
    data_folder::update(folder, &wanted, force)?;
    for path in executables {
        fs::set_permissions(&path, Permissions::from_mode(0o755))
            .map_err(|error| Diagnostic::io("write", &path, error))?;
    }

    let mut kept = Kept {
        folder: folder.to_owned(),
        files: files.into_iter().map(|(name, _)| name).collect(),
        run: None,
        debug: None,
    };
    if !matches!(problem.judging.task, Task::Communication(_)) && !program.is_outputs() {
        let commands = built.shell_commands(problem.limits.memory, stdin);
        let place = shell_word(&folder.to_string_lossy());
        // The parentheses keep the folder and the limits from the user's own shell.
        let in_folder = |command: String| format!("(cd {place} || exit; {command})");
        kept.run = Some(in_folder(commands.run));
        kept.debug = commands.debug.map(in_folder);
    }
    Ok(kept)
}

/// The run's data, and the file that is the solution's standard input.
fn data_files(judging: &Judging, detail: &Detail) -> Result<(Files, &'static str), Diagnostic> {
    let case = &detail.case;
    let mut files = vec![
        (INPUT.to_owned(), case.input.clone()),
        ("test.ans".into(), case.answer.clone()),
    ];
    let mut read = judging.headers.input.clone().into_bytes();
    match &detail.transcript {
        Some(transcript) => {
            files.push(("test.interaction".into(), detail.printed.clone()));
            // A solution that does the same again gets the same replies, so those can be replayed.
            let last_pass = transcript.rsplit("\n---\n").next().unwrap_or_default();
            for line in last_pass.lines().filter_map(|line| line.strip_prefix('<')) {
                read.extend(line.bytes().chain([b'\n']));
            }
        }
        None => {
            files.push(("test.out".into(), detail.printed.clone()));
            if read.is_empty() && judging.input_file.is_none() {
                return Ok((files, INPUT));
            }
            case.input.copy_to(&mut read)?;
        }
    }
    let (name, stdin) = match &judging.input_file {
        Some(name) => (name.as_str(), "/dev/null"),
        None => (STDIN, STDIN),
    };
    files.retain(|(own, _)| own != name);
    files.push((name.to_owned(), Data::from_bytes(read)));
    Ok((files, stdin))
}

impl Kept {
    pub fn text(&self) -> String {
        let folder = self.folder.to_string_lossy();
        let mut text = plain_line(&format!("kept in {folder}: {}", self.files.join(", "))) + "\n";
        for (what, command) in [("run it again:", &self.run), ("debug it:", &self.debug)] {
            if let Some(command) = command {
                text += &format!("  {what:13} {}\n", plain_line(command));
            }
        }
        if self.run.is_none() {
            text += "  it cannot run by itself, so there is no command that repeats the run\n";
        }
        text + "\n"
    }
}
