//! The files of a problem that is being made, and where its programs go among them.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::engine::Data;
use crate::files;
use crate::program::config::Imports;
use crate::program::{Content, INCLUDE_FOLDER, Program, SourceFile};

#[derive(Clone, Default)]
pub struct Folder {
    /// Each file with whether it is executable.
    files: BTreeMap<String, (Content, bool)>,
    data: BTreeMap<String, Data>,
}

impl Folder {
    pub fn add(&mut self, name: impl Into<String>, content: Content) {
        self.files.insert(name.into(), (content, false));
    }

    pub fn add_data(&mut self, name: String, data: Data) {
        self.data.insert(name, data);
    }

    /// Adds a file under a name that no other content has, and gives its path.
    pub fn add_distinct(&mut self, within: &str, name: &str, content: Content) -> String {
        let mut path = format!("{within}{name}");
        for number in 2.. {
            if self
                .files
                .get(&path)
                .is_none_or(|(known, _)| *known == content)
            {
                break;
            }
            path = format!("{within}{number}-{name}");
        }
        self.add(&path, content);
        path
    }

    pub fn add_text(&mut self, name: impl Into<String>, text: &str) {
        self.add(name, Content::Literal(text.as_bytes().into()));
    }

    /// Adds a program in the folder `within`, which is empty or ends in `/`, and gives its path.
    /// It is a file called `stem` with its headers beside it where that works, and else a folder.
    pub fn add_program(&mut self, within: &str, stem: &str, program: &Program) -> String {
        let program = &with_shared_files_beside(program);
        let stem = plain_name(stem);
        let entry = program.entry();
        let extension = Path::new(&entry.name)
            .extension()
            .unwrap_or_default()
            .to_string_lossy();
        let extension = match program.language.extensions.first() {
            Some(own) if !program.language.owns(entry.name.as_ref()) => own.as_str(),
            _ => &extension,
        };
        // A class must be in the file that is named after it.
        let named_by_class = program
            .language
            .run
            .iter()
            .any(|word| word.contains("{class}"));
        let own_stem = stem_of(&entry.name);
        let beside = |file: &SourceFile| place_beside(within, entry, file);
        let is_module = |file: &SourceFile| !file.compiled || has_modules(program);
        let stands_alone = program.language.id != "scripts"
            && program.files[1..].iter().all(|file| {
                beside(file).is_some() && is_module(file) && is_imported(program, file)
            });
        for attempt in 1.. {
            let numbered = if attempt == 1 {
                stem.clone()
            } else {
                format!("{stem}-{attempt}")
            };
            let base = format!("{within}{numbered}");
            if self.has_stem(&base) {
                continue;
            }
            let fits = |file: &SourceFile| {
                let known = beside(file).and_then(|path| self.files.get(&path));
                known.is_none_or(|(known, _)| *known == content_of(file))
            };
            if stands_alone
                && (!named_by_class || numbered == own_stem)
                && program.files[1..].iter().all(fits)
            {
                let path = format!("{base}.{extension}");
                for file in &program.files[1..] {
                    self.add_source(beside(file).unwrap_or_default(), file);
                }
                self.add_source(path.clone(), entry);
                return path;
            }
            for (index, file) in program.files.iter().enumerate() {
                let renamed = index == 0 && !named_by_class && program.language.id != "scripts";
                let name = if renamed {
                    entry_name(program, extension)
                } else {
                    file.name.clone()
                };
                self.add_source(format!("{base}/{name}"), file);
            }
            return base;
        }
        unreachable!("some number is free")
    }

    /// Whether a file or a folder is called `path`, with or without an extension.
    fn has_stem(&self, path: &str) -> bool {
        let mut later = self
            .files
            .range(path.to_owned()..)
            .map_while(|(name, _)| name.strip_prefix(path));
        later.any(|rest| {
            rest.is_empty()
                || rest.starts_with('/')
                || (rest.starts_with('.') && !rest.starts_with(".h"))
        })
    }

    fn add_source(&mut self, path: String, file: &SourceFile) {
        self.files.insert(path, (content_of(file), file.executable));
    }

    /// Replaces the folder `top`, which is ours, with these files.
    pub fn write(&self, top: &Path) -> Result<(), Diagnostic> {
        if top.exists() {
            fs::remove_dir_all(top).map_err(|error| Diagnostic::io("replace", top, error))?;
        }
        for (name, (content, executable)) in &self.files {
            let path = top.join(name);
            files::write_with(&path, |out| content.copy_to(out))?;
            if *executable {
                fs::set_permissions(&path, Permissions::from_mode(0o755))?;
            }
        }
        self.data.iter().try_for_each(|(name, data)| {
            files::write_with(&top.join(name), |out| data.copy_to(out))
        })
    }
}

/// A native problem has no include folder, so what came from one goes beside the entry.
fn with_shared_files_beside(program: &Program) -> Program {
    let mut moved = program.clone();
    let entry = Path::new(&program.entry().name);
    // Only from the entry's own folder would every file find it.
    let includers_are_beside = program.files.iter().all(|file| {
        let path = Path::new(&file.name);
        path.starts_with(INCLUDE_FOLDER)
            || path.parent() == entry.parent()
            || !names_shared(program, file)
    });
    for file in moved.files.iter_mut().filter(|_| includers_are_beside) {
        if let Ok(name) = Path::new(&file.name).strip_prefix(INCLUDE_FOLDER) {
            let name = entry.with_file_name(name).to_string_lossy().into_owned();
            if program.files.iter().all(|own| own.name != name) {
                file.name = name;
            }
        }
    }
    moved
}

/// Whether `file` names one of the program's files from an include folder.
fn names_shared(program: &Program, file: &SourceFile) -> bool {
    let shared = program
        .files
        .iter()
        .filter_map(|own| Path::new(&own.name).strip_prefix(INCLUDE_FOLDER).ok());
    let mut names = shared.map(|name| name.as_os_str().as_encoded_bytes());
    names.any(|name| memchr::memmem::find(&file.bytes, name).is_some())
}

/// Where a file lies if its program's entry lies in `within`; `None` if that is no place for it.
fn place_beside(within: &str, entry: &SourceFile, file: &SourceFile) -> Option<String> {
    let home = Path::new(&entry.name).parent()?;
    let path = match Path::new(&file.name).strip_prefix(home) {
        Ok(below) => Path::new(within).join(below),
        // A header one level up, such as `../params.h`, goes to the top of the problem.
        Err(_)
            if !within.is_empty() && home.components().count() == 1 && !file.name.contains('/') =>
        {
            file.name.clone().into()
        }
        Err(_) => return None,
    };
    let is_shared = Path::new(&file.name).starts_with(INCLUDE_FOLDER);
    (!is_shared).then(|| path.to_string_lossy().into_owned())
}

/// Whether its sources find each other by name, and need not be handed to a compiler.
fn has_modules(program: &Program) -> bool {
    !matches!(program.language.imports, Imports::C | Imports::None)
}

fn content_of(file: &SourceFile) -> Content {
    Content::Literal(file.bytes.clone())
}

/// Whether another of the program's files names this one, so that it is found again beside it.
fn is_imported(program: &Program, file: &SourceFile) -> bool {
    let path = Path::new(&file.name);
    let word = if has_modules(program) {
        path.file_stem()
    } else {
        path.file_name()
    };
    let word = word.unwrap_or_default().as_encoded_bytes();
    program
        .files
        .iter()
        .any(|other| other.name != file.name && memchr::memmem::find(&other.bytes, word).is_some())
}

/// In a folder, a program starts at `main`. A file that others import keeps its name.
fn entry_name(program: &Program, extension: &str) -> String {
    let entry = Path::new(&program.entry().name);
    let main = entry.with_file_name(format!("main.{extension}"));
    let main = main.to_string_lossy().into_owned();
    let keeps_name = program.files.iter().any(|file| file.name == main)
        || (program.files.len() > 1 && is_imported(program, program.entry()));
    if keeps_name {
        entry.with_extension(extension).display().to_string()
    } else {
        main
    }
}

pub fn stem_of(path: impl AsRef<Path>) -> String {
    let stem = path.as_ref().file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

/// A name that is safe in a path, a pattern and a command.
pub fn plain_name(name: &str) -> String {
    let is_unsafe = |c: char| !c.is_alphanumeric() && !"-_.".contains(c);
    let name = name.trim_start_matches('.').replace(is_unsafe, "_");
    let name: String = name.chars().take(100).collect();
    if name.is_empty() || files::is_litter(&name) {
        name + "_"
    } else {
        name
    }
}
