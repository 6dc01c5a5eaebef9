//! Joins the reports of all shards into that of one run.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::diagnostic::Diagnostic;
use crate::report::{Report, ShardReport};

pub fn merge(files: &[PathBuf]) -> Result<Report, Diagnostic> {
    let mut first: Option<(&PathBuf, ShardReport)> = None;
    let (mut numbers, mut problems, mut unenforced) =
        (BTreeMap::new(), BTreeMap::new(), BTreeSet::new());
    for file in files {
        let report = Report::load(file)?;
        let refuse =
            |message: String, help: &str| Diagnostic::error(message).in_file(file).help(help);
        let is_whole = |shard: &ShardReport| {
            shard.positions.len() == report.problems.len()
                && (1..=shard.count).contains(&shard.number)
        };
        let shard = report.shard.filter(is_whole).ok_or_else(|| {
            refuse(
                "this is not the report of a shard".into(),
                "write it with `setter verify --shard K/N --json`",
            )
        })?;
        let (first_file, first) = first.get_or_insert_with(|| (file, shard.clone()));
        let other = first_file.display();
        if shard.count != first.count {
            let (own, theirs) = (shard.count, first.count);
            let message = format!("this is one of {own} shards, and {other} one of {theirs}");
            return Err(refuse(message, "merge the shards of one run"));
        }
        if shard.sources != first.sources {
            let message = format!("this shard is from other sources than {other}");
            let help = "run all shards on the same files, with the same options and release";
            return Err(refuse(message, help));
        }
        if shard.plan != first.plan {
            let message = format!("this shard shared the problems out otherwise than {other}");
            return Err(refuse(message, "give every shard the same --costs"));
        }
        if let Some(earlier) = numbers.insert(shard.number, file) {
            let (number, earlier) = (shard.number, earlier.display());
            let message = format!("shard {number} is repeated: {earlier} is that shard too");
            return Err(refuse(message, "name each shard once"));
        }
        problems.extend(shard.positions.into_iter().zip(report.problems));
        unenforced.extend(report.unenforced);
    }
    let count = first.map_or(1, |(_, shard)| shard.count);
    let missing: Vec<String> = (1..=count)
        .filter(|number| !numbers.contains_key(number))
        .take(50)
        .map(|number| format!("{number}/{count}"))
        .collect();
    if !missing.is_empty() {
        return Err(
            Diagnostic::error(format!("missing: shard {}", missing.join(", ")))
                .help("run those, and name their reports too"),
        );
    }
    Ok(Report::new(
        problems.into_values().collect(),
        unenforced.into_iter().collect(),
    ))
}
