//! The files that a new problem, a new contest and an editor start from.

pub mod editor;

use std::fs;
use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::files;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum ProblemKind {
    /// One right answer
    Standard,
    /// Many right answers
    Checker,
    /// Solutions talk to an interactor
    Interactive,
    /// Groups of tests that earn points
    Subtasks,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Language {
    Rust,
    #[value(alias = "c++")]
    Cpp,
    Python,
}

/// A program's stem, with its text in each [`Language`].
macro_rules! program {
    ($folder:literal, $stem:literal) => {
        (
            concat!($folder, $stem),
            [
                include_str!(concat!("templates/rust/", $stem, ".rs")),
                include_str!(concat!("templates/cpp/", $stem, ".cpp")),
                include_str!(concat!("templates/python/", $stem, ".py")),
            ],
        )
    };
}

struct Template {
    spec: &'static str,
    statement: &'static str,
    /// Its input and its answer.
    sample: [&'static str; 2],
    programs: &'static [(&'static str, [&'static str; 3])],
}

fn template(kind: ProblemKind) -> Template {
    let standard = Template {
        spec: include_str!("templates/text/standard.toml"),
        statement: include_str!("templates/text/largest.md"),
        sample: ["4\n3 7 1 7\n", "7\n"],
        programs: &[
            program!("solutions/", "largest"),
            program!("solutions/", "from_zero"),
            program!("generators/", "integers"),
        ],
    };
    match kind {
        ProblemKind::Standard => standard,
        ProblemKind::Subtasks => Template {
            spec: include_str!("templates/text/subtasks.toml"),
            ..standard
        },
        ProblemKind::Checker => Template {
            spec: include_str!("templates/text/checker.toml"),
            statement: include_str!("templates/text/position.md"),
            sample: ["4\n3 7 1 7\n", "2\n"],
            programs: &[
                program!("solutions/", "position"),
                program!("solutions/", "largest"),
                program!("generators/", "integers"),
                program!("", "checker"),
            ],
        },
        ProblemKind::Interactive => Template {
            spec: include_str!("templates/text/interactive.toml"),
            statement: include_str!("templates/text/guess.md"),
            sample: ["8 3\n", ""],
            programs: &[
                program!("solutions/", "halving"),
                program!("solutions/", "one_by_one"),
                program!("", "interactor"),
            ],
        },
    }
}

/// `spring-cup` becomes `"Spring Cup"`, as a TOML string.
fn title_of(folder: &Path) -> String {
    let folder = files::normalize(&std::path::absolute(folder).unwrap_or_default());
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let capitalised = |word: &str| {
        word.chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(word.chars().skip(1))
            .collect::<String>()
    };
    let words: Vec<String> = name
        .split(['-', '_', ' '])
        .filter(|word| !word.is_empty())
        .map(capitalised)
        .collect();
    toml_edit::Value::from(if words.is_empty() {
        "Untitled".into()
    } else {
        words.join(" ")
    })
    .to_string()
}

/// Writes a problem, but for its snapshot, in a folder that is new or empty.
pub fn problem(folder: &Path, kind: ProblemKind, language: Language) -> Result<(), Diagnostic> {
    let is_used = |entry: fs::DirEntry| !files::is_litter(&entry.file_name().to_string_lossy());
    if folder.is_file() || fs::read_dir(folder).is_ok_and(|entries| entries.flatten().any(is_used))
    {
        return Err(
            Diagnostic::error(format!("{} already holds files", folder.display()))
                .help("name a new or an empty folder"),
        );
    }
    let Template {
        spec,
        statement,
        sample: [input, answer],
        programs,
    } = template(kind);
    let ending = ["rs", "cpp", "py"][language as usize];
    for (stem, texts) in programs {
        files::write(
            &folder.join(format!("{stem}.{ending}")),
            texts[language as usize],
        )?;
    }
    files::write(&folder.join("statement.md"), statement)?;
    files::write(&folder.join("tests/sample/1.in"), input)?;
    if !answer.is_empty() {
        files::write(&folder.join("tests/sample/1.ans"), answer)?;
    }
    files::write(&folder.join("tests/invalid/zero.in"), "0\n")?;
    files::write(
        &folder.join("problem.toml"),
        spec.replace(".EXT", &format!(".{ending}"))
            .replace("\"TITLE\"", &title_of(folder)),
    )
}

/// Writes those of a contest's files that are missing. Gives each name, and whether it is new.
pub fn contest(
    folder: &Path,
    setter_source: Option<&str>,
) -> Result<Vec<(&'static str, bool)>, Diagnostic> {
    let source = setter_source.unwrap_or(env!("CARGO_MANIFEST_DIR"));
    let (key, source) = match fs::canonicalize(source) {
        Ok(path) => ("path", path.to_string_lossy().into_owned()),
        Err(_) if setter_source.is_some() => ("git", source.to_owned()),
        Err(_) => {
            let error = Diagnostic::error(
                "the sources that this setter was built from are gone, and `cargo test` needs them",
            );
            return Err(error.help("pass --setter-source with setter's git URL"));
        }
    };
    let dependency = format!("{key} = {}", toml_edit::Value::from(source));
    let contents = [
        (
            "setter.toml",
            include_str!("templates/contest/setter.toml.in")
                .replace("\"TITLE\"", &title_of(folder)),
        ),
        (
            "Cargo.toml",
            include_str!("templates/contest/Cargo.toml.in").replace("SOURCE", &dependency),
        ),
        (
            "tests/problems.rs",
            include_str!("templates/contest/problems.rs").into(),
        ),
        (
            ".github/workflows/verify.yml",
            include_str!("templates/contest/verify.yml").into(),
        ),
        (
            ".taplo.toml",
            include_str!("templates/contest/taplo.toml.in").into(),
        ),
        (".gitignore", "/target\n*.snap.new\n".into()),
        (
            ".gitattributes",
            "# Invalid inputs and snapshots are exact bytes.\n* -text\n".into(),
        ),
    ];
    let write = |(name, text): (&'static str, String)| {
        let is_new = folder.join(name).symlink_metadata().is_err();
        if is_new {
            files::write(&folder.join(name), text)?;
        }
        Ok((name, is_new))
    };
    // The hook would break the tests of a Cargo project that does not depend on setter.
    let is_foreign_project = fs::read_to_string(folder.join("Cargo.toml"))
        .is_ok_and(|own| !own.contains("problem-setter"));
    let contents = contents
        .into_iter()
        .filter(|(name, _)| !(is_foreign_project && name.ends_with(".rs")));
    let written = contents.map(write).collect::<Result<_, Diagnostic>>()?;
    if !folder.join(editor::FOLDER).exists() {
        editor::write(&folder.join(editor::FOLDER), &[])?;
    }
    Ok(written)
}
