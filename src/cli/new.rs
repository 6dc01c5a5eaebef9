//! `setter new`

use std::path::{Path, PathBuf};

use super::session::{Common, Session};
use super::{Exit, Failure, Outcome, console};
use crate::read;
use crate::scaffold::{self, Language, ProblemKind};
use crate::snapshot::Policy;
use crate::verify::Options;
use crate::write::terminal::plain_line;

/// Start a small problem that verifies as it is, or a contest
#[derive(clap::Args)]
#[command(after_help = "Examples:
  setter new problems/towers
  setter new problems/guess --kind interactive --language python
  setter new --contest spring-cup")]
pub struct Args {
    /// A folder that is new or empty; for a contest, any folder [default there: the working directory]
    #[arg(value_name = "DIR", required_unless_present = "contest")]
    folder: Option<PathBuf>,
    /// The kind of task
    #[arg(long, value_enum, ignore_case = true, default_value_t = ProblemKind::Standard)]
    kind: ProblemKind,
    /// The language of all of its programs
    #[arg(long, value_enum, ignore_case = true, alias = "lang", default_value_t = Language::Cpp)]
    language: Language,
    /// Add setter.toml, a CI file, a first problem if there is none and, where Cargo is installed,
    /// the `cargo test` hook
    #[arg(long)]
    contest: bool,
    /// Where the `cargo test` hook gets setter from: a git URL or a folder [default: where this one was built]
    #[arg(long, value_name = "URL", requires = "contest")]
    setter_source: Option<String>,
}

pub fn run(args: Args) -> Outcome {
    let folder = args.folder.clone().unwrap_or_else(|| ".".into());
    if !args.contest {
        return problem(&args, &folder);
    }
    for (name, is_new) in scaffold::contest(&folder, args.setter_source.as_deref())? {
        console::print(&format!(
            "{} {}\n",
            if is_new { "wrote" } else { "kept your" },
            plain_line(&folder.join(name).to_string_lossy())
        ));
    }
    if folder.join("Cargo.toml").exists() && !folder.join(scaffold::HOOK).exists() {
        console::print(
            "for `cargo test`, add the hook that the manual shows to your Cargo project\n",
        );
    }
    if read::discover(std::slice::from_ref(&folder)).is_ok() {
        return Ok(Exit::Holds);
    }
    problem(&args, &folder.join("problems/example"))
}

fn problem(args: &Args, folder: &Path) -> Outcome {
    scaffold::problem(folder, args.kind, args.language)?;
    let shown = plain_line(&folder.to_string_lossy());
    console::print(&format!("wrote {shown}\n"));
    verify_and_accept(folder)?;
    console::print(&format!(
        "it verifies; now edit {shown}/problem.toml, with `setter watch {shown}` running\n"
    ));
    Ok(Exit::Holds)
}

fn verify_and_accept(folder: &Path) -> Result<(), Failure> {
    let found = read::discover(&[folder.to_owned()])?;
    let session = Session::start(&Common::default(), [&found[0].site.boundary])?;
    let options = Options {
        snapshot: Policy::Accept,
        ..Options::default()
    };
    session.require_verified(&found, options).map(drop)
}
