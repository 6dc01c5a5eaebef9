//! `[contest]`: what booklets, contest exports and uploads need. Nothing here has a made-up default.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use toml::value::{Datetime, Offset};

use crate::boundary::Boundary;
use crate::diagnostic::Place;
use crate::typed_toml::Value;
use crate::{files, units};

#[derive(Clone, Debug, Default)]
pub struct Contest {
    pub title: Option<String>,
    pub date: Option<String>,
    pub start: Option<Moment>,
    pub duration: Option<Duration>,
    /// Minutes for each rejected try.
    pub penalty: Option<u64>,
    pub public: bool,
    /// Each letter with its problem's real folder, in the order of the file. It may be gone.
    pub problems: Vec<(String, PathBuf)>,
    /// Where each letter is given.
    pub places: BTreeMap<String, Place>,
}

#[derive(Clone, Debug)]
pub struct Moment {
    /// As RFC 3339 has it, with seconds and an offset such as `+01:00`.
    pub text: String,
    pub unix: i64,
}

impl Contest {
    /// `top` is the `setter.toml` in `folder`.
    pub(super) fn read(top: Value, folder: &Path, boundary: &Boundary) -> Contest {
        let key = |name: &str| top.get("contest")?.get(name);
        let mut contest = Contest {
            title: top.string("contest.title"),
            date: key("date").and_then(Value::scalar),
            start: key("start").and_then(moment),
            duration: key("duration").and_then(duration),
            penalty: key("penalty").and_then(|value| Some(value.number_in(0.0..=1e6)? as u64)),
            public: key("public").and_then(Value::boolean).unwrap_or(false),
            ..Contest::default()
        };
        for entry in key("problems").into_iter().flat_map(Value::entries) {
            let Some(typed) = entry.text() else { continue };
            let mut path = files::normalize(&folder.join(typed.trim().replace('\\', "/")));
            if path.exists() {
                match boundary.resolve(&path) {
                    Ok(real) => path = real,
                    Err(error) => entry.fail(error.message, "name a folder in this tree"),
                }
            }
            if let Some((other, _)) = contest.problems.iter().find(|(_, own)| *own == path) {
                entry.fail(
                    format!("this problem has the letter {other} already"),
                    "give it one letter",
                );
            }
            contest.places.insert(entry.key().to_owned(), entry.place());
            contest.problems.push((entry.key().to_owned(), path));
        }
        contest
    }
}

fn duration(value: Value) -> Option<Duration> {
    match units::parse_duration(value.text()?) {
        Ok(duration) if duration >= Duration::from_secs(60) => Some(duration),
        _ => {
            value.fail(
                "this is not a time of a minute or more",
                "write it like \"5h\", \"2.5h\" or \"90m\"",
            );
            None
        }
    }
}

fn moment(value: Value) -> Option<Moment> {
    let Ok(Datetime {
        date: Some(date),
        time: Some(time),
        offset: Some(offset),
    }) = value.scalar()?.trim().parse()
    else {
        value.fail(
            "the start needs a date, a time and a time zone",
            "write it like 2027-03-01T10:00:00+01:00",
        );
        return None;
    };
    let east = match offset {
        Offset::Z => 0,
        Offset::Custom { minutes } => i64::from(minutes),
    };
    // Counted from March, a leap day is the last of its year.
    let (month, year) = match i64::from(date.month) {
        month @ 3.. => (month - 3, i64::from(date.year)),
        month => (month + 9, i64::from(date.year) - 1),
    };
    let days = year * 365 + year / 4 - year / 100
        + year / 400
        + (153 * month + 2) / 5
        + i64::from(date.day)
        - 719_469;
    let (hour, minute, second) = (time.hour, time.minute, time.second.unwrap_or(0));
    let minutes = (days * 24 + i64::from(hour)) * 60 + i64::from(minute) - east;
    let (sign, hours_east, minutes_east) = (
        if east < 0 { '-' } else { '+' },
        east.abs() / 60,
        east.abs() % 60,
    );
    Some(Moment {
        text: format!(
            "{date}T{hour:02}:{minute:02}:{second:02}{sign}{hours_east:02}:{minutes_east:02}"
        ),
        unix: minutes * 60 + i64::from(second),
    })
}
