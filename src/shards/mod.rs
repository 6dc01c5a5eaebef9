//! Verifying many problems: which have changed, which machine takes which, and joining the results.

mod changed;
mod merge;
mod reach;
mod shard;
pub mod slurm;

pub use changed::changed_since;
pub use merge::merge;
pub use shard::Shard;
