//! The report page: one HTML file, whose script draws it from the data that it holds as JSON.

mod answers;
mod difference;
mod lacks;
mod texts;
mod view;

use std::io;

use base64::Engine as _;
use sha2::{Digest, Sha256};

pub use view::ProblemView;

use crate::destination::FileKind;
use crate::statement::escape;

const START: &str = "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n<meta http-equiv=Content-Security-Policy";

pub const FILE: FileKind = FileKind {
    name: "a report",
    endings: &[],
    start: START,
};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("dom.js"),
    include_str!("detail.js"),
    include_str!("matrix.js"),
    include_str!("times.js"),
    include_str!("strength.js"),
    include_str!("page.js"),
);

#[derive(serde::Serialize)]
struct Contents<'a> {
    title: &'a str,
    problems: &'a [ProblemView],
}

/// `contest` is the title of several problems.
pub fn page(contest: Option<&str>, problems: &[ProblemView]) -> io::Result<String> {
    let title = match problems {
        [only] => &only.title,
        _ => contest.unwrap_or("Problems"),
    };
    // Without a `<`, nothing in the data can end its element.
    let data = serde_json::to_string(&Contents { title, problems })?.replace('<', "\\u003c");
    let script_hash = base64::engine::general_purpose::STANDARD.encode(Sha256::digest(SCRIPT));
    Ok(format!(
        "{START} content=\"default-src 'none'; \
         style-src 'unsafe-inline'; script-src 'sha256-{script_hash}'\">\n\
         <meta name=viewport content=\"width=device-width, initial-scale=1\">\n\
         <title>Report: {}</title>\n<style>\n{STYLE}</style>\n\
         <main><noscript>This report needs JavaScript.</noscript></main>\n\
         <script type=application/json id=report>{data}</script>\n\
         <script>{SCRIPT}</script>\n</html>\n",
        escape::html(title),
    ))
}
