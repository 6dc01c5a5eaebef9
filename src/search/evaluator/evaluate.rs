//! Turns an input into a candidate: validated, answered by the reference and described.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use futures::executor::block_on;

use super::{Evaluator, Failure, NEW};
use crate::diagnostic::Diagnostic;
use crate::engine::Data;
use crate::jury::{Attempt, Case, Judgement, Jury};
use crate::problem::Verdict;
use crate::search::Input;
use crate::search::answer::Answer;
use crate::search::candidate::{Candidate, Found};
use crate::search::feature::Level;
use crate::search::profile::Profile;

/// Longer inputs are run, but not taken apart.
pub const PARSED_BYTES: usize = 32 << 20;
/// Answers are told apart by this much of them.
const ANSWER_BYTES: usize = 1 << 12;

pub enum Evaluated {
    Valid(Arc<Candidate>),
    ReferenceFails(Box<Failure>),
    /// The input is invalid, or an error has ended the search.
    Unusable,
}

/// A case and the reference's CPU time, or how the reference fails.
type Answered = Result<(Case, Duration), Box<Failure>>;

impl Evaluated {
    pub fn valid(self) -> Option<Arc<Candidate>> {
        match self {
            Evaluated::Valid(candidate) => Some(candidate),
            _ => None,
        }
    }
}

impl Evaluator {
    pub(in crate::search) fn evaluate(&self, input: Input, found: Found) -> Evaluated {
        if !self.can_answer {
            return Evaluated::Unusable;
        }
        let bounds = match self.declaration() {
            Some(declaration) if self.trusts_declaration() => {
                declaration.is_valid(&input.bytes()).then(Vec::new)
            }
            _ => self.validate(&input),
        };
        let Some(bounds) = bounds else {
            return Evaluated::Unusable;
        };
        let Some(answered) = self.answer(&input, self.model_test()) else {
            return Evaluated::Unusable;
        };
        self.progress.inputs.fetch_add(1, Ordering::Relaxed);
        let (case, time) = match answered {
            Ok(answered) => answered,
            Err(failure) => return Evaluated::ReferenceFails(failure),
        };
        let mut candidate = self.describe(input, case, time, found);
        candidate.profile.bounds = bounds;
        if candidate.profile.level <= Level::Small {
            self.progress.small.fetch_add(1, Ordering::Relaxed);
        } else if candidate.profile.level == Level::Full {
            self.progress.full.fetch_add(1, Ordering::Relaxed);
        }
        Evaluated::Valid(Arc::new(candidate))
    }

    /// One of the problem's tests, with the answer that `verify` gives it.
    pub(in crate::search) fn evaluate_test(&self, index: usize) -> Evaluated {
        let (test, jury) = (&self.problem.tests[index], &self.cached_jury);
        let Some(input) = self.test_inputs[index].clone() else {
            return Evaluated::Unusable;
        };
        if self.ask_validators(&test.validators, &input).is_none() {
            return Evaluated::Unusable;
        }
        let judged = block_on(async {
            let case = jury.case_with_input(test, input.data.clone()).await?;
            let reference = jury.answerer(self.problem.reference.unwrap_or(0)).await?;
            let judgement = jury.judge(&reference, &case, Attempt::default()).await?;
            Ok::<_, Diagnostic>((case, judgement))
        });
        // A test has no answer if the reference fails on it, and that is a find.
        if judged.is_err()
            && let Some(Err(failure)) = self.answer(&input, Some(index))
        {
            return Evaluated::ReferenceFails(failure);
        }
        let Some((case, judgement)) = self.or_end(judged) else {
            return Evaluated::Unusable;
        };
        if judgement.verdict != Verdict::Accepted {
            return Evaluated::ReferenceFails(self.reference_failure(&input, judgement));
        }
        // A test of a required subtask need not be in the domain, and then reaches none of its bounds.
        let ends = self.ask_validators(&self.domain.validators, &input);
        let mut candidate = self.describe(input, case, judgement.cpu, Found::Otherwise);
        candidate.is_test = true;
        for (end, is_reached) in ends.unwrap_or_default() {
            if is_reached {
                candidate.profile.bounds.push(end);
            }
        }
        Evaluated::Valid(Arc::new(candidate))
    }

    /// Whether validator programs can be spared, as they have agreed with the declaration so far.
    fn trusts_declaration(&self) -> bool {
        const AGREEMENTS: u64 = 200;
        let inputs = self.progress.inputs.load(Ordering::Relaxed);
        self.may_skip_validators.load(Ordering::Relaxed)
            && !self.domain.has_rejected.load(Ordering::Relaxed)
            && self.domain.guess.is_none()
            && inputs > AGREEMENTS
            && !inputs.is_multiple_of(16)
    }

    /// Has the reference answer an input that is judged as the test `like` is.
    pub(super) fn answer(&self, input: &Input, like: Option<usize>) -> Option<Answered> {
        let like = like.map(|test| &self.problem.tests[test]);
        let ask = |jury: &Jury| {
            let (data, attempt) = (input.data.clone(), Attempt::default());
            self.or_end(block_on(jury.case_for(
                NEW,
                data,
                like,
                &self.reference,
                attempt,
            )))
        };
        let mut answered = ask(&self.jury)?;
        if self.may_fork(input) && answered.failure.is_some() {
            answered = ask(&self.ordinary_jury)?;
        }
        if let Some((verdict, message)) = answered.failure {
            return Some(Err(Box::new(Failure {
                input: input.clone(),
                solution: self.reference.name.clone(),
                verdict,
                score: None,
                message,
                output: answered.case.answer,
                answer: None,
            })));
        }
        if self.problem.judging.partner().is_none() {
            return Some(Ok((answered.case, answered.cpu)));
        }
        // In a dialogue, only judging shows whether the reference is right, and how long it takes.
        let judgement = self.judge(&self.reference, &answered.case)?;
        if judgement.verdict == Verdict::Accepted {
            Some(Ok((answered.case, judgement.cpu)))
        } else {
            Some(Err(self.reference_failure(input, judgement)))
        }
    }

    fn reference_failure(&self, input: &Input, judgement: Judgement) -> Box<Failure> {
        Box::new(Failure {
            input: input.clone(),
            solution: self.reference.name.clone(),
            verdict: judgement.verdict,
            score: None,
            message: judgement.message,
            output: judgement.output,
            answer: None,
        })
    }

    /// The reference's answer and CPU time, for an input that is only a probe. It is not validated.
    pub(in crate::search) fn probe(&self, input: &[u8]) -> Option<(Answer, Duration)> {
        let answered = self.answer(&Input::plain(input.to_vec()), self.model_test());
        let (case, time) = answered?.ok()?;
        Some((self.read_answer(&case), time))
    }

    fn read_answer(&self, case: &Case) -> Answer {
        let text = self.or_end(case.answer.text(ANSWER_BYTES));
        self.vocabulary.read(&text.unwrap_or_default())
    }

    fn profile(&self, input: &Input) -> Profile {
        if let Some(declaration) = self.declaration()
            && input.len() <= PARSED_BYTES
        {
            let bytes = input.bytes();
            if let Some(description) = declaration.describe(&bytes) {
                return Profile::of(&description, &bytes);
            }
        }
        let start = self.or_end(input.data.text(32)).unwrap_or_default();
        let lengths = self.tests().map(|(_, test)| test.len());
        // A guessed declaration makes inputs of full size, which may be far longer than the tests.
        let least = if self.domain.guess.is_some() {
            PARSED_BYTES
        } else {
            0
        };
        Profile::of_text(&start, input.len(), lengths.fold(least, usize::max))
    }

    fn describe(&self, input: Input, case: Case, time: Duration, found: Found) -> Candidate {
        let mut candidate = Candidate {
            profile: self.profile(&input),
            answer: None,
            threshold: None,
            is_test: false,
            input,
            case,
            time,
            found,
        };
        if candidate.profile.cases == 1 && !self.problem.judging.takes_turns() {
            candidate.answer = Some(self.read_answer(&candidate.case));
        }
        if let Some(magnitude) = candidate.magnitude() {
            candidate.profile.note_answer(magnitude);
        }
        candidate
    }

    /// Each case of an input of several, for its answer and its shape. Their answers are the lines
    /// of the whole one where that fits; otherwise the first few are run.
    pub(in crate::search) fn cases_of(&self, whole: &Candidate) -> Vec<Arc<Candidate>> {
        const MOST_SPLIT: usize = 2000;
        const MOST_RUN: usize = 100;
        let inputs = match self.declaration() {
            Some(declaration) if whole.profile.cases > 1 => declaration.split(&whole.input.bytes()),
            _ => None,
        };
        let inputs = inputs.unwrap_or_default();
        let answer = whole.case.answer.head(PARSED_BYTES).unwrap_or_default();
        let lines: Vec<&[u8]> = answer.split_inclusive(|&byte| byte == b'\n').collect();
        let mut cases = Vec::new();
        if lines.len() != inputs.len() {
            for input in inputs.into_iter().take(MOST_RUN).map(Input::plain) {
                if let Some(Ok((case, time))) = self.answer(&input, self.model_test()) {
                    cases.push(Arc::new(self.describe(input, case, time, whole.found)));
                }
            }
            return cases;
        }
        for (input, line) in inputs.into_iter().zip(lines).take(MOST_SPLIT) {
            let input = Input::plain(input);
            let case = Case {
                input: input.data.clone(),
                answer: Data::from_bytes(line),
                ..whole.case.clone()
            };
            cases.push(Arc::new(self.describe(
                input,
                case,
                Duration::ZERO,
                whole.found,
            )));
        }
        cases
    }
}
