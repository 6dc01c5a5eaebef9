//! Runs the shards of a verify as a Slurm job array, and submits again those that get lost.
//!
//! A shard is lost once its job has failed, or has ended and its report is overdue. A job is always
//! known together with its cluster, as the same number is somebody else's job on another.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::diagnostic::Diagnostic;
use crate::files;
use crate::report::Report;
use crate::units::shell_word;

/// A file written on a node may take this long to show here: by default, NFS remembers for up to
/// 60 s that a file was not there.
const FILE_DELAY: Duration = Duration::from_secs(120);
/// The codes of squeue for a job that ended before it could write its report.
const FAILED: [&str; 8] = ["BF", "CA", "DL", "F", "NF", "OOM", "PR", "TO"];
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
    /// `gone` is when its job was first seen to have ended.
    Sent {
        job: Job,
        tries: u32,
        gone: Option<Instant>,
    },
    Done,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Job {
    pub number: String,
    /// `None` for the local one.
    cluster: Option<String>,
}

/// The state code of each shard that Slurm still knows, by its job and its number.
type Queue = BTreeMap<(Job, usize), String>;

impl Job {
    /// The option that makes a Slurm command ask this job's cluster.
    fn cluster_option(&self) -> Option<String> {
        Some(format!("--clusters={}", self.cluster.as_ref()?))
    }

    /// The words of the command that stops it.
    pub fn scancel(&self) -> Vec<String> {
        let mut words = vec!["scancel".to_owned()];
        words.extend(self.cluster_option());
        words.push(self.number.clone());
        words
    }
}

/// What one look at the queue found.
#[derive(Default)]
pub struct Progress {
    pub done: usize,
    pub running: usize,
    /// The job that was just submitted, with its shards.
    pub submitted: Option<(Job, Vec<usize>)>,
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
        let quote = |word: &OsStr| shell_word(&word.to_string_lossy());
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
        if let Some(queue) = self.queue()? {
            progress.running = queue.values().filter(|code| *code == "R").count();
            for shard in 1..=self.shards.len() {
                self.update(shard, &queue)?;
            }
        }
        progress.submitted = self.submit()?;
        progress.done = self
            .shards
            .iter()
            .filter(|state| **state == State::Done)
            .count();
        Ok(progress)
    }

    fn update(&mut self, shard: usize, queue: &Queue) -> Result<(), Diagnostic> {
        let State::Sent { job, tries, gone } = self.shards[shard - 1].clone() else {
            return Ok(());
        };
        if Report::load(&self.file(shard, "json")).is_ok() {
            self.shards[shard - 1] = State::Done;
            return Ok(());
        }
        let code = queue.get(&(job.clone(), shard)).map(String::as_str);
        let gone = match code {
            None | Some("CD") => Some(gone.unwrap_or_else(Instant::now)),
            Some(_) => None,
        };
        let is_lost = code.is_some_and(|code| FAILED.contains(&code))
            || gone.is_some_and(|since| since.elapsed() > FILE_DELAY);
        self.shards[shard - 1] = if !is_lost {
            State::Sent { job, tries, gone }
        } else if tries <= self.submission.retries {
            State::Unsent { tries }
        } else {
            return Err(self.give_up(shard, tries));
        };
        Ok(())
    }

    fn jobs(&self) -> BTreeSet<Job> {
        let mut jobs = BTreeSet::new();
        for state in &self.shards {
            if let State::Sent { job, .. } = state {
                jobs.insert(job.clone());
            }
        }
        jobs
    }

    /// `None` while a controller does not answer.
    fn queue(&mut self) -> Result<Option<Queue>, Diagnostic> {
        let mut queue = Queue::new();
        for job in self.jobs() {
            // Asking for a job by its number fails once Slurm has forgotten it.
            let mut squeue = Command::new("squeue");
            squeue.args(["--me", "--all", "--states=all", "--array", "--noheader"]);
            squeue.arg("--format=%F %K %t").args(job.cluster_option());
            // The user's own filters must not hide a job.
            for (name, _) in std::env::vars_os() {
                if name.as_bytes().starts_with(b"SQUEUE_") {
                    squeue.env_remove(name);
                }
            }
            let listing = match slurm(&mut squeue)? {
                Ok(listing) => listing,
                Err(_) if self.last_answer.elapsed() < SILENCE => return Ok(None),
                Err(complaint) => {
                    let help = format!("stop the job with: {}", job.scancel().join(" "));
                    let message = format!("squeue keeps failing\n{complaint}");
                    return Err(Diagnostic::error(message).help(help));
                }
            };
            for line in listing.lines() {
                if let [number, shard, code] = line.split_whitespace().collect::<Vec<_>>()[..]
                    && number == job.number
                    && let Ok(shard) = shard.parse()
                {
                    queue.insert((job.clone(), shard), code.to_owned());
                }
            }
        }
        self.last_answer = Instant::now();
        Ok(Some(queue))
    }

    fn submit(&mut self) -> Result<Option<(Job, Vec<usize>)>, Diagnostic> {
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
            self.cancel();
            Diagnostic::error(format!("sbatch refused the job\n{complaint}"))
                .help("pass it options after `--`")
        })?;
        let mut fields = answer.lines().last().unwrap_or_default().split(';');
        let job = Job {
            number: fields.next().unwrap_or_default().to_owned(),
            cluster: fields.next().map(str::to_owned),
        };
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

    /// Stops all jobs, as their results are of no use without those of every shard.
    fn cancel(&self) {
        for job in self.jobs() {
            let _ = slurm(Command::new("scancel").args(&job.scancel()[1..]));
        }
    }

    fn give_up(&self, shard: usize, tries: u32) -> Diagnostic {
        self.cancel();
        let log = self.file(shard, "log");
        let said = files::read_text(&log).unwrap_or_default();
        Diagnostic::error(format!("shard {shard} was lost {tries} times\n{said}").trim_end())
            .in_file(log)
            .help("every node needs this folder and setter at the same paths; ask for more time or memory after `--`")
    }
}
