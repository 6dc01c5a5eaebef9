//! The keys of a row of the language table.

use crate::typed_toml::Shape::{Choice, Map, Number, Text};
use crate::typed_toml::{Key, TEXTS, optional};

pub const IMPORTS: &[&str] = &["none", "c", "rust", "python", "javascript"];

pub const LANGUAGE: &[Key] = &[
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
    optional("debug-flags", TEXTS, "Further flags for a debugger."),
    optional(
        "debugger",
        TEXTS,
        "The command that debugs a run on {input}.",
    ),
    optional(
        "macro-flags",
        TEXTS,
        "Flags that define {name}, such as ONLINE_JUDGE.",
    ),
    optional(
        "count-flags",
        TEXTS,
        "Flags that let a search count what a run does.",
    ),
    optional(
        "link-flags",
        TEXTS,
        "Flags that link in {runtime}/runtime.o.",
    ),
    optional(
        "fork-flags",
        TEXTS,
        "Flags that start Python as {fork_server}.",
    ),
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
