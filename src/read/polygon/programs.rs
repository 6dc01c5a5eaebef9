//! Reads a `<source>` as Polygon builds it: in its stated language, with the resource files.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Package;
use super::xml::Element;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::problem::{Program, SourceFile};
use crate::program::config::Language;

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
        let stated = id_of(kind).and_then(|id| config.language(id));
        let Some(language) = stated.or(config.language_of(&path)) else {
            return Ok(None);
        };
        let name = source.get("path").unwrap_or("");
        let mut program =
            self.site
                .loader()
                .load(name, &path, Some(with_standard(language, kind)))?;
        self.add_headers(&mut program)?;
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

    /// Adds the headers among the resources that the program names.
    fn add_headers(&self, program: &mut Program) -> Result<(), Diagnostic> {
        for resource in self.root.all("files/resources/file") {
            let name = name_of(resource);
            let is_header = name.ends_with(".h")
                || resource
                    .get("type")
                    .is_some_and(|kind| kind.starts_with("h."));
            let is_named =
                |file: &SourceFile| memchr::memmem::find(&file.bytes, name.as_bytes()).is_some();
            if is_header
                && program.files.iter().all(|file| file.name != name)
                && program.files.iter().any(is_named)
            {
                program.files.push(self.resource(resource, false)?);
            }
        }
        Ok(())
    }

    /// Reads the resources, such as graders, that are built with every solution in a language.
    pub(super) fn read_includes(&mut self) -> Result<(), Diagnostic> {
        for resource in self.root.all("files/resources/file") {
            if !resource
                .all("assets/asset")
                .iter()
                .any(|asset| asset.get("name") == Some("solution"))
            {
                continue;
            }
            let patterns = resource.get("for-types").unwrap_or("").split(';');
            let ids: BTreeSet<&str> = patterns.filter_map(id_of).collect();
            for language in ids
                .into_iter()
                .filter_map(|id| self.site.config.language(id))
            {
                let file = self.resource(resource, language.owns(name_of(resource).as_ref()))?;
                self.problem
                    .graders
                    .entry(language.id.clone())
                    .or_default()
                    .files
                    .push(file);
            }
        }
        Ok(())
    }

    fn resource(&self, element: &Element, compiled: bool) -> Result<SourceFile, Diagnostic> {
        let bytes = files::read_limited(&self.file_of(element)?, files::MAX_TEXT_BYTES)?.into();
        Ok(SourceFile {
            name: name_of(element).to_owned(),
            bytes,
            compiled,
            executable: false,
        })
    }
}

fn name_of(resource: &Element) -> &str {
    resource
        .get("path")
        .unwrap_or("")
        .rsplit(['/', '\\'])
        .next()
        .unwrap_or("")
}

/// The language of a type of source.
fn id_of(kind: &str) -> Option<&'static str> {
    TYPES
        .iter()
        .find(|(start, _)| kind.starts_with(start))
        .map(|&(_, id)| id)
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
        _ if kind.contains("++23") => "gnu++23",
        _ if kind.contains("17") => "gnu++17",
        "cpp.g++" | "cpp.g++11" | "cpp.g++14" | "cpp.ms" => "gnu++14",
        _ => return language.clone(),
    };
    language.with_standard(standard)
}
