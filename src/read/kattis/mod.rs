//! Reads Kattis packages: legacy, 2023-07-draft and 2025-09, as problemtools, BAPCtools and
//! DOMjudge write them.
//!
//! Packages mix the versions freely, so every spelling is taken in each of them. The version only
//! decides where the same files mean different things.

mod aggregation;
mod cases;
mod data;
mod documents;
mod expectations;
mod generators;
mod judging;
mod layout;
mod marks;
mod metadata;
mod programs;
mod scoring;
mod submissions;
mod validators;

use std::path::{Path, PathBuf};

use super::yaml::Yaml;
use super::{Site, parts};
use crate::diagnostic::Diagnostic;
use crate::problem::{Kind, Problem};
pub(super) use metadata::short_name;
use metadata::{Metadata, Version};

/// A package that is being read.
struct Package<'a> {
    site: &'a Site,
    metadata: Metadata,
    problem: Problem,
}

pub fn read(site: &Site) -> Result<Problem, Vec<Diagnostic>> {
    let mut package = Package::open(site)?;
    package.read_documents()?;
    package.read_output_validator()?;
    package.read_answer_validators()?;
    package.read_includes()?;
    let submissions = package.read_submissions()?;
    let mut data = package.read_data()?;
    package.add_listed_tests(&mut data)?;
    let layout = package.read_tests(&data)?;
    let (groups, ranges) = package.read_scoring(&layout)?;
    package.expect(&submissions, &layout, &groups)?;
    for solution in &mut package.problem.solutions {
        if solution.kind == Kind::Accepted {
            solution.expectations.extend(ranges.iter().cloned());
        }
    }
    Ok(parts::without_the_unsupported(package.problem)?)
}

impl Package<'_> {
    fn path(&self, name: &str) -> PathBuf {
        self.site.folder.join(name)
    }

    fn is_legacy(&self) -> bool {
        self.metadata.version == Version::Legacy
    }

    fn warn(&mut self, path: &Path, message: impl Into<String>) {
        self.problem
            .notes
            .push(Diagnostic::warning(message).in_file(path));
    }

    fn skip(&mut self, path: &Path, message: impl Into<String>) {
        self.problem
            .notes
            .push(Diagnostic::not_checked(message).in_file(path));
    }

    fn note_once(&mut self, note: Diagnostic) {
        parts::note_once(&mut self.problem, note);
    }

    fn warn_of_unknown_keys(&mut self, map: Option<&Yaml>, known: &str) -> Result<(), Diagnostic> {
        if let Some(map) = map {
            self.problem.notes.extend(map.unknown_keys(known)?);
        }
        Ok(())
    }

    /// A YAML file with the constants filled in.
    fn settings(&self, path: &Path) -> Result<Yaml, Diagnostic> {
        let text = self.site.read_text(path)?.unwrap_or_default();
        let settings = Yaml::parse(path, &self.with_constants(&text))?;
        settings.entries()?;
        Ok(settings)
    }
}
