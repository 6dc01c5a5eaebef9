//! What a run of inline content means beyond its Markdown: figures, widths and line ends.

use unicode_width::UnicodeWidthChar;

use super::tree::{Block, Inline};
use crate::diagnostic::Diagnostic;

/// The block that a paragraph is: a figure if it has only pictures, and none if it is blank.
pub fn finish(inlines: Vec<Inline>) -> Vec<Block> {
    let inlines = trimmed(tidy(inlines));
    let pictures = inlines
        .iter()
        .filter(|inline| !is_blank(inline))
        .map(|inline| match inline {
            Inline::Picture(picture) => Some(picture.clone()),
            _ => None,
        });
    match pictures.collect::<Option<Vec<_>>>() {
        None => vec![Block::Paragraph(inlines)],
        Some(pictures) => match &pictures[..] {
            [] => Vec::new(),
            [only] => vec![Block::Figure {
                caption: only.description.clone(),
                pictures,
            }],
            _ => vec![Block::Figure {
                pictures,
                caption: Vec::new(),
            }],
        },
    }
}

fn is_blank(inline: &Inline) -> bool {
    matches!(inline, Inline::Text(text) if text.trim().is_empty())
}

/// Without spaces and line breaks at either end.
pub fn trimmed(mut inlines: Vec<Inline>) -> Vec<Inline> {
    let is_space = |inline: &Inline| is_blank(inline) || matches!(inline, Inline::Break);
    inlines.drain(..inlines.iter().take_while(|inline| is_space(inline)).count());
    while inlines.pop_if(|inline| is_space(inline)).is_some() {}
    if let Some(Inline::Text(first)) = inlines.first_mut() {
        *first = first.trim_start_matches(' ').to_owned();
    }
    if let Some(Inline::Text(last)) = inlines.last_mut() {
        last.truncate(last.trim_end_matches(' ').len());
    }
    inlines
}

/// Joins texts and their lines, and gives each picture the `{width=50%}` that follows it.
pub fn tidy(inlines: Vec<Inline>) -> Vec<Inline> {
    let mut joined: Vec<Inline> = Vec::with_capacity(inlines.len());
    for inline in inlines {
        match (joined.last_mut(), inline) {
            (Some(Inline::Text(before)), Inline::Text(text)) => before.push_str(&text),
            (Some(Inline::Picture(picture)), Inline::Text(text)) => {
                let (width, rest) = width(&text).unzip();
                picture.width = width.or(picture.width);
                joined.push(Inline::text(rest.unwrap_or(&text)));
            }
            (_, inline) => joined.push(inline),
        }
    }
    let mut after_display = false;
    for inline in &mut joined {
        if let Inline::Text(text) = inline {
            *text = join_lines(if after_display {
                text.trim_start()
            } else {
                text
            });
        }
        after_display = matches!(inline, Inline::Display(_));
    }
    joined
}

fn width(text: &str) -> Option<(u8, &str)> {
    let (attribute, rest) = text.strip_prefix('{')?.split_once('}')?;
    let attribute = attribute.replace([' ', '"'], "");
    let percent: f64 = attribute
        .strip_prefix("width=")?
        .strip_suffix('%')?
        .parse()
        .ok()?;
    Some((percent.clamp(1.0, 100.0) as u8, rest))
}

/// A line end is a space, except in Chinese and Japanese, which have none between words.
fn join_lines(text: &str) -> String {
    let unspaced = |character: Option<char>| {
        character.is_some_and(|it| it.width() == Some(2) && !('가'..='힣').contains(&it))
    };
    let mut lines = text.split('\n');
    let mut out = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        if !(unspaced(out.chars().next_back()) && unspaced(line.chars().next())) {
            out.push(' ');
        }
        out.push_str(line);
    }
    out
}

/// Whether a line starts like `[//]: # (note)`, which hides a note only after a blank line.
pub fn is_link_comment(line: &str) -> bool {
    let target = line
        .strip_prefix('[')
        .and_then(|rest| rest.split_once("]:"));
    target.is_some_and(|(label, rest)| {
        matches!(label, "//" | "comment") || rest.trim_start().starts_with("# ")
    })
}

/// A link's target if it leads to the web, with whatever is special in TeX or Markdown encoded.
pub fn web_address(target: &str) -> Option<String> {
    let scheme = target.split_once(':')?.0.to_ascii_lowercase();
    let encode = |byte: u8| match byte {
        _ if byte.is_ascii_alphanumeric() || b"-._:/?#@!&*+,;=%".contains(&byte) => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    ["http", "https", "mailto"]
        .contains(&&*scheme)
        .then(|| target.bytes().map(encode).collect())
}

/// What to say of a `$` that Markdown did not take for a formula; `rest` starts with it.
pub fn stray_dollar(rest: &str) -> Diagnostic {
    let line = rest[..rest.floor_char_boundary(200)]
        .lines()
        .next()
        .unwrap_or_default();
    let inside = line
        .trim_start_matches('$')
        .split('$')
        .next()
        .unwrap_or_default();
    let help = "close it, with no space just inside the dollars and with braces that match; \
                for a dollar sign, write `\\$`";
    match inside.contains(['\\', '^', '_', '{']) || rest.starts_with("$$") {
        true => Diagnostic::error("this formula is not complete").help(help),
        false => Diagnostic::warning("this `$` starts no formula").help(help),
    }
}
