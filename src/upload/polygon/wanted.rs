//! What Polygon should have. How a test is given and numbered depends on what it has already.

use super::parts::{Part, Parts, Setting, Settings, has, texts};

#[derive(Default)]
pub struct Wanted {
    /// All but the tests, which take their form and place from what Polygon has already.
    pub fixed: Parts,
    /// From test 1 on.
    pub tests: Vec<Test>,
    pub validator_tests: Vec<Settings>,
    pub checker_tests: Vec<Settings>,
    /// `None` for a problem without points.
    pub gives_percent: Option<bool>,
    /// What the user has to do on the site.
    pub chores: Vec<String>,
}

pub struct Test {
    pub input: Setting,
    /// `None` if it is to be stored.
    pub command: Option<String>,
    pub settings: Settings,
}

impl Wanted {
    /// What Polygon should have, given that it has `remote`.
    pub fn parts(&self, remote: &Parts) -> Parts {
        let (mut parts, mut script) = (self.fixed.clone(), String::new());
        for (index, test) in (1..).zip(&self.tests) {
            let mut settings = test.settings.clone();
            // It is stored there if its generator once gave other bytes on Polygon.
            let stored = remote.get(&Part::StoredTest(index));
            let is_stored = stored.is_some_and(|own| has(own, "testInput", &test.input));
            if let Some(command) = test.command.as_ref().filter(|_| !is_stored) {
                script += &format!("{command} > {index}\n");
                parts.insert(Part::GeneratedTest(index), settings);
            } else {
                settings.insert("testInput", test.input.clone());
                parts.insert(Part::StoredTest(index), settings);
            }
        }
        if !script.is_empty() {
            parts.insert(Part::Script, texts(&[("source", &script)]));
        }
        place(
            &self.validator_tests,
            Part::ValidatorTest,
            remote,
            &mut parts,
        );
        place(&self.checker_tests, Part::CheckerTest, remote, &mut parts);
        parts
    }
}

/// Whether two tests of a validator or a checker have the same data.
pub fn is_repeat(test: &Settings, other: &Settings) -> bool {
    let mut data = test.iter().filter(|(name, _)| **name != "testVerdict");
    data.all(|(name, value)| has(other, name, value))
}

/// Numbers the tests of a validator or a checker. Polygon refuses a test that it has under another
/// number, so those keep theirs.
fn place(tests: &[Settings], part: fn(u64) -> Part, remote: &Parts, parts: &mut Parts) {
    let mut new = Vec::new();
    for test in tests {
        let kind = std::mem::discriminant(&part(0));
        let mut alike = remote
            .iter()
            .filter(|own| std::mem::discriminant(own.0) == kind);
        match alike.find(|(_, other)| is_repeat(test, other)) {
            Some((known, _)) => _ = parts.insert(known.clone(), test.clone()),
            None => new.push(test.clone()),
        }
    }
    let free = (1..).map(part).filter(|part| !parts.contains_key(part));
    let placed: Vec<_> = free.zip(new).collect();
    parts.extend(placed);
}
