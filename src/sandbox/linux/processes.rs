//! Reads the state of running processes from `/proc`. Any of them may end while it is being read.

use std::fs::{self, File};
use std::io::Read;
use std::time::Duration;

use crate::sandbox::meter::{MOST_PROCESSES, Process, Thread};

pub fn job_processes(first: i32) -> Vec<Process> {
    match read("/proc/thread-self/children") {
        Some(children) => descend(numbers(&children).collect()),
        None => family(first),
    }
}

pub fn family(pid: i32) -> Vec<Process> {
    descend(vec![pid])
}

pub fn is_waiting(pid: i32) -> bool {
    let progress = || {
        let processes = family(pid);
        let threads = || processes.iter().flat_map(|process| &process.threads);
        let is_alive = processes.first().is_some_and(|first| first.memory > 0);
        (is_alive && !threads().any(|thread| thread.is_runnable))
            .then(|| threads().map(|thread| thread.ran).sum::<Duration>())
    };
    // Threads are read one by one, so a single look can miss one handing work to another.
    progress().is_some_and(|before| progress() == Some(before))
}

pub fn maps(pid: i32, inode: u64) -> bool {
    let inode = inode.to_string();
    read(&format!("/proc/{pid}/maps")).is_some_and(|maps| {
        (maps.lines()).any(|line| line.split_ascii_whitespace().nth(4) == Some(&inode))
    })
}

pub fn share_of_memory(pid: i32) -> Option<u64> {
    let text = read(&format!("/proc/{pid}/smaps_rollup"))?;
    Some(kibibytes(&text, "Pss_Anon:")? + kibibytes(&text, "Pss_Shmem:")?)
}

pub fn kills_for_memory() -> u64 {
    let counts = read("/proc/vmstat").unwrap_or_default();
    number_after(&counts, "oom_kill ").unwrap_or(0)
}

pub fn own_tasks(enough: u64) -> u64 {
    // Counting is slow, and all users' tasks together are a bound.
    let everyones = u64::from(rustix::system::sysinfo().procs);
    if everyones <= enough {
        return everyones;
    }
    let user = u64::from(rustix::process::getuid().as_raw());
    let mut tasks = 0;
    for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
        let status = read(&format!("{}/status", entry.path().display())).unwrap_or_default();
        if number_after(&status, "Uid:") == Some(user) {
            tasks += number_after(&status, "Threads:").unwrap_or(0);
        }
    }
    tasks
}

/// This process's own peak of resident memory.
pub fn own_peak() -> u64 {
    let status = read("/proc/self/status").unwrap_or_default();
    kibibytes(&status, "VmHWM:").unwrap_or(0)
}

/// The bytes in a line such as `RssAnon:   12 kB`.
pub fn kibibytes(text: &str, label: &str) -> Option<u64> {
    Some(number_after(text, label)? * 1024)
}

fn number_after(text: &str, label: &str) -> Option<u64> {
    numbers(text.lines().find_map(|line| line.strip_prefix(label))?).next()
}

/// Parents come before their children, so the time of a child that is reaped meanwhile never counts twice.
fn descend(mut pending: Vec<i32>) -> Vec<Process> {
    let mut processes = Vec::new();
    while let Some(pid) = pending.pop()
        && processes.len() <= MOST_PROCESSES
    {
        processes.extend(process(pid, &mut pending));
    }
    processes
}

fn process(pid: i32, children: &mut Vec<i32>) -> Option<Process> {
    let stat = Stat::parse(&read(&format!("/proc/{pid}/stat"))?)?;
    let mut process = Process {
        pid,
        cpu: stat.cpu,
        children_cpu: stat.children_cpu,
        ..Process::default()
    };
    let ids = match stat.threads {
        1 => vec![pid],
        _ => (fs::read_dir(format!("/proc/{pid}/task")).ok()?)
            .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
            .collect(),
    };
    for id in ids {
        let file = |name| read(&format!("/proc/{pid}/task/{id}/{name}")).unwrap_or_default();
        // The first thread can end before the others, and then shows no memory.
        if process.memory == 0 {
            let status = file("status");
            let field = |label| kibibytes(&status, label).unwrap_or(0);
            process.memory = field("RssAnon:") + field("RssShmem:");
            process.mapped = field("RssFile:");
            process.peak = field("VmHWM:");
        }
        children.extend(numbers::<i32>(&file("children")));
        let schedule = file("schedstat");
        let mut times = numbers(&schedule).map(Duration::from_nanos);
        process.threads.push(Thread {
            id,
            is_runnable: if id == pid {
                stat.is_runnable
            } else {
                Stat::parse(&file("stat")).is_some_and(|stat| stat.is_runnable)
            },
            ran: times.next().unwrap_or_default(),
            queued: times.next().unwrap_or_default(),
        });
    }
    Some(process)
}

#[derive(Debug, PartialEq)]
struct Stat {
    is_runnable: bool,
    cpu: Duration,
    children_cpu: Duration,
    threads: u64,
}

impl Stat {
    fn parse(text: &str) -> Option<Stat> {
        // The name comes second, and may hold anything. Fields are numbered as in proc(5).
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').take(18).collect();
        let number = |field: usize| fields.get(field - 3)?.parse::<u64>().ok();
        let ticks = rustix::param::clock_ticks_per_second();
        let time = |count| Duration::from_millis(count * 1000 / ticks);
        Some(Stat {
            // Waiting for the disk is no more the program's choice than waiting for a core.
            is_runnable: matches!(fields[0], "R" | "D"),
            cpu: time(number(14)? + number(15)?),
            children_cpu: time(number(16)? + number(17)?),
            threads: number(20)?,
        })
    }
}

fn read(path: &str) -> Option<String> {
    let mut bytes = Vec::with_capacity(2048);
    // `take` saves asking for a size that /proc does not know.
    let mut file = File::open(path).ok()?.take(u64::MAX);
    file.read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn numbers<T: std::str::FromStr>(text: &str) -> impl Iterator<Item = T> {
    (text.split_ascii_whitespace()).filter_map(|word| word.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_process_cannot_forge_its_figures_with_its_name() {
        let text = "7 (a) S 1 (b) R 1 7 7 0 -1 0 0 0 0 0 150 50 30 20 20 0 4 0 9";
        let expected = Stat {
            is_runnable: true,
            cpu: Duration::from_secs(2),
            children_cpu: Duration::from_millis(500),
            threads: 4,
        };
        assert_eq!(Stat::parse(text), Some(expected));
    }
}
