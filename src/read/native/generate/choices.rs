//! Makes one variant of a `[[generate]]` entry for each combination of its choices.
//!
//! A variant's name comes from its own choices as they are typed, and its seed from that name. So
//! adding a choice changes no other test, and neither does its place in the list.

use super::template::{self, Part, Syntax};
use crate::program::Constants;

/// An entry with one alternative taken from each pair of braces.
#[derive(Clone)]
pub struct Variant {
    /// What is added to the entry's name, such as `-1000-path`.
    pub suffix: String,
    /// The command, or the constraints.
    pub texts: Vec<String>,
}

/// The last choice varies fastest. `None` if there are more than `most` variants.
pub fn variants(
    texts: &[&str],
    syntax: Syntax,
    constants: &Constants,
    most: usize,
) -> Option<Vec<Variant>> {
    let mut variants = vec![Variant {
        suffix: String::new(),
        texts: vec![String::new(); texts.len()],
    }];
    for (index, text) in texts.iter().enumerate() {
        for part in template::parts(text, syntax) {
            let alternatives = match &part {
                Part::Braces(_, alternatives) if alternatives.len() > 1 => alternatives,
                _ => {
                    for variant in &mut variants {
                        variant.texts[index] += part.typed();
                    }
                    continue;
                }
            };
            if variants.len() * alternatives.len() > most {
                return None;
            }
            for before in std::mem::take(&mut variants) {
                for &typed in alternatives {
                    let mut variant = before.clone();
                    variant.suffix += &format!("-{}", label(typed));
                    variant.texts[index] += &match template::constant_in(typed, constants) {
                        Some((sign, name)) if syntax == Syntax::Command => {
                            format!("{sign}{{{name}}}")
                        }
                        _ => typed.to_owned(),
                    };
                    variants.push(variant);
                }
            }
        }
    }
    Some(variants)
}

/// An alternative as part of a file name: `a <= -5` becomes `a-le-minus-5`. It must never change,
/// or the seeds would.
fn label(typed: &str) -> String {
    const SIGNS: [(&str, &str); 11] = [
        ("<=", "le"),
        (">=", "ge"),
        ("!=", "ne"),
        ("<", "lt"),
        (">", "gt"),
        ("+", "plus"),
        ("-", "minus"),
        ("*", "times"),
        ("/", "div"),
        ("%", "mod"),
        ("^", "pow"),
    ];
    // The dashes of an option such as `--wide`, and those within `two-level`, are no signs.
    let mut text = String::new();
    for word in typed.split_whitespace() {
        let word = word.strip_prefix("--").unwrap_or(word);
        let is_phrase =
            word.chars().all(|c| c.is_lowercase() || c == '-') && !word.starts_with('-');
        text += &if is_phrase {
            word.replace('-', " ")
        } else {
            word.to_owned()
        };
        text.push(' ');
    }
    for (sign, word) in SIGNS {
        text = text.replace(sign, &format!(" {word} "));
    }
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        "none".into()
    } else {
        words.join("-")
    }
}
