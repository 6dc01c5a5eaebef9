//! What the jury hid reaches no reader.

use std::io::Read;
use std::path::Path;

use base64::Engine as _;

use crate::support::Ran;
use crate::{SQUARE, Tree, html, kattis, stated, words};

const TARGETS: [&str; 7] = [
    "kattis",
    "kattis-legacy",
    "domjudge",
    "polygon",
    "cms",
    "dmoj",
    "hydro",
];

/// The parts of an export that a judge shows to contestants start like this.
const PUBLIC: [&str; 13] = [
    "statement",
    "problem_statement",
    "attachments",
    "data/sample",
    "att/",
    "testo",
    "site/",
    "additional_file",
    "problem.md",
    "problem_",
    "problem.pdf",
    "problem.html",
    "files/tool",
];

/// `HIDDEN` may stand in no output at all, and `PRIVATE` only in the jury's parts of an export.
fn native() -> Tree {
    let statement = "---\nnote: HIDDEN front matter\n---\nShown. <!-- HIDDEN list:\n- HIDDEN\n-->\n\n\
        <!-- HIDDEN\n\n```\nHIDDEN -->\n\n| a |\n|---|\n<!-- | HIDDEN | -->\n| $b<!-- HIDDEN -->$ |\n\n\
        [//]: # (HIDDEN link)\n\n[^unused]: HIDDEN footnote\n\n![<!-- HIDDEN -->](a.png \"HIDDEN title\")\n\n\
        $\\phantom{\\text{HIDDEN}}$ <b title=\"HIDDEN\">Last</b>\n";
    let spec = "# HIDDEN in the spec\n[input]\nlayout = \"a b\"\nconstraints = [\"1 <= a, b <= MAX_N\"]\n\
        [output]\nchecker = \"checker.py\"\nprobe = false\n\
        [statement.wording]\n\"1 <= a, b <= MAX_N\" = \"Small <!-- HIDDEN -->\"";
    let tree = stated(statement, spec);
    let checker = "import sys  # PRIVATE\nright = sys.stdin.read().split() == open(sys.argv[2]).read().split()\nsys.exit(42 if right else 43)\n";
    let pixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
    tree.write(
        "p/a.png",
        base64::engine::general_purpose::STANDARD
            .decode(pixel)
            .unwrap(),
    )
    .write("p/checker.py", checker)
    .write(
        "p/solutions/sum.c",
        format!("// PRIVATE\n{}", crate::support::SUM),
    )
    .write("p/editorial.md", "PRIVATE <!-- HIDDEN -->")
    .write("p/tests/sample/1.md", "Noted. <!-- HIDDEN -->")
    .write("p/tests/secret/1.in", "77177 5\n")
    .write("p/attachments/tool.py", "pass\n");
    for draft in [
        "statement.old.md",
        "statement.en-v2.md",
        "editorial.bak.md",
        "notes.md",
        "tests/sample/1.old.md",
        "tests/secret/1.md",
        "attachments/tool.py~",
    ] {
        tree.write(&format!("p/{draft}"), "HIDDEN draft");
    }
    tree
}

/// An export to Kattis keeps this TeX, which no contestant gets.
fn in_tex() -> Tree {
    let tex = r"\newcommand{\todo}[1]{}\newif\ifjury\excludecomment{note}
Shown. % HIDDEN
\iffalse HIDDEN \iftrue HIDDEN \else HIDDEN \fi \fi \ifjury HIDDEN \fi \if0 HIDDEN \fi
\todo{HIDDEN} \phantom{HIDDEN} \newcommand{\unused}{HIDDEN}
\begin{comment} HIDDEN \end{comment} \begin{note} HIDDEN \end{note}
\lstinputlisting[lastline=1]{code.txt} \input{more}
% \includegraphics{draft}
\endinput
HIDDEN";
    let tree = kattis(tex);
    tree.write("k/problem_statement/more.tex", "Last\n\\endinput\nHIDDEN")
        .write("k/problem_statement/code.txt", "a\nHIDDEN\n")
        .write("k/problem_statement/draft.png", "DRAFT")
        .write(
            "k/problem_statement/problem.old.tex",
            "\\problemname{Sum} DRAFT",
        )
        .write("k/data/secret/1.in", "77177 5\n")
        .write("k/data/secret/1.ans", "77182\n");
    tree
}

/// Each file under `path` as text, with what its archives and `data:` addresses hold.
fn texts(tree: &Tree, path: &str, reads_pdf: bool) -> Vec<(String, String)> {
    let mut texts = Vec::new();
    for entry in walkdir::WalkDir::new(tree.path(path))
        .into_iter()
        .map(Result::unwrap)
    {
        let name = entry
            .path()
            .strip_prefix(tree.path(path))
            .unwrap()
            .display()
            .to_string();
        match entry.path().extension().and_then(|it| it.to_str()) {
            _ if entry.file_type().is_dir() => {}
            Some("zip") => texts.extend(
                unzipped(entry.path())
                    .into_iter()
                    .map(|it| (name.clone(), it.1)),
            ),
            Some("pdf") if reads_pdf => {
                texts.push((
                    name,
                    Ran::of(tree.command_for("pdftotext").arg(entry.path()).arg("-"))
                        .exits(0)
                        .stdout,
                ));
            }
            _ => {
                let mut text =
                    String::from_utf8_lossy(&std::fs::read(entry.path()).unwrap()).into_owned();
                for encoded in text.clone().split(";base64,").skip(1) {
                    let bytes = base64::engine::general_purpose::STANDARD
                        .decode(encoded.split('"').next().unwrap());
                    text += &String::from_utf8_lossy(&bytes.unwrap_or_default());
                }
                texts.push((name, text));
            }
        }
    }
    texts
}

pub fn unzipped(path: &Path) -> Vec<(String, String)> {
    let mut zip = zip::ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
    let mut files = Vec::new();
    for index in 0..zip.len() {
        let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        if file.is_file() {
            let name = file.enclosed_name().unwrap().display().to_string();
            files.push((name, String::from_utf8_lossy(&bytes).into_owned()));
        }
    }
    files
}

fn search_all_outputs(reads_pdf: bool) {
    for (tree, problem) in [(native(), "p"), (in_tex(), "k")] {
        tree.setter(&format!("verify {problem} --accept")).exits(0);
        let mut outputs = vec![("statement", "out.html"), ("samples", "out.zip")];
        outputs.extend(reads_pdf.then_some(("statement", "out.pdf")));
        let mut public = Vec::new();
        for (command, out) in outputs {
            tree.setter(&format!("{command} {problem} --out {out}"))
                .exits(0);
            public.extend(
                texts(&tree, out, reads_pdf)
                    .into_iter()
                    .map(|it| (out.to_owned(), it.1)),
            );
        }
        for target in TARGETS.into_iter().filter(|&it| reads_pdf || it != "cms") {
            tree.setter(&format!("export {problem} --to {target} --out {target}"))
                .exits(0);
            let mut has_statement = false;
            for (name, text) in texts(&tree, target, reads_pdf) {
                let is_own_tex =
                    problem == "k" && target.starts_with("kattis") && name.contains("statement/");
                assert!(
                    !text.contains("DRAFT") && (is_own_tex || !text.contains("HIDDEN")),
                    "{target}/{name}:\n{text}"
                );
                let is_editorial = ["tutorial", "solution", "editorial", "properties"]
                    .iter()
                    .any(|it| name.contains(it));
                if PUBLIC.iter().any(|it| name.starts_with(it)) && !is_editorial {
                    has_statement |=
                        text.contains("Shown") || (!reads_pdf && name.ends_with(".pdf"));
                    public.extend((!is_own_tex).then(|| (format!("{target}/{name}"), text)));
                }
            }
            assert!(has_statement, "no statement was searched in {target}");
        }
        assert!(public[0].1.contains("Shown") && public[0].1.contains("Last"));
        for (name, text) in public {
            for marker in ["HIDDEN", "DRAFT", "PRIVATE", "77177"] {
                assert!(!text.contains(marker), "{marker} in {name}:\n{text}");
            }
        }
    }
}

#[test]
fn no_marker_reaches_a_public_output() {
    search_all_outputs(false);
}

#[test]
#[ignore = "needs typst and pdftotext"]
fn no_marker_reaches_a_pdf() {
    search_all_outputs(true);
}

#[test]
fn comments_leave_drawings_style_sheets_and_finished_pages() {
    let tree = stated("![](a.svg) `<!-- code -->`", "");
    tree.write("p/a.svg", format!("<!-- HIDDEN -->{SQUARE}"))
        .write("a.css", "/* HIDDEN */ p { color: teal }")
        .write("setter.toml", "[contest]\nstyle = \"a.css\"");
    assert!(html(&tree, "p").contains("&lt;!-- code --&gt;"));
    assert!(!texts(&tree, "out.html", false)[0].1.contains("HIDDEN"));
    let tree = kattis("");
    std::fs::remove_file(tree.path("k/problem_statement/problem.en.tex")).unwrap();
    tree.write(
        "k/problem_statement/problem.html",
        "<p>Shown<!-- HIDDEN --></p>",
    );
    for _ in 0..2 {
        tree.setter("statement k --out out.html").exits(0);
    }
    assert_eq!(tree.read("out.html"), "<p>Shown</p>");
}

#[test]
fn what_may_be_hidden_is_an_error_with_its_line() {
    let markdown = [
        "<!-- never ended",
        "<!-- a <!-- b --> c -->",
        "<!— smart dashes —>",
        "    <!-- indented -->",
        "<span style=\"display: none\">a</span>",
        "<div hidden>a</div>",
        "$\\color{white} a$",
    ];
    for line in markdown {
        let tree = stated(&format!("Shown.\n\n{line}"), "");
        tree.setter("statement p --out out.html")
            .exits(1)
            .says("statement.md:3");
    }
    stated("Shown.\n[//]: # (a note)", "")
        .setter("verify p")
        .exits(1)
        .says("statement.md:2");
    let tex = [
        r"\todo{a}",
        r"\begin{solution}a\end{solution}",
        r"\ifjury a \fi",
        r"\ifdefined\public\else a \fi",
        r"\iffalse a",
        r"\textcolor{white}{a}",
        r"\ifthenelse{\boolean{jury}}{a}{}",
    ];
    for line in tex {
        kattis(line)
            .setter("statement k --out out.html")
            .exits(1)
            .says("problem.en.tex:2");
    }
}

#[test]
fn a_draft_is_no_translation() {
    let tree = Tree::with_sum("");
    tree.write("p/statement.ru.md", "Сложите.")
        .write("p/statement.old.md", "Draft.");
    tree.setter("verify p --accept")
        .exits(0)
        .says("statement.old.md is never printed");
    assert!(words(&html(&tree, "p")).contains("Сложите."));
}
