//! Bundles Rust: pastes modules and our libraries in, and rewrites what edition 2015 would read
//! otherwise than edition 2021. A program that needs none of this keeps its bytes.

use std::ops::Range;

use super::rust_tokens::Tokens;
use super::{Adapter, Wishes, bytes_of, check_size, find, folder_of};
use crate::program::{Constants, Program, SourceFile};

type Edits = Vec<(Range<usize>, String)>;

const LIBRARIES: [(&str, &[(&str, &str)]); 2] = [
    ("validators", validators::SOURCE),
    ("generators", generators::SOURCE),
];
const NO_CONSTANTS: &str = "const BUNDLED_CONSTANTS: &[(&str, &str)] = &[];";

/// Traits that only the 2021 prelude has, each with its method and its module.
const PRELUDE: [(&str, &str, &str); 3] = [
    ("TryFrom", "try_from", "convert"),
    ("TryInto", "try_into", "convert"),
    ("FromIterator", "from_iter", "iter"),
];

pub fn bundle(program: &Program, mentioned: &Constants, wishes: Wishes) -> Result<String, String> {
    let entry = program.entry();
    let mut text = paste(&program.files, entry, folder_of(&entry.name), 0)?;
    let mut support = String::new();
    let mut heads = Vec::new();
    for (library, source) in LIBRARIES
        .into_iter()
        .filter(|(library, _)| uses_library(program, library))
    {
        support += &format!(
            "pub mod {library} {{\n{}}}\n",
            library_text(source, wishes)?
        );
        heads.push((library, format!("crate::bundled::{library}")));
    }
    let mut start = String::new();
    if program.mentions("env") {
        for (name, value) in mentioned {
            start += &format!("    ::std::env::set_var({name:?}, {:?});\n", value.as_str());
        }
    }
    if let Some(adapter) = wishes.adapter {
        let std = ("std", "crate::bundled::adapter::adapted_std".to_owned());
        support = redirect(&support, std::slice::from_ref(&std))?;
        support += &format!(
            "pub mod adapter {{\n{}{}}}\n",
            settings(adapter),
            include_str!("../templates/adapter.rs")
        );
        heads.push(std);
    }
    text = redirect(&text, &heads)?;
    if wishes.adapter.is_some() {
        text = rename_main(&text)?
            + &format!("\nfn main() {{\n{start}    bundled::adapter::run(own_main)\n}}\n");
    } else if !start.is_empty() {
        text = rename_main(&text)?
            + &format!(
                "\nfn main() -> impl ::std::process::Termination {{\n{start}    own_main()\n}}\n"
            );
    }
    if !support.is_empty() {
        text += &format!("\n#[allow(warnings)]\nmod bundled {{\n{support}}}\n");
    }
    Ok(text)
}

pub fn uses_library(program: &Program, library: &str) -> bool {
    let (mut used, mut own) = (false, false);
    for file in program
        .files
        .iter()
        .filter(|file| program.mentions(library) && file.name.ends_with(".rs"))
    {
        let Ok(tokens) = text_of(file).and_then(Tokens::new) else {
            continue;
        };
        for at in tokens.indices().filter(|&at| tokens.text(at) == library) {
            own |= tokens.before(at, 1) == "mod";
            used |= names_crate(&tokens, at);
        }
    }
    used && !own
}

/// rustc takes only UTF-8.
fn text_of(file: &SourceFile) -> Result<&str, String> {
    str::from_utf8(bytes_of(file)).map_err(|_| format!("{} is not UTF-8", file.name))
}

/// Replaces each range of `text`. An edit that starts inside an earlier one is dropped.
fn apply(text: &str, mut edits: Edits) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut edited, mut done) = (String::new(), 0);
    for (range, new) in edits {
        if range.start >= done {
            edited.extend([&text[done..range.start], &new]);
            done = range.end;
        }
    }
    edited + &text[done..]
}

fn names_crate(tokens: &Tokens, at: usize) -> bool {
    tokens.path_start(at).is_some()
        && (tokens.text(at + 1) == "::" || ["use", "crate"].contains(&tokens.before(at, 1)))
}

/// A file with its modules and includes in place. `folder` is where its modules lie.
fn paste(
    files: &[SourceFile],
    file: &SourceFile,
    folder: &str,
    depth: usize,
) -> Result<String, String> {
    let text = text_of(file)?;
    let tokens = Tokens::new(text)?;
    let beside = |at| find(files, folder_of(&file.name), tokens.string(at)?);
    let (mut edits, mut named_path) = (Edits::new(), None);
    for at in tokens.indices() {
        if tokens.are(at, &["#", "[", "path", "=", "_", "]"]) {
            named_path = beside(at + 4);
            edits.extend(named_path.map(|_| (tokens.span(at, at + 5), String::new())));
        } else if tokens.are(at, &["mod", "_", ";"]) {
            let name = tokens.text(at + 1).trim_start_matches("r#");
            let (module, inner) = match named_path.take() {
                Some(module) => (Some(module), folder_of(&module.name).to_owned()),
                None => (
                    find(files, folder, &format!("{name}.rs"))
                        .or_else(|| find(files, folder, &format!("{name}/mod.rs"))),
                    format!("./{folder}/{name}"),
                ),
            };
            if let Some(module) = module {
                check_size(0, depth)?;
                edits.push((
                    tokens.span(at + 2, at + 2),
                    format!(" {{\n{}}}", paste(files, module, &inner, depth + 1)?),
                ));
            }
        } else if tokens.are(at + 1, &["!", "(", "_", ")"])
            && let Some(included) = beside(at + 3)
        {
            let is_item =
                tokens.text(at + 5) == ";" && ["", ";", "}", "{"].contains(&tokens.before(at, 1));
            let code =
                || check_size(0, depth).and_then(|()| paste(files, included, folder, depth + 1));
            let (last, new) = match tokens.text(at) {
                "include" if is_item => (at + 5, code()?),
                "include" => (at + 4, format!("({}\n)", code()?)),
                "include_str" => (
                    at + 4,
                    format!("{:?}", String::from_utf8_lossy(&included.bytes)),
                ),
                "include_bytes" => (at + 4, format!("b\"{}\"", included.bytes.escape_ascii())),
                _ => continue,
            };
            edits.push((tokens.span(at, last), new));
        } else {
            edits.extend(formatted_panic(&tokens, at));
        }
    }
    let pasted = apply(text, edits) + &prelude(&tokens);
    check_size(pasted.len(), depth)?;
    Ok(pasted)
}

/// Before edition 2021, a lone message is not a format string.
fn formatted_panic(tokens: &Tokens, at: usize) -> Option<(Range<usize>, String)> {
    let conditions = match tokens.text(at) {
        _ if !tokens.are(at + 1, &["!", "("]) => return None,
        "panic" | "unreachable" => 0,
        "assert" | "debug_assert" => 1,
        _ => return None,
    };
    let (close, commas) = tokens.group(at + 2);
    let message = if conditions == 0 {
        at + 3
    } else {
        commas.first()? + 1
    };
    let is_alone =
        message + 1 == close || (message + 2 == close && tokens.text(message + 1) == ",");
    (is_alone && tokens.string(message)?.contains(['{', '}'])).then(|| {
        (
            tokens.span(message, message),
            format!("\"{{}}\", format!({})", tokens.text(message)),
        )
    })
}

fn prelude(tokens: &Tokens) -> String {
    let mut imports = String::new();
    for (name, method, module) in PRELUDE {
        let (mut in_use, mut imported, mut needed) = (false, false, false);
        for token in tokens.indices().map(|at| tokens.text(at)) {
            in_use = token == "use" || (in_use && token != ";");
            imported |= in_use && token == name;
            needed |= token == name || token == method;
        }
        if needed && !imported {
            imports += &format!("\n#[allow(unused_imports)]\nuse std::{module}::{name};\n");
        }
    }
    imports
}

/// Makes paths that start with one of the names start with its replacement.
fn redirect(text: &str, heads: &[(&str, String)]) -> Result<String, String> {
    let tokens = Tokens::new(text)?;
    let edits = tokens
        .indices()
        .filter(|&at| names_crate(&tokens, at))
        .filter_map(|at| {
            let (_, path) = heads.iter().find(|(name, _)| *name == tokens.text(at))?;
            Some(match tokens.before(at, 1) {
                "crate" => (tokens.span(at.checked_sub(2)?, at), format!("use {path}")),
                _ => (tokens.span(tokens.path_start(at)?, at), path.clone()),
            })
        });
    Ok(apply(text, edits.collect()))
}

fn rename_main(text: &str) -> Result<String, String> {
    let tokens = Tokens::new(text)?;
    let mut at = 0;
    while at < tokens.indices().end && !tokens.are(at, &["fn", "main"]) {
        at = 1 + if tokens.text(at) == "{" {
            tokens.group(at).0
        } else {
            at
        };
    }
    if at >= tokens.indices().end {
        return Err("its `main` cannot be found".into());
    }
    Ok(apply(
        text,
        vec![(tokens.span(at + 1, at + 1), "own_main".into())],
    ))
}

/// One of our libraries as the inside of a module, without its comments and tests.
fn library_text(source: &[(&str, &str)], wishes: Wishes) -> Result<String, String> {
    let constants = wishes
        .constants
        .into_iter()
        .flatten()
        .map(|(name, value)| format!("{:?}, ", (name, value.as_str())));
    let constants = NO_CONSTANTS.replace("&[];", &format!("&[{}];", constants.collect::<String>()));
    let mut files = Vec::new();
    for (name, text) in source {
        let mut code = without_comments(text)?.replace(NO_CONSTANTS, &constants);
        if wishes.adapter.is_some_and(|adapter| adapter.feedback_here) {
            code = super::with_notes_for_hydro(&code);
        }
        files.push(SourceFile {
            name: name.to_string(),
            bytes: code.into_bytes().into(),
            compiled: false,
            executable: false,
        });
    }
    paste(
        &files,
        find(&files, "", "lib.rs").ok_or("the library has no lib.rs")?,
        "",
        0,
    )
}

fn without_comments(text: &str) -> Result<String, String> {
    let ends = [
        "\n#[cfg(test)]\nmod tests",
        "\n#[cfg(feature = \"source\")]",
    ];
    let text = &text[..ends
        .iter()
        .filter_map(|end| text.find(end))
        .min()
        .unwrap_or(text.len())];
    let removals = Tokens::new(text)?
        .comments
        .into_iter()
        .map(|comment| (comment, "\n".to_owned()));
    let code = apply(text, removals.collect());
    Ok(code
        .lines()
        .filter(|line| !line.trim().is_empty())
        .flat_map(|line| [line, "\n"])
        .collect())
}

fn settings(adapter: &Adapter) -> String {
    let switches = adapter
        .switches()
        .map(|(name, on)| format!("const {name}: bool = {on};\n"));
    let reals = adapter
        .reals()
        .map(|(name, value)| format!("const {name}: f64 = {value:?};\n"));
    let integers = adapter
        .integers()
        .map(|(name, value)| format!("const {name}: i32 = {value};\n"));
    format!(
        "{}{}{}const ARGS: &[&str] = &{:?};\n",
        switches.concat(),
        reals.concat(),
        integers.concat(),
        adapter.args
    )
}
