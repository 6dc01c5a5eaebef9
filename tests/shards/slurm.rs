//! `setter slurm`, against a real Slurm, and against scripts for what one node cannot show.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::PermissionsExt;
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

/// A problem, and a Slurm whose `sbatch` runs `job` and answers that it is job 7 on the cluster `far`.
/// `squeue` gives that job the `state`, and only there.
fn on_another_cluster(job: &str, state: &str) -> Tree {
    let tree = Tree::with_sum("");
    tree.setter("verify --accept").exits(0);
    let sbatch = format!("({job}) >/dev/null 2>&1 &\necho '7;far'");
    let squeue = format!("case $* in *--clusters=far*) echo '7 1 {state}' ;; esac");
    for (name, body) in [("sbatch", &*sbatch), ("squeue", &squeue), ("scancel", "")] {
        let script = format!("#!/bin/bash\necho \"$*\" >>{name}.log\n{body}\n");
        let file = format!("bin/{name}");
        tree.write(&file, script);
        std::fs::set_permissions(tree.path(&file), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let path = std::env::var("PATH").unwrap();
    let path = format!("{}:{path}", tree.path("bin").display());
    tree.with_env("PATH", &path)
}

#[test]
fn a_report_that_shows_late_is_waited_for() {
    let job = "sleep 7; SLURM_ARRAY_TASK_ID=1 SLURM_JOB_ID=7 sh \"${@: -1}\"";
    let tree = on_another_cluster(job, "CD");
    tree.setter("slurm p").exits(0);
    assert_eq!(tree.read("sbatch.log").lines().count(), 1);
}

#[test]
fn a_job_is_watched_and_stopped_on_its_own_cluster() {
    let tree = on_another_cluster("true", "NF");
    tree.setter("slurm p --retries 1")
        .exits(1)
        .says("to stop it: scancel --clusters=far 7")
        .says("lost 2 times");
    assert_eq!(tree.read("scancel.log"), "--clusters=far 7\n");
}
