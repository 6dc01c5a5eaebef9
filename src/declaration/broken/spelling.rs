//! Breaks the rules of the layout, which hold for every declaration.

use super::BrokenInput;
use crate::declaration::document::{Cell, Document};
use crate::declaration::model::{Kind, Model};

/// A valid input as editors and careless generators spoil it.
pub(super) fn misspellings(model: &Model, document: &Document) -> Vec<BrokenInput> {
    let valid = document.write(model);
    let text = String::from_utf8_lossy(&valid);
    let body = text.strip_suffix('\n').unwrap_or(&text);
    let last_line = &body[body.rfind('\n').map_or(0, |at| at + 1)..];
    let mut spoiled = vec![
        ("the last line ends with a line break", body.to_owned()),
        ("nothing follows the last line", format!("{text}\n")),
        (
            "nothing follows the last line",
            format!("{text}{last_line}\n"),
        ),
        (
            "no line is missing",
            body[..body.len() - last_line.len()].to_owned(),
        ),
        ("no line has a value too many", format!("{body} 1\n")),
        (
            "no value is missing",
            last_line.rfind(' ').map_or(text.to_string(), |at| {
                format!("{}\n", &body[..body.len() - last_line.len() + at])
            }),
        ),
        ("no line ends with a space", text.replacen('\n', " \n", 1)),
        ("no line ends with a space", format!("{body} \n")),
        ("no line starts with a space", format!(" {text}")),
        ("values are one space apart", text.replacen(' ', "  ", 1)),
        ("values are one space apart", text.replacen(' ', "\t", 1)),
        ("values stay on their line", text.replacen(' ', "\n", 1)),
        (
            "lines end without a carriage return",
            text.replace('\n', "\r\n"),
        ),
        ("there is no byte order mark", format!("\u{feff}{text}")),
        ("the input is not empty", String::new()),
    ];
    let mut first_of =
        |is_kind: fn(&Kind) -> bool, rule, respell: &dyn Fn(&Kind, i128) -> String| {
            let mut edited = document.clone();
            for (slot, var) in model
                .vars
                .iter()
                .enumerate()
                .filter(|(_, var)| is_kind(&var.kind))
            {
                if let Some(cell) = edited.cells_mut(model, slot).into_iter().next() {
                    *cell = Cell::Text(respell(&var.kind, cell.number().unwrap_or(0)).into());
                    return spoiled.push((
                        rule,
                        String::from_utf8_lossy(&edited.write(model)).into_owned(),
                    ));
                }
            }
        };
    let is_integer = |kind: &Kind| *kind == Kind::Integer;
    first_of(is_integer, "a number has no leading zero", &|_, value| {
        format!("{value:00$}", value.to_string().len() + 1)
    });
    first_of(is_integer, "a number has no plus sign", &|_, value| {
        format!("{value:+}")
    });
    first_of(is_integer, "an integer has no point", &|_, value| {
        format!("{value}.0")
    });
    first_of(
        is_integer,
        "a number does not wrap around at 2^64",
        &|_, value| (value + (1 << 64)).to_string(),
    );
    first_of(
        |kind| matches!(kind, Kind::Tag(_)),
        "a line is of a known kind",
        &|_, _| "987".to_owned(),
    );
    let is_decimal = |kind: &Kind| matches!(kind, Kind::Decimal { .. });
    let with_places = |kind: &Kind, value: i128, more: bool| match *kind {
        Kind::Decimal { most, .. } if more => Kind::Decimal {
            fewest: most + 1,
            most: most + 1,
        }
        .spell(value.saturating_mul(10)),
        Kind::Decimal { fewest, most } => {
            let places = fewest.saturating_sub(1);
            Kind::Decimal {
                fewest: places,
                most: places,
            }
            .spell(value / 10i128.pow(most - places))
        }
        _ => String::new(),
    };
    first_of(
        is_decimal,
        "a decimal has no more digits than stated",
        &|kind, value| with_places(kind, value, true),
    );
    first_of(
        is_decimal,
        "a decimal has no fewer digits than stated",
        &|kind, value| with_places(kind, value, false),
    );
    spoiled
        .into_iter()
        .map(|(rule, text)| BrokenInput {
            rule: rule.to_owned(),
            bytes: text.into(),
        })
        .collect()
}
