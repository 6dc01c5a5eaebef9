//! Reads a program from the disk, with every file that it includes or imports.

use std::collections::BTreeSet;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{INCLUDE_FOLDER, OUTPUTS_LANGUAGE, Program, SourceFile, code, imports, libraries};
use crate::boundary::{Boundary, Listed};
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::program::config::{Config, Imports, Language};

/// The limit on all files of one program together.
const MAX_PROGRAM_BYTES: u64 = 64 << 20;

/// Reads programs from within a boundary.
#[derive(Clone, Copy)]
pub struct Loader<'a> {
    pub config: &'a Config,
    pub boundary: &'a Boundary,
}

impl Loader<'_> {
    /// Reads a file or a folder, with all that it includes or imports. Without a `language`, the
    /// file names tell it.
    pub fn load(
        &self,
        name: &str,
        path: &Path,
        language: Option<Arc<Language>>,
    ) -> Result<Program, Diagnostic> {
        self.boundary.resolve(path)?;
        let mut own = vec![path.to_owned()];
        if path.is_dir() {
            let listed = self
                .boundary
                .files_under(path)
                .map_err(|mut all| all.swap_remove(0))?;
            own = listed.into_iter().map(|file| file.path).collect();
        }
        let language = match language {
            Some(language) => language,
            None => self.detect_language(path, &own)?,
        };
        if path.is_dir() && language.imports == Imports::C {
            // Such a source comes in through its `#include`, and would else be compiled twice.
            let included = included_by_others(&own, &language)?;
            own.retain(|file| !(language.owns(file) && included.contains(&files::normalize(file))));
        }
        let entry = entry_of(path, &own, &language)?;
        own.swap(0, entry);
        let files = self.gather(path, own, &language)?;
        Ok(Program {
            name: name.to_owned(),
            path: path.to_owned(),
            language,
            files,
            judge_macros: Vec::new(),
            submitted: None,
        })
    }

    /// The language of a folder of finished outputs, if `path` is a folder with no code in it.
    pub fn outputs_language(&self, path: &Path) -> Option<Arc<Language>> {
        if !path.is_dir() {
            return None;
        }
        let files = self.boundary.files_under(path).ok()?;
        let is_code = |file: &Listed| self.config.language_of(&file.path).is_some();
        if files.iter().any(is_code) {
            return None;
        }
        self.config.language(OUTPUTS_LANGUAGE).cloned()
    }

    fn detect_language(&self, path: &Path, own: &[PathBuf]) -> Result<Arc<Language>, Diagnostic> {
        let has_script = own
            .iter()
            .any(|file| *file == path.join("build") || *file == path.join("run"));
        if let Some(scripts) = self.config.language("scripts").filter(|_| has_script) {
            return Ok(scripts.clone());
        }
        let languages: Vec<_> = own
            .iter()
            .filter_map(|file| self.config.language_of(file))
            .collect();
        let share =
            |language: &&&Arc<Language>| languages.iter().filter(|l| l.id == language.id).count();
        if let Some(&language) = languages.iter().max_by_key(share) {
            return Ok(language.clone());
        }
        let known = Vec::from_iter(self.config.extensions()).join(", .");
        let error = Diagnostic::error(format!("cannot tell the language of {}", path.display()));
        let help = format!("name it .{known}, or add its language to setter.toml");
        Err(error.in_file(path).help(help))
    }

    /// Follows includes from the program's own files, and names all by their common folder.
    fn gather(
        &self,
        path: &Path,
        own: Vec<PathBuf>,
        language: &Language,
    ) -> Result<Vec<SourceFile>, Diagnostic> {
        let absolute = |path: &Path| std::path::absolute(path).map(|path| files::normalize(&path));
        let own_count = own.len();
        let mut paths = own
            .iter()
            .map(|path| absolute(path))
            .collect::<Result<Vec<_>, _>>()?;
        let mut seen: BTreeSet<PathBuf> = paths.iter().cloned().collect();
        let home = paths[0].parent().unwrap_or(Path::new("/")).to_owned();
        let mut common = if path.is_dir() {
            absolute(path)?
        } else {
            home.clone()
        };
        let mut shared_names = vec![None; own_count];
        let (mut contents, mut room) = (Vec::new(), MAX_PROGRAM_BYTES);
        let mut served = Vec::new();
        while let Some(file) = paths.get(contents.len()).cloned() {
            let bytes = files::read_limited(&file, room)?;
            room -= bytes.len() as u64;
            let is_shared = shared_names[contents.len()].is_some();
            for wanted in imports::scan(language.imports, &file, &home, &bytes) {
                let Some((found, shared_name)) = self.find(&wanted, is_shared) else {
                    let library = wanted.searched.as_deref().and_then(libraries::named);
                    served.extend(library.filter(|library| !served.contains(library)));
                    continue;
                };
                if seen.insert(found.clone()) {
                    if shared_name.is_none() {
                        self.boundary.resolve(&found)?;
                        while !found.starts_with(&common) && common.pop() {}
                    }
                    paths.push(found);
                    shared_names.push(shared_name);
                }
            }
            contents.push(bytes);
        }
        let files = paths.iter().zip(shared_names).zip(contents).enumerate();
        let files = files.map(|(index, ((file, shared_name), bytes))| SourceFile {
            name: shared_name.unwrap_or_else(|| {
                file.strip_prefix(&common)
                    .unwrap_or(file)
                    .to_string_lossy()
                    .into_owned()
            }),
            bytes: bytes.into(),
            compiled: index == 0 || (index < own_count && language.owns(file)),
            executable: path.is_dir()
                && file
                    .metadata()
                    .is_ok_and(|file| file.permissions().mode() & 0o100 != 0),
        });
        Ok(files.chain(served).collect())
    }

    /// The file that an import names, with its name in the program if it lies in an include folder.
    fn find(
        &self,
        wanted: &imports::Wanted,
        from_shared: bool,
    ) -> Option<(PathBuf, Option<String>)> {
        let beside = wanted.beside.as_deref().map(files::normalize);
        let beside = beside.filter(|file| file.is_file() || file.is_symlink());
        if let Some(file) = &beside
            && !from_shared
        {
            return Some((file.clone(), None));
        }
        self.config.include.iter().find_map(|folder| {
            let file = beside
                .clone()
                .or_else(|| Some(files::normalize(&folder.join(wanted.searched.as_ref()?))))?;
            let below = file.strip_prefix(folder).ok()?;
            let name = format!("{INCLUDE_FOLDER}/{}", below.display());
            let real = self.config.boundary.as_ref()?.resolve(&file).ok()?;
            real.is_file().then_some((file, Some(name)))
        })
    }
}

/// What the sources of a folder in C or C++ are sure to include, directly or through its headers.
fn included_by_others(
    own: &[PathBuf],
    language: &Language,
) -> Result<BTreeSet<PathBuf>, Diagnostic> {
    let own = BTreeSet::from_iter(own.iter().map(|file| files::normalize(file)));
    let mut open = Vec::from_iter(own.iter().filter(|file| language.owns(file)).cloned());
    let mut included = BTreeSet::new();
    while let Some(file) = open.pop() {
        let source = files::read_limited(&file, MAX_PROGRAM_BYTES)?;
        let code = code::unconditional(&source, language);
        for wanted in imports::scan(Imports::C, &file, &file, &code) {
            if let Some(other) = wanted.beside.as_deref().map(files::normalize)
                && other != file
                && own.contains(&other)
                && included.insert(other.clone())
            {
                open.push(other);
            }
        }
    }
    Ok(included)
}

/// The position of the file where a program starts.
fn entry_of(path: &Path, own: &[PathBuf], language: &Language) -> Result<usize, Diagnostic> {
    if !path.is_dir() {
        return Ok(0);
    }
    let sources = || (0..own.len()).filter(|&index| language.owns(&own[index]));
    let named = |stem: &std::ffi::OsStr| {
        sources().find(|&index| {
            own[index]
                .file_stem()
                .is_some_and(|own| own.eq_ignore_ascii_case(stem))
        })
    };
    let has_main = |&index: &usize| {
        files::read_limited(&own[index], MAX_PROGRAM_BYTES).is_ok_and(|bytes| {
            ["main(", "Main(", "__main__"]
                .iter()
                .any(|mark| memchr::memmem::find(&bytes, mark.as_bytes()).is_some())
        })
    };
    named("__main__".as_ref())
        .or_else(|| named("main".as_ref()))
        .or_else(|| named(path.file_name()?))
        .or_else(|| sources().find(has_main))
        .or_else(|| sources().next())
        .or((!own.is_empty() && language.extensions.is_empty()).then_some(0))
        .ok_or_else(|| {
            Diagnostic::error(format!("this folder has no {} file", language.name)).in_file(path)
        })
}
