//! Reads a `<source>` as Polygon builds it: in its stated language, with the resource files.

use std::sync::Arc;

use super::Package;
use super::xml::Element;
use crate::config::Language;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::problem::{Program, SourceFile};

/// How the types of sources begin, with setter's languages. The first that fits counts.
const TYPES: [(&str, &str); 14] = [
    ("cpp", "cpp"),
    ("c.", "c"),
    ("java", "java"),
    ("kotlin", "kotlin"),
    ("python.2", "python2"),
    ("python.pypy2", "python2"),
    ("python.pypy3", "pypy"),
    ("python", "python"),
    ("rust", "rust"),
    ("go", "go"),
    ("csharp", "csharp"),
    ("js", "javascript"),
    ("pas", "pascal"),
    ("delphi", "pascal"),
];

impl Package<'_> {
    /// The program of the `<source>` in `owner`, or `None` if setter lacks its language.
    pub(super) fn program(&self, owner: &Element) -> Result<Option<Program>, Diagnostic> {
        let source = owner.require("source")?;
        let path = self.file_of(source)?;
        let kind = source.get("type").unwrap_or("");
        let config = &self.site.config;
        let stated = TYPES
            .iter()
            .find(|(start, _)| kind.starts_with(start))
            .and_then(|(_, id)| config.language(id));
        let Some(language) = stated.or(config.language_of(&path)) else {
            return Ok(None);
        };
        let name = source.get("path").unwrap_or("");
        let mut program =
            self.site
                .loader()
                .load(name, &path, Some(with_standard(language, kind)))?;
        self.add_resources(&mut program, &owner.name, kind)?;
        if ["cpp", "c"].contains(&language.id.as_str()) && program.mentions("ONLINE_JUDGE") {
            // In the source, unlike in a flag, the definition survives an import or an export.
            let entry = &mut program.files[0];
            let text = entry
                .bytes
                .strip_prefix(b"\xef\xbb\xbf")
                .unwrap_or(&entry.bytes);
            entry.bytes = [b"#define ONLINE_JUDGE 1\n#line 1\n", text].concat().into();
        }
        Ok(Some(program))
    }

    /// A program that the problem cannot do without.
    pub(super) fn required_program(&self, owner: &Element) -> Result<Program, Diagnostic> {
        self.program(owner)?.ok_or_else(|| {
            owner
                .error(format!("setter has no language for {}", path_of(owner)))
                .help("add it to a setter.toml above the package")
        })
    }

    /// Adds the headers that the program names, and graders that are built with each solution.
    fn add_resources(
        &self,
        program: &mut Program,
        role: &str,
        kind: &str,
    ) -> Result<(), Diagnostic> {
        for resource in self.root.all("files/resources/file") {
            let name = resource
                .get("path")
                .unwrap_or("")
                .rsplit('/')
                .next()
                .unwrap_or("");
            let types = resource.get("for-types").unwrap_or("");
            let fits = types.split(';').any(|pattern| {
                !pattern.is_empty() && kind.starts_with(pattern.trim_end_matches(['*', '.']))
            });
            let is_grader = fits
                && resource
                    .all("assets/asset")
                    .iter()
                    .any(|asset| asset.get("name") == Some(role));
            let is_header = resource
                .get("type")
                .is_some_and(|kind| kind.starts_with("h."))
                || name.ends_with(".h");
            let is_named =
                |file: &SourceFile| memchr::memmem::find(&file.bytes, name.as_bytes()).is_some();
            if program.files.iter().any(|file| file.name == name)
                || !(is_grader || is_header && program.files.iter().any(is_named))
            {
                continue;
            }
            let path = self.file_of(resource)?;
            let bytes = files::read_limited(&path, files::MAX_TEXT_BYTES)?.into();
            let compiled = is_grader && program.language.owns(&path);
            program.files.push(SourceFile {
                name: name.to_owned(),
                bytes,
                compiled,
                executable: false,
            });
        }
        Ok(())
    }
}

pub fn path_of(owner: &Element) -> &str {
    owner
        .find("source")
        .and_then(|source| source.get("path"))
        .unwrap_or("")
}

/// Older C++ uses names that later standards took, and newer C++ needs its own.
fn with_standard(language: &Arc<Language>, kind: &str) -> Arc<Language> {
    let standard = match kind {
        _ if language.id != "cpp" || !kind.starts_with("cpp") || kind.contains("++20") => {
            return language.clone();
        }
        _ if kind.contains("++23") => "-std=gnu++23",
        _ if kind.contains("17") => "-std=gnu++17",
        "cpp.g++" | "cpp.g++11" | "cpp.g++14" | "cpp.ms" => "-std=gnu++14",
        _ => return language.clone(),
    };
    let mut language = Language::clone(language);
    for flag in language
        .flags
        .iter_mut()
        .filter(|flag| flag.starts_with("-std="))
    {
        *flag = standard.to_owned();
    }
    Arc::new(language)
}
