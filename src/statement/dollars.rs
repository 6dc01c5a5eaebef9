//! Formulas with a space just inside a dollar sign, as in `$ n \le 9$`.
//!
//! CommonMark takes them for text, but many judges' renderers do not. Only a line in which Markdown
//! found a stray dollar is changed, and only what cannot be a sum of money.

use std::collections::BTreeSet;
use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// The spaces that must go for those formulas to be read, in rising order.
pub fn inner_spaces(markdown: &str) -> Vec<Range<usize>> {
    if !markdown.contains("$ ") && !markdown.contains(" $") {
        return Vec::new();
    }
    let (mut line_starts, mut in_code, mut seen_up_to) = (BTreeSet::new(), false, 0);
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES;
    for (event, span) in Parser::new_ext(markdown, options).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(_)) => in_code = true,
            Event::End(TagEnd::CodeBlock) => in_code = false,
            Event::Text(text) if !in_code && span.start >= seen_up_to && text.contains('$') => {
                let (before, after) = markdown.split_at(span.start);
                line_starts.insert(before.rfind('\n').map_or(0, |at| at + 1));
                seen_up_to = span.start + after.find('\n').unwrap_or(after.len());
            }
            _ => {}
        }
    }
    let mut spaces = Vec::new();
    for start in line_starts {
        let line = markdown[start..].lines().next().unwrap_or_default();
        let dollars = dollars_outside_code(line);
        for pair in dollars
            .chunks_exact(2)
            .filter(|_| dollars.len().is_multiple_of(2))
        {
            let inside = &line[pair[0] + 1..pair[1]];
            let is_one_name = inside.trim().len() == 1;
            if is_one_name || inside.contains(['\\', '^', '_', '<', '>', '=']) {
                let (from, to) = (start + pair[0] + 1, start + pair[1]);
                spaces.push(from..to - inside.trim_start_matches(' ').len());
                spaces.push(from + inside.trim_end_matches(' ').len()..to);
            }
        }
    }
    spaces.retain(|space| !space.is_empty());
    spaces
}

fn dollars_outside_code(line: &str) -> Vec<usize> {
    let (mut dollars, mut in_code, mut is_escaped) = (Vec::new(), false, false);
    for (at, byte) in line.bytes().enumerate() {
        match byte {
            _ if is_escaped => {}
            b'`' => in_code = !in_code,
            b'$' if !in_code => dollars.push(at),
            _ => {}
        }
        is_escaped = byte == b'\\' && !is_escaped && !in_code;
    }
    dollars
}
