//! Cuts the secret lines out of a grader: from a comment `BEGIN SECRET` to a comment `END SECRET`.
//!
//! Only a comment is a mark, as code may well have a variable called `secret`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::config::Language;
use super::{SourceFile, code, imports};
use crate::files;

/// The files without their secret lines, and without the files that only those lines include.
/// An `Err` is the file and the line of a mark that has no partner.
pub fn without_secrets(
    whole: &[SourceFile],
    language: &Language,
) -> Result<Vec<SourceFile>, (String, usize)> {
    let mut public = whole.to_vec();
    for file in &mut public {
        let cut = cut_lines(&file.bytes, language).map_err(|line| (file.name.clone(), line))?;
        file.bytes = cut.into();
    }
    let (before, after) = (reached(whole, language), reached(&public, language));
    public.retain(|file| {
        let name = Path::new(&file.name);
        after.contains(name) || !before.contains(name)
    });
    Ok(public)
}

fn cut_lines(source: &[u8], language: &Language) -> Result<Vec<u8>, usize> {
    static MARKS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        ["begin", "end"].map(|word| {
            Regex::new(&format!(r"(?i-u)\b{word}[ \t_-]+secret\b")).expect("a valid pattern")
        })
    });
    let comments = code::comments(source, language);
    let (mut kept, mut opened, mut start) = (Vec::new(), None, 0);
    for (number, line) in (1..).zip(source.split_inclusive(|&byte| byte == b'\n')) {
        let comment = &comments[start..start + line.len()];
        start += line.len();
        match (
            MARKS[0].is_match(comment),
            MARKS[1].is_match(comment),
            opened,
        ) {
            (false, false, None) => kept.extend_from_slice(line),
            (false, false, Some(_)) | (true, true, None) => {}
            (true, false, None) => opened = Some(number),
            (false, true, Some(_)) => opened = None,
            _ => return Err(number),
        }
    }
    match opened {
        Some(line) => Err(line),
        None => Ok(kept),
    }
}

/// The files that the compiler is handed, and all that they include or import.
fn reached(all: &[SourceFile], language: &Language) -> BTreeSet<PathBuf> {
    let mut pending: Vec<&SourceFile> = all.iter().filter(|file| file.compiled).collect();
    let mut reached: BTreeSet<PathBuf> = pending
        .iter()
        .map(|file| PathBuf::from(&file.name))
        .collect();
    let home = pending
        .first()
        .and_then(|entry| Path::new(&entry.name).parent());
    let home = home.unwrap_or(Path::new("")).to_owned();
    while let Some(file) = pending.pop() {
        for wanted in imports::scan(language.imports, Path::new(&file.name), &home, &file.bytes) {
            let shared = wanted
                .searched
                .map(|name| Path::new(super::INCLUDE_FOLDER).join(name));
            for name in wanted
                .beside
                .iter()
                .chain(&shared)
                .map(|name| files::normalize(name))
            {
                if let Some(found) = all.iter().find(|file| Path::new(&file.name) == name)
                    && reached.insert(name)
                {
                    pending.push(found);
                }
            }
        }
    }
    reached
}
