//! Limits and confinement, seen through `setter run` as root and as an ordinary user.

#![cfg(target_os = "linux")]

mod confinement;
mod copies;
mod dialogue;
mod doctor;
mod judge;
mod leftovers;
mod memory;
mod portable;
mod streams;
mod time;
