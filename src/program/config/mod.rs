//! `setter.toml`: what holds for a whole tree of problems.

mod booklet;
mod contest;
mod keys;
mod language;
mod language_keys;
mod letters;
mod upload;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use booklet::Look;
pub use contest::Contest;
pub use keys::FORMAT;
pub use language::{Imports, Language};

use crate::boundary::Boundary;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::typed_toml::{self, Value};

pub const FILE_NAME: &str = "setter.toml";

#[derive(Clone, Debug, Default)]
pub struct Config {
    /// The folder that holds the file; `None` for the defaults.
    pub folder: Option<PathBuf>,
    /// What the include folders must stay within.
    pub boundary: Option<Boundary>,
    /// Where two claim an extension, the earlier has it.
    pub languages: Vec<Arc<Language>>,
    /// Absolute paths.
    pub include: Vec<PathBuf>,
    pub exclude: Vec<String>,
    pub contest: Contest,
    pub upload: upload::Upload,
    pub look: Look,
}

impl Config {
    /// The built-in languages and nothing else.
    pub fn built_in() -> Config {
        let mut config = Config::default();
        let source = include_str!("languages.toml");
        typed_toml::read_source(Path::new("languages.toml"), source, &FORMAT, |top| {
            config.read_languages(top)
        })
        .expect("the built-in language table is valid");
        config
    }

    /// This configuration, changed by the `setter.toml` in `folder`, which is absolute.
    pub fn with_file(&self, folder: &Path) -> Result<Config, Vec<Diagnostic>> {
        let boundary = Boundary::around(folder)?;
        let (config, _) = typed_toml::read(&folder.join(FILE_NAME), &FORMAT, |top| {
            let mut config = self.clone();
            let existing = |value: Value| {
                let path = files::normalize(&folder.join(value.text()?));
                if !path.exists() {
                    value.fail(
                        format!("there is no folder {}", path.display()),
                        "create it, or remove this entry",
                    );
                    return None;
                }
                boundary
                    .resolve(&path)
                    .map_err(|error| value.fail(error.message, "name a folder in this tree"))
                    .ok()
            };
            config.read_languages(top);
            config.include = top.list("include").filter_map(existing).collect();
            config.exclude = top.strings("exclude");
            config.upload = upload::Upload::read(top);
            config.look = Look::read(top, folder, &boundary);
            config.contest = Contest::read(top, folder, &boundary);
            config
        })?;
        Ok(Config {
            folder: Some(folder.to_owned()),
            boundary: Some(boundary),
            ..config
        })
    }

    pub fn language(&self, id: &str) -> Option<&Arc<Language>> {
        Language::among(&self.languages, id).ok()
    }

    pub fn language_of(&self, file: &Path) -> Option<&Arc<Language>> {
        if file.extension().is_some_and(|extension| extension == "C") {
            return self.language("cpp");
        }
        self.languages.iter().find(|language| language.owns(file))
    }

    pub fn extensions(&self) -> impl Iterator<Item = &str> {
        let firsts = self
            .languages
            .iter()
            .filter_map(|language| language.extensions.first());
        let mut seen = std::collections::BTreeSet::new();
        firsts
            .map(String::as_str)
            .filter(move |extension| seen.insert(*extension))
    }

    fn read_languages(&mut self, top: Value) {
        let overriding = !self.languages.is_empty();
        for row in top.get("languages").into_iter().flat_map(Value::entries) {
            let known = self
                .languages
                .iter()
                .position(|language| language.id == row.key());
            let language = Arc::new(Language::read(row, &self.languages));
            // Naming extensions in a setter.toml takes them from the built-in languages.
            let claims_extensions = overriding && row.get("extensions").is_some();
            let place = known.inspect(|&index| drop(self.languages.remove(index)));
            let place = if claims_extensions {
                0
            } else {
                place.unwrap_or(self.languages.len())
            };
            self.languages.insert(place, language);
        }
    }
}
