//! The command line: one file for each command, and the only code that prints.

mod add;
mod cache;
mod console;
mod doctor;
mod editor;
mod export;
mod generate;
mod harden;
mod help;
mod import;
mod manual;
mod merge;
mod new;
mod outcome;
mod random;
mod report;
mod results;
mod review;
mod run;
mod samples;
mod search;
mod session;
mod slurm;
mod statement;
mod stress;
pub mod test_harness;
mod time_limit;
mod upload;
mod validate;
mod verify;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use outcome::{Exit, Failure, Outcome};

/// Verify, harden and export programming contest problems
#[derive(Parser)]
#[command(name = "setter", version, max_term_width = 100, defer = true)]
#[command(
    after_help = "`setter help COMMAND` shows the options of a command, with examples.\nExit status: 0 all holds, 1 a check failed, 2 the command or a spec could not be understood."
)]
enum Command {
    New(new::Args),
    Verify(verify::Args),
    Watch(watch::Args),
    Review(review::Args),
    Run(run::Args),
    Add(add::Args),
    Generate(generate::Args),
    Validate(validate::Args),
    Random(random::Args),
    Stress(stress::Args),
    Harden(harden::Args),
    TimeLimit(time_limit::Args),
    Statement(statement::Args),
    Samples(samples::Args),
    Report(report::Args),
    Export(export::Args),
    Upload(upload::Args),
    Import(import::Args),
    Merge(merge::Args),
    Slurm(slurm::Args),
    Cache(cache::Args),
    Doctor(doctor::Args),
    Editor(editor::Args),
    Schema(manual::SchemaArgs),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

pub fn main() -> ExitCode {
    let mut setter = Command::command();
    // The list of commands needs every one of them built, and a run needs only its own.
    let first = std::env::args_os().nth(1).unwrap_or_default();
    if setter.find_subcommand(first).is_none() {
        setter = help::grouped(setter);
    }
    let matches = setter.get_matches();
    let command = Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let outcome = match command {
        Command::New(args) => new::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Watch(args) => watch::run(args),
        Command::Review(args) => review::run(args),
        Command::Run(args) => run::run(args),
        Command::Add(args) => add::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Validate(args) => validate::run(args),
        Command::Random(args) => random::run(args),
        Command::Stress(args) => stress::run(args),
        Command::Harden(args) => harden::run(args),
        Command::TimeLimit(args) => time_limit::run(args),
        Command::Statement(args) => statement::run(args),
        Command::Samples(args) => samples::run(args),
        Command::Report(args) => report::run(args),
        Command::Export(args) => export::run(args),
        Command::Upload(args) => upload::run(args),
        Command::Import(args) => import::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Slurm(args) => slurm::run(args),
        Command::Cache(args) => cache::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Editor(args) => editor::run(args),
        Command::Schema(args) => manual::schema(args),
        Command::Completions(args) => {
            manual::completions(args, help::with_summaries(Command::command()))
        }
        Command::Man(args) => manual::man(args, Command::command()),
    };
    let exit = outcome.unwrap_or_else(|failure| {
        console::report(&failure.diagnostics);
        failure.exit
    });
    ExitCode::from(exit as u8)
}
