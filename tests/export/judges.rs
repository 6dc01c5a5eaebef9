//! Builds and calls an exported checker or interactor the way each judge's source does.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::fixtures::{Role, yaml};
use crate::support::{Ran, Tree};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Said {
    /// A share of the test's points.
    Earned(f64),
    Rejected,
    Failed,
}

/// One call, in a fresh folder that holds `input`, `answer` and `output`.
pub struct Call {
    folder: tempfile::TempDir,
    role: Role,
}

/// Builds a source file with the plainest flags that a judge uses, and gives the command for it.
pub fn compile(source: &Path) -> Vec<PathBuf> {
    let name = source.file_name().unwrap().to_str().unwrap();
    let compiler = match name.split_once('.').unwrap().1 {
        "rs" => "rustc --edition=2015",
        "c" => "gcc -std=c99",
        "cc.cc14o2" => "g++ -std=c++14 -x c++",
        "cpp" => "g++ -std=gnu++20",
        "py" | "py.py3" => return vec!["python3".into(), source.into()],
        other => panic!("no judge knows .{other}"),
    };
    let binary = source.with_extension("built");
    let mut words = compiler.split(' ');
    Ran::of(
        Command::new(words.next().unwrap())
            .args(words)
            .arg(source)
            .arg("-o")
            .arg(&binary),
    )
    .exits(0);
    vec![binary]
}

/// Builds a Kattis program folder. DOMjudge keeps no modes but those of `build` and `run`.
pub fn build_folder(folder: &Path) -> Vec<PathBuf> {
    use std::os::unix::fs::PermissionsExt;
    let files: Vec<PathBuf> = fs::read_dir(folder)
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    if !folder.join("build").exists() {
        assert_eq!(files.len(), 1, "without a script, a judge builds one file");
        return compile(&files[0]);
    }
    for file in files.iter().filter(|file| !file.ends_with("build")) {
        fs::set_permissions(file, fs::Permissions::from_mode(0o644)).unwrap();
    }
    Ran::of(Command::new(folder.join("build")).current_dir(folder)).exits(0);
    vec![folder.join("run")]
}

/// Builds the program that a Hydro problem names for `role`.
pub fn hydro_program(tree: &Tree, problem: &str, role: &str) -> Vec<PathBuf> {
    let config = yaml(tree, &format!("{problem}/testdata/config.yaml"));
    compile(&tree.path(&format!(
        "{problem}/testdata/{}",
        config[role].as_str().unwrap()
    )))
}

impl Call {
    pub fn new(role: Role, input: &str, answer: &str, output: &str) -> Call {
        let call = Call {
            folder: tempfile::tempdir().unwrap(),
            role,
        };
        for (name, text) in [("input", input), ("answer", answer), ("output", output)] {
            fs::write(call.path(name), text).unwrap();
        }
        call
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.path(name)).ok()
    }

    pub fn run(&self, program: &[PathBuf], args: &[&str], stdin: &str) -> Ran {
        let mut command = Command::new(&program[0]);
        command
            .args(&program[1..])
            .args(args)
            .current_dir(self.folder.path());
        Ran::of(command.stdin(File::open(self.path(stdin)).unwrap()))
    }

    /// As `run`; an interactor, to which `output` is the solution's side, must have sent the input.
    fn judge(&self, program: &[PathBuf], args: &[&str], stdin: &str) -> Ran {
        let ran = self.run(program, args, stdin);
        assert!(
            self.role == Role::Checker || Some(&ran.stdout) == self.read("input").as_ref(),
            "{ran:?}"
        );
        ran
    }

    /// Kattis and DOMjudge. A test is `worth` this much.
    pub fn as_kattis(&self, program: &[PathBuf], flags: &[&str], worth: f64) -> Said {
        fs::create_dir_all(self.path("feedback")).unwrap();
        let ran = self.judge(
            program,
            &[&["input", "answer", "feedback/"], flags].concat(),
            "output",
        );
        let number = |name| {
            self.read(name)
                .map(|text| text.trim().parse::<f64>().unwrap())
        };
        match (
            ran.status,
            number("feedback/score.txt"),
            number("feedback/score_multiplier.txt"),
        ) {
            (42, points, None) => Said::Earned(points.map_or(1.0, |points| points / worth)),
            (42, None, Some(share)) => Said::Earned(share),
            (43, None, None) => Said::Rejected,
            _ => Said::Failed,
        }
    }

    fn as_testlib(&self, program: &[PathBuf]) -> Ran {
        match self.role {
            Role::Checker => self.judge(program, &["input", "output", "answer"], "input"),
            Role::Interactor => self.judge(program, &["input", "tout", "answer"], "output"),
        }
    }

    /// Polygon goes by the exit status, and has the checker read what the interactor wrote.
    pub fn as_polygon(&self, interactor: Option<&[PathBuf]>, checker: &[PathBuf]) -> Said {
        let mut ran = self.as_testlib(interactor.unwrap_or(checker));
        if interactor.is_some() && ran.status == 0 {
            ran = self.run(checker, &["input", "tout", "answer"], "input");
        }
        match ran.status {
            0 => Said::Earned(1.0),
            1 | 2 => Said::Rejected,
            7 => Said::Earned(
                ran.stderr
                    .split(' ')
                    .nth(1)
                    .unwrap()
                    .parse::<f64>()
                    .unwrap()
                    / 100.0,
            ),
            _ => Said::Failed,
        }
    }

    /// Hydro goes by how standard error starts, and sees a failure only in a silent checker.
    pub fn as_hydro(&self, program: &[PathBuf]) -> Said {
        match self.as_testlib(program) {
            ran if ran.stderr.starts_with("ok ") => Said::Earned(1.0),
            ran if ran.stderr.starts_with("wrong answer ") => Said::Rejected,
            ran if ran.status != 0 && (ran.stderr.is_empty() || self.role == Role::Interactor) => {
                Said::Failed
            }
            ran => panic!("Hydro would misread {ran:?}"),
        }
    }

    /// CMS takes a number from standard output, and connects a manager by two named pipes.
    pub fn as_cms(&self, program: &[PathBuf]) -> Said {
        let ran = if self.role == Role::Checker {
            self.run(program, &["input", "answer", "output"], "input")
        } else {
            Ran::of(
                Command::new("mkfifo")
                    .args(["to_manager", "to_user"])
                    .current_dir(self.folder.path()),
            )
            .exits(0);
            let script = "exec <to_user >to_manager; head -n 1 >heard; cat output";
            let mut user = Command::new("sh")
                .args(["-c", script])
                .current_dir(self.folder.path())
                .spawn()
                .unwrap();
            let ran = self.run(program, &["to_manager", "to_user"], "input");
            user.wait().unwrap();
            assert_eq!(self.read("heard"), self.read("input"));
            ran
        };
        match ran.stdout.trim().parse::<f64>() {
            _ if ran.status != 0 => Said::Failed,
            Ok(0.0) => Said::Rejected,
            share => Said::Earned(share.unwrap()),
        }
    }
}
