//! Finds the programs of a package among whatever else lies beside them.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use regex::bytes::{Captures, Regex};

use super::{Package, Version};
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::formats::kattis::LANGUAGES;
use crate::formats::meaning_of;
use crate::program::config::Language;
use crate::program::{Program, SourceFile};
use crate::read::{is_installed, other_language_of, parts, python, start_of};

/// How a program is read.
pub enum Load {
    /// With the files that it includes or imports, wherever they lie.
    WithImports,
    /// As a submission: without its neighbours, and perhaps in a stated language.
    Alone(Option<Arc<Language>>),
}

impl Package<'_> {
    /// The validators or graders in a folder.
    pub(super) fn jury_programs(&mut self, folder: &str) -> Result<Vec<Program>, Diagnostic> {
        let mut programs = Vec::new();
        for (_, path) in self.site.list(&self.path(folder))? {
            programs.extend(self.jury_program(&path)?);
        }
        Ok(programs)
    }

    pub(super) fn jury_program(&mut self, path: &Path) -> Result<Option<Program>, Diagnostic> {
        let mut program = self.program(path, Load::WithImports)?;
        if let Some(program) = &mut program {
            self.fill_constants(program);
        }
        Ok(program)
    }

    /// The program at `path`, or `None` for a binary, a template, a header or a language that
    /// setter lacks. Only the last leaves a note.
    pub(super) fn program(
        &mut self,
        path: &Path,
        load: Load,
    ) -> Result<Option<Program>, Diagnostic> {
        let own: Vec<PathBuf> = if path.is_dir() {
            let listed = self.site.boundary.files_under(path);
            let listed = listed.map_err(|mut errors| errors.swap_remove(0))?;
            listed.into_iter().map(|file| file.path).collect()
        } else {
            vec![path.to_owned()]
        };
        let stated = match &load {
            Load::Alone(language) => language.clone(),
            Load::WithImports => None,
        };
        let is_stated = stated.is_some();
        let Some(language) = stated.or_else(|| self.language_among(path, &own)) else {
            if let Some(extension) = own.iter().find_map(|file| other_language_of(file)) {
                let message = format!(
                    "{} is not run, as setter has no language for .{extension}",
                    self.site.name_of(path)
                );
                self.skip(path, message);
            }
            return Ok(None);
        };
        let name = self.site.name_of(path);
        let mut program = match load {
            Load::WithImports => self.site.loader().load(&name, path, Some(language))?,
            Load::Alone(_) => self.site.submission(&name, path, language)?,
        };
        let is_old = |file: &SourceFile| match self.metadata.version {
            Version::Legacy => python::is_python2(&file.bytes),
            Version::Draft => python::asks_for_python2(&file.bytes),
            Version::Current => false,
        };
        let mut sources = program.files.iter().filter(|file| file.compiled);
        if program.language.id == "python" && !is_stated && sources.any(is_old) {
            program.language = self.language("python2").unwrap_or(program.language);
        }
        // As in both of the format's tools, unless a setter.toml asks for another.
        if program.language.standard() == Some("gnu++20") {
            program.language = program.language.with_standard("gnu++23");
        }
        // The interpreter that problemtools and BAPCtools install has another name.
        let is_missing = |tool: &String| tool == "checktestdata" && !is_installed(tool);
        if program.language.run.first().is_some_and(is_missing) && is_installed("pyctd") {
            Arc::make_mut(&mut program.language).run[0] = "pyctd".into();
        }
        Ok(Some(program))
    }

    fn language_among(&self, path: &Path, own: &[PathBuf]) -> Option<Arc<Language>> {
        let is_script = |name: &str| {
            // A `run` that some earlier build left behind is no script.
            start_of(&path.join(name), 4).is_some_and(|start| start != b"\x7fELF")
        };
        if is_script("build") || is_script("run") {
            return self.language("scripts");
        }
        let language_of = |file: &PathBuf| match file.extension()?.to_str()? {
            // To problemtools, a shell script is no program.
            "sh" if self.is_legacy() => None,
            _ => self.site.config.language_of(file).cloned(),
        };
        let languages: Vec<_> = own.iter().filter_map(language_of).collect();
        let weight = |language: &&Arc<Language>| {
            let files = languages.iter().filter(|other| other.id == language.id);
            (language.id != "shell", files.count(), language.id == "cpp")
        };
        languages.iter().max_by_key(weight).cloned()
    }

    /// The language with one of the format's codes, or one of setter's.
    pub(super) fn language(&self, code: &str) -> Option<Arc<Language>> {
        let id = meaning_of(&LANGUAGES, code).unwrap_or(code);
        self.site.config.language(id).cloned()
    }

    /// Reads `include/`, in which a language's own folder replaces the default one.
    pub(super) fn read_includes(&mut self) -> Result<(), Vec<Diagnostic>> {
        if !self.path("include").is_dir() {
            return Ok(());
        }
        for language in &self.site.config.languages {
            let rows = LANGUAGES.iter().filter(|row| row.1 == language.id);
            let codes = rows.map(|row| row.0);
            let names = [&*language.id].into_iter().chain(codes).chain(["default"]);
            let Some(folder) = names
                .map(|name| self.path("include").join(name))
                .find(|folder| folder.is_dir())
            else {
                continue;
            };
            for file in self.site.boundary.files_under(&folder)? {
                let mut file =
                    parts::source_file(&file.name, &file.path, language.owns(&file.path))?;
                file.bytes = self.bytes_with_constants(&file.bytes);
                let included = self.problem.graders.entry(language.id.clone()).or_default();
                included.files.push(file);
            }
        }
        Ok(())
    }

    fn bytes_with_constants(&self, bytes: &[u8]) -> Arc<[u8]> {
        static MARK: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?-u)\{\{([\w.]+)\}\}").expect("a valid pattern"));
        let value = |mark: &Captures| {
            let name = mark[1].strip_suffix(b".value").unwrap_or(&mark[1]);
            let constant = str::from_utf8(name)
                .ok()
                .and_then(|name| self.problem.constants.get(name));
            constant
                .map_or(&mark[0], |value| value.as_str().as_bytes())
                .to_vec()
        };
        MARK.replace_all(bytes, value).into()
    }

    /// Fills in `{{name}}`. Such programs do not expect the constants as macros as well.
    pub(super) fn fill_constants(&self, program: &mut Program) {
        if self.problem.constants.is_empty() {
            return;
        }
        for file in &mut program.files {
            file.bytes = self.bytes_with_constants(&file.bytes);
        }
        if program.language.define.is_some() {
            Arc::make_mut(&mut program.language).define = None;
        }
    }

    pub(super) fn with_constants(&self, text: &str) -> String {
        files::decode(&self.bytes_with_constants(text.as_bytes()), files::UTF_8).text
    }
}
