//! The text of a snapshot, which depends on no machine. Stored snapshots must keep matching it.
//!
//! ```text
//! format 1
//! sample/1
//!   input   10 bytes  5b1e02c4f7a9d310  "3\n1 2\n2 3\n"
//!   answer  7 bytes  0c77a1e9b2d4f658  "Ketani\n"
//! ```
//!
//! Where a tolerance applies, the answer's line holds its [`Sketch`] in place of size and hash.

use std::collections::HashMap;

use futures::future::try_join_all;

use crate::diagnostic::Diagnostic;
use crate::engine::Data;
use crate::judge::Sketch;
use crate::jury::{Case, Jury};

const VERSION_LINE: &str = "format 1";
const PREVIEW_BYTES: usize = 32;
const APPROXIMATE: &str = "  answer  about ";

pub fn is_from_later_release(text: &str) -> bool {
    let version = text
        .lines()
        .next()
        .and_then(|line| line.strip_prefix("format ")?.parse::<u32>().ok());
    version.is_some_and(|version| version > 1)
}

/// The snapshot of these cases. Lines of `accepted` that are within the tolerance are kept.
pub async fn render(jury: &Jury, cases: &[Case], accepted: &str) -> Result<String, Diagnostic> {
    let lines: Vec<&str> = accepted.lines().collect();
    let approximate: HashMap<&str, &str> = lines
        .windows(3)
        .filter(|three| three[2].starts_with(APPROXIMATE))
        .map(|three| (three[0], three[2]))
        .collect();
    let entry = async |case: &Case| {
        let name = if case.name.contains(char::is_control) {
            case.name.escape_default().to_string()
        } else {
            case.name.clone()
        };
        let tolerances = [
            case.comparison.absolute_tolerance,
            case.comparison.relative_tolerance,
        ];
        let answer = match tolerances.into_iter().flatten().reduce(f64::max) {
            None => format!("  answer  {}", exact(&case.answer)?),
            Some(tolerance) => {
                let sketch = Box::pin(jury.sketch(case)).await?;
                let is_close = |line: &&&str| {
                    parse(line).is_some_and(|known| known.is_close_to(&sketch, tolerance))
                };
                match approximate.get(name.as_str()).filter(is_close) {
                    Some(line) => (*line).to_owned(),
                    None => {
                        let Sketch {
                            words,
                            numbers,
                            sums: [plain, signed],
                        } = sketch;
                        format!(
                            "{APPROXIMATE}{numbers} numbers  {words}  {plain:.12} {signed:.12}  {}",
                            preview(&case.answer)?
                        )
                    }
                }
            }
        };
        Ok::<_, Diagnostic>(format!(
            "{name}\n  input   {}\n{answer}\n",
            exact(&case.input)?
        ))
    };
    Ok(format!(
        "{VERSION_LINE}\n{}",
        try_join_all(cases.iter().map(entry)).await?.concat()
    ))
}

fn exact(data: &Data) -> Result<String, Diagnostic> {
    Ok(format!(
        "{} bytes  {}  {}",
        data.len(),
        data.digest().hex(16),
        preview(data)?
    ))
}

fn preview(data: &Data) -> Result<String, Diagnostic> {
    let more = if data.len() > PREVIEW_BYTES as u64 {
        "..."
    } else {
        ""
    };
    Ok(format!(
        "\"{}\"{more}",
        data.head(PREVIEW_BYTES)?.escape_ascii()
    ))
}

fn parse(line: &str) -> Option<Sketch> {
    let mut words = line.strip_prefix(APPROXIMATE)?.split_whitespace();
    let [numbers, _, hash, plain, signed] = std::array::from_fn(|_| words.next());
    Some(Sketch {
        words: hash?.into(),
        numbers: numbers?.parse().ok()?,
        sums: [plain?.parse().ok()?, signed?.parse().ok()?],
    })
}
