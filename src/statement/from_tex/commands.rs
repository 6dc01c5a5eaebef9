//! What each of TeX's text commands becomes.

use std::ops::Range;

use super::{Converter, Cursor, Mode, block, layout};
use crate::diagnostic::Diagnostic;
use crate::statement::paragraph::web_address;
use crate::statement::tree::Style;
use crate::statement::words::Word;

/// Commands that only adjust the layout, by how many arguments hold no text. A further one is text.
const LAYOUT: [&str; 3] = [
    "noindent indent center centering raggedright raggedleft smallskip medskip bigskip newpage \
     clearpage cleardoublepage pagebreak nopagebreak hfill hfil vfill hrule hrulefill dotfill hline \
     toprule midrule bottomrule endhead endfirsthead arraybackslash tiny scriptsize footnotesize \
     small normalsize large Large LARGE huge Huge rm sf sc upshape mdseries normalfont rmfamily \
     sffamily scshape selectfont relax xspace sloppy maketitle text textrm textsf textsc textmd \
     textnormal textup mbox hbox vbox fbox centerline nolinebreak nobreak allowbreak smallbreak \
     medbreak bigbreak goodbreak strut leavevmode null tightlist FloatBarrier ignorespaces unskip \
     begingroup endgroup samepage frenchspacing phantomsection - / @ !",
    "vspace cline pagestyle thispagestyle usepackage documentclass selectlanguage \
     foreignlanguage scalebox rotatebox raisebox parbox includesample displaysample phantom hphantom \
     vphantom enlargethispage usetikzlibrary tikzset lstset captionsetup hypersetup hyphenation \
     setlist linespread newlength index problemname",
    "setlength addtolength setcounter addtocounter resizebox multirow multicolumn exmpfile fontsize \
     rule",
];

/// Those of them, and others, that may have options in brackets.
const WITH_OPTIONS: &str = "pagebreak nopagebreak toprule midrule bottomrule makebox framebox";

/// Lengths that plain TeX sets without braces, as in `\parindent=0pt`.
const LENGTHS: &str =
    "parindent parskip itemsep parsep topsep tabcolsep baselineskip vskip hskip kern";

/// Each word is a command followed by its character.
const CHARACTERS: &str = "ldots… dots… textellipsis… textbackslash\\ textasciitilde~ \
    textasciicircum^ textasciigrave` textless< textgreater> textbar| textunderscore_ \
    textquotesingle' textquotedbl\" textquoteleft‘ textquoteright’ textquotedblleft“ \
    textquotedblright” lq‘ rq’ glqq„ grqq“ guillemotleft« guillemotright» flqq« frqq» og« fg» \
    textemdash— textendash– textdegree° degree° copyright© textcopyright© texttrademark™ \
    textregistered® textbullet• textperiodcentered· textasteriskcentered* textvisiblespace␣ \
    textbraceleft{ textbraceright} textdollar$ texttimes× textpm± textminus− textmuµ textnumero№ \
    No№ textrightarrow→ textleftarrow← checkmark✓ dag† ddag‡ slash/ pounds£ euro€ texteuro€ S§ P¶ \
    ssß aeæ AEÆ oø OØ aaå AAÅ oeœ OEŒ lł LŁ iı dhð DHÐ thþ THÞ ## $$ %% && __ {{ }} ,\u{202f}";

/// Each word is an accent's command followed by its combining character.
const ACCENTS: &str = "`\u{300} '\u{301} ^\u{302} ~\u{303} =\u{304} u\u{306} .\u{307} \"\u{308} \
    r\u{30a} H\u{30b} v\u{30c} d\u{323} c\u{327} k\u{328}";

fn look_up(table: &str, name: &str) -> Option<char> {
    table
        .split(' ')
        .find_map(|word| word.strip_prefix(name)?.parse().ok())
}

fn is_in(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

fn style_of(name: &str) -> Option<Style> {
    Some(match name {
        "emph" | "textit" | "textsl" => Style::Emphasis,
        "textbf" => Style::Strong,
        "underline" | "uline" | "ul" | "uuline" | "uwave" => Style::Underlined,
        "sout" | "st" => Style::Struck,
        "textsuperscript" | "up" => Style::Raised,
        "textsubscript" => Style::Lowered,
        _ => return None,
    })
}

impl<'a> Converter<'a> {
    pub(super) fn command(
        &mut self,
        name: &str,
        span: Range<usize>,
        cursor: &mut Cursor<'a>,
    ) -> String {
        let mut is_starred = false;
        if name.starts_with(|c: char| c.is_ascii_alphabetic()) {
            is_starred = look_up(CHARACTERS, name).is_none() && cursor.eat("*");
            cursor.skip_spaces();
        }
        if let Some(style) = style_of(name) {
            return self.styled(style, span.start, cursor.argument());
        }
        match name {
            "begin" => self.environment(span, cursor),
            "(" => self.formula(cursor.until(r"\)"), false),
            "[" => self.formula(cursor.until(r"\]"), true),
            "ensuremath" => self.formula(cursor.argument(), false),
            "constant" => self.constant(cursor.name()),
            "problemtitle" => self.text(self.title),
            "section" => self.heading(2, cursor),
            "subsection" => self.heading(3, cursor),
            "subsubsection" | "paragraph" | "subparagraph" => self.heading(4, cursor),
            "frametitle" | "framesubtitle" => self.frame_title(cursor.argument()),
            "subtaskheading" => {
                let (language, number) = (self.context.language, self.count("subtask"));
                let title = self.text(&language.numbered(Word::Subtask, number));
                match self.line(cursor.argument()) {
                    points if points.is_empty() => block(&format!("### {title}")),
                    points => block(&format!(
                        "### {title} ({}: {points})",
                        self.text(language.word(Word::Points))
                    )),
                }
            }
            "nextsample" | "remainingsamples" => block(&format!("{{{{{name}}}}}")),
            "Examples" => {
                self.in_examples = true;
                block("")
            }
            "exmp" => {
                let sides = [cursor.argument(), cursor.argument()].map(|side| self.blocks(side));
                block(&if self.in_examples {
                    String::new()
                } else {
                    sides.join("\n\n")
                })
            }
            "par" => block(""),
            "\\" | "newline" | "linebreak" | "break" => {
                cursor.eat("*");
                if cursor.rest().starts_with('[') {
                    cursor.option();
                }
                if self.mode.code { " " } else { "<br>" }.into()
            }
            "hspace" => {
                cursor.argument();
                " ".into()
            }
            " " | "\n" | "\t" | ";" | ":" | "quad" | "qquad" | "enspace" | "thinspace" => {
                " ".into()
            }
            "TeX" | "LaTeX" => name.into(),
            "em" | "it" | "sl" | "itshape" | "slshape" => {
                self.styled(Style::Emphasis, span.start, cursor.take_rest())
            }
            "bf" | "bfseries" => self.styled(Style::Strong, span.start, cursor.take_rest()),
            "texttt" | "path" => self.typewriter(cursor.argument()),
            "tt" | "ttfamily" => self.typewriter(cursor.take_rest()),
            "textcolor" | "color" => self.coloured(name, span, cursor),
            "definecolor" => {
                let (own, model, typed) = (cursor.name(), cursor.name(), cursor.name());
                let colour = self.colour(Some(model), typed);
                self.colours.extend(colour.map(|colour| (own, colour)));
                String::new()
            }
            "cellcolor" | "rowcolor" | "colorbox" => {
                cursor.option();
                cursor.argument();
                let warning = Diagnostic::warning("a colour behind text is not converted");
                self.report(
                    span,
                    warning.help("if it has a meaning, show this as an image"),
                );
                String::new()
            }
            "storedcode" => self.code(self.stored(cursor.name())),
            "storedblock" if self.mode.cell => {
                let lines = self
                    .stored(cursor.name())
                    .lines()
                    .map(|line| self.code(line));
                lines.collect::<Vec<_>>().join("<br>")
            }
            "storedblock" => block(&layout::fenced("", self.stored(cursor.name()))),
            "shortstack" | "makecell" | "thead" => {
                cursor.option();
                self.in_mode(
                    Mode {
                        cell: true,
                        ..self.mode
                    },
                    |it| it.line(cursor.argument()),
                )
            }
            "footnote" => {
                cursor.option();
                format!(" ({})", self.line(cursor.argument()))
            }
            "footnotemark" => format!("<sup>{}</sup>", self.count("footnote mark")),
            "footnotetext" => {
                let number = self.count("footnote text");
                block(&format!(
                    "<sup>{number}</sup> {}",
                    self.line(cursor.argument())
                ))
            }
            "epigraph" => {
                let [words, by] =
                    [cursor.argument(), cursor.argument()].map(|part| self.line(part));
                block(&format!("> {words}<br>{by}"))
            }
            "url" | "href" => self.link(name == "href", cursor),
            "hyperref" | "subfloat" | "subfigure" => match cursor.option() {
                Some(caption) if name != "hyperref" => format!("{} ", self.line(caption)),
                _ => String::new(),
            },
            "includegraphics" => self.include_graphics(span, cursor),
            "graphicspath" => {
                self.image_folders
                    .extend(cursor.name().split(['{', '}']).filter(|it| !it.is_empty()));
                String::new()
            }
            "illustration" => {
                let (width, file, credit) = (cursor.name(), cursor.name(), cursor.argument());
                let credit = self.line(credit);
                block(&self.image(file, &credit, width.parse().ok(), span.start..cursor.at))
            }
            "caption" | "subcaption" => self.caption(
                self.float.filter(|_| !is_starred && name == "caption"),
                cursor,
            ),
            "captionof" => {
                let kind = if cursor.name() == "table" {
                    Word::Table
                } else {
                    Word::Figure
                };
                self.caption(Some(kind), cursor)
            }
            "label" => {
                self.labels
                    .insert(cursor.name().to_owned(), self.current.clone());
                String::new()
            }
            "ref" | "eqref" | "autoref" | "cref" | "Cref" | "nameref" => {
                self.reference(name, span, cursor)
            }
            "pause" | "only" | "uncover" | "onslide" | "visible" => {
                cursor.skip_overlay();
                String::new()
            }
            "symbol" | "char" => self.character_by_code(name, span, cursor),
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
        let layout = LAYOUT.iter().position(|names| is_in(names, name));
        if is_in(WITH_OPTIONS, name) || layout > Some(0) {
            cursor.skip_options();
            cursor.skip_arguments(layout.unwrap_or(0));
        } else if name == "cmidrule" {
            cursor.eat("(").then(|| cursor.until(")"));
            cursor.argument();
        } else if is_in(LENGTHS, name) {
            let rest = cursor
                .rest()
                .trim_start_matches(|c: char| c.is_ascii_digit() || "=-+. ".contains(c));
            cursor.at += cursor.rest().len() - rest.len();
            if !["pt", "cm", "mm", "em", "ex", "in"]
                .iter()
                .any(|unit| cursor.eat(unit))
            {
                cursor.token();
            }
        } else if layout.is_none() {
            while cursor.option().is_some()
                || cursor.rest().trim_start_matches(' ').starts_with('{')
            {
                if cursor.rest().trim_start_matches(' ').starts_with('{') {
                    cursor.argument();
                }
            }
            let help = r"define it in the statement with `\newcommand`, or use another";
            return self.fail(
                span.start..cursor.at,
                format!(r"`\{name}` cannot be converted"),
                help,
            );
        }
        String::new()
    }

    /// The mark of a constant. Kattis may add `.value` to its name.
    pub(super) fn constant(&self, name: &str) -> String {
        match name.strip_suffix(".value") {
            Some(bare) if !self.context.constants.contains_key(name) => format!("{{{{{bare}}}}}"),
            _ => format!("{{{{{name}}}}}"),
        }
    }

    pub(super) fn stored(&self, index: &str) -> &'a str {
        let code = index
            .parse()
            .ok()
            .and_then(|index: usize| self.expanded.code.get(index));
        code.map_or("", String::as_str)
    }

    /// Headings are printed without numbers, so a reference to one gives its title.
    fn heading(&mut self, level: usize, cursor: &mut Cursor<'a>) -> String {
        cursor.option();
        self.in_examples = false;
        let part = cursor.argument();
        let typed = self.source[part.clone()]
            .split(r"\label")
            .next()
            .unwrap_or_default();
        self.current = (None, self.text(typed.trim()));
        match self.line(part) {
            title if title.is_empty() => block(""),
            title => block(&format!("{} {title}", "#".repeat(level))),
        }
    }

    fn character_by_code(
        &mut self,
        name: &str,
        span: Range<usize>,
        cursor: &mut Cursor<'a>,
    ) -> String {
        let code = if name == "symbol" {
            cursor.name()
        } else if cursor.eat("`") {
            let token = cursor.token();
            return self.text(token.strip_prefix('\\').unwrap_or(token));
        } else {
            let digits = cursor.rest().bytes().take_while(u8::is_ascii_digit).count();
            cursor.at += digits;
            &self.source[cursor.at - digits..cursor.at]
        };
        match code.parse::<u8>() {
            Ok(code) if code.is_ascii_graphic() => self.text(&char::from(code).to_string()),
            _ => self.fail(
                span.start..cursor.at,
                "this character depends on the font".into(),
                "type the character itself",
            ),
        }
    }

    fn link(&mut self, labelled: bool, cursor: &mut Cursor<'a>) -> String {
        let target = cursor.name();
        let label = if labelled {
            self.line(cursor.argument())
        } else {
            self.text(target)
        };
        match web_address(target) {
            Some(url) if !self.mode.code => format!("[{label}]({url})"),
            _ => label,
        }
    }
}
