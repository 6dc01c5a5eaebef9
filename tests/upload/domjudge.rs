//! `setter upload --to domjudge`

use crate::mock::Mock;
use crate::mock_domjudge::{Contest, Domjudge};
use crate::support::{Ran, Tree};
use crate::{SUBTASKS, add_secret_tests};

/// The problems `one` and `two`, whose letters are the other way round.
pub fn contest() -> Tree {
    let tree = crate::tree();
    tree.add_sum("one", "");
    tree.add_sum("two", "");
    set_letters(&tree, "two", "one");
    tree.setter("verify --accept").exits(0);
    tree
}

fn set_letters(tree: &Tree, a: &str, b: &str) {
    let letters = format!("[contest.problems]\nA = \"{a}\"\nB = \"{b}\"\n");
    tree.write(
        "setter.toml",
        letters + "[upload.domjudge]\ncontest = \"final\"\n",
    );
}

pub fn upload(tree: &Tree, mock: &Mock<Domjudge>, rest: &str) -> Ran {
    tree.setter(&format!(
        "upload --to domjudge --url {}/domjudge {rest}",
        mock.url
    ))
}

#[test]
fn each_version_gets_the_problems_under_their_letters_and_then_their_changes() {
    for major in [8, 9, 10] {
        let (tree, mock) = (contest(), Mock::start(Domjudge::new(major)));
        upload(&tree, &mock, ". --dry-run")
            .exits(0)
            .says("would create A two");
        assert_eq!(mock.take_changes(), [""; 0]);
        upload(&tree, &mock, ".")
            .exits(0)
            .says("created B one")
            .says("Saved problem 2");
        add_secret_tests(&tree, "one");
        tree.setter("verify --accept").exits(0);
        upload(&tree, &mock, "one").exits(0).says("replaced B one");
        let judge = &mock.lock().judge;
        assert_eq!(judge.letters(), ["A two", "B one"]);
        assert_eq!(judge.problems[1].tests.len(), 3);
        assert!(judge.submissions.is_empty());
    }
}

#[test]
fn subtasks_need_version_10_where_no_test_stays_in_an_old_group() {
    let tree = crate::tree();
    tree.add_sum("p", SUBTASKS);
    add_secret_tests(&tree, "p");
    tree.setter("verify --accept").exits(0);
    let old = Mock::start(Domjudge::new(9));
    upload(&tree, &old, "p --contest final")
        .exits(1)
        .says("no subtasks");
    assert_eq!(old.take_changes(), [""; 0]);

    let mock = Mock::start(Domjudge::new(10));
    mock.lock().trouble.loses_answers = true;
    for (score, status, words) in [
        ("100.000", 0, "AC 100"),
        ("30", 1, "earns 30 on the judge, and 100 here"),
    ] {
        mock.take_changes();
        mock.lock().judge.score = score;
        upload(&tree, &mock, "p --contest final --check")
            .exits(status)
            .says(words);
        let problem = &mock.lock().judge.problems[0];
        assert!(problem.files.contains_key("data/secret/testdata.yaml"));
        assert!(problem.tests.len() >= 3);
        assert!(
            problem
                .tests
                .iter()
                .all(|test| test.1 == problem.last_import)
        );
    }
}

#[test]
fn a_running_or_public_contest_needs_force() {
    let (tree, mock) = (contest(), Mock::start(Domjudge::new(9)));
    mock.lock().judge.contests[0].is_public = true;
    upload(&tree, &mock, "one").exits(0);
    mock.take_changes();
    upload(&tree, &mock, ".")
        .exits(1)
        .says("one would be replaced in a public contest");
    mock.lock().judge.contests[0].is_public = false;
    mock.lock().judge.contests[0].has_started = true;
    upload(&tree, &mock, "one")
        .exits(1)
        .says("in a running contest");
    upload(&tree, &mock, "two")
        .exits(1)
        .says("a contest that has started");
    assert_eq!(mock.take_changes(), [""; 0]);
    for _ in 0..2 {
        upload(&tree, &mock, ". --force")
            .exits(0)
            .says("two is hidden");
        assert_eq!(mock.lock().judge.letters(), ["A two hidden", "B one"]);
    }
}

#[test]
fn a_hidden_problem_stays_hidden_and_that_of_another_contest_is_not_taken_unasked() {
    let (tree, mock) = (contest(), Mock::start(Domjudge::new(9)));
    mock.lock().judge.contests.push(Contest {
        name: "old",
        ..Contest::default()
    });
    upload(&tree, &mock, "one").exits(0);
    upload(&tree, &mock, "two --contest old").exits(0);
    mock.lock().judge.contests[0].links[0].allows_submit = false;
    upload(&tree, &mock, "one")
        .exits(1)
        .says("already used")
        .says("--force");
    upload(&tree, &mock, "two")
        .exits(1)
        .says("in the contest `old`");
    upload(&tree, &mock, ". --force").exits(0);
    assert_eq!(mock.lock().judge.letters(), ["A two", "B one hidden"]);
}

#[test]
fn letters_follow_the_spec_and_otherwise_the_judge() {
    let (tree, mock) = (contest(), Mock::start(Domjudge::new(8)));
    upload(&tree, &mock, ".").exits(0);
    set_letters(&tree, "one", "two");
    upload(&tree, &mock, ".")
        .exits(1)
        .says("deletes its submissions");
    upload(&tree, &mock, "one --force")
        .exits(1)
        .says("two has that letter");
    mock.lock().trouble.loses_answers = true;
    upload(&tree, &mock, ". --force").exits(0);
    assert_eq!(mock.lock().judge.letters(), ["A one", "B two"]);

    tree.write("setter.toml", "").add_sum("added", "");
    tree.setter("verify --accept").exits(0);
    upload(&tree, &mock, ". --contest final").exits(0);
    assert_eq!(mock.lock().judge.letters(), ["A one", "B two", "C added"]);
}

#[test]
fn the_same_command_finishes_an_upload_that_was_cut_off() {
    let (tree, mock) = (contest(), Mock::start(Domjudge::new(9)));
    mock.lock().judge.contests[0].is_public = true;
    mock.lock().trouble.down_after = Some(1);
    upload(&tree, &mock, ".").exits(1).says("keeps failing");
    mock.lock().trouble.down_after = None;
    mock.lock().trouble.throttles = 2;
    upload(&tree, &mock, ".").exits(0).says("429");
    assert_eq!(mock.lock().judge.letters(), ["A two", "B one"]);
    upload(&tree, &mock, ".").exits(1).says("public contest");
}

#[test]
fn what_the_server_says_is_shown_and_what_it_lacks_is_named() {
    let (tree, mock) = (contest(), Mock::start(Domjudge::new(9)));
    mock.lock().judge.message = Some(("warning", "odd \u{1b}[2J data".into()));
    upload(&tree, &mock, "one")
        .exits(0)
        .says("one: odd")
        .never_says("\u{1b}");
    mock.lock().judge.message = Some(("danger", "no room".into()));
    upload(&tree, &mock, "one").exits(1).says("no room");
    upload(&tree, &mock, "one --contest fianl")
        .exits(1)
        .says("did you mean `final`");
    mock.lock().judge.contests[0].is_locked = true;
    upload(&tree, &mock, "one")
        .exits(1)
        .says("Contest is locked");
    mock.lock().judge.is_admin = false;
    upload(&tree, &mock, "one")
        .exits(1)
        .says("no administrator");
    tree.setter(&format!("upload one --to domjudge --url {}", mock.url))
        .exits(1)
        .says("there is no DOMjudge");
}

#[test]
fn a_problem_that_fails_stops_the_whole_upload() {
    let (tree, mock) = (contest(), Mock::start(Domjudge::new(9)));
    tree.write("one/tests/sample/1.ans", "4\n");
    upload(&tree, &mock, ".")
        .exits(1)
        .says("needs every problem to verify");
    assert_eq!(mock.take_changes(), [""; 0]);
}

#[test]
fn check_compares_verdicts_and_margins() {
    let (tree, mock) = (crate::tree(), Mock::start(Domjudge::new(9)));
    tree.add_sum(
        "p",
        "wrong-answer = [\"solutions/three.py\"]\n[limits]\ntime = \"4s\"",
    );
    tree.write("p/solutions/three.py", "print(3)\n");
    add_secret_tests(&tree, "p");
    tree.setter("verify --accept").exits(0);
    let check = |file, runs: &[(&'static str, f64)]| {
        mock.lock().judge.results.insert(file, runs.to_vec());
        upload(&tree, &mock, "p --contest final --check")
    };
    mock.lock().trouble.loses_answers = true;
    check("three.py", &[("AC", 0.1), ("NO", 0.1)])
        .exits(0)
        .says("✓ solutions/three.py")
        .says("the limit of 4 s keeps its margin");
    assert_eq!(mock.lock().judge.submissions.len(), 2);
    check("sum.c", &[("AC", 0.1), ("AC", 3.0), ("AC", 0.1)])
        .exits(0)
        .says("less than 2 times its time")
        .never_says("keeps its margin");
    check("three.py", &[("WA", 0.1)])
        .exits(1)
        .says("gets WA on sample/1 on the judge, and AC here");
    check("sum.c", &[("TLE", 5.0)])
        .exits(1)
        .says("gets TLE on the judge, and AC here");

    mock.take_changes();
    mock.lock().judge.needs_verification = true;
    check("sum.c", &[]).exits(1).says("verification_required");
    mock.lock().judge.has_team = false;
    check("sum.c", &[]).exits(1).says("has no team");
    assert_eq!(mock.take_changes(), [""; 0]);
}
