//! Converts the TeX of Kattis and Polygon statements to Markdown, and says what it could not.

mod commands;
mod environments;
mod scan;

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use scan::Cursor;

use super::escape::{markdown, markdown_code, markdown_line};
use super::math::Formula;
use super::{markdown as layout, marks};
use crate::diagnostic::{Diagnostic, Place};
use crate::problem::Constants;

const MAX_DEPTH: usize = 48;
const MAX_WARNINGS: usize = 50;
/// How much text macros may add, which keeps recursive ones finite.
const MAX_EXPANDED_BYTES: usize = 1 << 20;

#[derive(Debug, Default)]
pub struct Converted {
    pub markdown: String,
    pub warnings: Vec<Diagnostic>,
}

/// Where converted text will stand.
#[derive(Clone, Copy, Default)]
struct Mode {
    /// In a code span, where nothing is escaped or styled.
    code: bool,
    cell: bool,
}

struct Converter<'a> {
    source: &'a str,
    path: &'a Path,
    mode: Mode,
    depth: usize,
    /// The bodies of the `\newcommand`s without arguments.
    macros: HashMap<&'a str, Range<usize>>,
    expanded: usize,
    converted: Converted,
}

pub fn tex_to_markdown(tex: &str, path: &Path) -> Converted {
    let mut converter = Converter {
        source: tex,
        path,
        mode: Mode::default(),
        depth: 0,
        macros: HashMap::new(),
        expanded: 0,
        converted: Converted::default(),
    };
    let markdown = converter.blocks(0..tex.len()) + "\n";
    Converted {
        markdown,
        ..converter.converted
    }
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
    fn warn(&mut self, span: Range<usize>, message: String) {
        let warnings = &mut self.converted.warnings;
        if warnings.len() < MAX_WARNINGS && warnings.iter().all(|it| it.message != message) {
            let place = Place::span(self.path, self.source, span);
            warnings.push(Diagnostic::warning(message).at(place));
        }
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
            self.warn(part, "this is nested too deeply, and is left out".into());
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
                    let dollars = 1 + cursor
                        .rest()
                        .bytes()
                        .take(5)
                        .take_while(|&it| it == b'$')
                        .count();
                    cursor.at += dollars - 1;
                    self.formula(cursor.until(&"$".repeat(dollars)), dollars % 2 == 0)
                }
                _ if token.starts_with('\\') => self.command(&token[1..], span, &mut cursor),
                _ => {
                    let plain = cursor.rest().find(|c: char| "\\{}$%&\n\t\r".contains(c));
                    cursor.at += plain.unwrap_or(cursor.rest().len());
                    let text = self.text(&self.ligatures(&self.source[span.start..cursor.at]));
                    if out.at_line_start() && !self.mode.code {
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

    /// A formula on one line, without comments and with macros and constants filled in.
    fn expand(&mut self, part: Range<usize>, depth: usize, out: &mut String) {
        let mut cursor = self.cursor(part);
        loop {
            match cursor.token() {
                "" => return,
                r"\constant" => out.extend(["{{", cursor.name(), "}}"]),
                r"\label" | r"\tag" => cursor.skip_arguments(1),
                r"\ensuremath" | r"\xspace" => {}
                token if token.trim().is_empty() => out.push(' '),
                token => match self.macro_body(token).filter(|_| depth < MAX_DEPTH) {
                    Some(body) => {
                        out.push(' ');
                        self.expand(body, depth + 1, out);
                        out.push(' ');
                    }
                    None => out.push_str(if token == "\\\n" { r"\ " } else { token }),
                },
            }
        }
    }

    fn macro_body(&mut self, token: &str) -> Option<Range<usize>> {
        let body = self.macros.get(token.strip_prefix('\\')?)?.clone();
        self.expanded += body.len() + 1;
        (self.expanded <= MAX_EXPANDED_BYTES).then_some(body)
    }

    fn formula(&mut self, part: Range<usize>, display: bool) -> String {
        let mut source = String::new();
        self.expand(part.clone(), 0, &mut source);
        let mut source = source.split_whitespace().collect::<Vec<_>>().join(" ");
        if source.ends_with('\\') && !source.ends_with(r"\\") {
            source.pop();
        }
        let constants: Constants = marks::all(&source)
            .map(|it| {
                (
                    it.0.to_owned(),
                    crate::problem::Constant::Integer("0".into()),
                )
            })
            .collect();
        match Formula::parse(&source, &constants) {
            _ if source.is_empty() || self.mode.code => source,
            Ok(_) if self.mode.cell => format!("${}$", layout::without_bars(&source)),
            Ok(_) if display => block(&format!("$${source}$$")),
            // Markdown would end the formula at a dollar in its text.
            Ok(formula) if source.contains('$') => format!("${}$", formula.to_tex()),
            Ok(_) => format!("${source}$"),
            Err(mistake) => {
                let cause = mistake.diagnostic.message;
                self.warn(part, format!("a formula is kept as code, because {cause}"));
                self.code(&source)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn convert(tex: &str) -> Converted {
        tex_to_markdown(tex, Path::new("problem.tex"))
    }

    #[test]
    fn kattis_statements_convert() {
        let converted = convert(
            r"\problemname{Caf\'e \& Bar}
\newcommand{\maxn}{10^5} % a comment
A \emph{very} {\bf bold} ``word''---\texttt{a\_b}, $n \le \maxn$ and $m \le \constant{M}$.

\begin{Input}
  \begin{itemize}
    \item One
    \item Two \begin{enumerate} \item inner % \item gone
    \end{enumerate}
  \end{itemize}
\end{Input}
\section*{Scoring}
\begin{tabular}{|l|c|} \hline
  Group & Points \\ \hline
  $|s| = 1$ & 50\% \\ \hline
\end{tabular}
\[ x =
   1 \]
",
        );
        assert_eq!(converted.warnings, []);
        let expected = r"A *very* **bold** “word”—`a_b`, $n \le 10^5$ and $m \le {{M}}$.

## Input

- One
- Two

  1. inner

## Scoring

| Group | Points |
| --- | :-: |
| $\vert{}s\vert{} = 1$ | 50% |

$$x = 1$$
";
        assert_eq!(converted.markdown, expected);
    }

    #[test]
    fn polygon_statements_convert() {
        let converted = convert(
            r"\begin{problem}{Sum}{standard input}{standard output}{1 second}{256 megabytes}
Add $$$a$$$ and \t{b}.
\InputFile
- two numbers
\Examples
\begin{example}\exmp{1 2}{3}\end{example}
\Note
None.
\end{problem}",
        );
        let expected = "Add $a$ and `b`.\n\n## Input\n\n\\- two numbers\n\n## Notes\n\nNone.\n";
        assert_eq!(converted.markdown, expected);
    }

    #[test]
    fn losses_are_reported_with_their_lines() {
        let tex = "\\odd{kept}\n\\begin{tikzpicture}\\draw;\\end{tikzpicture}\n$\\strange$\n\
                   \\includegraphics{gone}";
        let converted = convert(tex);
        assert_eq!(converted.markdown, "kept `\\strange`\n");
        let lines: Vec<_> = converted.warnings.iter().map(|it| it.place.line).collect();
        assert_eq!(lines, [1, 2, 3, 4].map(Some));
    }

    #[test]
    fn endless_input_ends() {
        for tex in [
            r"\def\a{\a\a}\a $\a$".to_owned(),
            "{".repeat(10_000),
            r"\begin{x}".repeat(2000),
        ] {
            assert!(!convert(&tex).warnings.is_empty());
        }
    }
}
