//! Groups, scores and what solutions declare of them.

use crate::support::Tree;
use crate::{c, run};

const SUBTASKS: &str = r#"
[constants]
MAX = 100
[input]
layout = "a b"
constraints = ["0 <= a, b <= MAX"]
[output]
checker = "checker.c"
[[subtask]]
name = "small"
points = 10
tests = ["secret/small-*"]
constants = { MAX = 9 }
[[subtask]]
name = "each"
points = 40
scoring = "sum"
tests = ["secret/*"]
[[subtask]]
name = "least"
points = 20
scoring = "min"
tests = ["secret/big-*"]
[[subtask]]
name = "last"
points = 30
tests = ["secret/big-2"]
requires = ["small"]
"#;

/// An output that is one too large earns half.
const CHECKER: &str = "long want, got = -1; fscanf(fopen(argv[2], \"r\"), \"%ld\", &want); scanf(\"%ld\", &got);\
                       if (got == want + 1) fputs(\"0.5\", fopen(strcat(strcpy(malloc(9999), argv[3]), \"score_multiplier.txt\"), \"w\"));\
                       return got == want || got == want + 1 ? 42 : 43;";

fn scored(solutions: &str) -> Tree {
    let tree = Tree::with_sum(&format!("{solutions}{SUBTASKS}"));
    for (name, input) in [
        ("small-1", "2 2\n"),
        ("small-2", "9 9\n"),
        ("big-1", "50 50\n"),
        ("big-2", "100 100\n"),
    ] {
        tree.write(&format!("p/tests/secret/{name}.in"), input);
    }
    tree.write("p/checker.c", c(CHECKER));
    tree
}

fn off_by(error: &str) -> String {
    format!("int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b + ({error}));")
}

#[test]
fn each_kind_of_scoring_and_dependencies() {
    let tree = scored("");
    for (error, scores) in [
        ("0", [10.0, 40.0, 20.0, 30.0]),
        ("a == 50", [10.0, 35.0, 10.0, 30.0]),
        ("2 * (a == 100)", [10.0, 30.0, 0.0, 0.0]),
        ("2 * (a == 9)", [0.0, 30.0, 20.0, 0.0]),
        ("a == 9", [0.0, 35.0, 20.0, 0.0]),
    ] {
        let result = run(&tree, &off_by(error));
        let subtasks: Vec<f64> = result["subtasks"]
            .as_array()
            .unwrap()
            .iter()
            .map(|subtask| subtask["score"].as_f64().unwrap())
            .collect();
        assert_eq!(
            (&subtasks[..], result["score"].as_f64()),
            (&scores[..], Some(scores.iter().sum())),
            "{error}"
        );
        assert_eq!(
            result["tests"].as_array().unwrap().len(),
            5,
            "a test in several subtasks runs once"
        );
    }
}

#[test]
fn a_solution_is_held_to_its_score_and_its_subtask_verdicts() {
    for (declared, words) in [
        ("score = 40", None),
        (
            "score = [30, 50], subtasks = { small = \"AC\", least = \"wa\", last = \"rejected\" }",
            None,
        ),
        ("score = 50", Some("should score 50, but scores 40")),
        (
            "subtasks = { last = [\"TLE\", \"RTE\"] }",
            Some("should get TLE or RTE in subtask last, but gets WA on secret/big-2"),
        ),
    ] {
        let tree = scored(&format!(
            "partial = [{{ file = \"solutions/x.c\", {declared} }}]"
        ));
        tree.write("p/solutions/x.c", c(&off_by("2 * (a == 100)")));
        tree.setter("verify p --accept")
            .exits(words.is_some().into())
            .says(words.unwrap_or("passed"));
    }
}

#[test]
fn an_accepted_solution_must_earn_everything() {
    let tree = scored("accepted = [\"solutions/x.c\"]");
    tree.write("p/solutions/x.c", c(&off_by("a == 50")))
        .setter("verify p --accept")
        .exits(1)
        .says("should score 100, but scores 85");
}

#[test]
fn tests_are_held_to_their_subtasks_constants() {
    let tree = scored("");
    tree.write("p/tests/secret/big-3.in", "3 3\n")
        .setter("verify p --accept")
        .exits(0)
        .says("subtask small lacks tests that fit it: secret/big-3");
    tree.write("p/tests/secret/small-3.in", "10 3\n")
        .setter("verify p --accept")
        .exits(1)
        .says("secret/small-3 is invalid, says the declaration (for subtask small)");
}

#[test]
fn a_brute_force_earns_no_subtask_that_it_has_not_run() {
    let subtask = |name| {
        format!("[[subtask]]\nname = \"{name}\"\npoints = 25\ntests = [\"secret/{name}\"]\n")
    };
    let subtasks = ["a", "b", "c", "d"].map(subtask).concat();
    let tree = Tree::with_sum(&format!(
        "brute-force = [\"solutions/x.c\"]\n[limits]\ntime = 0.1\n{subtasks}"
    ));
    for (name, input) in [
        ("a", "20 1\n"),
        ("b", "30 1\n"),
        ("c", "400 1\n"),
        ("d", "5 10000\n"),
    ] {
        tree.write(&format!("p/tests/secret/{name}.in"), input);
    }
    tree.write(
        "p/solutions/x.c",
        c(&off_by("({ while (a > 9); 0; })").replace("int a", "volatile int a")),
    );
    let report = tree.setter("verify p --accept --json").exits(0).json();
    let solutions = report["problems"][0]["solutions"].as_array().unwrap();
    let brute = solutions
        .iter()
        .find(|own| own["name"] == "solutions/x.c")
        .unwrap();
    assert_eq!(brute["score"], 25.0);
    assert_eq!(brute["subtasks"][2]["verdict"], "TLE");
}

#[test]
fn points_need_subtasks() {
    let tree = Tree::with_sum("[output]\nchecker = \"checker.c\"");
    let checker = CHECKER
        .replace("0.5", "0")
        .replace("score_multiplier", "score");
    tree.write("p/checker.c", c(&checker));
    crate::assert_gets(
        &tree,
        &off_by("1"),
        "JE",
        "gives 0 points, and the problem has no subtasks",
    );
}

#[test]
fn testlibs_partial_status_is_a_percentage_whatever_else_it_could_mean() {
    let judge = "int got; GET; fprintf(stderr, \"partially correct (%d)\", got); return got;";
    for (role, get) in [
        ("checker", "fscanf(fopen(argv[2], \"r\"), \"%d\", &got)"),
        ("interactor", "scanf(\"%d\", &got)"),
    ] {
        let tree = Tree::with_sum(&format!(
            "[output]\n{role} = \"judge.c\"\nprotocol = \"testlib\"\n\
             [[subtask]]\nname = \"all\"\npoints = 100\nscoring = \"sum\"\ntests = [\"sample/*\"]"
        ));
        tree.write("p/judge.c", c(&judge.replace("GET", get)));
        for percent in [0, 3, 50] {
            let result = run(
                &tree,
                &format!("puts(\"{percent}\"); fflush(stdout); usleep(50000);"),
            );
            assert_eq!(result["score"], f64::from(percent), "{role}: {result:#}");
        }
    }
}

#[test]
fn a_subtask_may_have_a_validator_of_its_own() {
    let tree = Tree::with_sum(
        "[[subtask]]\nname = \"small\"\npoints = 1\ntests = [\"secret/a\"]\nvalidator = \"small.py\"\nvalidator-args = [\"{input}\"]\n\
         [[subtask]]\nname = \"all\"\npoints = 1\ntests = [\"secret/*\"]",
    );
    tree.write(
        "p/small.py",
        "import sys\nassert len(open(sys.argv[1]).read()) == 4\n",
    )
    .write("p/tests/secret/a.in", "1 1\n")
    .write("p/tests/secret/b.in", "10 10\n");
    tree.setter("verify p --accept").exits(0);
    tree.write("p/tests/secret/a.in", "1 10\n");
    tree.setter("verify p")
        .exits(1)
        .says("secret/a is invalid, says small.py (for subtask small)");
}
