//! `[output]`: the kind of task, and how outputs are judged.
//!
//! Keys that contradict each other are errors, and a key that would change nothing is a warning.

use super::{Spec, chosen};
use crate::diagnostic::Diagnostic;
use crate::formats::native::{CHANNELS, COMPARISONS, ORDERS, POINTS, PROTOCOLS};
use crate::problem::{Communication, Comparison, Judging, JuryProgram, Protocol, Spacing, Task};
use crate::typed_toml::Value;

#[derive(Clone, Copy)]
struct Output<'a>(Spec<'a>);

pub fn read(spec: Spec) -> Judging {
    let output = Output(spec);
    let judging = Judging {
        task: output.task(),
        comparison: output.comparison(),
        checker: output.jury("checker"),
        probe: output.get("probe").and_then(Value::boolean).unwrap_or(true),
        passes: output.count("passes", 100),
        points: chosen(output.get("points"), &POINTS),
        input_file: spec.top.find("input.file").and_then(file_name),
        output_file: output.get("file").and_then(file_name),
        ..Judging::default()
    };
    output.check_comparison(&judging.comparison);
    output.check_task(&judging);
    judging
}

pub fn is_output_only(spec: Spec) -> bool {
    Output(spec).get("only").and_then(Value::boolean) == Some(true)
}

impl<'a> Output<'a> {
    fn get(self, key: &str) -> Option<Value<'a>> {
        self.0.top.get("output")?.get(key)
    }

    fn has(self, key: &str) -> bool {
        self.get(key).is_some()
    }

    fn count(self, key: &str, most: u32) -> u32 {
        let count = self
            .get(key)
            .and_then(|value| value.number_in(1.0..=f64::from(most)));
        count.unwrap_or(1.0) as u32
    }

    fn comparison(self) -> Comparison {
        let tolerance = |key| {
            self.get(key)
                .or(self.get("tolerance"))?
                .number_in(0.0..=1e18)
        };
        Comparison {
            spacing: chosen(self.get("compare"), &COMPARISONS),
            ignore_case: self.get("ignore-case").and_then(Value::boolean) == Some(true),
            any_order: chosen(self.get("order"), &ORDERS),
            absolute_tolerance: tolerance("absolute-tolerance"),
            relative_tolerance: tolerance("relative-tolerance"),
            ..Comparison::default()
        }
    }

    fn jury(self, key: &str) -> Option<JuryProgram> {
        let program = self.0.program(self.get(key)?)?;
        let protocol = match Protocol::of_testlib(&program) {
            _ if key == "manager" => Protocol::Cms,
            // That copy of testlib.h can speak nothing else.
            Some(Protocol::Kattis) => Protocol::Kattis,
            Some(implied) if !self.has("protocol") => implied,
            _ => chosen(self.get("protocol"), &PROTOCOLS),
        };
        Some(JuryProgram {
            program,
            protocol,
            args: self.0.top.strings("output.args"),
        })
    }

    fn task(self) -> Task {
        if let Some(manager) = self.jury("manager") {
            let processes = self.count("processes", 64);
            return Task::Communication(Communication {
                manager,
                processes,
                uses_fifos: chosen(self.get("channel"), &CHANNELS),
                passes_index: processes > 1,
            });
        }
        match self.jury("interactor") {
            Some(interactor) => Task::Interactive(interactor),
            None if is_output_only(self.0) => Task::OutputOnly,
            None => Task::Batch,
        }
    }

    fn refuse(self, keys: &[&str], why: &str, help: &str) {
        for key in keys {
            if let Some(value) = self.0.top.find(key) {
                value.report_key(Diagnostic::error(format!("`{}` {why}", value.key())).help(help));
            }
        }
    }

    fn has_no_effect(self, key: &str, reason: &str) {
        if let Some(value) = self.get(key) {
            let warning = Diagnostic::warning(format!("`{key}` has no effect {reason}"));
            value.report_key(warning.help("remove it"));
        }
    }

    fn check_comparison(self, comparison: &Comparison) {
        if self.has("checker") || self.has("interactor") || self.has("manager") {
            for (key, is_set) in [
                ("compare", comparison.spacing != Spacing::Tokens),
                ("ignore-case", comparison.ignore_case),
                ("order", comparison.any_order),
            ] {
                if is_set {
                    self.has_no_effect(key, "beside a checker or an interactor");
                }
            }
            return;
        }
        if chosen(self.get("protocol"), &PROTOCOLS) != Protocol::Kattis {
            self.has_no_effect("protocol", "without a checker or an interactor");
        }
        self.refuse(
            &["output.args", "output.passes", "output.points"],
            "needs a checker or an interactor",
            "add `checker = \"FILE\"`, or remove this key",
        );
        if comparison.any_order && comparison.has_tolerance() {
            self.refuse(
                &["output.order"],
                "cannot be \"any\" beside a tolerance",
                "write a checker, which can say which numbers belong together",
            );
        }
        if comparison.any_order && comparison.spacing == Spacing::Exact {
            self.refuse(
                &["output.order"],
                "cannot be \"any\" beside `compare = \"exact\"`",
                "compare \"tokens\" or \"lines\"",
            );
        }
    }

    fn check_task(self, judging: &Judging) {
        const FILES: &[&str] = &["output.file", "input.file"];
        if !self.has("manager") {
            self.refuse(
                &["output.processes", "output.channel"],
                "needs a manager",
                "add `manager = \"FILE\"`, or remove this key",
            );
        }
        if is_output_only(self.0) {
            let keys = [
                "output.interactor",
                "output.manager",
                "output.passes",
                "grader",
            ];
            self.refuse(
                &keys,
                "cannot be used in an output-only task",
                "remove it, or `only`",
            );
            self.refuse(FILES, "cannot be used in an output-only task", "remove it");
        }
        let checker = judging.checker.as_ref().map(|checker| checker.protocol);
        match &judging.task {
            Task::Communication(_) => {
                let keys = ["output.interactor", "output.passes", "grader.output-header"];
                self.refuse(
                    &keys,
                    "cannot be used with a manager",
                    "remove it: the manager judges",
                );
                self.refuse(
                    FILES,
                    "cannot be used with a manager",
                    "remove it: solutions talk to the manager",
                );
            }
            Task::Interactive(interactor) => {
                self.refuse(
                    FILES,
                    "cannot be used with an interactor",
                    "remove it: solutions talk on stdin and stdout",
                );
                let headers = ["grader.input-header", "grader.output-header"];
                self.refuse(
                    &headers,
                    "cannot be used with an interactor",
                    "remove it: solutions never see the test",
                );
                match interactor.protocol {
                    Protocol::Testlib => {}
                    Protocol::Kattis => self.refuse(
                        &["output.checker"],
                        "cannot follow a Kattis interactor",
                        "let the interactor judge, or use `protocol = \"testlib\"` and the stock testlib.h",
                    ),
                    Protocol::Cms => self.refuse(&["output.interactor"], "cannot speak the CMS protocol", "write `manager` in its place"),
                }
            }
            Task::Batch | Task::OutputOnly
                if checker.is_some_and(|own| own != Protocol::Kattis)
                    && !self.has("interactor") =>
            {
                self.refuse(
                    &["output.passes"],
                    "needs an interactor in the testlib protocol",
                    "add one, or use the Kattis protocol",
                );
            }
            Task::Batch | Task::OutputOnly => {}
        }
    }
}

fn file_name(value: Value) -> Option<String> {
    let name = value.text()?;
    if name.is_empty() || name.starts_with('.') || name.contains(['/', '\\', '\0']) {
        value.fail(
            format!("`{name}` is not a plain file name"),
            "use a name such as \"input.txt\"",
        );
    }
    Some(name.to_owned())
}
