//! `setter slurm`

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::results::Results;
use super::verify::Scope;
use super::{Failure, Outcome, console};
use crate::diagnostic::Diagnostic;
use crate::shards;
use crate::shards::slurm::{Array, Submission};
use crate::units::count;

/// Verify an archive as a Slurm job array, wait for it, and merge the results
///
/// Every node must see the working directory, the problems and setter itself at the same paths.
/// A shard that ends without a report is submitted again.
#[derive(clap::Args)]
#[command(after_help = "Example:
  setter slurm archive --shards 40 --costs last.json --json -- --partition judge --exclusive")]
pub struct Args {
    /// How many jobs to share the problems among
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u16).range(1..=1000))]
    shards: u16,
    /// How often a lost shard is submitted again
    #[arg(long, value_name = "N", default_value_t = 2)]
    retries: u32,
    /// Where to keep the jobs' script, logs and reports while they run
    #[arg(long, value_name = "DIR", default_value = ".")]
    work_dir: PathBuf,
    /// Recompute everything, and store nothing
    #[arg(long)]
    no_cache: bool,
    #[command(flatten)]
    scope: Scope,
    /// Options for sbatch
    #[arg(last = true, value_name = "SBATCH_OPTION")]
    sbatch_args: Vec<OsString>,
    #[command(flatten)]
    results: Results,
}

pub fn run(args: Args) -> Outcome {
    args.results.check()?;
    let shards = usize::from(args.shards)
        .min(args.scope.problems()?.len())
        .max(1);
    args.scope.earlier_report()?;
    let folder = tempfile::Builder::new()
        .prefix(".setter-slurm-")
        .tempdir_in(std::path::absolute(&args.work_dir)?);
    let folder = folder.map_err(|error| Diagnostic::io("write in", &args.work_dir, error))?;
    let mut command = vec![std::env::current_exe()?.into(), "verify".into()];
    command.extend(args.scope.words());
    command.extend(args.no_cache.then(|| "--no-cache".into()));
    let submission = Submission {
        command,
        shards,
        retries: args.retries,
        sbatch_args: args.sbatch_args,
        folder: folder.path().to_owned(),
    };
    let mut array = Array::new(submission)?;
    if let Err(error) = wait(&mut array, shards) {
        // An error that names a log needs the folder to stay.
        let _ = error.place.file.is_some().then(|| folder.keep());
        return Err(Failure::check(error));
    }
    args.results.deliver(&shards::merge(&array.reports())?)
}

fn wait(array: &mut Array, shards: usize) -> Result<(), Diagnostic> {
    let (bar, started) = (console::progress_line(), Instant::now());
    bar.set_length(shards as u64);
    console::keep_ticking(&bar);
    let mut is_first = true;
    loop {
        let progress = array.advance().inspect_err(|_| bar.finish_and_clear())?;
        if let Some((job, sent)) = &progress.submitted {
            let lost: Vec<String> = sent.iter().map(usize::to_string).collect();
            let what = if is_first {
                count(sent.len(), "shard")
            } else {
                format!("lost shard {} again", lost.join(", "))
            };
            bar.suspend(|| {
                console::note(&format!(
                    "submitted {what} as job {}; to stop it: {}\n",
                    job.number,
                    job.scancel().join(" ")
                ))
            });
            is_first = false;
        }
        if bar.is_hidden() && bar.position() != progress.done as u64 {
            console::note(&format!(
                "{} of {} done\n",
                progress.done,
                count(shards, "shard")
            ));
        }
        bar.set_position(progress.done as u64);
        bar.set_message(format!("shards done, {} running", progress.running));
        if progress.done == shards {
            bar.finish_and_clear();
            return Ok(());
        }
        // A long run asks the controller less often.
        std::thread::sleep(
            (started.elapsed() / 30).clamp(Duration::from_millis(500), Duration::from_secs(30)),
        );
    }
}
