//! Holds a validator program against the declared input, on inputs made from the declaration.

use crate::diagnostic::Diagnostic;
use crate::engine::{Data, join_all};
use crate::jury::{Jury, Validity};
use crate::program::Program;

const SHOWN_BYTES: usize = 300;

pub async fn check(jury: &Jury) -> Vec<Diagnostic> {
    let problem = jury.problem();
    let mut programs: Vec<(usize, &Program)> = Vec::new();
    for index in problem.validators_of(None) {
        if let Some(validator) = problem.validators[index].program() {
            programs.push((index, &validator.program));
        }
    }
    let (true, Some(declaration), Some(&(_, first))) = (
        problem.cross_check,
        problem.declaration(None),
        programs.first(),
    ) else {
        return Vec::new();
    };
    let probes = match jury.probes(declaration).await {
        Ok(probes) => probes,
        Err(error) => return vec![error],
    };
    // The first program that rejects an input, with its words.
    let rejection = async |input: &Data| {
        for &(index, program) in &programs {
            if let Validity::Invalid { message, .. } = jury
                .validate(index, "an input made from the declaration", input)
                .await?
            {
                return Ok(Some((program, message)));
            }
        }
        Ok::<_, Diagnostic>(None)
    };
    let (mut let_through, mut refused) = (Vec::new(), Vec::new());
    for ((broken_rule, input), result) in probes
        .iter()
        .zip(join_all(probes.iter().map(|(_, input)| rejection(input))).await)
    {
        match (broken_rule, result) {
            (_, Err(error)) => return vec![error],
            (Some(rule), Ok(None)) => let_through.push((rule, input)),
            (None, Ok(Some((program, message)))) => refused.push((program, message, input)),
            _ => {}
        }
    }

    let mut findings = Vec::new();
    if let Some((rule, input)) = let_through.iter().min_by_key(|(_, input)| input.len()) {
        let message = format!(
            "{} accepts an input that the declaration rejects\nit breaks: {rule}\n{}",
            first.name,
            shown(input)
        );
        // One that lets most faults through is evidently meant only to add rules.
        let is_addition =
            let_through.len() * 2 > probes.iter().filter(|(rule, _)| rule.is_some()).count();
        let finding = if is_addition {
            Diagnostic::warning(message)
        } else {
            Diagnostic::error(message)
        };
        findings.push(finding.in_file(&first.path).help(
            "make the two agree or, if the program only adds rules, set `cross-check = false` \
             under [input]",
        ));
    }
    if let Some((program, message, input)) = refused.iter().min_by_key(|(_, _, input)| input.len())
    {
        let message = format!(
            "{} rejects an input that the declaration accepts\n{message}\n{}",
            program.name,
            shown(input)
        );
        let help =
            "declare that rule too or, if it needs code, set `cross-check = false` under [input]";
        findings.push(
            Diagnostic::warning(message)
                .in_file(&program.path)
                .help(help),
        );
    }
    findings
}

fn shown(input: &Data) -> String {
    let start = input.head(SHOWN_BYTES).unwrap_or_default();
    let is_cut = input.len() > SHOWN_BYTES as u64;
    let more = if is_cut { "…" } else { "" };
    format!("the input: \"{}\"{more}", start.escape_ascii())
}
