//! Polygon's API: signed calls, and finding a problem. The secret itself is never sent.

use std::io::{self, Write};
use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::Value;
use sha2::{Digest, Sha512};

use crate::diagnostic::Diagnostic;
use crate::upload::http::{Client, Failure, Field, Payload, Reply, items, text};
use crate::upload::{Address, Event, Judge, Observer, nonce};

pub const DEFAULT_URL: &str = "https://polygon.codeforces.com";

pub struct Server<'a> {
    pub(super) client: Client<'a>,
    key: String,
    secret: String,
    pin: Option<String>,
}

/// A problem as `problems.list` describes it.
pub struct Listed {
    pub id: String,
    pub name: String,
    pub revision: u64,
    pub is_writable: bool,
    pub is_own: bool,
    /// Whether the user's working copy has changes that are not committed.
    pub is_modified: bool,
    /// Whether others have committed since the working copy was updated.
    pub is_outdated: bool,
}

impl Listed {
    pub(super) fn of(problem: &Value) -> Listed {
        let revision = problem["revision"].as_u64().unwrap_or(0);
        Listed {
            id: text(&problem["id"]),
            name: text(&problem["name"]),
            revision,
            is_writable: problem["accessType"] != "READ",
            is_own: problem["accessType"] == "OWNER",
            is_modified: problem["modified"] == true,
            is_outdated: problem["workingCopyRevision"].as_u64().unwrap_or(revision) < revision,
        }
    }
}

impl<'a> Server<'a> {
    /// Sends nothing yet.
    pub fn new(address: Address, observer: Observer<'a>) -> Result<Server<'a>, Diagnostic> {
        let [key, secret] = Judge::Polygon.credentials()?;
        let pin = std::env::var("POLYGON_PIN")
            .ok()
            .filter(|pin| !pin.is_empty());
        let secrets = [&key, &secret].into_iter().chain(&pin).cloned().collect();
        Ok(Server {
            client: Client::new(address, secrets, observer)?,
            key,
            secret,
            pin,
        })
    }

    pub(super) fn tell(&self, event: Event) {
        (self.client.observer)(event);
    }

    /// One attempt. `problem` is the ID, for the methods that take one.
    fn send(&self, method: &str, problem: Option<&str>, own: &[Field]) -> Result<Reply, Failure> {
        let now = SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default();
        let mut fields = own.to_vec();
        fields.push(Field::new("apiKey", self.key.as_str()));
        fields.push(Field::new("time", now.as_secs().to_string()));
        if let Some(id) = problem {
            fields.push(Field::new("problemId", id));
            fields.extend(self.pin.iter().map(|pin| Field::new("pin", pin.as_str())));
        }
        // No name is repeated, so this is the order that the signature needs.
        fields.sort_by_key(|field| field.name);
        let signature = self.sign(method, &fields).map_err(Diagnostic::from)?;
        fields.push(Field::new("apiSig", signature));
        // As files, their bytes reach Polygon as they were signed.
        for field in &mut fields {
            field.file_name = Some(field.name.to_owned());
        }
        let path = format!("/api/{method}");
        self.client
            .send("POST", &path, None, &Payload::Form(&fields))
    }

    fn sign(&self, method: &str, fields: &[Field]) -> io::Result<String> {
        let (mut signature, mut signed) = (nonce()[..6].to_owned(), Sha512::new());
        signed.update(format!("{signature}/{method}"));
        for (position, field) in fields.iter().enumerate() {
            let separator = if position == 0 { '?' } else { '&' };
            signed.update(format!("{separator}{}=", field.name));
            field.body.for_each_block(|bytes| signed.update(bytes))?;
        }
        signed.update(format!("#{}", self.secret));
        signature.extend(signed.finalize().iter().map(|byte| format!("{byte:02x}")));
        Ok(signature)
    }

    fn result(&self, method: &str, reply: Reply) -> Result<Value, Failure> {
        let status = reply.status();
        let mut answer = reply.json()?;
        if answer["status"] == "OK" {
            return Ok(answer["result"].take());
        }
        let error = match answer["comment"].as_str() {
            Some(said) => {
                let mut message = format!("Polygon refuses {method}: {said}");
                for failure in items(&answer["result"]["failures"]) {
                    message += &format!("\n{}", text(&failure["message"]));
                }
                Diagnostic::error(self.client.quote(&message))
            }
            None => Diagnostic::error(format!(
                "{} answers {method} with {status}, and not as Polygon does",
                self.client.address
            )),
        };
        Err(error.into())
    }

    /// One attempt at a call that must not simply be repeated.
    pub(super) fn call_once(
        &self,
        method: &str,
        problem: Option<&str>,
        fields: &[Field],
    ) -> Result<Value, Failure> {
        self.result(method, self.send(method, problem, fields)?)
    }

    /// A call about a problem that is safe to repeat.
    pub(super) fn call(
        &self,
        method: &str,
        id: &str,
        fields: &[Field],
    ) -> Result<Value, Diagnostic> {
        self.client
            .retrying(|_| self.call_once(method, Some(id), fields))
    }

    /// Streams a file into a writer that `start` makes anew for each attempt.
    pub(super) fn fetch<W: Write>(
        &self,
        method: &str,
        id: &str,
        fields: &[Field],
        start: impl Fn() -> io::Result<W>,
    ) -> Result<W, Diagnostic> {
        self.client.retrying(|_| {
            let reply = self.send(method, Some(id), fields)?;
            let mut out = start().map_err(Diagnostic::from)?;
            if reply.status() == 200 {
                reply.copy_to(&mut out)?;
            } else {
                self.result(method, reply)?;
            }
            Ok(out)
        })
    }

    /// The problems whose `id` or `name` is `value`.
    pub(super) fn list(&self, key: &'static str, value: &str) -> Result<Vec<Listed>, Diagnostic> {
        let fields = [Field::new(key, value)];
        let all = self
            .client
            .retrying(|_| self.call_once("problems.list", None, &fields))?;
        let matching = items(&all).iter().filter(|own| text(&own[key]) == value);
        Ok(matching.map(Listed::of).collect())
    }

    pub(super) fn with_id(&self, id: &str) -> Result<Listed, Diagnostic> {
        self.list("id", id)?.pop().ok_or_else(|| {
            Diagnostic::error(format!("Polygon shows this key no problem {id}"))
                .help("the ID is the number in Polygon's list of problems")
        })
    }
}
