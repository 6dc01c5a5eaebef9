//! `setter stress` and `setter harden`.

mod harden;
mod problems;
mod saving;
mod stress;
#[path = "../support/mod.rs"]
mod support;
