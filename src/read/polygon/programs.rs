//! Reads a `<source>` as Polygon builds it: in its stated language, with the resource files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::Package;
use crate::diagnostic::Diagnostic;
use crate::formats::polygon::{SOURCE_TYPES, language_of, standard_of};
use crate::program::config::Language;
use crate::program::{Grader, Program, SourceFile};
use crate::read::xml::Element;
use crate::read::{define_in_source, parts};

impl Package<'_> {
    /// The jury program of the `<source>` in `owner`, or `None` if setter lacks its language.
    pub(super) fn program(&self, owner: &Element) -> Result<Option<Program>, Diagnostic> {
        let Some((path, language)) = self.source_of(owner)? else {
            return Ok(None);
        };
        let mut program = self
            .site
            .loader()
            .load(path_of(owner), &path, Some(language))?;
        self.add_resources(&mut program)?;
        for resource in self.resources_for(&owner.name) {
            if !has_file(&program, resource)
                && languages_of(resource).contains(&*program.language.id)
            {
                let compiled = program.language.owns(name_of(resource).as_ref());
                program.files.push(self.resource(resource, compiled)?);
            }
        }
        define_in_source(&mut program, "ONLINE_JUDGE");
        Ok(Some(program))
    }

    /// A solution, which sees the resources and no other solution.
    pub(super) fn submission(&self, owner: &Element) -> Result<Option<Program>, Diagnostic> {
        let Some((path, language)) = self.source_of(owner)? else {
            return Ok(None);
        };
        let mut program = self.site.submission(path_of(owner), &path, language)?;
        self.add_resources(&mut program)?;
        Ok(Some(program))
    }

    fn source_of(&self, owner: &Element) -> Result<Option<(PathBuf, Arc<Language>)>, Diagnostic> {
        let source = owner.require("source")?;
        let (path, kind) = (self.file_of(source)?, source.get("type").unwrap_or(""));
        let config = &self.site.config;
        let stated = language_of(kind).and_then(|id| config.language(id));
        let Some(language) = stated.or(config.language_of(&path)) else {
            return Ok(None);
        };
        Ok(Some(match standard_of(kind) {
            Some(standard) if language.id == "cpp" => (path, language.with_standard(standard)),
            _ => (path, language.clone()),
        }))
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
    fn add_resources(&self, program: &mut Program) -> Result<(), Diagnostic> {
        let is_header = |resource: &&Element| {
            let kind = resource.get("type").unwrap_or("");
            name_of(resource).ends_with(".h") || kind.starts_with("h.")
        };
        let mut left = self.root.all("files/resources/file");
        left.retain(is_header);
        // A header may name another.
        while let Some(index) = left.iter().position(|it| program.mentions(name_of(it))) {
            let header = left.remove(index);
            if !has_file(program, header) {
                program.files.push(self.resource(header, false)?);
            }
        }
        Ok(())
    }

    /// The resources that are built with the solutions, the checker or another kind of program.
    fn resources_for(&self, asset: &str) -> Vec<&Element> {
        let mut resources = self.root.all("files/resources/file");
        resources.retain(|resource| {
            let assets = resource.all("assets/asset");
            assets.iter().any(|own| own.get("name") == Some(asset))
        });
        resources
    }

    /// Reads the resources, such as graders, that are built with every solution in a language.
    pub(super) fn read_includes(&mut self) -> Result<(), Diagnostic> {
        let mut graders = BTreeMap::<String, Grader>::new();
        for resource in self.resources_for("solution") {
            for id in languages_of(resource) {
                let Some(language) = self.site.config.language(id) else {
                    continue;
                };
                let file = self.resource(resource, language.owns(name_of(resource).as_ref()))?;
                let grader = graders.entry(language.id.clone()).or_default();
                if resource.is("main") {
                    grader.entry = Some(file.name.clone());
                }
                grader.files.push(file);
            }
        }
        self.problem.graders = graders;
        for stage in self.root.all("files/resources/file/stages/stage") {
            if stage.get("name") == Some("run") {
                self.skip(
                    stage,
                    "this resource is not laid in the folder in which programs run",
                );
            }
        }
        Ok(())
    }

    fn resource(&self, element: &Element, compiled: bool) -> Result<SourceFile, Diagnostic> {
        parts::source_file(name_of(element), &self.file_of(element)?, compiled)
    }
}

fn name_of(resource: &Element) -> &str {
    let path = resource.get("path").unwrap_or("");
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn has_file(program: &Program, resource: &Element) -> bool {
    let name = name_of(resource);
    program.files.iter().any(|file| file.name == name)
}

/// The languages that a resource is meant for.
fn languages_of(resource: &Element) -> BTreeSet<&'static str> {
    let mut ids = BTreeSet::new();
    for pattern in resource.get("for-types").unwrap_or("").split(';') {
        match pattern.trim().strip_suffix('*') {
            Some(start) => {
                let fitting = SOURCE_TYPES
                    .iter()
                    .filter(|(own, _)| own.starts_with(start));
                ids.extend(fitting.map(|&(_, id)| id).chain(language_of(start)));
            }
            None => ids.extend(language_of(pattern.trim())),
        }
    }
    ids
}

/// How Polygon's compiler for a solution differs from ours, where that can change a verdict.
pub fn compiler_caveat(owner: &Element) -> Option<String> {
    let kind = owner.find("source")?.get("type")?;
    let how = match language_of(kind)? {
        "c" | "cpp" if kind.starts_with("cpp.ms") => "with Microsoft's compiler",
        "c" | "cpp" if kind.contains("64") => "for Windows, where `long` has 32 bits",
        "c" | "cpp" => "as a 32-bit program, with a narrower `long` and wider floating point",
        _ => return None,
    };
    Some(format!("a possible cause: Polygon builds `{kind}` {how}"))
}

pub fn path_of(owner: &Element) -> &str {
    let source = owner.find("source");
    source.and_then(|own| own.get("path")).unwrap_or("")
}
