//! Runs the shards of a verify as a Slurm job array, and submits again those that get lost.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use crate::diagnostic::Diagnostic;
use crate::files;
use crate::report::Report;

/// A file written on a node may take this long to show on a network file system.
const FILE_DELAY: Duration = Duration::from_secs(5);
/// A controller that stays silent for this long is taken to be gone.
const SILENCE: Duration = Duration::from_secs(600);

pub struct Submission {
    /// The words of a `setter verify`, but for `--shard` and `--json`.
    pub command: Vec<OsString>,
    pub shards: usize,
    pub retries: u32,
    pub sbatch_args: Vec<OsString>,
    /// For the script, logs and reports. Every node must see it.
    pub folder: PathBuf,
}

/// A job array under way.
pub struct Array {
    submission: Submission,
    shards: Vec<State>,
    last_answer: Instant,
}

#[derive(Clone, PartialEq)]
enum State {
    Unsent {
        tries: u32,
    },
    /// `gone` is when the queue first lacked it.
    Sent {
        job: String,
        tries: u32,
        gone: Option<Instant>,
    },
    Done,
}

/// What one look at the queue found.
#[derive(Default)]
pub struct Progress {
    pub done: usize,
    pub running: usize,
    /// The job that was just submitted, with its shards.
    pub submitted: Option<(String, Vec<usize>)>,
}

fn quote(word: &std::ffi::OsStr) -> String {
    let quoted = shlex::bytes::try_quote(word.as_bytes()).unwrap_or_default();
    String::from_utf8_lossy(&quoted).into_owned()
}

/// The output of a Slurm command, or what it complained of.
fn slurm(command: &mut Command) -> Result<Result<String, String>, Diagnostic> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.output().map_err(|error| {
        Diagnostic::error(format!("cannot run {name}: {error}"))
            .help("run this on a machine that can submit Slurm jobs")
    })?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_owned();
    Ok(if output.status.success() {
        Ok(text(&output.stdout))
    } else {
        Err(text(&output.stderr))
    })
}

impl Array {
    pub fn new(submission: Submission) -> Result<Array, Diagnostic> {
        let command: Vec<String> = submission.command.iter().map(|word| quote(word)).collect();
        let (folder, shards) = (quote(submission.folder.as_os_str()), submission.shards);
        // The report appears whole, and only if setter ended by itself.
        let script = format!(
            "#!/bin/sh\nshard={folder}/shard-$SLURM_ARRAY_TASK_ID\nexec 2>>\"$shard.log\"\n\
             {} --shard \"$SLURM_ARRAY_TASK_ID/{shards}\" --json >\"$shard.$SLURM_JOB_ID\"\n\
             [ $? -le 2 ] && mv \"$shard.$SLURM_JOB_ID\" \"$shard.json\"\n",
            command.join(" ")
        );
        files::write(&submission.folder.join("job.sh"), script)?;
        Ok(Array {
            shards: vec![State::Unsent { tries: 0 }; shards],
            submission,
            last_answer: Instant::now(),
        })
    }

    fn file(&self, shard: usize, ending: &str) -> PathBuf {
        self.submission
            .folder
            .join(format!("shard-{shard}.{ending}"))
    }

    pub fn reports(&self) -> Vec<PathBuf> {
        (1..=self.shards.len())
            .map(|shard| self.file(shard, "json"))
            .collect()
    }

    /// Looks at the queue and the reports, and submits what is neither there nor done.
    pub fn advance(&mut self) -> Result<Progress, Diagnostic> {
        let mut progress = Progress::default();
        let queued = self.queue(&mut progress)?;
        for shard in 1..=self.shards.len() {
            let State::Sent { job, tries, gone } = self.shards[shard - 1].clone() else {
                continue;
            };
            let is_queued = queued
                .as_ref()
                .is_none_or(|queued| queued.contains(&(job.clone(), shard)));
            self.shards[shard - 1] = match gone {
                _ if is_report(&self.file(shard, "json")) => State::Done,
                _ if is_queued => State::Sent {
                    job,
                    tries,
                    gone: None,
                },
                Some(since) if since.elapsed() > FILE_DELAY && tries > self.submission.retries => {
                    return Err(self.give_up(shard, tries));
                }
                Some(since) if since.elapsed() > FILE_DELAY => State::Unsent { tries },
                _ => State::Sent {
                    job,
                    tries,
                    gone: gone.or(Some(Instant::now())),
                },
            };
        }
        progress.submitted = self.submit()?;
        progress.done = self
            .shards
            .iter()
            .filter(|state| **state == State::Done)
            .count();
        Ok(progress)
    }

    fn jobs(&self) -> BTreeSet<&str> {
        fn job(state: &State) -> Option<&str> {
            match state {
                State::Sent { job, .. } => Some(job),
                _ => None,
            }
        }
        self.shards.iter().filter_map(job).collect()
    }

    /// The jobs and shards that wait or run; `None` while the controller does not answer.
    fn queue(
        &mut self,
        progress: &mut Progress,
    ) -> Result<Option<BTreeSet<(String, usize)>>, Diagnostic> {
        let jobs = self.jobs().into_iter().collect::<Vec<_>>().join(",");
        if jobs.is_empty() {
            return Ok(None);
        }
        let listing = match slurm(Command::new("squeue").args([
            "--noheader",
            "--array",
            "--format=%F %K %t",
            "--jobs",
            &jobs,
        ]))? {
            Ok(listing) => listing,
            Err(complaint) if complaint.contains("Invalid job id") => String::new(),
            Err(_) if self.last_answer.elapsed() < SILENCE => return Ok(None),
            Err(complaint) => {
                return Err(
                    Diagnostic::error(format!("squeue keeps failing\n{complaint}"))
                        .help(format!("stop the jobs with: scancel {jobs}")),
                );
            }
        };
        self.last_answer = Instant::now();
        let task = |line: &str| {
            let mut fields = line.split_whitespace();
            let task = (fields.next()?.to_owned(), fields.next()?.parse().ok()?);
            progress.running += usize::from(fields.next() == Some("R"));
            Some(task)
        };
        Ok(Some(listing.lines().filter_map(task).collect()))
    }

    fn submit(&mut self) -> Result<Option<(String, Vec<usize>)>, Diagnostic> {
        let unsent: Vec<usize> = (1..=self.shards.len())
            .filter(|shard| matches!(self.shards[shard - 1], State::Unsent { .. }))
            .collect();
        if unsent.is_empty() {
            return Ok(None);
        }
        let list = unsent
            .iter()
            .map(usize::to_string)
            .collect::<Vec<_>>()
            .join(",");
        let mut sbatch = Command::new("sbatch");
        sbatch
            .args(["--parsable", "--job-name=setter", "--output=/dev/null"])
            .args(&self.submission.sbatch_args);
        sbatch
            .arg(format!("--array={list}"))
            .arg(self.submission.folder.join("job.sh"));
        let answer = slurm(&mut sbatch)?.map_err(|complaint| {
            Diagnostic::error(format!("sbatch refused the job\n{complaint}"))
                .help("pass it options after `--`")
        })?;
        let job = answer
            .lines()
            .last()
            .and_then(|line| line.split(';').next())
            .unwrap_or_default()
            .to_owned();
        for state in &mut self.shards {
            if let State::Unsent { tries } = *state {
                *state = State::Sent {
                    job: job.clone(),
                    tries: tries + 1,
                    gone: None,
                };
            }
        }
        Ok(Some((job, unsent)))
    }

    fn give_up(&self, shard: usize, tries: u32) -> Diagnostic {
        // The other shards' results are of no use without this one.
        let _ = slurm(Command::new("scancel").args(self.jobs()));
        let log = self.file(shard, "log");
        let said = files::read_text(&log).unwrap_or_default();
        Diagnostic::error(format!("shard {shard} was lost {tries} times\n{said}").trim_end())
            .in_file(log)
            .help("every node needs this folder and setter at the same paths; ask for more time or memory after `--`")
    }
}

fn is_report(path: &Path) -> bool {
    Report::load(path).is_ok()
}
