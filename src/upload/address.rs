//! Where credentials may go. An [`Address`] is always HTTPS or loopback, and one that a repository
//! names is used only after the user has confirmed its host.

use std::fmt;
use std::net::IpAddr;

use ureq::http::Uri;

use super::{Judge, State};
use crate::diagnostic::Diagnostic;

#[derive(Clone, Debug)]
pub struct Address {
    /// The scheme, the host and any port.
    origin: String,
    /// The site's folder, without a final slash.
    path: String,
    is_loopback: bool,
}

/// Who named an address.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    User,
    /// A `setter.toml`, which anyone who can commit may have changed.
    Repository,
}

impl Address {
    /// No error repeats the text, as it may hold a password.
    pub fn parse(text: &str) -> Result<Address, Diagnostic> {
        let refuse = |message: &str| {
            Diagnostic::error(message).help("write it as in https://judge.example.org/domjudge")
        };
        let uri: Option<Uri> = text.trim().parse().ok();
        let parts = uri.as_ref().and_then(|uri| {
            let scheme = uri.scheme_str()?.to_ascii_lowercase();
            Some((uri, scheme, uri.authority()?))
        });
        let Some((uri, scheme, authority)) = parts else {
            return Err(refuse("the judge's address is not a URL"));
        };
        if authority.as_str().contains('@') || uri.query().is_some() {
            return Err(refuse(
                "the judge's address must hold no user, password or query",
            ));
        }
        let host = authority.host().to_ascii_lowercase();
        let number = host.trim_matches(['[', ']']).parse::<IpAddr>();
        let is_loopback = host == "localhost" || number.is_ok_and(|number| number.is_loopback());
        if scheme != "https" && !(scheme == "http" && is_loopback) {
            let message = format!("credentials go only over HTTPS, and not to {scheme}://{host}");
            return Err(Diagnostic::error(message).help(format!(
                "use https://, or a tunnel: after `ssh -L 8080:localhost:80 {host}`, \
                 the address is http://localhost:8080"
            )));
        }
        // Users paste the address of the API, or of the jury's start page.
        let mut path = uri.path().trim_end_matches('/');
        for ending in ["/api/v4", "/api", "/jury"] {
            path = path.strip_suffix(ending).unwrap_or(path);
        }
        Ok(Address {
            origin: format!("{scheme}://{}", authority.as_str().to_ascii_lowercase()),
            path: path.to_owned(),
            is_loopback,
        })
    }

    pub fn is_loopback(&self) -> bool {
        self.is_loopback
    }

    /// Makes sure that the user wants this host to get the credentials for `judge`, and remembers
    /// it. `ask` puts a question, and gives whether the answer was yes.
    pub fn confirm(
        &self,
        judge: Judge,
        source: Source,
        state: &State,
        ask: impl FnOnce(&str) -> bool,
    ) -> Result<(), Diagnostic> {
        let (record, origin) = (format!("hosts of {}", judge.name()), &self.origin);
        let mut hosts = state.load(&record);
        if hosts.contains(origin) {
            return Ok(());
        }
        let [first, second] = judge.variables();
        let question = format!("setter.toml names {origin}. Use {first} and {second} there?");
        if source == Source::Repository && !ask(&question) {
            let message = format!("{origin} comes from setter.toml, and you have not confirmed it");
            return Err(Diagnostic::error(message)
                .help(format!("if it is your judge, pass --url {self} once")));
        }
        hosts.insert(origin.clone());
        // If this fails, the user is only asked again.
        let _ = state.save(&record, &hosts);
        Ok(())
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.origin, self.path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_https_and_loopback_are_addresses() {
        for (typed, shown) in [
            (
                "HTTPS://Judge.example/dj/api/v4/",
                "https://judge.example/dj",
            ),
            ("http://localhost:8080/jury", "http://localhost:8080"),
            ("http://127.0.0.2", "http://127.0.0.2"),
            ("http://[::1]:81/", "http://[::1]:81"),
        ] {
            assert_eq!(Address::parse(typed).unwrap().to_string(), shown);
        }
        for typed in [
            "http://judge.example",
            "http://127.0.0.1.example",
            "http://localhost.example",
            "http://localhost:hunter2@judge.example",
            "https://me:hunter2@judge.example",
            "https://judge.example/?password=hunter2",
            "ftp://localhost",
            "judge.example",
            "",
        ] {
            let error = Address::parse(typed).expect_err(typed);
            assert!(!error.to_string().contains("hunter2"));
        }
    }

    #[test]
    fn a_host_from_the_repository_is_confirmed_once_for_each_judge() {
        let folder = tempfile::tempdir().unwrap();
        let state = State::at(folder.path().to_owned());
        let passes = |url: &str, judge, source, answer: bool| {
            let address = Address::parse(url).unwrap();
            address.confirm(judge, source, &state, |_| answer).is_ok()
        };
        let (judge, listed) = (Judge::Domjudge, Source::Repository);
        assert!(!passes("https://a.example", judge, listed, false));
        assert!(passes("https://a.example", judge, listed, true));
        assert!(passes("https://a.example/other", judge, listed, false));
        assert!(!passes("https://a.example:444", judge, listed, false));
        assert!(!passes("https://a.example", Judge::Polygon, listed, false));
        assert!(!passes("http://localhost", judge, listed, false));
        assert!(passes("https://b.example", judge, Source::User, false));
        assert!(passes("https://b.example", judge, listed, false));
    }
}
