//! Answers that need no solution: a constant, or one that follows from a size or its parity.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::sync::Arc;

use crate::search::candidate::Candidate;
use crate::search::feature::Name;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    Constant,
    Parity(Name),
    /// A table from the value of this name to the answer.
    Table(Name),
    /// The value of this name, plus a constant.
    Offset(Name),
}

impl Rule {
    /// The rules that could be told from these inputs, the simplest first.
    pub fn all(inputs: &[Arc<Candidate>], is_decision: bool) -> BTreeSet<Rule> {
        let names: BTreeSet<&Name> = inputs
            .iter()
            .flat_map(|own| own.profile.values.keys())
            .collect();
        let mut rules = BTreeSet::from([Rule::Constant]);
        for name in names {
            rules.insert(Rule::Parity(name.clone()));
            rules.insert(match is_decision {
                true => Rule::Table(name.clone()),
                false => Rule::Offset(name.clone()),
            });
        }
        rules
    }

    /// What the rule looks at in an input, and what it must then give.
    fn entry(&self, input: &Candidate) -> Option<(i128, u64)> {
        let value = |name: &Name| input.profile.values.get(name).copied();
        let answer = input.answer.as_ref()?;
        Some(match (self, answer.magnitude) {
            (Rule::Constant, _) | (Rule::Offset(_), None) => (0, answer.id),
            (Rule::Parity(name), _) => (value(name)? & 1, answer.id),
            (Rule::Table(name), _) => (value(name)?, answer.id),
            (Rule::Offset(name), Some(number)) => {
                (0, (number - value(name).unwrap_or(0) as f64).to_bits())
            }
        })
    }

    /// The answers that it must give, or `None` if no such rule passes these tests.
    fn fit(&self, tests: &[Arc<Candidate>]) -> Option<HashMap<i128, u64>> {
        let mut table = HashMap::new();
        for (key, answer) in tests.iter().filter_map(|test| self.entry(test)) {
            if *table.entry(key).or_insert(answer) != answer {
                return None;
            }
        }
        Some(table)
    }

    pub fn passes(&self, tests: &[Arc<Candidate>]) -> bool {
        self.fit(tests).is_some_and(|table| !table.is_empty())
    }

    /// The shortest candidate that, with the tests, no such rule passes.
    pub fn refutation(
        &self,
        tests: &[Arc<Candidate>],
        candidates: &[Arc<Candidate>],
    ) -> Option<Arc<Candidate>> {
        let table = self.fit(tests)?;
        let refutes = |candidate: &&Arc<Candidate>| {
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

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Rule::Constant => write!(out, "a constant answer"),
            Rule::Parity(name) => write!(out, "an answer that follows from the parity of {name}"),
            Rule::Table(name) => write!(out, "an answer that follows from {name} alone"),
            Rule::Offset(name) => write!(out, "an answer that is {name} plus a constant"),
        }
    }
}
