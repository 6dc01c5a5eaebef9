//! `setter statement`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures::executor::block_on;
use futures::future::join_all;

use super::session::{Common, Session};
use super::{Exit, Failure, Outcome, console};
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::jury::Jury;
use crate::problem::{Document, DocumentFormat, Problem};
use crate::read::{self, Found};
use crate::statement::{Booklet, Form, Page, Rendered, Sheet};
use crate::units::count;
use crate::verify::{self, Suite};
use crate::write::terminal::plain_line;

/// Write a problem's statement, or a contest's booklet, as HTML or PDF
#[derive(clap::Args)]
#[command(after_help = "Examples:
  setter statement problems/a --out a.html
  setter statement problems --out booklet.pdf             needs the typst program
  setter statement problems --editorial --out solutions.pdf")]
pub struct Args {
    /// A problem, or a folder of problems
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The file to write, ending in .html or .pdf
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Write the editorial instead
    #[arg(long)]
    editorial: bool,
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
    let (form, format) = form_of(&args.out)?;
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
        _ => booklet(&session, &chosen, is_contest, form),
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
    files::write(&args.out, rendered.bytes)?;
    let out = plain_line(&args.out.to_string_lossy());
    console::print(&format!(
        "wrote {} to {out}\n",
        count(chosen.len(), args.noun())
    ));
    Ok(Exit::Holds)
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

fn form_of(out: &Path) -> Result<(Form, DocumentFormat), Diagnostic> {
    match out
        .extension()
        .unwrap_or_default()
        .to_ascii_lowercase()
        .to_str()
    {
        Some("html" | "htm") => Ok((Form::Html, DocumentFormat::Html)),
        Some("pdf") => Ok((Form::Pdf, DocumentFormat::Pdf)),
        _ => Err(Diagnostic::error(format!(
            "cannot tell what to write from the name {}",
            out.display()
        ))
        .help("end it in .html or .pdf")),
    }
}

fn choose_all(
    found: Vec<(Option<String>, Found)>,
    args: &Args,
    format: DocumentFormat,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Chosen>, Failure> {
    let out = args.out.canonicalize().ok();
    let (mut chosen, mut lacking) = (Vec::new(), Vec::new());
    for (letter, found) in found {
        let path = found.site.path.display();
        let contest = &found.site.config.contest;
        if let Some(letter) = letter.as_ref().filter(|_| !contest.problems.is_empty())
            && contest.letter_of(&found.site.folder).is_none()
        {
            let warning = Diagnostic::warning(format!("{path} has no letter, so it gets {letter}"));
            warnings.push(warning.help("in setter.toml, add it to [contest] or to `exclude`"));
        }
        let problem = Arc::new(found.read()?);
        let mut sources = problem.statements.iter().chain(&problem.editorials);
        if out.is_some() && sources.any(|source| source.path.canonicalize().ok() == out) {
            let error = Diagnostic::error(format!("{} is a part of {path}", args.out.display()));
            return Err(error.help("choose another file to write").into());
        }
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
    let wanted = args
        .language
        .as_deref()
        .unwrap_or("en")
        .replace('_', "-")
        .to_lowercase();
    let distance = |document: &Document| match document.language.to_lowercase() {
        code if code == wanted => 0,
        code if code.split('-').next() == wanted.split('-').next() => 1,
        code => 2 + usize::from(code != "en"),
    };
    let formats = [DocumentFormat::Markdown, DocumentFormat::Tex, format];
    let effort = |it: &Document| {
        formats
            .iter()
            .take_while(|&&format| format != it.format)
            .count()
    };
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
    let booklet = Booklet {
        contest: is_contest.then_some(&chosen[0].problem.config.contest),
        pages,
    };
    if form == Form::Pdf {
        booklet.to_pdf()
    } else {
        booklet.to_html()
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
    let page = Sheet {
        problem,
        time_limit,
        samples: &samples,
    }
    .page(document)?;
    Ok(Page {
        letter: letter.clone(),
        ..page
    })
}
