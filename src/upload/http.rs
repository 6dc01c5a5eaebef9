//! The only code that talks to a server.
//!
//! It follows no redirect, so credentials reach only the [`Address`] that the user chose. Bodies are
//! streamed both ways. Nothing is repeated unless the caller asks, by [`Client::retrying`].

use std::cell::Cell;
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::time::Duration;

use ureq::http::{Request, Response, header};
use ureq::tls::{PemItem, RootCerts, TlsConfig};
use ureq::{Agent, SendBody};

use super::{Address, Event, Observer, nonce};
use crate::diagnostic::Diagnostic;
use crate::export::Body;
use crate::files;

const ATTEMPTS: u32 = 6;
const LONGEST_PAUSE: Duration = Duration::from_secs(120);
/// DOMjudge gives an import 300 s.
const LONGEST_SILENCE: Duration = Duration::from_secs(360);
const MAX_JSON_BYTES: u64 = 256 << 20;

pub struct Client<'a> {
    agent: Agent,
    pub address: Address,
    secrets: Vec<String>,
    pub observer: Observer<'a>,
    has_answered: Cell<bool>,
}

pub enum Payload<'a> {
    None,
    Json(serde_json::Value),
    Form(&'a [Field]),
}

/// A part of a multipart form.
#[derive(Clone)]
pub struct Field {
    pub name: &'static str,
    pub file_name: Option<String>,
    pub body: Body,
}

/// An answer that is neither a redirect nor a passing trouble of the server.
pub struct Reply(Response<ureq::Body>);

pub enum Failure {
    /// The request may or may not have had its effect, and may well work later.
    Passing {
        reason: String,
        pause: Option<Duration>,
    },
    Final(Diagnostic),
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Failure {
        Failure::Final(error)
    }
}

impl Field {
    pub fn new(name: &'static str, body: impl Into<Body>) -> Field {
        Field {
            name,
            file_name: None,
            body: body.into(),
        }
    }

    pub fn file(name: &'static str, file_name: &str, body: impl Into<Body>) -> Field {
        Field {
            file_name: Some(file_name.to_owned()),
            ..Field::new(name, body)
        }
    }
}

impl<'a> Client<'a> {
    /// `secrets` are kept out of all that [`Client::quote`] gives.
    pub fn new(
        address: Address,
        secrets: Vec<String>,
        observer: Observer<'a>,
    ) -> Result<Client<'a>, Diagnostic> {
        #[expect(deprecated, reason = "ring lacks only post-quantum key exchange")]
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into())
            .root_certs(root_certs()?);
        let mut config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .user_agent(concat!("setter/", env!("CARGO_PKG_VERSION")))
            .tls_config(tls.build())
            .timeout_connect(Some(Duration::from_secs(30)))
            .timeout_per_read(Some(LONGEST_SILENCE))
            .timeout_per_write(Some(LONGEST_SILENCE));
        if address.is_loopback() {
            // A proxy would get plain HTTP, and has another loopback.
            config = config.proxy(None);
        }
        Ok(Client {
            agent: config.build().into(),
            address,
            secrets,
            observer,
            has_answered: Cell::new(false),
        })
    }

    /// The server's words, fit to be shown.
    pub fn quote(&self, words: &str) -> String {
        let mut words = words.to_owned();
        for secret in &self.secrets {
            words = words.replace(secret, "***");
        }
        words
    }

    /// Calls `attempt` until it ends in no passing failure. It is told whether it has run before,
    /// so that it can look for the effect of a request whose answer was lost.
    pub fn retrying<T>(
        &self,
        mut attempt: impl FnMut(bool) -> Result<T, Failure>,
    ) -> Result<T, Diagnostic> {
        let mut failures = 0;
        loop {
            let (reason, pause) = match attempt(failures > 0) {
                Ok(value) => return Ok(value),
                Err(Failure::Final(error)) => return Err(error),
                Err(Failure::Passing { reason, pause }) => (self.quote(&reason), pause),
            };
            let pause = pause.unwrap_or(Duration::from_secs(1 << failures));
            failures += 1;
            if failures == ATTEMPTS {
                let message = format!("{} keeps failing: {reason}", self.address);
                return Err(Diagnostic::error(message)
                    .help("run the same command later, and it finishes the work"));
            }
            let pause = pause.min(LONGEST_PAUSE);
            let remark = format!("{reason}; trying again in {} s", pause.as_secs());
            (self.observer)(Event::Remark(remark));
            std::thread::sleep(pause);
        }
    }

    /// One request. `path` follows the address, and starts with a slash.
    pub fn send(
        &self,
        method: &str,
        path: &str,
        authorization: Option<&str>,
        payload: &Payload,
    ) -> Result<Reply, Failure> {
        let url = format!("{}{path}", self.address);
        let mut request = Request::builder().method(method).uri(url);
        if let Some(authorization) = authorization {
            request = request.header(header::AUTHORIZATION, authorization);
        }
        let mut spool = tempfile::spooled_tempfile(1 << 20);
        let unwritable = |error| Diagnostic::error(format!("cannot prepare a request: {error}"));
        let body = match payload.write(&mut spool).map_err(unwritable)? {
            None => SendBody::none(),
            Some(kind) => {
                let length = spool.stream_position().map_err(unwritable)?;
                spool.rewind().map_err(unwritable)?;
                request = request
                    .header(header::CONTENT_TYPE, kind)
                    .header(header::CONTENT_LENGTH, length);
                SendBody::from_owned_reader(spool)
            }
        };
        let request = request.body(body).map_err(ureq::Error::from);
        let response = request
            .and_then(|request| self.agent.run(request))
            .map_err(|error| self.failure(error))?;
        self.has_answered.set(true);

        let status = response.status();
        let header = |name| response.headers().get(name)?.to_str().ok();
        if status.is_redirection() {
            let place = self.quote(header(header::LOCATION).unwrap_or("another address"));
            let message = format!("{} redirects to {place}", self.address);
            let help = "credentials follow no redirect: pass the judge's own address as --url";
            return Err(Diagnostic::error(message).help(help).into());
        }
        if status.is_server_error() || [408, 429].contains(&status.as_u16()) {
            let seconds = header(header::RETRY_AFTER).and_then(|text| text.parse().ok());
            let said = Reply(response).json().unwrap_or_default();
            let said = said["message"].as_str().or(said["comment"].as_str());
            return Err(Failure::Passing {
                reason: match said {
                    Some(said) => format!("the server answers {status}: {said}"),
                    None => format!("the server answers {status}"),
                },
                pause: seconds.map(Duration::from_secs),
            });
        }
        Ok(Reply(response))
    }

    fn failure(&self, error: ureq::Error) -> Failure {
        let is_passing = match &error {
            ureq::Error::Timeout(_) => true,
            // A bad certificate is invalid data.
            ureq::Error::Io(error) if error.kind() == ErrorKind::InvalidData => false,
            // A server that never answered is most likely a mistake in the address.
            _ => self.has_answered.get(),
        };
        if is_passing {
            return broken(error);
        }
        let message = format!("cannot reach {}: {error}", self.address);
        let help = "check the address; if the server has a certificate of its own, \
                    name the authority's PEM file in SSL_CERT_FILE";
        Diagnostic::error(self.quote(&message)).help(help).into()
    }
}

fn broken(error: impl std::fmt::Display) -> Failure {
    Failure::Passing {
        reason: format!("the connection failed: {error}"),
        pause: None,
    }
}

/// The authorities in `SSL_CERT_FILE`, as for curl, or else Mozilla's.
fn root_certs() -> Result<RootCerts, Diagnostic> {
    let Some(file) = std::env::var_os("SSL_CERT_FILE").filter(|file| !file.is_empty()) else {
        return Ok(RootCerts::WebPki);
    };
    let pem = files::read_limited(file.as_ref(), files::MAX_TEXT_BYTES)?;
    let mut certificates = Vec::new();
    for item in ureq::tls::parse_pem(&pem).flatten() {
        if let PemItem::Certificate(certificate) = item {
            certificates.push(certificate);
        }
    }
    Ok(RootCerts::new_with_certs(&certificates))
}

impl Payload<'_> {
    /// Writes the body, and gives its content type.
    fn write(&self, out: &mut dyn Write) -> io::Result<Option<String>> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        let kind = match self {
            Payload::None => return Ok(None),
            Payload::Json(value) => {
                write!(out, "{value}")?;
                "application/json".to_owned()
            }
            Payload::Form(fields) => {
                let boundary = nonce() + &nonce();
                for field in *fields {
                    write!(out, "--{boundary}\r\n")?;
                    write!(
                        out,
                        "Content-Disposition: form-data; name=\"{}\"",
                        field.name
                    )?;
                    if let Some(name) = &field.file_name {
                        write!(out, "; filename=\"{}\"", escaped(name))?;
                    }
                    write!(out, "\r\n\r\n")?;
                    field.body.copy_to(&mut out)?;
                    write!(out, "\r\n")?;
                }
                write!(out, "--{boundary}--\r\n")?;
                format!("multipart/form-data; boundary={boundary}")
            }
        };
        out.flush()?;
        Ok(Some(kind))
    }
}

/// Text as one part of a URL, or as a name in a header.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric() || b"-._+".contains(&byte) {
            escaped.push(char::from(byte));
        } else {
            escaped += &format!("%{byte:02X}");
        }
    }
    escaped
}

impl Reply {
    pub fn status(&self) -> u16 {
        self.0.status().as_u16()
    }

    /// Null if the body is no JSON, as a proxy's page is not.
    pub fn json(mut self) -> Result<serde_json::Value, Failure> {
        let body = self.0.body_mut().with_config().limit(MAX_JSON_BYTES);
        Ok(serde_json::from_slice(&body.read_to_vec().map_err(broken)?).unwrap_or_default())
    }

    pub fn copy_to(mut self, out: &mut dyn Write) -> Result<(), Failure> {
        let mut body = self.0.body_mut().as_reader();
        let mut block = vec![0; 1 << 16];
        loop {
            match io::Read::read(&mut body, &mut block).map_err(broken)? {
                0 => return Ok(()),
                length => out.write_all(&block[..length]).map_err(Diagnostic::from)?,
            }
        }
    }
}

/// A text or a number of an answer, as text. Servers give an ID as either.
pub fn text(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::Null => String::new(),
        serde_json::Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// The members of a list in an answer.
pub fn items(value: &serde_json::Value) -> &[serde_json::Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
