//! Keeps users' text as text in each language that is written.

use super::math;

/// For an element's content or a quoted attribute.
pub fn html(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            other => out.push(visible(other)),
        }
    }
    out
}

/// A string literal, with its quotes.
pub fn typst_string(text: &str) -> String {
    let mut out = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            '\n' => out.push_str("\\n"),
            other => out.push(visible(other)),
        }
    }
    out + "\""
}

/// In `code`, spaces and quotes are kept exactly.
pub fn tex(text: &str, code: bool) -> String {
    let mut out = String::with_capacity(text.len());
    let mut previous = ' ';
    for character in text.chars() {
        let opens = previous.is_whitespace() || "([".contains(previous);
        // Some fonts join these pairs into one sign.
        if previous == character && "-,'`".contains(character) {
            out.push_str("{}");
        }
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => out.extend(['\\', character]),
            '\\' => out.push_str(r"\textbackslash{}"),
            '^' => out.push_str(r"\textasciicircum{}"),
            '~' => out.push_str(r"\textasciitilde{}"),
            '<' => out.push_str(r"\textless{}"),
            '>' => out.push_str(r"\textgreater{}"),
            '|' => out.push_str(r"\textbar{}"),
            '`' => out.push_str(r"\textasciigrave{}"),
            '"' if !code => out.push_str(if opens { "``" } else { "''" }),
            '\u{a0}' => out.push('~'),
            ' ' if code && previous == ' ' => out.push('~'),
            '\n' | '\t' => out.push(' '),
            other => match math::command_for(other) {
                Some(command) if !other.is_alphabetic() && other != '…' => {
                    out.push_str(&format!(r"$\{command}$"));
                }
                _ => out.push(visible(other)),
            },
        }
        previous = character;
    }
    out
}

/// For text that starts a line, [`markdown_line`] must follow.
pub fn markdown(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        let next = characters.peek().copied();
        let special = match character {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '$' | '|' | '~' => true,
            '&' => next.is_none_or(|next| !next.is_whitespace()),
            '{' => next.is_none_or(|next| next == '{') || out.ends_with('{'),
            _ => false,
        };
        if special {
            out.push('\\');
        }
        out.push(visible(character));
    }
    out
}

/// Keeps a line of a paragraph from starting a heading, a list or a quotation.
pub fn markdown_line(line: &str) -> String {
    let line = line.trim_start_matches(' ');
    let (digits, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let marker = match digits {
        "" => rest.starts_with(['#', '>', '-', '+', '=']),
        _ => {
            rest.starts_with(['.', ')']) && rest[1..].chars().next().is_none_or(|next| next == ' ')
        }
    };
    if marker {
        format!("{digits}\\{rest}")
    } else {
        line.to_owned()
    }
}

/// A fence of backticks that `code` does not hold.
pub fn markdown_fence(code: &str, shortest: usize) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(shortest.max(longest + 1))
}

pub fn markdown_code(code: &str) -> String {
    let fence = markdown_fence(code, 1);
    let padded = code.contains('`') || (code.starts_with(' ') && !code.trim().is_empty());
    let pad = if padded { " " } else { "" };
    format!("{fence}{pad}{code}{pad}{fence}")
}

fn visible(character: char) -> char {
    match character {
        '\n' | '\t' => character,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}
