//! Reads the user's working copy on Polygon into parts. Files and tests are only hashed.

use std::collections::BTreeSet;

use serde_json::Value;

use super::api::Server;
use super::parts::{Hasher, Part, Parts, Setting, Settings, testset, texts};
use crate::diagnostic::Diagnostic;
use crate::formats::polygon::sections;
use crate::units::show_number;
use crate::upload::Event;
use crate::upload::http::{Field, items, text};

/// Settings from the `pairs` of a parameter's name and the key that an answer has for it.
fn settings_of(object: &Value, pairs: &[(&'static str, &str)]) -> Settings {
    let setting = |&(name, key): &(&'static str, &str)| (name, Setting::text(text(&object[key])));
    pairs.iter().map(setting).collect()
}

fn names(list: &Value) -> Vec<String> {
    items(list).iter().map(text).collect()
}

impl Server<'_> {
    pub(super) fn read(&self, id: &str) -> Result<Parts, Diagnostic> {
        let mut parts = Parts::new();
        let info = [
            "inputFile",
            "outputFile",
            "interactive",
            "timeLimit",
            "memoryLimit",
            "wellFormed",
            "skipDuplicatedTestsValidation",
        ];
        let answer = self.call("problem.info", id, &[])?;
        parts.insert(
            Part::Info,
            settings_of(&answer, &info.map(|name| (name, name))),
        );
        self.read_programs(id, &mut parts)?;
        self.read_tests(id, &mut parts)?;
        self.read_self_tests(id, &mut parts)?;
        self.read_statements(id, &mut parts)?;
        Ok(parts)
    }

    fn hash(&self, method: &str, id: &str, fields: &[Field]) -> Result<Setting, Diagnostic> {
        let hasher = self.fetch(method, id, fields, || Ok(Hasher::default()))?;
        Ok(hasher.finish())
    }

    /// Adds a file, which `method` shows when it is named as it is for saving.
    fn add_file(
        &self,
        id: &str,
        method: &str,
        (part, mut settings): (Part, Settings),
        parts: &mut Parts,
    ) -> Result<(), Diagnostic> {
        self.tell(Event::Working(format!("comparing {part}")));
        settings.insert("file", self.hash(method, id, &part.saved_by().1)?);
        parts.insert(part, settings);
        Ok(())
    }

    fn read_programs(&self, id: &str, parts: &mut Parts) -> Result<(), Diagnostic> {
        let files = self.call("problem.files", id, &[])?;
        for kind in ["resource", "source", "aux"] {
            for file in items(&files[format!("{kind}Files")]) {
                let grader = &file["resourceAdvancedProperties"];
                let settings = texts(&[
                    ("sourceType", &text(&file["sourceType"])),
                    ("forTypes", &text(&grader["forTypes"])),
                    ("stages", &names(&grader["stages"]).join(";")),
                    ("assets", &names(&grader["assets"]).join(";")),
                ]);
                let part = Part::File(kind, text(&file["name"]));
                self.add_file(id, "problem.viewFile", (part, settings), parts)?;
            }
        }
        for solution in items(&self.call("problem.solutions", id, &[])?) {
            let settings = settings_of(solution, &[("sourceType", "sourceType"), ("tag", "tag")]);
            let part = Part::Solution(text(&solution["name"]));
            self.add_file(id, "problem.viewSolution", (part, settings), parts)?;
        }
        let is_interactive = parts[&Part::Info]["interactive"] == Setting::text(true);
        let mut roles = vec![(Part::Checker, "checker"), (Part::Validator, "validator")];
        if is_interactive {
            roles.push((Part::Interactor, "interactor"));
        }
        for (part, role) in roles {
            let name = text(&self.call(&format!("problem.{role}"), id, &[])?);
            if !name.is_empty() {
                parts.insert(part, texts(&[(role, &name)]));
            }
        }
        Ok(())
    }

    pub(super) fn list_tests(&self, id: &str) -> Result<Value, Diagnostic> {
        self.call(
            "problem.tests",
            id,
            &[testset(), Field::new("noInputs", "true")],
        )
    }

    /// The input of a test, which Polygon generates if it has to.
    pub(super) fn input(&self, id: &str, index: u64) -> Result<Setting, Diagnostic> {
        self.tell(Event::Working(format!("comparing test {index}")));
        let fields = [testset(), Field::new("testIndex", index.to_string())];
        self.hash("problem.testInput", id, &fields)
    }

    fn read_tests(&self, id: &str, parts: &mut Parts) -> Result<(), Diagnostic> {
        let tests = self.list_tests(id)?;
        for test in items(&tests) {
            let mut settings = settings_of(
                test,
                &[
                    ("testDescription", "description"),
                    ("testUseInStatements", "useInStatements"),
                    ("testInputForStatements", "inputForStatement"),
                    ("testOutputForStatements", "outputForStatement"),
                    ("testGroup", "group"),
                ],
            );
            let is_verified = test["verifyInputOutputForStatements"] == true;
            settings.insert("verifyInputOutputForStatements", Setting::text(is_verified));
            if let Some(points) = test["points"].as_f64() {
                settings.insert("testPoints", Setting::text(show_number(points, 2)));
            }
            let index = test["index"].as_u64().unwrap_or(0);
            if test["manual"] == true {
                settings.insert("testInput", self.input(id, index)?);
                parts.insert(Part::StoredTest(index), settings);
            } else {
                parts.insert(Part::GeneratedTest(index), settings);
            }
        }
        let script = self.fetch("problem.script", id, &[testset()], || Ok(Vec::new()))?;
        if !script.trim_ascii().is_empty() {
            let script = String::from_utf8_lossy(&script);
            parts.insert(Part::Script, texts(&[("source", &script)]));
        }
        // No method tells whether these are switched on, but the tests do.
        let is_used = |key: &str| items(&tests).iter().any(|test| !test[key].is_null());
        parts.insert(Part::UsesGroups, texts(&[("enable", &is_used("group"))]));
        parts.insert(Part::UsesPoints, texts(&[("enable", &is_used("points"))]));
        if is_used("group") {
            for group in items(&self.call("problem.viewTestGroup", id, &[testset()])?) {
                let policies = ["pointsPolicy", "feedbackPolicy"].map(|name| (name, name));
                let mut settings = settings_of(group, &policies);
                let required = BTreeSet::from_iter(names(&group["dependencies"]));
                settings.insert(
                    "dependencies",
                    Setting::text(Vec::from_iter(required).join(",")),
                );
                parts.insert(Part::Group(text(&group["name"])), settings);
            }
        }
        Ok(())
    }

    fn read_self_tests(&self, id: &str, parts: &mut Parts) -> Result<(), Diagnostic> {
        let kinds = [
            (
                "problem.validatorTests",
                Part::ValidatorTest as fn(u64) -> Part,
            ),
            ("problem.checkerTests", Part::CheckerTest),
        ];
        for (method, part) in kinds {
            for test in items(&self.call(method, id, &[])?) {
                let mut settings = settings_of(test, &[("testVerdict", "expectedVerdict")]);
                for (name, key) in [
                    ("testInput", "input"),
                    ("testOutput", "output"),
                    ("testAnswer", "answer"),
                ] {
                    settings.insert(name, Setting::of(&text(&test[key]).into())?);
                }
                parts.insert(part(test["index"].as_u64().unwrap_or(0)), settings);
            }
        }
        Ok(())
    }

    fn read_statements(&self, id: &str, parts: &mut Parts) -> Result<(), Diagnostic> {
        let statements = self.call("problem.statements", id, &[])?;
        for (language, statement) in statements.as_object().into_iter().flatten() {
            let pairs: Vec<_> = sections().map(|name| (name, name)).collect();
            let mut settings = settings_of(statement, &pairs);
            let encoding = text(&statement["encoding"]).to_ascii_uppercase();
            settings.insert("encoding", Setting::text(encoding));
            parts.insert(Part::Statement(language.clone()), settings);
        }
        for file in items(&self.call("problem.statementResources", id, &[])?) {
            let picture = (Part::Picture(text(&file["name"])), Settings::new());
            self.add_file(id, "problem.viewStatementResource", picture, parts)?;
        }
        Ok(())
    }
}
