//! Turns `task.md`, which holds every language, into one plain Markdown document for each.

use super::info::{Param, ParamValue};
use crate::diagnostic::Diagnostic;
use crate::problem::{Document, DocumentFormat};
use crate::program::Content;
use crate::read::Site;

const LANGUAGES: [&str; 2] = ["en", "ja"];

/// The headings in each of the languages.
const KEYWORDS: [(&str, [&str; 2]); 5] = [
    ("statement", ["Problem Statement", "問題文"]),
    ("constraints", ["Constraints", "制約"]),
    ("input", ["Input", "入力"]),
    ("output", ["Output", "出力"]),
    ("sample", ["Notes", "注記"]),
];

pub fn read(site: &Site, params: &[Param]) -> Result<Vec<Document>, Diagnostic> {
    let path = site.folder.join("task.md");
    let Some(text) = site.read_text(&path)? else {
        return Ok(Vec::new());
    };
    let mut documents = Vec::new();
    for (index, language) in LANGUAGES.into_iter().enumerate() {
        if index > 0 && !text.contains(&format!("@{{lang.{language}}}")) {
            continue;
        }
        let mut markdown =
            with_formulas_out_of_code(&lines_of(&text.replace("\n~~~", "\n```"), language));
        for (keyword, words) in KEYWORDS {
            markdown = markdown.replace(&format!("@{{keyword.{keyword}}}"), words[index]);
        }
        for Param { name, value } in params {
            markdown = markdown.replace(&format!("@{{param.{name}}}"), &shown(value));
        }
        documents.push(Document {
            language: language.to_owned(),
            format: DocumentFormat::Markdown,
            content: Content::Literal(markdown.as_bytes().into()),
            path: path.clone(),
        });
    }
    Ok(documents)
}

/// The text of one language, without the samples, which every statement gets anyway. Other lines
/// become blank, so that a finding names the right line.
fn lines_of(text: &str, language: &str) -> String {
    let (mut lines, mut is_wanted) = (Vec::new(), true);
    for line in text.lines() {
        let trimmed = line.trim();
        let switch = trimmed.strip_prefix("@{lang.");
        if let Some(code) = switch.map(|rest| rest.trim_end_matches('}')) {
            is_wanted = code == language || code == "end";
        }
        let is_kept = is_wanted && switch.is_none() && !trimmed.starts_with("@{example.");
        lines.push(if is_kept { line } else { "" });
    }
    while let Some(last) = lines.last()
        && (last.trim().is_empty() || last.contains("@{keyword.sample}"))
    {
        lines.pop();
    }
    lines.join("\n") + "\n"
}

/// Library Checker sets the formulas in a block of code, which shows the form of an input.
fn with_formulas_out_of_code(markdown: &str) -> String {
    let mut changed = String::new();
    for (index, part) in markdown.split("```").enumerate() {
        if index % 2 == 0 {
            changed += part;
        } else if part.contains('$') && part.starts_with('\n') {
            // Two spaces at its end keep a line to itself.
            changed.extend(["\n", &part.trim().replace('\n', "  \n"), "\n"]);
        } else {
            changed.extend(["```", part, "```"]);
        }
    }
    changed
}

fn shown(value: &ParamValue) -> String {
    match value {
        ParamValue::Integer(number) if *number >= 100_000 && number % 100_000 == 0 => {
            let digits = number.to_string();
            let lead = digits.trim_end_matches('0');
            let power = format!("10^{{{}}}", digits.len() - lead.len());
            if lead == "1" {
                power
            } else {
                format!("{lead} \\times {power}")
            }
        }
        ParamValue::Integer(number) => number.to_string(),
        ParamValue::Decimal(number) => number.to_string(),
        ParamValue::Text(text) => text.clone(),
    }
}
