//! Converts the TeX of Kattis and Polygon statements to Markdown.
//!
//! `expand` first leaves only what TeX would print. Of that, nothing is dropped without an error,
//! and the arguments of an unknown command are never printed, as it may be one that hides them.
//!
//! pandoc converts more, but would be one more program that `import` and `export` need.

mod commands;
mod environments;
mod expand;
mod figures;
mod formulas;
mod lists;
mod scan;
mod styles;
mod tables;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use scan::Cursor;

use super::colour::Colour;
use super::escape::{markdown, markdown_code, markdown_line};
use super::mapped::Mapped;
use super::markdown as layout;
use super::parse::Context;
use super::words::Word;
use crate::diagnostic::Diagnostic;

const MAX_DEPTH: usize = 48;
const MAX_FINDINGS: usize = 50;

pub struct Converted {
    pub markdown: String,
    pub findings: Vec<Diagnostic>,
    pub origins: Origins,
}

/// Where the formulas of the Markdown stand in the TeX.
pub struct Origins {
    pub tex: Mapped,
    pub formulas: Vec<(String, Range<usize>)>,
}

/// Where converted text will stand.
#[derive(Clone, Copy, Default)]
struct Mode {
    /// In a code span, where nothing is escaped or styled.
    code: bool,
    cell: bool,
}

/// What `\ref` prints for a label: the kind of thing, if that has a word, and its number.
type Reference = (Option<Word>, String);

struct Converter<'a> {
    source: &'a str,
    expanded: &'a expand::Expanded,
    path: &'a Path,
    title: &'a str,
    context: Context<'a>,
    mode: Mode,
    depth: usize,
    /// The kind of the figure or table that a caption would belong to.
    float: Option<Word>,
    /// Whether this is Polygon's section of samples, which the problem supplies itself.
    in_examples: bool,
    /// How many numbered lists are around this place.
    list_depth: usize,
    counters: HashMap<&'static str, usize>,
    /// What a `\label` would name here.
    current: Reference,
    labels: HashMap<String, Reference>,
    colours: HashMap<&'a str, Colour>,
    image_folders: Vec<&'a str>,
    formulas: Vec<(String, Range<usize>)>,
    findings: Vec<Diagnostic>,
}

pub fn convert(tex: &str, path: &Path, title: &str, context: Context) -> Converted {
    let expanded = expand::expand(tex, path, context.boundary);
    let source = &expanded.tex.text;
    let pass = |labels| {
        let mut converter = Converter {
            source,
            expanded: &expanded,
            path,
            title,
            context,
            mode: Mode::default(),
            depth: 0,
            float: None,
            in_examples: false,
            list_depth: 0,
            counters: HashMap::new(),
            current: (None, String::new()),
            labels,
            colours: HashMap::new(),
            image_folders: vec![""],
            formulas: Vec::new(),
            findings: expanded.errors.clone(),
        };
        (converter.blocks(0..source.len()) + "\n", converter)
    };
    let (mut markdown, mut converter) = pass(HashMap::new());
    // As in LaTeX, a second pass knows the labels that come after their use.
    if !converter.labels.is_empty() {
        (markdown, converter) = pass(converter.labels);
    }
    let Converter {
        formulas, findings, ..
    } = converter;
    Converted {
        markdown,
        findings,
        origins: Origins {
            tex: expanded.tex,
            formulas,
        },
    }
}

/// What lies in Polygon's `problem` or `tutorial` environment, or else the whole text.
pub fn inside_problem(tex: &str) -> String {
    for (name, arguments) in [("problem", 5), ("tutorial", 1)] {
        if let Some((before, rest)) = tex.split_once(&format!(r"\begin{{{name}}}")) {
            let mut cursor = Cursor::new(rest, 0..rest.len());
            cursor.skip_arguments(arguments);
            return before.to_owned() + &cursor.rest().replacen(&format!(r"\end{{{name}}}"), "", 1);
        }
    }
    tex.to_owned()
}

/// Markdown that grows at its end, with TeX's rules for white space.
#[derive(Default)]
struct Output(String);

impl Output {
    fn at_line_start(&self) -> bool {
        self.0.is_empty() || self.0.ends_with('\n')
    }

    fn push(&mut self, markdown: &str) {
        match markdown.strip_prefix("\n\n") {
            Some(block) => {
                self.0.truncate(self.0.trim_end().len());
                self.0.extend(["\n\n", block]);
            }
            None if self.0.ends_with([' ', '\n']) => self.0 += markdown.trim_start_matches(' '),
            None => self.0 += markdown,
        }
    }
}

/// Sets Markdown apart from the paragraphs around it.
fn block(markdown: &str) -> String {
    if markdown.is_empty() {
        "\n\n".into()
    } else {
        format!("\n\n{markdown}\n\n")
    }
}

impl<'a> Converter<'a> {
    fn report(&mut self, span: Range<usize>, finding: Diagnostic) {
        let is_new = self.findings.iter().all(|it| it.message != finding.message);
        let alike = self
            .findings
            .iter()
            .filter(|it| it.severity == finding.severity);
        if is_new && alike.count() < MAX_FINDINGS {
            self.findings
                .push(finding.at(self.expanded.tex.place(span)));
        }
    }

    /// Reports what cannot be converted, and gives a comment that keeps it for whoever mends it.
    fn fail(&mut self, span: Range<usize>, message: String, help: &str) -> String {
        self.report(span.clone(), Diagnostic::error(message).help(help));
        if self.mode.code {
            return String::new();
        }
        let words: Vec<&str> = self.source[span].split_whitespace().collect();
        let harmless = words.join(" ").replace("-->", "-- >").replace("<!", "< !");
        format!("<!-- not converted: {harmless} -->")
    }

    /// The next number of a kind of thing.
    fn count(&mut self, counter: &'static str) -> usize {
        let number = self.counters.entry(counter).or_insert(0);
        *number += 1;
        *number
    }

    fn cursor(&self, part: Range<usize>) -> Cursor<'a> {
        Cursor::new(self.source, part)
    }

    fn blocks(&mut self, part: Range<usize>) -> String {
        self.convert(part).trim().to_owned()
    }

    fn line(&mut self, part: Range<usize>) -> String {
        self.convert(part)
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn in_mode<T>(&mut self, mode: Mode, convert: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.mode, mode);
        let result = convert(self);
        self.mode = outer;
        result
    }

    fn convert(&mut self, part: Range<usize>) -> String {
        if self.depth == MAX_DEPTH {
            self.fail(part, "this is nested too deeply".into(), "simplify it");
            return String::new();
        }
        self.depth += 1;
        let (mut cursor, mut out) = (self.cursor(part), Output::default());
        loop {
            let token = cursor.token();
            let span = cursor.at - token.len()..cursor.at;
            let markdown = match token {
                "" => break,
                "\n" if cursor
                    .rest()
                    .trim_start_matches([' ', '\t', '\r'])
                    .starts_with('\n') =>
                {
                    block("")
                }
                "\n" | " " | "\t" | "\r" | "&" => " ".into(),
                "}" => continue,
                "{" => self.convert(cursor.until("}")),
                "$" => {
                    // Codeforces writes three dollars for one.
                    let more = cursor.rest().bytes().take(5).take_while(|&it| it == b'$');
                    let dollars = 1 + more.count();
                    cursor.at += dollars - 1;
                    self.formula(cursor.until(&"$".repeat(dollars)), dollars % 2 == 0)
                }
                _ if token.starts_with('\\') => self.command(&token[1..], span, &mut cursor),
                _ => {
                    let plain = cursor.rest().find(|c: char| "\\{}$&\n\t\r".contains(c));
                    cursor.at += plain.unwrap_or(cursor.rest().len());
                    let text = self.text(&self.ligatures(&self.source[span.start..cursor.at]));
                    if (out.at_line_start() || out.0.trim().is_empty())
                        && !self.mode.code
                        && !self.mode.cell
                    {
                        markdown_line(&text)
                    } else {
                        text
                    }
                }
            };
            out.push(&markdown);
        }
        self.depth -= 1;
        out.0
    }

    fn ligatures(&self, text: &str) -> String {
        let pairs = [
            ("~", "\u{a0}"),
            ("---", "—"),
            ("--", "–"),
            ("``", "“"),
            ("''", "”"),
        ];
        let pairs = pairs
            .into_iter()
            .chain([("`", "‘"), ("<<", "«"), (">>", "»"), ("\"—", "—")]);
        match self.mode.code {
            true => text.replace('~', " "),
            false => pairs.fold(text.to_owned(), |text, (from, to)| text.replace(from, to)),
        }
    }

    fn text(&self, text: &str) -> String {
        if self.mode.code {
            text.to_owned()
        } else {
            markdown(text)
        }
    }

    fn code(&self, code: &str) -> String {
        match code.replace('\n', " ") {
            code if self.mode.code || code.is_empty() => code,
            code if self.mode.cell => markdown_code(&code.replace('|', r"\|")),
            code => markdown_code(&code),
        }
    }
}
