//! Tells a source's code from its comments and strings, for the few things that only the source
//! can say. It works on bytes, as a program is never decoded.

use std::ops::Range;

use memchr::memmem;

use super::config::{Imports, Language};
use crate::files;

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Comment,
    Literal,
}

/// Whether `words` stand outside the comments, and are not part of a longer name.
pub fn mentions(source: &[u8], language: &Language, words: &str) -> bool {
    let words = words.as_bytes();
    let in_name = |byte: Option<&u8>| byte.is_some_and(|&b| b.is_ascii_alphanumeric() || b == b'_');
    let stands_in = |text: &[u8]| {
        memmem::find_iter(text, words).any(|at| {
            let joins_before = in_name(words.first()) && in_name(text[..at].last());
            let joins_after = in_name(words.last()) && in_name(text.get(at + words.len()));
            !joins_before && !joins_after
        })
    };
    stands_in(source) && stands_in(&without(source, language, &[Part::Comment]))
}

/// The source with spaces in place of its comments and literals.
pub fn bare(source: &[u8], language: &Language) -> Vec<u8> {
    without(source, language, &[Part::Comment, Part::Literal])
}

/// The source with spaces in place of all but its comments and line breaks.
pub fn comments(source: &[u8], language: &Language) -> Vec<u8> {
    let code = without(source, language, &[Part::Comment]);
    let pairs = source.iter().zip(code);
    pairs
        .map(|(&own, left)| {
            if own == left && own != b'\n' {
                b' '
            } else {
                own
            }
        })
        .collect()
}

/// The lines of a source in C or C++ that are outside every `#if`, without their comments.
/// The guard of a header counts as no condition.
pub fn unconditional(source: &[u8], language: &Language) -> Vec<u8> {
    let code = files::decode(&without(source, language, &[Part::Comment]), files::UTF_8).text;
    let lines = Vec::from_iter(code.lines().map(str::trim).filter(|line| !line.is_empty()));
    let directive = |line: &str| Some(line.strip_prefix('#')?.trim_start().to_owned());
    let guard = lines.first().and_then(|line| directive(line));
    let guard = guard.as_deref().and_then(|own| own.strip_prefix("ifndef"));
    let defined = lines.get(1).and_then(|line| directive(line));
    let defined = defined
        .as_deref()
        .and_then(|own| own.strip_prefix("define"));
    let is_guarded = guard.is_some() && guard.map(str::trim) == defined.map(str::trim);

    let (mut kept, mut depth) = (String::new(), 0u32);
    for line in &lines[usize::from(is_guarded)..] {
        match directive(line) {
            Some(own) if own.starts_with("if") => depth += 1,
            Some(own) if own.starts_with("endif") => depth = depth.saturating_sub(1),
            _ if depth == 0 => kept.extend([line, "\n"]),
            _ => {}
        }
    }
    kept.into_bytes()
}

fn without(source: &[u8], language: &Language, unwanted: &[Part]) -> Vec<u8> {
    let is_script =
        language.imports == Imports::Python || ["shell", "scripts"].contains(&&*language.id);
    let part_at = if is_script { script_part } else { c_part };
    let (mut code, mut at) = (source.to_vec(), 0);
    while at < source.len() {
        match part_at(source, at) {
            Some((part, span)) => {
                at = span.end;
                if unwanted.contains(&part) {
                    for byte in code[span].iter_mut().filter(|byte| **byte != b'\n') {
                        *byte = b' ';
                    }
                }
            }
            None => at += 1,
        }
    }
    code
}

/// The comment or literal that starts at `at`, in Python or the shell.
fn script_part(source: &[u8], at: usize) -> Option<(Part, Range<usize>)> {
    let before = &source[..at];
    match source[at..] {
        [b'#', ..] if !before.ends_with(b"$") => Some((Part::Comment, at..past(source, at, b"\n"))),
        [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => {
            let end = past_quote(source, at + 3, &source[at..at + 3]);
            // Text that is a statement by itself is documentation.
            let last = before.trim_ascii_end().last();
            let indent = before.iter().rev().take_while(|b| b" \t".contains(b));
            let line = &before[..at - indent.count()];
            let is_alone = (line.is_empty() || line.ends_with(b"\n"))
                && !last.is_some_and(|last| b"([,=\\".contains(last));
            let part = if is_alone {
                Part::Comment
            } else {
                Part::Literal
            };
            Some((part, at..end))
        }
        [quote @ (b'"' | b'\''), ..] => {
            Some((Part::Literal, at..past_quote(source, at + 1, &[quote])))
        }
        _ => None,
    }
}

/// The same in C and the languages that write comments as it does.
fn c_part(source: &[u8], at: usize) -> Option<(Part, Range<usize>)> {
    let (part, end) = match source[at..] {
        [b'/', b'/', ..] => (Part::Comment, past(source, at, b"\n")),
        [b'/', b'*', ..] => (Part::Comment, past(source, at + 2, b"*/")),
        [b'R', b'"', b'(', ..] => (Part::Literal, past(source, at + 3, b")\"")),
        [b'r', b'#', b'"', ..] => (Part::Literal, past(source, at + 3, b"\"#")),
        [b'"', ..] => (Part::Literal, past_quote(source, at + 1, b"\"")),
        // A lone apostrophe is a lifetime, or stands between digits.
        [b'\'', b'\\', ..] | [b'\'', _, b'\'', ..] => {
            (Part::Literal, past_quote(source, at + 1, b"'"))
        }
        _ => return None,
    };
    Some((part, at..end))
}

/// The position after the next `mark`, or the end.
fn past(source: &[u8], from: usize, mark: &[u8]) -> usize {
    match memmem::find(&source[from..], mark) {
        Some(found) => from + found + mark.len(),
        None => source.len(),
    }
}

/// The same, where a backslash protects the byte after it.
fn past_quote(source: &[u8], mut at: usize, quote: &[u8]) -> usize {
    while at < source.len() {
        if source[at..].starts_with(quote) {
            return at + quote.len();
        }
        at += if source[at] == b'\\' { 2 } else { 1 };
    }
    source.len()
}

#[cfg(test)]
mod tests {
    use super::mentions;
    use crate::program::config::Config;

    #[test]
    fn words_count_in_code_and_strings_but_not_in_comments() {
        let config = Config::built_in();
        for (language, source, is_found) in [
            ("cpp", "quitp(1); // no", true),
            ("cpp", "// like quitp\nint x;", false),
            ("cpp", "/* a\nquitp */ int my_quitp;", false),
            ("cpp", "puts(\"http://x\"); quitp(1);", true),
            ("cpp", "char c = '\"'; // quitp", false),
            ("cpp", "int n = 1'000; // it's quitp", false),
            ("rust", "fn f<'a>(s: &'a str) { quitp(s) }", true),
            ("python", "x = 7 // 2; quitp(x)", true),
            ("python", "x = '#'  # like quitp", false),
            ("python", "def f():\n    \"\"\"As quitp.\"\"\"\n", false),
            ("python", "print(\"\"\"quitp\"\"\")", true),
        ] {
            let language = config.language(language).unwrap();
            let found = mentions(source.as_bytes(), language, "quitp");
            assert_eq!(found, is_found, "{source}");
        }
    }
}
