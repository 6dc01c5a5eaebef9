//! Reads a task in the italy_yaml format, as task-maker builds it and CMS judges it.
//!
//! Files, and not settings, say most of what a task is. Where the two tools differ on a score or
//! a default, CMS counts, unless the task has task-maker's own `task.yaml.orig`.

mod cases_gen;
mod documents;
mod judging;
mod listing;
mod scoring;
mod solutions;
mod testing;

use std::path::PathBuf;
use std::time::Duration;

use super::Site;
use super::olympiad::Package;
use super::yaml::Yaml;
use crate::diagnostic::Diagnostic;
use crate::formats::cms::SCORE_MODES;
use crate::problem::Problem;
use crate::units::MIB;

const KEYS: &str = "name nome_breve title nome time_limit timeout memory_limit memlimit infile \
    outfile output_only num_processes user_io score_type score_type_parameters n_input \
    total_value score_mode primary_language output_only_testcases output_optional_testcases";

/// These say what contestants may submit and see, or how a list shows the task.
const IDLE_KEYS: &str = "score_precision version public_testcases risultati feedback_level \
    token_mode token_max_number token_min_interval token_gen_initial token_gen_number \
    token_gen_interval token_gen_max token_initial token_total token_gen_time token_max \
    max_submission_number max_user_test_number min_submission_interval min_user_test_interval \
    difficulty syllabuslevel controller_time_limit controller_wall_time_limit \
    controller_memory_limit controller_process_limit interactive_concurrent";

/// The limits of a task that states none, as an output-only one need not.
const SECONDS: f64 = 60.0;
const MEBIBYTES: f64 = 2048.0;

/// Among a validator's arguments, the path of the input.
const INPUT: &str = "{input}";

/// What `task.yaml` or `task.yaml.orig` says.
struct Settings {
    yaml: Yaml,
    name: String,
    /// Whether they are from `task.yaml.orig`, which has other defaults.
    is_original: bool,
}

pub fn read(site: &Site) -> Result<Problem, Vec<Diagnostic>> {
    let original = site.folder.join("task.yaml.orig");
    let is_original = original.exists();
    let spec = if is_original {
        original
    } else {
        site.folder.join("task.yaml")
    };
    let mut package = Package::new(site, spec, "gnu++17");
    let settings = Settings::read(&mut package, is_original)?;
    judging::read(&mut package, &settings)?;
    solutions::read(&mut package, &settings)?;
    let (listing, path) = testing::read(&mut package, &settings)?;
    scoring::read(&mut package, &settings, &listing, &path)?;
    solutions::expect(&mut package, &listing)?;
    documents::read(&mut package, &settings)?;
    Ok(package.finish()?)
}

impl Settings {
    fn read(package: &mut Package, is_original: bool) -> Result<Settings, Diagnostic> {
        let problem = &mut package.problem;
        let text = package.site.read_text(&problem.spec)?.unwrap_or_default();
        let yaml = Yaml::parse(&problem.spec, &text)?;
        (problem.notes).extend(yaml.unknown_keys(&format!("{KEYS} {IDLE_KEYS}"))?);
        problem.judge_macros = vec!["EVAL".to_owned()];
        let either = |key, italian| yaml.get(key).or(yaml.get(italian));
        let name = match either("name", "nome_breve") {
            Some(name) => name.file_name()?.to_owned(),
            None => problem.name.clone(),
        };
        if let Some(title) = either("title", "nome") {
            problem.about.title = title.text()?.to_owned();
        }
        if let Some(mode) = yaml.get("score_mode") {
            problem.about.score_mode = Some(mode.choice("`score_mode`", &SCORE_MODES)?);
        }
        let seconds = either("time_limit", "timeout").map_or(Ok(SECONDS), Yaml::limit)?;
        let memory = either("memory_limit", "memlimit").map_or(Ok(MEBIBYTES), Yaml::limit)?;
        problem.limits.time = Duration::from_secs_f64(seconds);
        problem.limits.memory = (memory * MIB as f64) as u64;
        Ok(Settings {
            yaml,
            name,
            is_original,
        })
    }
}

/// The one program that has one of these paths, with any ending or none. A source goes before the
/// binary that was built from it.
fn find_program(package: &Package, stems: &[&str]) -> Result<Option<PathBuf>, Diagnostic> {
    let (mut sources, mut bare) = (Vec::new(), None);
    for stem in stems {
        let wanted = package.path(stem);
        for (_, path) in package.site.list(wanted.parent().unwrap_or(&wanted))? {
            if path == wanted && !path.is_dir() {
                bare = bare.or(Some(path));
            } else if path.with_extension("") == wanted && is_source(package, &path) {
                sources.push(path);
            }
        }
    }
    if let [first, second, ..] = &sources[..] {
        let [first_name, second_name] = [first, second].map(|path| package.site.name_of(path));
        let message = format!("{first_name} and {second_name} have the same job");
        return Err(Diagnostic::error(message)
            .in_file(second)
            .help("keep one of them"));
    }
    Ok(sources.pop().or(bare))
}

/// Whether the file's ending is that of a language, which setter need not have.
fn is_source(package: &Package, path: &std::path::Path) -> bool {
    package.site.config.language_of(path).is_some()
        || crate::read::other_language_of(path).is_some()
}
