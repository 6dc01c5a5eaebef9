//! `[solutions]`: every solution, with what is expected of it.
//!
//! An entry that names a file wins over any pattern that matches that file.

use std::path::Path;

use globset::GlobBuilder;

use super::keys::VERDICTS;
use super::{Spec, program_name};
use crate::diagnostic::Diagnostic;
use crate::problem::{Expectation, Kind, Problem, Scoring, Solution, Verdict};
use crate::typed_toml::Value;

const PATTERN_SIGNS: [char; 4] = ['*', '?', '[', '{'];

/// Endings of files that may lie among the solutions without being one.
const NOT_PROGRAMS: [&str; 10] = [
    "h", "hpp", "hh", "inc", "md", "txt", "in", "out", "o", "exe",
];

/// An entry of the table, or one match of an entry that is a pattern.
struct Listing<'a> {
    entry: Value<'a>,
    kind: Kind,
    name: String,
}

pub fn read(spec: Spec, problem: &mut Problem) {
    let Some(table) = spec.top.get("solutions") else {
        return;
    };
    let mut listed = Vec::new();
    for Listing { entry, kind, name } in listings(spec, table) {
        let file = file_of(entry);
        let identity = (name.clone(), entry.string("language"));
        if kind == Kind::Accepted && listed.first() == Some(&identity) {
            continue;
        }
        if listed.contains(&identity) {
            let help = "keep one entry; where two patterns match it, give it an entry of its own";
            file.fail(format!("`{name}` is listed twice"), help);
            continue;
        }
        let repeated = listed.iter().any(|(other, _)| *other == name);
        listed.push(identity);
        let Some(mut program) = spec.program_in(file, &name, entry.get("language")) else {
            continue;
        };
        if repeated {
            program.name = format!("{name} ({})", program.language.id);
        }
        let mut solution = Solution::new(program, kind);
        declare(entry, &mut solution, problem.scoring.as_ref());
        problem.solutions.push(solution);
    }
    problem.reference = Some(0);

    // Entries under a misspelled key are no further mistake.
    let typed = table.entries().flat_map(Value::items);
    let typed = typed.filter_map(|entry| file_of(entry).text().map(program_name));
    let known: Vec<String> = typed
        .chain(listed.into_iter().map(|(name, _)| name))
        .collect();
    report_unlisted(spec, table, problem, &known);
}

fn file_of(entry: Value) -> Value {
    entry.get("file").unwrap_or(entry)
}

/// The reference, and then the others by kind, with each pattern replaced by its matches.
fn listings<'a>(spec: Spec, table: Value<'a>) -> Vec<Listing<'a>> {
    let mut entries = Vec::from_iter(table.get("reference").map(|entry| (entry, Kind::Accepted)));
    let references = entries.len();
    for kind in Kind::ALL {
        entries.extend(table.list(kind.key()).map(|entry| (entry, kind)));
    }
    let name_of = |entry| file_of(entry).text().map(program_name);
    let typed: Vec<String> = entries
        .iter()
        .filter_map(|&(entry, _)| name_of(entry))
        .collect();
    let mut listings = Vec::new();
    for (position, (entry, kind)) in entries.into_iter().enumerate() {
        let Some(name) = name_of(entry) else {
            continue;
        };
        if position < references || !name.contains(PATTERN_SIGNS) || spec.path(&name).exists() {
            listings.push(Listing { entry, kind, name });
            continue;
        }
        for name in matches(spec, file_of(entry), &name) {
            let overlaps = |own: &String| {
                Path::new(own).starts_with(&name) || Path::new(&name).starts_with(own)
            };
            if !typed.iter().any(overlaps) {
                listings.push(Listing { entry, kind, name });
            }
        }
    }
    listings
}

/// The source files, and the folders of them, that a pattern matches. `*` stays within one folder.
fn matches(spec: Spec, value: Value, pattern: &str) -> Vec<String> {
    let glob = match GlobBuilder::new(pattern).literal_separator(true).build() {
        Ok(glob) => glob.compile_matcher(),
        Err(error) => {
            value.fail(error.to_string(), "write it like \"solutions/wa-*\"");
            return Vec::new();
        }
    };
    let fixed = pattern.split(PATTERN_SIGNS).next().unwrap_or_default();
    let Some((root, _)) = fixed.rsplit_once('/') else {
        value.fail(
            "a pattern must start with a folder",
            "write it like \"solutions/wa-*\"",
        );
        return Vec::new();
    };
    let mut found: Vec<String> = Vec::new();
    for file in spec.files_under(root) {
        let name = Path::new(root).join(&file.name);
        let is_code = spec.site.config.language_of(&name).is_some();
        // `**` looks into folders, so it takes none of them for one program.
        let depth = if pattern.contains("**") {
            1
        } else {
            usize::MAX
        };
        let Some(matched) = name
            .ancestors()
            .take(depth)
            .find(|path| glob.is_match(path))
        else {
            continue;
        };
        let is_outputs = matched != name && super::output::is_output_only(spec);
        let matched = matched.to_string_lossy().into_owned();
        if (is_code || is_outputs) && !found.contains(&matched) {
            found.push(matched);
        }
    }
    if found.is_empty() {
        let warning = Diagnostic::warning(format!("`{pattern}` matches no solution"));
        value.report(
            warning.help("correct the pattern, which starts at the problem's folder, or remove it"),
        );
    }
    found
}

/// An unlisted solution fails `verify`, but leaves the problem readable, so that the rest runs.
fn report_unlisted(spec: Spec, table: Value, problem: &mut Problem, known: &[String]) {
    for file in spec.files_under("solutions") {
        let name = format!("solutions/{}", file.name);
        let path = Path::new(&name);
        let imports_it = |solution: &Solution| {
            let mut imported = solution.program.files.iter().skip(1);
            imported.any(|own| path.ends_with(&own.name))
        };
        let is_code = spec.site.config.language_of(path).is_some();
        let is_note = match path.extension() {
            Some(ending) => NOT_PROGRAMS
                .iter()
                .any(|own| ending.eq_ignore_ascii_case(own)),
            None => true,
        };
        if (is_note && !is_code)
            || known.iter().any(|known| path.starts_with(known))
            || problem.solutions.iter().any(imports_it)
        {
            continue;
        }
        let message = format!("`{name}` is not listed in [solutions]");
        let line = format!("accepted = [{}]", toml_edit::Value::from(&name));
        let mut help = format!("list it under what it should get, as in `{line}`");
        if !is_code || spec.site.allows_unlisted {
            table.report_key(Diagnostic::warning(message).help(help));
            continue;
        }
        let words = [problem.path.to_string_lossy(), file.path.to_string_lossy()];
        if let Ok(words) = shlex::try_join(words.iter().map(|word| &**word)) {
            help += &format!(", or run: setter add {words}");
        }
        let error = Diagnostic::error(message).at(table.key_place());
        problem.notes.push(error.help(help));
    }
}

/// Adds what the entry says of the solution's score and subtasks.
fn declare(entry: Value, solution: &mut Solution, scoring: Option<&Scoring>) {
    let declared = entry.get("score").or(entry.get("subtasks"));
    let Some(scoring) = scoring else {
        if let Some(value) = declared.or((solution.kind == Kind::Partial).then_some(entry)) {
            value.fail(
                "this problem has no subtasks to score",
                "add a [[subtask]], or list the solution under a verdict",
            );
        }
        return;
    };
    let full = scoring.groups[0].points.unwrap_or(0.0);
    if solution.kind == Kind::Partial && declared.is_none() {
        entry.fail(
            "a partial solution must say what it earns",
            "write `{ file = \"…\", score = 30 }`, or give `subtasks`",
        );
    }
    let between = |low, high| Expectation::Score {
        group: None,
        low,
        high,
    };
    if let Some(score) = entry.get("score") {
        let bounds: Vec<_> = score
            .items()
            .map(|bound| bound.number_in(0.0..=full + 1e-6))
            .collect();
        match bounds[..] {
            [Some(only)] => solution.expectations.push(between(only, only)),
            [Some(low), Some(high)] if low <= high => {
                solution.expectations.push(between(low, high))
            }
            _ if bounds.contains(&None) => {}
            _ => score.fail(
                "this is neither a score nor a range of scores",
                "write a number, or [low, high]",
            ),
        }
    } else if solution.kind == Kind::Accepted {
        solution.expectations.push(between(full, full));
    }
    for subtask in entry.get("subtasks").into_iter().flat_map(Value::entries) {
        let names = || scoring.groups[1..].iter().map(|group| group.name.as_str());
        let Some(index) = names().position(|name| name == subtask.key()) else {
            subtask.report_key(
                Diagnostic::error(format!("there is no subtask `{}`", subtask.key()))
                    .suggest(subtask.key(), names()),
            );
            continue;
        };
        let verdicts = subtask
            .items()
            .filter_map(|item| item.choice(VERDICTS))
            .flat_map(|word| match VERDICTS[word] {
                "AC" => vec![Verdict::Accepted],
                "rejected" => Verdict::FAILURES.to_vec(),
                code => Verdict::FAILURES
                    .into_iter()
                    .filter(|verdict| verdict.code() == code)
                    .collect(),
            });
        solution.expectations.push(Expectation::Verdict {
            group: Some(index + 1),
            one_of: verdicts.collect(),
        });
    }
}
