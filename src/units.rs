//! Durations, sizes, lists and words as people type and read them.

use std::time::Duration;

pub const MIB: u64 = 1 << 20;

fn number_and_unit(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let end = text
        .find(|c: char| !c.is_ascii_digit() && c != '.')
        .unwrap_or(text.len());
    Some((text[..end].parse().ok()?, text[end..].trim().to_lowercase()))
}

/// Reads `1s`, `1500ms`, `2m` or a number of seconds.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let seconds = number_and_unit(text).and_then(|(number, unit)| match unit.as_str() {
        "" | "s" | "sec" | "secs" | "second" | "seconds" => Some(number),
        "ms" => Some(number / 1e3),
        "m" | "min" => Some(number * 60.0),
        "h" => Some(number * 3600.0),
        _ => None,
    });
    seconds
        .filter(|&seconds| seconds < 1e9)
        .map(|seconds| Duration::from_micros((seconds * 1e6).round() as u64))
        .ok_or_else(|| format!("`{text}` is not a time such as 2s, 1500ms or 1.5"))
}

/// Reads `256MiB` or `1GiB`. As on every judge, `MB` means `MiB`.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let bytes = number_and_unit(text).and_then(|(number, unit)| match unit.as_str() {
        "b" => Some(number),
        "k" | "kb" | "kib" => Some(number * 1024.0),
        "m" | "mb" | "mib" => Some(number * MIB as f64),
        "g" | "gb" | "gib" => Some(number * 1024.0 * MIB as f64),
        _ => None,
    });
    bytes
        .map(|bytes| bytes as u64)
        .ok_or_else(|| format!("`{text}` is not a size with a unit, such as 256MiB or 1GiB"))
}

/// A number with at most `decimals` decimals and no trailing zeros.
pub fn show_number(number: f64, decimals: usize) -> String {
    let fixed = format!("{number:.decimals$}");
    let trimmed = if decimals == 0 {
        &fixed
    } else {
        fixed.trim_end_matches('0')
    };
    trimmed.trim_end_matches('.').to_owned()
}

/// `a, b, c, d, e and 4 more`.
pub fn some_of(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter();
    let first: Vec<String> = names
        .by_ref()
        .take(5)
        .map(|name| name.as_ref().into())
        .collect();
    match names.count() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

pub fn show_duration(duration: Duration) -> String {
    let seconds = duration.as_secs_f64();
    match seconds {
        ..0.00995 => format!("{} ms", show_number(seconds * 1e3, 1)),
        ..0.9995 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{} s", show_number(seconds, 2)),
    }
}

pub fn show_size(bytes: u64) -> String {
    let (scale, unit) = match bytes {
        0..1024 => (1, "B"),
        1024..MIB => (1024, "KiB"),
        MIB..0x4000_0000 => (MIB, "MiB"),
        _ => (1024 * MIB, "GiB"),
    };
    format!("{} {unit}", show_number(bytes as f64 / scale as f64, 1))
}

/// A word as a POSIX shell must be given it. No command can hold a zero byte, so that gives nothing.
pub fn shell_word(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into_owned()
}

/// `1 test`, `2 tests`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_agree() {
        for text in ["1.5", "1500ms", "1.5 S", " 1.5s "] {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(1500)));
        }
        for text in ["256MiB", "256 mb", "0.25GiB", "262144KiB"] {
            assert_eq!(parse_size(text), Ok(256 * MIB));
        }
        assert!(parse_size("256").is_err());
        assert!(parse_duration("-1s").is_err());
        assert!(parse_duration("1,5s").is_err());
        assert_eq!(show_duration(Duration::from_secs(10)), "10 s");
        assert_eq!(show_size(256 * MIB), "256 MiB");
    }
}
