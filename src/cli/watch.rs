//! `setter watch`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use notify::{EventKind, RecursiveMode, Watcher};

use super::session::{self, Common, Session};
use super::{Outcome, console};
use crate::diagnostic::Diagnostic;
use crate::engine::cache;
use crate::files;
use crate::read;
use crate::report::Report;
use crate::sandbox::Cancel;
use crate::verify::Options;
use crate::write::terminal::{self, DIM, paint};

/// An editor saves in several steps; they count as one once it has been quiet for this long.
const SETTLING: Duration = Duration::from_millis(40);

/// Verify on every save, and keep the first failure on the screen
#[derive(clap::Args)]
#[command(after_help = "Example:
  setter watch problems/a")]
pub struct Args {
    /// A problem, or a folder of problems [default: the working directory]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args) -> Outcome {
    let cannot_watch =
        |error: notify::Error| Diagnostic::error(format!("cannot watch for changes: {error}"));
    let roots = roots(&args.paths)?;
    let current = Arc::new(Mutex::new(Cancel::default()));
    let (sender, saves) = mpsc::channel();
    let on_event = {
        let (current, roots) = (current.clone(), roots.clone());
        let cache = std::path::absolute(cache::default_folder())?;
        move |event: notify::Result<notify::Event>| {
            let is_edit = |event: notify::Event| {
                !matches!(event.kind, EventKind::Access(_))
                    && event
                        .paths
                        .iter()
                        .any(|path| !path.starts_with(&cache) && is_source(path, &roots))
            };
            if event.is_ok_and(is_edit) {
                current.lock().expect("no panic holds the lock").cancel();
                let _ = sender.send(());
            }
        }
    };
    let mut watcher = notify::recommended_watcher(on_event).map_err(cannot_watch)?;
    for root in &roots {
        watcher
            .watch(root, RecursiveMode::Recursive)
            .map_err(cannot_watch)?;
    }
    loop {
        let cancel = Cancel::default();
        *current.lock().expect("no panic holds the lock") = cancel.clone();
        let screen = verify(&args, &cancel).unwrap_or_else(|errors| terminal::diagnostics(&errors));
        // What was finished is in the cache, so an outdated round loses only the runs in flight.
        if !cancel.is_cancelled() {
            show(&screen);
        }
        await_save(&saves)?;
    }
}

/// The named folders, the problems that they lie in, and the tree of any `setter.toml` above.
fn roots(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Vec<Diagnostic>> {
    let sites = read::discover(paths)?.into_iter().map(|found| found.site);
    let named = if paths.is_empty() {
        vec![PathBuf::from(".")]
    } else {
        paths.to_vec()
    };
    let roots = sites
        .flat_map(|site| [Some(site.path), site.config.folder.clone()])
        .flatten()
        .chain(named);
    let mut roots: Vec<PathBuf> = roots.filter_map(|root| root.canonicalize().ok()).collect();
    roots.sort();
    roots.dedup_by(|inner, outer| inner.starts_with(outer));
    Ok(roots)
}

/// Not what setter, git, Cargo or an editor writes by itself, nor a log of this command.
fn is_source(path: &Path, roots: &[PathBuf]) -> bool {
    let below = roots
        .iter()
        .find_map(|root| path.strip_prefix(root).ok())
        .unwrap_or(path);
    let is_litter = below
        .iter()
        .any(|part| files::is_litter(&part.to_string_lossy()));
    let is_built = path
        .ancestors()
        .take(below.iter().count())
        .any(|folder| folder.join("CACHEDIR.TAG").exists());
    let is_log = path.extension().is_some_and(|ending| ending == "log")
        || Path::new("/dev/stdout")
            .canonicalize()
            .is_ok_and(|stdout| stdout == path);
    let is_pending = below.ends_with("snapshots") || path.to_string_lossy().ends_with(".snap.new");
    !(is_litter || is_built || is_log || is_pending)
}

fn await_save(saves: &Receiver<()>) -> Result<(), Diagnostic> {
    saves
        .recv()
        .map_err(|_| Diagnostic::error("the watch for changes has ended"))?;
    while saves.recv_timeout(SETTLING).is_ok() {}
    Ok(())
}

/// The summary, and under it the first failure or else the first warning.
fn verify(args: &Args, cancel: &Cancel) -> Result<String, Vec<Diagnostic>> {
    let (started, found) = (Instant::now(), read::discover(&args.paths)?);
    let boundaries = found.iter().map(|found| &found.site.boundary);
    let session = Session::with(
        &args.common,
        boundaries,
        console::progress_line(),
        cancel.clone(),
    )?;
    let mut problems = Vec::new();
    session.verify_each(
        &found,
        Options::default(),
        |verified| verified.report,
        |result| problems.push(result.unwrap_or_else(|unreadable| *unreadable)),
    );
    let report = Report::new(problems, session::unenforced());
    let mut screen = terminal::summary(&report, Some(started.elapsed())) + "\n";
    let mut problems = report.problems.iter();
    let shown = problems
        .clone()
        .find(|problem| !problem.status.holds())
        .or_else(|| problems.find(|problem| !problem.findings.is_empty()));
    if let Some(problem) = shown.or(report.problems.first().filter(|_| found.len() == 1)) {
        screen += &terminal::diagnostics(&problem.findings[..problem.findings.len().min(1)]);
        screen += &terminal::solutions(problem);
    }
    Ok(screen)
}

/// Replaces what a terminal shows, cutting from the bottom so that the failure never scrolls away.
fn show(screen: &str) {
    let stdout = io::stdout();
    let size = stdout
        .is_terminal()
        .then(|| rustix::termios::tcgetwinsize(&stdout).ok())
        .flatten()
        .filter(|size| size.ws_row > 0);
    let Some(size) = size else {
        return console::print(&format!("{screen}waiting for a change\n\n"));
    };
    let mut room = usize::from(size.ws_row).saturating_sub(2);
    let fits = |line: &&str| {
        let rows = terminal::width(line)
            .div_ceil(usize::from(size.ws_col).max(1))
            .max(1);
        room.checked_sub(rows).map(|left| room = left).is_some()
    };
    let shown: Vec<&str> = screen.lines().take_while(fits).collect();
    let _ = console::print_with(|out| out.write_all(b"\x1b[H\x1b[2J"));
    console::print(&format!(
        "{}\n{}\n",
        shown.join("\n"),
        paint(DIM, "waiting for a change; Ctrl-C ends")
    ));
}
