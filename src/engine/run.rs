//! Runs a built program on data. Generating, validating, solving and checking are all this.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::cache::Cache;
use super::command::Setting;
use super::data::DataWriter;
use super::{
    Data, Demand, Digest, Done, Engine, Executable, Operation, Parts, Record, Series, Worker,
};
use crate::files;
use crate::program::Variables;
use crate::sandbox::{self, Exit, Job, Limit, Limits, Outcome, Stdin};

/// A program, with all that stays the same between its runs.
#[derive(Clone, Debug)]
pub struct Launch {
    pub executable: Arc<Executable>,
    pub env: Variables,
    pub limits: Limits,
    /// Whether its time and memory are judged, and so belong to this kind of machine.
    pub measured: bool,
}

/// A series of runs of one program, or of dialogues between it and a partner.
pub struct Runner {
    series: Series,
    launches: Arc<(Launch, Option<Launch>)>,
}

/// What differs between runs.
#[derive(Clone, Default)]
pub struct Call {
    pub args: Vec<Arg>,
    pub stdin: Option<Data>,
    /// Placed in the program's folder. A name that ends in `/` is an empty folder.
    pub files: Vec<(String, Data)>,
    pub collect: Collect,
    /// Another number makes it another run, though all else is the same.
    pub attempt: u32,
    /// Run with nothing beside it.
    pub alone: bool,
    /// Start in a later second than now, so that a seed taken from the clock shows.
    pub next_second: bool,
    /// In a dialogue: keep what was said as `stdout`.
    pub transcript: bool,
    /// In a dialogue: the exit statuses after which the partner may go on.
    pub accepting: &'static [i32],
    /// Added to the guess of its duration, which decides what starts first.
    pub head_start: Duration,
}

#[derive(Clone, Debug, Serialize)]
pub enum Arg {
    Text(String),
    /// The absolute path of this name in the program's folder.
    Path(&'static str),
}

/// Which files to keep of those that the program leaves.
#[derive(Clone, Debug, Default, Serialize)]
pub enum Collect {
    #[default]
    Nothing,
    /// Those whose path starts with one of these.
    Under(Vec<String>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub outcome: Outcome,
    pub stdout: Data,
    pub files: BTreeMap<String, Data>,
    pub partner: Option<Partner>,
    lasting: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Partner {
    pub outcome: Outcome,
    /// Whether the main program ended without having seen the partner's end.
    pub outlived: bool,
}

impl Record for Run {
    fn attach(&mut self, cache: &Cache) -> bool {
        self.stdout.attach(cache) && self.files.values_mut().all(|file| file.attach(cache))
    }

    fn is_lasting(&self) -> bool {
        self.lasting
    }
}

/// What measurements are comparable within: `SETTER_MACHINE`, or else the processor's model.
fn machine_kind() -> &'static str {
    static KIND: LazyLock<String> = LazyLock::new(|| {
        std::env::var("SETTER_MACHINE").unwrap_or_else(|_| {
            let info = File::open("/proc/cpuinfo")
                .and_then(|file| files::head(file, 1024))
                .unwrap_or_default();
            let info = String::from_utf8_lossy(&info);
            let fields = info.lines().filter_map(|line| line.split_once(':'));
            let naming = [
                "cpu family",
                "model",
                "model name",
                "CPU implementer",
                "CPU part",
            ];
            let model: Vec<&str> = fields
                .filter(|(name, _)| naming.contains(&name.trim()))
                .map(|(_, value)| value.trim())
                .collect();
            let system = rustix::system::uname();
            let model = if model.is_empty() {
                system.nodename().to_string_lossy().into_owned()
            } else {
                model.join(" ")
            };
            format!("{} {model}", std::env::consts::ARCH)
        })
    });
    &KIND
}

impl Launch {
    fn parts(&self, mut parts: Parts) -> Parts {
        let Limits {
            cpu,
            wall,
            memory,
            output,
        } = self.limits;
        parts = parts.with_all(&self.executable.parts).with(
            "the limits",
            &(
                cpu,
                wall,
                memory,
                self.executable.language.extra_memory,
                output,
            ),
        );
        for (name, value) in &self.env {
            parts = parts.with(format!("the constant {name}"), value);
        }
        if self.measured {
            static CONFINEMENT: LazyLock<Vec<bool>> = LazyLock::new(|| {
                sandbox::protections()
                    .iter()
                    .map(|protection| protection.missing.is_none())
                    .collect()
            });
            parts = parts.with("the machine", &(machine_kind(), &*CONFINEMENT));
        }
        parts
    }

    /// Tracebacks name the cache's folders, which mean nothing to a setter and differ between runs.
    fn without_paths(&self, mut outcome: Outcome, dir: &Path) -> Outcome {
        if outcome.stderr.contains('/') {
            for folder in [&self.executable.folder, dir] {
                outcome.stderr = outcome
                    .stderr
                    .replace(&format!("{}/", folder.display()), "");
            }
        }
        outcome
    }

    fn job(&self, dir: &Path) -> Job {
        let Executable {
            language,
            toolchain,
            folder,
            placeholders,
            ..
        } = &*self.executable;
        let mut job = placeholders.job(
            &language.run,
            &Setting {
                language,
                toolchain,
                build: folder,
                dir,
                limits: &self.limits,
            },
        );
        job.env.extend(
            self.env
                .iter()
                .map(|(name, value)| (name.into(), value.into())),
        );
        job
    }
}

impl Runner {
    pub fn launch(&self) -> &Launch {
        &self.launches.0
    }
}

impl Engine {
    /// With a `partner`, each run is a dialogue; arguments and files are those of `main`.
    pub fn runner(
        &self,
        label: String,
        main: Launch,
        partner: Option<Launch>,
        remember: bool,
    ) -> Runner {
        let parts = partner
            .iter()
            .fold(main.parts(Parts::new("run")), |parts, partner| {
                partner.parts(parts)
            });
        Runner {
            series: self.series(label, parts, remember),
            launches: Arc::new((main, partner)),
        }
    }

    pub async fn run(&self, runner: &Runner, subject: &str, call: Call) -> io::Result<Done<Run>> {
        let files: Vec<_> = call
            .files
            .iter()
            .map(|(name, data)| (name, data.digest()))
            .collect();
        let stdin = call.stdin.as_ref().map(Data::digest);
        let key = Digest::of(&(
            &call.args,
            stdin,
            files,
            &call.collect,
            call.attempt,
            call.alone,
            call.transcript,
            call.accepting,
        ));
        let (main, partner) = &*runner.launches;
        let judged = partner
            .iter()
            .chain([main])
            .filter(|launch| launch.measured);
        let demand = Demand {
            duration: Demand::reading(call.data().map(Data::len).sum()).duration + call.head_start,
            memory: judged.map(|launch| launch.limits.memory).sum(),
            alone: call.alone,
        };
        let prepare = || {
            let launches = runner.launches.clone();
            move |worker: &mut Worker| {
                let run = call.carry_out(worker, &launches.0, launches.1.as_ref());
                let used = &worker.folders[..1 + usize::from(launches.1.is_some())];
                used.iter()
                    .try_for_each(|folder| sandbox::empty_folder(folder))?;
                run
            }
        };
        self.perform(
            &runner.series,
            Operation {
                key,
                subject,
                demand,
            },
            prepare,
        )
        .await
    }
}

/// Whether a run may have failed for a reason that no key holds.
fn is_accident(outcome: &Outcome) -> bool {
    const MISSING_LIBRARY: [&str; 4] = [
        "ModuleNotFoundError",
        "ImportError",
        "Cannot find module",
        "error while loading shared",
    ];
    match (outcome.exceeded, outcome.exit) {
        // A program that was not idle, yet ran out of wall time, was held up by the machine.
        (Some(Limit::Wall), _) => outcome.cpu * 20 > outcome.wall,
        (Some(_), _) | (None, Exit::Code(0)) => false,
        (None, exit) => {
            exit == Exit::Signal(libc::SIGKILL)
                || MISSING_LIBRARY
                    .iter()
                    .any(|sign| outcome.stderr.contains(sign))
        }
    }
}

impl Call {
    fn data(&self) -> impl Iterator<Item = &Data> {
        self.stdin
            .iter()
            .chain(self.files.iter().map(|(_, data)| data))
    }

    fn carry_out(
        &self,
        worker: &mut Worker,
        main: &Launch,
        partner: Option<&Launch>,
    ) -> io::Result<Run> {
        let Worker {
            launcher,
            cache,
            folders,
            store,
        } = worker;
        let mut job = main.job(&folders[0]);
        job.command.extend(self.args.iter().map(|arg| match arg {
            Arg::Text(text) => text.into(),
            Arg::Path(name) => folders[0].join(name).into_os_string(),
        }));
        self.place_files(&mut job)?;
        if self.next_second {
            let now = SystemTime::now()
                .duration_since(SystemTime::UNIX_EPOCH)
                .unwrap_or_default();
            std::thread::sleep(Duration::from_millis(1010 - u64::from(now.subsec_millis())));
        }
        let mut stdout = DataWriter::new(cache, *store);
        let (outcome, partner) = if let Some(partner) = partner {
            let dialogue = launcher.interact_accepting(
                &partner.job(&folders[1]),
                &job,
                self.transcript,
                self.accepting,
            )?;
            io::Write::write_all(&mut stdout, &dialogue.transcript)?;
            (
                dialogue.interactor,
                Some(Partner {
                    outcome: partner.without_paths(dialogue.solution, &folders[1]),
                    outlived: dialogue.interactor_ended_first,
                }),
            )
        } else {
            let stdin = self.stdin.as_ref().and_then(|data| {
                data.in_memory()
                    .map(Stdin::Bytes)
                    .or(data.path().map(Stdin::File))
            });
            (
                launcher.run(&job, stdin.unwrap_or(Stdin::Empty), &mut stdout)?,
                None,
            )
        };
        self.data().try_for_each(Data::check_unchanged)?;
        let outcome = main.without_paths(outcome, &job.dir);
        let mut files = BTreeMap::new();
        for (name, path) in self.left_files(&job.dir) {
            let mut writer = DataWriter::new(cache, *store);
            io::copy(&mut File::open(path)?, &mut writer)?;
            files.insert(name, writer.finish()?);
        }
        let is_sound = !is_accident(&outcome)
            && partner
                .as_ref()
                // A solution that outlives a rejection is killed on purpose.
                .filter(|partner| !partner.outlived || outcome.exited_with(self.accepting))
                .is_none_or(|partner| !is_accident(&partner.outcome));
        let lasting = is_sound && (main.measured || outcome.exceeded.is_none());
        Ok(Run {
            outcome,
            stdout: stdout.finish()?,
            files,
            partner,
            lasting,
        })
    }

    fn place_files(&self, job: &mut Job) -> io::Result<()> {
        for (name, data) in &self.files {
            let path = job.dir.join(name);
            if let Some((folder, _)) = name.rsplit_once('/') {
                fs::create_dir_all(job.dir.join(folder))?;
            }
            match data.path() {
                _ if name.ends_with('/') => {}
                // The sandbox keeps the target read-only; a file in a folder is the program's to change.
                Some(stored) if !name.contains('/') => {
                    std::os::unix::fs::symlink(stored, path)?;
                    job.read.push(stored.to_owned());
                }
                _ => data.copy_to(&mut File::create(path)?)?,
            }
        }
        Ok(())
    }

    /// Only regular files count, so that a link cannot make us read on a program's behalf.
    fn left_files(&self, dir: &Path) -> Vec<(String, std::path::PathBuf)> {
        let Collect::Under(prefixes) = &self.collect else {
            return Vec::new();
        };
        let files = walkdir::WalkDir::new(dir)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        let named = files.filter_map(|entry| {
            Some((
                entry.path().strip_prefix(dir).ok()?.to_str()?.to_owned(),
                entry.into_path(),
            ))
        });
        named
            .filter(|(name, _)| prefixes.iter().any(|prefix| name.starts_with(prefix)))
            .collect()
    }
}
