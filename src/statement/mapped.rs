//! Text that is put together from pieces of files, and still knows the line of each piece.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::Place;

#[derive(Debug, Default)]
pub struct Mapped {
    pub text: String,
    files: Vec<(PathBuf, Arc<str>)>,
    /// Where each piece starts in the text, in rising order, and where it comes from.
    pieces: Vec<(usize, Origin)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Origin {
    pub file: usize,
    pub offset: usize,
    /// Whether the text stands there as it is. If not, a macro that is used there made it.
    pub is_copy: bool,
}

impl Origin {
    pub fn after(self, bytes: usize) -> Origin {
        Origin {
            offset: self.offset + if self.is_copy { bytes } else { 0 },
            ..self
        }
    }
}

impl Mapped {
    /// Gives the origin of the file's first byte.
    pub fn add_file(&mut self, path: &Path, text: Arc<str>) -> Origin {
        self.files.push((path.to_owned(), text));
        Origin {
            file: self.files.len() - 1,
            offset: 0,
            is_copy: true,
        }
    }

    pub fn path(&self, origin: Origin) -> &Path {
        &self.files[origin.file].0
    }

    pub fn push(&mut self, text: &str, origin: Origin) {
        if self.origin_of(self.text.len()) != Some(origin) {
            self.pieces.push((self.text.len(), origin));
        }
        self.text += text;
    }

    pub fn truncate(&mut self, length: usize) {
        self.text.truncate(length);
        while self.pieces.pop_if(|piece| piece.0 > length).is_some() {}
    }

    /// The same without some parts of the text, which are in rising order.
    pub fn without(mut self, parts: &[Range<usize>]) -> Mapped {
        let mut kept = Mapped {
            files: std::mem::take(&mut self.files),
            ..Mapped::default()
        };
        let mut at = 0;
        for part in parts.iter().chain([&(self.text.len()..self.text.len())]) {
            while at < part.start {
                let next = self.pieces.partition_point(|piece| piece.0 <= at);
                let end = self
                    .pieces
                    .get(next)
                    .map_or(part.start, |it| it.0.min(part.start));
                if let Some(origin) = self.origin_of(at) {
                    kept.push(&self.text[at..end], origin);
                }
                at = end;
            }
            at = part.end;
        }
        kept
    }

    fn origin_of(&self, at: usize) -> Option<Origin> {
        let index = self.pieces.partition_point(|piece| piece.0 <= at);
        let (start, origin) = self.pieces[index.checked_sub(1)?];
        Some(origin.after(at - start))
    }

    /// The place of `length` bytes of a file.
    pub fn place_at(&self, origin: Origin, length: usize) -> Place {
        let (path, text) = &self.files[origin.file];
        Place::span(path, text, origin.offset..origin.after(length).offset)
    }

    /// The place in its file of a part of the text.
    pub fn place(&self, span: Range<usize>) -> Place {
        match self.origin_of(span.start) {
            Some(origin) => self.place_at(origin, span.len()),
            None => Place::default(),
        }
    }
}
