//! A setter's daily work, through the real binary: snapshots, debugging, and new tests and solutions.

#[path = "../support/mod.rs"]
mod support;

mod add;
mod choices;
mod libraries;
mod patterns;
mod run;
mod snapshot_summary;
mod tolerance;
