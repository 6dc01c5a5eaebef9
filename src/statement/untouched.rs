//! Documents that are passed on as they were written: HTML, PDF, and TeX for its own format.
//!
//! Readers get HTML as it is, so it loses its comments. They never get TeX, only what it prints.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::{Rendered, comments, escape, source, title};
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::problem::{Document, DocumentFormat, Problem};
use crate::program::Content;

const MAX_FILE_BYTES: u64 = 64 << 20;
const MAX_OUTER_FILES: usize = 256;
/// What TeX adds to a name that has no ending.
const IMPLIED_ENDINGS: [&str; 9] = [
    "tex", "sty", "pdf", "png", "jpg", "jpeg", "eps", "svg", "mps",
];

static OUTER_NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{(\.\./[^{}\\\n]+)\}").expect("the pattern is valid"));

/// Files that go beside a document, by relative name.
pub type Files = Vec<(String, Vec<u8>)>;

/// An HTML or PDF document with the files that it names.
pub fn finished(problem: &Problem, document: &Document) -> Result<Rendered, Vec<Diagnostic>> {
    let (mut bytes, mut files) = (source::bytes(document, MAX_FILE_BYTES)?, Vec::new());
    if document.format == DocumentFormat::Html {
        bytes = comments::strip_markup(&bytes, &document.path)?;
        files = named_files(problem, document, files::decode(&bytes, files::UTF_8).text)?;
    }
    Ok(Rendered {
        format: document.format,
        bytes,
        files,
        warnings: Vec::new(),
    })
}

/// The document, if it is Kattis's kind of TeX, with what only newer packages may leave out.
pub fn kattis_tex(
    problem: &Problem,
    document: &Document,
) -> Result<Option<Rendered>, Vec<Diagnostic>> {
    if document.format != DocumentFormat::Tex {
        return Ok(None);
    }
    let (mut tex, fault) = source::tex(document)?;
    if !without_comments(&tex).contains(r"\problemname") {
        return Ok(None);
    }
    let title = escape::tex(title(problem, &document.language), false);
    tex = tex.replace(r"\problemname{}", &format!(r"\problemname{{{title}}}"));
    tex = tex.replace(r"\problemyamlname", &title);
    for (name, value) in &problem.constants {
        tex = tex.replace(&format!(r"\constant{{{name}}}"), value.as_str());
    }
    let (tex, files) = with_files(problem, document, &tex)?;
    Ok(Some(Rendered {
        format: document.format,
        // Text that could not be decoded would lose letters in being written again.
        bytes: match fault {
            Some(_) => source::bytes(document, MAX_FILE_BYTES)?,
            None => tex.into(),
        },
        files,
        warnings: Vec::from_iter(fault),
    }))
}

/// The TeX and the files that it needs. Those from outside its folder get a name inside it.
pub fn with_files(
    problem: &Problem,
    document: &Document,
    tex: &str,
) -> Result<(String, Files), Vec<Diagnostic>> {
    let mut outer = Vec::new();
    let tex = bring_in(
        problem,
        document.path.parent().unwrap_or(Path::new("")),
        tex,
        &mut outer,
    )?;
    let mut all_tex = without_comments(&tex);
    for (_, bytes) in outer.iter().filter(|file| file.0.ends_with(".tex")) {
        all_tex += &without_comments(&files::decode(bytes, files::UTF_8).text);
    }
    outer.extend(named_files(problem, document, all_tex)?);
    Ok((tex, outer))
}

fn bring_in(
    problem: &Problem,
    folder: &Path,
    tex: &str,
    files: &mut Files,
) -> Result<String, Diagnostic> {
    let mut changed = tex.to_owned();
    for found in OUTER_NAME.captures_iter(&without_comments(tex)) {
        let completed = IMPLIED_ENDINGS.map(|ending| format!("{}.{ending}", &found[1]));
        let mut names = completed.iter().map(String::as_str).chain([&found[1]]);
        let Some(path) = names
            .find(|name| folder.join(name).is_file())
            .map(|name| folder.join(name))
        else {
            continue;
        };
        let real = problem.boundary.resolve(&path)?;
        let below_top = real.strip_prefix(problem.boundary.top()).unwrap_or(&real);
        let name = format!(
            "outer-{}",
            below_top.to_string_lossy().replace(['/', ' '], "-")
        );
        changed = changed.replace(&found[0], &format!("{{{name}}}"));
        if files.iter().any(|file| file.0 == name) {
            continue;
        }
        if files.len() == MAX_OUTER_FILES {
            let message =
                format!("the statement names more than {MAX_OUTER_FILES} files outside its folder");
            return Err(Diagnostic::error(message).in_file(path));
        }
        let index = files.len();
        files.push((name, files::read_limited(&real, MAX_FILE_BYTES)?));
        if files[index].0.ends_with(".tex") {
            let text = source::text(&Content::Typed(path))?;
            files[index].1 = bring_in(problem, folder, &text, files)?.into();
        }
    }
    Ok(changed)
}

/// TeX without what follows a `%` on each line.
pub fn without_comments(tex: &str) -> String {
    let lines = tex.lines().map(|line| {
        let mut signs = line.match_indices('%').map(|(at, _)| at);
        let start = signs.find(|&at| !line[..at].ends_with('\\') || line[..at].ends_with(r"\\"));
        &line[..start.unwrap_or(line.len())]
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// The files in a document's folder that `text` names, or that the TeX files it names do.
fn named_files(
    problem: &Problem,
    document: &Document,
    text: String,
) -> Result<Files, Vec<Diagnostic>> {
    let folder = document.path.parent().unwrap_or(Path::new("."));
    let mut unnamed = problem.boundary.files_under(folder)?;
    let documents = || problem.statements.iter().chain(&problem.editorials);
    unnamed.retain(|file| documents().all(|document| document.path != file.path));
    let (mut named, mut texts) = (Vec::new(), vec![text]);
    while let Some(text) = texts.pop() {
        // A name counts only where it is quoted or is an argument, not as a word of the text.
        let has = |name: &str, ends: &[char]| {
            text.match_indices(name).any(|(at, _)| {
                let before = text[..at].trim_end_matches(' ');
                (before.ends_with(['{', '"', '\'', '=', '(', '/']) || before.ends_with(r"\input"))
                    && text[at + name.len()..].starts_with(ends)
            })
        };
        let is_named = |name: &str| match name.rsplit_once('.') {
            Some((stem, ending))
                if IMPLIED_ENDINGS.contains(&ending) && has(stem, &['}', '\n']) =>
            {
                true
            }
            _ => has(name, &['}', '"', '\'', ')', '>', ' ', '\n', '#', '?']),
        };
        for file in unnamed.extract_if(.., |file| is_named(&file.name)) {
            let bytes = files::read_limited(&file.path, MAX_FILE_BYTES)?;
            if file.name.ends_with(".tex") {
                texts.push(without_comments(&files::decode(&bytes, files::UTF_8).text));
            }
            named.push((file.name, bytes));
        }
    }
    Ok(named)
}
