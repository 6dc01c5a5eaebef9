//! Each judge, with its own arithmetic, gives the scores that we give.

use serde_json::Value;

use crate::fixtures::*;
use crate::judges::{Call, Said, build_folder};
use crate::support::Tree;

/// The score that DOMjudge 10 gives a folder, if the tests with these inputs fail.
fn domjudge_score(tree: &Tree, folder: &str, failing: &[u32]) -> f64 {
    let settings = yaml(tree, &format!("{folder}/testdata.yaml"));
    let flags = settings["grader_flags"].as_str().unwrap();
    assert!(
        flags
            .split(' ')
            .all(|flag| ["sum", "min", "ignore_sample"].contains(&flag)),
        "{flags}"
    );
    let mut inner: Vec<String> = listing(tree, folder)
        .iter()
        .filter_map(|name| Some(name.split_once('/')?.0.to_owned()))
        .collect();
    inner.dedup();
    if inner.is_empty() {
        let passes = inputs(tree, folder).iter().all(|n| !failing.contains(n));
        return if passes {
            settings["accept_score"].as_f64().unwrap()
        } else {
            0.0
        };
    }
    let scores = inner
        .iter()
        .map(|name| domjudge_score(tree, &format!("{folder}/{name}"), failing));
    if flags == "min" {
        scores.fold(f64::MAX, f64::min)
    } else {
        scores.sum()
    }
}

/// The inputs on which a solution of the scored problem fails, and its score.
const SCORES: [(&[u32], f64); 5] = [
    (&[], 100.0),
    (&[1], 100.0),
    (&[10, 20, 100, 200], 20.0),
    (&[200], 75.0),
    (&[2], 0.0),
];

#[test]
fn domjudge_scores_as_we_do() {
    let tree = scored(None);
    tree.setter("export p --to domjudge --out out")
        .exits(1)
        .says("--domjudge-version 10");
    tree.setter("export p --to domjudge --domjudge-version 10 --out out")
        .exits(0);
    assert_eq!(yaml(&tree, "out/problem.yaml")["type"], "scoring");
    for (failing, score) in SCORES {
        assert_eq!(
            domjudge_score(&tree, "out/data", failing),
            score,
            "{failing:?}"
        );
    }
}

#[test]
fn hydro_scores_as_we_do() {
    let tree = scored(None);
    tree.setter("export p --to hydro --out out").exits(0);
    let config = yaml(&tree, "out/testdata/config.yaml");
    for (failing, score) in SCORES {
        let passes = |case: &&Value| {
            !failing.contains(
                &tree
                    .read(&format!("out/testdata/{}", case["input"].as_str().unwrap()))
                    .trim()
                    .parse()
                    .unwrap(),
            )
        };
        let (mut failed, mut total) = (Vec::new(), 0.0);
        for subtask in config["subtasks"].as_array().unwrap() {
            let cases = subtask["cases"].as_array().unwrap();
            let is_blocked = subtask["if"]
                .as_array()
                .is_some_and(|ids| ids.iter().any(|id| failed.contains(id)));
            let is_passed = cases.iter().all(|case| passes(&case));
            total += match subtask["type"].as_str().unwrap() {
                "sum" if !is_blocked => cases
                    .iter()
                    .filter(passes)
                    .filter_map(|case| case["score"].as_f64())
                    .sum(),
                "min" if !is_blocked && is_passed => subtask["score"].as_f64().unwrap(),
                _ => 0.0,
            };
            failed.extend((is_blocked || !is_passed).then(|| subtask["id"].clone()));
        }
        assert_eq!(total, score, "{failing:?}");
    }
}

#[test]
#[ignore = "needs typst"]
fn cms_scores_as_we_do() {
    let tree = scored(None);
    tree.setter("export p --to cms --out out").exits(0);
    let task = yaml(&tree, "out/task.yaml");
    assert_eq!(
        [
            &task["infile"],
            &task["outfile"],
            &task["primary_language"],
            &task["score_type"]
        ],
        ["", "", "en", "GroupMin"]
    );
    assert!(
        std::fs::read(tree.path("out/statement/statement.pdf"))
            .unwrap()
            .starts_with(b"%PDF")
    );
    let input = |test: u64| {
        tree.read(&format!("out/input/input{test}.txt"))
            .trim()
            .parse::<u32>()
            .unwrap()
    };
    for (failing, score) in SCORES {
        let passes = |group: &&Value| {
            let pattern = regex::Regex::new(group[1].as_str().unwrap()).unwrap();
            (0..task["n_input"].as_u64().unwrap()).all(|test| {
                !pattern.is_match(&format!("{test:03}")) || !failing.contains(&input(test))
            })
        };
        let groups = task["score_type_parameters"].as_array().unwrap();
        assert_eq!(
            groups
                .iter()
                .filter(passes)
                .map(|group| group[0].as_f64().unwrap())
                .sum::<f64>(),
            score,
            "{failing:?}"
        );
    }
}

/// Six tests share 100 points, so none has a round number.
fn sixths() -> Tree {
    accepted(double(&ONE_SUM.replace("120", "100")))
}

/// Points as a whole number of steps, cut down as a judge with so many decimals does.
fn steps(points: &str, decimals: usize) -> u64 {
    let (whole, part) = points.split_once('.').unwrap_or((points, ""));
    format!("{whole}{:0<decimals$.decimals$}", part)
        .parse()
        .unwrap()
}

#[test]
fn points_add_up_after_each_judges_rounding() {
    let tree = sixths();
    tree.setter("export p --to hydro --out hydro").exits(0);
    let config = yaml(&tree, "hydro/testdata/config.yaml");
    let mut total = 0.0;
    let mut stored = Vec::new();
    for case in config["subtasks"][1]["cases"].as_array().unwrap() {
        total += case["score"].as_f64().unwrap();
        stored.push((total * 100.0).floor());
    }
    assert_eq!(stored, [1666.0, 3333.0, 5000.0, 6666.0, 8333.0, 10000.0]);

    tree.setter("export p --to domjudge --domjudge-version 10 --out dj")
        .exits(0);
    let mut total = 0;
    for name in listing(&tree, "dj/data/secret") {
        if name.ends_with("/testdata.yaml") {
            let points = &yaml(&tree, &format!("dj/data/secret/{name}"))["accept_score"];
            total += steps(&points.to_string(), 9);
        }
    }
    assert_eq!(total, steps("100", 9));

    tree.setter("export p --to polygon --out polygon")
        .exits(0)
        .says("two decimals");
    let xml = tree.read("polygon/problem.xml");
    let points = xml.split(r#"group="all" points=""#).skip(1);
    let points: Vec<&str> = points.map(|rest| rest.split('"').next().unwrap()).collect();
    assert_eq!(
        points,
        ["16.67", "16.66", "16.67", "16.67", "16.66", "16.67"]
    );
}

#[test]
#[ignore = "needs typst"]
fn cms_adds_up_the_rounded_groups_to_the_total() {
    let tree = sixths();
    tree.setter("export p --to cms --out out").exits(0);
    let task = yaml(&tree, "out/task.yaml");
    assert_eq!(
        (
            task["score_mode"].as_str(),
            task["score_precision"].as_u64()
        ),
        (Some("max_subtask"), Some(6))
    );
    let groups = task["score_type_parameters"].as_array().unwrap().iter();
    let total: u64 = groups.map(|group| steps(&group[0].to_string(), 6)).sum();
    assert_eq!(total, steps("100", 6));
}

#[test]
fn part_of_the_points_survives_an_interactor_on_domjudge() {
    let tree = KATTIS_PYTHON.problem(Role::Interactor, ONE_SUM);
    tree.setter("export p --to domjudge --domjudge-version 10 --out out")
        .exits(0);
    let program = build_folder(&tree.path("out/output_validators/interactor"));
    let answer = tree.read("out/data/secret/all/2-a-10/a-10.ans");
    let rulings = ["6\n", "7\n", "9\n"].map(|output| {
        Call::new(Role::Interactor, "3\n", &answer, output).as_kattis(&program, &[], 20.0)
    });
    assert_eq!(
        rulings,
        [Said::Earned(1.0), Said::Earned(0.5), Said::Rejected]
    );
}

#[test]
fn chained_subtasks_link_to_their_tests() {
    let mut subtasks = String::new();
    for (name, requires) in [("a", ""), ("b", "\"a\""), ("c", "\"b\"")] {
        subtasks += &format!(
            "[[subtask]]\nname = \"{name}\"\npoints = 10\ntests = [\"secret/{name}-*\"]\nrequires = [{requires}]\n"
        );
    }
    let tree = accepted(double(&subtasks));
    tree.setter("export p --to kattis-legacy --out out")
        .exits(0);
    assert_eq!(inputs(&tree, "out/data/secret/c"), [2, 3, 10, 20, 100, 200]);
    let mut stored = listing(&tree, "out/data/secret");
    stored.retain(|name| {
        name.ends_with(".in") && !tree.path(&format!("out/data/secret/{name}")).is_symlink()
    });
    assert_eq!(stored.len(), 6, "{stored:?}");
}
