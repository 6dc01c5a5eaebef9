//! Runs a built program on data. Generating, validating, solving and checking are all this.
//!
//! A dialogue, with all of its parties, is one run and one record.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use serde::{Deserialize, Serialize, Serializer};

use super::cache::Cache;
use super::{
    Data, Demand, Digest, Done, Engine, Executable, Operation, Parts, Record, Series, Worker,
};
use crate::files;
use crate::program::Variables;
use crate::sandbox::{self, Limits, Outcome, Partner, Wiring, machine};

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
    /// Of the files that the program leaves, those are kept whose path starts with one of these.
    pub collect: Vec<String>,
    /// Another number makes it another run, though all else is the same.
    pub attempt: u32,
    /// Run with nothing beside it.
    pub alone: bool,
    /// Start in a later second than now, so that a seed taken from the clock shows.
    pub next_second: bool,
    /// In a dialogue: how the programs reach each other, and how many copies of the partner run.
    pub wiring: Wiring,
    /// In a dialogue on pipes: keep what was said as `stdout`.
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
    /// The words that start another program, which the run is then allowed to.
    #[serde(serialize_with = "by_its_key")]
    Command(Arc<Executable>),
}

fn by_its_key<S: Serializer>(executable: &Arc<Executable>, to: S) -> Result<S::Ok, S::Error> {
    executable.parts.digest().serialize(to)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub outcome: Outcome,
    pub stdout: Data,
    pub files: BTreeMap<String, Data>,
    /// One for each copy of the partner.
    pub partners: Vec<Partner>,
    pub(super) lasting: bool,
    /// Where a program failed: the libraries that were installed then. No key can name one that
    /// was missing, so the run counts only for as long as these stay the same.
    pub(super) installed: Option<Digest>,
}

impl Run {
    fn has_failure(&self) -> bool {
        // 42 and 43 are verdicts, with which no loader or interpreter ends.
        let fails = |own: &Outcome| own.exceeded.is_none() && !own.exited_with(&[0, 42, 43]);
        fails(&self.outcome) || self.partners.iter().any(|partner| fails(&partner.outcome))
    }
}

impl Call {
    /// What sets it apart from the other runs of its series.
    fn key(&self) -> Digest {
        let files = self.files.iter().map(|(name, data)| (name, data.digest()));
        let data = (self.stdin.as_ref().map(Data::digest), Vec::from_iter(files));
        let dialogue = (self.wiring, self.transcript, self.accepting);
        let attempt = (self.attempt, self.alone);
        Digest::of(&(&self.args, data, &self.collect, attempt, dialogue))
    }

    /// A stamp of the libraries that its programs can find.
    fn installed(&self, (main, partner): &(Launch, Option<Launch>)) -> Digest {
        let mut programs = vec![&main.executable];
        programs.extend(partner.iter().map(|partner| &partner.executable));
        for arg in &self.args {
            if let Arg::Command(executable) = arg {
                programs.push(executable);
            }
        }
        let stamps = programs.iter().map(|own| own.toolchain.installed.stamp());
        Digest::of(&Vec::from_iter(stamps))
    }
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
fn machine_kind() -> String {
    const NAMING: [&str; 5] = [
        "cpu family",
        "model",
        "model name",
        "CPU implementer",
        "CPU part",
    ];
    if let Ok(kind) = std::env::var("SETTER_MACHINE") {
        return kind;
    }
    let info = File::open("/proc/cpuinfo").and_then(|file| files::head(file, 1024));
    let mut model = String::new();
    for line in String::from_utf8_lossy(&info.unwrap_or_default()).lines() {
        if let Some((name, value)) = line.split_once(':')
            && NAMING.contains(&name.trim())
        {
            model += value;
        }
    }
    if model.is_empty() {
        model = rustix::system::uname().nodename().to_string_lossy().into();
    }
    format!("{} {model}", std::env::consts::ARCH)
}

impl Launch {
    fn parts(&self, mut parts: Parts) -> Parts {
        let limits = (&self.limits, self.executable.language.extra_memory);
        parts = parts.with_all(&self.executable.parts);
        parts = parts.with("the limits", &limits);
        for (name, value) in &self.env {
            parts = parts.with(format!("the constant {name}"), value);
        }
        let shell_limits = machine::shell_limits_in_reach(&self.limits);
        if !shell_limits.is_empty() {
            parts = parts.with("the shell's limits", &shell_limits);
        }
        if self.measured {
            static MACHINE: LazyLock<Digest> = LazyLock::new(|| {
                let protections = sandbox::protections().into_iter();
                let enforced: Vec<bool> = protections.map(|own| own.missing.is_none()).collect();
                Digest::of(&(machine_kind(), enforced))
            });
            parts = parts.with_digest("the machine", *MACHINE);
        }
        parts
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
        let mut parts = main.parts(Parts::new("run"));
        if let Some(partner) = &partner {
            parts = partner.parts(parts);
        }
        Runner {
            series: self.series(label, parts, remember),
            launches: Arc::new((main, partner)),
        }
    }

    pub async fn run(&self, runner: &Runner, subject: &str, call: &Call) -> io::Result<Done<Run>> {
        let key = call.key();
        if let Some(done) = self.recall::<Run>(&runner.series, key)
            && (done.value.installed).is_none_or(|then| then == call.installed(&runner.launches))
        {
            return Ok(done);
        }
        let value = Box::pin(self.run_anew(runner, key, subject, call.clone())).await?;
        Ok(Done {
            value,
            cached: false,
        })
    }

    async fn run_anew(
        &self,
        runner: &Runner,
        key: Digest,
        subject: &str,
        call: Call,
    ) -> io::Result<Run> {
        let launches = runner.launches.clone();
        let (main, partner) = &*launches;
        let mut demand = Demand::reading(call.data().map(Data::len).sum());
        demand.duration += call.head_start;
        demand.alone = call.alone;
        if main.measured {
            demand.memory += main.limits.memory;
        }
        if let Some(partner) = partner.as_ref().filter(|partner| partner.measured) {
            demand.memory += partner.limits.memory * call.wiring.copies() as u64;
        }
        // A fork's time and memory are not those of a run, so they are never kept.
        let may_fork = self.forks && partner.is_none() && runner.series.journal.is_none();
        let work = move |worker: &mut Worker| {
            let (main, partner) = &*launches;
            if may_fork && let Some(run) = call.fork(worker, main) {
                return Ok(run);
            }
            let mut run = call.carry_out(worker, main, partner.as_ref())?;
            if run.has_failure() {
                run.installed = Some(call.installed(&launches));
            }
            Ok(run)
        };
        let operation = Operation::new(key, subject, demand);
        self.execute(&runner.series, operation, work).await
    }
}
