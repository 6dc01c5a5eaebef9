//! How statements look: the keys of `[contest]` that shape a booklet, and `[words]`.
//!
//! Every file that is named here exists, and lies inside the tree.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::boundary::Boundary;
use crate::files;
use crate::typed_toml::Shape::{Boolean, Choice, Map, Table, Text};
use crate::typed_toml::{Key, Value, optional};

const PAPERS: &[&str] = &["a4", "a5", "b5", "letter", "legal"];

pub const LOGO: Key = optional(
    "logo",
    Text,
    "An image for the cover and the head of each page.",
);
pub const PAPER: Key = optional("paper", Choice(PAPERS), "The size of a PDF's pages.");
pub const NOTES: Key = optional("notes", Text, "A Markdown file that follows the cover.");
pub const TEMPLATE: Key = optional(
    "template",
    Text,
    "A Typst file that changes the look of PDF files.",
);
pub const STYLE: Key = optional(
    "style",
    Text,
    "A style sheet that changes the look of HTML files.",
);
pub const RIGHT_HAND_PAGES: Key = optional(
    "right-hand-pages",
    Boolean,
    "Whether each problem of a booklet starts on a sheet of its own.",
);
pub const WORDS: Key = optional(
    "words",
    Map(&Table(WORD_KEYS)),
    "Replaces the fixed words of statements, by language.",
);

const WORD_KEYS: &[Key] = &[
    optional("problem", Text, "Before a problem's letter."),
    optional("input", Text, "The heading of the input section."),
    optional("output", Text, "The heading of the output section."),
    optional(
        "interaction",
        Text,
        "The heading of the interaction section.",
    ),
    optional("constraints", Text, "The heading of the constraints."),
    optional("scoring", Text, "The heading of the subtasks."),
    optional("subtask", Text, "A column of the subtasks."),
    optional("points", Text, "A column of the subtasks."),
    optional("requires", Text, "A column of the subtasks."),
    optional(
        "unconstrained",
        Text,
        "For a subtask with no constraints of its own.",
    ),
    optional("sample", Text, "Before a sample's number."),
    optional("notes", Text, "The heading of the notes."),
    optional("time-limit", Text, "Before the time limit."),
    optional("memory-limit", Text, "Before the memory limit."),
    optional("seconds", Text, "The unit of the time limit."),
    optional("read", Text, "Over what the solution reads in a dialogue."),
    optional(
        "write",
        Text,
        "Over what the solution writes in a dialogue.",
    ),
    optional("pass", Text, "Before the number of a pass."),
    optional("attachments", Text, "Before the names of the attachments."),
    optional("editorial", Text, "On the cover of the editorials."),
    optional("mebibytes", Text, "The unit of the memory limit."),
    optional("figure", Text, "Before the number of a figure in TeX."),
    optional("table", Text, "Before the number of a table in TeX."),
    optional("sample-input", Text, "Over a sample's input."),
    optional("sample-output", Text, "Over a sample's output."),
];

#[derive(Clone, Debug, Default)]
pub struct Look {
    pub logo: Option<PathBuf>,
    /// One of the choices of `paper`.
    pub paper: Option<&'static str>,
    pub notes: Option<PathBuf>,
    pub template: Option<PathBuf>,
    pub style: Option<PathBuf>,
    pub right_hand_pages: bool,
    /// Each language's code with its words by their keys.
    pub words: Vec<(String, BTreeMap<String, String>)>,
}

impl Look {
    /// `top` is the `setter.toml` in `folder`.
    pub(super) fn read(top: Value, folder: &Path, boundary: &Boundary) -> Look {
        let key = |name: &str| top.get("contest")?.get(name);
        let file = |name: &str| {
            let value = key(name)?;
            let typed = value.text()?.trim();
            let path = files::normalize(&folder.join(typed.replace('\\', "/")));
            if !path.is_file() {
                let help =
                    "create it, or correct the path, which starts at the folder of setter.toml";
                value.fail(format!("there is no file `{typed}`"), help);
                return None;
            }
            if let Err(error) = boundary.resolve(&path) {
                value.fail(error.message, "name a file in this tree");
                return None;
            }
            Some(path)
        };
        let mut words = Vec::new();
        for language in top.get("words").into_iter().flat_map(Value::entries) {
            let own = language
                .entries()
                .filter_map(|word| Some((word.key().to_owned(), word.text()?.to_owned())));
            words.push((language.key().to_owned(), own.collect()));
        }
        Look {
            logo: file("logo"),
            paper: key("paper").and_then(|value| Some(PAPERS[value.choice(PAPERS)?])),
            notes: file("notes"),
            template: file("template"),
            style: file("style"),
            right_hand_pages: key("right-hand-pages").and_then(Value::boolean) == Some(true),
            words,
        }
    }
}
