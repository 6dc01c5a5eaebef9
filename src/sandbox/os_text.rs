//! Paths, words and environments as plain bytes, for `#[serde(with = "os_text")]`.
//!
//! serde itself refuses a path that is not UTF-8, and spells a word out byte by byte, which is slow.

use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;

pub trait OsText {
    type Bytes: Serialize + DeserializeOwned;
    fn to_bytes(&self) -> Self::Bytes;
    fn from_bytes(bytes: Self::Bytes) -> Self;
}

pub fn serialize<T: OsText, S: Serializer>(text: &T, to: S) -> Result<S::Ok, S::Error> {
    text.to_bytes().serialize(to)
}

pub fn deserialize<'a, T: OsText, D: Deserializer<'a>>(from: D) -> Result<T, D::Error> {
    T::Bytes::deserialize(from).map(T::from_bytes)
}

impl OsText for OsString {
    type Bytes = ByteBuf;
    fn to_bytes(&self) -> ByteBuf {
        ByteBuf::from(self.as_bytes())
    }
    fn from_bytes(bytes: ByteBuf) -> Self {
        OsString::from_vec(bytes.into_vec())
    }
}

impl OsText for PathBuf {
    type Bytes = ByteBuf;
    fn to_bytes(&self) -> ByteBuf {
        ByteBuf::from(self.as_os_str().as_bytes())
    }
    fn from_bytes(bytes: ByteBuf) -> Self {
        OsString::from_bytes(bytes).into()
    }
}

impl<T: OsText> OsText for (T, T) {
    type Bytes = (T::Bytes, T::Bytes);
    fn to_bytes(&self) -> Self::Bytes {
        (self.0.to_bytes(), self.1.to_bytes())
    }
    fn from_bytes((name, value): Self::Bytes) -> Self {
        (T::from_bytes(name), T::from_bytes(value))
    }
}

impl<T: OsText> OsText for Vec<T> {
    type Bytes = Vec<T::Bytes>;
    fn to_bytes(&self) -> Self::Bytes {
        self.iter().map(T::to_bytes).collect()
    }
    fn from_bytes(bytes: Self::Bytes) -> Self {
        bytes.into_iter().map(T::from_bytes).collect()
    }
}
