//! `setter doctor`

use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use futures::executor::block_on;
use rustix::time::{ClockId, clock_gettime};
use serde::Serialize;

use super::session::{Common, Session};
use super::{Exit, Outcome, console};
use crate::engine::{self, BuildFailure, Engine, join_all};
use crate::program::config::Language;
use crate::read;
use crate::sandbox::{self, Job, Launcher, Limits, Protection, Stdin};
use crate::units::{MIB, count, show_number, show_size};
use crate::write::terminal::{BAD, BOLD, DIM, DOUBTFUL, GOOD, Table, paint, plain_line};

const CLOCK_SAMPLES: usize = 20;
/// Beyond this spread, a solution near the time limit may get either verdict.
const STEADY_PERCENT: f64 = 10.0;

/// Show the compilers found, the protections in force and how noisy the clock is
#[derive(clap::Args)]
#[command(
    after_help = "The languages are those that apply in the working directory. It exits with 1 \
                  only if no program can be run at all.

Example:
  setter doctor"
)]
pub struct Args {
    /// Print the findings as JSON, and nothing else
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Checkup {
    languages: Vec<Installation>,
    protections: Vec<Protection>,
    /// Why a trial run failed, if it did.
    sandbox_error: Option<String>,
    cores: usize,
    available_memory: u64,
    clock: Clock,
}

#[derive(Serialize)]
struct Installation {
    id: String,
    name: String,
    path: Option<String>,
    version: Option<String>,
    /// What to do about it.
    missing: Option<String>,
}

/// The CPU time of one piece of work, repeated.
#[derive(Serialize)]
struct Clock {
    fastest_ms: f64,
    /// Leaving out the slowest tenth.
    slowest_ms: f64,
    spread_percent: f64,
}

pub fn run(args: Args) -> Outcome {
    let config = read::config_for(Path::new("."))?;
    let session = Session::quiet(&Common::default(), [])?;
    let languages = (config.languages.iter())
        .filter(|language| !language.extensions.is_empty())
        .map(|language| find(&session.engine, language));
    let checkup = Checkup {
        languages: block_on(join_all(languages)),
        protections: sandbox::protections(),
        sandbox_error: try_sandbox().err().map(|error| error.to_string()),
        cores: engine::cores(),
        available_memory: sandbox::available_memory(),
        clock: measure_clock(),
    };
    if args.json {
        console::print_json(&checkup)?;
    } else {
        console::print(&checkup.render());
    }
    Ok(Exit::holds_if(checkup.sandbox_error.is_none()))
}

async fn find(engine: &Engine, language: &Language) -> Installation {
    let toolchain = engine.toolchain(language).await;
    let tool = toolchain.as_ref().ok().and_then(|all| all.tools.first());
    Installation {
        id: language.id.clone(),
        name: language.name.clone(),
        path: tool.map(|tool| tool.path.to_string_lossy().into_owned()),
        version: tool.map(|tool| tool.short_version().to_owned()),
        missing: toolchain.err().map(|failure| match failure {
            BuildFailure::Missing { tool, install } => format!("no {tool}: {install}"),
            BuildFailure::Rejected(message) | BuildFailure::Internal(message) => message,
        }),
    }
}

fn try_sandbox() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    let job = Job {
        command: ["/bin/sh", "-c", ": > trial"].map(Into::into).into(),
        env: Vec::new(),
        dir: folder.path().to_owned(),
        read: Vec::new(),
        limits: Limits {
            cpu: Duration::from_secs(5),
            wall: Duration::from_secs(10),
            memory: 256 * MIB,
            output: MIB,
        },
        is_counted: false,
    };
    let outcome = Launcher::new().run(job, Stdin::Empty, &mut std::io::sink())?;
    if !folder.path().join("trial").exists() {
        let message = format!("/bin/sh ended with {}: {}", outcome.exit, outcome.stderr);
        return Err(std::io::Error::other(message));
    }
    Ok(())
}

/// Times the hashing of more memory than a core has cache for, as neighbours disturb that most.
fn measure_clock() -> Clock {
    let now = || {
        let time = clock_gettime(ClockId::ThreadCPUTime);
        time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6
    };
    let data = vec![1u8; 16 << 20];
    let sample = || {
        let start = now();
        black_box(blake3::hash(black_box(&data)));
        now() - start
    };
    let mut times: Vec<f64> = (0..CLOCK_SAMPLES).map(|_| sample()).collect();
    times.sort_by(f64::total_cmp);
    let (fastest_ms, slowest_ms) = (times[0], times[CLOCK_SAMPLES * 9 / 10 - 1]);
    Clock {
        fastest_ms,
        slowest_ms,
        spread_percent: (slowest_ms - fastest_ms) / fastest_ms.max(1e-3) * 100.0,
    }
}

impl Checkup {
    fn render(&self) -> String {
        let sections = [
            ("Languages", self.render_languages()),
            ("Protections", self.render_protections()),
            ("Machine", self.render_machine()),
        ];
        let sections = sections.map(|(title, body)| format!("{}\n{body}", paint(BOLD, title)));
        sections.join("\n")
    }

    fn render_languages(&self) -> String {
        let mut table = Table::default();
        for language in &self.languages {
            let text = |text: &Option<String>| plain_line(text.as_deref().unwrap_or_default());
            let (state, detail) = match language.missing {
                Some(_) => (paint(DOUBTFUL, "missing"), text(&language.missing)),
                None => (
                    paint(GOOD, "found"),
                    format!(
                        "{}  {}",
                        text(&language.version),
                        paint(DIM, text(&language.path))
                    ),
                ),
            };
            table.push([plain_line(&language.name), state, detail]);
        }
        table.render()
    }

    fn render_protections(&self) -> String {
        let mut table = Table::default();
        for protection in &self.protections {
            let (state, detail) = match &protection.missing {
                Some(why) => (paint(BAD, "not enforced"), why.clone()),
                None => (paint(GOOD, "enforced"), protection.guards.to_owned()),
            };
            table.push([protection.name.to_owned(), state, detail]);
        }
        if let Some(error) = &self.sandbox_error {
            table.push([
                "a trial run".into(),
                paint(BAD, "failed"),
                plain_line(error),
            ]);
        }
        table.render()
    }

    fn render_machine(&self) -> String {
        let spread = self.clock.spread_percent;
        let measured = format!(
            "the same work's CPU time varies by {}%",
            show_number(spread, 0)
        );
        let clock = if spread <= STEADY_PERCENT {
            format!("{}: {measured}", paint(GOOD, "steady"))
        } else {
            let advice = "choose time limits on a quieter machine";
            format!("{}: {measured}; {advice}", paint(DOUBTFUL, "noisy"))
        };
        let memory = show_size(self.available_memory / MIB * MIB);
        let mut table = Table::default();
        table.push([
            "size".into(),
            format!("{}, {memory} of free memory", count(self.cores, "core")),
        ]);
        table.push(["clock".into(), clock]);
        table.render()
    }
}
