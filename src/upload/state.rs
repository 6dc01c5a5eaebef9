//! What uploads remember for one user: the confirmed hosts, and the uploads that were cut off.
//!
//! It lies outside the repository and the cache, since others can write to those. A lost record
//! only makes setter ask for a confirmation or for `--force`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::diagnostic::Diagnostic;
use crate::engine::Digest;
use crate::files;

/// Named sets of lines.
pub struct State {
    folder: PathBuf,
}

impl State {
    pub fn of_user() -> Result<State, Diagnostic> {
        let chosen = std::env::var_os("XDG_STATE_HOME").map(PathBuf::from);
        let usual = std::env::home_dir().map(|home| home.join(".local/state"));
        match chosen
            .into_iter()
            .chain(usual)
            .find(|own| own.is_absolute())
        {
            Some(folder) => Ok(State::at(folder.join("setter"))),
            None => Err(Diagnostic::error("there is no home folder").help("set XDG_STATE_HOME")),
        }
    }

    pub fn at(folder: PathBuf) -> State {
        State { folder }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.join(Digest::of_bytes(name.as_bytes()).hex(16))
    }

    pub fn load(&self, name: &str) -> BTreeSet<String> {
        let bytes = std::fs::read(self.file(name)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub fn save(&self, name: &str, lines: &BTreeSet<String>) -> Result<(), Diagnostic> {
        files::write(
            &self.file(name),
            format!("{:#}\n", serde_json::json!(lines)),
        )
    }

    pub fn remove(&self, name: &str) {
        let _ = std::fs::remove_file(self.file(name));
    }
}
