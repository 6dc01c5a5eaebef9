//! Reads an exported Polygon package into the parts that the API saves. The export alone decides
//! what the problem looks like there.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;

use super::parts::{Part, Setting, Settings, has, texts};
use super::wanted::{Test, Wanted, is_repeat};
use crate::diagnostic::Diagnostic;
use crate::export::{Body, Package};
use crate::formats::polygon::{Tag, sections};
use crate::read::xml::Element;
use crate::units::{MIB, show_number};
use crate::upload::http::{items, text};

struct Reader<'a> {
    files: BTreeMap<&'a str, &'a Body>,
    wanted: Wanted,
}

pub fn read(package: &Package) -> Result<Wanted, Diagnostic> {
    let mut reader = Reader {
        files: package
            .files()
            .map(|(path, entry)| (path, &entry.body))
            .collect(),
        wanted: Wanted::default(),
    };
    let root = Element::parse(Path::new("problem.xml"), &reader.text("problem.xml")?)?;
    let judging = root.require("judging")?;
    if judging.get("run-count").is_some_and(|count| count != "1") {
        let error = Diagnostic::error("it has several passes, which the API cannot set");
        return Err(error.help("export it, and enter it on Polygon's site"));
    }
    reader.programs(&root)?;
    reader.self_tests(&root)?;
    let examples = reader.statements(&root)?;
    let examples = package.examples.iter().map(String::as_str).zip(examples);
    reader.tests(judging.require("testset")?, examples.collect())?;
    reader.info(&root)?;
    Ok(reader.wanted)
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn attribute<'a>(element: &'a Element, name: &str) -> &'a str {
    element.get(name).unwrap_or("")
}

/// A word of `problem.xml` as the API spells it.
fn constant(word: &str) -> String {
    word.to_ascii_uppercase().replace('-', "_")
}

/// The path that the pattern called `name` gives a test.
fn path_of(testset: &Element, name: &str, index: usize) -> Result<String, Diagnostic> {
    let pattern = testset.require(&format!("{name}-path-pattern"))?.text();
    Ok(pattern.replace("%02d", &format!("{index:02}")))
}

impl Reader<'_> {
    fn body(&self, path: &str) -> Result<&Body, Diagnostic> {
        let missing = || Diagnostic::error(format!("the package lacks {path}"));
        self.files.get(path).copied().ok_or_else(missing)
    }

    fn bytes(&self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        let mut bytes = Vec::new();
        self.body(path)?.copy_to(&mut bytes)?;
        Ok(bytes)
    }

    fn text(&self, path: &str) -> Result<String, Diagnostic> {
        Ok(String::from_utf8_lossy(&self.bytes(path)?).into_owned())
    }

    /// Adds the file at `path` as `part`, which is known by the file's name alone.
    fn add_file(
        &mut self,
        part: impl Fn(String) -> Part,
        path: &str,
        mut settings: Settings,
    ) -> Result<(), Diagnostic> {
        let part = part(file_name(path).to_owned());
        settings.insert("file", Setting::of(self.body(path)?)?);
        let earlier = self.wanted.fixed.insert(part.clone(), settings.clone());
        if earlier.is_some_and(|earlier| earlier != settings) {
            let error = Diagnostic::error(format!("two different files would be the {part}"));
            return Err(error.help("rename one of them"));
        }
        Ok(())
    }

    fn programs(&mut self, root: &Element) -> Result<(), Diagnostic> {
        for file in root.all("files/resources/file") {
            let names = |path| {
                let names = file.all(path).into_iter();
                let names = names.map(|own| constant(attribute(own, "name")));
                names.collect::<Vec<_>>().join(";")
            };
            let settings = match file.get("for-types") {
                None => texts(&[("forTypes", &"")]),
                Some(types) => texts(&[
                    ("forTypes", &types),
                    ("stages", &names("stages/stage")),
                    ("assets", &names("assets/asset")),
                ]),
            };
            let part = |name| Part::File("resource", name);
            self.add_file(part, attribute(file, "path"), settings)?;
        }
        for file in root.all("files/attachments/file") {
            let path = attribute(file, "path");
            self.add_file(|name| Part::File("aux", name), path, Settings::new())?;
            let chore = format!("publish the aux file {} as a material", file_name(path));
            self.wanted.chores.push(chore);
        }
        for source in root.all("files/executables/executable/source") {
            let settings = texts(&[("sourceType", &attribute(source, "type"))]);
            let part = |name| Part::File("source", name);
            self.add_file(part, attribute(source, "path"), settings)?;
        }
        for (part, name, path) in [
            (Part::Checker, "checker", "assets/checker/source"),
            (
                Part::Validator,
                "validator",
                "assets/validators/validator/source",
            ),
            (Part::Interactor, "interactor", "assets/interactor/source"),
        ] {
            if let Some(source) = root.find(path) {
                let file = file_name(attribute(source, "path"));
                self.wanted.fixed.insert(part, texts(&[(name, &file)]));
            }
        }
        for solution in root.all("assets/solutions/solution") {
            let source = solution.require("source")?;
            let word = attribute(solution, "tag");
            let Some(Tag { code, .. }) = Tag::named(word) else {
                return Err(Diagnostic::error(format!("the API has no tag `{word}`")));
            };
            let settings = texts(&[("sourceType", &attribute(source, "type")), ("tag", &code)]);
            self.add_file(Part::Solution, attribute(source, "path"), settings)?;
        }
        Ok(())
    }

    fn self_tests(&mut self, root: &Element) -> Result<(), Diagnostic> {
        let data = [
            ("testInput", "input"),
            ("testOutput", "output"),
            ("testAnswer", "answer"),
        ];
        let validator = root.find("assets/validators/validator/testset");
        self.wanted.validator_tests = self.self_tests_in(validator, &data[..1])?;
        self.wanted.checker_tests =
            self.self_tests_in(root.find("assets/checker/testset"), &data)?;
        Ok(())
    }

    fn self_tests_in(
        &self,
        testset: Option<&Element>,
        data: &[(&'static str, &str)],
    ) -> Result<Vec<Settings>, Diagnostic> {
        let mut tests: Vec<Settings> = Vec::new();
        let Some(testset) = testset else {
            return Ok(tests);
        };
        for (index, test) in (1..).zip(testset.all("tests/test")) {
            let mut settings = texts(&[("testVerdict", &constant(attribute(test, "verdict")))]);
            // Polygon keeps these as text, with its own line ends. A test of other bytes would
            // lose its point there.
            let mut survives = true;
            for (name, pattern) in data {
                let bytes = self.bytes(&path_of(testset, pattern, index)?)?;
                survives = survives && !bytes.contains(&b'\r') && str::from_utf8(&bytes).is_ok();
                settings.insert(name, Setting::of(&bytes.into())?);
            }
            if survives && !tests.iter().any(|other| is_repeat(&settings, other)) {
                tests.push(settings);
            }
        }
        Ok(tests)
    }

    /// Gives the input and the output of each sample as the statement shows them.
    fn statements(&mut self, root: &Element) -> Result<Vec<[String; 2]>, Diagnostic> {
        let mut examples = Vec::new();
        let mut titles = BTreeMap::new();
        for name in root.all("names/name") {
            titles.insert(attribute(name, "language"), attribute(name, "value"));
        }
        for (language, title) in titles {
            let json = format!("statements/{language}/problem-properties.json");
            if !self.files.contains_key(json.as_str()) {
                let chore = format!("enter the statement in {language}, as the API takes only TeX");
                self.wanted.chores.push(chore);
                continue;
            }
            let properties: serde_json::Value =
                serde_json::from_slice(&self.bytes(&json)?).map_err(io::Error::from)?;
            let mut settings = texts(&[("encoding", &"UTF-8")]);
            for name in sections() {
                settings.insert(name, Setting::text(text(&properties[name])));
            }
            if has(&settings, "name", &Setting::text("")) {
                settings.insert("name", Setting::text(title));
            }
            let part = Part::Statement(language.to_owned());
            self.wanted.fixed.insert(part, settings);
            let shown =
                |sample: &serde_json::Value| ["input", "output"].map(|side| text(&sample[side]));
            examples = items(&properties["sampleTests"])
                .iter()
                .map(shown)
                .collect();

            let folder = format!("statement-sections/{language}/");
            for path in Vec::from_iter(self.files.keys().copied()) {
                if let Some(name) = path.strip_prefix(&folder)
                    && !sections().any(|own| name == format!("{own}.tex"))
                    && !is_example(name)
                {
                    self.add_file(Part::Picture, path, Settings::new())?;
                }
            }
        }
        Ok(examples)
    }

    /// `examples` are by the name of their sample, which is the description of its test.
    fn tests(
        &mut self,
        testset: &Element,
        mut examples: BTreeMap<&str, [String; 2]>,
    ) -> Result<(), Diagnostic> {
        let mut commands = BTreeSet::new();
        let all = testset.all("tests/test");
        for (index, test) in (1..).zip(&all) {
            let input = Setting::of(self.body(&path_of(testset, "input", index)?)?)?;
            let mut shown = <[String; 2]>::default();
            if test.is("sample") {
                shown = examples
                    .remove(attribute(test, "description"))
                    .unwrap_or_default();
                if Setting::of(&shown[0].as_str().into())? == input {
                    shown[0].clear();
                }
            }
            let mut settings = texts(&[
                ("testDescription", &attribute(test, "description")),
                ("testUseInStatements", &test.is("sample")),
                ("testInputForStatements", &shown[0]),
                ("testOutputForStatements", &shown[1]),
            ]);
            if test.is("sample") {
                // Polygon would judge the shown text, and that of a dialogue is no input.
                settings.insert("verifyInputOutputForStatements", Setting::text(false));
            }
            if let Some(group) = test.get("group") {
                settings.insert("testGroup", Setting::text(group));
            }
            if let Some(points) = test.get("points") {
                let points = show_number(test.number(points)?, 2);
                settings.insert("testPoints", Setting::text(points));
            }
            // A script may hold each command only once.
            let command = test.get("cmd").filter(|command| commands.insert(*command));
            self.wanted.tests.push(Test {
                input,
                command: command.map(str::to_owned),
                settings,
            });
        }
        for name in examples.keys() {
            let chore = format!("put the example {name} in the statement, as no test shows it");
            self.wanted.chores.push(chore);
        }
        for (part, name) in [(Part::UsesGroups, "group"), (Part::UsesPoints, "points")] {
            let is_used = all.iter().any(|test| test.get(name).is_some());
            self.wanted
                .fixed
                .insert(part, texts(&[("enable", &is_used)]));
        }
        for group in testset.all("groups/group") {
            let required = group.all("dependencies/dependency").into_iter();
            let required: BTreeSet<&str> = required.map(|own| attribute(own, "group")).collect();
            let settings = texts(&[
                ("pointsPolicy", &constant(attribute(group, "points-policy"))),
                (
                    "feedbackPolicy",
                    &constant(attribute(group, "feedback-policy")),
                ),
                ("dependencies", &Vec::from_iter(required).join(",")),
            ]);
            let part = Part::Group(attribute(group, "name").to_owned());
            self.wanted.fixed.insert(part, settings);
        }
        Ok(())
    }

    fn info(&mut self, root: &Element) -> Result<(), Diagnostic> {
        let judging = root.require("judging")?;
        let memory = judging.require("testset/memory-limit")?;
        let memory = memory.number(memory.text())? / MIB as f64;
        // Polygon tidies the spaces of tests that it is told are well-formed.
        let mut is_well_formed = true;
        for test in &self.wanted.tests {
            is_well_formed = is_well_formed && is_tidy(&test.input.body)?;
        }
        let settings = texts(&[
            ("inputFile", &judging.get("input-file").unwrap_or("stdin")),
            (
                "outputFile",
                &judging.get("output-file").unwrap_or("stdout"),
            ),
            ("interactive", &root.find("assets/interactor").is_some()),
            ("timeLimit", &judging.require("testset/time-limit")?.text()),
            ("memoryLimit", &memory),
            ("wellFormed", &is_well_formed),
            // While tests change places, two are equal for a moment.
            ("skipDuplicatedTestsValidation", &true),
        ]);
        self.wanted.fixed.insert(Part::Info, settings);
        if judging
            .all("testset/tests/test")
            .iter()
            .any(|test| test.get("points").is_some())
        {
            self.wanted.gives_percent = Some(judging.is("treat-points-from-checker-as-percent"));
        }
        Ok(())
    }
}

/// Whether this is `example.01` or `example.01.a`.
fn is_example(name: &str) -> bool {
    let number = name
        .strip_prefix("example.")
        .map(|rest| rest.trim_end_matches(".a"));
    number.is_some_and(|number| number.parse::<u32>().is_ok())
}

/// Whether text is words with single spaces between them, in whole lines, none empty.
fn is_tidy(text: &Body) -> io::Result<bool> {
    let (mut last, mut is_regular) = (0_u8, true);
    text.for_each_block(|bytes| {
        for &byte in bytes {
            if !(byte.is_ascii_graphic() || (last.is_ascii_graphic() && b" \n".contains(&byte))) {
                is_regular = false;
            }
            last = byte;
        }
    })?;
    Ok(is_regular && last == b'\n')
}
