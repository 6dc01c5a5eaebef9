//! `setter time-limit`

use std::path::PathBuf;

use futures::executor::block_on;

use super::session::{self, Common, Session};
use super::{Exit, Failure, Outcome, console};
use crate::report::duration;
use crate::units::show_duration;
use crate::verify::time_limit::{self, Proposal};
use crate::write::terminal::{BAD, DIM, GOOD, Table, paint, plain_line};

/// Measure the solutions one run at a time, and propose a time limit
#[derive(clap::Args)]
#[command(after_help = "Example:
  setter time-limit problems/a --repeat 5")]
pub struct Args {
    problem: PathBuf,
    /// How often to measure each solution on its slowest tests
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=1000))]
    repeat: u32,
    /// Print the result as JSON, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args) -> Outcome {
    let problem = session::load_one(&args.problem)?;
    let session = Session::start(&args.common, [&problem.boundary])?;
    let proposal = block_on(time_limit::propose(&session.engine, &problem, args.repeat))
        .map_err(Failure::check)?;
    session.finish();
    if args.json {
        console::print_json(&proposal)?;
    } else {
        console::print(&render(&proposal));
    }
    Ok(Exit::holds_if(proposal.proposed_ms.is_some()))
}

fn render(proposal: &Proposal) -> String {
    let show = |milliseconds: f64| show_duration(duration(milliseconds));
    let mut table = Table::aligning_right([2, 3, 4]);
    table
        .push(["", "should be", "fastest", "median", "slowest", "on"].map(|head| paint(DIM, head)));
    for solution in &proposal.solutions {
        let times = &solution.times_ms;
        let [low, median, high] = [0, times.len() / 2, times.len() - 1].map(|run| {
            format!(
                "{}{}",
                if solution.stopped { ">" } else { "" },
                show(times[run])
            )
        });
        let should_be = if solution.too_slow {
            "too slow"
        } else {
            "in time"
        };
        table.push([
            plain_line(&solution.name),
            should_be.into(),
            low,
            median,
            high,
            plain_line(&solution.test),
        ]);
    }
    let at_most = proposal.at_most_ms.map_or(String::new(), |limit| {
        format!(", and the too-slow ones at most {}", show(limit))
    });
    let conclusion = match proposal.proposed_ms {
        Some(limit) if limit == proposal.current_ms => {
            paint(GOOD, format!("the limit of {} separates them", show(limit)))
        }
        Some(limit) => {
            paint(
                GOOD,
                format!("proposed: time = \"{}\"", show(limit).replace(' ', "")),
            ) + &format!(" (it is {} now)", show(proposal.current_ms))
        }
        None => {
            paint(BAD, "no limit separates them")
                + ": add larger tests, speed up the accepted solutions, or narrow the margins"
        }
    };
    format!(
        "{}\nwith their margins, the accepted solutions need at least {}{at_most}\n{conclusion}\n",
        table.render(),
        show(proposal.at_least_ms)
    )
}
