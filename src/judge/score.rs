//! From the verdicts of tests to those of groups, and to scores.

use super::Score;
use crate::problem::{Aggregate, Group, GroupVerdict, Member, Scoring, Verdict};

/// The result of a group, or of a test as a member of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub verdict: Verdict,
    pub score: f64,
    /// Whether everything in it was accepted with all of its points.
    pub passed: bool,
}

/// Whether a result earns all that its test is worth. `points` gives that, where it is known.
pub fn is_full(
    verdict: Verdict,
    score: Option<Score>,
    points: impl FnOnce() -> Option<f64>,
) -> bool {
    match score {
        _ if verdict != Verdict::Accepted => false,
        None => true,
        Some(Score::Fraction(fraction)) => fraction >= 1.0,
        Some(Score::Points(given)) => points().is_none_or(|points| given >= points),
    }
}

/// Every group, after those that it contains or requires.
pub fn grading_order(scoring: &Scoring) -> Vec<usize> {
    fn visit(scoring: &Scoring, index: usize, seen: &mut [bool], order: &mut Vec<usize>) {
        if std::mem::replace(&mut seen[index], true) {
            return;
        }
        let group = &scoring.groups[index];
        let inner = group.members.iter().filter_map(|member| match member {
            Member::Group(inner) => Some(inner),
            Member::Test { .. } => None,
        });
        inner
            .chain(&group.requires)
            .for_each(|&other| visit(scoring, other, seen, order));
        order.push(index);
    }
    let (mut seen, mut order) = (vec![false; scoring.groups.len()], Vec::new());
    (0..scoring.groups.len()).for_each(|index| visit(scoring, index, &mut seen, &mut order));
    order
}

/// The marks of the members that count. A test that did not run has none.
pub fn member_marks(
    group: &Group,
    test: impl Fn(usize) -> Option<(Verdict, Option<Score>)>,
    groups: &[Option<Mark>],
) -> Vec<Mark> {
    let mut marks = Vec::new();
    for member in &group.members {
        let mark = match *member {
            Member::Group(inner) => groups[inner],
            Member::Test {
                test: index,
                points,
            } => test(index).map(|(verdict, score)| {
                let passed = is_full(verdict, score, || Some(points));
                let score = match score {
                    _ if verdict != Verdict::Accepted => group.rejected_points,
                    None => points,
                    Some(Score::Fraction(fraction)) => fraction * points,
                    Some(Score::Points(given)) => given,
                };
                Mark {
                    verdict,
                    score,
                    passed,
                }
            }),
        };
        marks.extend(mark);
        if group.stop_at_failure && mark.is_some_and(|mark| mark.verdict != Verdict::Accepted) {
            break;
        }
    }
    marks
}

/// The mark of a group. `graded` is what its scorer, if it has one, made of `marks`.
pub fn aggregate(
    group: &Group,
    marks: &[Mark],
    graded: Option<(Verdict, f64)>,
    groups: &[Option<Mark>],
) -> Mark {
    let scores = || marks.iter().map(|mark| mark.score);
    let allowed = group
        .requires
        .iter()
        .all(|&required| groups[required].is_some_and(|mark| mark.passed));
    let passed = marks.iter().all(|mark| mark.passed);
    let (verdict, score) = graded.unwrap_or_else(|| {
        let score = match group.aggregate {
            Aggregate::AllOrNothing if passed => group.points.unwrap_or(0.0),
            Aggregate::AllOrNothing | Aggregate::Scorer { .. } => 0.0,
            Aggregate::Sum => scores().sum(),
            Aggregate::Min => scores().reduce(f64::min).unwrap_or(0.0),
            Aggregate::Max => scores().reduce(f64::max).unwrap_or(0.0),
            Aggregate::Average => scores().sum::<f64>() / marks.len().max(1) as f64,
        };
        (group_verdict(group.verdict, marks), score)
    });
    // Rounding keeps thirds of 100 from adding up to 99.99999999999999; adding 0 turns -0 into 0.
    let score = if allowed {
        (score * 1e9).round() / 1e9 + 0.0
    } else {
        0.0
    };
    Mark {
        verdict,
        score,
        passed: passed && allowed,
    }
}

fn group_verdict(rule: GroupVerdict, marks: &[Mark]) -> Verdict {
    use Verdict::*;
    let has = |verdict: &Verdict| marks.iter().any(|mark| mark.verdict == *verdict);
    let failure = if has(&JudgeError) {
        Some(JudgeError)
    } else if rule.always_accept || (rule.accept_if_any && has(&Accepted)) {
        None
    } else if rule.worst {
        [
            RuntimeError,
            MemoryLimit,
            TimeLimit,
            OutputLimit,
            WrongAnswer,
        ]
        .into_iter()
        .find(has)
    } else {
        marks
            .iter()
            .map(|mark| mark.verdict)
            .find(|&verdict| verdict != Accepted)
    };
    failure.unwrap_or(Accepted)
}

/// That of the first failing test in test order, unless the groups have rules of their own.
pub fn solution_verdict(
    tests: &[Option<Verdict>],
    scoring: Option<(&Scoring, &[Mark])>,
) -> Verdict {
    let has_own_rule = |group: &Group| {
        group.verdict != GroupVerdict::default()
            || matches!(group.aggregate, Aggregate::Scorer { .. })
    };
    match scoring {
        _ if tests.contains(&Some(Verdict::JudgeError)) => Verdict::JudgeError,
        Some((scoring, marks)) if scoring.groups.iter().any(has_own_rule) => marks[0].verdict,
        _ => tests
            .iter()
            .flatten()
            .copied()
            .find(|&verdict| verdict != Verdict::Accepted)
            .unwrap_or(Verdict::Accepted),
    }
}
