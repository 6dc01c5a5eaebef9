//! Several problems go as a contest, with the letters of `setter.toml`.

use serde_json::json;

use crate::fixtures::{MARK, ONE_SUM, accepted, add_double, listing, yaml};
use crate::support::Tree;

fn contest() -> Tree {
    let tree = Tree::new();
    tree.write("c/setter.toml", "[contest]\ntitle = \"Spring Cup\"\nstart = 2027-03-01T10:00:00+01:00\nduration = \"270m\"\nproblems = { B = \"one\", A = \"two-2\" }\n");
    for folder in ["c/one", "c/two-2", "c/extra"] {
        add_double(&tree, folder, "");
    }
    accepted(tree)
}

#[test]
fn domjudge_gets_a_zip_for_each_problem() {
    let tree = contest();
    tree.setter("export c --to domjudge --out out")
        .exits(0)
        .says("exported 3 problems");
    assert_eq!(
        listing(&tree, "out"),
        [
            "contest.yaml",
            MARK,
            "extra.zip",
            "one.zip",
            "problems.yaml",
            "two-2.zip"
        ]
    );
    assert_eq!(
        yaml(&tree, "out/contest.yaml"),
        json!({
            "id": "spring_cup",
            "name": "Spring Cup",
            "start_time": "2027-03-01T10:00:00+01:00",
            "duration": "4:30:00",
            "public": false,
        })
    );
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(tree.path("out/two-2.zip")).unwrap()).unwrap();
    let ini = std::io::read_to_string(zip.by_name("domjudge-problem.ini").unwrap()).unwrap();
    assert!(
        ini.contains("externalid = \"two-2\"\nshort-name = \"A\""),
        "{ini}"
    );
}

#[test]
fn other_targets_get_a_folder_for_each_problem() {
    let tree = contest();
    for (target, file) in [
        ("kattis", "two2/problem.yaml"),
        ("polygon", "problems/two-2/problem.xml"),
        ("dmoj", "two2/init.yml"),
        ("hydro", "two2/problem.md"),
    ] {
        tree.setter(&format!("export c --to {target} --out {target}"))
            .exits(0);
        assert!(tree.path(&format!("{target}/{file}")).exists(), "{target}");
    }
    assert_eq!(
        yaml(&tree, "kattis/problems.yaml")[0],
        json!({ "id": "one", "label": "B", "name": "Double" })
    );
    assert!(
        tree.read("polygon/contest.xml")
            .contains("<problem index=\"A\" url=\"problems/two-2\"/>")
    );
}

#[test]
fn one_refusal_or_clash_stops_the_whole_contest() {
    let tree = contest();
    add_double(&tree, "c/two2", "[limits]\nmemory = \"100500KiB\"");
    let tree = accepted(tree);
    tree.setter("export c --to kattis --out out")
        .exits(1)
        .says("would both be called two2");
    tree.setter("export c --to domjudge --out out")
        .exits(1)
        .says("cannot export two2 to domjudge: the memory limit");
    assert!(!tree.path("out").exists());
}

#[test]
fn domjudge_gets_no_setting_that_the_spec_lacks() {
    let tree = contest();
    tree.edit(
        "c/setter.toml",
        "start =",
        "penalty = 30\npublic = true\nstart =",
    );
    tree.setter("export c --to domjudge --out set")
        .exits(0)
        .says("every contest on the server");
    let set = yaml(&tree, "set/contest.yaml");
    assert_eq!(
        [&set["penalty_time"], &set["public"]],
        [&json!(30), &json!(true)]
    );
    tree.edit("c/setter.toml", "duration =", "# duration =");
    tree.setter("export c --to domjudge --out unset")
        .exits(0)
        .says("lacks `duration`");
    assert!(!tree.path("unset/contest.yaml").exists());
}

#[test]
#[ignore = "needs typst"]
fn cms_gets_the_times_and_the_precision_of_its_tasks() {
    let tree = contest();
    add_double(&tree, "c/one", &ONE_SUM.replace("120", "1.5"));
    let tree = accepted(tree);
    tree.setter("export c --to cms --out out")
        .exits(0)
        .never_says("lacks");
    let contest = yaml(&tree, "out/contest.yaml");
    assert_eq!(
        ["start", "stop", "score_precision"].map(|key| contest[key].as_u64().unwrap()),
        [1_803_891_600, 1_803_907_800, 2]
    );
    assert_eq!(yaml(&tree, "out/extra/task.yaml")["score_mode"], "max");
}

#[test]
fn dmoj_gets_short_codes_and_is_told_of_partial_points() {
    let tree = Tree::new();
    add_double(&tree, "c/a-name-of-more-than-twenty-letters", ONE_SUM);
    add_double(&tree, "c/plain", "");
    let tree = accepted(tree);
    tree.setter("export c --to dmoj --out out").exits(0);
    assert!(
        tree.read("out/anameofmorethantwent/init.yml")
            .contains("partial points\" on")
    );
    assert!(
        tree.read("out/plain/init.yml")
            .contains("partial points\" off")
    );
}
