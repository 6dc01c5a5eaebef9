//! Whatever happens to the cache folder, the report is that of an empty one.

use std::fs::{self, File};
use std::process::Stdio;
use std::time::Duration;

use crate::support::Ran;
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
