//! Turns an input into a specimen: validated, answered by the reference and described.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use futures::executor::block_on;

use super::lab::NEW;
use super::profile::{Level, Profile};
use super::specimen::{Lineage, Specimen};
use super::{Failure, Input, Lab, answer};
use crate::engine::Data;
use crate::jury::{Attempt, Case, Judgement};
use crate::problem::{Test, Verdict};

/// Longer inputs are run, but not taken apart.
pub const PARSED_BYTES: usize = 32 << 20;
const ANSWER_BYTES: usize = 1 << 12;

pub enum Examined {
    Valid(Arc<Specimen>),
    ReferenceFails(Box<Failure>),
    Invalid,
}

impl Lab {
    /// Validates a new input, and has the reference answer it.
    pub(super) fn examine(&self, input: Input, lineage: Lineage) -> Examined {
        self.examine_like(self.problem.tests.last(), input, lineage)
            .unwrap_or(Examined::Invalid)
    }

    pub(super) fn examine_test(&self, index: usize) -> Examined {
        let test = &self.problem.tests[index];
        let lineage = Lineage::of_test(&test.name);
        self.examine_like(Some(test), self.tests[index].clone(), lineage)
            .unwrap_or(Examined::Invalid)
    }

    fn examine_like(
        &self,
        like: Option<&Test>,
        input: Input,
        lineage: Lineage,
    ) -> Option<Examined> {
        let bounds = match self
            .declaration
            .as_ref()
            .filter(|_| self.trusts_declaration())
        {
            Some(declaration) => declaration.is_valid(&input.bytes()).then(Vec::new)?,
            None => self.validate(&self.validators, &input)?,
        };
        let mut case = Case {
            name: NEW.into(),
            input: input.data.clone(),
            answer: Data::from_bytes([]),
            comparison: like
                .and_then(|test| test.comparison)
                .unwrap_or(self.problem.judging.comparison),
            checker_args: like
                .map(|test| test.checker_args.clone())
                .unwrap_or_default(),
        };
        let (time, output, failure) = if self.problem.judging.interactor().is_some() {
            let Judgement {
                verdict,
                message,
                cpu,
                ..
            } = self.judge(&self.reference, &case)?;
            (
                cpu,
                case.answer.clone(),
                (verdict != Verdict::Accepted).then_some((verdict, message)),
            )
        } else {
            let solved = self.sound(block_on(self.jury.solve(
                &self.reference,
                NEW,
                &input.data,
                Attempt::default(),
            )))?;
            (solved.outcome.cpu, solved.output, solved.failure)
        };
        self.progress.inputs.fetch_add(1, Ordering::Relaxed);
        if let Some((verdict, message)) = failure {
            let solution = self.reference.name.clone();
            return Some(Examined::ReferenceFails(Box::new(Failure {
                input,
                solution,
                verdict,
                message,
                output,
                answer: None,
            })));
        }
        case.answer = output;
        let mut specimen = self.specimen(input, case, time, lineage)?;
        specimen.profile.bounds = bounds;
        self.progress.small.fetch_add(
            u64::from(specimen.profile.level <= Level::Small),
            Ordering::Relaxed,
        );
        self.progress.full.fetch_add(
            u64::from(specimen.profile.level == Level::Full),
            Ordering::Relaxed,
        );
        Some(Examined::Valid(Arc::new(specimen)))
    }

    fn specimen(
        &self,
        input: Input,
        case: Case,
        time: Duration,
        lineage: Lineage,
    ) -> Option<Specimen> {
        let declaration = self
            .declaration
            .as_ref()
            .filter(|_| input.len() <= PARSED_BYTES);
        let mut profile =
            match declaration.and_then(|declaration| declaration.describe(&input.bytes())) {
                Some(description) => Profile::of(&description),
                None => Profile::of_text(
                    &self.sound(input.data.head(32))?,
                    input.len(),
                    self.longest_test,
                ),
            };
        let has_answer = profile.cases == 1 && !self.is_dialogue();
        let answer = Some(self.sound(case.answer.head(ANSWER_BYTES))?).filter(|_| has_answer);
        let id = |answer: &[u8]| {
            let mut hasher = DefaultHasher::new();
            answer::words(answer).hash(&mut hasher);
            hasher.finish()
        };
        let magnitude = answer.as_deref().and_then(answer::magnitude);
        if let Some(magnitude) = magnitude {
            profile.note_answer(magnitude);
        }
        Some(Specimen {
            kind: answer
                .as_deref()
                .map(|answer| self.vocabulary.kind(answer))
                .unwrap_or_default(),
            magnitude,
            answer_id: answer.as_deref().map(id),
            input,
            case,
            profile,
            time,
            lineage,
        })
    }

    /// Each case of an input of several, for its answer and its shape: their answers are the lines
    /// of the whole one where that fits, and else the first few are run.
    pub(super) fn cases_of(&self, whole: &Specimen) -> Vec<Arc<Specimen>> {
        const MOST_SPLIT: usize = 2000;
        const MOST_RUN: usize = 100;
        let declaration = self
            .declaration
            .as_ref()
            .filter(|_| whole.profile.cases > 1);
        let inputs = declaration
            .and_then(|declaration| declaration.split(&whole.input.bytes()))
            .unwrap_or_default();
        let answer = whole.case.answer.head(PARSED_BYTES).unwrap_or_default();
        let lines: Vec<&[u8]> = answer.split_inclusive(|&byte| byte == b'\n').collect();
        let lineage = whole.lineage;
        if lines.len() != inputs.len() {
            return inputs
                .into_iter()
                .take(MOST_RUN)
                .filter_map(|input| self.examine(Input::plain(input), lineage).valid())
                .collect();
        }
        let alone = |(input, line): (Vec<u8>, &[u8])| {
            let input = Input::plain(input);
            let case = Case {
                input: input.data.clone(),
                answer: Data::from_bytes(line),
                ..whole.case.clone()
            };
            self.specimen(input, case, Duration::ZERO, lineage)
                .map(Arc::new)
        };
        inputs
            .into_iter()
            .zip(lines)
            .take(MOST_SPLIT)
            .filter_map(alone)
            .collect()
    }
}

impl Examined {
    pub fn valid(self) -> Option<Arc<Specimen>> {
        match self {
            Examined::Valid(specimen) => Some(specimen),
            _ => None,
        }
    }
}
