//! The keys of `setter.toml`.

use crate::typed_toml::Shape::{AnyOf, Choice, Date, Map, Number, Table, Text};
use crate::typed_toml::{Format, Key, TEXTS, optional};

pub const IMPORTS: &[&str] = &["none", "c", "rust", "python", "javascript"];

pub const FORMAT: Format = Format {
    shape: Table(&[
        optional(
            "exclude",
            TEXTS,
            "Folders that the search for problems skips, as in .gitignore.",
        ),
        optional(
            "include",
            TEXTS,
            "Folders in which programs find shared headers and modules.",
        ),
        optional(
            "contest",
            Table(CONTEST),
            "What booklets and contest exports need.",
        ),
        optional(
            "languages",
            Map(&Table(LANGUAGE)),
            "Changes or adds languages, by identifier.",
        ),
    ]),
    refusals: &[],
};

const CONTEST: &[Key] = &[
    optional("title", Text, "The contest's name."),
    optional("date", AnyOf(&[Text, Date]), "The date on the booklet."),
    optional(
        "problems",
        Map(&Text),
        "Each letter with its problem's folder.",
    ),
];

const LANGUAGE: &[Key] = &[
    optional("name", Text, "What reports call the language."),
    optional("extensions", TEXTS, "File name endings, without the dot."),
    optional("build", TEXTS, "The compile command, as words."),
    optional("run", TEXTS, "The run command, as words."),
    optional("flags", TEXTS, "What {flags} stands for."),
    optional(
        "static-flags",
        TEXTS,
        "Flags that link statically, dropped where that fails.",
    ),
    optional(
        "jury-flags",
        TEXTS,
        "Further flags for a jury program of one compiled file.",
    ),
    optional("sanitize-flags", TEXTS, "Further flags under --sanitize."),
    optional(
        "define",
        Text,
        "The flag that passes a constant, with {name} and {value}.",
    ),
    optional(
        "precompile",
        TEXTS,
        "System headers that are worth precompiling.",
    ),
    optional(
        "imports",
        Choice(IMPORTS),
        "The syntax by which a file names other files.",
    ),
    optional(
        "version",
        TEXTS,
        "Arguments that make the compiler print its version.",
    ),
    optional(
        "locate",
        TEXTS,
        "Arguments that make it print its real path or folder.",
    ),
    optional(
        "env",
        Map(&Text),
        "Environment variables for builds and runs.",
    ),
    optional(
        "read",
        TEXTS,
        "Further paths that builds and runs may read.",
    ),
    optional(
        "uses",
        TEXTS,
        "Other languages whose compilers its commands may call.",
    ),
    optional(
        "out-of-memory",
        TEXTS,
        "Words on stderr that make a crash an MLE.",
    ),
    optional(
        "extra-memory",
        Text,
        "What the runtime may take beyond the memory limit.",
    ),
    optional(
        "install",
        Text,
        "What to tell a setter who lacks the compiler.",
    ),
    optional(
        "time-factor",
        Number,
        "Solutions get this many times the time limit.",
    ),
];
