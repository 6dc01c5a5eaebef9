//! Puts a document together with all that its problem supplies.

use super::parse::{self, Parsed};
use super::tree::{self, Block, Inline, Slot, Style};
use super::words::{Language, Word};
use super::{Sheet, bounds, example, source, title};
use crate::boundary::Listed;
use crate::diagnostic::Diagnostic;
use crate::problem::{Document, DocumentFormat, Problem, Test};
use crate::units::{show_number, show_size};

/// A statement or an editorial that is ready to be written in any form.
pub struct Page {
    pub language: Language,
    pub title: String,
    /// Its letter in a contest.
    pub letter: Option<String>,
    pub is_editorial: bool,
    /// The limits and the like, each with its label.
    pub facts: Vec<(&'static str, String)>,
    pub attachments: Vec<Listed>,
    pub blocks: Vec<Block>,
    pub warnings: Vec<Diagnostic>,
}

/// Who shows the samples.
#[derive(Clone, Copy, PartialEq)]
pub enum Samples {
    OnPage,
    /// The judge adds them, and the page only explains them.
    ByJudge,
}

/// Reads a Markdown or TeX document.
pub fn read(problem: &Problem, document: &Document) -> Parsed {
    let (markdown, mut findings) = match source::markdown(document) {
        Ok(read) => read,
        Err(error) => {
            return Parsed {
                findings: vec![error],
                ..Parsed::default()
            };
        }
    };
    let mut parsed = parse::markdown(&markdown, &document.path, problem);
    for finding in std::mem::take(&mut parsed.findings) {
        // Lines of converted text would mislead.
        let converted = document.format == DocumentFormat::Tex;
        findings.push(if converted {
            finding.in_file(&document.path)
        } else {
            finding
        });
    }
    Parsed { findings, ..parsed }
}

impl Page {
    pub fn new(
        sheet: &Sheet,
        document: &Document,
        samples: Samples,
    ) -> Result<Page, Vec<Diagnostic>> {
        let problem = sheet.problem;
        let Parsed {
            blocks,
            bounds: stated,
            findings,
        } = read(problem, document);
        let is_it =
            |other: &Document| other.path == document.path && other.content == document.content;
        let mut page = Page {
            language: Language::new(&document.language),
            title: title(problem, &document.language).to_owned(),
            letter: None,
            is_editorial: problem.editorials.iter().any(is_it),
            facts: Vec::new(),
            attachments: Vec::new(),
            blocks,
            warnings: findings,
        };
        page.blocks
            .iter_mut()
            .for_each(|block| page.language.translate(block));
        if matches!(page.blocks.first(), Some(Block::Heading(_, it)) if tree::plain(it) == page.title)
        {
            page.blocks.remove(0);
        }
        let constraints = bounds::constraints(problem);
        let subtasks = bounds::subtasks(problem, &page.language, &stated);
        if !page.is_editorial {
            page.facts = facts(sheet, &page.language);
            page.attachments = problem.attachments.clone();
            let ours = document.format == DocumentFormat::Markdown;
            page.add_slots(ours && constraints.is_some(), ours && subtasks.is_some());
        }
        let mut samples = page.samples(sheet, samples).into_iter();
        for block in std::mem::take(&mut page.blocks) {
            match block {
                Block::Slot(Slot::Constraints) => page.blocks.extend(constraints.clone()),
                Block::Slot(Slot::Subtasks) => page.blocks.extend(subtasks.clone()),
                Block::Slot(Slot::Samples) => page.blocks.extend(samples.by_ref().flatten()),
                Block::Slot(Slot::NextSample) => {
                    page.blocks.extend(samples.next().unwrap_or_default())
                }
                other => page.blocks.push(other),
            }
        }
        if page.warnings.iter().any(Diagnostic::is_error) {
            Err(page.warnings)
        } else {
            Ok(page)
        }
    }

    /// `Problem A`, if it has a letter.
    pub fn label(&self) -> Option<String> {
        Some(self.language.numbered(Word::Problem, self.letter.as_ref()?))
    }

    /// The blocks under a heading.
    fn section(&self, word: Word) -> Option<std::ops::Range<usize>> {
        let start = 1 + self
            .blocks
            .iter()
            .position(|it| self.language.section(it) == Some(word))?;
        let inside = self.blocks[start..]
            .iter()
            .take_while(|it| !matches!(it, Block::Heading(1, _)));
        Some(start..start + inside.count())
    }

    /// Gives a place to whatever the document has not placed.
    fn add_slots(&mut self, constraints: bool, subtasks: bool) {
        let lacks = |page: &Page, wanted| {
            !page
                .blocks
                .iter()
                .any(|block| matches!(block, Block::Slot(slot) if *slot == wanted))
        };
        let end = |page: &Page| {
            page.section(Word::Notes)
                .map_or(page.blocks.len(), |it| it.start - 1)
        };
        let scoring = self
            .section(Word::Scoring)
            .map_or(&[][..], |section| &self.blocks[section]);
        let typed_table = scoring.iter().any(|block| matches!(block, Block::Table(_)));
        let places: [(_, _, &[Word]); 2] = [
            (
                constraints,
                Slot::Constraints,
                &[Word::Constraints, Word::Input],
            ),
            (subtasks && !typed_table, Slot::Subtasks, &[Word::Scoring]),
        ];
        for (wanted, slot, sections) in places {
            if wanted && lacks(self, slot) {
                let section = sections.iter().find_map(|&word| self.section(word));
                let heading = section
                    .is_none()
                    .then(|| Block::section(self.language.word(sections[0])));
                let at = section.map_or(end(self), |section| section.end);
                self.blocks
                    .splice(at..at, heading.into_iter().chain([Block::Slot(slot)]));
            }
        }
        if lacks(self, Slot::Samples) {
            let placed = !lacks(self, Slot::NextSample);
            let at = if placed { self.blocks.len() } else { end(self) };
            self.blocks.insert(at, Block::Slot(Slot::Samples));
        }
    }

    /// Each sample with its explanation.
    fn samples(&mut self, sheet: &Sheet, shown: Samples) -> Vec<Vec<Block>> {
        let mut all = Vec::new();
        let placed = |block: &Block| matches!(block, Block::Slot(Slot::Samples | Slot::NextSample));
        let samples = if self.blocks.iter().any(placed) {
            sheet.samples
        } else {
            &[]
        };
        for (number, sample) in (1..).zip(samples) {
            let Some(test) = sample.test else { continue };
            let test = &sheet.problem.tests[test];
            let explanation = explanation(sheet.problem, test, &self.language);
            let parsed = explanation
                .map(|it| read(sheet.problem, it))
                .unwrap_or_default();
            self.warnings.extend(parsed.findings);
            let mut blocks = parsed.blocks;
            blocks.retain(|block| !matches!(block, Block::Slot(_)));
            if shown == Samples::OnPage {
                let (example, cut) = example::from_sample(&sample.shown);
                if cut {
                    let message = format!("{} is too long to be shown whole", test.name);
                    self.warnings
                        .push(Diagnostic::warning(message).help("make it a secret test"));
                }
                blocks.insert(0, Block::Sample(number, example));
            } else if !blocks.is_empty() {
                let label = Inline::Text(self.language.numbered(Word::Sample, number) + ".");
                let label = Inline::Styled(Style::Strong, vec![label]);
                match &mut blocks[0] {
                    Block::Paragraph(first) => drop(first.splice(..0, [label, Inline::text(" ")])),
                    _ => blocks.insert(0, Block::Paragraph(vec![label])),
                }
            }
            all.push(blocks);
        }
        if shown == Samples::ByJudge {
            self.add_notes(std::mem::take(&mut all).concat());
        }
        all
    }

    /// Without the samples between them, explanations belong at the end of the notes.
    fn add_notes(&mut self, mut blocks: Vec<Block>) {
        let notes = self.section(Word::Notes);
        if notes.is_none() && !blocks.is_empty() {
            blocks.insert(0, Block::section(self.language.word(Word::Notes)));
        }
        let at = notes.map_or(self.blocks.len(), |section| section.end);
        self.blocks.splice(at..at, blocks);
    }
}

/// One in a language that has no statement was meant for whichever statement there is.
fn explanation<'a>(problem: &Problem, test: &'a Test, language: &Language) -> Option<&'a Document> {
    let own = |it: &&Document| {
        it.language
            .replace('_', "-")
            .eq_ignore_ascii_case(&language.code)
    };
    let unclaimed = |it: &&Document| {
        problem
            .statements
            .iter()
            .all(|by| by.language != it.language)
    };
    let mut all = test.explanations.iter();
    all.clone().find(own).or_else(|| all.find(unclaimed))
}

fn facts(sheet: &Sheet, language: &Language) -> Vec<(&'static str, String)> {
    let seconds = show_number(sheet.time_limit.as_secs_f64(), 3);
    let facts = [
        (
            Word::TimeLimit,
            Some(format!("{seconds}\u{a0}{}", language.word(Word::Seconds))),
        ),
        (
            Word::MemoryLimit,
            Some(show_size(sheet.problem.limits.memory).replace(' ', "\u{a0}")),
        ),
        (Word::Input, sheet.problem.judging.input_file.clone()),
        (Word::Output, sheet.problem.judging.output_file.clone()),
    ];
    facts
        .into_iter()
        .filter_map(|(word, value)| Some((language.word(word), value?)))
        .collect()
}
