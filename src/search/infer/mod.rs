//! Guesses a declaration for a problem that has none, from its tests and its validator.
//!
//! The `layout` is one that every test fits. The bounds and the `rules` start as those `observed` in
//! the tests. The validator is then asked about inputs that break each: a rule that it does not hold
//! to is dropped, and a bound is moved to where it does object.

mod layout;
mod observed;
mod rules;

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::bisect::last_good;
use super::evaluator::PARSED_BYTES;
use super::{Evaluator, Input};
use crate::declaration::{Declaration, RANDOM_VERSION, Size, Step};
use crate::engine::Engine;
use crate::files;
use crate::problem::Problem;
use layout::{Item, Variable, lines_of};
use observed::{Observed, Place, Span, Type};
use rules::Rule;

/// The layout is sought in this many of the shortest tests.
const MOST_COMPARED: usize = 60;
const COMPARED_BYTES: usize = 100 << 10;
/// Of longer tests, only so many of the longest are read.
const MOST_LONG: usize = 4;
/// After this long, the validator is asked no more.
const PROBING_TIME: Duration = Duration::from_secs(30);
/// A validator that takes these has no bound of its own, and the tests' is kept.
const NO_SIZE_LIMIT: i64 = 2_000_001;
const NO_VALUE_LIMIT: i64 = 4_000_000_000_000_000_001;

#[derive(Clone, Debug)]
pub struct Guess {
    pub layout: String,
    pub constraints: Vec<String>,
}

/// A guess as it is being improved.
struct Inference<'a> {
    evaluator: &'a Evaluator,
    /// Shortest first, with single spaces and LF.
    tests: Vec<String>,
    /// Those that the declaration's language can spell: not one with `-0`, for example.
    spelled: Vec<usize>,
    layout: String,
    variables: Vec<Observed>,
    /// Of each variable's value or, for a word, its length.
    bounds: Vec<Option<Span>>,
    rules: Vec<Rule>,
    deadline: Instant,
}

/// For `import`: a declaration that accepts each of the problem's tests byte for byte.
pub fn declaration(engine: Arc<Engine>, problem: Arc<Problem>) -> Option<Guess> {
    let evaluator = Evaluator::open(engine, problem, &[], Arc::default()).ok()?;
    let guess = match evaluator.can_validate() {
        true => evaluator.guess()?.clone(),
        false => guess(&evaluator)?,
    };
    let declaration = guess.declaration()?;
    let mut tests = evaluator.tests();
    tests
        .all(|(_, test)| declaration.is_valid(&test.bytes()))
        .then_some(guess)
}

/// For the evaluator's domain.
pub(super) fn guess(evaluator: &Evaluator) -> Option<Guess> {
    let tests = tests_as_text(evaluator);
    let short = tests
        .iter()
        .take_while(|test| test.len() <= COMPARED_BYTES)
        .count();
    let compared = tests.iter().take(short.clamp(1, MOST_COMPARED));
    let items = layout::find(&Vec::from_iter(compared.map(|test| lines_of(test))))?;
    let variables = observed::observe(&items, tests.iter().map(|test| lines_of(test)))?;
    let span = |own: &Observed| match own.kind() {
        Type::Integer | Type::Decimal(_) => own.values,
        Type::Word if own.choices().is_none() => own.lengths,
        _ => None,
    };
    let mut inference = Inference {
        layout: observed::spell_layout(&items, &variables, ""),
        bounds: variables.iter().map(span).collect(),
        rules: rules::comparisons(&variables),
        deadline: Instant::now() + PROBING_TIME,
        spelled: (0..tests.len()).collect(),
        evaluator,
        tests,
        variables,
    };
    let (first, tests) = (inference.guess().declaration()?, &inference.tests);
    inference
        .spelled
        .retain(|&test| first.is_valid(tests[test].as_bytes()));
    if 2 * inference.spelled.len() <= tests.len() {
        return None;
    }
    inference.add_structures(&items);
    if evaluator.can_validate() {
        inference.drop_unenforced_rules();
        inference.widen_bounds();
    }
    inference.add_sums(&items);
    Some(inference.guess())
}

fn tests_as_text(evaluator: &Evaluator) -> Vec<String> {
    let mut inputs: Vec<&Input> = evaluator.tests().map(|(_, input)| input).collect();
    inputs.retain(|input| input.len() <= PARSED_BYTES);
    inputs.sort_by_key(|input| input.len());
    let short = inputs.partition_point(|input| input.len() <= 10 * COMPARED_BYTES);
    inputs.drain(short..inputs.len().saturating_sub(MOST_LONG).max(short));
    let text = |input: &Input| render(&lines_of(&files::decode(&input.bytes(), files::UTF_8).text));
    inputs.into_iter().map(text).collect()
}

fn render(lines: &[Vec<&str>]) -> String {
    lines.iter().map(|line| line.join(" ") + "\n").collect()
}

impl Guess {
    pub(super) fn declaration(&self) -> Option<Declaration> {
        Declaration::parse(&self.layout, &self.constraints, &Default::default()).ok()
    }

    fn with(mut self, constraint: String) -> Guess {
        self.constraints.push(constraint);
        self
    }
}

impl Inference<'_> {
    /// What the bounds of a variable are about.
    fn bounded(&self, variable: Variable) -> String {
        match &self.variables[variable] {
            own if own.kind() == Type::Word => format!("len({})", own.name),
            own => own.name.clone(),
        }
    }

    fn is_capped(&self, variable: Variable) -> bool {
        self.rules.iter().any(|rule| rule.caps == Some(variable))
    }

    fn guess(&self) -> Guess {
        let mut constraints = Vec::new();
        for (variable, own) in self.variables.iter().enumerate() {
            let (name, bounded) = (&own.name, self.bounded(variable));
            match (own.kind(), own.choices()) {
                (_, Some(words)) => constraints.push(format!("{name} in {{{}}}", words.join(", "))),
                (Type::Word, _) => {
                    constraints.push(format!("{name} matches {}+", own.letter_class()))
                }
                (Type::Letters(_), _) => {
                    constraints.push(format!("{name} matches {}", own.letter_class()))
                }
                _ => {}
            }
            match self.bounds[variable] {
                Some(Span { least, .. }) if self.is_capped(variable) => {
                    constraints.push(format!("{least} <= {bounded}"));
                }
                Some(Span { least, most }) => {
                    constraints.push(format!("{least} <= {bounded} <= {most}"))
                }
                None => {}
            }
        }
        constraints.extend(self.rules.iter().map(|rule| rule.text.clone()));
        Guess {
            layout: self.layout.clone(),
            constraints,
        }
    }

    fn fits_tests(&self, guess: &Guess) -> bool {
        let Some(declaration) = guess.declaration() else {
            return false;
        };
        let mut tests = self.spelled.iter().map(|&test| &self.tests[test]);
        tests.all(|test| declaration.is_valid(test.as_bytes()))
    }

    fn validator_accepts(&self, input: Vec<u8>) -> bool {
        let (evaluator, input) = (self.evaluator, Input::plain(input));
        Instant::now() < self.deadline
            && evaluator
                .ask_validators(&evaluator.domain.validators, &input)
                .is_some()
    }

    /// Adds those that every test has, unless the validator does not ask for them.
    fn add_structures(&mut self, items: &[Item]) {
        let mut possible = rules::primes(&self.variables);
        rules::structures(items, &self.variables, false, &mut possible);
        let mut implied_by = Vec::new();
        for (index, rule) in possible.into_iter().enumerate() {
            // A weaker rule is of use only if the stronger one turns out to be luck.
            let is_idle = implied_by.iter().any(|&last| index <= last);
            if is_idle || !self.fits_tests(&self.guess().with(rule.text.clone())) {
                continue;
            }
            let last_implied = index + rule.implies;
            self.rules.push(rule);
            if self.drop_if_unenforced(self.rules.len() - 1) {
                continue;
            }
            implied_by.push(last_implied);
        }
    }

    /// An earlier rule may have seemed enforced only because a later one was not yet known.
    fn drop_unenforced_rules(&mut self) {
        for index in (0..self.rules.len()).rev() {
            self.drop_if_unenforced(index);
        }
    }

    /// Drops a rule if the validator accepts an input that breaks it, and tells whether it did.
    fn drop_if_unenforced(&mut self, index: usize) -> bool {
        const DRAWS: u64 = 30;
        const ASKED: usize = 6;
        let Some(strict) = self
            .guess()
            .declaration()
            .filter(|_| self.evaluator.can_validate())
        else {
            return false;
        };
        let rule = self.rules.remove(index);
        if let Some(lax) = self.guess().declaration() {
            let draw = |seed| lax.apply(RANDOM_VERSION, &Step::Draw(Size::Small, seed), &[]);
            let inputs = self
                .edited_tests(&rule)
                .into_iter()
                .chain((0..DRAWS).filter_map(draw));
            let breaking = inputs.filter(|input| !strict.is_valid(input));
            if breaking
                .take(ASKED)
                .any(|input| self.validator_accepts(input))
            {
                return true;
            }
        }
        self.rules.insert(index, rule);
        false
    }

    /// A test with the two values of a comparison swapped, and with them equal. Unlike a random
    /// input, it still keeps the validator's rules that are not known here.
    fn edited_tests(&self, rule: &Rule) -> Vec<Vec<u8>> {
        let Some([first, second]) = rule.neighbours else {
            return Vec::new();
        };
        let Some([(_, (test, line, place)), _]) = self.variables[second].extremes else {
            return Vec::new();
        };
        let (mut lines, other) = (
            lines_of(&self.tests[test]),
            place.saturating_sub(second - first),
        );
        lines[line].swap(place, other);
        let swapped = render(&lines);
        lines[line][place] = lines[line][other];
        vec![swapped.into_bytes(), render(&lines).into_bytes()]
    }

    fn widen_bounds(&mut self) {
        for variable in 0..self.variables.len() {
            let (own, Some(span)) = (&self.variables[variable], self.bounds[variable]) else {
                continue;
            };
            let mut widened = span;
            if own.is_size || own.kind() == Type::Word {
                let accepts = |size| self.accepts_size(variable, size);
                if span.least > 1 {
                    widened.least = last_good(span.least, 0, accepts);
                }
                if !self.is_capped(variable) {
                    widened.most = furthest(span.most, NO_SIZE_LIMIT, accepts);
                }
            } else if let (Type::Integer, Some([(_, lowest), (_, highest)])) =
                (own.kind(), own.extremes)
            {
                let accepts_negated = |value: i64| self.accepts_value(lowest, -value);
                let furthest_down =
                    furthest(span.least.saturating_neg(), NO_VALUE_LIMIT, accepts_negated);
                widened.least = span.least.min(-furthest_down);
                if !self.is_capped(variable) {
                    widened.most = furthest(span.most, NO_VALUE_LIMIT, |value| {
                        self.accepts_value(highest, value)
                    });
                }
            }
            // Once time is up, every input counts as refused, and that is no bound.
            if Instant::now() < self.deadline {
                self.bounds[variable] = Some(widened);
            }
        }
    }

    /// Whether the validator accepts a test with another number in one place.
    fn accepts_value(&self, (test, line, place): Place, value: i64) -> bool {
        let (value, mut lines) = (value.to_string(), lines_of(&self.tests[test]));
        lines[line][place] = &value;
        self.validator_accepts(render(&lines).into_bytes())
    }

    /// Whether the validator accepts some input that has this size, and is otherwise small.
    fn accepts_size(&self, variable: Variable, size: i64) -> bool {
        let (mut guess, bounded) = (self.guess(), self.bounded(variable));
        if let Some(Span { least, most }) = self.bounds[variable] {
            let old = [
                format!("{least} <= {bounded}"),
                format!("{least} <= {bounded} <= {most}"),
            ];
            guess
                .constraints
                .retain(|constraint| !old.contains(constraint));
        }
        let Some(declaration) = guess.with(format!("{bounded} == {size}")).declaration() else {
            return false;
        };
        (0..2).any(|seed| {
            let step = Step::Draw(Size::Tiny, seed);
            let is_in_time = Instant::now() < self.deadline;
            is_in_time
                && declaration
                    .apply(RANDOM_VERSION, &step, &[])
                    .is_some_and(|input| self.validator_accepts(input))
        })
    }

    /// A size inside a list is kept to the largest sum of the tests, or inputs would be enormous.
    fn add_sums(&mut self, items: &[Item]) {
        let lists = items.iter().filter(|item| matches!(item, Item::Repeat(..)));
        for variable in lists.flat_map(Item::variables) {
            if let (own, Some(span)) = (&self.variables[variable], self.bounds[variable])
                && own.is_size
            {
                let text = format!("sum({}) <= {}", own.name, own.most_sum.max(span.most));
                if self.fits_tests(&self.guess().with(text.clone())) {
                    self.rules.push(rules::rule(text, 0));
                }
            }
        }
    }
}

/// The highest value that `accepts` takes, from `seen` up. Round numbers are tried first, as bounds
/// mostly are round. It is `seen` if there is no limit below `too_far`.
fn furthest(seen: i64, too_far: i64, accepts: impl Fn(i64) -> bool) -> i64 {
    if seen >= too_far || !accepts(seen + 1) {
        return seen;
    }
    let mut round = vec![-1, 0];
    for power in 0..=18 {
        round.extend([1, 2, 3, 5].map(|digit| digit * 10i64.pow(power)));
    }
    round.retain(|value| (seen + 1..too_far).contains(value));
    let accepted = round.partition_point(|&value| accepts(value));
    let good = round[..accepted].last().copied().unwrap_or(seen + 1);
    match round.get(accepted) {
        Some(&bad) => last_good(good, bad, accepts),
        None if accepts(too_far) => seen,
        None => last_good(good, too_far, accepts),
    }
}
