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
mod metadata;
mod programs;
mod python;
mod scoring;
mod submissions;
mod validators;
mod yaml;

use std::fs;
use std::path::{Path, PathBuf};

use super::Site;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::problem::Problem;
use metadata::{Metadata, Version};
use yaml::Yaml;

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
    let groups = package.read_scoring(&layout)?;
    package.expect(&submissions, &layout, &groups)?;
    Ok(super::without_the_unsupported(package.problem)?)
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

    /// The names and paths in a folder, sorted and without litter. A missing folder is empty.
    fn list(&self, folder: &Path) -> Result<Vec<(String, PathBuf)>, Diagnostic> {
        if !folder.is_dir() {
            return Ok(Vec::new());
        }
        self.site.boundary.resolve(folder)?;
        let failed = |error| Diagnostic::io("read", folder, error);
        let mut found = Vec::new();
        for entry in fs::read_dir(folder).map_err(failed)? {
            let entry = entry.map_err(failed)?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if !files::is_litter(&name) {
                found.push((name, entry.path()));
            }
        }
        found.sort();
        Ok(found)
    }

    /// A YAML file with the constants filled in.
    fn settings(&self, path: &Path) -> Result<Yaml, Diagnostic> {
        let text = read_text(self.site, path)?.unwrap_or_default();
        let settings = Yaml::parse(path, &self.with_constants(&text))?;
        settings.entries()?;
        Ok(settings)
    }
}

/// The text of a file that a package need not have.
fn read_text(site: &Site, path: &Path) -> Result<Option<String>, Diagnostic> {
    if fs::symlink_metadata(path).is_err() {
        return Ok(None);
    }
    site.boundary.resolve(path)?;
    files::read_text(path).map(Some)
}
