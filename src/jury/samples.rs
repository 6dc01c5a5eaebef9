//! Gets what contestants are shown of each sample, running only what that needs.

use super::{Attempt, Jury};
use crate::diagnostic::Diagnostic;
use crate::engine::{Data, join_all};
use crate::problem::{Sample, Shown, Task, Test, Verdict, natural_order};
use crate::program::Content;

/// Far more than a page shows.
const MAX_BYTES: usize = 1 << 20;

impl Jury {
    /// In the order of their names where some are only shown, and otherwise in test order.
    pub async fn samples(&self) -> Result<Vec<Sample>, Vec<Diagnostic>> {
        let tests = self.problem.tests.iter().enumerate();
        let judged = tests
            .filter(|(_, test)| test.sample)
            .map(async |(index, test)| {
                Ok::<_, Diagnostic>(Sample {
                    test: Some(index),
                    name: test.name.clone(),
                    explanations: test.explanations.clone(),
                    shown: shown(self, test).await?,
                })
            });
        let mut samples: Vec<Sample> = join_all(judged)
            .await
            .into_iter()
            .collect::<Result<_, _>>()?;
        for sample in &self.problem.shown_only {
            let text = |content: &Option<Content>| {
                content.as_ref().map_or(Ok(String::new()), Content::text)
            };
            let shown = match &sample.transcript {
                Some(typed) => transcript(typed)?,
                None => Shown::Data {
                    input: text(&sample.shown[0])?,
                    answer: text(&sample.shown[1])?,
                },
            };
            let order = natural_order(&sample.name);
            let place = samples
                .iter()
                .position(|other| natural_order(&other.name) > order);
            let sample = Sample {
                test: None,
                name: sample.name.clone(),
                explanations: sample.explanations.clone(),
                shown,
            };
            samples.insert(place.unwrap_or(samples.len()), sample);
        }
        Ok(samples)
    }
}

fn transcript(typed: &Content) -> Result<Shown, Diagnostic> {
    Ok(Shown::Transcript(
        typed.text()?.trim_end_matches('\n').to_owned() + "\n",
    ))
}

async fn shown(jury: &Jury, test: &Test) -> Result<Shown, Diagnostic> {
    if let Some(typed) = &test.transcript {
        return transcript(typed);
    }
    let (problem, case) = (jury.problem(), jury.case(test).await?);
    // What a grader or a manager says is the jury's own business.
    let shows_dialogue = problem.judging.takes_turns()
        && problem.graders.is_empty()
        && !matches!(problem.judging.task, Task::Communication(_))
        && test.shown.iter().any(Option::is_none);
    let Some(reference) = problem.reference.filter(|_| shows_dialogue) else {
        let text = |typed: &Option<Content>, data: &Data| match typed {
            Some(typed) => typed.text(),
            None => Ok(data.text(MAX_BYTES)?),
        };
        return Ok(Shown::Data {
            input: text(&test.shown[0], &case.input)?,
            answer: text(&test.shown[1], &case.answer)?,
        });
    };
    let answerer = jury.answerer(reference).await?;
    let judgement = jury
        .judge(&answerer, &case, Attempt::recorded(true))
        .await?;
    if judgement.verdict == Verdict::Accepted {
        return Ok(Shown::Transcript(judgement.output.text(MAX_BYTES)?));
    }
    let program = &problem.solutions[reference].program;
    let (verdict, why) = (judgement.verdict, judgement.message);
    let message = format!(
        "{} gets {verdict} on {}, so its run is no sample\n{why}",
        program.name, test.name
    );
    Err(Diagnostic::error(message).in_file(&program.path))
}
