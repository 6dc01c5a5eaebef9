//! Checks what contestants get with a grader: it builds, it passes the samples, and it holds no secret.

use futures::future::join_all;
use memchr::memmem;

use super::Suite;
use crate::diagnostic::{Diagnostic, Severity};
use crate::engine::BuildFailure;
use crate::jury::{Attempt, Contestant, Rules, build_error};
use crate::problem::{Handout, Kind, Program, Test, Verdict};

/// Larger attachments are not searched for secrets.
const SEARCHED_BYTES: usize = 64 << 20;
/// A shorter line of a header, such as `OK`, is no secret.
const SECRET_BYTES: usize = 8;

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
    if solved.failure.is_some() || example.answer.len() == 0 {
        return Ok(solved.failure);
    }
    let difference = jury.compare(&example, &solved.output).await?;
    Ok(difference.map(|difference| (Verdict::WrongAnswer, difference.message)))
}

/// No attachment, sample or statement may hold a private grader or a line of the headers.
async fn secrecy(suite: &Suite<'_>) -> Result<(), Diagnostic> {
    let problem = suite.problem;
    let headers = &problem.judging.headers;
    let lines = headers
        .input
        .lines()
        .chain(headers.output.lines())
        .map(str::trim);
    let mut secrets: Vec<(&str, &[u8])> = lines
        .filter(|line| line.len() >= SECRET_BYTES)
        .map(|line| ("a line of the secret headers", line.as_bytes()))
        .collect();
    let public = || {
        problem
            .handouts
            .iter()
            .flat_map(|handout| &handout.grader.files)
    };
    if public().next().is_some() {
        for file in problem.graders.values().flat_map(|grader| &grader.files) {
            if public().all(|own| own.bytes != file.bytes) {
                secrets.push(("the private grader", file.bytes.trim_ascii()));
            }
        }
    }
    if secrets.is_empty() {
        return Ok(());
    }
    let mut shown = suite.jury.attachments().await?;
    let notes = problem
        .tests
        .iter()
        .filter(|test| test.sample)
        .flat_map(|test| &test.explanations);
    for document in problem.statements.iter().chain(notes) {
        let name = document.path.display().to_string();
        shown.push((name, suite.jury.load(&document.content).await?));
    }
    for (name, data) in shown {
        let bytes = data.head(SEARCHED_BYTES)?;
        if let Some((what, _)) = secrets
            .iter()
            .find(|(_, secret)| memmem::find(&bytes, secret).is_some())
        {
            let error = Diagnostic::error(format!("contestants get {name}, which holds {what}"));
            return Err(error.in_file(&problem.spec).help(
                "take it out; in a grader, put it between lines that say BEGIN SECRET and END SECRET",
            ));
        }
    }
    Ok(())
}
