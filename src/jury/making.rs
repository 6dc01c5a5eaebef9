//! Makes data in this process, and caches it: drawn, derived and framed inputs, and hashes.

use std::io::{self, BufRead, BufWriter, Read, Write};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cases::GENERATOR_HEAD_START;
use super::{Jury, Work};
use crate::declaration::RandomError;
use crate::diagnostic::Diagnostic;
use crate::engine::cache::Cache;
use crate::engine::{Data, Demand, Digest, Operation, Parts, Record, Worker};
use crate::files;
use crate::problem::{DerivedInput, FramedInput, RandomInput};

/// A drawn input, or why there can be none.
#[derive(Serialize, Deserialize)]
struct Drawn(Result<Data, String>);

impl Record for Drawn {
    fn attach(&mut self, cache: &Cache) -> bool {
        self.0.as_mut().map_or(true, |data| data.attach(cache))
    }

    /// The reason may be that time ran out on a busy machine.
    fn is_lasting(&self) -> bool {
        self.0.is_ok()
    }
}

impl Jury {
    pub(super) async fn draw(&self, name: &str, random: &RandomInput) -> Result<Data, Diagnostic> {
        let RandomInput {
            declaration,
            version,
            seed,
        } = random.clone();
        let key = Digest::of(&(declaration.fingerprint(), version, seed));
        let write = move |mut out: &mut dyn Write| match declaration.random(version, seed, &mut out)
        {
            Err(RandomError::Io(error)) => Err(error),
            drawn => Ok(drawn.map(drop).map_err(|refusal| refusal.to_string())),
        };
        self.make(name, key, write).await
    }

    pub(super) async fn derive(
        &self,
        name: &str,
        derived: &Arc<DerivedInput>,
    ) -> Result<Data, Diagnostic> {
        let (base, derived) = (self.input(name, &derived.base).await?, derived.clone());
        let steps: Vec<String> = derived.steps.iter().map(ToString::to_string).collect();
        let key = Digest::of(&(
            derived.declaration.fingerprint(),
            derived.version,
            base.digest(),
            steps,
        ));
        let write = move |out: &mut dyn Write| {
            let mut input = base.head(base.len() as usize)?;
            for step in &derived.steps {
                let Some(next) = derived.declaration.apply(derived.version, step, &input) else {
                    return Ok(Err(format!(
                        "the step `{step}` gives no valid input within `generator-time`; \
                         is the input before it valid?"
                    )));
                };
                input = next;
            }
            out.write_all(&input).map(Ok)
        };
        self.make(name, key, write).await
    }

    /// The SHA-256 of some data, in hex.
    pub async fn sha256(&self, name: &str, data: &Data) -> Result<String, Diagnostic> {
        use sha2::Digest as _;
        let (key, data) = (Digest::of(&("SHA-256", data.digest())), data.clone());
        let write = move |out: &mut dyn Write| {
            let (mut from, mut hasher) = (data.open()?, sha2::Sha256::new());
            while let chunk @ [_, ..] = from.fill_buf()? {
                let length = chunk.len();
                hasher.update(chunk);
                from.consume(length);
            }
            for byte in hasher.finalize() {
                write!(out, "{byte:02x}")?;
            }
            data.check_unchanged().map(Ok)
        };
        Ok(self.make(name, key, write).await?.text(64)?)
    }

    pub(super) async fn frame(
        &self,
        name: &str,
        framed: &Arc<FramedInput>,
    ) -> Result<Data, Diagnostic> {
        let (body, framed) = (self.input(name, &framed.body).await?, framed.clone());
        let key = Digest::of(&("frame", &framed.header, body.digest(), &framed.footer));
        let write = move |out: &mut dyn Write| {
            let mut whole = framed.header.chain(body.open()?).chain(&framed.footer[..]);
            files::copy_clean(&mut whole, out)?;
            body.check_unchanged().map(Ok)
        };
        self.make(name, key, write).await
    }

    /// The data that `write` writes in this process, unless it gives a reason why there is none.
    pub(super) async fn make(
        &self,
        name: &str,
        key: Digest,
        write: impl FnOnce(&mut dyn Write) -> io::Result<Result<(), String>> + Send + 'static,
    ) -> Result<Data, Diagnostic> {
        let parts = || Parts::new("draw").with("the problem's name", &self.problem.name);
        let describe = || ("draw an input".into(), parts());
        let series = self.series(Work::Draw, describe).await;
        let work = move |worker: &mut Worker| -> io::Result<Drawn> {
            let mut out = BufWriter::new(worker.data_writer());
            if let Err(refusal) = write(&mut out)? {
                return Ok(Drawn(Err(refusal)));
            }
            let written = out.into_inner().map_err(io::IntoInnerError::into_error)?;
            Ok(Drawn(Ok(written.finish()?)))
        };
        let operation = Operation::new(key, name, Demand::taking(GENERATOR_HEAD_START));
        let drawn = self.engine.perform(&series, operation, || work).await?;
        drawn.0.map_err(|refusal| {
            Diagnostic::error(format!("{name} cannot be generated: {refusal}"))
                .in_file(&self.problem.spec)
        })
    }
}
