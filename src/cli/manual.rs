//! `setter schema`, `setter completions` and `setter man`: descriptions of setter for other programs.

use std::path::PathBuf;

use super::{Exit, Outcome, console};
use crate::destination::{self, FileKind};
use crate::files;
use crate::scaffold::editor::Schema;

/// Print the JSON Schema of problem.toml or setter.toml
#[derive(clap::Args)]
#[command(after_help = "Example:
  setter schema problem > problem.schema.json")]
pub struct SchemaArgs {
    #[arg(value_enum, default_value_t = Schema::Problem)]
    file: Schema,
}

/// Print completions for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  setter completions bash > ~/.local/share/bash-completion/completions/setter
  setter completions fish > ~/.config/fish/completions/setter.fish")]
pub struct CompletionsArgs {
    shell: clap_complete::Shell,
}

/// Print the man page, or write one for each command
#[derive(clap::Args)]
#[command(after_help = "Examples:
  setter man | man -l -
  setter man --out ~/.local/share/man/man1")]
pub struct ManArgs {
    /// Write setter.1, setter-verify.1 and so on in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn schema(args: SchemaArgs) -> Outcome {
    console::print(&args.file.json());
    Ok(Exit::Holds)
}

pub fn completions(args: CompletionsArgs, mut setter: clap::Command) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut setter, "setter", &mut script);
    console::print_with(|out| out.write_all(&script))?;
    Ok(Exit::Holds)
}

const MAN_PAGE: FileKind = FileKind {
    name: "a manual page",
    endings: &["1"],
    start: ".",
};

pub fn man(args: ManArgs, setter: clap::Command) -> Outcome {
    let mut setter = setter.disable_help_subcommand(true);
    setter.build();
    let Some(folder) = args.out else {
        console::print_with(|out| clap_mangen::Man::new(setter).render(out))?;
        return Ok(Exit::Holds);
    };
    for command in setter.get_subcommands().chain([&setter]) {
        let page = clap_mangen::Man::new(command.clone());
        let path = folder.join(page.get_filename());
        destination::check_file(&path, MAN_PAGE)?;
        files::write_with(&path, |out| page.render(out))?;
    }
    Ok(Exit::Holds)
}
