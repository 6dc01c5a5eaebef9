//! `setter review`

use std::io;
use std::path::PathBuf;

use super::{Exit, Outcome, console};
use crate::read;
use crate::snapshot::Pending;
use crate::write::terminal::{self, BOLD, paint, plain_line};

/// Step through pending snapshots, accepting or rejecting each
#[derive(clap::Args)]
#[command(after_help = "Examples:
  setter review
  setter review problems/a --accept")]
pub struct Args {
    /// Problems or folders of problems [default: the working directory]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Accept all without asking
    #[arg(long, conflicts_with = "reject")]
    accept: bool,
    /// Reject all without asking
    #[arg(long)]
    reject: bool,
}

#[derive(Clone, Copy)]
enum Choice {
    Accept,
    Reject,
    Skip,
    Quit,
}

pub fn run(args: Args) -> Outcome {
    let found = read::discover(&args.paths)?;
    let pending: Vec<Pending> = found
        .iter()
        .flat_map(|found| Pending::in_problem(&found.site.folder))
        .collect();
    let (mut accepted, mut rejected) = (0, 0);
    for (index, snapshot) in pending.iter().enumerate() {
        let heading = format!(
            "{} ({} of {})",
            plain_line(&snapshot.path().to_string_lossy()),
            index + 1,
            pending.len()
        );
        console::print(&format!(
            "{}\n{}\n",
            paint(BOLD, heading),
            terminal::diff(&snapshot.diff()?)
        ));
        match if args.accept {
            Choice::Accept
        } else if args.reject {
            Choice::Reject
        } else {
            ask()?
        } {
            Choice::Accept => accepted += snapshot.accept().map(|()| 1)?,
            Choice::Reject => rejected += snapshot.reject().map(|()| 1)?,
            Choice::Skip => {}
            Choice::Quit => break,
        }
    }
    let left = pending.len() - accepted - rejected;
    console::print(&match pending.len() {
        0 => "no snapshot is pending\n".into(),
        _ => format!("{accepted} accepted, {rejected} rejected, {left} still pending\n"),
    });
    Ok(Exit::holds_if(left == 0))
}

fn ask() -> io::Result<Choice> {
    loop {
        console::note("[a]ccept, [r]eject, [s]kip or [q]uit? ");
        let mut answer = String::new();
        if io::stdin().read_line(&mut answer)? == 0 {
            console::note("\n");
            return Ok(Choice::Quit);
        }
        match answer.trim().to_lowercase().as_str() {
            "a" | "accept" | "y" | "yes" => return Ok(Choice::Accept),
            "r" | "reject" | "n" | "no" => return Ok(Choice::Reject),
            "s" | "skip" => return Ok(Choice::Skip),
            "q" | "quit" => return Ok(Choice::Quit),
            _ => {}
        }
    }
}
