//! The statements of a Polygon package: TeX by section, as one file, as JSON, and as a PDF.

use serde_json::json;

use super::xml::{Element, element};
use crate::export::job::{Job, Planned};
use crate::export::package::Package;
use crate::export::{extension, names};
use crate::formats::polygon::{DOCUMENT_TYPES, sections};
use crate::formats::word_for;
use crate::problem::{Document, DocumentFormat, spoken_language};
use crate::statement::{self, Form, Rendered, Sections, Shown};

/// Adds the files, and gives `names`, `statements` and `tutorials`.
pub fn add(job: &Job, package: &mut Package) -> Planned<Vec<Element>> {
    let (mut titles, mut listed) = (element("names"), element("statements"));
    let (mut tutorials, mut taken) = (Vec::new(), Vec::new());
    for document in job.statements() {
        let spoken = spoken_language(&document.language)
            .map_or_else(|| names::stem(&document.language), str::to_owned);
        if taken.contains(&spoken) {
            job.warn(format!(
                "the statement in `{}` is left out, as Polygon has room for one in {spoken}",
                document.language
            ));
            continue;
        }
        let title = statement::title(job.problem, &document.language);
        titles = titles.child(
            element("name")
                .with("language", &spoken)
                .with("value", title),
        );
        let entry = |name, path: &str, format| {
            element(name)
                .with("charset", "UTF-8")
                .with("language", &spoken)
                .with("path", path)
                .with("type", word_for(&DOCUMENT_TYPES, format))
        };
        if is_convertible(&document) {
            let mut editorials = job.problem.editorials.iter();
            let editorial =
                editorials.find(|own| is_convertible(own) && own.language == document.language);
            add_tex(job, &document, editorial, &spoken, package)?;
            let tex = |stem| format!("statements/{spoken}/{stem}.tex");
            listed = listed.child(entry("statement", &tex("problem"), DocumentFormat::Tex));
            if editorial.is_some() {
                tutorials.push(entry("tutorial", &tex("tutorial"), DocumentFormat::Tex));
            }
        }
        if let Some(rendered) = finished(job, &document)? {
            let extension = extension(rendered.format);
            let folder = format!("statements/.{extension}/{spoken}");
            package.add_all(&folder, rendered.files);
            let path = format!("{folder}/problem.{extension}");
            listed = listed.child(entry("statement", &path, rendered.format));
            package.add(path, rendered.bytes);
        }
        taken.push(spoken);
    }
    if tutorials.len() < job.problem.editorials.len() {
        job.warn(
            "an editorial is left out, as Polygon takes only TeX, beside a statement in the same \
             language",
        );
    }
    let mut elements = vec![titles, listed];
    elements.extend(element("tutorials").children(tutorials).if_filled());
    Ok(elements)
}

/// Whether the document can become Polygon's TeX.
fn is_convertible(document: &Document) -> bool {
    [DocumentFormat::Markdown, DocumentFormat::Tex].contains(&document.format)
}

/// The statement as PDF or HTML, which only importers such as p2d need.
fn finished(job: &Job, document: &Document) -> Planned<Option<Rendered>> {
    let cause = if !is_convertible(document) || statement::has_typst() {
        match job.render(document, Form::Pdf) {
            Ok(rendered) => return Ok(Some(rendered)),
            // Polygon typesets the TeX itself.
            Err(errors) if document.format == DocumentFormat::Tex => errors[0].message.clone(),
            Err(errors) => return Err(errors),
        }
    } else {
        "typst is not installed".to_owned()
    };
    job.warn(format!(
        "the package has no PDF statement, which is the only one that p2d takes: {cause}"
    ));
    Ok(None)
}

fn add_tex(
    job: &Job,
    document: &Document,
    editorial: Option<&Document>,
    spoken: &str,
    package: &mut Package,
) -> Planned<()> {
    let (whole, pieces) = (
        format!("statements/{spoken}"),
        format!("statement-sections/{spoken}"),
    );
    let examples: Vec<(String, String)> = job
        .samples
        .iter()
        .map(|sample| example(&sample.shown))
        .collect();
    let judging = &job.problem.judging;
    let mut properties = json!({
        "language": spoken,
        "timeLimit": job.milliseconds(),
        "memoryLimit": job.problem.limits.memory,
        "inputFile": judging.input_file.as_deref().unwrap_or("stdin"),
        "outputFile": judging.output_file.as_deref().unwrap_or("stdout"),
        "authorName": job.problem.about.authors.join(", "),
        "sampleTests": examples.iter().map(|(input, output)| json!({ "input": input, "output": output })).collect::<Vec<_>>(),
    });
    for name in sections() {
        properties[name] = "".into();
    }
    for (file, document) in [("problem.tex", document)]
        .into_iter()
        .chain(editorial.map(|own| ("tutorial.tex", own)))
    {
        let Sections {
            sections,
            whole: text,
            files,
            warnings,
        } = job.sheet().polygon(document)?;
        warnings.into_iter().for_each(|warning| job.note(warning));
        package.add(format!("{whole}/{file}"), text);
        for (name, text) in sections {
            properties[name] = text.trim_end().into();
            package.add(format!("{pieces}/{name}.tex"), text);
        }
        package.add_all(&whole, files.clone());
        package.add_all(&pieces, files);
    }
    for (index, (input, output)) in examples.iter().enumerate() {
        for folder in [&whole, &pieces] {
            package.add(format!("{folder}/example.{:02}", index + 1), input.as_str());
            package.add(
                format!("{folder}/example.{:02}.a", index + 1),
                output.as_str(),
            );
        }
    }
    package.add(
        format!("{whole}/problem-properties.json"),
        format!("{properties:#}\n"),
    );
    Ok(())
}

/// A dialogue becomes two columns, with a blank line opposite each line.
fn example(shown: &Shown) -> (String, String) {
    let side = |transcript: &str, mark| {
        transcript
            .lines()
            .flat_map(|line| [line.strip_prefix(mark).unwrap_or(""), "\n"])
            .collect()
    };
    match shown {
        Shown::Data { input, answer } => (input.clone(), answer.clone()),
        Shown::Transcript(transcript) => (side(transcript, '<'), side(transcript, '>')),
    }
}
