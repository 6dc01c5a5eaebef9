//! Lists, with the numbers and labels that TeX would give their items.

use std::ops::Range;

use super::{Converter, Cursor, block, layout};
use crate::statement::escape::markdown_line;
use crate::statement::tree::Style;

/// The label of each item of a numbered list: some text around a counter.
struct Numbering {
    /// TeX, in which `COUNTER` stands for the number.
    pattern: String,
    /// `1`, `a`, `A`, `i` or `I`.
    kind: char,
    next: usize,
}

const COUNTER: &str = "\u{1}";
const KINDS: [(&str, char); 5] = [
    (r"\arabic*", '1'),
    (r"\alph*", 'a'),
    (r"\Alph*", 'A'),
    (r"\roman*", 'i'),
    (r"\Roman*", 'I'),
];

fn counter(kind: char, mut number: usize) -> String {
    let mut text = String::new();
    match kind.to_ascii_lowercase() {
        'a' if (1..=26).contains(&number) => text.push(char::from(b'a' + number as u8 - 1)),
        'i' if (1..90).contains(&number) => {
            for (value, digits) in [
                (50, "l"),
                (40, "xl"),
                (10, "x"),
                (9, "ix"),
                (5, "v"),
                (4, "iv"),
                (1, "i"),
            ] {
                text += &digits.repeat(number / value);
                number %= value;
            }
        }
        _ => text = number.to_string(),
    }
    if kind.is_uppercase() {
        text.to_uppercase()
    } else {
        text
    }
}

impl Numbering {
    /// From the options of the `enumerate` or the `enumitem` package.
    fn new(options: &str, depth: usize) -> Numbering {
        let (pattern, kind) = [
            ("\u{1}.", '1'),
            ("(\u{1})", 'a'),
            ("\u{1}.", 'i'),
            ("\u{1}.", 'A'),
        ][depth % 4];
        let mut numbering = Numbering {
            pattern: pattern.into(),
            kind,
            next: 1,
        };
        for option in options.split(',').map(str::trim) {
            match option
                .split_once('=')
                .map(|(key, value)| (key.trim(), value.trim()))
            {
                Some(("start", first)) => {
                    numbering.next = first.parse::<u32>().unwrap_or(1) as usize
                }
                Some(("label", label)) => {
                    numbering.pattern = label.to_owned();
                    if let Some((command, kind)) = KINDS.iter().find(|it| label.contains(it.0)) {
                        (numbering.pattern, numbering.kind) =
                            (label.replace(command, COUNTER), *kind);
                    }
                }
                None if !matches!(option, "noitemsep" | "nosep" | "nolistsep" | "wide")
                    && !option.starts_with('<') =>
                {
                    if let Some(at) = option.rfind(['1', 'a', 'A', 'i', 'I']) {
                        numbering.kind = char::from(option.as_bytes()[at]);
                        numbering.pattern = [&option[..at], COUNTER, &option[at + 1..]].concat();
                    }
                }
                _ => {}
            }
        }
        numbering
    }

    /// The label without TeX's commands and braces.
    fn label(&self, number: &str) -> String {
        let (mut cursor, mut label) = (
            Cursor::new(&self.pattern, 0..self.pattern.len()),
            String::new(),
        );
        loop {
            match cursor.token() {
                "" => return label.trim().to_owned(),
                COUNTER => label += number,
                token if token.starts_with(['\\', '{', '}', '$']) => {}
                token => label += token,
            }
        }
    }

    /// Follows a `\setcounter` in the text before an item.
    fn follow(&mut self, text: &str) {
        if let Some((_, rest)) = text.rsplit_once(r"\setcounter{enum")
            && let Some(value) = rest.split(['{', '}']).nth(2)
            && let Ok(last) = value.trim().parse::<i32>()
        {
            self.next = usize::try_from(i64::from(last) + 1).unwrap_or(0);
        }
    }
}

impl<'a> Converter<'a> {
    pub(super) fn list(&mut self, mut body: Cursor<'a>, numbered: bool) -> String {
        let options = body.option().map_or("", |options| &self.source[options]);
        let mut numbering = Numbering::new(options, self.list_depth);
        let mut parts = body.split(r"\item").into_iter();
        let lead: Range<usize> = parts.next().unwrap_or_default();
        numbering.follow(&self.source[lead.clone()]);
        let lead = self.blocks(lead);
        let outer = self.list_depth;
        if numbered {
            self.list_depth += 1;
        }
        // Markdown can only count up in digits. Other labels start a paragraph.
        let (mut items, mut is_plain) = (Vec::new(), true);
        let first = numbering.next;
        for (index, part) in parts.enumerate() {
            let mut item = self.cursor(part.clone());
            item.skip_overlay();
            let label = match item.option() {
                Some(own) => {
                    is_plain = false;
                    self.line(own)
                }
                None if numbered => {
                    let number = counter(numbering.kind, numbering.next);
                    let label = numbering.label(&number);
                    is_plain &= label == format!("{}.", first + index);
                    numbering.next += 1;
                    self.current = (None, number);
                    self.text(&label)
                }
                None => String::new(),
            };
            items.push((label, self.blocks(item.take_rest())));
            numbering.follow(&self.source[part]);
        }
        self.list_depth = outer;
        let items = items
            .into_iter()
            .map(|(label, text)| match (numbered, is_plain) {
                (true, true) => layout::item(&format!("{label} "), &text),
                (true, false) => format!("{} {text}\n", markdown_line(&label)),
                (false, _) if label.is_empty() => layout::item("- ", &text),
                (false, _) => {
                    let label = layout::styled(Style::Strong, &label, None, None);
                    layout::item("- ", &format!("{label} {text}"))
                }
            });
        let items = items.collect::<Vec<_>>().join("\n");
        block(format!("{lead}\n\n{items}").trim())
    }
}
