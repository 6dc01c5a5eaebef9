//! Looks for holes in a problem's tests: failing inputs, slow inputs, and wrong solutions that pass.
//!
//! Every search handles an input in the same way:
//!
//! 1. The `maker` makes it, from nothing or from an input in the `pool`.
//! 2. The `evaluator` validates it, and has the reference answer it. It is now a `candidate`, with
//!    the `feature`s that `profile` and `answer` find in it.
//! 3. The `pool` keeps a few candidates with each feature. A new one may replace an old one.
//! 4. `stress`, `slow` or `harden` runs its own solutions on it.
//! 5. `stress` and `slow` end with one input, and `harden` chooses several. If the user asks, `save`
//!    makes them tests.
//!
//! No rule of judging lives here. Answers and verdicts come from the jury, as they do in `verify`.

mod answer;
mod bisect;
mod candidate;
mod command;
mod domain;
mod evaluator;
mod feature;
pub mod harden;
mod hashes;
pub mod infer;
mod input;
mod maker;
mod mutation;
mod pool;
mod profile;
mod right;
pub mod save;
mod schedule;
mod shrink;
pub mod slow;
pub mod stress;
mod text;
mod work;

pub use evaluator::{Evaluator, Failure, Progress};
pub use input::Input;
