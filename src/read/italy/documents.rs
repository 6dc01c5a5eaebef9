//! The statements and the attachments.
//!
//! A statement is named after its language, or after its folder. No other file there is one.

use super::Settings;
use crate::diagnostic::Diagnostic;
use crate::problem::{DocumentFormat, code_of_spoken_language};
use crate::read::olympiad::Package;
use crate::read::parts::one_for_each_language;
use crate::read::yaml::Yaml;

/// Where one language has several forms, the earliest here is taken. CMS shows the PDF.
const FORMATS: [(&str, DocumentFormat); 3] = [
    ("md", DocumentFormat::Markdown),
    ("pdf", DocumentFormat::Pdf),
    ("tex", DocumentFormat::Tex),
];

pub fn read(package: &mut Package, settings: &Settings) -> Result<(), Diagnostic> {
    let primary = settings.yaml.get("primary_language");
    let primary = primary.map_or(Ok("it"), Yaml::file_name)?;
    let mut found = Vec::new();
    for folder in ["statement", "testo"] {
        for (name, path) in package.site.list(&package.path(folder))? {
            let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
            let language = code_of_spoken_language(stem).or((stem == folder).then_some(primary));
            let rank = FORMATS.iter().position(|(known, _)| *known == ending);
            // A link to a PDF that is yet to be built is no statement.
            if let (Some(language), Some(rank), true) = (language, rank, path.exists()) {
                found.push((
                    rank,
                    package.site.document(&path, language, FORMATS[rank].1)?,
                ));
            }
        }
    }
    package.problem.statements = one_for_each_language(found);
    let folder = package.path("att");
    package.site.add_attachments(&folder, &mut package.problem);
    Ok(())
}
