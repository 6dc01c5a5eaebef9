//! Verifies programming contest problems.

mod declaration;
mod sandbox;
