//! `setter stress`

use super::Outcome;
use crate::diagnostic::Diagnostic;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Outcome {
    Err(Diagnostic::error("this command does not exist yet").into())
}
