//! `setter samples`: what contestants may download. It holds only what the jury calls public.

use std::io::{self, Cursor};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::sync::Arc;

use futures::executor::block_on;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use super::session::{Common, Session};
use super::{Exit, Failure, Outcome, console};
use crate::destination::{self, FileKind};
use crate::diagnostic::Diagnostic;
use crate::engine::{Data, join_all};
use crate::jury::Jury;
use crate::problem::{Problem, Shown};
use crate::units::count;
use crate::write::terminal::plain_line;
use crate::{files, read};

/// Write the samples and attachments of a contest into one zip for contestants
#[derive(clap::Args)]
#[command(after_help = "Example:
  setter samples problems --out samples.zip")]
pub struct Args {
    /// A problem, or a folder of problems
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The file to write, ending in .zip
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    common: Common,
}

const TOP: &str = "samples/";

/// The entry of the top folder comes first, with a date that no other zip has.
const KIND: FileKind = FileKind {
    name: "samples that setter wrote",
    endings: &["zip"],
    start: "PK\x03\x04\x14\0\0\0\0\0\x03\x18\x22\0",
};

struct Entry {
    name: String,
    data: Data,
    is_executable: bool,
}

pub fn run(args: Args) -> Outcome {
    if !args
        .out
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("zip"))
    {
        let error = Diagnostic::error(format!("{} is not the name of a zip", args.out.display()));
        return Err(error.help("end it in .zip").into());
    }
    destination::check_file(&args.out, KIND)?;
    let mut problems = Vec::new();
    for (letter, found) in read::lettered(&args.path)? {
        console::report(super::statement::letter_warning(letter.as_deref(), &found).as_slice());
        let problem = Arc::new(found.read()?);
        let folder = letter.unwrap_or_else(|| problem.name.clone());
        problems.push((folder.replace(['/', '\\', '.'], "_"), problem));
    }
    let session = Session::start(&args.common, problems.iter().map(|it| &it.1.boundary))?;
    let each = problems
        .iter()
        .map(|(folder, problem)| entries(&session, folder, problem));
    let gathered: Result<Vec<_>, _> = block_on(join_all(each)).into_iter().collect();
    session.finish();
    let entries: Vec<Entry> = gathered
        .map_err(Failure::check)?
        .into_iter()
        .flatten()
        .collect();
    let bytes = zipped(&entries).map_err(|error| Diagnostic::io("write", &args.out, error))?;
    files::write(&args.out, bytes)?;
    console::print(&format!(
        "wrote {} of {} to {}\n",
        count(entries.len(), "file"),
        count(problems.len(), "problem"),
        plain_line(&args.out.to_string_lossy())
    ));
    Ok(Exit::Holds)
}

/// Samples are numbered as the statement numbers them.
async fn entries(
    session: &Session,
    folder: &str,
    problem: &Arc<Problem>,
) -> Result<Vec<Entry>, Vec<Diagnostic>> {
    let (jury, mut named) = (
        Jury::new(session.engine.clone(), problem.clone()),
        Vec::new(),
    );
    for (number, sample) in (1..).zip(jury.samples().await?) {
        let mut add = |ending: &str, data| named.push((format!("{number}.{ending}"), data));
        match (sample.shown, sample.test.map(|index| &problem.tests[index])) {
            // A page shows only the start of a long sample.
            (Shown::Data { .. }, Some(test)) => {
                let example = jury.example(test).await?;
                add("in", example.input);
                add("ans", example.answer);
            }
            (Shown::Data { input, answer }, None) => {
                add("in", Data::from_bytes(input));
                add("ans", Data::from_bytes(answer));
            }
            (Shown::Transcript(transcript), test) => {
                add("interaction", Data::from_bytes(transcript));
                // An interactor's input is public only where the testing tool is made to take it.
                if let Some(test) = test.filter(|_| problem.presentation.testing_tool.is_some()) {
                    add("in", jury.input(&test.name, &test.input).await?);
                }
            }
        }
    }
    for (name, data) in jury.attachments().await? {
        let is_taken = named.iter().any(|(own, _)| own.eq_ignore_ascii_case(&name));
        named.push((
            if is_taken {
                format!("attachments/{name}")
            } else {
                name
            },
            data,
        ));
    }
    let entry = |(name, data): (String, Data)| {
        let file = problem.attachments.iter().find(|file| file.name == name);
        let metadata = file.and_then(|file| file.path.metadata().ok());
        Entry {
            is_executable: metadata.is_some_and(|it| it.permissions().mode() & 0o100 != 0),
            name: format!("{TOP}{folder}/{name}"),
            data,
        }
    };
    Ok(named.into_iter().map(entry).collect())
}

fn zipped(entries: &[Entry]) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let date = DateTime::from_date_and_time(1980, 1, 2, 3, 0, 6).map_err(io::Error::other)?;
    let dated = SimpleFileOptions::default().last_modified_time(date);
    zip.add_directory(TOP, dated.unix_permissions(0o755))?;
    for entry in entries {
        let options = dated
            .compression_method(CompressionMethod::Deflated)
            .unix_permissions(if entry.is_executable { 0o755 } else { 0o644 });
        zip.start_file(&entry.name, options)?;
        entry.data.copy_to(&mut zip)?;
    }
    Ok(zip.finish()?.into_inner())
}
