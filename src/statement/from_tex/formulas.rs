//! Turns a formula of a TeX document into one that stands on one line of Markdown.

use std::ops::Range;

use super::{Converter, block, layout};
use crate::statement::math::Formula;

impl Converter<'_> {
    pub(super) fn formula(&mut self, part: Range<usize>, display: bool) -> String {
        let source = self.formula_source(part.clone());
        let source = source.split_whitespace().collect::<Vec<_>>().join(" ");
        // What is left of a final `\ `.
        let source = match source.strip_suffix('\\') {
            Some(before) if !before.ends_with('\\') => before.trim_end(),
            _ => &source,
        };
        let source = match Formula::parse(source, self.context.constants) {
            _ if source.is_empty() || self.mode.code => return source.to_owned(),
            // Markdown would end the formula at a dollar in its text.
            Ok(formula) if source.contains('$') => formula.to_tex(),
            Ok(_) => source.to_owned(),
            Err(mistake) => {
                let help = mistake.diagnostic.help.unwrap_or_default();
                self.fail(part, mistake.diagnostic.message, &help);
                return self.code(source);
            }
        };
        let source = if self.mode.cell {
            layout::without_bars(&source)
        } else {
            source
        };
        self.formulas.push((source.clone(), part));
        if display && !self.mode.cell {
            block(&format!("$${source}$$"))
        } else {
            format!("${source}$")
        }
    }

    /// The formula with its constants as marks, and with a number after each line that has a label.
    fn formula_source(&mut self, part: Range<usize>) -> String {
        let (mut cursor, mut out) = (self.cursor(part), String::new());
        let (mut tag, mut depth, mut dropped_brace) = (None, 0, None);
        let has_lines = cursor.rest().starts_with(r"\begin");
        loop {
            let token = cursor.token();
            let span = cursor.at - token.len()..cursor.at;
            let ends_line =
                token.is_empty() || (has_lines && depth == 1 && matches!(token, r"\\" | r"\end"));
            if let Some(tag) = tag.take_if(|_| ends_line) {
                out += &format!(r" \qquad \text{{({tag})}}");
            }
            match token {
                "" => return out,
                r"\constant" => out += &self.constant(cursor.name()),
                r"\tag" => {
                    cursor.eat("*");
                    tag = Some(cursor.name().to_owned());
                }
                r"\label" => {
                    let number = tag.get_or_insert_with(|| self.count("equation").to_string());
                    self.labels
                        .insert(cursor.name().to_owned(), (None, number.clone()));
                }
                r"\ref" | r"\eqref" => {
                    out += &format!(
                        r"\text{{{}}}",
                        self.reference(&token[1..], span, &mut cursor)
                    );
                }
                r"\storedcode" => {
                    let code = self.stored(cursor.name()).replace('\\', r"\textbackslash ");
                    let escaped = code.chars().map(|it| match it {
                        '#' | '$' | '%' | '&' | '_' | '{' | '}' | '^' | '~' => format!(r"\{it}"),
                        _ => it.to_string(),
                    });
                    out += &format!(r"\texttt{{{}}}", escaped.collect::<String>());
                }
                // Their braces may hold the `&` of a line, which a group must not.
                r"\only" | r"\uncover" | r"\onslide" | r"\visible" => {
                    cursor.skip_overlay();
                    if cursor.eat("{") {
                        let mut ahead = self.cursor(cursor.at..cursor.at + cursor.rest().len());
                        dropped_brace = Some(ahead.until("}").end);
                    }
                }
                "}" if dropped_brace == Some(span.start) => {}
                r"\vspace" => cursor.skip_arguments(1),
                r"\ensuremath" | r"\relax" | r"\pause" | r"\hfill" | r"\small" | r"\large"
                | r"\Large" | r"\footnotesize" | r"\normalsize" | r"\-" | r"\/" => out.push(' '),
                "\\\n" => out += r"\ ",
                _ => {
                    match token {
                        r"\begin" => depth += 1,
                        r"\end" => depth -= 1,
                        _ => {}
                    }
                    out += token;
                }
            }
        }
    }
}
