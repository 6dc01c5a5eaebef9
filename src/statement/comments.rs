//! Takes the jury's comments out of Markdown, HTML and SVG before anything else reads them.
//!
//! A comment runs from `<!--` to the next `-->`, whatever lies between. Only code shows one. What
//! may be meant as a comment, and is none by that rule, is an error: it is never printed.

use std::ops::Range;
use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::mapped::Mapped;
use crate::diagnostic::{Diagnostic, Place};

/// A comment may hide the start of a code block, so the text is read again after each.
const MAX_BYTES_READ: usize = 256 << 20;

/// Markdown without its comments and its front matter.
pub fn strip_markdown(source: &str, path: &Path) -> Result<Mapped, Diagnostic> {
    let mut visible = Mapped::default();
    let start = visible.add_file(path, source.into());
    let (mut done, mut bytes_read) = (front_matter(source), 0);
    loop {
        let fail = |at: usize, message: &str, help: &str| {
            let place = Place::span(path, source, done + at..done + at + 4);
            Err(Diagnostic::error(message).help(help).at(place))
        };
        let rest = &source[done..];
        let (opening, is_indented) = match first_opening(&visible.text, rest) {
            Some(found) => found,
            None => {
                visible.push(rest, start.after(done));
                return Ok(visible);
            }
        };
        bytes_read += source.len();
        if bytes_read > MAX_BYTES_READ {
            return fail(opening, "this file has too many comments", "remove some");
        }
        if is_indented {
            let help = "start a comment at the margin, or put code between lines of ```";
            return fail(opening, "this may be a comment, or indented code", help);
        }
        let comment = match extent(rest.as_bytes(), opening) {
            Ok(comment) => with_its_line(rest, comment, &visible.text),
            Err((at, message)) => return fail(at, message, HELP),
        };
        visible.push(&rest[..comment.start], start.after(done));
        done += comment.end;
    }
}

const HELP: &str = "write a comment as `<!-- text -->`, or write `\\<` to show it";

/// HTML or SVG without its comments.
pub fn strip_markup(mut rest: &[u8], path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let (whole, mut kept) = (rest, Vec::new());
    while let Some(opening) = memchr::memmem::find(rest, b"<!--") {
        let comment = extent(rest, opening).map_err(|(at, message)| {
            let before = &whole[..whole.len() - rest.len() + at];
            let line = memchr::memchr_iter(b'\n', before).count() + 1;
            Diagnostic::error(message).in_file(path).on_line(line)
        })?;
        kept.extend(&rest[..comment.start]);
        rest = &rest[comment.end..];
    }
    kept.extend(rest);
    Ok(kept)
}

/// The comment that opens at `start`, or else where its mistake is.
fn extent(text: &[u8], start: usize) -> Result<Range<usize>, (usize, &'static str)> {
    let find = |from: usize, what: &[u8]| Some(from + memchr::memmem::find(&text[from..], what)?);
    if !text[start..].starts_with(b"<!--") {
        return Err((start, "this looks like a comment, but would be printed"));
    }
    let Some(end) = find(start + 4, b"-->") else {
        return Err((start, "this comment has no `-->` to end it"));
    };
    match memchr::memmem::find(&text[start + 4..end], b"<!--") {
        Some(inner) => Err((start + 4 + inner, "a comment cannot start inside another")),
        None => Ok(start..end + 3),
    }
}

/// Where the first comment of `rest` opens, or seems to, and whether that is in indented code.
fn first_opening(before: &str, rest: &str) -> Option<(usize, bool)> {
    let mut openings = rest
        .match_indices("<!")
        .map(|(at, _)| at)
        .filter(|&at| {
            rest[at + 2..]
                .trim_start_matches(' ')
                .starts_with(['-', '–', '—'])
        })
        .filter(|&at| !rest[..at].ends_with('\\') || rest[..at].ends_with(r"\\"))
        .peekable();
    openings.peek()?;
    let whole = format!("{before}{rest}");
    let (mut code, last_end) = (Vec::new(), whole.rfind("-->"));
    for (event, span) in Parser::new(&whole).into_offset_iter() {
        match event {
            // Stray backticks may pair up across the start of a comment.
            Event::Code(text) if text.contains("-->") || Some(span.end) > last_end => {
                code.push((span, false));
            }
            Event::Code(_) if whole[span.clone()].trim_matches(['`', ' ']) == "<!--" => {
                code.push((span, false));
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                code.push((span, kind == CodeBlockKind::Indented))
            }
            _ => {}
        }
    }
    openings.find_map(|at| {
        let index = code.partition_point(|(span, _)| span.end <= before.len() + at);
        match code.get(index).filter(|it| it.0.start <= before.len() + at) {
            None => Some((at, false)),
            Some((_, true)) => Some((at, true)),
            Some((_, false)) => None,
        }
    })
}

/// A comment that has its lines to itself takes them along, so that it parts no table or list.
fn with_its_line(text: &str, comment: Range<usize>, before: &str) -> Range<usize> {
    let head = text[..comment.start].trim_end_matches([' ', '\t']);
    let tail = text[comment.end..].trim_start_matches([' ', '\t']);
    let earlier = if head.is_empty() { before } else { head };
    if !earlier.is_empty() && !earlier.ends_with('\n') {
        return comment;
    }
    match tail.strip_prefix('\n') {
        Some(next_line) => head.len()..text.len() - next_line.len(),
        None => comment.start..text.len() - tail.len(),
    }
}

/// The length of the settings between two lines of `---` with which some tools start a file.
fn front_matter(source: &str) -> usize {
    let Some((inside, rest)) = source
        .strip_prefix("---\n")
        .and_then(|rest| rest.split_once("\n---\n"))
    else {
        return 0;
    };
    match inside.lines().next() {
        Some(first) if first.contains(':') || first.starts_with('#') => source.len() - rest.len(),
        _ => 0,
    }
}
