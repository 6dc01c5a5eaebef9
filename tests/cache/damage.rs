//! Whatever happens to the cache folder, the report is that of an empty one.

use std::fs::{self, File};
use std::process::Stdio;
use std::time::Duration;

use crate::support::{Ran, Tree};
use crate::{problem, results};

#[test]
fn files_that_are_deleted_or_cut_short() {
    let tree = problem();
    let expected = results(&tree.setter("verify p --accept --json").exits(0));
    for area in ["blobs", "builds", "results", "history"] {
        for delete in [false, true] {
            let entries = walkdir::WalkDir::new(tree.path(".cache/v1").join(area))
                .into_iter()
                .map(Result::unwrap);
            let files: Vec<_> = entries
                .filter(|entry| entry.file_type().is_file())
                .collect();
            assert!(!files.is_empty(), "{area}");
            for file in files {
                match delete {
                    true => fs::remove_file(file.path()).unwrap(),
                    false => File::options()
                        .write(true)
                        .open(file.path())
                        .unwrap()
                        .set_len(file.metadata().unwrap().len() * 2 / 3)
                        .unwrap(),
                }
            }
            assert_eq!(results(&tree.setter("verify p --json")), expected, "{area}");
        }
    }
}

/// Keeps each file's size and zeroes its second half, as a power cut can.
fn spoil(tree: &Tree, area: &str) {
    for entry in walkdir::WalkDir::new(tree.path(".cache/v1").join(area)) {
        let entry = entry.unwrap();
        if entry.file_type().is_file() {
            let file = File::options().write(true).open(entry.path()).unwrap();
            let size = file.metadata().unwrap().len();
            file.set_len(size / 2).unwrap();
            file.set_len(size).unwrap();
        }
    }
}

#[test]
fn spoilt_data_never_leaves_it_and_is_made_again() {
    let tree = problem();
    tree.setter("verify p --accept").exits(0);
    tree.setter("generate p --out right").exits(0);
    spoil(&tree, "blobs");
    let ran = tree.setter("generate p --out later").says("was damaged");
    assert_ne!(ran.status, 0);
    tree.setter("generate p --out again").exits(0);
    Ran::of(tree.command_for("diff").args(["-r", "right", "again"])).exits(0);

    spoil(&tree, "blobs");
    tree.write("new.c", crate::support::SUM.replace("a + b", "b + a"));
    tree.setter("run p new.c").says("was damaged");
    tree.setter("run p new.c").exits(0);
}

#[test]
fn a_spoilt_program_is_not_run() {
    let tree = Tree::with_sum("").with_own_cache();
    tree.setter("verify p --accept").exits(0);
    spoil(&tree, "builds");
    tree.write("p/tests/sample/2.in", "3 4\n");
    tree.setter("verify p --accept")
        .says("was damaged")
        .never_says("RTE");
    tree.setter("verify p --accept").exits(0);
}

#[test]
fn a_harness_that_is_killed_midway() {
    let tree = problem();
    let expected = results(&tree.setter("verify p --accept --json --no-cache").exits(0));
    for milliseconds in [10, 40, 80, 120, 160, 200] {
        let mut running = tree
            .command("verify p")
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(Duration::from_millis(milliseconds));
        running.kill().unwrap();
        running.wait().unwrap();
    }
    assert_eq!(results(&tree.setter("verify p --json")), expected);
}

#[test]
fn runs_that_share_it() {
    let tree = problem();
    let expected = results(&tree.setter("verify p --accept --json --no-cache").exits(0));
    let running: Vec<_> = (0..3)
        .map(|_| {
            tree.command("verify p --json")
                .stdout(Stdio::piped())
                .spawn()
                .unwrap()
        })
        .collect();
    for run in running {
        assert_eq!(
            results(&Ran::from(run.wait_with_output().unwrap())),
            expected
        );
    }
}
