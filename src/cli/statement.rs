//! `setter statement`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures::executor::block_on;

use super::session::{Common, Session};
use super::{Exit, Failure, Outcome, console};
use crate::destination::{self, FileKind};
use crate::diagnostic::Diagnostic;
use crate::engine::join_all;
use crate::files;
use crate::jury::Jury;
use crate::problem::{Document, DocumentFormat, Problem};
use crate::program::Content;
use crate::read::{self, Found};
use crate::statement::{
    self, Attachment, Booklet, Form, HTML_START, PDF_START, Page, Rendered, Sheet,
};
use crate::units::count;
use crate::verify::{self, Suite};
use crate::write::terminal::plain_line;

/// Write a problem's statement, or a contest's booklet, as HTML or PDF
#[derive(clap::Args)]
#[command(after_help = "Examples:
  setter statement problems/a --out a.html
  setter statement problems --out booklet.pdf             needs the typst program
  setter statement problems --editorial --out solutions.pdf
  setter statement problems --editorial --slides --out slides.pdf
  setter statement --write-template look")]
pub struct Args {
    /// A problem, or a folder of problems
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The file to write, ending in .html or .pdf
    #[arg(long, value_name = "FILE", required_unless_present = "write_template")]
    out: Option<PathBuf>,
    /// Write the editorial instead
    #[arg(long)]
    editorial: bool,
    /// Write the editorial as slides, in a PDF
    #[arg(long, requires = "editorial")]
    slides: bool,
    /// Write the default Typst template and style sheet into this folder, to change them
    #[arg(long, value_name = "DIR", conflicts_with_all = ["out", "editorial", "language"])]
    write_template: Option<PathBuf>,
    /// The language, such as de or pt-BR [default: English, or the only one]
    #[arg(long, value_name = "LANG")]
    language: Option<String>,
    #[command(flatten)]
    common: Common,
}

/// A problem's document that is to be printed.
struct Chosen {
    letter: Option<String>,
    problem: Arc<Problem>,
    document: Document,
}

pub fn run(args: Args) -> Outcome {
    let Some(out) = &args.out else {
        return write_template(&args.write_template.unwrap_or_default());
    };
    let (form, format, kind) = form_of(out)?;
    if args.slides && form != Form::Pdf {
        return Err(Diagnostic::error("slides are a PDF")
            .help("end --out in .pdf")
            .into());
    }
    let found = read::lettered(&args.path)?;
    let is_contest = found.len() > 1;
    let mut warnings = Vec::new();
    let chosen = choose_all(found, &args, format, &mut warnings)?;
    console::report(&warnings);
    let session = Session::start(&args.common, chosen.iter().map(|it| &it.problem.boundary))?;
    let rendered = match &chosen[..] {
        [only] if !is_contest && only.document.format == format => {
            let sheet = Sheet {
                problem: &only.problem,
                time_limit: only.problem.limits.time,
                samples: &[],
            };
            sheet.render(&only.document, form)
        }
        _ => booklet(&session, &chosen, is_contest, form, args.slides),
    };
    session.finish();
    let mut rendered = rendered.map_err(Failure::check)?;
    rendered
        .warnings
        .extend(rendered.files.iter().map(|(name, _)| {
            Diagnostic::warning(format!("the page needs {name} beside it"))
                .in_file(&chosen[0].document.path)
        }));
    console::report(&rendered.warnings);
    // A package's own PDF or HTML is copied as it is, and so has no mark of ours.
    if files::is_stream(out) || !std::fs::read(out).is_ok_and(|old| old == rendered.bytes) {
        destination::check_file(out, kind)?;
        files::write(out, rendered.bytes)?;
    }
    let out = plain_line(&out.to_string_lossy());
    console::print(&format!(
        "wrote {} to {out}\n",
        count(chosen.len(), args.noun())
    ));
    Ok(Exit::Holds)
}

fn write_template(folder: &Path) -> Outcome {
    destination::check_folder(folder)?;
    let paths = statement::TEMPLATES.map(|(name, text)| (folder.join(name), text));
    for (path, text) in &paths {
        if path.symlink_metadata().is_ok()
            && !std::fs::read(path).is_ok_and(|old| old == text.as_bytes())
        {
            let error = Diagnostic::error(format!("{} exists already", path.display()));
            return Err(error
                .help("name another folder, or delete that file first")
                .into());
        }
    }
    let mut advice = String::from("to use them, add to [contest] in setter.toml:\n");
    for ((path, text), key) in paths.iter().zip(["template", "style"]) {
        files::write(path, text)?;
        let shown = plain_line(&path.to_string_lossy());
        console::print(&format!("wrote {shown}\n"));
        advice += &format!("  {key} = {}\n", toml::Value::from(shown.to_string()));
    }
    console::print(&advice);
    Ok(Exit::Holds)
}

/// For a problem that `[contest]` does not list, though it lists others.
pub fn letter_warning(letter: Option<&str>, found: &Found) -> Option<Diagnostic> {
    let contest = &found.site.config.contest;
    if contest.problems.is_empty() || contest.letter_of(&found.site.folder).is_some() {
        return None;
    }
    let message = format!(
        "{} has no letter, so it gets {}",
        found.site.path.display(),
        letter?
    );
    Some(Diagnostic::warning(message).help("in setter.toml, add it to [contest] or to `exclude`"))
}

impl Args {
    fn noun(&self) -> &'static str {
        if self.editorial {
            "editorial"
        } else {
            "statement"
        }
    }
}

fn form_of(out: &Path) -> Result<(Form, DocumentFormat, FileKind), Diagnostic> {
    let kind = |start| FileKind {
        name: "a statement that this version of setter wrote",
        endings: &[],
        start,
    };
    let ending = out.extension().unwrap_or_default().to_ascii_lowercase();
    match ending.to_str() {
        Some("html" | "htm") => Ok((Form::Html, DocumentFormat::Html, kind(HTML_START))),
        Some("pdf") => Ok((Form::Pdf, DocumentFormat::Pdf, kind(PDF_START))),
        _ => {
            let message = format!("cannot tell what to write from the name {}", out.display());
            Err(Diagnostic::error(message).help("end it in .html or .pdf"))
        }
    }
}

fn choose_all(
    found: Vec<(Option<String>, Found)>,
    args: &Args,
    format: DocumentFormat,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Chosen>, Failure> {
    let (mut chosen, mut lacking) = (Vec::new(), Vec::new());
    for (letter, found) in found {
        let path = found.site.path.display();
        warnings.extend(letter_warning(letter.as_deref(), &found));
        let problem = Arc::new(found.read()?);
        match choose(&problem, args, format, warnings) {
            Some(document) => chosen.push(Chosen {
                letter,
                document: document.clone(),
                problem,
            }),
            None => lacking.push((path.to_string(), found.site.folder.join(args.noun()))),
        }
    }
    // A booklet without a problem is no use, while editorials are printed as they get written.
    let is_fatal = chosen.is_empty() || !args.editorial;
    let lacking = lacking.iter().map(|(path, file)| {
        let finding = if is_fatal {
            Diagnostic::error
        } else {
            Diagnostic::warning
        };
        finding(format!("{path} has no {}", args.noun()))
            .help(format!("write {}.md", file.display()))
    });
    let lacking: Vec<Diagnostic> = lacking.collect();
    if is_fatal && !lacking.is_empty() {
        return Err(Failure::check(lacking));
    }
    warnings.extend(lacking);
    Ok(chosen)
}

/// The document in the best language, and of those the one that can be set best.
fn choose<'a>(
    problem: &'a Problem,
    args: &Args,
    format: DocumentFormat,
    warnings: &mut Vec<Diagnostic>,
) -> Option<&'a Document> {
    let wanted = args.language.as_deref().unwrap_or("en");
    let wanted = wanted.replace('_', "-").to_lowercase();
    let distance = |document: &Document| match document.language.to_lowercase() {
        code if code == wanted => 0,
        code if code.split('-').next() == wanted.split('-').next() => 1,
        code => 2 + usize::from(code != "en"),
    };
    let formats = [DocumentFormat::Markdown, DocumentFormat::Tex, format];
    let effort = |it: &Document| formats.iter().take_while(|&&own| own != it.format).count();
    let documents = if args.editorial {
        &problem.editorials
    } else {
        &problem.statements
    };
    let document = documents
        .iter()
        .min_by_key(|document| (distance(document), effort(document)))?;
    if let Some(language) = args.language.as_ref().filter(|_| distance(document) > 1) {
        let (path, noun, other) = (problem.path.display(), args.noun(), &document.language);
        let message = format!("{path} has no {noun} in `{language}`, so that in `{other}` is used");
        warnings.push(Diagnostic::warning(message).help(format!("write {noun}.{language}.md")));
    }
    Some(document)
}

fn booklet(
    session: &Session,
    chosen: &[Chosen],
    is_contest: bool,
    form: Form,
    as_slides: bool,
) -> Result<Rendered, Vec<Diagnostic>> {
    let (mut pages, mut errors) = (Vec::new(), Vec::new());
    for page in block_on(join_all(chosen.iter().map(|chosen| page(session, chosen)))) {
        match page {
            Ok(page) => pages.push(page),
            Err(findings) => errors.extend(findings),
        }
    }
    if !errors.is_empty() {
        return Err(errors);
    }
    let booklet = Booklet::new(&chosen[0].problem, pages, is_contest)?;
    match form {
        Form::Pdf if as_slides => booklet.to_slides(),
        Form::Pdf => booklet.to_pdf(),
        _ => booklet.to_html(),
    }
}

async fn page(session: &Session, chosen: &Chosen) -> Result<Page, Vec<Diagnostic>> {
    let Chosen {
        letter,
        problem,
        document,
    } = chosen;
    let jury = Jury::new(session.engine.clone(), problem.clone());
    let samples = jury.samples().await?;
    let time_limit = verify::time_limit_of(&Suite::new(&jury)).await;
    let mut page = Sheet {
        problem,
        time_limit,
        samples: &samples,
    }
    .page(document)?;
    page.letter.clone_from(letter);
    if !page.is_editorial {
        for (name, data) in jury.task_attachments().await? {
            // The inputs of an output-only task may be many and large.
            let mut content = None;
            if data.len() <= Attachment::MAX_BYTES / 16 {
                let bytes = data.head(data.len() as usize).map_err(Diagnostic::from)?;
                content = Some(Content::Literal(bytes.into()));
            }
            if page.attachments.iter().all(|own| own.name != name) {
                page.attachments.push(Attachment { name, content });
            }
        }
    }
    Ok(page)
}
