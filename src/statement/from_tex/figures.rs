//! Images, captions, and the references to them.

use std::ops::Range;
use std::path::Path;

use super::{Converter, Cursor, block};
use crate::statement::words::Word;

/// A length such as `0.5\textwidth` or `8cm`, as a part of the width of a line.
fn share_of_line(length: &str) -> Option<f64> {
    let (number, unit) = length.split_at(length.find(|c: char| c == '\\' || c.is_alphabetic())?);
    let in_a_line = match unit.trim() {
        "cm" => 16.0,
        "mm" => 160.0,
        "in" => 6.3,
        "pt" | "px" => 455.0,
        relative if relative.ends_with("width") => 1.0,
        _ => return None,
    };
    Some(number.trim().parse().unwrap_or(1.0) / in_a_line)
}

impl<'a> Converter<'a> {
    pub(super) fn include_graphics(
        &mut self,
        span: Range<usize>,
        cursor: &mut Cursor<'a>,
    ) -> String {
        cursor.skip_overlay();
        let options = cursor.option().map_or("", |options| &self.source[options]);
        let mut options = options
            .split(',')
            .filter_map(|option| option.split_once('='));
        let width = options.clone().find(|option| option.0.trim() == "width");
        let name = cursor.name();
        if options.any(|option| matches!(option.0.trim(), "trim" | "viewport" | "page")) {
            let message = format!("only a part of the image `{name}` is meant to be shown");
            return self.fail(span.start..cursor.at, message, "save that part as an image");
        }
        self.image(
            name,
            "",
            width.and_then(|it| share_of_line(it.1)),
            span.start..cursor.at,
        )
    }

    /// `share` is the part of the line's width that it takes.
    pub(super) fn image(
        &mut self,
        name: &str,
        caption: &str,
        share: Option<f64>,
        span: Range<usize>,
    ) -> String {
        let (folder, name) = (
            self.path.parent().unwrap_or(Path::new("")),
            name.replace(['{', '}', '"'], ""),
        );
        let endings = ["", ".png", ".jpg", ".jpeg", ".svg", ".pdf", ".PNG", ".JPG"];
        let mut names = self
            .image_folders
            .iter()
            .flat_map(|it| endings.map(|ending| format!("{it}{name}{ending}")));
        let shown = |name: &String| !name.ends_with("ps") && !name.contains(['<', '>', '\n']);
        let Some(file) = names.find(|name| shown(name) && folder.join(name).is_file()) else {
            let message = format!("the image `{name}` is missing, or is PostScript or MetaPost");
            return self.fail(
                span,
                message,
                "save it as PNG, JPEG, SVG or PDF beside the statement",
            );
        };
        let width = match share {
            Some(share) => format!("{{width={:.0}%}}", share * 100.0),
            None => String::new(),
        };
        if file.contains([' ', '(', ')']) {
            format!("![{caption}](<{file}>){width}")
        } else {
            format!("![{caption}]({file}){width}")
        }
    }

    /// A figure or a table with its captions.
    pub(super) fn floating(&mut self, kind: Option<Word>, part: Range<usize>) -> String {
        let has_caption = self.source[part.clone()].contains(r"\caption");
        let outer = std::mem::replace(&mut self.float, kind);
        let body = self.blocks(part);
        self.float = outer;
        match body.split_once("\n\n") {
            Some((image, caption))
                if has_caption
                    && image.starts_with("![](")
                    && image.ends_with([')', '}'])
                    && !body[1..].contains("![")
                    && !caption.contains('\n') =>
            {
                block(&format!("![{caption}{}", &image[2..]))
            }
            _ => block(&body),
        }
    }

    pub(super) fn caption(&mut self, kind: Option<Word>, cursor: &mut Cursor<'a>) -> String {
        cursor.option();
        let Some(kind) = kind else {
            return block(&self.line(cursor.argument()));
        };
        let number = self.count(if kind == Word::Table {
            "table"
        } else {
            "figure"
        });
        self.current = (Some(kind), number.to_string());
        let label = self.text(&self.context.language.numbered(kind, number));
        match self.line(cursor.argument()) {
            words if words.is_empty() => block(&label),
            words => block(&format!("{label}: {words}")),
        }
    }

    pub(super) fn reference(
        &mut self,
        command: &str,
        span: Range<usize>,
        cursor: &mut Cursor<'a>,
    ) -> String {
        let label = cursor.name();
        match (self.labels.get(label), command) {
            (Some((_, number)), "eqref") => format!("({number})"),
            (Some((Some(kind), number)), "autoref" | "cref" | "Cref") => {
                self.context.language.numbered(*kind, number)
            }
            (Some((_, number)), _) if !number.is_empty() => number.clone(),
            _ => {
                let help = r"put `\label` after a caption, a heading or an item, or in an equation";
                self.fail(
                    span.start..cursor.at,
                    format!("nothing has the label `{label}`"),
                    help,
                );
                "??".into()
            }
        }
    }
}
