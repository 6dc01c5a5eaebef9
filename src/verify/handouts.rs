//! Checks what contestants get with a grader: it builds, it passes the samples, and it holds no secret.

use super::Suite;
use crate::diagnostic::{Diagnostic, Severity};
use crate::engine::{BuildFailure, join_all};
use crate::jury::{Attempt, Contestant, Rules, build_error};
use crate::problem::{Handout, Kind, Test, Verdict};
use crate::program::Program;

pub async fn check(suite: &Suite<'_>) -> Vec<Diagnostic> {
    let handouts = suite.problem.handouts.iter();
    let tried = join_all(handouts.map(|handout| try_out(suite, handout))).await;
    let secrecy = secrecy(suite).await;
    tried
        .into_iter()
        .chain([secrecy])
        .filter_map(Result::err)
        .collect()
}

async fn try_out(suite: &Suite<'_>, handout: &Handout) -> Result<(), Diagnostic> {
    let (problem, language) = (suite.problem, &handout.language);
    if let Some(skeleton) = &handout.skeleton {
        at_home(suite, skeleton, handout).await?;
    }
    let right = problem.solutions.iter().find(|solution| {
        let ending = solution.program.language.extensions.first();
        solution.kind == Kind::Accepted && ending == language.extensions.first()
    });
    let Some(right) = right else {
        let message = format!("no accepted solution tries the {} grader", language.name);
        let warning = Diagnostic::warning(message).in_file(&problem.spec);
        return Err(warning.help("add one in that language"));
    };
    let contestant = at_home(suite, &right.program, handout).await?;
    for test in problem.tests.iter().filter(|test| test.sample) {
        if let Some((verdict, why)) = failure_on(suite, &contestant, test).await? {
            let message = format!(
                "with the public grader, {} gets {verdict} on {}\n{why}",
                contestant.name, test.name
            );
            let error = Diagnostic::error(message.trim_end()).in_file(&problem.spec);
            return Err(error.help(
                "the public grader must read and print the samples as the statement shows them",
            ));
        }
    }
    Ok(())
}

/// A solution as a contestant builds it, with the public grader.
async fn at_home(
    suite: &Suite<'_>,
    solution: &Program,
    handout: &Handout,
) -> Result<Contestant, Diagnostic> {
    let mut program = solution.with_grader(&handout.grader);
    program.name = format!("{} with the public grader", solution.name);
    program.judge_macros.clear();
    let rules = Rules {
        at_home: true,
        insist: true,
        ..Rules::of(suite.problem)
    };
    match suite.jury.contestant(&program, rules).await {
        Ok(mut contestant) => {
            contestant.name = solution.name.clone();
            Ok(contestant)
        }
        Err(missing @ BuildFailure::Missing { .. }) => {
            Err(build_error(&program, missing).with_severity(Severity::NotChecked))
        }
        Err(failure) => Err(build_error(&program, failure)),
    }
}

async fn failure_on(
    suite: &Suite<'_>,
    contestant: &Contestant,
    test: &Test,
) -> Result<Option<(Verdict, String)>, Diagnostic> {
    let jury = suite.jury;
    let example = jury.example(test).await?;
    if !suite.problem.judging.takes_turns() && test.shown == [None, None] {
        let judgement = jury.judge(contestant, &example, Attempt::default()).await?;
        let failed = judgement.verdict != Verdict::Accepted;
        return Ok(failed.then_some((judgement.verdict, judgement.message)));
    }
    // The public grader plays the judge's part itself, so only what it prints can be checked.
    let solved = jury
        .solve(contestant, &test.name, &example.input, Attempt::default())
        .await?;
    if solved.failure.is_some() || example.answer.is_empty() {
        return Ok(solved.failure);
    }
    let difference = jury.compare(&example, &solved.output).await?;
    Ok(difference.map(|difference| (Verdict::WrongAnswer, difference.message)))
}

/// Making the attachments checks them. The statements are checked here.
async fn secrecy(suite: &Suite<'_>) -> Result<(), Diagnostic> {
    let (problem, jury) = (suite.problem, suite.jury);
    if problem.handouts.is_empty() {
        return Ok(());
    }
    jury.attachments().await?;
    let samples = problem.tests.iter().filter(|test| test.sample);
    let notes = samples.flat_map(|test| &test.explanations);
    for document in problem.statements.iter().chain(notes) {
        let name = document.path.display().to_string();
        jury.check_public(&name, &jury.load(&document.content).await?)?;
    }
    Ok(())
}
