//! Answers that need no solution: a constant, or one that follows from a size or its parity.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use crate::search::specimen::Specimen;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    Constant,
    Parity(String),
    /// A table from the value of this name to the answer.
    Table(String),
    /// The value of this name, plus a constant.
    Offset(String),
}

impl Rule {
    /// The rules that could be told from these inputs, the simplest first.
    pub fn all(inputs: &[Arc<Specimen>], is_decision: bool) -> BTreeSet<Rule> {
        let names: BTreeSet<&String> = inputs
            .iter()
            .flat_map(|input| input.profile.values.keys())
            .collect();
        let by_value = if is_decision {
            Rule::Table
        } else {
            Rule::Offset
        };
        let rules = names
            .into_iter()
            .flat_map(|name| [Rule::Parity(name.clone()), by_value(name.clone())]);
        rules.chain([Rule::Constant]).collect()
    }

    pub fn describe(&self) -> String {
        match self {
            Rule::Constant => "a constant answer".into(),
            Rule::Parity(name) => format!("an answer that follows from the parity of {name}"),
            Rule::Table(name) => format!("an answer that follows from {name} alone"),
            Rule::Offset(name) => format!("an answer that is {name} plus a constant"),
        }
    }

    /// What the rule looks at in an input, and what it must then give.
    fn entry(&self, input: &Specimen) -> Option<(i128, u64)> {
        let value = |name| input.profile.values.get(name).copied();
        let answer = input.answer_id.filter(|_| input.profile.cases == 1)?;
        Some(match self {
            Rule::Constant => (0, answer),
            Rule::Parity(name) => (value(name)? & 1, answer),
            Rule::Table(name) => (value(name)?, answer),
            Rule::Offset(name) => (
                0,
                input.magnitude.map_or(answer, |own| {
                    (own - value(name).unwrap_or(0) as f64).to_bits()
                }),
            ),
        })
    }

    /// The answers that it must give, or `None` if no such rule passes these tests.
    fn fit(&self, tests: &[Arc<Specimen>]) -> Option<HashMap<i128, u64>> {
        let mut table = HashMap::new();
        let mut entries = tests.iter().filter_map(|test| self.entry(test));
        entries
            .all(|(key, answer)| *table.entry(key).or_insert(answer) == answer)
            .then_some(table)
    }

    pub fn passes(&self, tests: &[Arc<Specimen>]) -> bool {
        self.fit(tests).is_some_and(|table| !table.is_empty())
    }

    /// The shortest candidate that, with the tests, no such rule passes.
    pub fn refutation(
        &self,
        tests: &[Arc<Specimen>],
        candidates: &[Arc<Specimen>],
    ) -> Option<Arc<Specimen>> {
        let table = self.fit(tests)?;
        let refutes = |candidate: &&Arc<Specimen>| {
            self.entry(candidate).is_some_and(|(key, answer)| {
                table.get(&key).is_some_and(|&fitted| fitted != answer)
            })
        };
        candidates
            .iter()
            .filter(refutes)
            .min_by_key(|candidate| candidate.input.len())
            .cloned()
    }
}
