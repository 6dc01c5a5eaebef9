//! Cuts a document into the TeX sections of a Polygon package. Polygon's own TeX is not changed.

use super::escape::tex;
use super::image::Gallery;
use super::page::Samples;
use super::tex::Writer;
use super::tree::{Block, Inline, Style};
use super::words::Word;
use super::{Page, Sheet, source, title, untouched};
use crate::diagnostic::Diagnostic;
use crate::problem::{Document, DocumentFormat};
use crate::units::{MIB, show_number};

/// Each section's heading, file name and command in `olymp.sty`.
const SECTIONS: [(Word, &str, &str); 5] = [
    (Word::Input, "input", r"\InputFile"),
    (Word::Output, "output", r"\OutputFile"),
    (Word::Interaction, "interaction", r"\Interaction"),
    (Word::Scoring, "scoring", r"\Scoring"),
    (Word::Notes, "notes", r"\Note"),
];

pub struct Sections {
    /// Those that are not empty of `name`, `legend`, `input`, `output`, `interaction`, `scoring`
    /// and `notes`; of an editorial, `tutorial`.
    pub sections: Vec<(&'static str, String)>,
    /// The document for `olymp.sty`, which takes sample 1 from `example.01` and `example.01.a`.
    pub whole: String,
    pub files: Vec<(String, Vec<u8>)>,
    pub warnings: Vec<Diagnostic>,
}

/// The legend and then each of [`SECTIONS`], with the files that they need.
struct Parts {
    texts: Vec<String>,
    files: untouched::Files,
    warnings: Vec<Diagnostic>,
}

/// Cuts a Polygon package's own TeX at the lines that start its sections.
fn kept(sheet: &Sheet, document: &Document, is_editorial: bool) -> Result<Parts, Vec<Diagnostic>> {
    let (tex, fault) = source::tex(document)?;
    let (tex, files) = untouched::with_files(sheet.problem, document, &tex)?;
    let mut texts = vec![String::new(); SECTIONS.len() + 1];
    let mut current = Some(0);
    for line in super::from_tex::inside_problem(&tex).split_inclusive('\n') {
        let command = super::math::token_at(line.trim_start());
        let command = if command == r"\Notes" {
            r"\Note"
        } else {
            command
        };
        let mut text = line;
        if let Some(section) = SECTIONS
            .iter()
            .position(|it| it.2 == command)
            .filter(|_| !is_editorial)
        {
            current = Some(section + 1);
            text = line.trim_start()[1..].trim_start_matches(|c: char| c.is_ascii_alphabetic());
        } else if matches!(command, r"\Example" | r"\Examples") && !is_editorial {
            // The samples are written anew.
            current = None;
        }
        match current {
            Some(index) => texts[index] += text,
            None if line.contains(r"\end{example") => current = Some(SECTIONS.len()),
            None => {}
        }
    }
    let texts = texts.iter().map(|text| text.trim().to_owned()).collect();
    Ok(Parts {
        texts,
        files,
        warnings: Vec::from_iter(fault),
    })
}

fn written(page: Page) -> Result<Parts, Vec<Diagnostic>> {
    let mut parts = vec![Vec::new(); SECTIONS.len() + 1];
    let mut current = 0;
    for block in page.blocks {
        let word = page.language.section(&block).filter(|_| !page.is_editorial);
        match (
            SECTIONS.iter().position(|section| Some(section.0) == word),
            block,
        ) {
            (Some(section), _) => current = section + 1,
            // Polygon has no headings of its own.
            (None, Block::Heading(_, title)) => {
                parts[current].push(Block::Paragraph(vec![Inline::Styled(Style::Strong, title)]));
            }
            (None, block) => parts[current].push(block),
        }
    }
    let mut gallery = Gallery::default();
    let texts = parts
        .iter()
        .map(|part| Writer::new(&mut gallery).blocks(part))
        .collect();
    Ok(Parts {
        texts,
        files: gallery.finish()?,
        warnings: page.warnings,
    })
}

pub fn sections(sheet: &Sheet, document: &Document) -> Result<Sections, Vec<Diagnostic>> {
    let problem = sheet.problem;
    let is_editorial = problem
        .editorials
        .iter()
        .any(|it| it.path == document.path && it.content == document.content);
    let is_polygons =
        document.format == DocumentFormat::Tex && problem.spec.ends_with("problem.xml");
    let Parts {
        texts: parts,
        files,
        warnings,
    } = if is_polygons {
        kept(sheet, document, is_editorial)?
    } else {
        written(Page::new(sheet, document, Samples::ByJudge)?)?
    };
    let title = tex(title(problem, &document.language), false);
    let (mut sections, whole) = if is_editorial {
        let whole = format!(
            "\\begin{{tutorial}}{{{title}}}\n\n{}\n\n\\end{{tutorial}}\n",
            parts[0]
        );
        (vec![("tutorial", parts[0].clone())], whole)
    } else {
        let whole = whole(sheet, &title, &parts);
        let names = ["name", "legend"]
            .into_iter()
            .chain(SECTIONS.map(|section| section.1));
        (names.zip([title].into_iter().chain(parts)).collect(), whole)
    };
    sections.retain(|(_, text)| !text.is_empty());
    Ok(Sections {
        sections,
        whole,
        files,
        warnings,
    })
}

fn whole(sheet: &Sheet, title: &str, parts: &[String]) -> String {
    let judging = &sheet.problem.judging;
    let input = tex(
        judging.input_file.as_deref().unwrap_or("standard input"),
        false,
    );
    let output = tex(
        judging.output_file.as_deref().unwrap_or("standard output"),
        false,
    );
    let seconds = show_number(sheet.time_limit.as_secs_f64(), 3);
    let time = format!("{seconds} second{}", if seconds == "1" { "" } else { "s" });
    let memory = format!("{} megabytes", sheet.problem.limits.memory.div_ceil(MIB));
    let mut out = format!(
        "\\begin{{problem}}{{{title}}}{{{input}}}{{{output}}}{{{time}}}{{{memory}}}\n\n{}\n\n",
        parts[0]
    );
    for ((word, _, command), part) in SECTIONS.into_iter().zip(&parts[1..]) {
        if word == Word::Notes && !sheet.samples.is_empty() {
            out += "\\Examples\n\n\\begin{example}\n";
            for number in 1..=sheet.samples.len() {
                out += &format!("\\exmpfile{{example.{number:02}}}{{example.{number:02}.a}}%\n");
            }
            out += "\\end{example}\n\n";
        }
        if !part.is_empty() {
            out += &format!("{command}\n{part}\n\n");
        }
    }
    out + "\\end{problem}\n"
}
