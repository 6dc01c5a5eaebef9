//! The calls that turn the parts that Polygon has into those that it should have, in an order that
//! it accepts. This is pure.

use super::parts::{Part, Parts, Setting, Settings, has, texts};
use crate::upload::http::Field;

pub enum Change {
    /// Removes the script, and with it the generated tests.
    ClearScript,
    DeleteTest(u64),
    /// With just the settings that differ.
    Save(Part, Vec<Field>),
}

#[derive(Default)]
pub struct Difference {
    pub changes: Vec<Change>,
    /// What Polygon has too many, and the API cannot delete.
    pub leftovers: Vec<Part>,
}

pub fn difference(remote: &Parts, wanted: &Parts) -> Difference {
    let (mut remote, mut found) = (remote.clone(), Difference::default());
    if remote.contains_key(&Part::Script) && remote.get(&Part::Script) != wanted.get(&Part::Script)
    {
        found.changes.push(Change::ClearScript);
        remote.retain(|part, _| !matches!(part, Part::Script | Part::GeneratedTest(_)));
    }
    // From the last test down, so that no number shifts before its turn.
    for (part, settings) in remote.iter().rev() {
        if !wanted.contains_key(part) {
            found.remove(part, settings);
        }
    }
    found.leftovers.reverse();
    // A group lasts only while it has a test.
    let mut groups_may_be_lost = found
        .changes
        .iter()
        .any(|own| !matches!(own, Change::Save(..)));
    let mut main = None;
    for (part, settings) in wanted {
        let old = match part {
            Part::Group(_) if groups_may_be_lost => None,
            _ => remote.get(part),
        };
        let differing = differing(old, settings);
        if differing.is_empty() {
            continue;
        }
        if differing.contains_key("testGroup") {
            groups_may_be_lost = true;
        }
        if is_main(&differing) {
            // Only after the earlier main solution has another tag.
            main = Some(save(part, &differing));
        } else {
            found.changes.push(save(part, &differing));
        }
    }
    found.changes.extend(main);
    found
}

fn is_main(settings: &Settings) -> bool {
    has(settings, "tag", &Setting::text("MA"))
}

fn differing(old: Option<&Settings>, new: &Settings) -> Settings {
    const DATA: [&str; 5] = [
        "file",
        "testInput",
        "testOutput",
        "testAnswer",
        "dependencies",
    ];
    let mut differing = new.clone();
    differing.retain(|name, value| match old {
        Some(old) => !has(old, name, value),
        // A new part needs its data even where that is empty.
        None => *value != Setting::text("") || DATA.contains(name),
    });
    // The settings of a grader are saved only together.
    let together = ["forTypes", "stages", "assets"];
    if together.iter().any(|name| differing.contains_key(name)) {
        let mut grader = new.clone();
        grader.retain(|name, _| together.contains(name));
        differing.extend(grader);
    }
    differing
}

fn save(part: &Part, settings: &Settings) -> Change {
    let field = |(name, value): (&&'static str, &Setting)| Field::new(name, value.body.clone());
    Change::Save(part.clone(), settings.iter().map(field).collect())
}

impl Difference {
    /// Takes a part away, or at least its say in any verdict.
    fn remove(&mut self, part: &Part, settings: &Settings) {
        match part {
            Part::StoredTest(index) => self.changes.push(Change::DeleteTest(*index)),
            // These go with the script, the tests or the setting `interactive`.
            Part::Script | Part::GeneratedTest(_) | Part::Group(_) | Part::Interactor => {}
            // Polygon gives each problem some resources of its own.
            Part::File("resource", _) if has(settings, "forTypes", &Setting::text("")) => {}
            _ => {
                if is_main(settings) {
                    self.changes.push(save(part, &texts(&[("tag", &"OK")])));
                } else if matches!(part, Part::File("resource", _)) {
                    self.changes.push(save(part, &texts(&[("forTypes", &"")])));
                }
                self.leftovers.push(part.clone());
            }
        }
    }
}
