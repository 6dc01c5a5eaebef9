//! Packages of other tools: reading them, verifying them and importing them.

mod archives;
mod bapctools;
mod contests;
mod convert;
mod fixtures;
mod import;
mod italy;
mod kattis;
mod library_checker;
mod polygon;
mod round_trip;
mod stand_ins;
#[path = "../support/mod.rs"]
mod support;
mod tps;
