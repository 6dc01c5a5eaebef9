//! Looks for holes in a problem's tests: failing inputs, slow inputs, and wrong solutions that pass.
//!
//! The `explorer` makes inputs, the `lab` validates and answers them, and the `pool` keeps a varied
//! few to breed from. `stress`, `slow` and `harden` each judge what comes out in their own way.

mod answer;
mod command;
mod examine;
mod explorer;
pub mod harden;
mod input;
mod lab;
mod mutation;
mod pool;
mod profile;
pub mod save;
mod schedule;
mod shrink;
pub mod slow;
mod specimen;
pub mod stress;
mod text;

pub use input::Input;
pub use lab::{Failure, Lab, Progress};
