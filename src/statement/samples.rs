//! Gets what contestants are shown of each sample, running only what that needs.

use futures::future::join_all;

use super::{Sample, Shown, source};
use crate::diagnostic::Diagnostic;
use crate::engine::Data;
use crate::jury::{Attempt, Jury};
use crate::problem::{Content, Test, Verdict};

/// Far more than a page shows.
const MAX_BYTES: usize = 1 << 20;

pub async fn samples(jury: &Jury) -> Result<Vec<Sample>, Vec<Diagnostic>> {
    let tests = jury
        .problem()
        .tests
        .iter()
        .enumerate()
        .filter(|(_, test)| test.sample);
    let read = async |(index, test)| {
        Ok(Sample {
            test: index,
            shown: shown(jury, test).await?,
        })
    };
    let samples: Result<_, Diagnostic> = join_all(tests.map(read)).await.into_iter().collect();
    Ok(samples?)
}

async fn shown(jury: &Jury, test: &Test) -> Result<Shown, Diagnostic> {
    if let Some(typed) = &test.transcript {
        return Ok(Shown::Transcript(
            source::text(typed)?.trim_end_matches('\n').to_owned() + "\n",
        ));
    }
    let (problem, case) = (jury.problem(), jury.case(test).await?);
    let in_turns = problem.judging.interactor.is_some() || problem.judging.passes > 1;
    let Some(reference) = problem.reference.filter(|_| in_turns) else {
        let text = |typed: &Option<Content>, data: &Data| match typed {
            Some(typed) => source::text(typed),
            None => Ok(data.text(MAX_BYTES)?),
        };
        let (input, answer) = (
            text(&test.shown[0], &case.input)?,
            text(&test.shown[1], &case.answer)?,
        );
        return Ok(Shown::Data { input, answer });
    };
    let attempt = Attempt {
        transcript: true,
        ..Attempt::default()
    };
    let judgement = jury
        .judge(&*jury.answerer(reference).await?, &case, attempt)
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
