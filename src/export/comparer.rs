//! The checker that goes along where a judge's own comparison would give other verdicts than ours.

use super::job::{Job, Planned};
use super::jury;
use crate::problem::Comparison;
use crate::program::Program;

/// It speaks the Kattis and the testlib protocol, or else that of CMS if `cms`. It compares by the
/// first of the `rules`, unless it is given the [`argument`] of another.
pub fn program(job: &Job, rules: &[Comparison], cms: bool) -> Planned<Program> {
    jury::program(job, "compare.cpp", "cpp", &text(rules, cms))
}

pub fn argument(rule: usize) -> String {
    format!("rule={rule}")
}

fn text(rules: &[Comparison], cms: bool) -> String {
    let mut settings = format!("const bool CMS = {cms};\nconst Rule RULES[] = {{\n");
    for rule in rules {
        let stand_in = match rule.stand_in {
            Some(checker) => format!("{checker:?}"),
            None => "None".to_owned(),
        };
        settings += &format!(
            "  {{Spacing::{:?}, {}, {}, StandIn::{stand_in}, {:e}, {:e}}},\n",
            rule.spacing,
            rule.ignore_case,
            rule.any_order,
            rule.absolute_tolerance.unwrap_or(-1.0),
            rule.relative_tolerance.unwrap_or(-1.0),
        );
    }
    let code = include_str!("templates/compare.cpp").replace("// SETTINGS\n", &(settings + "};\n"));
    match rules {
        // By this line, `import` knows that the checker is no work of the setter's.
        [only] => format!("// setter: compare {}\n{code}", serde_json::json!(only)),
        _ => code,
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;
    use crate::problem::{Spacing, StandIn};

    /// Outputs are compared with answers of the same group.
    const GROUPS: [&[&[u8]]; 4] = [
        &[
            b"",
            b"\n",
            b"1 2\n",
            b"1 2",
            b"1\n2\n",
            b"\n1 2\n",
            b" 1\t2\r\n\n",
            b"1 2 2\n",
            b"1\x0b2\x0c",
            b"1 2\0\n",
            b"\xef\xbb\xbf1 2\n",
        ],
        &[
            b"1",
            b"+1.",
            b"1.001",
            b"0.999",
            b"1.0010000000000001",
            b"1.002",
            b"0x1",
            b"0x1.8p1",
            b"3",
            b"1e",
            b".1e1",
        ],
        &[
            b"nan", b"NaN", b"inf", b"1e999", b"1E999", b"1e301", b"-1e301", b".", b"-0", b"1e-9",
        ],
        &[
            b"a b\nc\n",
            b"c\n\na  b",
            b"b a\nc\n",
            b"A B\nC\n",
            b"a b\nc\nc\n",
            b"a b c \xff",
            b"a b\n",
        ],
    ];

    #[test]
    fn the_shipped_comparison_agrees_with_ours() {
        let rule = |spacing, ignore_case, any_order, stand_in, absolute, relative| Comparison {
            spacing,
            ignore_case,
            any_order,
            stand_in,
            absolute_tolerance: absolute,
            relative_tolerance: relative,
        };
        let (near, edge) = (Some(1e-3), Some(1e-3 + 1e-15));
        let rules = [
            rule(Spacing::Tokens, false, false, None, near, None),
            rule(Spacing::Lines, true, false, None, None, near),
            rule(Spacing::Exact, false, false, None, None, None),
            rule(Spacing::Tokens, true, true, None, None, None),
            rule(Spacing::Lines, false, true, None, None, None),
            rule(
                Spacing::Tokens,
                true,
                false,
                Some(StandIn::Kattis),
                near,
                near,
            ),
            rule(
                Spacing::Tokens,
                false,
                false,
                Some(StandIn::Wcmp),
                None,
                None,
            ),
            rule(
                Spacing::Lines,
                false,
                false,
                Some(StandIn::Lcmp),
                None,
                None,
            ),
            rule(
                Spacing::Tokens,
                false,
                false,
                Some(StandIn::Rcmp),
                edge,
                edge,
            ),
        ];
        let folder = tempfile::tempdir().unwrap();
        let write =
            |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
        write("compare.cpp", text(&rules, false).as_bytes());
        let built = Command::new("g++")
            .args(["-std=c++11", "-static", "compare.cpp"])
            .current_dir(&folder)
            .status();
        assert!(built.unwrap().success());
        for group in GROUPS {
            for (&answer, &output) in group.iter().flat_map(|a| group.iter().map(move |o| (a, o))) {
                write("answer", answer);
                write("output", output);
                for (index, rule) in rules.iter().enumerate() {
                    let ours =
                        crate::judge::compare(rule, &mut { answer }, &mut { output }).unwrap();
                    // No verified problem has such an answer.
                    if ours
                        .as_ref()
                        .is_some_and(|difference| difference.blames_answer)
                    {
                        continue;
                    }
                    let shipped = Command::new(folder.path().join("a.out"))
                        .args(["answer", "output", "answer", &argument(index)])
                        .current_dir(&folder)
                        .output();
                    assert_eq!(
                        shipped.unwrap().status.code(),
                        Some(ours.is_some().into()),
                        "{rule:?}: answer {}, output {}",
                        answer.escape_ascii(),
                        output.escape_ascii()
                    );
                }
            }
        }
    }
}
