//! Puts a document together with all that its problem supplies.
//!
//! A page that exists is whole: every slot is filled, and nothing in it had an error.

use std::time::Duration;

use super::parse::{self, Context, Parsed};
use super::source::Source;
use super::tree::{self, Block, Inline, Slot, Style};
use super::words::{Language, Word};
use super::{Sheet, bounds, example, marks, title};
use crate::diagnostic::Diagnostic;
use crate::problem::{Document, DocumentFormat, Problem, Task, is_same_language};
use crate::program::{Constants, Content};
use crate::units::{MIB, show_number};

/// A statement or an editorial that is ready to be written in any form.
pub struct Page {
    pub language: Language,
    pub title: String,
    /// Its letter in a contest.
    pub letter: Option<String>,
    pub is_editorial: bool,
    /// The limits, and the files that solutions use, each with its label.
    pub limits: Vec<(String, String)>,
    pub files: Vec<(String, String)>,
    pub attachments: Vec<Attachment>,
    pub blocks: Vec<Block>,
    pub warnings: Vec<Diagnostic>,
}

pub struct Attachment {
    pub name: String,
    /// `None` for one that is too large to be part of a page.
    pub content: Option<Content>,
}

impl Attachment {
    pub const MAX_BYTES: u64 = 4 << 20;
}

/// Who shows the samples.
#[derive(Clone, Copy, PartialEq)]
pub enum Samples {
    OnPage,
    /// The judge adds them, and the page only explains them.
    ByJudge,
}

/// What a problem gives to its documents in one language.
pub struct Surroundings<'a> {
    pub problem: &'a Problem,
    pub language: Language,
    pub title: &'a str,
    pub constants: Constants,
}

impl<'a> Surroundings<'a> {
    pub fn new(problem: &'a Problem, language: &str) -> Surroundings<'a> {
        Surroundings::timed(problem, language, problem.limits.time)
    }

    fn timed(problem: &'a Problem, language: &str, time_limit: Duration) -> Surroundings<'a> {
        Surroundings {
            problem,
            language: Language::new(language, &problem.config.look),
            title: title(problem, language),
            constants: marks::values(problem, time_limit),
        }
    }

    pub fn context(&self) -> Context<'_> {
        Context {
            constants: &self.constants,
            boundary: &self.problem.boundary,
            language: &self.language,
        }
    }

    /// Reads a Markdown or TeX document.
    pub fn read(&self, document: &Document) -> (Option<Source>, Parsed) {
        match Source::read(document, self.title, self.context()) {
            Ok(source) => {
                let parsed = parse::markdown(&source, self.context());
                (Some(source), parsed)
            }
            Err(error) => (None, Parsed::failed(error)),
        }
    }
}

impl Page {
    pub fn new(
        sheet: &Sheet,
        document: &Document,
        samples: Samples,
    ) -> Result<Page, Vec<Diagnostic>> {
        let problem = sheet.problem;
        let around = Surroundings::timed(problem, &document.language, sheet.time_limit);
        let (_, parsed) = around.read(document);
        let is_it =
            |other: &Document| other.path == document.path && other.content == document.content;
        let mut page = Page {
            language: around.language.clone(),
            title: around.title.to_owned(),
            letter: None,
            is_editorial: problem.editorials.iter().any(is_it),
            limits: Vec::new(),
            files: Vec::new(),
            attachments: Vec::new(),
            blocks: parsed.blocks,
            warnings: parsed.findings,
        };
        page.blocks
            .iter_mut()
            .for_each(|block| page.language.translate(block));
        if matches!(page.blocks.first(), Some(Block::Heading(_, it)) if tree::plain(it) == page.title)
        {
            page.blocks.remove(0);
        }
        let (constraints, mut of_constraints) = bounds::constraints(&around);
        let (subtasks, mut of_subtasks) = bounds::subtasks(&around, &parsed.bounds);
        if !page.is_editorial {
            page.add_facts(sheet);
            let ours = document.format == DocumentFormat::Markdown;
            page.add_slots(ours && constraints.is_some(), ours && subtasks.is_some());
        }
        let mut samples = page.samples(sheet, &around, samples).into_iter();
        for block in std::mem::take(&mut page.blocks) {
            match block {
                Block::Slot(Slot::Constraints) => {
                    page.blocks.extend(constraints.clone());
                    page.warnings.append(&mut of_constraints);
                }
                Block::Slot(Slot::Subtasks) => {
                    page.blocks.extend(subtasks.clone());
                    page.warnings.append(&mut of_subtasks);
                }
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

    /// The limits and the like, each with its label.
    pub fn facts(&self) -> impl Iterator<Item = &(String, String)> {
        self.limits.iter().chain(&self.files)
    }

    fn add_facts(&mut self, sheet: &Sheet) {
        let (problem, language) = (sheet.problem, &self.language);
        let limit = |label, amount, unit| {
            let amount = format!("{}\u{a0}{}", show_number(amount, 3), language.word(unit));
            (language.word(label).to_owned(), amount)
        };
        // Contestants run their programs for an output-only task themselves.
        if !matches!(problem.judging.task, Task::OutputOnly) {
            self.limits = vec![
                limit(
                    Word::TimeLimit,
                    sheet.time_limit.as_secs_f64(),
                    Word::Seconds,
                ),
                limit(
                    Word::MemoryLimit,
                    problem.limits.memory as f64 / MIB as f64,
                    Word::Mebibytes,
                ),
            ];
        }
        let judging = &problem.judging;
        for (label, file) in [
            (Word::SampleInput, &judging.input_file),
            (Word::SampleOutput, &judging.output_file),
        ] {
            self.files.extend(
                file.clone()
                    .map(|file| (language.word(label).to_owned(), file)),
            );
        }
        for file in &problem.attachments {
            let fits = file
                .path
                .metadata()
                .is_ok_and(|it| it.len() <= Attachment::MAX_BYTES);
            self.attachments.push(Attachment {
                name: file.name.clone(),
                content: fits.then(|| Content::Exact(file.path.clone())),
            });
        }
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
    fn samples(&mut self, sheet: &Sheet, around: &Surroundings, shown: Samples) -> Vec<Vec<Block>> {
        let mut all = Vec::new();
        let placed = |block: &Block| matches!(block, Block::Slot(Slot::Samples | Slot::NextSample));
        let samples = if self.blocks.iter().any(placed) {
            sheet.samples
        } else {
            &[]
        };
        for (number, sample) in (1..).zip(samples) {
            let mut parsed = Parsed::default();
            if let Some((document, warning)) = explanation(
                sheet.problem,
                &sample.name,
                &sample.explanations,
                &self.language.code,
            ) {
                self.warnings.extend(warning);
                parsed = around.read(document).1;
            }
            self.warnings.extend(parsed.findings);
            let mut blocks = parsed.blocks;
            blocks.retain(|block| !matches!(block, Block::Slot(_)));
            if shown == Samples::OnPage {
                let (example, cut) = example::from_sample(&sample.shown);
                if cut {
                    let message = format!("{} is too long to be shown whole", sample.name);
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

/// The note on a sample for readers of `language`. They get another language's rather than none,
/// with a warning.
pub fn explanation<'a>(
    problem: &Problem,
    sample: &str,
    notes: &'a [Document],
    language: &str,
) -> Option<(&'a Document, Option<Diagnostic>)> {
    let in_language = |code: &str| notes.iter().find(|it| is_same_language(&it.language, code));
    let is_printed = |code: &str| {
        problem
            .statements
            .iter()
            .any(|it| is_same_language(&it.language, code))
    };
    // A file with no language in its name counts as English, but was meant for the main statement.
    let main = problem
        .statements
        .first()
        .map_or(language, |it| &it.language);
    let unnamed = in_language("en").filter(|_| !is_printed("en"));
    if let Some(own) =
        in_language(language).or(unnamed.filter(|_| is_same_language(language, main)))
    {
        return Some((own, None));
    }
    let mut printed = problem
        .statements
        .iter()
        .filter_map(|it| in_language(&it.language));
    let other = in_language(main).or(unnamed).or_else(|| printed.next())?;
    let message = format!("{sample} has no note in `{language}`, so this one is printed there too");
    let help = format!("translate it in tests/{sample}.{language}.md");
    Some((
        other,
        Some(Diagnostic::warning(message).in_file(&other.path).help(help)),
    ))
}
