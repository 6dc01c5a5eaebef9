//! The problem's `[constants]`.

use std::any::type_name;
use std::env;
use std::str::FromStr;

use super::verdict::jury_fault;

const BUNDLED_CONSTANTS: &[(&str, &str)] = &[];

/// The constant `name` of `problem.toml`, as an integer, a float or a `String`.
///
/// An argument `--constant NAME=VALUE` wins over the environment variable `NAME`.
/// A constant that is missing, or is no `T`, ends the program with status 2.
/// Each call looks the name up anew, so keep it out of long loops.
pub fn constant<T: FromStr>(name: &str) -> T {
    let text = text_of(name);
    match text.parse() {
        Ok(value) => value,
        Err(_) => wrong_type(name, &text, type_name::<T>()),
    }
}

fn text_of(name: &str) -> String {
    let bundled = || {
        let entry = BUNDLED_CONSTANTS.iter().find(|entry| entry.0 == name)?;
        Some(entry.1.to_string())
    };
    argument(name)
        .or_else(|| env::var(name).ok())
        .or_else(bundled)
        .unwrap_or_else(|| {
            jury_fault(&format!(
                "the constant {name} is not set: add it to [constants] in problem.toml"
            ))
        })
}

fn argument(name: &str) -> Option<String> {
    let prefix = format!("{name}=");
    let mut found = None;
    let mut arguments = env::args_os().skip(1);
    while let Some(flag) = arguments.next() {
        if flag == "--constant" {
            let setting = arguments.next().unwrap_or_default();
            if let Some(value) = setting.to_string_lossy().strip_prefix(&prefix) {
                found = Some(value.to_string());
            }
        }
    }
    found
}

fn wrong_type(name: &str, text: &str, wanted: &str) -> ! {
    jury_fault(&format!(
        "the constant {name} = {text} is no {wanted}: name its type, as in constant::<i64>({name:?})"
    ))
}
