//! `setter export`: what is written, how its programs answer, and what real judges make of it.

mod bundles;
mod consumers;
mod contests;
mod dmoj;
mod fixtures;
mod graders;
mod judges;
mod layouts;
mod output;
mod protocols;
mod refusals;
mod samples;
mod scores;
#[path = "../support/mod.rs"]
mod support;
mod tasks;
