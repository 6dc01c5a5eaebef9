//! What each of TeX's text commands becomes.

use std::ops::Range;
use std::path::Path;

use super::{Converter, Cursor, Mode, block};
use crate::statement::paragraph::web_address;

/// Commands that only adjust the layout, by how many arguments they take.
const IGNORED: [&str; 3] = [
    "noindent indent center centering raggedright raggedleft smallskip medskip bigskip newpage clearpage \
     pagebreak nopagebreak hfill vfill hline toprule midrule bottomrule tiny scriptsize footnotesize \
     small normalsize large Large LARGE huge Huge rm sf sc normalfont rmfamily sffamily scshape \
     protect relax xspace sloppy maketitle Example Examples text textrm textsf textsc textnormal \
     textup mbox hbox fbox underline uline centerline subfigure subfloat problemyamlname - / @ !",
    "vspace hspace label cline cmidrule color textcolor pagestyle thispagestyle usepackage \
     documentclass selectlanguage graphicspath phantom scalebox raisebox parbox makebox includesample",
    "setlength addtolength setcounter resizebox multirow exmp exmpfile",
];

/// Each word is a command followed by its character.
const CHARACTERS: &str = "ldots… dots… textellipsis… textbackslash\\ textasciitilde~ \
    textasciicircum^ textless< textgreater> textbar| textunderscore_ textquotesingle' textquotedbl\" \
    textemdash— textendash– textdegree° copyright© texttrademark™ \
    textregistered® pounds£ euro€ S§ ssß aeæ AEÆ oø OØ aaå AAÅ oeœ \
    OEŒ lł LŁ iı ## $$ %% && __ {{ }} ,\u{202f}";

/// Each word is an accent's command followed by its combining character.
const ACCENTS: &str = "`\u{300} '\u{301} ^\u{302} ~\u{303} =\u{304} u\u{306} .\u{307} \"\u{308} \
    r\u{30a} H\u{30b} v\u{30c} c\u{327} k\u{328}";

fn look_up(table: &str, name: &str) -> Option<char> {
    table
        .split(' ')
        .find_map(|word| word.strip_prefix(name)?.parse().ok())
}

/// A length such as `0.5\textwidth` or `8cm`, as a part of the width of a line.
fn share_of_line(length: &str) -> Option<f64> {
    let (number, unit) = length.split_at(length.find(|c: char| c == '\\' || c.is_alphabetic())?);
    let in_a_line = match unit.trim() {
        "cm" => 16.0,
        "mm" => 160.0,
        "in" => 6.3,
        relative if relative.ends_with("width") => 1.0,
        _ => return None,
    };
    Some(number.trim().parse().unwrap_or(1.0) / in_a_line)
}

impl<'a> Converter<'a> {
    pub(super) fn command(
        &mut self,
        name: &str,
        span: Range<usize>,
        cursor: &mut Cursor<'a>,
    ) -> String {
        if name.starts_with(char::is_alphabetic) {
            cursor.eat("*");
            cursor.skip_spaces();
        }
        if let Some(body) = self.macro_body(&self.source[span.clone()]) {
            let spaced = self.source[body.clone()].ends_with(r"\xspace")
                && cursor.rest().starts_with(char::is_alphanumeric);
            return self.convert(body) + if spaced { " " } else { "" };
        }
        let heading = |level: usize, title: &str| block(&format!("{} {title}", "#".repeat(level)));
        match name {
            "begin" => self.environment(span, cursor),
            "(" => self.formula(cursor.until(r"\)"), false),
            "[" => self.formula(cursor.until(r"\]"), true),
            "ensuremath" => self.formula(cursor.argument(), false),
            "constant" => format!("{{{{{}}}}}", cursor.name()),
            // The title is the problem's own.
            "problemname" => {
                cursor.argument();
                String::new()
            }
            "section" => heading(2, &self.line(cursor.argument())),
            "subsection" => heading(3, &self.line(cursor.argument())),
            "subsubsection" | "paragraph" => heading(4, &self.line(cursor.argument())),
            "InputFile" => heading(2, "Input"),
            "OutputFile" => heading(2, "Output"),
            "Note" | "Notes" | "Explanation" | "Explanations" => heading(2, "Notes"),
            "Interaction" | "Scoring" | "Constraints" => heading(2, name),
            "nextsample" | "remainingsamples" => block(&format!("{{{{{name}}}}}")),
            "par" => block(""),
            "\\" | "newline" | "linebreak" => {
                cursor.option();
                if self.mode.cell || self.mode.code {
                    " "
                } else {
                    "<br>"
                }
                .into()
            }
            " " | "\n" | ";" | ":" | "quad" | "qquad" => " ".into(),
            "TeX" | "LaTeX" => name.into(),
            "emph" | "textit" | "textsl" => self.styled("*", cursor.argument()),
            "em" | "it" | "sl" | "itshape" => self.styled("*", cursor.take_rest()),
            "textbf" => self.styled("**", cursor.argument()),
            "bf" | "bfseries" => self.styled("**", cursor.take_rest()),
            "sout" => self.styled("~~", cursor.argument()),
            "texttt" | "t" => self.typewriter(cursor.argument()),
            "tt" | "ttfamily" => self.typewriter(cursor.take_rest()),
            "verb" | "lstinline" => {
                let opener = cursor
                    .rest()
                    .chars()
                    .next()
                    .map(String::from)
                    .unwrap_or_default();
                cursor.eat(&opener);
                self.code(&self.source[cursor.until_verbatim(&opener.replace('{', "}"))])
            }
            "textsuperscript" | "textsubscript" => {
                let text = self.in_mode(
                    Mode {
                        code: true,
                        cell: false,
                    },
                    |it| it.line(cursor.argument()),
                );
                let side = if name == "textsubscript" { '_' } else { '^' };
                format!(
                    r"${side}{{\text{{{}}}}}$",
                    text.replace(['\\', '{', '}', '$'], "")
                )
            }
            "footnote" => format!(" ({})", self.line(cursor.argument())),
            "caption" => block(&self.line(cursor.argument())),
            "epigraph" => {
                let [words, by] =
                    [cursor.argument(), cursor.argument()].map(|part| self.line(part));
                block(&format!("> {words}<br>{by}"))
            }
            "url" | "href" => self.link(name == "href", cursor),
            "includegraphics" => {
                let options = cursor.option().map_or("", |options| &self.source[options]);
                let width = options
                    .split(',')
                    .find_map(|it| it.trim().strip_prefix("width="));
                self.image(cursor.name(), "", width.and_then(share_of_line), span)
            }
            "illustration" => {
                let (width, file, credit) = (cursor.name(), cursor.name(), cursor.argument());
                let credit = self.line(credit);
                block(&self.image(file, &credit, width.parse().ok(), span))
            }
            "newcommand" | "renewcommand" | "providecommand" | "def" => self.define(cursor),
            "input" | "include" | "ref" | "eqref" | "pageref" | "lstinputlisting" => {
                cursor.option();
                let message = format!(r"`\{name}{{{}}}` is left out", cursor.name());
                self.warn(span, message);
                String::new()
            }
            _ => self.tabled(name, span, cursor),
        }
    }

    fn tabled(&mut self, name: &str, span: Range<usize>, cursor: &mut Cursor<'a>) -> String {
        if let Some(character) = look_up(CHARACTERS, name) {
            return self.text(&character.to_string());
        }
        if let Some(accent) = look_up(ACCENTS, name) {
            return match self.line(cursor.argument()).replace('ı', "i") {
                letter if letter.is_empty() => self.text(name),
                letter => format!("{letter}{accent}"),
            };
        }
        match IGNORED
            .iter()
            .position(|names| names.split(' ').any(|known| known == name))
        {
            Some(0) => {}
            Some(arguments) => {
                cursor.option();
                cursor.skip_arguments(arguments);
            }
            None => self.warn(
                span,
                format!(r"`\{name}` is not converted; its arguments are kept"),
            ),
        }
        String::new()
    }

    fn styled(&mut self, mark: &str, part: Range<usize>) -> String {
        let body = self.convert(part);
        let words = body.trim();
        if self.mode.code || words.is_empty() || words.contains('\n') {
            return body;
        }
        body.replacen(words, &format!("{mark}{words}{mark}"), 1)
    }

    fn typewriter(&mut self, part: Range<usize>) -> String {
        // Markdown has no formulas inside code.
        let source = &self.source[part.clone()];
        if source.replace(r"\$", "").contains('$') {
            return self.convert(part);
        }
        let code = self.in_mode(
            Mode {
                code: true,
                cell: false,
            },
            |it| it.convert(part),
        );
        self.code(&code)
    }

    fn link(&mut self, labelled: bool, cursor: &mut Cursor<'a>) -> String {
        cursor.eat("{");
        let target = self.source[cursor.until_verbatim("}")].replace('\\', "");
        let label = if labelled {
            self.line(cursor.argument())
        } else {
            self.text(&target)
        };
        web_address(&target).map_or(label.clone(), |url| format!("[{label}]({url})"))
    }

    /// `share` is the part of the line's width that it takes.
    fn image(
        &mut self,
        name: &str,
        caption: &str,
        share: Option<f64>,
        span: Range<usize>,
    ) -> String {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let mut names = ["", ".png", ".jpg", ".jpeg", ".svg", ".pdf"]
            .map(|it| format!("{name}{it}"))
            .into_iter();
        let shown = |name: &String| !name.ends_with("ps") && !name.contains(['<', '>', '\n']);
        let Some(file) = names.find(|name| shown(name) && folder.join(name).is_file()) else {
            self.warn(
                span,
                format!("the image `{name}` is missing or PostScript, and is left out"),
            );
            return String::new();
        };
        let width = share
            .map(|share| format!("{{width={:.0}%}}", share * 100.0))
            .unwrap_or_default();
        let target = if file.contains([' ', '(', ')']) {
            format!("<{file}>")
        } else {
            file.clone()
        };
        format!("![{caption}]({target}){width}")
    }

    fn define(&mut self, cursor: &mut Cursor<'a>) -> String {
        let name = cursor.name().trim_start_matches('\\');
        let parameters = cursor.until_verbatim("{");
        let body = cursor.until("}");
        // One with parameters stays unknown, and is reported where it is used.
        if self.source[parameters].trim().is_empty() {
            self.macros.insert(name, body);
        }
        String::new()
    }
}
