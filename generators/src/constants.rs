//! The problem's `[constants]`.

use std::env;
use std::fmt::Display;
use std::str::FromStr;

use super::args::{fail, parse};

const BUNDLED_CONSTANTS: &[(&str, &str)] = &[];

/// The constant `name` of `problem.toml`, as an integer, a float or a `String`.
///
/// It comes from the environment variable `name`. A constant that is missing, or is no `T`,
/// ends the program with status 2. Each call looks the name up anew, so keep it out of long loops.
pub fn constant<T: FromStr>(name: &str) -> T
where
    T::Err: Display,
{
    parse("constant", name, &text_of(name))
}

fn text_of(name: &str) -> String {
    let bundled = BUNDLED_CONSTANTS.iter().find(|entry| entry.0 == name);
    match (env::var(name), bundled) {
        (Ok(text), _) => text,
        (_, Some(entry)) => entry.1.to_string(),
        _ => fail(&format!(
            "the constant {name} is not set: add it to [constants] in problem.toml"
        )),
    }
}
