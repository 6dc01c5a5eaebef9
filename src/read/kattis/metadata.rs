//! `problem.yaml`, with DOMjudge's `domjudge-problem.ini` and `.timelimit`.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use super::Package;
use crate::diagnostic::Diagnostic;
use crate::problem::Derivation;
use crate::read::Site;
use crate::read::yaml::Yaml;
use crate::units::{self, MIB};

const KEYS: &str = "problem_format_version type name uuid version author credits source \
    source_url license rights_owner embargo_until limits keywords languages libraries validation \
    validator_flags grading scoring constants allow_file_writing ans_is_output verified comment";
const LIMIT_KEYS: &str = "time_limit time_resolution time_multiplier time_multipliers \
    time_safety_margin memory output code compilation_time compilation_memory validation_time \
    validation_memory validation_output validation_passes generator_time visualizer_time";
const MULTIPLIER_KEYS: &str = "ac_to_time_limit time_limit_to_tle";
const GRADING_KEYS: &str = "objective show_test_data_groups on_reject grading grader_flags \
    accept_score reject_score range";
const INI: &str = "domjudge-problem.ini";
const INI_KEYS: &str = "name timelimit externalid probid short-name color points allow_submit \
    allow_judge special_run special_compare";
const TYPES: [&str; 8] = [
    "pass-fail",
    "scoring",
    "interactive",
    "multi-pass",
    "submit-answer",
    "default",
    "custom",
    "score",
];

/// How long a solution may take while the time limit is still to be derived from it.
const LONGEST_ACCEPTED_RUN: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    Legacy,
    Draft,
    Current,
}

pub struct Metadata {
    pub version: Version,
    pub yaml: Yaml,
    /// The words of `type` and `validation` together.
    types: Vec<String>,
}

impl Metadata {
    fn new(yaml: Yaml) -> Result<Metadata, Diagnostic> {
        let version = match yaml.get("problem_format_version") {
            None => Version::Legacy,
            Some(version) => match version.text()? {
                "legacy" | "legacy-icpc" | "icpc-legacy" => Version::Legacy,
                "2023-07-draft" | "2023-07" | "draft" => Version::Draft,
                "2025-09" | "2025-09-draft" => Version::Current,
                other => {
                    let error = version.error(format!("the format version `{other}` is unknown"));
                    return Err(error.help("setter reads legacy, 2023-07-draft and 2025-09"));
                }
            },
        };
        let mut types = Vec::new();
        for value in ["type", "validation"]
            .iter()
            .filter_map(|key| yaml.get(key))
        {
            // An early draft had a map of flags here.
            let words = match value.entries() {
                Ok(flags) => {
                    let set = flags.iter().filter(|(_, flag)| flag.flag() == Some(true));
                    set.map(|(word, _)| word.replace("multipass", "multi-pass"))
                        .collect()
                }
                Err(_) => value.words()?,
            };
            for word in words.iter().map(|word| word.to_lowercase()) {
                if !TYPES.contains(&word.as_str()) {
                    let error =
                        value.error(format!("`{word}` is no type of problem or validation"));
                    return Err(error.suggest(&word, TYPES));
                }
                types.push(word);
            }
        }
        Ok(Metadata {
            version,
            yaml,
            types,
        })
    }

    /// Whether `type` or `validation` has this word.
    pub fn is(&self, word: &str) -> bool {
        self.types.iter().any(|own| own == word)
    }

    fn unread_keys(&self) -> Option<String> {
        let is_set = |value: Option<&Yaml>| value.is_some_and(|value| value.flag() != Some(false));
        let keys = [
            "rights_owner",
            "embargo_until",
            "keywords",
            "languages",
            "libraries",
            "allow_file_writing",
        ];
        let mut keys: Vec<&str> = keys
            .into_iter()
            .filter(|key| is_set(self.yaml.get(key)))
            .collect();
        keys.extend(self.limit("code").map(|_| "limits.code"));
        (!keys.is_empty()).then(|| format!("these keys of problem.yaml: {}", keys.join(", ")))
    }

    pub fn limit(&self, key: &str) -> Option<&Yaml> {
        self.yaml.get("limits")?.get(key)
    }
}

impl<'a> Package<'a> {
    pub(super) fn open(site: &'a Site) -> Result<Package<'a>, Diagnostic> {
        let [yaml_path, ini_path] = ["problem.yaml", INI].map(|name| site.folder.join(name));
        let text = site.read_text(&yaml_path)?;
        let yaml = Yaml::parse(&yaml_path, text.as_deref().unwrap_or(""))?;
        let mut problem = site.package(if text.is_some() {
            yaml_path
        } else {
            ini_path.clone()
        });
        problem.notes.extend(yaml.unknown_keys(KEYS)?);
        let limits = yaml.get("limits");
        for (map, known) in [
            (limits, LIMIT_KEYS),
            (
                limits.and_then(|limits| limits.get("time_multipliers")),
                MULTIPLIER_KEYS,
            ),
            (yaml.get("grading").or(yaml.get("scoring")), GRADING_KEYS),
        ] {
            if let Some(map) = map {
                problem.notes.extend(map.unknown_keys(known)?);
            }
        }
        // Of the format's judges, only DOMjudge is known to define any.
        problem.judge_macros.clear();
        if ini_path.exists() || site.folder.join(".timelimit").exists() {
            problem.judge_macros = vec!["ONLINE_JUDGE".to_owned(), "DOMJUDGE".to_owned()];
        }
        let metadata = Metadata::new(yaml)?;
        problem.extras.extend(metadata.unread_keys());
        problem.unsupported = metadata
            .is("submit-answer")
            .then_some("submit-answer problems");
        let mut package = Package {
            site,
            metadata,
            problem,
        };
        let ini = parse_ini(&site.read_text(&ini_path)?.unwrap_or_default());
        for (key, (line, _)) in &ini {
            if !INI_KEYS.split_whitespace().any(|known| known == key) {
                let warning = Diagnostic::warning(format!("the unknown key `{key}` is ignored"));
                let warning = warning.in_file(&ini_path).on_line(*line);
                (package.problem.notes).push(warning.suggest(key, INI_KEYS.split_whitespace()));
            }
        }
        if let Some((_, name)) = ini.get("name") {
            package.problem.about.title = name.clone();
        }
        if ["special_run", "special_compare"]
            .iter()
            .any(|&key| ini.contains_key(key))
            && !package.has_output_validator()
        {
            package.problem.unsupported = Some("programs that only the DOMjudge server has");
        }
        package.read_about()?;
        package.read_constants()?;
        let stated = package.domjudge_time_limit(&ini_path, &ini)?;
        package.read_limits(stated)?;
        Ok(package)
    }

    fn read_about(&mut self) -> Result<(), Diagnostic> {
        let (yaml, about) = (&self.metadata.yaml, &mut self.problem.about);
        let text = |value: Option<&Yaml>| {
            let text = value.and_then(|value| value.text().ok()).map(str::trim);
            text.filter(|text| !text.is_empty()).map(str::to_owned)
        };
        // People and sources are a name, or a map that has one.
        let name_of = |value: &Yaml| text(value.get("name").or(Some(value)));
        if let Some(names) = yaml.get("name").filter(|names| names.is_map()) {
            let named = names.entries()?.into_iter();
            about.translated_titles = named
                .filter_map(|(code, name)| Some((code.to_owned(), text(Some(name))?)))
                .collect();
        }
        let english = about.translated_titles.remove("en");
        let title =
            english
                .or(text(yaml.get("name")))
                .or(about.translated_titles.values().next().cloned());
        about.title = title.unwrap_or(about.title.clone());
        if let Some(credits) = yaml.get("credits") {
            let authors = if credits.is_map() {
                credits.list("authors")
            } else {
                credits.items()
            };
            about.authors = authors.iter().filter_map(name_of).collect();
        } else if let Some(author) = yaml.get("author") {
            for names in author.items().iter().filter_map(name_of) {
                let names = names.split(',').flat_map(|names| names.split(" and "));
                let names = names.map(str::trim).filter(|name| !name.is_empty());
                about.authors.extend(names.map(str::to_owned));
            }
        }
        let source = yaml.list("source").first();
        about.source = source.and_then(name_of);
        let url = source.and_then(|source| source.get("url"));
        about.source_url = text(url.or(yaml.get("source_url")));
        about.license = text(yaml.get("license")).filter(|license| license != "unknown");
        about.uuid = text(yaml.get("uuid"));
        Ok(())
    }

    fn read_constants(&mut self) -> Result<(), Diagnostic> {
        let Some(constants) = self.metadata.yaml.get("constants") else {
            return Ok(());
        };
        for (name, value) in constants.entries()? {
            if !value.is_map() {
                self.problem
                    .constants
                    .insert(name.to_owned(), value.constant()?);
                continue;
            }
            for (variant, value) in value.entries()? {
                let name = match variant {
                    "value" => name.to_owned(),
                    _ => format!("{name}.{variant}"),
                };
                self.problem.constants.insert(name, value.constant()?);
            }
        }
        Ok(())
    }

    fn domjudge_time_limit(
        &self,
        ini_path: &Path,
        ini: &Ini,
    ) -> Result<Option<Duration>, Diagnostic> {
        let file = self.path(".timelimit");
        let (path, line, text) = match (ini.get("timelimit"), self.site.read_text(&file)?) {
            (Some((line, text)), _) => (ini_path, *line, text.clone()),
            (None, Some(text)) if !text.trim().is_empty() => (&*file, 1, text),
            _ => return Ok(None),
        };
        match units::parse_duration(text.trim()) {
            Ok(time) if !time.is_zero() => Ok(Some(time)),
            _ => {
                let text = text.trim();
                let message = format!("`{text}` is not a time limit in seconds, such as 1.5");
                Err(Diagnostic::error(message).in_file(path).on_line(line))
            }
        }
    }

    fn read_limits(&mut self, domjudge: Option<Duration>) -> Result<(), Diagnostic> {
        let (metadata, legacy) = (&self.metadata, self.is_legacy());
        let limit = |key| metadata.limit(key).map(Yaml::limit).transpose();
        let multiplier = |key, old_key| {
            let new = metadata
                .limit("time_multipliers")
                .and_then(|all| all.get(key));
            new.or(metadata.limit(old_key)).map(Yaml::limit).transpose()
        };
        let stated = limit("time_limit")?
            .map(Duration::from_secs_f64)
            .or(domjudge);
        let (accepted, too_slow) = if legacy && stated.is_none() {
            (5.0, 2.0)
        } else {
            (2.0, 1.5)
        };
        let resolution = Duration::from_secs_f64(limit("time_resolution")?.unwrap_or(1.0));
        let limits = &mut self.problem.limits;
        limits.time = stated.unwrap_or(LONGEST_ACCEPTED_RUN);
        limits.derive_time = stated.is_none().then_some(Derivation { resolution });
        limits.accepted_margin =
            multiplier("ac_to_time_limit", "time_multiplier")?.unwrap_or(accepted);
        limits.too_slow_margin =
            multiplier("time_limit_to_tle", "time_safety_margin")?.unwrap_or(too_slow);
        limits.memory = (limit("memory")?.unwrap_or(2048.0) * MIB as f64) as u64;
        limits.output = (limit("output")?.unwrap_or(8.0) * MIB as f64) as u64;
        limits.checker_time = Duration::from_secs_f64(limit("validation_time")?.unwrap_or(60.0));
        limits.generator_time = limits.checker_time.max(Duration::from_secs_f64(
            limit("generator_time")?.unwrap_or(60.0),
        ));
        if metadata.is("multi-pass") {
            self.problem.judging.passes =
                (limit("validation_passes")?.unwrap_or(2.0) as u32).max(2);
        }
        Ok(())
    }
}

/// The letter that DOMjudge gives the problem.
pub fn short_name(site: &Site) -> Option<String> {
    let text = site.read_text(&site.folder.join(INI)).ok()??;
    parse_ini(&text).remove("short-name").map(|(_, name)| name)
}

/// Each key with its line and its value, which is never empty.
type Ini = BTreeMap<String, (usize, String)>;

fn parse_ini(text: &str) -> Ini {
    let entry = |(index, line): (usize, &str)| {
        let (key, value) = line
            .split_once('=')
            .filter(|_| !line.trim_start().starts_with([';', '#']))?;
        let value = value.trim();
        let value = match value.chars().next()? {
            '"' => {
                let (inside, _) = value[1..].rsplit_once('"').unwrap_or((&value[1..], ""));
                inside.replace("\\\"", "\"").replace("\\\\", "\\")
            }
            '\'' => value[1..].split('\'').next()?.to_owned(),
            _ => value.split(';').next()?.trim().to_owned(),
        };
        (!value.is_empty()).then(|| (key.trim().to_lowercase(), (index + 1, value)))
    };
    text.lines().enumerate().filter_map(entry).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ini_values_lose_their_quotes_and_comments() {
        let ini = parse_ini("; a=b\nName = \"A \\\"b\\\"; c\"\ntimelimit='1.5'\nx=2 ; two\ny=\n");
        assert_eq!(ini["name"], (2, "A \"b\"; c".into()));
        assert_eq!((&*ini["timelimit"].1, &*ini["x"].1), ("1.5", "2"));
        assert!(!ini.contains_key("a") && !ini.contains_key("y"));
    }
}
