//! Cuts a page into the TeX sections of a Polygon package.

use super::escape::tex;
use super::image::Gallery;
use super::tex::Writer;
use super::tree::{Block, Inline, Style};
use super::words::Word;
use super::{Page, Sheet};
use crate::diagnostic::Diagnostic;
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

pub fn sections(sheet: &Sheet, page: Page) -> Result<Sections, Vec<Diagnostic>> {
    // The legend comes first.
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
    let parts: Vec<String> = parts
        .iter()
        .map(|part| Writer::new(&mut gallery).blocks(part))
        .collect();
    let title = tex(&page.title, false);
    let (mut sections, whole) = if page.is_editorial {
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
        files: gallery.finish()?,
        warnings: page.warnings,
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
