//! Kattis and Polygon packages: reading them, verifying them and importing them.

mod archives;
mod bapctools;
mod convert;
mod fixtures;
mod import;
mod kattis;
mod polygon;
mod round_trip;
#[path = "../support/mod.rs"]
mod support;
