//! The values that jury programs, constraints and statements share.
//!
//! A reader says of which type each one is. Nothing later guesses that from its text.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

pub type Constants = BTreeMap<String, Constant>;

/// Names with their values as text: a program's environment, or what a declaration reads.
pub type Variables = BTreeMap<String, String>;

/// A number keeps its spelling, as `1e-6` should not be shown as `0.000001`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum Constant {
    Integer(String),
    Decimal(String),
    Text(String),
}

impl Constant {
    pub fn as_str(&self) -> &str {
        match self {
            Constant::Integer(text) | Constant::Decimal(text) | Constant::Text(text) => text,
        }
    }

    pub fn is_number(&self) -> bool {
        !matches!(self, Constant::Text(_))
    }

    /// The value as C and C++ write it.
    pub fn c_literal(&self) -> String {
        let text = self.as_str();
        if self.is_number() && text.starts_with('-') {
            return format!("({text})");
        }
        if self.is_number() {
            return text.to_owned();
        }
        let escape = |byte: u8| match byte {
            b' '..=b'~' if !b"\"\\?{".contains(&byte) => char::from(byte).to_string(),
            _ => format!("\\{byte:03o}"),
        };
        format!("\"{}\"", text.bytes().map(escape).collect::<String>())
    }
}

impl fmt::Display for Constant {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.as_str())
    }
}

pub fn variables(constants: &Constants) -> Variables {
    let texts = constants.iter();
    texts
        .map(|(name, value)| (name.clone(), value.to_string()))
        .collect()
}
