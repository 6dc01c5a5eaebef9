//! What `harden` found, as text for the terminal. A section with nothing in it is left out.

use std::collections::BTreeMap;

use anstyle::AnsiColor;

use crate::cli::search::{self, Search};
use crate::problem::Problem;
use crate::problem::command_line;
use crate::search::harden::{Hardened, Objection, Options, Survivor};
use crate::units::{count, show_duration, show_size};
use crate::write::terminal::{BOLD, DIM, paint, plain_line};

const SHOWN_GAPS: usize = 12;
const SHOWN_DIFF_LINES: usize = 12;

pub fn report(hardened: &Hardened, search: &Search, options: &Options) -> String {
    let problem = &search.evaluator.problem;
    let sections = [
        survivors(hardened),
        lacks(hardened),
        proposals(hardened),
        failures(hardened, problem),
        withheld(hardened),
        mutants(hardened),
        summary(hardened, search, options),
    ];
    sections.concat()
}

fn section(heading: &str, lines: impl IntoIterator<Item = String>) -> String {
    let lines: String = lines
        .into_iter()
        .map(|line| format!("  {line}\n"))
        .collect();
    if lines.is_empty() {
        return lines;
    }
    format!("{}\n{lines}\n", paint(BOLD, heading))
}

fn survivors(hardened: &Hardened) -> String {
    let (mut stopped, mut standing, mut example) = (Vec::new(), Vec::new(), None);
    for survivor in &hardened.survivors {
        let heading = heading(survivor);
        let lines = match hardened.stopper_of(survivor) {
            Some(proposal) => {
                stopped.push(plain_line(&format!(
                    "{heading}; fails {}",
                    proposal.test.stem
                )));
                &mut stopped
            }
            None => {
                standing.push(plain_line(&heading));
                example = example.or(survivor.identity.mutant.as_ref());
                &mut standing
            }
        };
        if let Some((_, diff)) = &survivor.identity.mutant {
            lines.extend(coloured(diff));
        }
    }
    if let Some((mutant, _)) = example {
        let id = &mutant.id;
        let hint = format!("To dismiss one for good, list it under [harden]: dismiss = [{id:?}]");
        standing.push(paint(DIM, plain_line(&hint)));
    }
    section("Pass the tests, and fail a new one", stopped) + &section("Not told apart", standing)
}

fn heading(survivor: &Survivor) -> String {
    let solution = &survivor.identity.solution;
    match (&survivor.identity.mutant, &survivor.subtask) {
        (Some((mutant, _)), subtask) => {
            let (line, mistake, id) = (mutant.line, mutant.mistake.name(), &mutant.id);
            let place = subtask.as_ref().map(|name| format!(", in subtask {name}"));
            format!(
                "{solution}, line {line}: {mistake} [{id}]{}",
                place.unwrap_or_default()
            )
        }
        (None, Some(name)) => format!("{solution} earns the points of subtask {name}"),
        (None, None) => format!("{solution}, which is listed as wrong"),
    }
}

fn coloured(diff: &str) -> Vec<String> {
    let mut lines: Vec<&str> = diff
        .lines()
        .filter(|line| !line.starts_with("@@"))
        .collect();
    if lines.len() > SHOWN_DIFF_LINES {
        lines.truncate(SHOWN_DIFF_LINES);
        lines.push("…");
    }
    let colour = |line: &str| {
        let style = match line.chars().next() {
            Some('-') => AnsiColor::Red.on_default(),
            Some('+') => AnsiColor::Green.on_default(),
            _ => DIM,
        };
        format!(
            "  {}",
            paint(style, plain_line(&line.replace('\t', "    ")))
        )
    };
    lines.into_iter().map(colour).collect()
}

fn lacks(hardened: &Hardened) -> String {
    let mut trivial = Vec::new();
    for (rule, is_stopped) in &hardened.trivial {
        let fate = if *is_stopped {
            "fails the new tests"
        } else {
            "not told apart"
        };
        trivial.push(plain_line(&format!("{rule}: {fate}")));
    }
    let mut gaps: Vec<String> = hardened.gaps.iter().map(|gap| plain_line(gap)).collect();
    if gaps.len() > SHOWN_GAPS {
        let more = gaps.split_off(SHOWN_GAPS).len();
        gaps.push(format!("… and {more} more"));
    }
    let unseen = hardened.unseen.iter().map(|unseen| plain_line(unseen));
    section("Trivial answers that pass the tests", trivial)
        + &section("In no test, and in a new one", gaps)
        + &section("In no test, and not found; perhaps impossible", unseen)
}

fn proposals(hardened: &Hardened) -> String {
    let stems = hardened.proposals.iter().map(|own| own.test.stem.len());
    let (width, mut lines) = (stems.max().unwrap_or(0), Vec::new());
    for proposal in &hardened.proposals {
        let test = &proposal.test;
        let size = show_size(test.input.len() as u64);
        let mut line = format!(
            "{:width$} {size:>9}  {}",
            test.stem,
            plain_line(&test.reason)
        );
        if proposal.objection.is_some() {
            line += " (withheld: see below)";
        }
        lines.push(line);
    }
    section("New tests", lines)
}

fn failures(hardened: &Hardened, problem: &Problem) -> String {
    let mut text = String::new();
    for failure in &hardened.failures {
        let command = command_line("stress", problem, [failure.solution.as_str()]);
        text += &format!(
            "{}\n{}It or the reference is wrong. To shrink such an input: {}\n\n",
            paint(BOLD, "A right solution fails"),
            search::failure(problem, failure),
            plain_line(&command)
        );
    }
    text
}

/// One line for each solution whose entry in the spec stands in the way.
fn withheld(hardened: &Hardened) -> String {
    let mut lines = BTreeMap::new();
    for proposal in &hardened.proposals {
        if let Some(Objection::Unmet { solution, message }) = &proposal.objection {
            let line = format!("with {}, {solution} {message}", proposal.test.stem);
            lines.entry(solution).or_insert(plain_line(&line));
        }
    }
    let mut lines: Vec<String> = lines.into_values().collect();
    if !lines.is_empty() {
        let hint =
            "To take these tests, mend the solution or change what [solutions] expects of it.";
        lines.push(paint(DIM, hint));
    }
    section("Withheld tests", lines)
}

fn mutants(hardened: &Hardened) -> String {
    let (passing, stopped) = (hardened.passing_mutants, hardened.stopped_mutants);
    let mut text = count(hardened.mutants, "mutant");
    if hardened.dismissed > 0 {
        text += &format!(", beside {} dismissed", hardened.dismissed);
    }
    text += &format!(
        ": {} stopped by the tests, {stopped} by new tests, {} not told apart.\n",
        hardened.mutants - hardened.untried - passing,
        passing - stopped,
    );
    if hardened.untried > 0 {
        let untried = count(hardened.untried, "mutant");
        text += &format!("{untried} not tried on every test: give it more time with --for.\n");
    }
    for name in &hardened.untried_listed {
        let name = plain_line(name);
        text += &format!("{name} was not tried on every test: give it more time with --for.\n");
    }
    if !hardened.unmutated.is_empty() {
        text += &format!(
            "Not mutated: {}.\n",
            plain_line(&hardened.unmutated.join(", "))
        );
    }
    text
}

fn summary(hardened: &Hardened, search: &Search, options: &Options) -> String {
    let mut text = String::new();
    for (brute_force, inputs) in &hardened.agreements {
        let (name, inputs) = (plain_line(brute_force), count(*inputs as usize, "input"));
        text += &format!("{name} agrees with the reference on {inputs}.\n");
    }
    if hardened.unmade > 0 {
        let unmade = count(hardened.unmade, "counter-test");
        text += &format!("{unmade} not made: give it more time with --for.\n");
    }
    for &test in &hardened.still_needed {
        let name = &search.evaluator.problem.tests[test].name;
        text += &format!("{name} stays, as no other test stops the same listed solution.\n");
    }
    let tests = count(hardened.proposals.len(), "new test");
    text += &format!("{tests} from {}.\n", search.tally());
    if !hardened.proposals.is_empty() {
        let [taken, budget] = [hardened.judging_time, options.judging_time].map(show_duration);
        text += &format!("The reference takes {taken} on them; the budget is {budget}.\n");
    }
    if hardened.over_budget > 0 {
        let dropped = count(hardened.over_budget, "more test");
        text += &format!("{dropped} did not fit: raise --judging-time to have them.\n");
    }
    text
}
