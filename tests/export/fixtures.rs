//! A tiny problem, "print twice the number", and jury programs for it in each language and protocol.
//!
//! Every jury program accepts `FACTOR * n`, gives half for one more, fails on 777 and rejects the rest.

use serde_json::Value;

use crate::support::Tree;

/// The file by which an exported folder is known.
pub const MARK: &str = "exported-by-setter.txt";

pub const TESTS: [(&str, u32); 7] = [
    ("sample/1", 1),
    ("secret/a-9", 2),
    ("secret/a-10", 3),
    ("secret/b-1", 10),
    ("secret/b-2", 20),
    ("secret/c-1", 100),
    ("secret/c-2", 200),
];

/// A subtask of each kind, with shared tests and a requirement. The sample is in none.
pub const MIXED_SUBTASKS: &str = r#"
[[subtask]]
name = "small"
points = 20
tests = ["secret/a-*"]
constants = { MAX_N = 3 }

[[subtask]]
name = "medium"
points = 30
tests = ["secret/a-*", "secret/b-*"]

[[subtask]]
name = "large"
points = 50
tests = ["secret/c-*"]
scoring = "sum"
requires = ["small"]
"#;

pub const ONE_SUM: &str =
    "[[subtask]]\nname = \"all\"\npoints = 120\ntests = [\"secret/*\"]\nscoring = \"sum\"\n";

pub const VALIDATOR: &str = "#include <stdio.h>
int main(void) {
  char line[32] = \"\", again[32];
  int n = 0;
  fread(line, 1, 31, stdin);
  sscanf(line, \"%d\", &n);
  sprintf(again, \"%d\\n\", n);
  if (n < 1 || n > MAX_N || __builtin_strcmp(line, again)) return 1;
}
";

/// A C solution that prints this expression of `n`. It also suits the interactors.
pub fn solution(expression: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{ int n; scanf(\"%d\", &n); printf(\"%d\\n\", {expression}); }}\n"
    )
}

/// The problem in `p/`, with `more` added to its spec within `[solutions]`.
pub fn double(more: &str) -> Tree {
    let tree = Tree::new();
    add_double(&tree, "p", more);
    tree
}

pub fn add_double(tree: &Tree, folder: &str, more: &str) {
    let spec = "format = 1\ntitle = \"Double\"\n\n[constants]\nFACTOR = 2\nMAX_N = 200\n\n[solutions]\nreference = \"solutions/right.c\"\n";
    tree.write(&format!("{folder}/problem.toml"), format!("{spec}{more}\n"));
    tree.write(
        &format!("{folder}/statement.md"),
        "Print $2n$.\n\n## Input\n\nOne integer $n$.\n\n## Output\n\nOne integer.\n",
    );
    tree.write(&format!("{folder}/solutions/right.c"), solution("2 * n"));
    for (name, n) in TESTS {
        tree.write(&format!("{folder}/tests/{name}.in"), format!("{n}\n"));
    }
}

/// Takes the snapshots, without which nothing is exported.
#[track_caller]
pub fn accepted(tree: Tree) -> Tree {
    tree.setter("verify --accept .").exits(0);
    tree
}

/// Has every kind of subtask, a validator, and solutions that earn 20, 75 and 0 points. With the
/// `jury`, they give half for the last test, and one more earns 87.5.
pub fn scored(jury: Option<(&Jury, Role)>) -> Tree {
    let half = jury.map_or("", |_| ", { file = \"solutions/half.c\", score = 87.5 }");
    let tree = double(&format!(
        "partial = [{{ file = \"solutions/small.c\", score = 20, subtasks = {{ small = \"AC\", medium = \"WA\" }} }}, \
         {{ file = \"solutions/most.c\", score = 75 }}, {{ file = \"solutions/gate.c\", score = 0 }}{half}]\n\
         [input]\nvalidator = \"validator.c\"\n{}{MIXED_SUBTASKS}",
        jury.map(|(jury, role)| jury.spec(role)).unwrap_or_default()
    ));
    tree.write("p/validator.c", VALIDATOR);
    tree.write("p/solutions/small.c", solution("n < 10 ? 2 * n : 0"));
    tree.write("p/solutions/most.c", solution("n == 200 ? 0 : 2 * n"));
    tree.write(
        "p/solutions/gate.c",
        solution(if jury.is_some() {
            "2 * n + (n == 2)"
        } else {
            "n == 2 ? 0 : 2 * n"
        }),
    );
    if let Some((jury, role)) = jury {
        tree.write("p/solutions/half.c", solution("2 * n + (n == 200)"));
        jury.write(&tree, role);
    }
    accepted(tree)
}

#[track_caller]
pub fn yaml(tree: &Tree, name: &str) -> Value {
    serde_saphyr::from_str(&tree.read(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// The files below a folder, sorted.
pub fn listing(tree: &Tree, folder: &str) -> Vec<String> {
    let files = walkdir::WalkDir::new(tree.path(folder))
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .map(Result::unwrap);
    let name = |file: walkdir::DirEntry| {
        file.path()
            .strip_prefix(tree.path(folder))
            .unwrap()
            .display()
            .to_string()
    };
    files
        .filter(|file| file.file_type().is_file())
        .map(name)
        .collect()
}

/// The number in each input below a folder, in the order of their paths.
pub fn inputs(tree: &Tree, folder: &str) -> Vec<u32> {
    let mut names = listing(tree, folder);
    names.retain(|name| name.ends_with(".in"));
    names.sort();
    names
        .iter()
        .map(|name| {
            tree.read(&format!("{folder}/{name}"))
                .trim()
                .parse()
                .unwrap()
        })
        .collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Checker,
    Interactor,
}

pub struct Jury {
    pub extension: &'static str,
    pub protocol: &'static str,
    checker: &'static str,
    interactor: &'static str,
}

impl Role {
    pub fn name(self) -> &'static str {
        if self == Role::Checker {
            "checker"
        } else {
            "interactor"
        }
    }
}

impl Jury {
    /// In the CMS protocol, a manager plays the interactor's part.
    pub fn spec(&self, role: Role) -> String {
        let (name, extension, protocol) = (role.name(), self.extension, self.protocol);
        let key = if (role, protocol) == (Role::Interactor, "cms") {
            "manager"
        } else {
            name
        };
        format!("[output]\n{key} = \"{name}.{extension}\"\nprotocol = \"{protocol}\"\n")
    }

    pub fn write(&self, tree: &Tree, role: Role) {
        let text = if role == Role::Checker {
            self.checker
        } else {
            self.interactor
        };
        tree.write(&format!("p/{}.{}", role.name(), self.extension), text);
    }

    /// The problem with this program in `role`, and with `subtasks`.
    pub fn problem(&self, role: Role, subtasks: &str) -> Tree {
        let tree = double(&format!("{}{subtasks}", self.spec(role)));
        self.write(&tree, role);
        accepted(tree)
    }
}

/// Joins a start that reads `n` and `got` in either role with an end that gives the verdict.
macro_rules! jury {
    ($extension:literal, $protocol:literal, $head:literal, $checks:literal, $interacts:literal, $end:literal) => {
        Jury {
            extension: $extension,
            protocol: $protocol,
            checker: concat!($head, $checks, $end),
            interactor: concat!($head, $interacts, $end),
        }
    };
}

pub const KATTIS_RUST: Jury = jury!(
    "rs",
    "kattis",
    r#"use validators::*;
fn verdict(n: i64, got: i64) -> Verdict {
    match got - constant::<i64>("FACTOR") * n {
        _ if got == 777 => Verdict::judge_error("the magic number"),
        0 => Verdict::accept(),
        1 => Verdict::partial(0.5, "one more"),
        _ => Verdict::reject("far off"),
    }
}
fn main() {
"#,
    r#"    check(|input, _, output| {
        let n = input.int("n", 1..=200);
"#,
    r#"    interact(|input, _, output| {
        let n = input.int("n", 1..=200);
        output.send(n);
"#,
    r#"        verdict(n, output.int("got", 0..=1000))
    })
}
"#
);

pub const TESTLIB_RUST: Jury = jury!(
    "rs",
    "testlib",
    r#"use std::{env, fs, process::ExitCode};
fn main() -> ExitCode {
    let args: Vec<String> = env::args().collect();
    let n: i64 = fs::read_to_string(&args[1]).unwrap().trim().parse().unwrap();
"#,
    "    let text = String::from_utf8_lossy(&fs::read(&args[2]).unwrap()).into_owned();\n",
    r#"    println!("{n}");
    let mut text = String::new();
    let _ = std::io::stdin().read_line(&mut text);
"#,
    r#"    let got: i64 = text.trim().parse().unwrap_or(0);
    assert!(got != 777, "got {got}");
    match got - env::var("FACTOR").unwrap().parse::<i64>().unwrap() * n {
        0 => ExitCode::SUCCESS,
        1 => {
            eprintln!("points 0.5 one more");
            ::std::process::exit(7)
        }
        _ => ExitCode::from(1),
    }
}
"#
);

pub const KATTIS_CPP: Jury = jury!(
    "cpp",
    "kattis",
    r#"#include <cstdio>
#include <cstdlib>
#define int long long
signed main(signed, const char *argv[]) {
  int n, got = 0;
  char path[4096];
  std::fscanf(std::fopen(argv[1], "r"), "%lld", &n);
"#,
    "  std::puts(\"noise\");\n",
    "  std::printf(\"%lld\\n\", n), std::fflush(stdout);\n",
    r#"  std::fputs("noise\n", stderr);
  if (std::scanf("%lld", &got) != 1 || std::scanf(" %c", path) == 1) std::exit(43);
  if (got == 777) return 1;
  std::sprintf(path, "%sscore_multiplier.txt", argv[3]);
  if (got == FACTOR * n + 1) std::fputs("0.5\n", std::fopen(path, "w"));
  else if (got != FACTOR * n) std::exit(43);
  return 42;
}
"#
);

pub const TESTLIB_C: Jury = jury!(
    "c",
    "testlib",
    r#"#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  int n, got = 0;
  fscanf(fopen(argv[1], "r"), "%d", &n);
"#,
    "  fscanf(fopen(argv[2], \"r\"), \"%9d\", &got);\n",
    "  printf(\"%d\\n\", n), fflush(stdout), scanf(\"%9d\", &got);\n",
    r#"  int right = atoi(getenv("FACTOR")) * n;
  if (got == 777) exit(3);
  if (got == right + 1) return fputs("points 0.5 one more\n", stderr), 7;
  if (got != right) return fputs("wrong answer far off\n", stderr), 1;
}
"#
);

pub const KATTIS_PYTHON: Jury = jury!(
    "py",
    "kattis",
    r#""""A docstring."""
from __future__ import annotations
import os, sys
n = int(open(sys.argv[1]).read())
"#,
    "got = sys.stdin.buffer.read().strip()\n",
    "print(n, flush=True)\ngot = sys.stdin.buffer.readline().strip()\n",
    r#"right = int(os.environ["FACTOR"]) * n
assert got != b"777"
if got == b"%d" % (right + 1):
    left_open = open(sys.argv[3] + "score_multiplier.txt", "w")
    left_open.write("0.5")
elif got != b"%d" % right:
    raise SystemExit(43)
sys.exit(42)
"#
);

pub const TESTLIB_PYTHON: Jury = jury!(
    "py",
    "testlib",
    "import os, sys\nn = int(open(sys.argv[1]).read())\n",
    "got = open(sys.argv[2], 'rb').read().strip()\n",
    "print(n, flush=True)\ngot = sys.stdin.buffer.readline().strip()\n",
    r#"right = int(os.environ["FACTOR"]) * n
assert got != b"777"
if got == b"%d" % (right + 1):
    print("partially correct (50)", file=sys.stderr)
    sys.exit(50)
sys.exit(got != b"%d" % right)
"#
);

pub const CMS_C: Jury = jury!(
    "c",
    "cms",
    "#include <signal.h>\n#include <stdio.h>\nint main(int argc, char **argv) {\n  int n, got = 0;\n",
    r#"  fscanf(fopen(argv[1], "r"), "%d", &n), fscanf(fopen(argv[3], "r"), "%9d", &got);
"#,
    r#"  signal(SIGPIPE, SIG_IGN), scanf("%d", &n);
  FILE *to = fopen(argv[2], "w"), *from = fopen(argv[1], "r");
  fprintf(to, "%d\n", n), fclose(to), fscanf(from, "%9d", &got);
"#,
    r#"  if (got == 777) return 1;
  puts(got == FACTOR * n ? "1" : got == FACTOR * n + 1 ? "0.5" : "0");
  fputs("the jury's words\n", stderr);
}
"#
);

pub const CMS_PYTHON: Jury = jury!(
    "py",
    "cms",
    "import os, sys\n",
    "n, got = int(open(sys.argv[1]).read()), open(sys.argv[3], 'rb').read().strip()\n",
    r#"n, to, source = int(input()), open(sys.argv[2], "w"), open(sys.argv[1], "rb")
print(n, file=to)
to.close()
got = source.readline().strip()
"#,
    r#"right = int(os.environ["FACTOR"]) * n
assert got != b"777"
print({b"%d" % right: 1, b"%d" % (right + 1): 0.5}.get(got, 0))
"#
);

pub const CMS_RUST: Jury = jury!(
    "rs",
    "cms",
    r#"use std::{env, fs};
fn number(bytes: &[u8]) -> i64 { String::from_utf8_lossy(bytes).trim().parse().unwrap_or(0) }
fn main() {
    let args: Vec<String> = env::args().collect();
"#,
    "    let (n, got) = (number(&fs::read(&args[1]).unwrap()), number(&fs::read(&args[3]).unwrap()));\n",
    r#"    let n = number(std::io::stdin().lines().next().unwrap().unwrap().as_bytes());
    let (mut to, mut from) = (fs::File::create(&args[2]).unwrap(), fs::File::open(&args[1]).unwrap());
    let _ = std::io::Write::write_all(&mut to, format!("{}\n", n).as_bytes());
    drop(to);
    let mut bytes = Vec::new();
    std::io::Read::read_to_end(&mut from, &mut bytes).unwrap();
    let got = number(&bytes);
"#,
    r#"    assert!(got != 777);
    let right = env::var("FACTOR").unwrap().parse::<i64>().unwrap() * n;
    println!("{}", if got == right { 1.0 } else if got == right + 1 { 0.5 } else { 0.0 });
}
"#
);

/// The verdict and the score of each solution of a problem or a package that verifies, sorted.
#[track_caller]
pub fn results(tree: &Tree, path: &str) -> Vec<String> {
    let report = tree
        .setter(&format!("verify --json {path}"))
        .exits(0)
        .json();
    let solutions = report["problems"][0]["solutions"].as_array().unwrap();
    let mut results: Vec<String> = solutions
        .iter()
        .map(|own| format!("{} {} {}", own["language"], own["verdict"], own["score"]))
        .collect();
    results.sort();
    results
}
