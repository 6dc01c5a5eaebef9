//! Bold, italic, coloured and typewriter text.

use std::ops::Range;

use super::{Converter, Cursor, Mode, layout};
use crate::diagnostic::Diagnostic;
use crate::statement::colour::{self, Colour};
use crate::statement::tree::Style;

const CODE: Mode = Mode {
    code: true,
    cell: false,
};

impl<'a> Converter<'a> {
    /// `start` is where the command stands.
    pub(super) fn styled(&mut self, style: Style, start: usize, part: Range<usize>) -> String {
        let before = self.source[..start]
            .trim_end_matches('{')
            .chars()
            .next_back();
        let after = self.source[part.end..]
            .trim_start_matches('}')
            .chars()
            .next();
        let body = self.convert(part);
        if self.mode.code {
            return body;
        }
        let paragraphs = body.split("\n\n").map(|paragraph| {
            let words = paragraph.trim();
            let is_block = words.contains('\n')
                || ["#", "- ", "> ", "$$", "![", "{{"]
                    .iter()
                    .any(|mark| words.starts_with(mark) && body.starts_with('\n'));
            if words.is_empty() || is_block {
                return paragraph.to_owned();
            }
            paragraph.replacen(words, &layout::styled(style, words, before, after), 1)
        });
        paragraphs.collect::<Vec<_>>().join("\n\n")
    }

    pub(super) fn typewriter(&mut self, part: Range<usize>) -> String {
        // Markdown has no formulas, styles or blocks inside code.
        let source = self.source[part.clone()].replace(r"\$", "");
        let others = [
            "$",
            r"\(",
            r"\begin",
            r"\includegraphics",
            r"\underline",
            r"\textcolor",
            r"\color",
            r"\textbf",
            "\n\n",
        ];
        if !self.mode.code && others.iter().any(|other| source.contains(other)) {
            return self.convert(part);
        }
        let mut lines = Vec::new();
        for line in self.cursor(part).split(r"\\") {
            let code = self.in_mode(CODE, |it| it.convert(line));
            lines.push(self.code(if source.contains(r"\\") {
                code.trim()
            } else {
                &code
            }));
        }
        lines.join(if self.mode.code { " " } else { "<br>" })
    }

    /// `\textcolor`, or `\color`, which takes the rest of its group.
    pub(super) fn coloured(
        &mut self,
        name: &str,
        span: Range<usize>,
        cursor: &mut Cursor<'a>,
    ) -> String {
        let model = cursor.option().map(|model| self.source[model].trim());
        let typed = cursor.name();
        let part = if name == "color" {
            cursor.take_rest()
        } else {
            cursor.argument()
        };
        match self.colour(model, typed) {
            Some(colour::WHITE) if !self.mode.cell => {
                let message = "it is unclear whether white text is meant to be read";
                self.fail(
                    span.start..cursor.at,
                    message.into(),
                    r"give it another colour, or use `\phantom`",
                )
            }
            Some(colour::WHITE | [0, 0, 0]) => self.convert(part),
            Some(colour) => self.styled(Style::Coloured(colour), span.start, part),
            None => {
                let warning = Diagnostic::warning(format!(
                    "the colour `{typed}` is not known, so this is black"
                ));
                self.report(span, warning.help(r"define it with `\definecolor`"));
                self.convert(part)
            }
        }
    }

    pub(super) fn colour(&self, model: Option<&str>, typed: &str) -> Option<Colour> {
        let scale = match model {
            None => {
                // Of a mixture such as `red!50`, the first colour is taken.
                let name = typed.split('!').next()?;
                return self
                    .colours
                    .get(name)
                    .copied()
                    .or_else(|| colour::parse(name));
            }
            Some("HTML") => return colour::parse(&format!("#{typed}")),
            Some("rgb" | "gray") => 255.0,
            Some("RGB") => 1.0,
            Some(_) => return None,
        };
        let parts = typed
            .split(',')
            .map(|part| Some((part.trim().parse::<f64>().ok()? * scale) as u8));
        match parts.collect::<Option<Vec<u8>>>()?[..] {
            [grey] => Some([grey; 3]),
            [red, green, blue] => Some([red, green, blue]),
            _ => None,
        }
    }
}
