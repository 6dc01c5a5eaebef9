//! What each of TeX's environments becomes.

use std::ops::Range;

use super::{Converter, Cursor, block, layout};
use crate::statement::words::Word;

/// Those that hold a displayed formula.
pub const DISPLAYS: [&str; 6] = [
    "equation",
    "displaymath",
    "align",
    "gather",
    "multline",
    "eqnarray",
];

/// Those that only arrange their text, by how many arguments they take.
const ARRANGING: [&str; 3] = [
    "center centering flushleft flushright samepage sloppypar small footnotesize scriptsize large \
     Large columns example examplewide examplethree overprint",
    "minipage multicols column tutorial adjustbox spacing otherlanguage",
    "adjustwidth",
];

impl<'a> Converter<'a> {
    pub(super) fn environment(&mut self, span: Range<usize>, cursor: &mut Cursor<'a>) -> String {
        let name = cursor.name();
        let part = cursor.until(&format!(r"\end{{{name}}}"));
        let whole = span.start..cursor.at;
        if part.end == whole.end {
            self.fail(
                span,
                format!("`{name}` is never ended"),
                &format!(r"add `\end{{{name}}}`"),
            );
        }
        let mut body = self.cursor(part.clone());
        let arranging = ARRANGING
            .iter()
            .position(|names| names.split(' ').any(|it| it == name.trim_end_matches('*')));
        match name.trim_end_matches('*') {
            "equation" | "displaymath" => self.formula(part, true),
            "math" => self.formula(part, false),
            display if DISPLAYS.contains(&display) => self.formula(whole, true),
            "itemize" | "description" | "shortitems" | "compactitem" => self.list(body, false),
            "enumerate" | "shortnums" | "compactenum" => self.list(body, true),
            "quote" | "quotation" | "verse" | "displayquote" | "framed" => {
                block(&layout::quoted(&self.blocks(part)))
            }
            "tabular" | "longtable" | "tabularx" | "tabulary" => {
                if !matches!(name, "tabular" | "longtable") {
                    body.argument();
                }
                self.table(body)
            }
            kind @ ("figure" | "table" | "wrapfigure" | "wraptable" | "subfigure" | "subtable") => {
                body.option();
                let arguments = [("wrap", 2), ("sub", 1)]
                    .into_iter()
                    .find(|it| kind.starts_with(it.0));
                for _ in 0..arguments.unwrap_or_default().1 {
                    body.option();
                    body.argument();
                }
                let word = if kind.ends_with("table") {
                    Word::Table
                } else {
                    Word::Figure
                };
                self.floating(
                    Some(word).filter(|_| !kind.starts_with("sub")),
                    body.take_rest(),
                )
            }
            "problem" => {
                body.skip_arguments(5);
                block(&self.blocks(body.take_rest()))
            }
            "frame" => self.frame(body),
            "tikzpicture" | "picture" | "pspicture" | "asy" | "circuitikz" | "forest" => {
                let help =
                    r"save it as a PNG, SVG or PDF file, and show that with `\includegraphics`";
                block(&self.fail(
                    whole,
                    format!("a drawing ({name}) cannot be converted"),
                    help,
                ))
            }
            _ => match arranging {
                Some(arguments) => {
                    if arguments > 0 || name == "columns" {
                        body.skip_options();
                    }
                    body.skip_arguments(arguments);
                    block(&self.blocks(body.take_rest()))
                }
                None => {
                    let help = r"define it in the statement with `\newenvironment`, or use another";
                    block(&self.fail(
                        whole,
                        format!("the environment `{name}` cannot be converted"),
                        help,
                    ))
                }
            },
        }
    }

    /// A slide. A rule parts it from the one before.
    fn frame(&mut self, mut body: Cursor<'a>) -> String {
        body.skip_overlay();
        body.option();
        body.skip_spaces();
        let mut parts = Vec::new();
        if self.count("frame") > 1 {
            parts.push("* * *".to_owned());
        }
        if body.rest().starts_with('{') {
            parts.push(self.frame_title(body.argument()));
        }
        parts.push(self.blocks(body.take_rest()));
        block(&parts.join("\n\n"))
    }

    /// Every slide has the problem's title already.
    pub(super) fn frame_title(&mut self, part: Range<usize>) -> String {
        match self.line(part) {
            title if title == self.text(self.title) => String::new(),
            title => block(&format!("### {title}")),
        }
    }
}
