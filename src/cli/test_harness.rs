//! Makes each problem a test of `cargo test`.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use futures::executor::block_on;
use libtest_mimic::{Arguments, Failed, Trial};

use super::session::{self, Common, Session};
use super::{Exit, console};
use crate::diagnostic::Diagnostic;
use crate::engine::Engine;
use crate::read::{self, Found};
use crate::report::Status;
use crate::snapshot::Policy;
use crate::verify::{self, Options};
use crate::write::terminal;

pub fn run(folder: &Path) -> ExitCode {
    run_trials(folder).unwrap_or_else(|errors| {
        console::report(&errors);
        ExitCode::from(Exit::NotUnderstood as u8)
    })
}

fn run_trials(folder: &Path) -> Result<ExitCode, Vec<Diagnostic>> {
    let arguments = Arguments::from_args();
    let found = read::discover(&[folder.to_owned()])?;
    let session = Session::quiet(
        &Common::default(),
        found.iter().map(|found| &found.site.boundary),
    )?;
    let trial = |found: Found| {
        let below = found
            .site
            .path
            .strip_prefix(folder)
            .ok()
            .filter(|below| !below.as_os_str().is_empty());
        let name = below.map_or(found.site.name.clone(), |below| {
            below.to_string_lossy().into_owned()
        });
        let engine = session.engine.clone();
        Trial::test(name, move || check(&engine, &found))
    };
    Ok(libtest_mimic::run(&arguments, found.into_iter().map(trial).collect()).exit_code())
}

fn check(engine: &Arc<Engine>, found: &Found) -> Result<(), Failed> {
    let plain = |text: String| anstream::adapter::strip_str(&text).to_string();
    let problem = found
        .read()
        .map_err(|errors| plain(terminal::diagnostics(&errors)))?;
    let snapshot = match std::env::var("INSTA_UPDATE").as_deref() {
        Ok("always" | "1" | "force") => Policy::Accept,
        Ok("no") => Policy::Compare,
        _ => Policy::Propose,
    };
    let options = Options {
        snapshot,
        strict: session::in_ci(),
        ..Options::default()
    };
    let report = block_on(verify::verify(engine, Arc::new(problem), options)).report;
    match report.status {
        Status::Passed => {}
        Status::NotChecked => console::report(&report.findings),
        Status::Failed | Status::Unreadable => return Err(plain(terminal::problem(&report)).into()),
    }
    Ok(())
}
