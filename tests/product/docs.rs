//! The docs' examples work, and what they name exists.

use std::fs;
use std::path::PathBuf;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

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

#[test]
fn every_command_and_flag_in_the_docs_exists() {
    let (tree, commands) = (Tree::new(), crate::manual::commands());
    let helps: Vec<String> = commands
        .iter()
        .map(|command| tree.setter(&format!("{command} --help")).stdout)
        .collect();
    for (path, page) in pages() {
        let inline = Parser::new(&page).filter_map(|event| {
            if let Event::Code(code) = event {
                Some(code.to_string())
            } else {
                None
            }
        });
        let code: Vec<String> = inline
            .chain(blocks(&page).into_iter().map(|(_, text)| text))
            .collect();
        for line in code
            .iter()
            .flat_map(|code| code.lines())
            .filter_map(|line| {
                line.trim_start_matches(['$', ' ', '-'])
                    .strip_prefix("setter ")
            })
        {
            let mut words = line
                .split([' ', '[', ']', '='])
                .take_while(|word| !["--", "|", "&&", "#"].contains(word));
            let command = words.next().unwrap();
            if command.starts_with(|c: char| c.is_ascii_lowercase()) && command != "help" {
                let index = commands
                    .iter()
                    .position(|known| known == command)
                    .unwrap_or_else(|| panic!("{}: setter {line}", path.display()));
                for flag in words.filter(|word| word.starts_with("--")) {
                    assert!(
                        helps[index].contains(flag),
                        "{}: setter {command} has no {flag}",
                        path.display()
                    );
                }
            }
        }
    }
}

#[test]
fn every_link_leads_to_a_file_and_the_readme_lists_every_page() {
    let readme = fs::read_to_string(checkout().join("README.md")).unwrap();
    for (path, page) in pages() {
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(
            name == "README.md" || readme.contains(&format!("docs/{name}")),
            "the README lacks {name}"
        );
        for event in Parser::new(&page) {
            if let Event::Start(Tag::Link { dest_url, .. }) = event
                && !dest_url.contains("://")
            {
                assert!(
                    path.with_file_name(dest_url.split('#').next().unwrap())
                        .exists(),
                    "{name}: {dest_url}"
                );
            }
        }
    }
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
