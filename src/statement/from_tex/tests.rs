use std::path::Path;

use super::*;
use crate::boundary::Boundary;
use crate::program::{Constant, Constants};
use crate::statement::words::Language;

fn converted(tex: &str) -> Converted {
    let context = Context {
        constants: &Constants::from([("M".into(), Constant::Integer("5".into()))]),
        boundary: &Boundary::new(Path::new(".")).unwrap(),
        language: &Language::new("en", &Default::default()),
    };
    convert(tex, Path::new("problem.tex"), "Title", context)
}

#[track_caller]
fn assert_converts(cases: &[(&str, &str)]) {
    for (tex, markdown) in cases {
        let converted = converted(tex);
        assert_eq!(converted.findings, [], "{tex}");
        assert_eq!(converted.markdown.trim_end(), *markdown, "{tex}");
    }
}

#[test]
fn kattis_statements_convert() {
    let tex = r"\problemname{Caf\'e \& Bar}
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
";
    let markdown = r"A *very* **bold** “word”—`a_b`, $n \le 10^5$ and $m \le {{M}}$.

## Input

- One
- Two

  1. inner

## Scoring

| Group | Points |
| --- | :-: |
| $\vert{}s\vert{} = 1$ | 50% |

$$x = 1$$";
    assert_converts(&[(tex, markdown)]);
}

#[test]
fn polygon_statements_convert() {
    let tex = r"\begin{problem}{Sum}{standard input}{standard output}{1 second}{256 megabytes}
Add $$$a$$$ and \t{b}.
\InputFile
- two numbers
\Examples
\begin{example}\exmp{1 2}{3}\end{example}
\Note
None.
\end{problem}";
    assert_converts(&[(
        tex,
        "Add $a$ and `b`.\n\n## Input\n\n\\- two numbers\n\n## Notes\n\nNone.",
    )]);
}

#[test]
fn macros_and_conditionals_follow_tex() {
    assert_converts(&[
        (
            r"\newcommand{\pair}[2][0]{(#1, #2)}\pair{a} \pair[b]{c}",
            "(0, a) (b, c)",
        ),
        (r"\def\most#1{\le#1}$n\most x$", r"$n\le x$"),
        (r"\def\name{Ann\xspace}\name is \name.", "Ann is Ann."),
        (
            r"\let\old\emph\renewcommand\emph[1]{\old{#1}!}\emph{a}",
            "*a*!",
        ),
        (
            r"\newenvironment{hint}[1]{#1: \bf}{}\begin{hint}{A} b\end{hint} c",
            "A: **b** c",
        ),
        (
            r"\newif\ifjury a \ifjury b\iftrue c\fi\else d\fi \jurytrue\ifjury e\fi",
            "a de",
        ),
        (r"\if0 no \else yes\fi \ifnum 2>1 .\fi", "yes."),
        (r"\ifdefined\n\else\def\n{5}\fi $\n$", "$5$"),
        (
            "a\\verb|%}| b\\url{http://x.example/%20} % c",
            "a`%}` b[http://x.example/%20](http://x.example/%20)",
        ),
        (
            "\\documentclass{article}\\odd{x}\\begin{document}a\\end{document}b",
            "a",
        ),
    ]);
}

#[test]
fn labels_and_references_are_kept() {
    assert_converts(&[
        (
            r"\begin{enumerate}[start=0]\item a\item b\end{enumerate}",
            "0. a\n1. b",
        ),
        (
            r"\ref{x} \begin{enumerate}[label=(\roman*)]\item a\item\label{x} b\end{enumerate}",
            "ii\n\n(i) a\n\n(ii) b",
        ),
        (
            r"\begin{equation}\label{e} x\end{equation} By \eqref{e}",
            "$$x \\qquad \\text{(1)}$$\n\nBy (1)",
        ),
        (
            r"\begin{table}\caption{Costs}\label{t}\end{table} See \autoref{t}.",
            "Table 1: Costs\n\nSee Table 1.",
        ),
        (
            r"\textbf{(n+1)}th a\underline{b}",
            "<strong>(n+1)</strong>th a<u>b</u>",
        ),
    ]);
}

#[test]
fn what_cannot_be_converted_is_an_error_with_its_line() {
    let tex = "\\odd{a}\n\\begin{tikzpicture}\\draw;\\end{tikzpicture}\n$\\strange$\n\
               \\includegraphics{gone}\n\\ref{nowhere}\n\\input{gone}\n\\ifodd 1 a\\fi";
    let mut findings = converted(tex).findings;
    assert!(findings.iter().all(Diagnostic::is_error));
    findings.sort_by_key(|it| it.place.line);
    let lines: Vec<_> = findings.iter().map(|it| it.place.line).collect();
    assert_eq!(lines, [1, 2, 3, 4, 5, 6, 7].map(Some));
}

#[test]
fn endless_input_ends() {
    for tex in [
        r"\def\a{\a\a}\a $\a$".to_owned(),
        r"\def\a#1{\a{#1#1}}\a x".to_owned(),
        r"\def\a{\a}\a".to_owned(),
        "{".repeat(10_000),
        r"\begin{x}".repeat(2000),
    ] {
        assert!(!converted(&tex).findings.is_empty());
    }
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 1500,
        ..Default::default()
    })]

    #[test]
    fn no_mixture_of_commands_panics(picks in proptest::collection::vec(0_usize..1000, 0..24)) {
        let pieces: Vec<&str> = concat!(
            r"{ } [ ] $ $$ & \\ % # #1 é a 1 <b> </b> <table> <td> <li> <pre> <!-- --> ` \a \def \let ",
            r"\newcommand \newif \ifx \iffalse \ifdefined \ifnum \else \fi \endinput \verb \url \item ",
            r"\begin{tabular} \end{tabular} \begin{enumerate} \end{enumerate} \begin{document} \char ",
            r"\begin{verbatim} \begin{figure} \caption \label \ref \bf \texttt \color \' \exmp \parskip",
        ).split(' ').chain([" ", "\n", "\n\n"]).collect();
        let text: String = picks.iter().map(|pick| pieces[pick % pieces.len()]).collect();
        let context = Context {
            constants: &Constants::new(),
            boundary: &Boundary::new(Path::new(".")).unwrap(),
            language: &Language::new("en", &Default::default()),
        };
        for markdown in [converted(&text).markdown, text] {
            if let Ok(source) = crate::statement::source::Source::from_markdown(&markdown, Path::new("a.md")) {
                crate::statement::parse::markdown(&source, context);
            }
        }
    }
}
