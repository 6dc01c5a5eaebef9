//! Names, statements, tutorials and attachments.

use std::path::Path;

use super::Package;
use crate::boundary::Listed;
use crate::diagnostic::{Diagnostic, Severity};
use crate::files::{self, Encoding};
use crate::formats::polygon::{DOCUMENT_TYPES, STATEMENT, TUTORIAL};
use crate::problem::{
    AnswerSource, Document, DocumentFormat, InputSource, code_of_spoken_language,
};
use crate::program::Content;
use crate::read::xml::Element;

impl Package<'_> {
    pub(super) fn read_documents(&mut self) -> Result<(), Diagnostic> {
        let mut names = Vec::new();
        for name in self.root.all("names/name") {
            if let (Some(language), Some(title)) = (name.get("language"), name.get("value")) {
                names.push((code_of(language), title.trim().to_owned()));
            }
        }
        let about = &mut self.problem.about;
        about.translated_titles = names.iter().cloned().collect();
        let title = about
            .translated_titles
            .remove("en")
            .or(names.first().map(|(_, name)| name.clone()));
        about.title = title
            .or(self.root.get("short-name").map(str::to_owned))
            .unwrap_or(about.title.clone());
        self.problem.statements = self.documents("statements/statement", &STATEMENT)?;
        self.problem.editorials = self.documents("tutorials/tutorial", &TUTORIAL)?;
        for element in self.root.all("files/attachments/file") {
            match self.file_of(element) {
                Ok(path) => {
                    let name = path.file_name().unwrap_or_default().display().to_string();
                    self.problem.attachments.push(Listed { name, path });
                }
                Err(error) => self.warn(element, error.message),
            }
        }
        Ok(())
    }

    /// One document for each language, English first. Packages name files that they lack.
    fn documents(
        &mut self,
        elements: &str,
        sections: &[(&str, &str)],
    ) -> Result<Vec<Document>, Diagnostic> {
        let mut found = Vec::new();
        for element in self.root.all(elements) {
            let is_its_type = |row: &(&str, _)| element.get("type") == Some(row.0);
            let Some(rank) = DOCUMENT_TYPES.iter().position(is_its_type) else {
                continue;
            };
            let format = DOCUMENT_TYPES[rank].1;
            let name = element.get("language").unwrap_or("english");
            let language = code_of(name);
            let folder = self.path("statement-sections").join(name);
            let charset = self.charset_of(element);
            let pieces = if format == DocumentFormat::Tex {
                self.join_sections(&folder, sections, charset)?
            } else {
                String::new()
            };
            let (content, path) = match self.file_of(element) {
                _ if !pieces.is_empty() => (
                    Content::Literal(pieces.into_bytes().into()),
                    folder.join(format!("{}.tex", sections[0].0)),
                ),
                Ok(path) if format == DocumentFormat::Pdf => (Content::Exact(path.clone()), path),
                Ok(path) if charset == files::UTF_8 => (Content::Typed(path.clone()), path),
                Ok(path) => (
                    Content::Literal(self.text_of(&path, charset)?.as_bytes().into()),
                    path,
                ),
                Err(_) => continue,
            };
            let document = Document {
                language,
                format,
                content,
                path,
            };
            found.push((rank, document));
        }
        Ok(crate::read::parts::one_for_each_language(found))
    }

    fn charset_of(&mut self, element: &Element) -> &'static Encoding {
        let label = element.get("charset").unwrap_or("UTF-8");
        Encoding::for_label(label.as_bytes()).unwrap_or_else(|| {
            let message = format!("the charset `{label}` is unknown, so this is read as UTF-8");
            self.warn(element, message);
            files::UTF_8
        })
    }

    fn warn(&mut self, element: &Element, message: String) {
        let warning = element.place(Diagnostic::warning(message));
        self.problem.notes.push(warning);
    }

    /// A bad byte in a statement stops no solution from being judged.
    fn text_of(&mut self, path: &Path, charset: &'static Encoding) -> Result<String, Diagnostic> {
        self.site.boundary.resolve(path)?;
        let decoded = files::decode(&files::read_limited(path, files::MAX_TEXT_BYTES)?, charset);
        let fault = decoded.fault(path);
        self.problem
            .notes
            .extend(fault.map(|it| it.with_severity(Severity::Warning)));
        Ok(files::with_lf(&decoded.text))
    }

    /// Takes the `example.NN` and `example.NN.a` that the main statement shows for each sample.
    pub(super) fn read_shown_samples(&mut self) -> Result<(), Diagnostic> {
        let main = self.problem.statements.first();
        let Some(folder) = main.and_then(|it| it.path.parent()) else {
            return Ok(());
        };
        let samples = self.problem.tests.iter_mut().filter(|test| test.sample);
        for (number, test) in (1..).zip(samples) {
            let stored = [
                match &test.input {
                    InputSource::Stored(content) => Some(content),
                    _ => None,
                },
                match &test.answer {
                    AnswerSource::Stored(content) => Some(content),
                    _ => None,
                },
            ];
            for (part, ending) in ["", ".a"].into_iter().enumerate() {
                let path = folder.join(format!("example.{number:02}{ending}"));
                if path.is_file() {
                    self.site.boundary.resolve(&path)?;
                    let shown = Content::Typed(path);
                    let is_same = stored[part].is_some_and(|own| own.text() == shown.text());
                    // Both columns of a dialogue are shown, whatever the test holds.
                    if !is_same || self.problem.judging.takes_turns() {
                        test.shown[part] = Some(shown);
                    }
                }
            }
        }
        Ok(())
    }

    fn join_sections(
        &mut self,
        folder: &Path,
        sections: &[(&str, &str)],
        charset: &'static Encoding,
    ) -> Result<String, Diagnostic> {
        let mut whole = String::new();
        for (name, heading) in sections {
            let path = folder.join(format!("{name}.tex"));
            if !path.is_file() {
                continue;
            }
            let text = self.text_of(&path, charset)?;
            if !text.trim().is_empty() {
                whole.extend([heading, "\n", &text, "\n\n"]);
            }
        }
        Ok(whole)
    }
}

fn code_of(language: &str) -> String {
    let language = language.to_lowercase();
    if let Some(code) = code_of_spoken_language(&language) {
        return code.to_owned();
    }
    // Three letters still look like a language code in a file name.
    let letters = language.chars().filter(char::is_ascii_lowercase);
    letters.chain("und".chars()).take(3).collect()
}
