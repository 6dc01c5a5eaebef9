//! DOMjudge's API as an administrator sees it. Every ID is taken from the server's own answers, as
//! version 8.3 numbers what later ones name.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use crate::diagnostic::Diagnostic;
use crate::export::DomjudgeVersion;
use crate::upload::http::{Client, Failure, Payload, escaped, items, text};
use crate::upload::{Address, Event, Judge, Observer};

pub struct Server<'a> {
    pub(super) client: Client<'a>,
    authorization: String,
    pub version: DomjudgeVersion,
    /// The team that this account submits for.
    pub(super) team: Option<String>,
    /// The ID of the contest to upload to.
    pub(super) contest: String,
    pub(super) other_contests: Vec<String>,
}

/// The server's answer to a request that it understood.
pub struct Answer {
    pub status: u16,
    pub body: Value,
}

/// A problem that teams can submit to. The API lists no others.
#[derive(Clone)]
pub struct Listed {
    pub id: String,
    /// The `externalid` of its package.
    pub name: String,
    pub letter: String,
    pub colour: Value,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Before,
    Running,
    Over,
}

impl<'a> Server<'a> {
    /// Sends nothing yet.
    pub fn new(address: Address, observer: Observer<'a>) -> Result<Server<'a>, Diagnostic> {
        let [user, password] = Judge::Domjudge.credentials()?;
        let token = STANDARD.encode(format!("{user}:{password}"));
        Ok(Server {
            authorization: format!("Basic {token}"),
            client: Client::new(address, vec![token, password], observer)?,
            version: DomjudgeVersion::V9,
            team: None,
            contest: String::new(),
            other_contests: Vec::new(),
        })
    }

    /// Learns the server's version and the account's rights, and finds the contest.
    pub fn log_in(&mut self, contest: &str) -> Result<(), Diagnostic> {
        self.version = self.ask_version()?;
        let account = self.get("user")?;
        if !items(&account["roles"]).iter().any(|role| role == "admin") {
            let error = Diagnostic::error("this account is no administrator of DOMjudge");
            return Err(error.help("give it the role Administrative User, or use another"));
        }
        self.team = Some(text(&account["team_id"])).filter(|team| !team.is_empty());

        let contests = self.get("contests?onlyActive=false")?;
        let named = |key: &str| {
            items(&contests)
                .iter()
                .find(|own| text(&own[key]) == contest)
        };
        let all = items(&contests).iter().map(|own| text(&own["id"]));
        self.other_contests = all.collect();
        let Some(found) = named("id").or(named("external_id")).or(named("shortname")) else {
            let message = format!("DOMjudge has no enabled contest `{contest}`");
            let known = self.other_contests.iter().map(String::as_str);
            return Err(Diagnostic::error(message).suggest(contest, known));
        };
        self.contest = text(&found["id"]);
        self.other_contests.retain(|id| *id != self.contest);
        Ok(())
    }

    fn ask_version(&self) -> Result<DomjudgeVersion, Diagnostic> {
        let answer = self.repeat("GET", "info", &Payload::None)?;
        if answer.status == 401 {
            return Err(self.refusal("log in", &answer));
        }
        let version = text(&answer.body["domjudge"]["version"]);
        let mut numbers = version.split('.').map(str::parse::<u32>);
        let (Some(Ok(major)), Some(Ok(minor))) = (numbers.next(), numbers.next()) else {
            let message = format!("there is no DOMjudge at {}", self.client.address);
            let help = "give the address of its start page, which often ends in /domjudge";
            return Err(Diagnostic::error(message).help(help));
        };
        self.tell(Event::Remark(format!(
            "DOMjudge {version} at {}",
            self.client.address
        )));
        match (major, minor) {
            (10.., _) => Ok(DomjudgeVersion::V10),
            (9, _) => Ok(DomjudgeVersion::V9),
            (8, 3..) => Ok(DomjudgeVersion::V8),
            _ => Err(Diagnostic::error("setter needs DOMjudge 8.3 or later")),
        }
    }

    pub(super) fn tell(&self, event: Event) {
        (self.client.observer)(event);
    }

    /// The path of something in the contest.
    pub(super) fn in_contest(&self, rest: &str) -> String {
        format!("contests/{}/{rest}", escaped(&self.contest))
    }

    /// One attempt.
    pub(super) fn send(&self, method: &str, path: &str, body: &Payload) -> Result<Answer, Failure> {
        let path = format!("/api/v4/{path}");
        let reply = self
            .client
            .send(method, &path, Some(&self.authorization), body)?;
        Ok(Answer {
            status: reply.status(),
            body: reply.json()?,
        })
    }

    /// A request that is safe to repeat.
    pub(super) fn repeat(
        &self,
        method: &str,
        path: &str,
        body: &Payload,
    ) -> Result<Answer, Diagnostic> {
        self.client.retrying(|_| self.send(method, path, body))
    }

    pub(super) fn get(&self, path: &str) -> Result<Value, Diagnostic> {
        let answer = self.repeat("GET", path, &Payload::None)?;
        if answer.status != 200 || answer.body.is_null() {
            return Err(self.refusal(&format!("read {path}"), &answer));
        }
        Ok(answer.body)
    }

    /// Why the server did not do `what`, in its own words.
    pub(super) fn refusal(&self, what: &str, answer: &Answer) -> Diagnostic {
        let said = text(&answer.body["message"]);
        // A failed import gives its messages as JSON within that text.
        let mut lines = vec![format!("cannot {what}: DOMjudge answers {}", answer.status)];
        let said = serde_json::from_str(&said).unwrap_or(Value::String(said));
        collect_texts(&said, &mut lines);
        let error = Diagnostic::error(self.client.quote(lines.join("\n").trim_end()));
        match answer.status {
            401 => error.help("check DOMJUDGE_USER and DOMJUDGE_PASSWORD"),
            413 => error.help("raise the web server's limit on the size of a request"),
            _ => error,
        }
    }

    pub(super) fn problems(&self, contest: &str) -> Result<Vec<Listed>, Diagnostic> {
        let problems = self.get(&format!("contests/{}/problems", escaped(contest)))?;
        let listed = |problem: &Value| Listed {
            id: text(&problem["id"]),
            name: text(problem.get("externalid").unwrap_or(&problem["id"])),
            letter: text(&problem["label"]),
            colour: problem["rgb"].clone(),
        };
        Ok(items(&problems).iter().map(listed).collect())
    }

    /// By the server's clock.
    pub(super) fn phase(&self, contest: &str) -> Result<Phase, Diagnostic> {
        let path = format!("contests/{}/state?onlyActive=false", escaped(contest));
        let state = self.get(&path)?;
        Ok(if state["started"].is_null() {
            Phase::Before
        } else if state["ended"].is_null() {
            Phase::Running
        } else {
            Phase::Over
        })
    }

    /// The API has no field for this, so setter looks as a visitor without an account would.
    pub(super) fn is_public(&self, contest: &str) -> Result<bool, Diagnostic> {
        let path = format!("/api/v4/contests/{}/problems", escaped(contest));
        let look = |_| self.client.send("GET", &path, None, &Payload::None);
        Ok(self.client.retrying(look)?.status() == 200)
    }
}

fn collect_texts(value: &Value, lines: &mut Vec<String>) {
    match value {
        Value::Array(list) => list.iter().for_each(|own| collect_texts(own, lines)),
        Value::Object(map) => map.values().for_each(|own| collect_texts(own, lines)),
        other => lines.push(text(other)),
    }
}
