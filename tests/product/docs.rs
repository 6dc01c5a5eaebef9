//! The docs' examples work, and what they name exists.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use regex::Regex;
use serde_json::Value;

use crate::support::{Ran, Tree, checkout};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(checkout().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = docs
        .chain([checkout().join("README.md")])
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

/// Each fenced block, with the words after its fence.
fn blocks(page: &str) -> Vec<(String, String)> {
    let (mut blocks, mut is_inside) = (Vec::<(String, String)>::new(), false);
    for event in Parser::new(page) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                blocks.push((info.to_string(), String::new()));
                is_inside = true;
            }
            Event::Text(text) if is_inside => blocks.last_mut().unwrap().1 += &text,
            _ => is_inside = false,
        }
    }
    blocks
}

/// A block marked `file=NAME` is written and one marked `append=NAME` added. In a `console` block
/// each command is run, and must print each line under it, piece by piece between the `…`.
#[test]
fn the_tutorial_does_what_it_says() {
    let tree = Tree::new();
    let mut commands = 0;
    for (info, text) in blocks(&fs::read_to_string(checkout().join("docs/tutorial.md")).unwrap()) {
        if let Some((_, name)) = info.split_once("file=") {
            tree.write(name, text);
        } else if let Some((_, name)) = info.split_once("append=") {
            tree.write(name, tree.read(name) + &text);
        } else if info == "console" {
            for step in text.split("$ setter ").skip(1) {
                let (command, expected) = step.split_once('\n').unwrap();
                let ran = tree.setter(command);
                assert_ne!(ran.status, 2, "setter {command}:\n{}", ran.text());
                let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
                for piece in expected.split(['\n', '…']).map(squeezed) {
                    assert!(
                        squeezed(&ran.text()).contains(&piece),
                        "`setter {command}` does not print {piece:?}:\n{}",
                        ran.text()
                    );
                }
                commands += 1;
            }
        }
    }
    assert!(commands >= 8);
}

/// Each piece of inline code.
fn inline(page: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    for event in Parser::new_ext(page, Options::ENABLE_TABLES) {
        if let Event::Code(code) = event {
            pieces.push(code.to_string());
        }
    }
    pieces
}

/// Each piece of inline code, and each line of a block.
fn code(page: &str) -> Vec<String> {
    let mut pieces = inline(page);
    for (_, text) in blocks(page) {
        pieces.extend(text.lines().map(String::from));
    }
    pieces
}

/// Fails with all that `missing` finds in any page.
fn check_pages(missing: impl Fn(&Path, &str) -> Vec<String>) {
    let mut faults = BTreeSet::new();
    for (path, page) in pages() {
        let name = path.file_name().unwrap().display();
        faults.extend(
            missing(&path, &page)
                .iter()
                .map(|fault| format!("{name}: {fault}\n")),
        );
    }
    assert!(faults.is_empty(), "\n{}", String::from_iter(faults));
}

fn flags(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    words.filter(|word| {
        word.strip_prefix("--")
            .is_some_and(|rest| rest.starts_with(char::is_alphabetic))
    })
}

/// Every file and folder of the code, its tests and its problems.
fn sources() -> Vec<PathBuf> {
    let mut sources = Vec::new();
    for top in [
        "src",
        "tests",
        "benches",
        "generators",
        "validators",
        "problems",
    ] {
        let entries = walkdir::WalkDir::new(checkout().join(top)).into_iter();
        sources.extend(entries.map(|entry| entry.unwrap().into_path()));
    }
    sources
}

/// A flag that stands alone may also be another program's. Then the page shows it with that program,
/// or the code has it in quotes.
#[test]
fn every_command_and_flag_in_the_docs_exists() {
    let tree = Tree::new();
    let mut helps = BTreeMap::from([("help".to_owned(), tree.setter("--help").stdout)]);
    for command in crate::manual::commands() {
        let help = tree.setter(&format!("{command} --help")).stdout;
        helps.insert(command, help);
    }
    let mut quoted = BTreeSet::new();
    let in_quotes = Regex::new(r#""(--[a-z][a-z0-9-]*)["=]"#).unwrap();
    for path in sources()
        .iter()
        .filter(|path| !path.starts_with(checkout().join("tests")))
    {
        let text = fs::read_to_string(path).unwrap_or_default();
        quoted.extend(
            in_quotes
                .captures_iter(&text)
                .map(|found| found[1].to_owned()),
        );
    }
    check_pages(|_, page| {
        let (mut missing, code) = (Vec::new(), code(page));
        for piece in &code {
            let line = piece
                .trim_start_matches(['$', ' '])
                .trim_start_matches("- ");
            let line = line.trim_start_matches("run: ");
            let own = line.strip_prefix("setter ");
            let words = own.unwrap_or(line).split(' ');
            let words: Vec<&str> = words
                .take_while(|word| !["--", "|", "&&", "#"].contains(word))
                .collect();
            let (command, rest) = (words.first().copied().unwrap_or(""), words.join(" "));
            if let Some(help) = helps.get(command) {
                let unknown = flags(&rest).filter(|flag| !flags(help).any(|own| own == *flag));
                missing.extend(unknown.map(|flag| format!("setter {command} has no {flag}")));
            } else if own.is_some() && command.starts_with(|c: char| c.is_ascii_lowercase()) {
                missing.push(format!("there is no command {command}"));
            }
        }
        let foreign = code
            .iter()
            .filter(|piece| !piece.starts_with("--") && !piece.contains("setter "));
        let passed_on = code
            .iter()
            .filter_map(|piece| Some(piece.split_once(" -- ")?.1));
        let texts = helps
            .values()
            .chain(&quoted)
            .chain(foreign)
            .map(String::as_str)
            .chain(passed_on);
        let known: BTreeSet<&str> = texts.flat_map(flags).collect();
        for piece in inline(page).iter().filter(|piece| piece.starts_with("--")) {
            let unknown = flags(piece).filter(|flag| !known.contains(flag));
            missing.extend(unknown.map(|flag| format!("no command has {flag}")));
        }
        missing
    });
}

/// The anchors that GitHub gives a page's headings.
fn anchors(page: &str) -> Vec<String> {
    let (mut anchors, mut heading) = (Vec::new(), String::new());
    for event in Parser::new(page) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading += &text,
            Event::End(TagEnd::Heading(_)) => {
                heading.retain(|c| c.is_alphanumeric() || " -_".contains(c));
                anchors.push(heading.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

#[test]
fn every_link_leads_somewhere_and_the_readme_lists_every_page() {
    let readme = fs::read_to_string(checkout().join("README.md")).unwrap();
    check_pages(|path, page| {
        let mut missing = Vec::new();
        let name = path.file_name().unwrap().display();
        if path.parent() != Some(checkout()) && !readme.contains(&format!("docs/{name}")) {
            missing.push("the README does not list this page".to_owned());
        }
        for event in Parser::new_ext(page, Options::ENABLE_TABLES) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            else {
                continue;
            };
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = if file.is_empty() {
                path.to_owned()
            } else {
                path.with_file_name(file)
            };
            let has_anchor = || {
                anchors(&fs::read_to_string(&target).unwrap())
                    .iter()
                    .any(|own| own == anchor)
            };
            if !(file.contains("://") || (target.exists() && (anchor.is_empty() || has_anchor()))) {
                missing.push(format!("the link {dest_url} leads nowhere"));
            }
        }
        missing
    });
}

/// Other paths, such as `tests/sample/`, are those of a user's problem. In architecture.md there are
/// none, and a path may leave out its first folders.
#[test]
fn every_path_of_the_checkout_in_the_docs_exists() {
    let sources = sources();
    let folders = ["src/", "benches/", "docs/", ".ci/"];
    check_pages(|path, page| {
        let mut missing = Vec::new();
        for piece in code(page) {
            for word in piece.split(' ') {
                // What follows a placeholder cannot be checked.
                let fixed = word
                    .split(|c: char| c.is_ascii_uppercase() || "*{<…:".contains(c))
                    .next()
                    .unwrap();
                let fixed = if fixed == word {
                    word
                } else {
                    &fixed[..fixed.rfind('/').unwrap_or(0)]
                };
                let is_source = path.ends_with("architecture.md")
                    && (word.ends_with(".rs") || word.ends_with('/'));
                let is_ours = folders.iter().any(|folder| word.starts_with(folder));
                let is_known = checkout().join(fixed).exists()
                    || (!is_ours && sources.iter().any(|own| own.ends_with(fixed)));
                if (is_ours || is_source) && !is_known {
                    missing.push(format!("there is no {word}"));
                }
            }
        }
        missing
    });
}

/// The schemas of what may stand under `key` in a value of this schema.
fn below<'a>(schema: &'a Value, key: &str) -> Vec<&'a Value> {
    let own = [&schema["properties"][key], &schema["additionalProperties"]];
    let mut found: Vec<&Value> = own.into_iter().filter(|own| own.is_object()).collect();
    for inner in schema["anyOf"]
        .as_array()
        .into_iter()
        .flatten()
        .chain(schema.get("items"))
    {
        found.extend(below(inner, key));
    }
    found
}

/// Whether a path of keys, such as `limits.time`, starts at the top of this schema.
fn has_path(schema: &Value, path: &[&str]) -> bool {
    match path {
        [] => true,
        [key, rest @ ..] => below(schema, key).iter().any(|inner| has_path(inner, rest)),
    }
}

/// Whether it starts at a named key anywhere, as the docs often leave out the table.
fn has_key(schema: &Value, path: &[&str]) -> bool {
    match schema {
        Value::Object(map) => {
            (schema["properties"].get(path[0]).is_some() && has_path(schema, path))
                || map.values().any(|inner| has_key(inner, path))
        }
        Value::Array(list) => list.iter().any(|inner| has_key(inner, path)),
        _ => false,
    }
}

/// The path of each key in a TOML value.
fn key_paths(value: &toml::Value, above: &str, paths: &mut Vec<String>) {
    for (key, inner) in value.as_table().into_iter().flatten() {
        let path = format!("{above}{}", key.replace('.', "_"));
        key_paths(inner, &format!("{path}."), paths);
        paths.push(path);
    }
    for inner in value.as_array().into_iter().flatten() {
        key_paths(inner, above, paths);
    }
}

/// Keys stand in TOML blocks, in a table's column `Key`, and inline as `[table]`, `[table] key` or
/// `key = "value"`.
#[test]
fn every_key_in_the_docs_exists() {
    let tree = Tree::new();
    let schemas =
        ["problem", "setter"].map(|file| tree.setter(&format!("schema {file}")).exits(0).json());
    let table =
        Regex::new(r"^\[\[?([a-z][a-zA-Z.-]{3,})\]\]?(?: ([a-z][a-z-]+))?( =.*)?$").unwrap();
    let setting = Regex::new(r#"^([a-z][a-z.-]{2,}) = (["\[{]|true|false)"#).unwrap();
    check_pages(|_, page| {
        let (mut missing, mut keys) = (Vec::new(), Vec::new());
        for (info, text) in blocks(page) {
            // The hook for `cargo test` is a Cargo.toml.
            if info.starts_with("toml") && !text.contains("[[test]]") {
                match text.parse::<toml::Table>() {
                    Ok(top) => key_paths(&top.into(), "", &mut keys),
                    Err(error) => missing.push(format!("a block is not TOML: {error}")),
                }
            }
        }
        let mut lists_keys = false;
        for line in page.lines() {
            lists_keys = line.starts_with("| Key |") || (lists_keys && line.starts_with('|'));
            if lists_keys {
                let cell = inline(line.split('|').nth(1).unwrap());
                keys.extend(cell.into_iter().filter(|key| !key.contains([' ', '['])));
            }
        }
        for piece in inline(page) {
            if let Some(found) = table.captures(&piece) {
                let parts: Vec<&str> = [found.get(1), found.get(2)]
                    .iter()
                    .flatten()
                    .map(|part| part.as_str())
                    .collect();
                keys.push(parts.join("."));
            } else if let Some(found) = setting.captures(&piece) {
                keys.push(found[1].to_owned());
            }
        }
        for key in keys {
            let path: Vec<&str> = key.split('.').collect();
            if !schemas.iter().any(|schema| has_key(schema, &path)) {
                missing.push(format!("no spec has the key {key}"));
            }
        }
        missing
    });
}

#[test]
#[ignore = "needs actionlint"]
fn the_github_workflows_pass_actionlint() {
    let tree = Tree::new();
    tree.setter("new --contest").exits(0);
    let workflows = blocks(&fs::read_to_string(checkout().join("docs/ci.md")).unwrap());
    let (_, matrix) = workflows
        .iter()
        .find(|(_, text)| text.contains("runs-on"))
        .unwrap();
    tree.write(".github/workflows/matrix.yml", matrix);
    Ran::of(tree.command_for("actionlint").args([
        ".github/workflows/matrix.yml",
        ".github/workflows/verify.yml",
    ]))
    .exits(0);
}
