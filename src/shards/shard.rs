//! Shares problems out among machines that never talk to each other: each computes the same plan.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap};
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::boundary::{Boundary, Listed};
use crate::engine::Digest;
use crate::files;
use crate::program::config;
use crate::read::{Found, Site};
use crate::report::{self, ProblemReport, Report, ShardReport};
use crate::write::{html, junit};

const MAX_SHARDS: usize = 100_000;
/// Of a file larger than twice this, only the size and both ends tell the sources apart, so that no
/// shard has to read the test data of all the others.
const SAMPLED_BYTES: u64 = 1 << 19;

/// `K/N` on the command line.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let parsed = text.split_once('/').and_then(|(number, count)| {
            Some(Shard {
                number: number.trim().parse().ok()?,
                count: count.trim().parse().ok()?,
            })
        });
        let valid = parsed
            .filter(|shard| (1..=shard.count).contains(&shard.number) && shard.count <= MAX_SHARDS);
        valid.ok_or_else(|| {
            format!("write K/N with K from 1 to N, and N at most {MAX_SHARDS}, as in 2/8")
        })
    }
}

impl Shard {
    /// This shard's problems. With an `earlier` report, the shards' costs are balanced. Shards merge
    /// only if they had the same `options`; `skip_snapshots` is for runs that may rewrite those.
    pub fn take(
        self,
        all: Vec<Found>,
        earlier: Option<&Report>,
        options: &[bool],
        skip_snapshots: bool,
    ) -> (Vec<Found>, ShardReport) {
        let plan = balance(
            &costs(&all, earlier.map_or(&[], |report| &report.problems)),
            self.count,
        );
        let release = (env!("CARGO_PKG_VERSION"), env!("SETTER_CODE_HASH"));
        let sources = Digest::of(&(sources(&all, skip_snapshots), options, release)).hex(16);
        let (positions, own) = all
            .into_iter()
            .enumerate()
            .filter(|&(position, _)| plan[position] + 1 == self.number)
            .unzip();
        (
            own,
            ShardReport {
                number: self.number,
                count: self.count,
                sources,
                plan: Digest::of(&plan).hex(16),
                positions,
            },
        )
    }
}

/// Each problem's cost in the earlier report, by path or else by name; for a new one, the average.
fn costs(all: &[Found], earlier: &[ProblemReport]) -> Vec<u64> {
    let cost = |problem: &ProblemReport| problem.cost_ms.clamp(1.0, 1e12) as u64;
    let (mut by_path, mut by_name, mut total) = (HashMap::new(), HashMap::new(), 0);
    for problem in earlier {
        by_path.insert(&problem.path, cost(problem));
        by_name.insert(&problem.name, cost(problem));
        total += cost(problem);
    }
    let average = u64::checked_div(total, earlier.len() as u64).unwrap_or(1);
    let known = |site: &Site| by_path.get(&site.path).or(by_name.get(&site.name)).copied();
    let costs = all.iter().map(|found| known(&found.site));
    costs.map(|cost| cost.unwrap_or(average)).collect()
}

/// The shard of each problem: the dearest first, each to the shard that has least so far.
fn balance(costs: &[u64], shards: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..costs.len()).collect();
    order.sort_by_key(|&problem| Reverse(costs[problem]));
    let mut loads: BinaryHeap<_> = (0..shards).map(|shard| Reverse((0, shard))).collect();
    let mut plan = vec![0; costs.len()];
    for problem in order {
        if let Some(mut lightest) = loads.peek_mut() {
            let Reverse((load, shard)) = &mut *lightest;
            *load += costs[problem];
            plan[problem] = *shard;
        }
    }
    plan
}

/// A hash of the problems' files and their configuration, wherever the tree lies.
fn sources(all: &[Found], skip_snapshots: bool) -> Digest {
    let mut hasher = blake3::Hasher::new();
    let mut add_folder = |name: &str, boundary: &Boundary, folder: &Path| {
        hasher.update(name.as_bytes()).update(b"\0");
        // A folder that cannot be listed fails in its own shard.
        for file in boundary.files_under(folder).unwrap_or_default() {
            let is_snapshot = file.name.ends_with(".snap");
            if !(is_report(&file)
                || file.name.ends_with(".snap.new")
                || (skip_snapshots && is_snapshot))
            {
                hasher
                    .update(file.name.as_bytes())
                    .update(b"\0")
                    .update(&sample(&file.path).unwrap_or_default());
            }
        }
    };
    let (mut configured, mut configurations) = (BTreeSet::<PathBuf>::new(), Vec::new());
    for site in all.iter().map(|found| &found.site) {
        add_folder(&site.name, &site.boundary, &site.folder);
        if let (Some(folder), Some(boundary)) = (&site.config.folder, &site.config.boundary)
            && configured.insert(folder.clone())
        {
            configurations.extend(sample(&folder.join(config::FILE_NAME)).unwrap_or_default());
            site.config
                .include
                .iter()
                .for_each(|include| add_folder("include", boundary, include));
        }
    }
    // Programs may lie outside their problem's folder, or include files that do.
    for problem in all.iter().filter_map(|found| found.read().ok()) {
        for file in problem.programs().flat_map(|program| &program.files) {
            hasher.update(&file.bytes);
        }
    }
    hasher.update(&configurations).finalize().into()
}

/// Whether setter wrote this file into the problem's own folder, or is about to: the shell makes an
/// empty file before the shard that it is for has started.
fn is_report(file: &Listed) -> bool {
    let start = match file.name.rsplit_once('.') {
        _ if file.name.contains('/') => return false,
        Some((_, "json")) => &format!("{{\"format\":{},\"status\":", report::FORMAT),
        Some((_, "xml")) => junit::FILE.start,
        Some((_, "html")) => html::FILE.start,
        _ => return false,
    };
    let head = File::open(&file.path).and_then(|file| files::head(file, start.len()));
    head.is_ok_and(|head| head.is_empty() || head == start.as_bytes())
}

fn sample(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let len = file.metadata()?.len();
    let mut bytes = vec![0; len.min(2 * SAMPLED_BYTES) as usize];
    let (start, end) = bytes.split_at_mut(len.min(SAMPLED_BYTES) as usize);
    file.read_exact_at(start, 0)?;
    file.read_exact_at(end, len - end.len() as u64)?;
    bytes.extend(len.to_le_bytes());
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::balance;

    #[test]
    fn equal_costs_go_round_and_a_dear_problem_stands_alone() {
        assert_eq!(balance(&[1; 5], 2), [0, 1, 0, 1, 0]);
        assert_eq!(balance(&[1, 1, 9, 4, 3], 2), [1, 1, 0, 1, 1]);
    }
}
