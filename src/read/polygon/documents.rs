//! Names, statements, tutorials and attachments.

use std::path::Path;

use super::Package;
use super::xml::Element;
use crate::boundary::Listed;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::problem::{Content, Document, DocumentFormat, code_of_spoken_language};

/// Where one language has several forms, the earliest here is taken.
const FORMATS: [(&str, DocumentFormat); 4] = [
    ("text/markdown", DocumentFormat::Markdown),
    ("application/x-tex", DocumentFormat::Tex),
    ("application/pdf", DocumentFormat::Pdf),
    ("text/html", DocumentFormat::Html),
];

/// The pieces of a statement, with the commands that head them.
const SECTIONS: [(&str, &str); 6] = [
    ("legend", ""),
    ("input", "\\InputFile"),
    ("output", "\\OutputFile"),
    ("interaction", "\\Interaction"),
    ("scoring", "\\Scoring"),
    ("notes", "\\Note"),
];

impl Package<'_> {
    pub(super) fn read_documents(&mut self) -> Result<(), Diagnostic> {
        let named = |name: &Element| {
            Some((
                code_of(name.get("language")?),
                name.get("value")?.trim().to_owned(),
            ))
        };
        let names: Vec<(String, String)> = self
            .root
            .all("names/name")
            .into_iter()
            .filter_map(named)
            .collect();
        let about = &mut self.problem.about;
        about.translated_titles = names.iter().cloned().collect();
        let title = about
            .translated_titles
            .remove("en")
            .or(names.first().map(|(_, name)| name.clone()));
        about.title = title
            .or(self.root.get("short-name").map(str::to_owned))
            .unwrap_or(about.title.clone());
        self.problem.statements = self.documents("statements/statement", &SECTIONS)?;
        self.problem.editorials = self.documents("tutorials/tutorial", &[("tutorial", "")])?;
        for element in self.root.all("files/attachments/file") {
            match self.file_of(element) {
                Ok(path) => {
                    let name = path
                        .file_name()
                        .unwrap_or_default()
                        .to_string_lossy()
                        .into_owned();
                    self.problem.attachments.push(Listed { name, path });
                }
                Err(error) => self
                    .problem
                    .notes
                    .push(element.place(Diagnostic::warning(error.message))),
            }
        }
        Ok(())
    }

    /// One document for each language, English first. Packages name files that they lack.
    fn documents(
        &self,
        elements: &str,
        sections: &[(&str, &str)],
    ) -> Result<Vec<Document>, Diagnostic> {
        let mut found = Vec::new();
        for element in self.root.all(elements) {
            let Some(rank) = FORMATS
                .iter()
                .position(|(kind, _)| element.get("type") == Some(kind))
            else {
                continue;
            };
            let (format, name) = (
                FORMATS[rank].1,
                element.get("language").unwrap_or("english"),
            );
            let language = code_of(name);
            let folder = self.path("statement-sections").join(name);
            let pieces = if format == DocumentFormat::Tex {
                self.join_sections(&folder, sections)?
            } else {
                String::new()
            };
            let (content, path) = match self.file_of(element) {
                _ if !pieces.is_empty() => (
                    Content::Literal(pieces.into_bytes().into()),
                    folder.join(format!("{}.tex", sections[0].0)),
                ),
                Ok(path) if format == DocumentFormat::Pdf => (Content::Exact(path.clone()), path),
                Ok(path) => (Content::Typed(path.clone()), path),
                Err(_) => continue,
            };
            found.push((
                rank,
                Document {
                    language,
                    format,
                    content,
                    path,
                },
            ));
        }
        Ok(crate::read::one_for_each_language(found))
    }

    fn join_sections(
        &self,
        folder: &Path,
        sections: &[(&str, &str)],
    ) -> Result<String, Diagnostic> {
        let mut whole = String::new();
        for (name, heading) in sections {
            let path = folder.join(format!("{name}.tex"));
            if !path.is_file() {
                continue;
            }
            self.site.boundary.resolve(&path)?;
            let bytes = files::read_limited(&path, files::MAX_TEXT_BYTES)?;
            let text = files::decode(&bytes, files::UTF_8)
                .text
                .trim_start_matches('\u{feff}')
                .replace("\r\n", "\n");
            if !text.trim().is_empty() {
                whole.extend([heading, "\n", &text, "\n\n"]);
            }
        }
        Ok(whole)
    }
}

fn code_of(language: &str) -> String {
    let language = language.to_lowercase();
    let code = code_of_spoken_language(&language).map(str::to_owned);
    // Three letters still look like a language code in a file name.
    code.unwrap_or_else(|| {
        language
            .chars()
            .filter(char::is_ascii_lowercase)
            .chain("und".chars())
            .take(3)
            .collect()
    })
}
