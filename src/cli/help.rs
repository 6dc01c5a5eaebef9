//! `setter --help`: the commands, grouped by the task that they serve.

use std::fmt::Write;

use clap::builder::StyledStr;

/// A command that no group names is listed under the last.
const GROUPS: [(&str, &[&str]); 6] = [
    (
        "Write a problem",
        &[
            "new",
            "verify",
            "watch",
            "review",
            "run",
            "add",
            "time-limit",
        ],
    ),
    (
        "Work with tests",
        &["stress", "harden", "generate", "validate", "random"],
    ),
    ("Print and show", &["statement", "samples", "report"]),
    ("Move to and from a judge", &["export", "upload", "import"]),
    ("Verify on many machines", &["merge", "slurm"]),
    ("Set up", &[]),
];

/// Gives each command its summary, which it otherwise gets only when it is built.
pub fn with_summaries(setter: clap::Command) -> clap::Command {
    setter.mut_subcommands(|command| {
        let mut built = command.clone();
        built.build();
        command.about(built.get_about().cloned().unwrap_or_default())
    })
}

pub fn grouped(setter: clap::Command) -> clap::Command {
    let setter = with_summaries(setter);
    let (header, literal) = (
        *setter.get_styles().get_header(),
        *setter.get_styles().get_literal(),
    );
    let is_named = |name: &str| GROUPS.iter().any(|(_, names)| names.contains(&name));
    let all = setter.get_subcommands().map(clap::Command::get_name);
    let rest: Vec<&str> = all.filter(|name| !is_named(name)).collect();
    let mut template = StyledStr::from("{about}\n\n{usage-heading} {usage}\n");
    for (title, names) in GROUPS {
        let _ = writeln!(template, "\n{header}{title}:{header:#}");
        let names = if names.is_empty() { &rest[..] } else { names };
        for command in names.iter().filter_map(|name| setter.find_subcommand(name)) {
            let (name, about) = (
                command.get_name(),
                command.get_about().cloned().unwrap_or_default(),
            );
            let _ = writeln!(template, "  {literal}{name:12}{literal:#} {about}");
        }
    }
    let _ = write!(
        template,
        "\n{header}Options:{header:#}\n{{options}}{{after-help}}"
    );
    setter.help_template(template)
}
