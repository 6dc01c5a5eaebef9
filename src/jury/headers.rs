//! A private grader's secret lines: added to the input of a run, and taken off its output.
//!
//! So no test, answer, statement or attachment ever holds them.

use std::io::{self, Read, Write};

use super::{Contestant, Jury};
use crate::diagnostic::Diagnostic;
use crate::engine::{Data, Digest};

impl Jury {
    /// The input as the grader reads it.
    pub(super) async fn with_header(
        &self,
        contestant: &Contestant,
        name: &str,
        input: &Data,
    ) -> Result<Data, Diagnostic> {
        let (header, input) = (&self.problem.judging.headers.input, input.clone());
        if header.is_empty() || contestant.at_home {
            return Ok(input);
        }
        let header = header.clone();
        let key = Digest::of(&("add a header", &header, input.digest()));
        let write = move |out: &mut dyn Write| {
            out.write_all(header.as_bytes())?;
            input.copy_to(out).map(Ok)
        };
        Box::pin(self.make(name, key, write)).await
    }

    /// What follows the grader's header; `None` if the output does not start with it.
    pub(super) async fn without_header(
        &self,
        contestant: &Contestant,
        name: &str,
        output: &Data,
    ) -> Result<Option<Data>, Diagnostic> {
        let header = self.problem.judging.headers.output.as_bytes();
        let output = output.clone();
        if header.is_empty() || contestant.at_home {
            return Ok(Some(output));
        }
        if output.head(header.len())? != header {
            return Ok(None);
        }
        let length = header.len() as u64;
        let key = Digest::of(&("drop a header", length, output.digest()));
        let write = move |out: &mut dyn Write| {
            let mut from = output.open()?;
            io::copy(&mut from.by_ref().take(length), &mut io::sink())?;
            io::copy(&mut from, out)?;
            output.check_unchanged().map(Ok)
        };
        Box::pin(self.make(name, key, write)).await.map(Some)
    }
}
