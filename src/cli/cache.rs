//! `setter cache`

use super::{Exit, Outcome, console};
use crate::diagnostic::Diagnostic;
use crate::engine::cache;
use crate::units::show_size;
use crate::write::terminal::{Table, plain_line};

/// Show the cache, or clear it
#[derive(clap::Args)]
#[command(
    after_help = "SETTER_CACHE names its folder, and SETTER_CACHE_SIZE its cap, such as 20GiB.

Examples:
  setter cache
  setter cache clear"
)]
pub struct Args {
    #[arg(value_enum, default_value_t = Action::Show)]
    action: Action,
    /// Print the sizes as JSON, and nothing else
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Action {
    Show,
    Clear,
}

pub fn run(args: Args) -> Outcome {
    let (folder, cap) = (
        cache::default_folder(),
        cache::size_cap().map_err(Diagnostic::error)?,
    );
    if args.action == Action::Clear {
        cache::clear(&folder).map_err(|error| Diagnostic::io("clear", &folder, error))?;
    }
    let usage = cache::usage(&folder);
    let total = usage.programs + usage.test_data + usage.results;
    if args.json {
        console::print_json(
            &serde_json::json!({"folder": folder.to_string_lossy(), "bytes": total, "cap": cap, "usage": usage}),
        )?;
        return Ok(Exit::Holds);
    }
    let mut table = Table::aligning_right([1]);
    for (what, bytes) in [
        ("programs", usage.programs),
        ("test data", usage.test_data),
        ("results", usage.results),
        ("in all", total),
        ("cap", cap),
    ] {
        table.push([what.into(), show_size(bytes)]);
    }
    console::print(&format!(
        "{}\n{}",
        plain_line(&folder.to_string_lossy()),
        table.render()
    ));
    Ok(Exit::Holds)
}
