//! Runs the `typst` program in a folder that holds nothing but its input.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::process::{Command, Stdio};

use super::escape::typst_string;
use super::image::Image;
use super::typst::Source;
use crate::diagnostic::Diagnostic;

pub fn has_typst() -> bool {
    Command::new("typst")
        .arg("--version")
        .output()
        .is_ok_and(|output| output.status.success())
}

/// The PDF, and a warning if some of its characters have no font.
pub fn compile(source: &Source) -> Result<(Vec<u8>, Option<Diagnostic>), Diagnostic> {
    let images: Vec<&Image> = source.images.values().map(|image| &**image).collect();
    let rare: BTreeSet<char> = source
        .text
        .chars()
        .filter(|&it| !in_own_fonts(it))
        .collect();
    // Typst's own fonts load at once, and are the same on every machine.
    let own_fonts = rare.is_empty() && images.iter().all(|image| image.extension != "svg");
    let options: &[&str] = if own_fonts {
        &["--ignore-system-fonts"]
    } else {
        &[]
    };
    let pdf = run(&source.text, &images, "out.pdf", options)?;
    Ok((pdf, missing_fonts(&rare)))
}

fn in_own_fonts(character: char) -> bool {
    // Latin, Greek and Cyrillic, then punctuation and mathematics.
    matches!(character, ..'\u{500}' | '\u{1e00}'..'\u{2300}' | '⌈'..='⌋' | '⟂'..='⟿' | '⨀'..='⫿')
}

/// Typst prints a box for such a character without a word, unless PDF/A is asked of it.
fn missing_fonts(rare: &BTreeSet<char>) -> Option<Diagnostic> {
    let letters: String = rare
        .iter()
        .filter(|character| character.is_alphabetic())
        .collect();
    if letters.is_empty() {
        return None;
    }
    let probe = format!("#{}", typst_string(&letters));
    let error = run(&probe, &[], "out.pdf", &["--pdf-standard", "a-2b"]).err()?;
    error.message.contains("could not be displayed").then(|| {
        Diagnostic::warning("no font on this machine has some of the letters, so they are boxes")
            .help("install the Noto fonts; on Debian, fonts-noto-core and fonts-noto-cjk")
    })
}

/// The image as a PNG.
pub fn rasterize(image: &Image) -> Result<Vec<u8>, Diagnostic> {
    let name = typst_string(&image.name());
    let width = image
        .pixels
        .map_or("auto".into(), |(width, _)| format!("{width}pt / 2"));
    let page = "#set page(width: auto, height: auto, margin: 0pt)";
    let source = format!("{page}\n#image({name}, width: {width})");
    run(&source, &[image], "out.png", &["--ppi", "144"]).map_err(|mut error| {
        error.message = format!(
            "cannot turn the image {} into a PNG: {}",
            image.name(),
            error.message
        );
        error
    })
}

fn run(
    source: &str,
    images: &[&Image],
    out: &str,
    options: &[&str],
) -> Result<Vec<u8>, Diagnostic> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("main.typ"), source)?;
    for image in images {
        fs::write(folder.path().join(image.name()), &image.bytes)?;
    }
    let output = Command::new("typst")
        .args([
            "compile",
            "--root=.",
            "--creation-timestamp=0",
            "--diagnostic-format=short",
        ])
        .args(options)
        .args(["main.typ", out])
        .current_dir(folder.path())
        .stdin(Stdio::null())
        .output()
        .map_err(not_started)?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        let cause = said
            .lines()
            .find_map(|line| Some(line.split_once("error: ")?.1));
        return Err(
            Diagnostic::error(format!("typst failed: {}", cause.unwrap_or(said.trim())))
                .help("check that the images open, and that typst is version 0.14 or newer"),
        );
    }
    Ok(fs::read(folder.path().join(out))?)
}

fn not_started(error: io::Error) -> Diagnostic {
    if error.kind() != ErrorKind::NotFound {
        return Diagnostic::error(format!("cannot start typst: {error}"));
    }
    Diagnostic::error("this needs the `typst` program, which is not on PATH").help(
        "get it with `cargo install --locked typst-cli`, `brew install typst` or \
         `conda install -c conda-forge typst`",
    )
}
