//! Records dialogues for a report.

use super::Verified;
use crate::engine::join_all;
use crate::jury::{Attempt, Rules};
use crate::problem::Verdict;

/// How many dialogues of each interactive solution are recorded.
const TRANSCRIPTS: usize = 5;

/// Verifying keeps no dialogues, so the most telling are run again: failures first, then samples.
pub async fn record_transcripts(verified: &mut Verified) {
    let (problem, jury, cases) = (&*verified.problem, &*verified.jury, &verified.cases);
    if problem.judging.interactor().is_none() || cases.is_empty() {
        return;
    }

    let rules = Rules {
        time_limit: verified.time_limit,
        ..Rules::of(problem)
    };
    let rows = problem.solutions.iter().zip(&mut verified.judgements);
    let rows = rows.map(async |(solution, row)| {
        let Ok(contestant) = jury.contestant(&solution.program, rules.clone()).await else {
            return;
        };
        let mut wanted: Vec<_> = row
            .iter_mut()
            .zip(cases)
            .filter_map(|(cell, case)| Some((cell.as_mut()?, case)))
            .collect();
        wanted.sort_by_key(|(cell, _)| cell.verdict == Verdict::Accepted);
        let slow = wanted.first().is_some_and(|(cell, _)| cell.stopped);
        for (cell, case) in wanted.into_iter().take(if slow { 1 } else { TRANSCRIPTS }) {
            let again = jury.judge(&contestant, case, Attempt::recorded(true)).await;
            if let Some(again) = again.ok().filter(|again| again.verdict == cell.verdict) {
                cell.output = again.output;
            }
        }
    });
    join_all(rows).await;
}
