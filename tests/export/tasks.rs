//! Output-only and communication tasks go to the judges that can run them.

use serde_json::json;

use crate::fixtures::*;
use crate::refusals::assert_refused;
use crate::support::Tree;

/// Has a folder of outputs that earns 20 points of 120.
fn output_only() -> Tree {
    let tree = double(&format!(
        "partial = [{{ file = \"solutions/one\", score = 20 }}]\n[output]\nonly = true\n{ONE_SUM}"
    ));
    tree.write("p/solutions/one/secret/b-1.out", "20\n");
    accepted(tree)
}

/// The manager asks each of two copies, and the wrong solution fails as the second.
fn two_copies(channel: &str) -> Tree {
    let tree = double(&format!(
        "wrong-answer = [\"solutions/second.c\"]\n[output]\nmanager = \"manager.py\"\nprocesses = 2\nchannel = \"{channel}\""
    ));
    let manager = "import sys\nn, got = int(input()), []\n\
        for source, to in zip(sys.argv[1::2], sys.argv[2::2]):\n    \
        to, source = open(to, 'w'), open(source)\n    print(n, file=to, flush=True)\n    got.append(source.readline())\n\
        print(int(got == [f'{2 * n}\\n'] * 2))\n";
    let copy = |factor: &str| {
        let open = if channel == "fifos" {
            "freopen(v[1], \"r\", stdin), freopen(v[2], \"w\", stdout);"
        } else {
            ""
        };
        solution(&format!("{factor} * n"))
            .replace("(void) {", &format!("(int c, char **v) {{ {open}"))
    };
    tree.write("p/manager.py", manager)
        .write("p/solutions/right.c", copy("2"))
        .write("p/solutions/second.c", copy("(2 + (*v[c - 1] == '1'))"));
    accepted(tree)
}

#[test]
fn an_output_only_task_goes_to_hydro() {
    let tree = output_only();
    assert_refused(
        &tree,
        &[
            "kattis",
            "kattis-legacy",
            "domjudge --domjudge-version 10",
            "polygon",
            "dmoj",
        ],
        "an output-only task",
    );
    tree.setter("export p --to hydro --out out").exits(0);
    let config = yaml(&tree, "out/testdata/config.yaml");
    assert_eq!(
        [&config["type"], &config["subType"], &config["filename"]],
        ["submit_answer", "multi", "output_#.txt"]
    );
    let file = std::fs::File::open(tree.path("out/additional_file/p.zip")).unwrap();
    let mut inputs = zip::ZipArchive::new(file).unwrap();
    for case in config["subtasks"][1]["cases"].as_array().unwrap() {
        let given = inputs
            .by_name(&format!("input_{:03}.txt", case["id"].as_u64().unwrap()))
            .unwrap();
        let judged = tree.read(&format!("out/testdata/{}", case["input"].as_str().unwrap()));
        assert_eq!(std::io::read_to_string(given).unwrap(), judged);
    }
}

#[test]
fn several_copies_go_to_hydro_unless_they_open_fifos() {
    let tree = two_copies("streams");
    assert_refused(
        &tree,
        &["kattis", "domjudge", "dmoj"],
        "communication task with several processes",
    );
    assert_refused(&tree, &["polygon"], "a communication task");
    assert_refused(&two_copies("fifos"), &["hydro"], "open FIFOs");
    tree.setter("export p --to hydro --out out").exits(0);
    let config = yaml(&tree, "out/testdata/config.yaml");
    assert_eq!(
        [&config["type"], &config["num_processes"]],
        [&json!("communication"), &json!(2)]
    );
}

#[test]
fn one_copy_earns_the_same_in_a_kattis_package() {
    let tree = double(&format!(
        "partial = [{{ file = \"solutions/some.c\", score = 90 }}]\n{}{ONE_SUM}",
        CMS_C.spec(Role::Interactor)
    ));
    CMS_C.write(&tree, Role::Interactor);
    tree.write(
        "p/solutions/some.c",
        solution("n == 2 ? 0 : 2 * n + (n == 3)"),
    );
    let tree = accepted(tree);
    tree.setter("export p --to kattis --out out").exits(0);
    assert_eq!(results(&tree, "out"), results(&tree, "p"));
}

#[test]
#[ignore = "needs typst"]
fn cms_takes_each_kind() {
    let tree = output_only();
    tree.setter("export p --to cms --out out").exits(0);
    assert_eq!(yaml(&tree, "out/task.yaml")["output_only"], true);
    assert!(!tree.path("out/att").exists());
    assert!(
        results(&tree, "out")
            .iter()
            .all(|result| results(&tree, "p").contains(result))
    );
    for (channel, user_io) in [("streams", "std_io"), ("fifos", "fifo_io")] {
        let tree = two_copies(channel);
        tree.setter("export p --to cms --out out").exits(0);
        let task = yaml(&tree, "out/task.yaml");
        assert_eq!(
            [&task["user_io"], &task["num_processes"]],
            [&json!(user_io), &json!(2)]
        );
        assert_eq!(
            results(&tree, "out"),
            [r#""c" "AC" 100.0"#, r#""c" "WA" 0.0"#]
        );
    }
}

#[test]
fn polygon_is_told_that_both_runs_are_interactive() {
    let tree = double(
        "[output]\ninteractor = \"interactor.py\"\nchecker = \"checker.py\"\nprotocol = \"testlib\"\npasses = 2\nprobe = false",
    );
    tree.write("p/interactor.py", "import sys\nprint(open(sys.argv[1]).read(), end='', flush=True)\nopen(sys.argv[2], 'w').write(input() + '\\n')\n")
        .write("p/checker.py", "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())\n");
    let tree = accepted(tree);
    tree.setter("export p --to polygon --out out").exits(0);
    let xml: String = tree.read("out/problem.xml").split_whitespace().collect();
    assert!(
        xml.contains("<runs><run>1</run><run>2</run></runs></interactor>"),
        "{xml}"
    );
}
