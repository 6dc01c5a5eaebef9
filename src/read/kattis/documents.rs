//! Statements, editorials and attachments.

use super::Package;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::problem::{Document, DocumentFormat, is_language_code};

/// Where one language has several forms, the earliest here is taken.
const FORMATS: [(&str, DocumentFormat); 5] = [
    ("md", DocumentFormat::Markdown),
    ("tex", DocumentFormat::Tex),
    ("html", DocumentFormat::Html),
    ("pdf", DocumentFormat::Pdf),
    ("txt", DocumentFormat::Markdown),
];

impl Package<'_> {
    pub(super) fn read_documents(&mut self) -> Result<(), Vec<Diagnostic>> {
        self.problem.statements = self.documents("problem", &["statement", "problem_statement"])?;
        if self.problem.statements.is_empty() {
            // DOMjudge also looks at the top.
            self.problem.statements = self.documents("problem", &["."])?;
        }
        self.problem.editorials = self.documents("solution", &["solution", "problem_statement"])?;
        self.site
            .add_attachments(&self.path("attachments"), &mut self.problem);
        self.read_titles();
        Ok(())
    }

    /// The files `STEM.LANGUAGE.EXTENSION` in `folders`, English first.
    fn documents(&self, stem: &str, folders: &[&str]) -> Result<Vec<Document>, Diagnostic> {
        let mut found = Vec::new();
        for folder in folders {
            for (name, path) in self.site.list(&self.path(folder))? {
                let parts: Vec<&str> = name.split('.').collect();
                let (language, extension) = match parts[..] {
                    [first, extension] if first == stem => ("en", extension),
                    [first, language, extension] if first == stem && is_language_code(language) => {
                        (language, extension)
                    }
                    _ => continue,
                };
                let Some(rank) = FORMATS.iter().position(|(known, _)| *known == extension) else {
                    continue;
                };
                found.push((rank, self.site.document(&path, language, FORMATS[rank].1)?));
            }
        }
        Ok(crate::read::parts::one_for_each_language(found))
    }

    /// Legacy packages often have their title only in the statement.
    fn read_titles(&mut self) {
        let about = &mut self.problem.about;
        let mut untitled =
            self.metadata.yaml.get("name").is_none() && about.title == self.problem.name;
        let is_tex = |statement: &&Document| statement.format == DocumentFormat::Tex;
        for statement in self.problem.statements.iter().filter(is_tex) {
            let tex = files::read_text(&statement.path).unwrap_or_default();
            let Some(title) = title_in(&tex) else {
                continue;
            };
            if std::mem::take(&mut untitled) {
                about.title = title;
            } else if statement.language != "en" && title != about.title {
                let language = statement.language.clone();
                about.translated_titles.entry(language).or_insert(title);
            }
        }
    }
}

fn title_in(tex: &str) -> Option<String> {
    let title = match tex.split_once("plainproblemname:") {
        Some((_, rest)) => rest.lines().next()?,
        None => {
            let is_code = |line: &&str| !line.trim_start().starts_with('%');
            let mut lines = tex.lines().filter(is_code);
            let (_, rest) = lines.find_map(|line| line.split_once("\\problemname{"))?;
            rest.rsplit_once('}')?.0
        }
    };
    let title = title.trim().replace("\\&", "&").replace('~', " ");
    (!title.is_empty() && !title.contains('\\')).then_some(title)
}
