//! `[upload]` in `setter.toml`: where `setter upload` sends the problems. It holds no credentials.

use crate::typed_toml::Shape::{AnyOf, Integer, Table, Text};
use crate::typed_toml::{Key, Value, optional};

pub const KEYS: &[Key] = &[
    optional("domjudge", Table(DOMJUDGE), "The DOMjudge to upload to."),
    optional("polygon", Table(POLYGON), "The Polygon to upload to."),
];

const DOMJUDGE: &[Key] = &[
    optional("url", Text, "The address of the server."),
    optional(
        "contest",
        AnyOf(&[Text, Integer]),
        "The ID of the contest on that server.",
    ),
];

const POLYGON: &[Key] = &[optional(
    "url",
    Text,
    "The address of the server, if it is not that of Codeforces.",
)];

#[derive(Clone, Debug, Default)]
pub struct Upload {
    pub domjudge_url: Option<String>,
    pub domjudge_contest: Option<String>,
    pub polygon_url: Option<String>,
}

impl Upload {
    pub fn read(top: Value) -> Upload {
        Upload {
            domjudge_url: top.string("upload.domjudge.url"),
            domjudge_contest: top.find("upload.domjudge.contest").and_then(Value::scalar),
            polygon_url: top.string("upload.polygon.url"),
        }
    }
}
