//! The keys of `setter.toml`.

use super::booklet;
use super::language_keys::LANGUAGE;
use crate::typed_toml::Shape::{AnyOf, Boolean, Date, Integer, Map, Table, Text};
use crate::typed_toml::{Format, Key, TEXTS, optional};

pub const FORMAT: Format = Format {
    shape: Table(&[
        optional(
            "exclude",
            TEXTS,
            "Folders that the search for problems skips, as in .gitignore.",
        ),
        optional(
            "include",
            TEXTS,
            "Folders in which programs find shared headers and modules.",
        ),
        optional(
            "contest",
            Table(CONTEST),
            "What booklets and contest exports need.",
        ),
        booklet::WORDS,
        optional(
            "upload",
            Table(super::upload::KEYS),
            "Where `setter upload` sends the problems.",
        ),
        optional(
            "languages",
            Map(&Table(LANGUAGE)),
            "Changes or adds languages, by identifier.",
        ),
    ]),
    refusals: &[],
};

const CONTEST: &[Key] = &[
    optional("title", Text, "The contest's name."),
    optional("date", AnyOf(&[Text, Date]), "The date on the booklet."),
    optional(
        "start",
        AnyOf(&[Text, Date]),
        "When it starts, such as 2027-03-01T10:00:00+01:00.",
    ),
    optional("duration", Text, "How long it lasts, such as \"5h\"."),
    optional(
        "penalty",
        Integer,
        "The minutes that each rejected try costs.",
    ),
    optional("public", Boolean, "Whether anyone may see it on the judge."),
    optional(
        "problems",
        Map(&Text),
        "Each letter with its problem's folder.",
    ),
    booklet::LOGO,
    booklet::PAPER,
    booklet::NOTES,
    booklet::TEMPLATE,
    booklet::STYLE,
    booklet::RIGHT_HAND_PAGES,
];
