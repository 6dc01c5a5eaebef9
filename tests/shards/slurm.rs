//! `setter slurm`, against a real Slurm.

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;
use std::time::Duration;

use crate::support::{Ran, Tree};
use crate::{archive, names};

#[test]
#[ignore = "needs a running Slurm, which .ci/slurm starts"]
fn a_job_that_is_killed_is_submitted_again() {
    let tree = archive();
    // Keeps the first shard running for long enough to be killed.
    tree.write(
        "a/solutions/nap.py",
        "import time\ntime.sleep(4)\nprint(3)\n",
    )
    .edit(
        "a/problem.toml",
        "[solutions]",
        "[limits]\ntime = 10\n[solutions]\naccepted = [\"solutions/nap.py\"]",
    );
    let mut command =
        tree.command("slurm --shards 3 --no-cache --json --junit junit.xml -- --time=5");
    let mut setter = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut notes, mut said) = (BufReader::new(setter.stderr.take().unwrap()), String::new());
    notes.read_line(&mut said).unwrap();
    assert!(said.starts_with("submitted 3 shards"), "{said}");
    let task = format!("{}_1", said.split_whitespace().last().unwrap());
    let is_running = |_| {
        std::thread::sleep(Duration::from_millis(100));
        Ran::of(
            tree.command_for("squeue")
                .args(["-h", "-o", "%t", "-j", &task]),
        )
        .stdout
        .trim()
            == "R"
    };
    assert!((0..600).any(is_running), "the job never started");
    Ran::of(tree.command_for("scancel").arg(&task)).exits(0);

    let ran = Ran::from(setter.wait_with_output().unwrap());
    notes.read_to_string(&mut said).unwrap();
    assert!(
        said.contains("submitted lost shard 1 again") && said.contains("3 of 3 shards done"),
        "{said}"
    );
    assert_eq!(names(&ran.exits(1).json()), "abcde");
    assert!(tree.read("junit.xml").contains("gets WA on sample/1"));
}

#[test]
#[ignore = "needs a running Slurm, which .ci/slurm starts"]
fn what_sbatch_refuses_is_shown() {
    archive()
        .setter("slurm -- --partition=nowhere")
        .exits(1)
        .says("sbatch refused")
        .says("partition");
}

#[test]
fn without_slurm_it_says_so() {
    Tree::with_sum("")
        .with_env("PATH", "")
        .setter("slurm")
        .exits(1)
        .says("cannot run sbatch");
}
