//! Polygon, as the docs of its API describe it, with room for one problem. It runs no program: every
//! generator prints its arguments.

use std::collections::BTreeMap;
use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};
use sha2::{Digest, Sha512};

use crate::mock::{Answer, Judge, Request, json};

pub const KEY: &str = "key-0123";
pub const SECRET: &str = "secret-4567";

type Fields = BTreeMap<String, String>;
type Done = Result<Value, String>;

#[derive(Default)]
pub struct Polygon {
    pub name: Option<String>,
    /// `None` for `OWNER`.
    pub access: Option<&'static str>,
    pub revision: u64,
    pub copy: WorkingCopy,
    pub committed: WorkingCopy,
    /// The revision and state of each.
    pub packages: Vec<(u64, &'static str)>,
    pub zip: Vec<u8>,
    /// A script line whose generator gives other bytes here.
    pub unrepeatable: Option<&'static str>,
    /// One whose generator fails here.
    pub crashing: Option<&'static str>,
    pub build_fails: bool,
    pub has_conflict: bool,
}

/// Each thing by its kind and its name or number, with the parameters that it was saved with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WorkingCopy(pub BTreeMap<(String, String), Fields>);

impl WorkingCopy {
    pub fn entry(&mut self, kind: &str, name: &str) -> &mut Fields {
        self.0.entry((kind.into(), name.into())).or_default()
    }

    pub fn all(&self, kind: &str) -> Vec<(&str, &Fields)> {
        let own = self.0.iter().filter(|(key, _)| key.0 == kind);
        own.map(|(key, fields)| (&*key.1, fields)).collect()
    }

    pub fn get(&self, kind: &str, name: &str, field: &str) -> Option<&str> {
        Some(self.0.get(&(kind.into(), name.into()))?.get(field)?)
    }

    fn has(&self, kind: &str, name: &str) -> bool {
        self.0.contains_key(&(kind.into(), name.into()))
    }

    fn is_on(&self, switch: &str) -> bool {
        self.get("switch", switch, "enable") == Some("true")
    }

    fn has_group(&self, name: &str) -> bool {
        let tests = self.all("test");
        tests
            .iter()
            .any(|test| test.1.get("testGroup").is_some_and(|own| own == name))
    }

    fn resources(&self) -> Vec<Value> {
        let mut resources = self.list("resource", &[]);
        for (resource, (_, own)) in resources.iter_mut().zip(self.all("resource")) {
            if let Some(types) = own.get("forTypes").filter(|types| !types.is_empty()) {
                resource["resourceAdvancedProperties"] = json!({ "forTypes": types, "stages": [own["stages"]], "assets": [own["assets"]] });
            }
        }
        resources
    }

    /// The things of a kind as objects, with the `keys` of the answer for the parameters.
    fn list(&self, kind: &str, keys: &[(&str, &str)]) -> Vec<Value> {
        let object = |(name, fields): (&str, &Fields)| {
            let mut object = json!({ "name": name, "index": name.parse::<u64>().ok() });
            for (key, field) in keys {
                if let Some(value) = fields.get(*field).filter(|value| !value.is_empty()) {
                    object[key] = json!(value);
                }
            }
            object
        };
        self.all(kind).into_iter().map(object).collect()
    }
}

fn require(holds: bool, complaint: &str) -> Result<(), String> {
    if holds {
        Ok(())
    } else {
        Err(complaint.to_owned())
    }
}

fn check_signature(request: &Request, method: &str) -> Result<(), String> {
    let fields = request.fields();
    require(
        fields["apiKey"] == KEY,
        &format!("apiKey: Incorrect API key {}", fields["apiKey"]),
    )?;
    let now = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap()
        .as_secs();
    require(
        now.abs_diff(fields["time"].parse().unwrap()) <= 300,
        "time: Too far off",
    )?;
    let signed = request.parts.iter().filter(|part| part.name != "apiSig");
    let mut pairs: Vec<_> = signed.map(|part| (&part.name, &part.bytes)).collect();
    pairs.sort();
    let pairs: Vec<Vec<u8>> = pairs
        .iter()
        .map(|(name, value)| [name.as_bytes(), b"=", value].concat())
        .collect();
    let (random, given) = fields["apiSig"].split_at(6);
    let hash = Sha512::new()
        .chain_update(format!("{random}/{method}?"))
        .chain_update(pairs.join(&b'&'))
        .chain_update(format!("#{SECRET}"));
    let hash: String = hash
        .finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    require(hash == given, "apiSig: Incorrect signature")
}

impl Judge for Polygon {
    fn changes_something(request: &Request) -> bool {
        let verbs = [
            "save", "set", "enable", "update", "create", "clear", "delete", "commit", "build",
        ];
        verbs
            .iter()
            .any(|verb| request.path.contains(&format!(".{verb}")))
    }

    fn answer(&mut self, request: &Request) -> Answer {
        assert!(memchr::memmem::find(&request.body, SECRET.as_bytes()).is_none());
        let method = request.path.strip_prefix("/api/").unwrap();
        let mut fields = request.fields();
        // One character for each byte, as a file need not be text.
        if let Some(file) = request.parts.iter().find(|part| part.name == "file") {
            fields.insert(
                "file".into(),
                file.bytes.iter().copied().map(char::from).collect(),
            );
        }
        let id = fields.remove("problemId");
        fields.retain(|name, _| !["apiKey", "apiSig", "time"].contains(&&**name));
        let done = check_signature(request, method).and_then(|()| {
            let is_general = ["problems.list", "problem.create"].contains(&method);
            let is_ours = self.name.is_some() && id.as_deref() == Some("77");
            require(is_general || is_ours, "problemId: Problem not found")?;
            let verb = method.split_once('.').unwrap().1;
            if let Some(file) = self.file(verb, &fields)? {
                return Ok((200, file));
            }
            let result = if Self::changes_something(request) {
                self.change(verb, fields)?
            } else {
                self.view(verb, &fields)?
            };
            Ok(json(200, json!({ "status": "OK", "result": result })))
        });
        done.unwrap_or_else(|comment| json(400, json!({ "status": "FAILED", "comment": comment })))
    }
}

impl Polygon {
    fn problem(&self) -> Value {
        json!({
            "id": 77,
            "name": self.name,
            "accessType": self.access.unwrap_or("OWNER"),
            "revision": self.revision,
            "modified": self.copy != self.committed,
        })
    }

    /// The input of a test, with this Polygon's line ends.
    pub fn input(&self, index: &str) -> Option<String> {
        let Some(line) = self.copy.get("test", index, "line") else {
            return Some(
                self.copy
                    .get("test", index, "testInput")?
                    .replace('\n', "\r\n"),
            );
        };
        if self.crashing.is_some_and(|own| line.starts_with(own)) {
            return None;
        }
        let arguments = line.split_once(' ')?.1.split_once(" >")?.0;
        let is_other = self.unrepeatable.is_some_and(|own| line.starts_with(own));
        Some(format!("{}\r\n", if is_other { "0 0" } else { arguments }))
    }

    /// What the methods give that answer with a bare file.
    fn file(&self, verb: &str, fields: &Fields) -> Result<Option<Vec<u8>>, String> {
        let stored = |kind: &str| {
            self.copy
                .get(kind, &fields["name"], "file")
                .map(String::from)
        };
        let text = match verb {
            "viewFile" => stored(&fields["type"]),
            "viewSolution" => stored("solution"),
            "viewStatementResource" => stored("picture"),
            "script" => Some(
                self.copy
                    .get("script", "", "source")
                    .unwrap_or("")
                    .replace('\n', "\r\n"),
            ),
            "testInput" => self.input(&fields["testIndex"]),
            "package" => {
                let package = self.packages[fields["packageId"].parse::<usize>().unwrap()];
                require(
                    package.1 == "READY" && fields["type"] == "linux",
                    "No such package",
                )?;
                return Ok(Some(self.zip.clone()));
            }
            _ => return Ok(None),
        };
        Ok(Some(
            text.ok_or("Not found")?
                .chars()
                .map(|byte| byte as u8)
                .collect(),
        ))
    }

    fn view(&mut self, verb: &str, fields: &Fields) -> Done {
        let copy = &self.copy;
        let own_tests = [
            ("input", "testInput"),
            ("output", "testOutput"),
            ("answer", "testAnswer"),
            ("expectedVerdict", "testVerdict"),
        ];
        Ok(match verb {
            "list" => {
                let is_asked = fields.get("name") == self.name.as_ref()
                    || fields.get("id").is_some_and(|id| id == "77");
                self.name
                    .iter()
                    .filter(|_| is_asked)
                    .map(|_| self.problem())
                    .collect()
            }
            "info" => {
                let mut info = json!({ "inputFile": "stdin", "outputFile": "stdout", "interactive": false,
                    "wellFormed": true, "skipDuplicatedTestsValidation": false, "timeLimit": 1000, "memoryLimit": 256 });
                for (name, value) in copy.all("info").iter().flat_map(|own| own.1) {
                    info[name] = serde_json::from_str(value).unwrap_or(json!(value));
                }
                info
            }
            "files" => json!({
                "resourceFiles": copy.resources(),
                "sourceFiles": copy.list("source", &[("sourceType", "sourceType")]),
                "auxFiles": copy.list("aux", &[]),
            }),
            "solutions" => copy
                .list("solution", &[("sourceType", "sourceType"), ("tag", "tag")])
                .into(),
            "checker" | "validator" | "interactor" => {
                json!(copy.get("role", "", verb).unwrap_or(""))
            }
            "extraValidators" => json!([]),
            "validatorTests" => copy.list("saveValidatorTest", &own_tests).into(),
            "checkerTests" => copy.list("saveCheckerTest", &own_tests).into(),
            "statementResources" => copy.list("picture", &[]).into(),
            "statements" => json!(BTreeMap::from_iter(copy.all("statement"))),
            "tests" => {
                let keys = [
                    ("description", "testDescription"),
                    ("group", "testGroup"),
                    ("scriptLine", "line"),
                    ("inputForStatement", "testInputForStatements"),
                    ("outputForStatement", "testOutputForStatements"),
                ];
                let mut tests = copy.list("test", &keys);
                for (test, (index, _)) in tests.iter_mut().zip(copy.all("test")) {
                    test["manual"] = json!(test["scriptLine"].is_null());
                    test["useInStatements"] =
                        json!(copy.get("test", index, "testUseInStatements") == Some("true"));
                    if copy.is_on("enablePoints") {
                        test["points"] = json!(
                            copy.get("test", index, "testPoints")
                                .unwrap_or("0")
                                .parse::<f64>()
                                .unwrap()
                        );
                    }
                }
                tests.into()
            }
            "viewTestGroup" => {
                require(copy.is_on("enableGroups"), "testset: Groups are disabled")?;
                let mut groups = copy.list(
                    "group",
                    &["pointsPolicy", "feedbackPolicy"].map(|key| (key, key)),
                );
                for (group, (name, _)) in groups.iter_mut().zip(copy.all("group")) {
                    group["dependencies"] = copy
                        .get("group", name, "dependencies")
                        .unwrap_or("")
                        .split_terminator(',')
                        .collect();
                }
                groups.into()
            }
            "cautions" => {
                json!({ "common": [{ "severity": "SOFT", "message": "The problem has no tags" }] })
            }
            "packages" => {
                let show = |(id, &(revision, state)): (usize, &(u64, &str))| json!({ "id": id, "revision": revision, "state": state, "type": "linux", "comment": "wrong.py got OK" });
                let shown = self.packages.iter().enumerate().map(show).collect();
                for package in self
                    .packages
                    .iter_mut()
                    .filter(|package| package.1 == "RUNNING")
                {
                    package.1 = if self.build_fails { "FAILED" } else { "READY" };
                }
                shown
            }
            _ => return Err("Unknown method".into()),
        })
    }

    fn change(&mut self, verb: &str, fields: Fields) -> Done {
        match verb {
            "create" => {
                require(self.name.is_none(), "name: You already have such problem")?;
                (self.name, self.revision) = (Some(fields["name"].clone()), 1);
                self.copy
                    .entry("resource", "olymp.sty")
                    .insert("file".into(), "%".into());
                return Ok(self.problem());
            }
            "commitChanges" => {
                let commits = self.copy != self.committed && !self.has_conflict;
                if commits {
                    (self.committed, self.revision) = (self.copy.clone(), self.revision + 1);
                }
                return Ok(
                    json!({ "committed": commits, "conflictOccurred": self.has_conflict, "message": "" }),
                );
            }
            "buildPackage" => {
                require(
                    self.copy == self.committed,
                    "problemId: Commit your changes first",
                )?;
                let is_built = |own: &(u64, &str)| own.0 == self.revision && own.1 != "FAILED";
                require(
                    !self.packages.iter().any(is_built),
                    "There is already a package for this revision",
                )?;
                require(
                    fields["full"] == "true",
                    "a standard package has no generated tests",
                )?;
                self.packages.push((self.revision, "RUNNING"));
            }
            _ => edit(&mut self.copy, verb, fields)?,
        }
        let copy = self.copy.clone();
        self.copy
            .0
            .retain(|(kind, name), _| kind != "group" || copy.has_group(name));
        Ok(Value::Null)
    }
}

fn edit(copy: &mut WorkingCopy, verb: &str, mut fields: Fields) -> Result<(), String> {
    let named = ["name", "testIndex", "group"]
        .iter()
        .find_map(|key| fields.get(*key));
    let name = named.cloned().unwrap_or_default();
    let has = |key: &str| fields.contains_key(key);
    let (kind, name) = match verb {
        "updateInfo" => {
            let number = |key: &str, usual| {
                fields
                    .get(key)
                    .map_or(usual, |own| own.parse::<u32>().unwrap())
            };
            let (time, memory) = (number("timeLimit", 1000), number("memoryLimit", 256));
            require(
                (250..=15000).contains(&time) && time % 50 == 0,
                "timeLimit: Illegal value",
            )?;
            require((4..=1024).contains(&memory), "memoryLimit: Illegal value")?;
            ("info".into(), name)
        }
        "saveFile" => {
            require(
                has("file") || copy.has(&fields["type"], &name),
                "file: Required",
            )?;
            let is_grader = fields
                .get("forTypes")
                .is_some_and(|types| !types.is_empty());
            require(
                is_grader == has("stages") && is_grader == has("assets"),
                "forTypes: Only together",
            )?;
            (fields["type"].clone(), name)
        }
        "saveSolution" => {
            require(has("file") || copy.has("solution", &name), "file: Required")?;
            let is_main = |own: &Fields| own.get("tag").is_some_and(|tag| tag == "MA");
            let has_other = copy
                .all("solution")
                .iter()
                .any(|own| own.0 != name && is_main(own.1));
            require(
                !(is_main(&fields) && has_other),
                "tag: There is a main solution already",
            )?;
            ("solution".into(), name)
        }
        "setChecker" | "setValidator" | "setInteractor" => {
            require(
                fields.values().all(|file| copy.has("source", file)),
                "Source file not found",
            )?;
            let is_interactive = copy.get("info", "", "interactive") == Some("true");
            require(
                verb != "setInteractor" || is_interactive,
                "The problem is not interactive",
            )?;
            ("role".into(), name)
        }
        "enableGroups" | "enablePoints" => ("switch".into(), verb.into()),
        "enableTreatPointsFromCheckerAsPercent" => {
            require(
                fields["enable"] == "false" || copy.is_on("enablePoints"),
                "Points are disabled",
            )?;
            ("switch".into(), verb.into())
        }
        "saveTest" => {
            require(
                (1..=1000).contains(&name.parse::<u32>().unwrap()),
                "testIndex: Illegal value",
            )?;
            require(
                has("testInput") || copy.has("test", &name),
                "testInput: Required",
            )?;
            require(
                !has("testInput") || copy.get("test", &name, "line").is_none(),
                "The test is generated",
            )?;
            require(
                !has("testGroup") || copy.is_on("enableGroups"),
                "testGroup: Groups are disabled",
            )?;
            require(
                !has("testPoints") || copy.is_on("enablePoints"),
                "testPoints: Points are disabled",
            )?;
            let decimals = fields
                .get("testPoints")
                .and_then(|points| points.split_once('.'));
            require(
                decimals.is_none_or(|own| own.1.len() <= 2),
                "testPoints: Too many digits",
            )?;
            let is_equal = |own: &(&str, &Fields)| {
                own.0 != name && own.1.get("testInput") == fields.get("testInput")
            };
            let is_unique = !has("testInput") || !copy.all("test").iter().any(is_equal);
            let may_repeat = copy.get("info", "", "skipDuplicatedTestsValidation") == Some("true");
            require(
                is_unique || may_repeat,
                "testInput: Test coincides with another",
            )?;
            if copy.get("info", "", "wellFormed") != Some("false") {
                fields
                    .entry("testInput".into())
                    .and_modify(|input| *input = input.replace("  ", " "));
            }
            ("test".into(), name)
        }
        "deleteTest" => {
            require(
                copy.get("test", &name, "line").is_none(),
                "Some tests can not be deleted.",
            )?;
            return require(
                copy.0.remove(&("test".into(), name)).is_some(),
                "Some tests can not be deleted.",
            );
        }
        "clearScript" => {
            copy.0
                .retain(|key, own| key.0 != "script" && !own.contains_key("line"));
            return Ok(());
        }
        "saveScript" => {
            for line in fields["source"].lines() {
                let (generator, index) = (
                    line.split(' ').next().unwrap(),
                    line.rsplit_once("> ").unwrap().1,
                );
                let is_generator =
                    |own: &(&str, &Fields)| own.0.split('.').next() == Some(generator);
                require(
                    copy.all("source").iter().any(is_generator),
                    "source: Unknown generator",
                )?;
                require(
                    copy.get("test", index, "testInput").is_none(),
                    "source: The index is a manual test's",
                )?;
                copy.entry("test", index).insert("line".into(), line.into());
            }
            ("script".into(), name)
        }
        "saveTestGroup" => {
            let mut named = fields
                .get("dependencies")
                .into_iter()
                .flat_map(|own| own.split_terminator(','));
            require(
                copy.has_group(&name) && named.all(|own| copy.has_group(own)),
                "group: Not found",
            )?;
            ("group".into(), name)
        }
        "saveValidatorTest" | "saveCheckerTest" => {
            let data = ["testInput", "testOutput", "testAnswer"];
            for key in data {
                fields
                    .entry(key.into())
                    .and_modify(|text| *text = text.replace('\n', "\r\n"));
            }
            let is_equal = |own: &(&str, &Fields)| {
                own.0 != name && data.iter().all(|key| own.1.get(*key) == fields.get(*key))
            };
            require(
                !copy.all(verb).iter().any(is_equal),
                "testInput: Test coincides with another",
            )?;
            (verb.into(), name)
        }
        "saveStatement" => {
            require(!name.contains(['\r', '\n']), "name: Must be one line")?;
            ("statement".into(), fields["lang"].clone())
        }
        "saveStatementResource" => ("picture".into(), name),
        _ => return Err("Unknown method".into()),
    };
    copy.entry(&kind, &name).extend(fields);
    Ok(())
}
