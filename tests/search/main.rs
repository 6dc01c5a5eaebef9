//! `setter stress` and `setter harden`.

mod choosing;
mod guessing;
mod harden;
mod judging;
mod problems;
mod saving;
mod stress;
mod subtasks;
#[path = "../support/mod.rs"]
mod support;
