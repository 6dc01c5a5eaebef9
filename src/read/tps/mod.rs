//! Reads a task of TPS, the IOI's Task Preparation System.
//!
//! Tests are made from `gen/data`, as `tps gen` makes them. What lies in `tests/` is never read.

mod data;
mod documents;
mod judging;
mod solutions;
mod testing;

use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;

use super::Site;
use super::olympiad::Package;
use super::yaml::Yaml;
use crate::diagnostic::Diagnostic;
use crate::problem::Problem;
use crate::units::MIB;

const KEYS: &str = "name code title description type time_limit memory_limit has_grader \
    grader_name has_checker has_manager num_processes user_io cpp_enabled java_enabled \
    pascal_enabled python_enabled tps_web_url score_precision";

/// The standard of C++ where a task's own scripts name none.
const STANDARD: &str = "gnu++14";

/// What `problem.json` says.
struct Settings {
    json: Yaml,
    name: String,
    kind: TaskType,
}

#[derive(Clone, Copy, PartialEq)]
enum TaskType {
    Batch,
    Communication,
    OutputOnly,
    TwoSteps,
}

pub fn read(site: &Site) -> Result<Problem, Vec<Diagnostic>> {
    let mut package = Package::new(site, site.folder.join("problem.json"), STANDARD);
    let settings = Settings::read(&mut package)?;
    let subtasks = read_json(&package, "subtasks.json")?;
    judging::read(&mut package, &settings)?;
    let listed = solutions::read(&mut package, &settings)?;
    testing::read(&mut package, &settings, &subtasks)?;
    solutions::expect(&mut package, &listed)?;
    documents::read(&mut package, &settings)?;
    let mut problem = package.finish()?;
    if settings.kind == TaskType::TwoSteps {
        // Its solutions run here, but no export or import can say how.
        problem.unsupported = Some("two-step tasks outside their package");
    }
    Ok(problem)
}

impl Settings {
    fn read(package: &mut Package) -> Result<Settings, Diagnostic> {
        const TYPES: [(&str, TaskType); 4] = [
            ("Batch", TaskType::Batch),
            ("Communication", TaskType::Communication),
            ("OutputOnly", TaskType::OutputOnly),
            ("TwoSteps", TaskType::TwoSteps),
        ];
        let json = read_json(package, "problem.json")?;
        let problem = &mut package.problem;
        problem.notes.extend(json.unknown_keys(KEYS)?);
        problem.judge_macros = vec!["EVAL".to_owned()];
        let name = json.require("name")?.file_name()?.to_owned();
        problem.about.title = match json.get("title") {
            Some(title) => title.text()?.to_owned(),
            None => name.clone(),
        };
        problem.limits.time = Duration::from_secs_f64(json.require("time_limit")?.limit()?);
        problem.limits.memory = (json.require("memory_limit")?.limit()? * MIB as f64) as u64;
        let kind = json.require("type")?.choice("type of task", &TYPES)?;
        Ok(Settings { json, name, kind })
    }

    fn has(&self, key: &str, usual: bool) -> Result<bool, Diagnostic> {
        self.json.get(key).map_or(Ok(usual), Yaml::boolean)
    }
}

fn read_json(package: &Package, name: &str) -> Result<Yaml, Diagnostic> {
    let path = package.path(name);
    let Some(text) = package.site.read_text(&path)? else {
        return Err(
            Diagnostic::error(format!("a TPS task needs a {name}")).in_file(&package.problem.spec)
        );
    };
    Yaml::parse_json(&path, &text)
}

/// The lines of one of the task's scripts, without its comments. The script is never run.
fn script_lines(package: &Package, path: &Path) -> Vec<String> {
    let Ok(Some(text)) = package.site.read_text(path) else {
        return Vec::new();
    };
    let is_code = |line: &&str| !line.trim_start().starts_with('#');
    text.lines().filter(is_code).map(str::to_owned).collect()
}

/// Builds the next programs in the standard of C++ that a `Makefile` or a script asks for.
fn follow_standard_of(package: &mut Package, script: &str) {
    static FLAG: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"-std=(?:gnu|c)\+\+(\w\w)").expect("a valid pattern"));
    let lines = script_lines(package, &package.path(script));
    package.standard = match lines.iter().find_map(|line| FLAG.captures(line)) {
        Some(flag) if &flag[1] != "1y" => format!("gnu++{}", &flag[1]),
        _ => STANDARD.to_owned(),
    };
}
