//! A server on loopback that plays a judge, and fails where a test wants it to.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::Value;
use tiny_http::{Header, Response, Server};

pub struct Request {
    pub method: String,
    pub path: String,
    pub query: String,
    pub authorization: Option<String>,
    pub body: Vec<u8>,
    pub parts: Vec<Part>,
}

pub struct Part {
    pub name: String,
    pub file_name: Option<String>,
    pub bytes: Vec<u8>,
}

pub type Answer = (u16, Vec<u8>);

pub trait Judge: Send + 'static {
    fn answer(&mut self, request: &Request) -> Answer;
    fn changes_something(request: &Request) -> bool;
}

#[derive(Default)]
pub struct Trouble {
    /// Each change is made, but the first answer to each kind of change is a 502.
    pub loses_answers: bool,
    /// The answer to the change with this number is lost, and the server is then down.
    pub down_after: Option<usize>,
    /// So many requests get a 429 first.
    pub throttles: usize,
    pub redirect: Option<String>,
}

pub struct Shared<J> {
    pub judge: J,
    pub trouble: Trouble,
    pub requests: usize,
    /// The method and path of each request that changes something.
    pub changes: Vec<String>,
}

pub struct Mock<J> {
    pub url: String,
    shared: Arc<Mutex<Shared<J>>>,
    server: Arc<Server>,
}

pub fn json(status: u16, value: Value) -> Answer {
    (status, value.to_string().into_bytes())
}

impl Request {
    /// The parts as text, by name.
    pub fn fields(&self) -> BTreeMap<String, String> {
        let text = |part: &Part| String::from_utf8_lossy(&part.bytes).into_owned();
        self.parts
            .iter()
            .map(|part| (part.name.clone(), text(part)))
            .collect()
    }

    fn read(raw: &mut tiny_http::Request) -> Request {
        let header = |name: &'static str| {
            let found = raw.headers().iter().find(|header| header.field.equiv(name));
            found.map(|header| header.value.to_string())
        };
        let (authorization, kind) = (header("Authorization"), header("Content-Type"));
        // PHP takes no chunked body.
        assert_eq!(header("Transfer-Encoding"), None);
        let mut body = Vec::new();
        raw.as_reader().read_to_end(&mut body).unwrap();
        let (path, query) = raw.url().split_once('?').unwrap_or((raw.url(), ""));
        let boundary = kind
            .as_ref()
            .and_then(|kind| kind.strip_prefix("multipart/form-data; boundary="));
        Request {
            method: raw.method().to_string(),
            path: path.to_owned(),
            query: query.to_owned(),
            authorization,
            parts: boundary
                .map(|boundary| parts(&body, boundary))
                .unwrap_or_default(),
            body,
        }
    }
}

fn parts(body: &[u8], boundary: &str) -> Vec<Part> {
    let mark = format!("--{boundary}");
    assert!(body.ends_with(format!("{mark}--\r\n").as_bytes()));
    let starts: Vec<usize> = memchr::memmem::find_iter(body, &mark).collect();
    let part = |pair: &[usize]| {
        let whole = body[pair[0] + mark.len()..pair[1]]
            .strip_suffix(b"\r\n")
            .unwrap();
        let end = memchr::memmem::find(whole, b"\r\n\r\n").unwrap();
        let quoted: Vec<&str> = str::from_utf8(&whole[..end]).unwrap().split('"').collect();
        Part {
            name: quoted[1].to_owned(),
            file_name: quoted.get(3).map(|name| name.to_string()),
            bytes: whole[end + 4..].to_vec(),
        }
    };
    starts.windows(2).map(part).collect()
}

impl<J: Judge> Shared<J> {
    fn answer(&mut self, request: &Request) -> Answer {
        self.requests += 1;
        let trouble = &mut self.trouble;
        if trouble.redirect.is_some() {
            return (307, Vec::new());
        }
        if trouble.throttles > 0 {
            trouble.throttles -= 1;
            return (429, Vec::new());
        }
        if trouble
            .down_after
            .is_some_and(|last| self.changes.len() >= last)
        {
            return (503, Vec::new());
        }
        let answer = self.judge.answer(request);
        if J::changes_something(request) {
            let change = format!("{} {}", request.method, request.path);
            let is_first = !self.changes.contains(&change);
            self.changes.push(change);
            if (trouble.loses_answers && is_first) || trouble.down_after == Some(self.changes.len())
            {
                return (502, b"<html>Bad Gateway</html>".to_vec());
            }
        }
        answer
    }
}

impl<J: Judge> Mock<J> {
    pub fn start(judge: J) -> Mock<J> {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let shared = Arc::new(Mutex::new(Shared {
            judge,
            trouble: Trouble::default(),
            requests: 0,
            changes: Vec::new(),
        }));
        let mock = Mock {
            url: format!("http://{}", server.server_addr()),
            shared: shared.clone(),
            server: server.clone(),
        };
        std::thread::spawn(move || {
            for mut raw in server.incoming_requests() {
                let request = Request::read(&mut raw);
                let mut shared = shared.lock().unwrap();
                let (status, body) = shared.answer(&request);
                let mut response = Response::from_data(body).with_status_code(status);
                response.add_header(Header::from_bytes("Retry-After", "0").unwrap());
                if let Some(place) = &shared.trouble.redirect {
                    response.add_header(Header::from_bytes("Location", &**place).unwrap());
                }
                let _ = raw.respond(response);
            }
        });
        mock
    }

    pub fn lock(&self) -> MutexGuard<'_, Shared<J>> {
        self.shared.lock().unwrap()
    }

    /// The changes since the last call.
    pub fn take_changes(&self) -> Vec<String> {
        std::mem::take(&mut self.lock().changes)
    }
}

impl<J> Drop for Mock<J> {
    fn drop(&mut self) {
        self.server.unblock();
    }
}
