//! Runs the testing tool that contestants get, with the reference, on each sample.

use super::Suite;
use crate::diagnostic::Diagnostic;
use crate::engine::{Arg, Call, Launch, Mode};

use crate::problem::{TestingTool, ToolArg};
use crate::sandbox::Limits;
use crate::units::MIB;

const INPUT_NAME: &str = "sample.in";
/// How many of the tool's last lines are shown.
const SHOWN_LINES: usize = 6;

pub async fn check(suite: &Suite<'_>) -> Vec<Diagnostic> {
    match &suite.problem.presentation.testing_tool {
        Some(tool) => Vec::from_iter(try_tool(suite, tool).await.err()),
        None => Vec::new(),
    }
}

async fn try_tool(suite: &Suite<'_>, tool: &TestingTool) -> Result<(), Diagnostic> {
    let (problem, engine) = (suite.problem, suite.jury.engine());
    let samples: Vec<usize> = (0..problem.tests.len())
        .filter(|&it| problem.tests[it].sample)
        .collect();
    let Some(reference) = problem.reference.filter(|_| !samples.is_empty()) else {
        let unchecked = Diagnostic::not_checked("the testing tool needs a reference and a sample");
        return Err(unchecked.at(tool.place.clone()));
    };
    let reference = &problem.solutions[reference].program;
    // Contestants have none of the jury's constants.
    let build = |program| suite.jury.build(program, Mode::Normal);
    // A reference that does not build is reported with the solutions.
    let Ok(solution) = build(reference).await else {
        return Ok(());
    };
    let cpu = problem.limits.checker_time + problem.limits.time;
    let launch = Launch {
        executable: build(&tool.program).await?,
        env: Default::default(),
        limits: Limits {
            cpu,
            wall: cpu * 2,
            memory: problem.limits.memory + 2048 * MIB,
            output: 64 * MIB,
        },
        measured: false,
    };
    let label = format!("try {}", tool.program.path.display());
    let runner = engine.runner(label, launch, None, true);
    let args = tool.args.iter().map(|arg| match arg {
        ToolArg::Text(text) => Arg::Text(text.clone()),
        ToolArg::Input => Arg::Path(INPUT_NAME),
        ToolArg::Solution => Arg::Command(solution.clone()),
    });
    for index in samples {
        let Ok(input) = suite.input(index).await else {
            continue;
        };
        let call = Call {
            args: args.clone().collect(),
            stdin: Some(input.clone()).filter(|_| !tool.args.contains(&ToolArg::Input)),
            files: vec![(INPUT_NAME.to_owned(), input.clone())],
            ..Call::default()
        };
        let name = &problem.tests[index].name;
        let run = engine.run(&runner, name, &call).await?.value;
        if !run.outcome.exited_with(&[0]) {
            let said = run.stdout.text(MIB as usize)? + &run.outcome.stderr;
            let lines: Vec<&str> = said.lines().collect();
            let last = lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n");
            let message = format!(
                "{} fails with {} on {name}\n{last}",
                tool.program.name, reference.name
            );
            let help = "contestants would see the same with a right solution; mend the tool or its command";
            return Err(Diagnostic::error(message.trim_end())
                .at(tool.place.clone())
                .help(help));
        }
    }
    Ok(())
}
