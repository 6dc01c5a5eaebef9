//! Makes the entries of a problem's snapshot.
//!
//! An answer that has not changed under its rule keeps its accepted lines. So the file stays the
//! same on every machine, and small changes cannot add up unseen.

use std::collections::HashMap;
use std::io::{self, BufRead};

use serde::{Deserialize, Serialize};

use super::sketch::{Rule, Sketch};
use super::sums;
use super::text::{self, Entry};
use crate::diagnostic::Diagnostic;
use crate::engine::{Demand, Digest, Operation, Parts, Record, Series, Worker, join_all};
use crate::jury::{Case, Jury};

/// What to do with an answer's line in format 1 that holds sums, if those still fit.
#[derive(Clone, Copy, PartialEq)]
pub enum OldSums {
    Keep,
    Replace,
}

#[derive(Serialize, Deserialize)]
struct SumsHold(bool);

impl Record for SumsHold {}
impl Record for Sketch {}

struct Maker<'a> {
    jury: &'a Jury,
    series: Series,
    old_sums: OldSums,
}

/// `accepted` is the text of the accepted snapshot.
pub async fn make(
    jury: &Jury,
    cases: &[Case],
    accepted: &str,
    old_sums: OldSums,
) -> Result<Vec<Entry>, Diagnostic> {
    let mut exact = Vec::with_capacity(cases.len());
    for case in cases {
        exact.push(Entry {
            name: text::name(&case.name),
            input: text::describe(&case.input)?,
            answer: text::describe(&case.answer)?,
            sketch: None,
        });
    }
    let rule_of = |case: &Case| Rule::of(&case.comparison);
    if cases.iter().all(|case| rule_of(case).is_none()) {
        return Ok(exact);
    }
    let problem = jury.problem();
    let label = format!("summarise an answer of {}", problem.path.display());
    let parts = Parts::new("snapshot").with("the problem's name", &problem.name);
    let maker = Maker {
        jury,
        series: jury.engine().series(label, parts, true),
        old_sums,
    };
    let accepted = text::parse(accepted);
    let by_name: HashMap<&str, &Entry> = accepted.iter().map(|old| (&*old.name, old)).collect();
    let by_input: HashMap<&str, &Entry> = accepted.iter().map(|old| (&*old.input, old)).collect();
    let entry = async |(case, exact): (&Case, Entry)| {
        let Some(rule) = rule_of(case) else {
            return Ok(exact);
        };
        let old = match by_name.get(&*exact.name) {
            Some(old) if old.input == exact.input => Some(old),
            _ => by_input.get(&*exact.input),
        };
        maker.under_rule(case, rule, exact, old.copied()).await
    };
    let entries = join_all(cases.iter().zip(exact).map(entry)).await;
    entries.into_iter().collect()
}

impl Maker<'_> {
    /// `old` is the accepted entry with the same input.
    async fn under_rule(
        &self,
        case: &Case,
        rule: Rule,
        exact: Entry,
        old: Option<&Entry>,
    ) -> Result<Entry, Diagnostic> {
        if let Some(old) = old
            && self.still_fits(case, rule, &exact, old).await?
        {
            return Ok(Entry {
                name: exact.name,
                ..old.clone()
            });
        }
        Ok(Entry {
            sketch: Some((rule.name(), self.sketch(case, rule, None).await?)),
            ..exact
        })
    }

    async fn still_fits(
        &self,
        case: &Case,
        rule: Rule,
        exact: &Entry,
        old: &Entry,
    ) -> Result<bool, Diagnostic> {
        if let Some((old_rule, sketch)) = &old.sketch {
            return Ok(*old_rule == rule.name()
                && (old.answer == exact.answer
                    || self.sketch(case, rule, Some(sketch.clone())).await? == *sketch));
        }
        let is_kept = self.old_sums == OldSums::Keep && old.answer.starts_with(sums::START);
        let (true, Rule::LastDigits(scale, _)) = (is_kept, rule) else {
            return Ok(false);
        };
        let (line, preview) = (old.answer.clone(), text::preview(&case.answer)?);
        let key = Digest::of(&("sums", scale, &line));
        let check = move |answer: &mut dyn BufRead| {
            sums::hold(&line, answer, &preview, scale).map(SumsHold)
        };
        Ok(self.read_answer(case, key, check).await?.0)
    }

    async fn sketch(
        &self,
        case: &Case,
        rule: Rule,
        earlier: Option<Sketch>,
    ) -> Result<Sketch, Diagnostic> {
        let key = Digest::of(&("sketch", rule, &earlier));
        let sketch = move |answer: &mut dyn BufRead| Sketch::of(answer, rule, earlier.as_ref());
        self.read_answer(case, key, sketch).await
    }

    /// What `read` makes of the case's answer, from the cache if it is there under `key`.
    async fn read_answer<T: Record>(
        &self,
        case: &Case,
        key: Digest,
        read: impl FnOnce(&mut dyn BufRead) -> io::Result<T> + Send + 'static,
    ) -> Result<T, Diagnostic> {
        let (engine, series) = (self.jury.engine(), &self.series);
        let answer = case.answer.clone();
        let key = Digest::of(&(key, answer.digest()));
        let operation = Operation::new(key, &case.name, Demand::reading(answer.len()));
        let work = move |_: &mut Worker| {
            let value = read(&mut answer.open()?)?;
            answer.check_unchanged()?;
            Ok(value)
        };
        Ok(engine.perform(series, operation, || work).await?)
    }
}
