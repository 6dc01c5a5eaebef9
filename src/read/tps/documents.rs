//! The statement, the editorial and the files for contestants.
//!
//! A file of `grader/` becomes an attachment only if `public/files` lists it and it has no secret.

use super::Settings;
use crate::boundary::Listed;
use crate::diagnostic::Diagnostic;
use crate::problem::DocumentFormat;
use crate::read::olympiad::Package;

pub fn read(package: &mut Package, settings: &Settings) -> Result<(), Diagnostic> {
    let document = |name: &str| {
        let path = package.path(name);
        let read = || package.site.document(&path, "en", DocumentFormat::Markdown);
        path.exists().then(read).transpose()
    };
    let (statement, editorial) = (
        document("statement/index.md")?,
        document("editorial/index.md")?,
    );
    package.problem.statements.extend(statement);
    package.problem.editorials.extend(editorial);

    let list = package.path("public/files");
    let Some(text) = package.site.read_text(&list)? else {
        let folder = package.path("public");
        package.site.add_attachments(&folder, &mut package.problem);
        return Ok(());
    };
    let text = text.replace("PROBLEM_NAME_PLACE_HOLDER", &settings.name);
    for line in text.lines().map(str::trim) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        match attachment(package, line) {
            Some(listed) => package.problem.attachments.push(listed),
            None => (package.problem.extras).push(format!("`{line}` of public/files")),
        }
    }
    Ok(())
}

/// The file that a line of `public/files` hands out as it is.
fn attachment(package: &Package, line: &str) -> Option<Listed> {
    let (folder, name) = line.split_once(char::is_whitespace)?;
    let name = name.trim();
    if !["public", "grader"].contains(&folder)
        || name
            .split('/')
            .any(|part| part.starts_with('.') || part.is_empty())
    {
        return None;
    }
    let path = package.file(&package.path(folder).join(name)).ok()?;
    if folder == "grader" {
        // TPS itself cuts at these words wherever they stand.
        let whole = package.source_file(&path, false).ok()?;
        if memchr::memmem::find(&whole.bytes, b"BEGIN SECRET").is_some() {
            return None;
        }
    }
    Some(Listed {
        name: name.to_owned(),
        path,
    })
}
