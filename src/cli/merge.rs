//! `setter merge`

use std::path::PathBuf;

use super::Outcome;
use super::results::Results;
use crate::shards;

/// Join the JSON reports of shards 1 to N into one result
#[derive(clap::Args)]
#[command(after_help = "Example:
  setter verify --shard 1/2 --json > 1.json
  setter verify --shard 2/2 --json > 2.json
  setter merge 1.json 2.json --junit junit.xml")]
pub struct Args {
    #[arg(value_name = "REPORT", required = true)]
    reports: Vec<PathBuf>,
    #[command(flatten)]
    results: Results,
}

pub fn run(args: Args) -> Outcome {
    args.results.check()?;
    args.results.deliver(&shards::merge(&args.reports)?)
}
