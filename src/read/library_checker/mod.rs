//! Reads a problem of Library Checker: `info.toml`, with the hashes of `hash.json`.
//!
//! Every test is made again, and must have the input and the answer that `hash.json` pins.

mod info;
mod programs;
mod statement;

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use toml_edit::TableLike;

use super::olympiad::{Package, test_name};
use super::yaml::Yaml;
use super::{MAX_TESTS, Site, parts};
use crate::diagnostic::Diagnostic;
use crate::formats::Allowed;
use crate::problem::Verdict::{
    Accepted, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer,
};
use crate::problem::{
    AnswerSource, Expectation, Generation, InputSource, Kind, Problem, Protocol, Scope, Solution,
    Test, Verdict,
};
use crate::program::Content;
use crate::units::MIB;
use info::Info;
use programs::Sources;

const KEYS: [&str; 8] = [
    "title",
    "timelimit",
    "forum",
    "checker",
    "verifier",
    "tests",
    "solutions",
    "params",
];
const SOLUTION_KEYS: [&str; 6] = [
    "name",
    "expect",
    "allow_wa",
    "allow_re",
    "allow_tle",
    "function",
];

/// Each value of `expect`, with the key that only allows it.
const RESULTS: [(&str, &str, Kind, &[Verdict]); 3] = [
    (
        "WA",
        "allow_wa",
        Kind::WrongAnswer,
        &[WrongAnswer, OutputLimit],
    ),
    (
        "RE",
        "allow_re",
        Kind::RuntimeError,
        &[RuntimeError, MemoryLimit],
    ),
    ("TLE", "allow_tle", Kind::TimeLimit, &[TimeLimit]),
];

const REFERENCE: &str = "correct.cpp";
/// The format states no limit on memory.
const MEMORY: u64 = 1024 * MIB;

pub fn read(site: &Site) -> Result<Problem, Vec<Diagnostic>> {
    let info = Info::read(site)?;
    let top = info.top();
    let mut package = Package::new(site, site.folder.join("info.toml"), "gnu++17");
    let problem = &mut package.problem;
    problem.notes.extend(info.unknown_keys(top, &KEYS));
    problem.judge_macros.clear();
    if let Some(title) = info.text(top, "title")? {
        problem.about.title = title.to_owned();
    }
    let seconds = info.number(top, "timelimit", 0.001..=86_400.0)?;
    problem.limits.time = Duration::from_secs_f64(seconds);
    problem.limits.memory = MEMORY;

    let params = info.params()?;
    let sources = Sources::new(site, &params)?;
    let checker = package.path(info.text(top, "checker")?.unwrap_or("checker.cpp"));
    package.problem.judging.checker = Some(parts::jury(sources.load(&checker)?, Protocol::Testlib));
    read_solutions(&mut package, &info, &sources)?;
    read_tests(&mut package, &info, &sources)?;
    read_hashes(&mut package)?;
    package.problem.statements = statement::read(site, &params)?;
    Ok(package.finish()?)
}

fn read_solutions(package: &mut Package, info: &Info, sources: &Sources) -> Result<(), Diagnostic> {
    let folder = package.path("sol");
    let reference = sources.load(&folder.join(REFERENCE))?;
    (package.problem.solutions).push(Solution::new(reference, Kind::Accepted));
    package.problem.reference = Some(0);
    let mut listed = vec![REFERENCE];
    for entry in info.entries("solutions")? {
        (package.problem.notes).extend(info.unknown_keys(entry, &SOLUTION_KEYS));
        let (name, path) = info.file(entry, &folder)?;
        package
            .file(&path)
            .map_err(|why| info.error(entry, "name", why))?;
        listed.push(name);
        let mut program = sources.load(&path)?;
        if info.flag(entry, "function")? {
            program = program.with_grader(&sources.grader()?);
        }
        let (kind, expectation) = expectation_of(info, entry)?;
        package.problem.solutions.push(Solution {
            expectations: vec![expectation],
            // The format's own tool only logs a result that differs.
            advisory: true,
            ..Solution::new(program, kind)
        });
    }
    for (name, path) in package.site.list(&folder)? {
        if package.site.config.language_of(&path).is_some() && !listed.contains(&&*name) {
            let message = format!("sol/{name} is not run, as info.toml does not list it");
            package.skip(&path, message);
        }
    }
    Ok(())
}

fn expectation_of(info: &Info, entry: &dyn TableLike) -> Result<(Kind, Expectation), Diagnostic> {
    let expected = info.text(entry, "expect")?.filter(|text| !text.is_empty());
    let (mut kind, mut allowed) = (None, Allowed::only(&[]));
    for (name, allowing, own_kind, verdicts) in RESULTS {
        if expected == Some(name) {
            kind = Some(own_kind);
            allowed.required.extend(verdicts);
        }
        if expected == Some(name) || info.flag(entry, allowing)? {
            allowed.permitted.extend(verdicts);
        }
    }
    let kind = match (kind, expected, &allowed.permitted[..]) {
        (Some(kind), ..) => kind,
        (None, Some(name), _) if name != "AC" => {
            let error = info.error(entry, "expect", format!("`{name}` is not a result"));
            return Err(error.suggest(name, RESULTS.map(|(name, ..)| name)));
        }
        (None, _, [Accepted]) => Kind::Accepted,
        (None, _, [Accepted, TimeLimit]) => Kind::BruteForce,
        (None, ..) => Kind::Other,
    };
    Ok((kind, allowed.on(Scope::All)))
}

fn read_tests(package: &mut Package, info: &Info, sources: &Sources) -> Result<(), Diagnostic> {
    let verifier = info.text(info.top(), "verifier")?.unwrap_or("verifier.cpp");
    let verifier = sources.load(&package.path(verifier))?;
    let check = parts::plain_validator(verifier, Vec::new());
    let validator = parts::add_validator(&mut package.problem, check, None);
    let (folder, mut stems) = (package.path("gen"), BTreeSet::new());
    for entry in info.entries("tests")? {
        (package.problem.notes).extend(info.unknown_keys(entry, &["name", "number"]));
        let (name, path) = info.file(entry, &folder)?;
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
        let refuse = |message: String| info.error(entry, "name", message);
        if !stems.insert(stem) {
            return Err(refuse(format!("two entries make the tests `{stem}`")));
        }
        let count = info.number(entry, "number", 0.0..=MAX_TESTS as f64)?;
        for index in 0..count as usize {
            let name = format!("{stem}_{index:02}");
            let input = if ending == "in" {
                let stored = package.file(&folder.join(format!("{name}.in")));
                InputSource::Stored(Content::Exact(stored.map_err(refuse)?))
            } else {
                package.file(&path).map_err(refuse)?;
                let generator = package.generator(&path, |_, path| sources.load(path))?;
                InputSource::Generated(Generation::new(generator, vec![index.to_string()]))
            };
            let sample = stem == "example";
            let mut test = Test::new(test_name(&name, sample), input, AnswerSource::Solution(0));
            (test.sample, test.validators) = (sample, vec![validator]);
            parts::add_test(&mut package.problem, test)?;
        }
    }
    Ok(())
}

/// `hash.json` lists exactly the files of the tests.
fn read_hashes(package: &mut Package) -> Result<(), Diagnostic> {
    let path = package.path("hash.json");
    let Some(text) = package.site.read_text(&path)? else {
        package.skip(&path, "the tests are not pinned, as there is no hash.json");
        return Ok(());
    };
    let hashes = Yaml::parse_json(&path, &text)?;
    let mut unused: BTreeSet<&str> = hashes.entries()?.iter().map(|&(name, _)| name).collect();
    let mut unpinned = Vec::new();
    for test in &mut package.problem.tests {
        let stem = Path::new(&test.name).file_name().unwrap_or_default();
        for (ending, pin) in ["in", "out"].iter().zip(&mut test.sha256) {
            let name = format!("{}.{ending}", stem.display());
            unused.remove(&*name);
            match hashes.get(&name) {
                Some(hash) => *pin = Some(hash.text()?.to_ascii_lowercase()),
                None => unpinned.push(name),
            }
        }
    }
    let message = match (unpinned.first(), unused.first()) {
        (Some(name), _) => format!("hash.json has no hash for {name}"),
        (_, Some(name)) => format!("hash.json pins {name}, which is no test of info.toml"),
        (None, None) => return Ok(()),
    };
    let error = Diagnostic::error(message).in_file(path);
    (package.problem.notes).push(error.help("write it again with `generate.py --dev`"));
    Ok(())
}
