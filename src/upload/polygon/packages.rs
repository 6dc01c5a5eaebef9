//! Polygon's own packages: building one, and downloading one.

use std::fs::File;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use super::api::{Listed, Server};
use crate::diagnostic::Diagnostic;
use crate::upload::http::{Field, escaped, items, text};
use crate::upload::{Event, poll_pause};

const PATIENCE: Duration = Duration::from_secs(3600);

/// A zip that lasts as long as this does.
pub struct Download {
    pub zip: PathBuf,
    _folder: TempDir,
}

impl Server<'_> {
    /// The packages of the problem's revision that have, or may come to have, the generated tests.
    fn packages(&self, problem: &Listed) -> Result<Vec<Value>, Diagnostic> {
        let mut all = items(&self.call("problem.packages", &problem.id, &[])?).to_vec();
        all.retain(|own| own["revision"] == problem.revision);
        all.retain(|own| own["state"] != "READY" || own["type"] != "standard");
        all.sort_by_key(|own| own["id"].as_u64());
        Ok(all)
    }

    /// A full package of the problem's revision, which is built if there is none. Gives its ID.
    pub(super) fn build(&self, problem: &Listed, verify: bool) -> Result<String, Diagnostic> {
        let mut failed = self.packages(problem)?;
        failed.retain(|own| own["state"] == "FAILED");
        let newest = || -> Result<Option<Value>, Diagnostic> {
            let mut all = self.packages(problem)?;
            all.retain(|own| failed.iter().all(|old| old["id"] != own["id"]));
            Ok(all.pop())
        };
        self.client.retrying(|_| {
            if newest()?.is_none() {
                let fields = [
                    Field::new("full", "true"),
                    Field::new("verify", verify.to_string()),
                ];
                self.call_once("problem.buildPackage", Some(&problem.id), &fields)?;
            }
            Ok(())
        })?;
        let started = Instant::now();
        while started.elapsed() < PATIENCE {
            let package = newest()?.unwrap_or_default();
            if package["state"] == "READY" {
                return Ok(text(&package["id"]));
            }
            if package["state"] == "FAILED" {
                let message = format!(
                    "Polygon cannot build revision {} of {}: {}",
                    problem.revision,
                    problem.name,
                    text(&package["comment"])
                );
                return Err(Diagnostic::error(self.client.quote(&message)));
            }
            self.tell(Event::Working(format!("Polygon builds {}", problem.name)));
            std::thread::sleep(poll_pause(started));
        }
        let message = format!("Polygon has not built {} within an hour", problem.name);
        Err(Diagnostic::error(message).help("run the same command to wait on"))
    }

    /// The full Linux package of the last revision of the problem `id`.
    pub fn download(&self, id: &str) -> Result<Download, Diagnostic> {
        let problem = self.with_id(id)?;
        let mut ready = self.packages(&problem)?;
        ready.retain(|own| own["state"] == "READY");
        let lacks = |help: &str| {
            let (revision, name) = (problem.revision, &problem.name);
            Diagnostic::error(format!("revision {revision} of {name} has no full package"))
                .help(help)
        };
        let package = match ready.pop() {
            Some(package) => text(&package["id"]),
            None if !problem.is_writable => return Err(lacks("ask its owner to build one")),
            None if problem.is_modified => {
                return Err(lacks("commit your changes on Polygon first"));
            }
            None => {
                if problem.is_outdated {
                    self.call("problem.updateWorkingCopy", id, &[])?;
                }
                self.build(&problem, false)?
            }
        };
        if problem.is_modified {
            let message = "your uncommitted changes on Polygon are not in the package";
            self.tell(Event::Finding(Diagnostic::warning(message)));
        }
        self.tell(Event::Working(format!("downloading {}", problem.name)));
        let folder = tempfile::tempdir()?;
        let zip = folder
            .path()
            .join(format!("{}.zip", escaped(&problem.name)));
        let fields = [
            Field::new("packageId", package),
            Field::new("type", "linux"),
        ];
        self.fetch("problem.package", id, &fields, || File::create(&zip))?;
        Ok(Download {
            zip,
            _folder: folder,
        })
    }
}
