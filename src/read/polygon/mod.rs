//! Reads Polygon packages: full ones, and standard ones whose tests are still to be generated.

mod assets;
mod documents;
mod keys;
mod programs;
mod scoring;
mod self_tests;
mod solutions;
mod testset;

use std::path::PathBuf;
use std::time::Duration;

use super::xml::Element;
use super::{Site, parts};
use crate::diagnostic::Diagnostic;
use crate::problem::Problem;
use crate::units::MIB;

/// A package that is being read.
struct Package<'a> {
    site: &'a Site,
    root: &'a Element,
    problem: Problem,
}

pub fn read(site: &Site) -> Result<Problem, Vec<Diagnostic>> {
    let path = site.folder.join("problem.xml");
    site.boundary.resolve(&path)?;
    let root = Element::read(&path)?;
    if root.name != "problem" {
        return Err(root
            .error("this is not the problem.xml of a Polygon package")
            .into());
    }
    let mut package = Package {
        site,
        root: &root,
        problem: site.package(path),
    };
    let testset = package.main_testset()?;
    package.read_limits(testset)?;
    package.read_documents()?;
    package.read_judging()?;
    package.read_includes()?;
    package.read_solutions(testset)?;
    package.read_tests(testset)?;
    package.read_shown_samples()?;
    package.read_scoring(testset)?;
    package.read_self_tests()?;
    package.report_unused();
    Ok(parts::without_the_unsupported(package.problem)?)
}

impl<'a> Package<'a> {
    fn path(&self, name: &str) -> PathBuf {
        self.site.folder.join(name.replace('\\', "/"))
    }

    /// The file that the `path` attribute of `element` names, which must exist.
    fn file_of(&self, element: &Element) -> Result<PathBuf, Diagnostic> {
        let name = element
            .get("path")
            .ok_or_else(|| element.error(format!("<{}> has no `path`", element.name)))?;
        let path = self.path(name);
        if path.symlink_metadata().is_err() {
            return Err(element.error(format!("there is no file `{name}` in this package")));
        }
        self.site.boundary.resolve(&path)?;
        Ok(path)
    }

    fn skip(&mut self, element: &Element, message: impl Into<String>) {
        self.problem
            .notes
            .push(element.place(Diagnostic::not_checked(message)));
    }

    fn main_testset(&mut self) -> Result<&'a Element, Diagnostic> {
        let all = self.root.all("judging/testset");
        let named = all
            .iter()
            .find(|testset| testset.get("name") == Some("tests"));
        let main =
            named.map_or_else(|| self.root.require("judging/testset"), |&named| Ok(named))?;
        for other in all {
            if !std::ptr::eq(other, main) && other.find("tests/test").is_some() {
                let name = other.get("name").unwrap_or("");
                self.skip(other, format!("the test set `{name}` is not run"));
            }
        }
        Ok(main)
    }

    fn read_limits(&mut self, testset: &Element) -> Result<(), Diagnostic> {
        let limit = |name: &str, least: f64, unit: &str| {
            let element = testset.require(name)?;
            let number = element.number(element.text())?;
            if number < least {
                return Err(
                    element.error(format!("<{name}> is in {unit}, so {number} is too little"))
                );
            }
            Ok(number as u64)
        };
        let limits = &mut self.problem.limits;
        limits.time =
            Duration::from_millis(limit("time-limit", 1.0, "milliseconds")?.min(86_400_000));
        limits.memory = limit("memory-limit", MIB as f64, "bytes")?;
        parts::raise_limits(limits);
        Ok(())
    }
}
