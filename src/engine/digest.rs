//! Content hashes, the same on every machine.

use std::{fmt, io};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Digest(pub(super) [u8; 32]);

impl Digest {
    pub fn of_bytes(bytes: &[u8]) -> Digest {
        blake3::hash(bytes).into()
    }

    pub fn of_stream(stream: impl io::Read) -> io::Result<Digest> {
        Ok(blake3::Hasher::new()
            .update_reader(stream)?
            .finalize()
            .into())
    }

    /// The hash of a value's encoding, which tells apart all values of one type.
    pub fn of(value: &(impl Serialize + ?Sized)) -> Digest {
        // Most keys are short, and need no allocation.
        match postcard::to_slice(value, &mut [0; 256]) {
            Ok(encoded) => Digest::of_bytes(encoded),
            Err(_) => Digest::of_bytes(&postcard::to_allocvec(value).expect("keys are plain data")),
        }
    }

    /// The first `digits` hexadecimal digits.
    pub fn hex(&self, digits: usize) -> String {
        blake3::Hash::from(self.0).to_hex()[..digits].to_owned()
    }
}

impl From<blake3::Hash> for Digest {
    fn from(hash: blake3::Hash) -> Digest {
        Digest(hash.into())
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.hex(16))
    }
}
