//! Carries statements and editorials over as Markdown, with their pictures and the attachments.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use pulldown_cmark::{Event, Parser, Tag};

use super::draft::Draft;
use super::folder::plain_name;
use crate::diagnostic::Diagnostic;
use crate::problem::{Document, DocumentFormat, Problem, Test};
use crate::program::Content;
use crate::statement;

pub fn add(draft: &mut Draft, problem: &Problem) -> Result<(), Diagnostic> {
    for (stem, documents) in [
        ("statement", &problem.statements),
        ("editorial", &problem.editorials),
    ] {
        for document in documents {
            let suffix = if document.language == "en" {
                String::new()
            } else {
                format!(".{}", document.language)
            };
            add_document(draft, problem, document, &format!("{stem}{suffix}"))?;
        }
    }
    for attachment in &problem.attachments {
        draft.folder.add(
            format!("attachments/{}", attachment.name),
            Content::Exact(attachment.path.clone()),
        );
    }
    Ok(())
}

fn add_document(
    draft: &mut Draft,
    problem: &Problem,
    document: &Document,
    stem: &str,
) -> Result<(), Diagnostic> {
    let mut markdown = match document.format {
        DocumentFormat::Markdown | DocumentFormat::Tex => {
            let converted = statement::to_markdown(problem, document)?;
            let mut kept = String::new();
            if document.format == DocumentFormat::Tex && !converted.findings.is_empty() {
                draft
                    .folder
                    .add(format!("{stem}.tex"), document.content.clone());
                kept = format!(" (the TeX is kept as {stem}.tex)");
            }
            for finding in converted.findings {
                draft.lose(format!("{stem}.md: {}{kept}", finding.message));
            }
            converted.markdown
        }
        DocumentFormat::Html | DocumentFormat::Pdf => {
            let name = format!("{stem}.{}", crate::export::extension(document.format));
            draft.lose(format!(
                "{name} is kept as it is, but only a {stem}.md is rendered and exported"
            ));
            draft.folder.add(name, document.content.clone());
            return Ok(());
        }
    };
    for (name, value) in &problem.constants {
        markdown = markdown
            .replace(&format!("{{{{{name}}}}}"), value.as_str())
            .replace(&format!("{{{{{name}.value}}}}"), value.as_str());
    }
    let markdown = without_mistakes(draft, problem, markdown, document, stem);
    let markdown = with_pictures(draft, problem, &markdown, &document.path, stem);
    draft.folder.add_text(format!("{stem}.md"), &markdown);
    Ok(())
}

/// The errors that `verify` would find in these parts of a native problem.
pub fn mistakes_in(
    problem: &Problem,
    statements: Vec<Document>,
    tests: Vec<Test>,
) -> Vec<Diagnostic> {
    let empty = Problem::new(
        problem.name.clone(),
        problem.path.clone(),
        problem.spec.clone(),
        problem.boundary.clone(),
        problem.config.clone(),
    );
    let native = Problem {
        statements,
        tests,
        snapshot: Some(PathBuf::new()),
        ..empty
    };
    statement::check(&native)
        .into_iter()
        .filter(Diagnostic::is_error)
        .collect()
}

/// Turns each paragraph that cannot be rendered into a block of code, which keeps its text.
fn without_mistakes(
    draft: &mut Draft,
    problem: &Problem,
    markdown: String,
    source: &Document,
    stem: &str,
) -> String {
    let content = Content::Literal(markdown.as_bytes().into());
    let document = Document {
        format: DocumentFormat::Markdown,
        content,
        ..source.clone()
    };
    let mistakes = mistakes_in(problem, vec![document], Vec::new());
    let lines: BTreeMap<usize, &str> = mistakes
        .iter()
        .filter_map(|mistake| Some((mistake.place.line?, &*mistake.message)))
        .collect();
    let (mut first, mut paragraphs) = (1, Vec::new());
    for paragraph in markdown.split("\n\n") {
        let last = first + paragraph.matches('\n').count();
        // In a block of code, what a comment or the definition of a link hides would be shown.
        let may_hide = ["<!--", "-->", "]:"]
            .iter()
            .any(|mark| paragraph.contains(mark));
        paragraphs.push(
            match lines.range(first..=last).next().filter(|_| !may_hide) {
                Some((_, message)) => {
                    draft.lose(format!(
                        "{stem}.md: a paragraph is shown as code, as {message}"
                    ));
                    format!(
                        "~~~~\n{}\n~~~~",
                        paragraph.trim_matches('\n').replace("{{", "{ {")
                    )
                }
                None => paragraph.to_owned(),
            },
        );
        first = last + 2;
    }
    paragraphs.join("\n\n")
}

/// Copies the pictures to `images/`, and gives the text with its links changed to match.
fn with_pictures(
    draft: &mut Draft,
    problem: &Problem,
    markdown: &str,
    source: &Path,
    stem: &str,
) -> String {
    let (mut changed, mut copied) = (String::new(), 0);
    for (event, span) in Parser::new(markdown).into_offset_iter() {
        let Event::Start(Tag::Image { dest_url: link, .. }) = event else {
            continue;
        };
        if span.start < copied || link.starts_with("data:") {
            continue;
        }
        let path = source.with_file_name(link.replace("%20", " "));
        changed += &markdown[copied..span.start];
        copied = span.end;
        let image = &markdown[span];
        if !problem
            .boundary
            .resolve(&path)
            .is_ok_and(|real| real.is_file())
        {
            draft.lose(format!(
                "{stem}.md: the picture {link} is not in the package"
            ));
            continue;
        }
        let Some((before, after)) = image.rsplit_once(&*link) else {
            // Its link is defined elsewhere in the text, so the file keeps its name.
            if Path::new(&*link)
                .components()
                .all(|part| matches!(part, Component::Normal(_)))
            {
                draft
                    .folder
                    .add(link.replace("%20", " "), Content::Exact(path));
            }
            changed += image;
            continue;
        };
        let name = plain_name(&path.file_name().unwrap_or_default().to_string_lossy());
        let name = draft
            .folder
            .add_distinct("images/", &name, Content::Exact(path));
        changed.extend([before, &name, after]);
    }
    changed + &markdown[copied..]
}
