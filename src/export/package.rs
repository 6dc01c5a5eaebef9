//! The files of an export, planned in full before any is written.
//!
//! Test data is only named here and streamed later, so a plan is small however large the data.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::engine::Data;
use crate::program::{Content, Program};

#[derive(Clone, Default)]
pub struct Package {
    files: BTreeMap<String, Entry>,
    /// Paths that two different files asked for.
    clashes: Vec<String>,
    /// The solutions under `submissions/`, each with its index in the problem.
    pub solutions: Vec<(usize, Program)>,
    /// The name of the sample that each of a statement's examples shows.
    pub examples: Vec<String>,
    /// How many decimals of a score the judge must keep.
    pub score_decimals: u32,
}

#[derive(Clone)]
pub struct Entry {
    pub body: Body,
    pub executable: bool,
}

#[derive(Clone)]
pub enum Body {
    Bytes(Vec<u8>),
    Data(Data),
    Content(Content),
    /// First lines of ours, and then the rest.
    Headed(String, Box<Body>),
    /// A symbolic link, by its relative target.
    Link(String),
    /// A zip within the package.
    Archive(Package),
}

impl Package {
    pub fn add(&mut self, path: impl Into<String>, body: impl Into<Body>) {
        let (body, executable) = (body.into(), false);
        self.insert(path.into(), Entry { body, executable });
    }

    pub fn add_executable(&mut self, path: impl Into<String>, body: impl Into<Body>) {
        let (body, executable) = (body.into(), true);
        self.insert(path.into(), Entry { body, executable });
    }

    /// Adds all of `inner` under `folder`.
    pub fn nest(&mut self, folder: &str, inner: Package) {
        self.clashes
            .extend(inner.clashes.iter().map(|path| format!("{folder}/{path}")));
        for (path, entry) in inner.files {
            self.insert(format!("{folder}/{path}"), entry);
        }
    }

    /// Adds files that are given by name and bytes, such as a statement's images.
    pub fn add_all(&mut self, folder: &str, files: Vec<(String, Vec<u8>)>) {
        for (name, bytes) in files {
            self.add(format!("{folder}/{name}"), bytes);
        }
    }

    pub fn merge(&mut self, other: Package) {
        self.clashes.extend(other.clashes);
        for (path, entry) in other.files {
            self.insert(path, entry);
        }
    }

    /// In byte order of their paths.
    pub fn files(&self) -> impl Iterator<Item = (&str, &Entry)> {
        self.files
            .iter()
            .map(|(path, entry)| (path.as_str(), entry))
    }

    pub fn clash(&self) -> Option<&str> {
        self.clashes.first().map(String::as_str)
    }

    pub fn insert(&mut self, path: String, entry: Entry) {
        match (self.files.get(&path).map(|old| &old.body), &entry.body) {
            (None, _) => drop(self.files.insert(path, entry)),
            (Some(Body::Bytes(old)), Body::Bytes(new)) if old == new => {}
            _ => self.clashes.push(path),
        }
    }
}

impl Body {
    /// The test data that it holds.
    pub fn data(&self) -> Option<&Data> {
        match self {
            Body::Data(data) => Some(data),
            Body::Headed(_, rest) => rest.data(),
            _ => None,
        }
    }

    pub fn after(self, head: &str) -> Body {
        if head.is_empty() {
            self
        } else {
            Body::Headed(head.to_owned(), self.into())
        }
    }

    /// Its size, near enough to choose between the two zip formats; `None` if unknown.
    pub fn size(&self) -> Option<u64> {
        match self {
            Body::Bytes(bytes) => Some(bytes.len() as u64),
            Body::Data(data) => Some(data.len()),
            Body::Headed(head, rest) => Some(head.len() as u64 + rest.size()?),
            Body::Link(target) => Some(target.len() as u64),
            Body::Content(Content::Literal(bytes)) => Some(bytes.len() as u64),
            Body::Content(content) => Some(content.path()?.metadata().ok()?.len()),
            Body::Archive(package) => package.files().map(|(_, entry)| entry.body.size()).sum(),
        }
    }

    /// Hands over its bytes, a block at a time.
    pub fn for_each_block(&self, take: impl FnMut(&[u8])) -> io::Result<()> {
        struct Taker<F>(F);
        impl<F: FnMut(&[u8])> Write for Taker<F> {
            fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
                self.0(bytes);
                Ok(bytes.len())
            }

            fn flush(&mut self) -> io::Result<()> {
                Ok(())
            }
        }
        self.copy_to(&mut Taker(take))
    }

    pub fn copy_to(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Body::Bytes(bytes) => out.write_all(bytes),
            Body::Data(data) => data.copy_to(out).and_then(|()| data.check_unchanged()),
            Body::Headed(head, rest) => {
                out.write_all(head.as_bytes())?;
                rest.copy_to(out)
            }
            Body::Link(target) => out.write_all(target.as_bytes()),
            Body::Content(content) => content.copy_to(out),
            Body::Archive(package) => super::write::copy_as_zip(package, out),
        }
    }
}

impl From<Vec<u8>> for Body {
    fn from(bytes: Vec<u8>) -> Body {
        Body::Bytes(bytes)
    }
}

impl From<String> for Body {
    fn from(text: String) -> Body {
        Body::Bytes(text.into_bytes())
    }
}

impl From<&str> for Body {
    fn from(text: &str) -> Body {
        Body::Bytes(text.into())
    }
}

impl From<&Data> for Body {
    fn from(data: &Data) -> Body {
        Body::Data(data.clone())
    }
}

impl From<&Content> for Body {
    fn from(content: &Content) -> Body {
        Body::Content(content.clone())
    }
}

impl From<super::yaml::Map> for Body {
    fn from(map: super::yaml::Map) -> Body {
        super::yaml::text(&map).into()
    }
}
