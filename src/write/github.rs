//! Workflow commands that make GitHub Actions show each finding on its file and line.

use std::path::Path;

use super::terminal::plain;
use crate::diagnostic::Severity;
use crate::files;
use crate::report::Report;

/// Paths are given from `workspace`, the top of the checkout.
pub fn annotations(report: &Report, workspace: &Path) -> String {
    let data = |text: &str| plain(text).replace('%', "%25").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let mut lines = String::new();
    for problem in &report.problems {
        for finding in &problem.findings {
            let fails = finding.is_error()
                || (finding.severity == Severity::NotChecked && !problem.status.holds());
            let mut properties = Vec::new();
            if let Some(file) = &finding.place.file {
                let file = files::normalize(&std::path::absolute(file).unwrap_or_default());
                let file = file.strip_prefix(workspace).unwrap_or(&file);
                properties.push(format!("file={}", property(&file.to_string_lossy())));
            }
            properties.extend(finding.place.line.map(|line| format!("line={line}")));
            properties.extend(finding.place.column.map(|column| format!("col={column}")));
            properties.push(format!("title={}", property(&problem.name)));
            let help = finding
                .help
                .as_ref()
                .map_or(String::new(), |help| format!("\n{help}"));
            lines += &format!(
                "::{} {}::{}\n",
                if fails { "error" } else { "warning" },
                properties.join(","),
                data(&format!("{}{help}", finding.message))
            );
        }
    }
    lines
}
