//! `setter generate`

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::path::{Component, Path, PathBuf};

use futures::executor::block_on;

use super::session::{self, Common, Session};
use super::{Exit, Failure, Outcome, console};
use crate::diagnostic::Diagnostic;
use crate::engine::{Data, Digest};
use crate::files;
use crate::jury::Jury;
use crate::units::count;
use crate::verify::Suite;
use crate::write::terminal::plain_line;

/// Lists what an earlier run wrote in the folder, which is all that a later one may replace.
const MANIFEST: &str = ".setter-generated";

/// Write every test as DIR/NAME.in and DIR/NAME.ans, or print one input
#[derive(clap::Args)]
#[command(after_help = "Examples:
  setter generate problems/a --out data
  setter generate problems/a --test secret/random-03 | ./a.out")]
pub struct Args {
    problem: PathBuf,
    /// The folder to write in
    #[arg(long, value_name = "DIR", required_unless_present = "test")]
    out: Option<PathBuf>,
    /// Print the input of this test
    #[arg(long, value_name = "NAME", conflicts_with = "out")]
    test: Option<String>,
    /// With --test, print its answer instead
    #[arg(long, requires = "test")]
    answer: bool,
    /// Replace files in DIR that this command did not write
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args) -> Outcome {
    let problem = session::load_one(&args.problem)?;
    let session = Session::start(&args.common, [&problem.boundary])?;
    let jury = Jury::new(session.engine.clone(), problem.clone());
    let suite = Suite::new(&jury);
    let Some(out) = &args.out else {
        let test = problem.test_named(args.test.as_deref().unwrap_or_default())?;
        let data = if args.answer {
            block_on(suite.case(test)).map(|case| &case.answer)
        } else {
            block_on(suite.input(test))
        };
        session.finish();
        let data = data.map_err(|error| Failure::check(error.clone()))?;
        console::print_with(|out| data.copy_to(out))?;
        return Ok(Exit::Holds);
    };
    let cases = block_on(suite.all_cases()).map_err(Failure::check)?;
    session.finish();
    let mut wanted = Vec::new();
    for (test, case) in problem.tests.iter().zip(&cases) {
        for name in [&test.name].into_iter().chain(&test.aliases) {
            wanted.extend([
                (format!("{name}.in"), &case.input),
                (format!("{name}.ans"), &case.answer),
            ]);
        }
    }
    write_all(out, &wanted, args.force)?;
    console::print(&format!(
        "wrote {} to {}\n",
        count(cases.len(), "test"),
        plain_line(&out.to_string_lossy())
    ));
    Ok(Exit::Holds)
}

fn digest_of(path: &Path) -> io::Result<Digest> {
    Ok(blake3::Hasher::new()
        .update_reader(File::open(path)?)?
        .finalize()
        .into())
}

fn write_all(out: &Path, wanted: &[(String, &Data)], force: bool) -> Result<(), Diagnostic> {
    let line = |name: &str, digest: Digest| format!("{} {name}", digest.hex(32));
    let manifest = std::fs::read_to_string(out.join(MANIFEST)).unwrap_or_default();
    let ours: HashSet<&str> = manifest.lines().collect();
    let mut changed = Vec::new();
    for (name, data) in wanted {
        match digest_of(&out.join(name)) {
            Ok(present) if present == data.digest() => {}
            Ok(present) if !force && !ours.contains(line(name, present).as_str()) => {
                let error =
                    Diagnostic::error(format!("{} holds something else", out.join(name).display()));
                return Err(error.help("choose another folder, or pass --force to replace it"));
            }
            _ => changed.push((name, data)),
        }
    }
    for (name, data) in changed {
        files::write_with(&out.join(name), |file| data.copy_to(file))?;
    }
    let names: HashSet<&str> = wanted.iter().map(|(name, _)| name.as_str()).collect();
    for (hash, name) in manifest.lines().filter_map(|line| line.split_once(' ')) {
        let is_inside = Path::new(name)
            .components()
            .all(|part| matches!(part, Component::Normal(_)));
        if is_inside
            && !names.contains(name)
            && digest_of(&out.join(name)).is_ok_and(|present| present.hex(32) == hash)
        {
            std::fs::remove_file(out.join(name))
                .map_err(|error| Diagnostic::io("remove", &out.join(name), error))?;
        }
    }
    files::write_with(&out.join(MANIFEST), |file| {
        wanted
            .iter()
            .try_for_each(|(name, data)| writeln!(file, "{}", line(name, data.digest())))
    })
}
