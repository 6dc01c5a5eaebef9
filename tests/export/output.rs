//! An export appears whole or not at all, is the same every time, and replaces nothing unasked.

use std::fs::{self, File};

use crate::fixtures::{MARK, accepted, add_double, double, listing, scored, solution};
use crate::support::Tree;

#[test]
fn the_same_problem_gives_the_same_bytes_anywhere() {
    let (first, second) = (accepted(double("")), Tree::new().with_own_cache());
    second.copy(&first.path("p"), "elsewhere/p");
    for target in [
        "kattis",
        "kattis-legacy",
        "domjudge",
        "polygon",
        "dmoj",
        "hydro",
    ] {
        first
            .setter(&format!("export p --to {target} --out a.zip --force"))
            .exits(0);
        second
            .setter(&format!(
                "export elsewhere/p --to {target} --out a.zip --force"
            ))
            .exits(0);
        assert!(
            fs::read(first.path("a.zip")).unwrap() == fs::read(second.path("a.zip")).unwrap(),
            "{target}"
        );
    }
}

#[test]
fn a_zip_holds_what_the_folder_does() {
    let tree = scored(None);
    tree.setter("export p --to kattis --out out").exits(0);
    tree.setter("export p --to kattis --out out.ZIP").exits(0);
    let mut zip = zip::ZipArchive::new(File::open(tree.path("out.ZIP")).unwrap()).unwrap();
    zip.extract(tree.path("unpacked")).unwrap();
    let mut names = listing(&tree, "out");
    names.retain(|name| name != MARK);
    let within: Vec<String> = names.iter().map(|name| format!("out/{name}")).collect();
    assert_eq!(listing(&tree, "unpacked"), within);
    for name in within {
        assert_eq!(tree.read(&format!("unpacked/{name}")), tree.read(&name));
        let entry = zip.by_name(&name).unwrap();
        assert_eq!(
            entry.is_file() && entry.unix_mode().unwrap() & 0o100 != 0,
            name.ends_with("/build"),
            "{name}"
        );
    }
}

#[test]
fn nothing_is_replaced_unasked() {
    let tree = accepted(double(""));
    tree.write("out/mine.txt", "keep").write("mine.zip", "keep");
    tree.setter("export p --to dmoj --out out")
        .exits(2)
        .says("--force");
    tree.setter("export p --to dmoj --out mine.zip")
        .exits(2)
        .says("--force");
    for out in [".", "p", "..", "out/mine.txt"] {
        tree.setter(&format!("export p --to dmoj --out {out} --force"))
            .exits(2);
    }
    tree.setter("export p --to dmoj --out p/solutions --force")
        .exits(2)
        .says("part of the problem");
    assert_eq!(
        [tree.read("out/mine.txt"), tree.read("mine.zip")],
        ["keep", "keep"]
    );

    fs::create_dir(tree.path("empty")).unwrap();
    tree.setter("export p --to dmoj --out empty").exits(0);
    tree.setter("export p --to dmoj --out out --force").exits(0);
    assert_eq!(listing(&tree, "out"), listing(&tree, "empty"));
}

#[test]
fn a_problem_that_does_not_verify_leaves_the_old_export() {
    let tree = double("");
    tree.setter("export p --to hydro --out out")
        .exits(1)
        .says("snapshot");
    assert!(!tree.path("out").exists() && !tree.path("p/snapshots").exists());

    let tree = accepted(tree);
    tree.setter("export p --to hydro --out out").exits(0);
    let before = listing(&tree, ".");
    tree.write("p/solutions/right.c", solution("3 * n"));
    tree.setter("export p --to hydro --out out --force")
        .exits(1);
    assert_eq!(listing(&tree, "."), before);
    assert_eq!(tree.read("out/testdata/1-sample_1.out"), "2\n");
}

#[test]
fn options_of_another_target_are_refused() {
    let tree = double("");
    tree.setter("export p --to kattis --domjudge-version 10 --out out")
        .exits(2);
    tree.setter("export p --to polygon --static --out out")
        .exits(2);
    tree.setter("export p --to katis --out out")
        .exits(2)
        .says("kattis");
}

#[test]
fn the_next_export_removes_what_a_killed_one_left() {
    let tree = accepted(double(""));
    tree.write(".setter-export-killed/new/1.in", "1\n")
        .write(".setter-export-living/new/1.in", "1\n");
    let living = File::open(tree.path(".setter-export-living")).unwrap();
    living.lock().unwrap();
    tree.setter("export p --to dmoj --out out").exits(0);
    let mut hidden = listing(&tree, ".");
    hidden.retain(|name| name.starts_with(".setter-export-"));
    assert_eq!(hidden, [".setter-export-living/new/1.in"]);
}

#[test]
fn a_solution_that_did_not_run_is_not_shipped() {
    let tree = double("accepted = [\"solutions/unseen.zz\"]");
    let language =
        "[languages.zz]\nextensions = [\"zz\"]\nrun = [\"no-such-zz\", \"{build}/{entry}\"]\n";
    tree.write("setter.toml", language)
        .write("p/solutions/unseen.zz", "wrong\n");
    let tree = accepted(tree);
    for target in ["kattis", "kattis-legacy", "domjudge", "polygon"] {
        tree.setter(&format!("export p --to {target} --out {target}"))
            .exits(0)
            .says("solutions/unseen.zz is left out, as it did not run here");
        let files = listing(&tree, target).join(" ");
        assert!(
            files.contains("right.c") && !files.contains("unseen"),
            "{files}"
        );
    }
}

#[test]
fn even_force_keeps_other_problems_and_a_problems_own_folders() {
    let tree = accepted(double(""));
    add_double(&tree, "set/other", "");
    tree.write("repository/.git/HEAD", "")
        .write("package/problem.yaml", "name: Mine\n");
    let before = listing(&tree, ".");
    for out in [
        "set",
        "set/other",
        "repository",
        "package",
        "p/attachments/a.zip",
        "p/tests/more",
        "set/other/attachments",
    ] {
        tree.setter(&format!("export p --to kattis --out {out} --force"))
            .exits(2);
    }
    assert_eq!(listing(&tree, "."), before);
}
