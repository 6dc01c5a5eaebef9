//! A problem as the parts that Polygon's API saves one by one. The exported package and the working
//! copy are both put in this form, so that they can be compared.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use crate::export::Body;
use crate::upload::http::Field;

/// Each part with its settings, in the order in which they can be saved.
pub type Parts = BTreeMap<Part, Settings>;

/// By the name of the API's parameter. One that is missing is as good as empty.
pub type Settings = BTreeMap<&'static str, Setting>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Info,
    /// By its type, which is `aux`, `resource` or `source`, and its name.
    File(&'static str, String),
    Checker,
    Validator,
    Interactor,
    Solution(String),
    UsesGroups,
    UsesPoints,
    StoredTest(u64),
    Script,
    GeneratedTest(u64),
    Group(String),
    ValidatorTest(u64),
    CheckerTest(u64),
    Picture(String),
    Statement(String),
}

/// A value, known by its hash. Two that differ only in line ends are equal, as Polygon changes those.
#[derive(Clone)]
pub struct Setting {
    pub hash: blake3::Hash,
    /// Empty for a file that is only on Polygon.
    pub body: Body,
}

/// Hashes what is written to it, as a [`Setting`].
#[derive(Default)]
pub struct Hasher(blake3::Hasher);

impl Part {
    /// The method that saves it, and the parameters that say which one is meant.
    pub fn saved_by(&self) -> (&'static str, Vec<Field>) {
        let name = |name: &String| Field::new("name", name.as_str());
        let index = |index: &u64| Field::new("testIndex", index.to_string());
        match self {
            Part::Info => ("problem.updateInfo", vec![]),
            Part::File(kind, own) => (
                "problem.saveFile",
                vec![Field::new("type", *kind), name(own)],
            ),
            Part::Checker => ("problem.setChecker", vec![]),
            Part::Validator => ("problem.setValidator", vec![]),
            Part::Interactor => ("problem.setInteractor", vec![]),
            Part::Solution(own) => ("problem.saveSolution", vec![name(own)]),
            Part::UsesGroups => ("problem.enableGroups", vec![testset()]),
            Part::UsesPoints => ("problem.enablePoints", vec![]),
            Part::StoredTest(own) | Part::GeneratedTest(own) => {
                ("problem.saveTest", vec![testset(), index(own)])
            }
            Part::Script => ("problem.saveScript", vec![testset()]),
            Part::Group(own) => (
                "problem.saveTestGroup",
                vec![testset(), Field::new("group", own.as_str())],
            ),
            Part::ValidatorTest(own) => ("problem.saveValidatorTest", vec![index(own)]),
            Part::CheckerTest(own) => ("problem.saveCheckerTest", vec![index(own)]),
            Part::Picture(own) => ("problem.saveStatementResource", vec![name(own)]),
            Part::Statement(language) => (
                "problem.saveStatement",
                vec![Field::new("lang", language.as_str())],
            ),
        }
    }
}

/// The one set of tests that a package has.
pub fn testset() -> Field {
    Field::new("testset", "tests")
}

impl fmt::Display for Part {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Part::Info => write!(out, "the limits"),
            Part::File(kind, name) => write!(out, "{kind} file {name}"),
            Part::Checker => write!(out, "the choice of the checker"),
            Part::Validator => write!(out, "the choice of the validator"),
            Part::Interactor => write!(out, "the choice of the interactor"),
            Part::Solution(name) => write!(out, "solution {name}"),
            Part::UsesGroups => write!(out, "the use of groups"),
            Part::UsesPoints => write!(out, "the use of points"),
            Part::StoredTest(index) | Part::GeneratedTest(index) => write!(out, "test {index}"),
            Part::Script => write!(out, "the script"),
            Part::Group(name) => write!(out, "group {name}"),
            Part::ValidatorTest(index) => write!(out, "validator test {index}"),
            Part::CheckerTest(index) => write!(out, "checker test {index}"),
            Part::Picture(name) => write!(out, "picture {name}"),
            Part::Statement(language) => write!(out, "the statement in {language}"),
        }
    }
}

impl Setting {
    pub fn of(body: &Body) -> io::Result<Setting> {
        let mut hasher = Hasher::default();
        body.copy_to(&mut hasher)?;
        Ok(Setting {
            body: body.clone(),
            ..hasher.finish()
        })
    }

    /// White space at its end does not count.
    pub fn text(text: impl fmt::Display) -> Setting {
        let (text, mut hasher) = (text.to_string(), Hasher::default());
        hasher.add(text.trim_end().as_bytes());
        Setting {
            body: text.into(),
            ..hasher.finish()
        }
    }
}

impl PartialEq for Setting {
    fn eq(&self, other: &Setting) -> bool {
        self.hash == other.hash
    }
}

/// Whether `settings` has this value for `name`.
pub fn has(settings: &Settings, name: &str, value: &Setting) -> bool {
    match settings.get(name) {
        Some(own) => own == value,
        None => *value == Setting::text(""),
    }
}

/// Settings that are all text.
pub fn texts(pairs: &[(&'static str, &dyn fmt::Display)]) -> Settings {
    let setting = |(name, text): &(&'static str, _)| (*name, Setting::text(text));
    pairs.iter().map(setting).collect()
}

impl Hasher {
    fn add(&mut self, bytes: &[u8]) {
        let kept: Vec<u8> = bytes
            .iter()
            .copied()
            .filter(|&byte| byte != b'\r')
            .collect();
        self.0.update(&kept);
    }

    pub fn finish(self) -> Setting {
        Setting {
            hash: self.0.finalize(),
            body: "".into(),
        }
    }
}

impl Write for Hasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
