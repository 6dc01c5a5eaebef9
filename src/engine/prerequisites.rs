//! What builds share, as programs to build: our Rust libraries, precompiled headers and the
//! search's runtime.

use std::sync::{Arc, LazyLock};

use super::{Digest, Mode};
use crate::program::config::{Config, Imports, Language};
use crate::program::{Program, SourceFile};

/// The crates that Rust programs may use, each with the names and texts of its files.
pub const LIBRARIES: [(&str, &[(&str, &str)]); 2] = [
    ("validators", validators::SOURCE),
    ("generators", generators::SOURCE),
];

pub fn libraries_of(
    program: &Program,
) -> impl Iterator<Item = (&'static str, &'static [(&'static str, &'static str)])> {
    let takes_libraries = program.language.build.iter().any(|it| it == "{libraries}");
    LIBRARIES
        .into_iter()
        .filter(move |(name, _)| takes_libraries && program.mentions(name))
}

pub fn library_digest(name: &str, source: &[(&str, &str)]) -> Digest {
    static DIGESTS: [std::sync::OnceLock<Digest>; 2] = [const { std::sync::OnceLock::new() }; 2];
    *DIGESTS[usize::from(name == LIBRARIES[1].0)].get_or_init(|| Digest::of(source))
}

/// A language that has the tools of `language`, and builds something else with them.
fn derived(language: &Language, arguments: impl IntoIterator<Item = String>) -> Arc<Language> {
    let tool = language.build.iter().take(1).cloned();
    let build = tool.chain(arguments).collect();
    Arc::new(Language {
        build,
        static_flags: Vec::new(),
        precompile: Vec::new(),
        ..language.clone()
    })
}

pub fn library(name: &str, source: &[(&str, &str)], rust: &Language) -> Program {
    let arguments = [
        "--edition=2021",
        "-Copt-level=3",
        "-Ccodegen-units=1",
        "-Cembed-bitcode=no",
        "--crate-type=rlib",
        "--crate-name",
        name,
        "lib.rs",
    ];
    let file = |&(name, text): &(&str, &str)| SourceFile::included(name, text);
    let name = format!("the {name} library");
    Program {
        path: name.clone().into(),
        name,
        language: derived(rust, arguments.map(String::from)),
        files: source.iter().map(file).collect(),
        judge_macros: Vec::new(),
        submitted: None,
    }
}

/// Makes `runtime.o`, for linking into a program in `language`.
pub fn runtime(language: &Language) -> Program {
    static BUILT_IN: LazyLock<Config> = LazyLock::new(Config::built_in);
    let compiler = match language.imports {
        Imports::C => language,
        _ => BUILT_IN.language("c").expect("C is built in"),
    };
    let own = ["-O2", "-w", "-fPIC", "-c", "-o", "runtime.o", "{entry}"];
    let arguments = compiler.flags.iter().cloned().chain(own.map(String::from));
    let ending = compiler.extensions.first().map_or("c", String::as_str);
    Program::from_text(
        &format!("runtime.{ending}"),
        derived(compiler, arguments),
        include_bytes!("runtime.c"),
    )
}

/// The compiler takes `HEADER.gch` in an include folder for `HEADER` wherever that changes nothing.
pub fn precompiled(header: &str, language: &Language, mode: Mode) -> Program {
    let mut flags = language.flags.clone();
    if mode == Mode::Sanitize {
        flags.extend_from_slice(&language.sanitize_flags);
    }
    let arguments = flags
        .into_iter()
        .chain(["-x", "c++-header", "{entry}", "-o"].map(String::from))
        .chain([format!("{header}.gch")]);
    let mut program = Program::from_text(
        &format!("<{header}>"),
        derived(language, arguments),
        format!("#include <{header}>\n").as_bytes(),
    );
    program.files[0].name = format!("{header}.source");
    // A second `#include` opens the header itself, in the folder where the first was found.
    let next = format!("#include_next <{header}>\n");
    program.files.push(SourceFile::included(header, &next));
    program
}
