//! What each target's files say, held against the rules by which its importer reads them.

use serde_json::{Value, json};

use crate::fixtures::*;
use crate::judges::{Call, Said, build_folder};
use crate::support::Ran;

#[test]
fn tests_sort_in_our_order() {
    let tree = accepted(double(""));
    for (target, folder) in [
        ("kattis", "data"),
        ("kattis-legacy", "data"),
        ("domjudge", "data"),
        ("hydro", "testdata"),
        ("dmoj", "tests"),
    ] {
        tree.setter(&format!("export p --to {target} --out out --force"))
            .exits(0);
        assert_eq!(
            inputs(&tree, &format!("out/{folder}")),
            TESTS.map(|(_, n)| n),
            "{target}"
        );
    }
}

#[test]
fn kattis_gets_limits_credits_and_flags() {
    let tree = double(
        "[limits]\ntime = 1.5\nmemory = \"1GiB\"\n[output]\nignore-case = true\ncompare = \"exact\"",
    );
    tree.edit(
        "p/problem.toml",
        "title =",
        "authors = [\"A\", \"B\"]\nsource = \"Cup\"\nlicense = \"CC BY-SA 4.0\"\ntitle =",
    );
    tree.write("p/attachments/tools/try it.py", "pass\n");
    let tree = accepted(tree);
    tree.setter("export p --to kattis --out new")
        .exits(0)
        .says("is called try_it.py");
    let new = yaml(&tree, "new/problem.yaml");
    assert_eq!(
        [
            &new["limits"]["time_limit"],
            &new["limits"]["time_resolution"]
        ],
        [1.5, 0.5]
    );
    assert_eq!(
        [&new["credits"], &new["license"]],
        [&json!({ "authors": ["A", "B"] }), &json!("cc by-sa")]
    );
    assert_eq!(
        yaml(&tree, "new/data/secret/test_group.yaml")["output_validator_args"],
        json!(["space_change_sensitive"])
    );

    tree.setter("export p --to kattis-legacy --out old-one")
        .exits(0)
        .says("cannot fix the time limit of 1.5 s")
        .says("call it oldone");
    let old = yaml(&tree, "old-one/problem.yaml");
    assert_eq!(
        [&old["author"], &old["validator_flags"]],
        ["A, B", "space_change_sensitive"]
    );
    assert_eq!(
        (&old["limits"]["memory"], &old["uuid"]),
        (&json!(1024), &new["uuid"])
    );
}

#[test]
fn domjudge_gets_what_its_importer_reads() {
    let tree = double("[limits]\ntime = \"2500ms\"\n[output]\ncompare = \"lines\"");
    let title = "A (tricky) \"title\"; #1: <&> no";
    tree.edit(
        "p/problem.toml",
        "\"Double\"",
        &Value::from(title).to_string(),
    );
    let tree = accepted(tree);
    tree.setter("export p --to domjudge --domjudge-version 8.3 --out out")
        .exits(0);
    assert_eq!(
        tree.read("out/domjudge-problem.ini"),
        "timelimit = 2.5\nexternalid = \"p\"\n"
    );
    let problem = yaml(&tree, "out/problem.yaml");
    assert_eq!(
        [&problem["name"], &problem["validation"], &problem["type"]],
        [title, "custom", "pass-fail"]
    );
    assert!(
        ["problem.pdf", "problem.html"]
            .contains(&&*listing(&tree, "out/problem_statement").concat())
    );
    let checker = build_folder(&tree.path("out/output_validators/checker"));
    let judge =
        |output| Call::new(Role::Checker, "", "1 2\n", output).as_kattis(&checker, &[], 1.0);
    assert_eq!(
        [" 1  2\r\n\n", "1\n2\n"].map(judge),
        [Said::Earned(1.0), Said::Rejected]
    );

    tree.setter("export p --to polygon --out polygon").exits(0);
    assert!(
        tree.read("polygon/problem.xml")
            .contains("value=\"A (tricky) &quot;title&quot;; #1: &lt;&amp;&gt; no\"")
    );
}

#[test]
fn kattis_gets_groups_expectations_and_a_validator_for_each_subtask() {
    let tree = scored(None);
    tree.setter("export p --to kattis --out out").exits(0);
    let large = yaml(&tree, "out/data/secret/3-large/test_group.yaml");
    assert_eq!(
        [
            &large["max_score"],
            &large["score_aggregation"],
            &large["require_pass"]
        ],
        [&json!(50), &json!("sum"), &json!(["secret/1-small"])]
    );
    assert_eq!(inputs(&tree, "out/data/secret/2-medium"), [2, 3, 10, 20]);
    let small = &yaml(&tree, "out/submissions/submissions.yaml")["partially_accepted/small.c"];
    assert_eq!(
        [
            &small["score"],
            &small["secret/1-small"],
            &small["secret/2-medium"]
        ],
        [
            &json!(20),
            &json!({ "permitted": ["AC"] }),
            &json!({ "required": ["WA"] })
        ]
    );

    let validator = build_folder(&tree.path("out/input_validators/validator-small"));
    let word =
        yaml(&tree, "out/data/secret/1-small/test_group.yaml")["input_validator_args"][0].clone();
    let status = |test: &str, args: &[&str]| {
        let input = std::fs::File::open(tree.path(&format!("p/tests/secret/{test}.in"))).unwrap();
        Ran::of(tree.command_for(&validator[0]).args(args).stdin(input)).status
    };
    let small = [word.as_str().unwrap()];
    assert_eq!(
        [
            status("a-9", &small),
            status("b-1", &small),
            status("b-1", &[])
        ],
        [42, 43, 42]
    );
}

#[test]
fn polygon_lists_each_test_once() {
    let tree = scored(None);
    tree.setter("export p --to polygon --out out")
        .exits(0)
        .says("expected scores");
    let xml = tree
        .read("out/problem.xml")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    for part in [
        "<test-count>7</test-count>",
        r#"description="sample/1" sample="true" group="samples" points="0"/>"#,
        r#"description="secret/c-2" group="large" points="25"/>"#,
        r#"<group name="medium" points="30" points-policy="complete-group" feedback-policy="icpc"> <dependencies> <dependency group="small"/>"#,
        r#"<checker name="std::wcmp.cpp" type="testlib">"#,
    ] {
        assert!(xml.contains(part), "{part} is not in {xml}");
    }
    let validator = crate::judges::compile(&tree.path("out/files/validator.c"));
    let status = |name: &str| {
        Ran::of(
            tree.command_for(&validator[0])
                .stdin(std::fs::File::open(tree.path(name)).unwrap()),
        )
        .status
    };
    assert_eq!([status("out/tests/07"), status("out/tests/07.a")], [0, 3]);
}

#[test]
fn dmoj_gets_formulas_as_its_site_marks_them() {
    let tree = accepted(double(""));
    tree.setter("export p --to dmoj --out out").exits(0);
    assert!(
        tree.read("out/site/statement.en.md")
            .contains("Print ~2n~.")
    );
}
