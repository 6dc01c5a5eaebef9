//! DOMjudge 8.3, 9.0 and 10, as their API controllers and their importer behave. It runs no program:
//! a test says what each solution gets.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use base64::Engine as _;
use serde_json::{Value, json};

use crate::mock::{Answer, Judge, Request, json};

pub const PASSWORD: &str = "correct-horse";

#[derive(Default)]
pub struct Domjudge {
    pub major: u32,
    pub contests: Vec<Contest>,
    pub problems: Vec<Problem>,
    pub submissions: Vec<Submission>,
    pub is_admin: bool,
    pub has_team: bool,
    pub needs_verification: bool,
    /// The verdict and time on each test, by a file's name. Others pass every test at once.
    pub results: BTreeMap<&'static str, Vec<(&'static str, f64)>>,
    pub score: &'static str,
    /// What each import says beyond the usual, by its level.
    pub message: Option<(&'static str, String)>,
    imports: usize,
    polls: usize,
}

#[derive(Default)]
pub struct Contest {
    pub name: &'static str,
    pub is_public: bool,
    pub has_started: bool,
    pub has_ended: bool,
    pub is_locked: bool,
    pub links: Vec<Link>,
}

#[derive(Debug, PartialEq)]
pub struct Link {
    pub problem: usize,
    pub letter: String,
    pub allows_submit: bool,
}

#[derive(Default)]
pub struct Problem {
    pub name: String,
    pub files: BTreeMap<String, String>,
    /// Each test's name and data, with the import whose groups it belongs to.
    pub tests: Vec<(String, usize)>,
    pub last_import: usize,
}

pub struct Submission {
    pub problem: usize,
    pub file: String,
}

fn error(status: u16, message: &str) -> Answer {
    json(status, json!({ "code": status, "message": message }))
}

fn refused_import(reason: &str) -> Answer {
    error(
        400,
        &json!({ "info": [], "warning": [], "danger": [reason] }).to_string(),
    )
}

impl Judge for Domjudge {
    fn changes_something(request: &Request) -> bool {
        request.method != "GET"
    }

    fn answer(&mut self, request: &Request) -> Answer {
        let Some(path) = request.path.strip_prefix("/domjudge/api/v4/") else {
            return (404, b"<html>Not Found</html>".to_vec());
        };
        let token = base64::engine::general_purpose::STANDARD.encode(format!("jury:{PASSWORD}"));
        let path: Vec<&str> = path.split('/').collect();
        match &request.authorization {
            Some(given) if *given == format!("Basic {token}") => {}
            Some(given) => return error(401, &format!("Unauthorized: {given}")),
            None => {
                return match (&path[..], path.get(1).and_then(|id| self.contest(id))) {
                    (["contests", _, "problems"], Some(at)) if self.contests[at].is_public => {
                        json(200, json!([]))
                    }
                    _ => error(404, "Contest not found"),
                };
            }
        }
        // From 9.0, a contest that is not active yet is left out unless it is asked for.
        let is_shown = |contest: &Contest| {
            self.major == 8 || contest.has_started || request.query == "onlyActive=false"
        };
        let value = match path[..] {
            ["info"] => {
                let version = if self.major == 8 {
                    "8.3.1".into()
                } else {
                    format!("{}.0.0DEV/1a2b", self.major)
                };
                json!({ "version": "2023-06", "domjudge": { "version": version } })
            }
            ["user"] => json!({
                "roles": [if self.is_admin { "admin" } else { "jury" }],
                "team_id": self.has_team.then_some("testers"),
            }),
            ["config"] => {
                json!({ "verification_required": self.needs_verification, "lazy_eval_results": 1 })
            }
            ["contests"] => {
                let shown = self
                    .contests
                    .iter()
                    .enumerate()
                    .filter(|own| is_shown(own.1));
                shown
                    .map(|(at, own)| json!({ "id": self.id(at, own.name), "shortname": own.name }))
                    .collect()
            }
            ["contests", id, ref rest @ ..] => match self.contest(id) {
                Some(at) if rest != ["state"] || is_shown(&self.contests[at]) => {
                    return self.in_contest(at, rest, request);
                }
                _ => return error(404, "Contest not found"),
            },
            _ => return error(404, "No route found"),
        };
        json(200, value)
    }
}

impl Domjudge {
    /// With one contest, `final`, that is private and has not started.
    pub fn new(major: u32) -> Domjudge {
        Domjudge {
            major,
            contests: vec![Contest {
                name: "final",
                ..Contest::default()
            }],
            is_admin: true,
            has_team: true,
            ..Domjudge::default()
        }
    }

    /// Each problem of the first contest as `LETTER name`, with `hidden` where it is.
    pub fn letters(&self) -> Vec<String> {
        let show = |link: &Link| {
            let hidden = if link.allows_submit { "" } else { " hidden" };
            format!(
                "{} {}{hidden}",
                link.letter, self.problems[link.problem].name
            )
        };
        let mut letters: Vec<String> = self.contests[0].links.iter().map(show).collect();
        letters.sort();
        letters
    }

    fn id(&self, index: usize, name: &str) -> String {
        if self.major == 8 {
            (index + 1).to_string()
        } else {
            name.to_owned()
        }
    }

    fn problem_id(&self, index: usize) -> String {
        self.id(index, &self.problems[index].name)
    }

    fn contest(&self, id: &str) -> Option<usize> {
        (0..self.contests.len()).find(|&at| self.id(at, self.contests[at].name) == id)
    }

    fn problem(&self, id: &str) -> Option<usize> {
        (0..self.problems.len()).find(|&at| self.problem_id(at) == id)
    }

    fn in_contest(&mut self, at: usize, path: &[&str], request: &Request) -> Answer {
        let contest = &self.contests[at];
        if request.method != "GET" && path[0] == "problems" && contest.is_locked {
            return error(403, "Contest is locked");
        }
        let time = |has_come: bool| has_come.then_some("2027-03-01T10:00:00.000+01:00");
        let value = match (&*request.method, path) {
            ("GET", ["state"]) => {
                json!({ "started": time(contest.has_started), "ended": time(contest.has_ended) })
            }
            ("GET", ["problems"]) => {
                let listed = contest.links.iter().filter(|link| link.allows_submit);
                let show = |link: &Link| {
                    let mut shown =
                        json!({ "id": self.problem_id(link.problem), "label": link.letter });
                    if self.major == 8 {
                        shown["externalid"] = json!(self.problems[link.problem].name);
                    }
                    shown
                };
                listed.map(show).collect()
            }
            ("POST", ["problems"]) => return self.import(at, request),
            (_, ["problems", id]) => return self.relink(at, id, request),
            ("GET", ["languages"]) => json!([
                { "id": "c", "extensions": ["c"], "entry_point_required": false },
                { "id": "python2", "extensions": ["py2", "py"], "entry_point_required": true },
                { "id": "python3", "extensions": ["py"], "entry_point_required": true },
            ]),
            ("POST", ["submissions"]) => return self.submit(at, request),
            ("GET", ["submissions"]) => (0..self.submissions.len())
                .map(|own| self.submission(own))
                .collect(),
            ("GET", ["judgements"]) => {
                self.polls += 1;
                let judgement = |own: usize| {
                    let verdict = self.runs(own).last().unwrap().0;
                    json!({
                        "id": (own + 500).to_string(),
                        "submission_id": format!("dj-{own}"),
                        "judgement_type_id": self.polls.is_multiple_of(2).then_some(verdict),
                        "score": self.score,
                    })
                };
                (0..self.submissions.len()).map(judgement).collect()
            }
            ("GET", ["runs"]) => {
                let id: usize = request
                    .query
                    .strip_prefix("judging_id=")
                    .unwrap()
                    .parse()
                    .unwrap();
                let run = |(ordinal, (verdict, time))| json!({ "ordinal": ordinal, "judgement_type_id": verdict, "run_time": time });
                (1..).zip(self.runs(id - 500)).map(run).collect()
            }
            _ => return error(404, "No route found"),
        };
        json(200, value)
    }

    fn runs(&self, submission: usize) -> Vec<(&'static str, f64)> {
        let Submission { problem, file } = &self.submissions[submission];
        let passing = vec![("AC", 0.01); self.problems[*problem].tests.len()];
        self.results.get(&**file).cloned().unwrap_or(passing)
    }

    fn submission(&self, index: usize) -> Value {
        let problem = self.problem_id(self.submissions[index].problem);
        json!({ "id": format!("dj-{index}"), "problem_id": problem, "team_id": "testers" })
    }

    fn submit(&mut self, at: usize, request: &Request) -> Answer {
        let fields = request.fields();
        let problem = self.problem(&fields["problem"]);
        let is_open = |link: &Link| Some(link.problem) == problem && link.allows_submit;
        if !self.has_team || !self.contests[at].links.iter().any(is_open) {
            return error(400, "Problem not found or not submittable.");
        }
        if fields["language"] == "python2"
            || (fields["language"] == "python3") != fields.contains_key("entry_point")
        {
            return error(400, "Wrong language or entry point.");
        }
        let code = request
            .parts
            .iter()
            .find(|part| part.name == "code[]")
            .unwrap();
        self.submissions.push(Submission {
            problem: problem.unwrap(),
            file: code.file_name.clone().unwrap(),
        });
        json(200, self.submission(self.submissions.len() - 1))
    }

    fn relink(&mut self, at: usize, id: &str, request: &Request) -> Answer {
        let Some(problem) = self.problem(id) else {
            return error(404, "Object not found");
        };
        let links = &mut self.contests[at].links;
        match (
            &*request.method,
            links.iter().position(|link| link.problem == problem),
        ) {
            ("DELETE", None) => error(404, "Object not found"),
            ("DELETE", Some(position)) => {
                links.remove(position);
                (204, Vec::new())
            }
            (_, Some(_)) => error(400, "Problem already linked to contest"),
            (_, None) => {
                let body: Value = serde_json::from_slice(&request.body).unwrap();
                let letter = body["label"].as_str().unwrap().to_owned();
                if links.iter().any(|link| link.letter == letter) {
                    return error(500, "Duplicate entry");
                }
                links.push(Link {
                    problem,
                    letter,
                    allows_submit: true,
                });
                json(200, json!({ "id": id }))
            }
        }
    }

    fn import(&mut self, at: usize, request: &Request) -> Answer {
        // PHP tells a file from a field by its file name.
        assert!(
            request
                .parts
                .iter()
                .all(|part| part.file_name.is_some() == (part.name == "zip"))
        );
        let mut zip = zip::ZipArchive::new(Cursor::new(&request.parts[0].bytes)).unwrap();
        let mut files = BTreeMap::new();
        for index in 0..zip.len() {
            let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
            file.read_to_end(&mut bytes).unwrap();
            let name = file.enclosed_name().unwrap().display().to_string();
            files.insert(name, String::from_utf8_lossy(&bytes).into_owned());
        }
        let setting = |key: &str| {
            let mut lines = files["domjudge-problem.ini"].lines().rev();
            let value = lines.find_map(|line| line.strip_prefix(key)?.strip_prefix(" = "));
            value.map(|value| value.trim_matches('"').to_owned())
        };
        let (name, letter) = (
            setting("externalid").unwrap(),
            setting("short-name").unwrap(),
        );
        let allows_submit = setting("allow_submit").is_none_or(|value| value == "1");
        let index = match request.fields().get("problem").map(|id| self.problem(id)) {
            Some(None) => return error(400, "Specified 'problem' does not exist."),
            Some(Some(index)) if self.problems[index].name == name => index,
            Some(Some(_)) => return refused_import("External ID does not match."),
            None if self.problems.iter().any(|own| own.name == name) => {
                return refused_import("problem.externalid: This value is already used.");
            }
            None => self.problems.len(),
        };
        let links = &mut self.contests[at].links;
        if let Some(link) = links.iter_mut().find(|link| link.problem == index) {
            link.allows_submit = allows_submit;
        } else if links.iter().any(|link| link.letter == letter) {
            return refused_import("contestproblem.shortname: This value is already used.");
        } else {
            links.push(Link {
                problem: index,
                letter,
                allows_submit,
            });
        }
        if index == self.problems.len() {
            self.problems.push(Problem::default());
        }

        self.imports += 1;
        let mut tests = Vec::new();
        for (path, input) in &files {
            if let Some(stem) = path
                .strip_prefix("data/")
                .and_then(|path| path.strip_suffix(".in"))
            {
                let identity = format!("{stem} {input} {}", files[&format!("data/{stem}.ans")]);
                let known = self.problems[index]
                    .tests
                    .iter()
                    .find(|old| old.0 == identity);
                tests.push(known.cloned().unwrap_or((identity, self.imports)));
            }
            if self.has_team && path.starts_with("submissions/") {
                self.submissions.push(Submission {
                    problem: index,
                    file: path.clone(),
                });
            }
        }
        self.problems[index] = Problem {
            name,
            files,
            tests,
            last_import: self.imports,
        };
        let mut messages = json!({ "info": [format!("Saved problem {}", index + 1)], "warning": [], "danger": [] });
        if let Some((level, text)) = &self.message {
            messages[level] = json!([text]);
        }
        json(
            200,
            json!({ "problem_id": self.problem_id(index), "messages": messages }),
        )
    }
}
