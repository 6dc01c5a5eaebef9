//! Uploads to DOMjudge: `plan` decides what happens to each problem and changes nothing, `send`
//! does it, and `check` has the judge run the solutions.

mod api;
mod check;
mod compare;
mod plan;
mod send;

pub use api::Server;
pub use compare::{Checked, Performance};
