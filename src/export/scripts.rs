//! Jury programs as folders that speak the Kattis protocol, with `build` and `run` scripts where
//! a bare source file would not do.

use super::bundle::{self, Wishes};
use super::job::{Job, Planned};
use super::package::{Entry, Package};
use super::{grading, jury};
use crate::engine::{CommandWords, Folders};
use crate::problem::{JuryProgram, Protocol, ValidatorProgram};
use crate::program::config::Imports;
use crate::program::{Constants, Program, name_entry_after_its_class};

/// A program's files, and the shell commands that build and start it.
struct Staged {
    files: Package,
    build: Vec<String>,
    /// Finds the folder as `$here`.
    run: String,
    /// Its one source file, if `build` leaves a binary called `stem` from that alone.
    binary_from: Option<String>,
    /// Whether judges run its files rightly without a script of ours.
    is_bare: bool,
}

/// Where the checker's `run` leaves a part of a test's points.
#[derive(Clone, Copy)]
pub enum ScoreFile {
    Points,
    Multiplier,
}

/// What the folder of a checker or interactor must do.
pub struct Judge<'a> {
    pub checker: Option<&'a JuryProgram>,
    /// Or a manager of one copy.
    pub interactor: Option<&'a JuryProgram>,
    /// Set when a program may give parts of points. `run` then takes `points=N` or `whole=N`.
    pub scores: Option<ScoreFile>,
    /// Whether the judge itself can build C, C++ and Python.
    pub may_be_bare: bool,
    /// Whether the checker must not see a grader's secret lines.
    pub hides_headers: bool,
    /// Whether `run` takes its further arguments from the first line of the answer file.
    pub args_in_answers: bool,
}

/// Words as a shell reads them back.
pub fn quoted(words: &[impl AsRef<str>]) -> String {
    let words = words.iter().map(AsRef::as_ref);
    let joined = shlex::Quoter::new().allow_nul(true).join(words);
    joined.expect("only a null byte cannot be quoted")
}

/// A program's files as they are.
pub fn files_of(program: &Program) -> Package {
    let mut files = Package::default();
    for file in &program.files {
        let executable = file.executable
            || (program.language.id == "scripts" && ["build", "run"].contains(&&*file.name));
        let body = file.bytes.to_vec().into();
        files.insert(file.name.clone(), Entry { body, executable });
    }
    files
}

pub fn judge_folder(job: &Job, judge: Judge) -> Planned<Package> {
    let roles = [("interactor", judge.interactor), ("checker", judge.checker)];
    let mut programs = roles.iter().filter_map(|&(role, jury)| Some((role, jury?)));
    let stage = |role, jury: &JuryProgram| {
        let is_static = job.options.static_jury && jury::is_compiled(&jury.program);
        if !is_static {
            jury::warn_of_rustc(job, &jury.program);
        }
        stage(job, &jury.program, role, &job.problem.constants, is_static)
    };
    if let (Some((role, only)), None) = (programs.next(), programs.next())
        && only.protocol == Protocol::Kattis
        && only.args.is_empty()
        && judge.scores.is_none()
        && !judge.args_in_answers
        && !judge.hides_headers
        && let Some(folder) = unwrapped(&only.program, stage(role, only)?, role, judge.may_be_bare)
    {
        return Ok(folder);
    }
    let score_file = match judge.scores {
        Some(ScoreFile::Points) => "score.txt",
        _ => "score_multiplier.txt",
    };
    let full_points =
        grading::full_points(job).map_or("worth".to_owned(), |points| points.to_string());
    let mut run = format!(
        "score_file={score_file}\nfractions_up_to={}\nfull_points={full_points}\n",
        grading::fractions_up_to(job)
    );
    let mut staged = Vec::new();
    for (role, jury) in roles {
        let Some(jury) = jury else {
            run += &format!("{role}=\n");
            continue;
        };
        let own = stage(role, jury)?;
        let protocol = match jury.protocol {
            Protocol::Kattis => "kattis",
            Protocol::Testlib => "testlib",
            Protocol::Cms => "cms",
        };
        // The program's own arguments follow its paths, of which a manager has two.
        let (take, paths) = match (role, jury.protocol) {
            ("interactor", Protocol::Cms) => {
                ("first=$1 second=$2\n  shift 2", r#""$first" "$second""#)
            }
            _ => (
                "first=$1 second=$2 third=$3\n  shift 3",
                r#""$first" "$second" "$third""#,
            ),
        };
        run += &format!(
            "{role}={protocol}\n{role}() {{\n  {take}\n  {} {paths} {} \"$@\"\n}}\n",
            own.run,
            quoted(&jury.args)
        );
        staged.push(own);
    }
    if judge.hides_headers {
        let headers = &job.problem.judging.headers;
        let (input, output) = (headers.input.len(), headers.output.len());
        run += &format!("input_header={input} output_header={output}\n");
        run += include_str!("templates/headers.sh");
    }
    if judge.args_in_answers {
        run += include_str!("templates/arguments.sh");
    }
    run += concat!("\n", include_str!("templates/jury.sh"));
    Ok(wrapped(staged, &run))
}

/// An input validator that exits with 42 on valid input. If the judge passes `words`, it ignores
/// them; if it has a `switch`, it checks only when that is among them.
pub fn validator_folder(
    job: &Job,
    validator: &ValidatorProgram,
    words: bool,
    switch: Option<&str>,
) -> Planned<Package> {
    let program = &validator.program;
    let constants = validator
        .constants
        .as_deref()
        .unwrap_or(&job.problem.constants);
    let stage = || stage(job, program, "validator", constants, false);
    let header = job.problem.judging.headers.input.len();
    let is_ours = bundle::uses_library(program, "validators") && program.mentions("validate");
    if (validator.valid == [42] || is_ours)
        && validator.args.is_empty()
        && !words
        && header == 0
        && let Some(folder) = unwrapped(program, stage()?, "validator", true)
    {
        return Ok(folder);
    }
    let staged = stage()?;
    let mut run = String::new();
    if let Some(word) = switch {
        run += &format!("case \" $* \" in *' {word} '*) ;; *) exit 42 ;; esac\n");
    }
    if header > 0 {
        run += &format!("tail -c +{} | ", header + 1);
    }
    let valid: Vec<String> = validator.valid.iter().map(i32::to_string).collect();
    run += &format!(
        "{} {}\ncase $? in {}) exit 42 ;; esac\nexit 43\n",
        staged.run,
        quoted(&validator.args),
        valid.join(" | ")
    );
    Ok(wrapped(vec![staged], &run))
}

/// The folder of a program that needs no `run` script of ours, if it is one.
fn unwrapped(
    program: &Program,
    mut staged: Staged,
    stem: &str,
    may_be_bare: bool,
) -> Option<Package> {
    if program.language.id == "scripts"
        && staged.is_bare
        && program.files.iter().any(|file| file.name == "build")
    {
        return Some(files_of(program));
    }
    if program.language.id != "scripts" && staged.is_bare && may_be_bare {
        return Some(staged.files);
    }
    let source = staged.binary_from?;
    let build = format!(
        "#!/bin/sh\n# setter: plain {source}\nset -e\n{}\nmv {stem} run\n",
        staged.build.join("\n")
    );
    staged.files.add_executable("build", build);
    Some(staged.files)
}

fn wrapped(programs: Vec<Staged>, run: &str) -> Package {
    let (mut folder, mut build) = (Package::default(), String::from("#!/bin/sh\nset -e\n"));
    for staged in programs {
        build.extend(staged.build.iter().flat_map(|command| [command, "\n"]));
        folder.merge(staged.files);
    }
    folder.add_executable("build", build + "cp run.sh run\nchmod +x run\n");
    folder.add(
        "run.sh",
        format!("#!/bin/sh\nhere=$(dirname \"$0\")\n{run}"),
    );
    folder
}

fn stage(
    job: &Job,
    program: &Program,
    stem: &str,
    constants: &Constants,
    is_static: bool,
) -> Planned<Staged> {
    let wishes = Wishes {
        constants: Some(constants),
        adapter: None,
        keep_testlib: true,
    };
    if !bundle::is_supported(program) {
        return Ok(stage_as_it_is(program, stem, constants));
    }
    let program = job.flatten(program, stem, wishes)?;
    let language = &program.language;
    let source = program.entry().name.clone();
    // BAPCtools refuses that header in a jury program, unless a script builds it.
    let is_bare = ["c", "cpp", "python", "pypy"].contains(&&*language.id)
        && !is_static
        && !bundle::has_several_units(&program)
        && !program.mentions("bits/stdc++.h");
    let mut staged = Staged {
        files: files_of(&program),
        build: Vec::new(),
        run: command(&language.run, &program, stem),
        binary_from: (jury::is_compiled(&program) && program.files.len() == 1).then_some(source),
        is_bare,
    };
    if is_static {
        staged
            .files
            .add_executable(format!("{stem}.bin"), jury::static_binary(job, &program)?);
        staged
            .build
            .push(format!("cp {stem}.bin {stem}\nchmod +x {stem}"));
    } else if language.imports != Imports::Python {
        staged.build.push(command(&language.build, &program, stem));
    }
    Ok(staged)
}

/// A program that is not bundled gets its constants and its language's paths from the scripts.
fn stage_as_it_is(program: &Program, stem: &str, constants: &Constants) -> Staged {
    let mut program = program.clone();
    name_entry_after_its_class(&mut program);
    let (program, language) = (&program, &program.language);
    let mut run = Vec::new();
    for (name, value) in jury::mentioned(program, constants) {
        run.push(quoted(&[format!("{name}={value}")]));
    }
    let is_bare = run.is_empty() && ["scripts", "checktestdata"].contains(&&*language.id);
    for (name, value) in &language.env {
        run.push(command(&[format!("{name}={value}")], program, stem));
    }
    if !run.is_empty() {
        run.insert(0, "env".into());
    }
    let (mut files, mut build) = (files_of(program), Vec::new());
    if language.id == "scripts" {
        let own = std::mem::take(&mut files);
        files.nest(stem, own);
        build.push(format!(
            "(cd {stem}; if [ -f build ]; then chmod +x build; ./build; fi; chmod +x run)"
        ));
        run.push(format!("\"$here\"/{stem}/run"));
    } else {
        let words = CommandWords::of(program, Some(constants));
        build.push(shell_line(&words, &language.build, stem));
        run.push(shell_line(&words, &language.run, stem));
    }
    Staged {
        files,
        build,
        run: run.join(" "),
        binary_from: None,
        is_bare,
    }
}

/// A row of the language table as a shell command, with the binary called `stem`.
pub fn command(template: &[String], program: &Program, stem: &str) -> String {
    shell_line(&CommandWords::of(program, None), template, stem)
}

fn shell_line(words: &CommandWords, template: &[String], stem: &str) -> String {
    const JURY_MEMORY: u64 = 1 << 30;
    const HERE: &str = "{build}";
    let folders = Folders {
        build: HERE,
        dir: ".",
    };
    let mut line = Vec::new();
    for word in words.fill(template, folders, JURY_MEMORY) {
        let word = match word.strip_suffix("program") {
            Some(start @ ("" | "{build}/")) => format!("{start}{stem}"),
            _ => word,
        };
        let mut parts = Vec::new();
        for part in word.split(HERE) {
            parts.push(match part {
                "" => String::new(),
                _ => quoted(&[part]),
            });
        }
        line.push(parts.join("\"$here\""));
    }
    line.join(" ")
}
