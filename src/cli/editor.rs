//! `setter editor`

use std::path::PathBuf;

use super::{Exit, Outcome, console};
use crate::read;
use crate::scaffold::editor::{self, FOLDER};
use crate::units::count;

/// Write .setter/, from which editors and linters know the problems' files
///
/// It holds setter.h and setter.py, the JSON Schemas, and a Cargo project with each Rust program.
/// Git ignores it. Run this again after adding a Rust program.
#[derive(clap::Args)]
#[command(after_help = "Example:
  setter editor && cargo clippy --manifest-path .setter/Cargo.toml")]
pub struct Args {
    /// Problems or folders of problems [default: the working directory]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub fn run(args: Args) -> Outcome {
    let (mut programs, mut exit) = (Vec::new(), Exit::Holds);
    for found in read::discover(&args.paths)? {
        match found.read() {
            Ok(problem) => programs.extend(editor::rust_programs(&problem)),
            Err(errors) => {
                console::report(&errors);
                exit = Exit::NotUnderstood;
            }
        }
    }
    editor::write(FOLDER.as_ref(), &programs)?;
    console::print(&format!(
        "wrote {FOLDER}/ with {}\n  \
         C++, Python    add {FOLDER}/include to the include path or to the module path\n  \
         rust-analyzer  add {FOLDER}/Cargo.toml to linkedProjects\n  \
         clippy         cargo clippy --manifest-path {FOLDER}/Cargo.toml\n  \
         TOML           {FOLDER}/problem.schema.json and {FOLDER}/setter.schema.json\n",
        count(programs.len(), "Rust program")
    ));
    Ok(exit)
}
