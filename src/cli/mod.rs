//! The command line: one file for each command, and the only code that prints.

mod cache;
mod console;
mod doctor;
mod export;
mod generate;
mod harden;
mod import;
mod outcome;
mod random;
mod report;
mod review;
mod run;
mod search;
mod session;
mod statement;
mod stress;
pub mod test_harness;
mod time_limit;
mod validate;
mod verify;

use std::process::ExitCode;

use clap::Parser;

use outcome::{Exit, Failure, Outcome};

/// Verify, harden and export programming contest problems
#[derive(Parser)]
#[command(name = "setter", version, max_term_width = 100)]
#[command(
    after_help = "Exit status: 0 all holds, 1 a check failed, 2 the command or a spec could not be understood."
)]
enum Command {
    Verify(verify::Args),
    Review(review::Args),
    Run(run::Args),
    Generate(generate::Args),
    Validate(validate::Args),
    TimeLimit(time_limit::Args),
    Stress(stress::Args),
    Harden(harden::Args),
    Random(random::Args),
    Statement(statement::Args),
    Report(report::Args),
    Export(export::Args),
    Import(import::Args),
    Doctor(doctor::Args),
    Cache(cache::Args),
}

pub fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Verify(args) => verify::run(args),
        Command::Review(args) => review::run(args),
        Command::Run(args) => run::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Validate(args) => validate::run(args),
        Command::TimeLimit(args) => time_limit::run(args),
        Command::Stress(args) => stress::run(args),
        Command::Harden(args) => harden::run(args),
        Command::Random(args) => random::run(args),
        Command::Statement(args) => statement::run(args),
        Command::Report(args) => report::run(args),
        Command::Export(args) => export::run(args),
        Command::Import(args) => import::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Cache(args) => cache::run(args),
    };
    let exit = outcome.unwrap_or_else(|failure| {
        console::report(&failure.diagnostics);
        failure.exit
    });
    ExitCode::from(exit as u8)
}
