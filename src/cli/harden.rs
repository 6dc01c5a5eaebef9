//! `setter harden`

use std::path::PathBuf;
use std::time::Duration;

use anstyle::AnsiColor;

use super::search::{self, Course, Search};
use super::session;
use super::{Exit, Outcome, console};
use crate::problem::Kind;
use crate::search::Lab;
use crate::search::harden::{self, Hardened, Proposal, Survivor};
use crate::search::save;
use crate::units::{count, parse_duration, show_size};
use crate::verify::command_line;
use crate::write::terminal::{BOLD, DIM, paint, plain_line};

const SHOWN_GAPS: usize = 12;
const SHOWN_DIFF_LINES: usize = 12;

/// Find wrong solutions that the tests let through, and tests that stop them
///
/// Tries mutants of the accepted solutions and trivial answers, and searches for the bounds, answers
/// and near misses that the tests lack. The exit status is 1 if a right solution fails on a new
/// input, or if there are unsaved tests that stop a wrong one.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  setter harden problems/a
  setter harden problems/a --for 5m --save")]
pub struct Args {
    problem: PathBuf,
    /// How long to search, not counting builds
    #[arg(long = "for", value_name = "TIME", default_value = "60s", value_parser = parse_duration)]
    budget: Duration,
    /// Add the proposed tests to the problem, and verify it
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    course: Course,
}

pub fn run(args: Args) -> Outcome {
    let problem = session::load_one(&args.problem)?;
    if args.save {
        save::check_problem(&problem)?;
    }
    let search = Search::open(problem.clone(), &args.course)?;
    let hardened = search.run(|lab| harden::harden(lab, args.budget, search.seed))?;
    let (faults, is_sound) = faults(&search.lab, &hardened);
    let sections = [
        survivors(&hardened),
        lacks(&hardened),
        proposals(&hardened),
        faults,
        summary(&hardened, &search),
    ];
    console::print(&sections.concat());

    let sound = hardened
        .proposals
        .iter()
        .filter(|proposal| proposal.objection.is_none());
    let tests: Vec<_> = sound.map(|proposal| &proposal.test).collect();
    if args.save && !tests.is_empty() {
        return Ok(Exit::holds_if(
            search.save(&tests)? == Exit::Holds && is_sound,
        ));
    }
    if !tests.is_empty() {
        console::print(&format!(
            "To add such tests: {}\n",
            plain_line(&command_line("harden", &problem, ["--save"]))
        ));
    }
    let has_holes = hardened
        .survivors
        .iter()
        .any(|survivor| survivor.stopped_by.is_some())
        || hardened.trivial.iter().any(|&(_, is_stopped)| is_stopped);
    Ok(Exit::holds_if(is_sound && !has_holes))
}

/// Nothing where there are no `lines`.
fn section(heading: &str, lines: impl IntoIterator<Item = String>) -> String {
    let lines: String = lines
        .into_iter()
        .map(|line| format!("  {line}\n"))
        .collect();
    if lines.is_empty() {
        lines
    } else {
        format!("{}\n{lines}\n", paint(BOLD, heading))
    }
}

fn survivors(hardened: &Hardened) -> String {
    let (stopped, standing): (Vec<_>, Vec<_>) = hardened
        .survivors
        .iter()
        .partition(|survivor| survivor.stopped_by.is_some());
    let example = standing
        .iter()
        .find_map(|survivor| survivor.culprit.mutant.as_ref());
    let hint = example.map(|(mutant, _)| {
        format!(
            "To dismiss one for good, list it under [harden]: dismiss = [{:?}]",
            mutant.id
        )
    });
    let lines = |survivors: Vec<&Survivor>| {
        survivors
            .into_iter()
            .flat_map(|own| survivor(own, hardened))
            .collect::<Vec<_>>()
    };
    section("Pass the tests, and fail a new one", lines(stopped))
        + &section(
            "Not told apart",
            lines(standing)
                .into_iter()
                .chain(hint.map(|hint| paint(DIM, plain_line(&hint)))),
        )
}

fn survivor(survivor: &Survivor, hardened: &Hardened) -> Vec<String> {
    let culprit = &survivor.culprit;
    let mut heading = match &culprit.mutant {
        Some((mutant, _)) => format!(
            "{}, line {}: {} [{}]",
            culprit.solution,
            mutant.line,
            mutant.mistake.name(),
            mutant.id
        ),
        None => format!("{}, which is listed as wrong", culprit.solution),
    };
    heading.extend(
        survivor
            .stopped_by
            .map(|test| format!("; fails {}", hardened.proposals[test].test.stem)),
    );
    let diff = culprit
        .mutant
        .iter()
        .flat_map(|(_, diff)| diff.lines())
        .filter(|line| !line.starts_with("@@"));
    let cut = diff.clone().nth(SHOWN_DIFF_LINES).map(|_| "…");
    let coloured = diff.take(SHOWN_DIFF_LINES).chain(cut).map(|line| {
        let style = match line.chars().next() {
            Some('-') => AnsiColor::Red.on_default(),
            Some('+') => AnsiColor::Green.on_default(),
            _ => DIM,
        };
        format!(
            "  {}",
            paint(style, plain_line(&line.replace('\t', "    ")))
        )
    });
    [plain_line(&heading)].into_iter().chain(coloured).collect()
}

fn lacks(hardened: &Hardened) -> String {
    let trivial = hardened.trivial.iter().map(|(rule, is_stopped)| {
        plain_line(&format!(
            "{rule}: {}",
            if *is_stopped {
                "fails the new tests"
            } else {
                "not told apart"
            }
        ))
    });
    let more = hardened
        .gaps
        .len()
        .checked_sub(SHOWN_GAPS)
        .filter(|&more| more > 0)
        .map(|more| format!("… and {more} more"));
    let gaps = hardened
        .gaps
        .iter()
        .take(SHOWN_GAPS)
        .map(|gap| plain_line(gap))
        .chain(more);
    section("Trivial answers that pass the tests", trivial)
        + &section("In no test, and in a new one", gaps)
        + &section(
            "In no test, and not found; perhaps impossible",
            hardened.unseen.iter().map(|unseen| plain_line(unseen)),
        )
}

fn proposals(hardened: &Hardened) -> String {
    let width = hardened
        .proposals
        .iter()
        .map(|proposal| proposal.test.stem.len())
        .max()
        .unwrap_or(0);
    let line = |Proposal { test, objection }: &Proposal| {
        let withheld = if objection.is_some() {
            " (withheld: see below)"
        } else {
            ""
        };
        format!(
            "{:width$} {:>9}  {}{withheld}",
            test.stem,
            show_size(test.input.len() as u64),
            plain_line(&test.reason)
        )
    };
    section("New tests", hardened.proposals.iter().map(line))
}

/// Verdicts that the spec does not allow, and whether none of them is that of a right solution.
fn faults(lab: &Lab, hardened: &Hardened) -> (String, bool) {
    let problem = &lab.problem;
    let objections = hardened
        .proposals
        .iter()
        .filter_map(|proposal| proposal.objection.as_ref());
    let mut failures: Vec<_> = hardened
        .reference_failure
        .iter()
        .chain(objections)
        .collect();
    failures.sort_by_key(|failure| (&failure.solution, failure.input.len()));
    failures.dedup_by_key(|failure| &failure.solution);
    let (mut text, mut is_sound) = (String::new(), true);
    for failure in failures {
        let listed = problem
            .solutions
            .iter()
            .find(|solution| solution.program.name == failure.solution);
        let name = &failure.solution;
        if listed.is_none_or(|solution| matches!(solution.kind, Kind::Accepted | Kind::BruteForce))
        {
            let help = format!(
                "It or the reference is wrong. To shrink such an input: {}",
                command_line("stress", problem, [name.as_str()])
            );
            text += &format!(
                "{}\n{}{}\n\n",
                paint(BOLD, "A right solution fails"),
                search::failure(lab, failure),
                plain_line(&help)
            );
            is_sound = false;
        } else {
            let line = format!(
                "{name} gets {}, which the spec does not allow it; list it under `rejected` to take them",
                failure.verdict
            );
            text += &section("Withheld tests", [plain_line(&line)]);
        }
    }
    (text, is_sound)
}

fn summary(hardened: &Hardened, search: &Search) -> String {
    let mutants = || {
        hardened
            .survivors
            .iter()
            .filter(|survivor| survivor.culprit.mutant.is_some())
    };
    let (passing, stopped) = (
        mutants().count(),
        mutants()
            .filter(|survivor| survivor.stopped_by.is_some())
            .count(),
    );
    let dismissed = if hardened.dismissed > 0 {
        format!(", beside {} dismissed", hardened.dismissed)
    } else {
        String::new()
    };
    let mut text = format!(
        "{}{dismissed}: {} stopped by the tests, {stopped} by new tests, {} not told apart.\n",
        count(hardened.mutants, "mutant"),
        hardened.mutants - hardened.untried - passing,
        passing - stopped,
    );
    if hardened.untried > 0 {
        text += &format!(
            "{} not tried on every test: give it more time with --for.\n",
            count(hardened.untried, "mutant")
        );
    }
    if !hardened.unmutated.is_empty() {
        text += &format!(
            "Not mutated: {}.\n",
            plain_line(&hardened.unmutated.join(", "))
        );
    }
    text + &format!(
        "{} from {}.\n",
        count(hardened.proposals.len(), "new test"),
        search.tally()
    )
}
