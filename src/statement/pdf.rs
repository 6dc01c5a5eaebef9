//! Runs the `typst` program in a folder that holds nothing but its input.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::escape::typst_string;
use super::image::Image;
use super::typst::Source;
use super::{Booklet, TEMPLATES};
use crate::boundary::Boundary;
use crate::diagnostic::Diagnostic;
use crate::files;

/// How every file starts, by which a later run knows that it may replace it. A PDF's second line is
/// a comment of four bytes that are not ASCII, and any four will do.
pub const START: &str = "%PDF-1.7\n%ſŧ";

/// Holds the jury's template and what it names, laid out as in their tree.
const OWN_FOLDER: &str = "tree";
const MAX_OWN_FILES: usize = 256;
const MAX_OWN_FILE_BYTES: u64 = 64 << 20;

/// A file for typst to read.
struct Input {
    name: PathBuf,
    bytes: Vec<u8>,
    /// Where the jury keeps it, if it is theirs.
    origin: Option<PathBuf>,
}

impl Input {
    fn new(name: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Input {
        Input {
            name: name.into(),
            bytes: bytes.into(),
            origin: None,
        }
    }
}

pub fn has_typst() -> bool {
    Command::new("typst")
        .arg("--version")
        .output()
        .is_ok_and(|output| output.status.success())
}

/// The PDF, and a warning if some of its characters have no font.
pub fn compile(
    source: &Source,
    booklet: &Booklet,
) -> Result<(Vec<u8>, Option<Diagnostic>), Diagnostic> {
    let mut inputs = vec![Input::new(TEMPLATES[0].0, TEMPLATES[0].1)];
    let mut main = format!("#import {}: *\n", typst_string(TEMPLATES[0].0));
    if let Some(template) = &booklet.look.template {
        let own = template_files(template, booklet.boundary)?;
        main += &format!(
            "#import {}: *\n",
            typst_string(&own[0].name.to_string_lossy())
        );
        inputs.extend(own);
    }
    inputs.extend(
        source
            .images
            .iter()
            .map(|(name, image)| Input::new(name, &*image.bytes)),
    );
    let rare: BTreeSet<char> = source
        .text
        .chars()
        .filter(|&it| !in_own_fonts(it))
        .collect();
    // Typst's own fonts load at once, and are the same on every machine.
    let has_drawing = source.images.values().any(|image| image.extension == "svg");
    let fonts: &[&str] = match booklet.look.template {
        Some(_) => &["--font-path", OWN_FOLDER],
        None if rare.is_empty() && !has_drawing => &["--ignore-system-fonts"],
        None => &[],
    };
    let options = [fonts, &["--pdf-standard", "1.7"]].concat();
    let mut pdf = run(&(main + &source.text), &inputs, "out.pdf", &options)?;
    if let Some(start) = pdf.get_mut(..START.len())
        && start
            .strip_prefix(b"%PDF-1.7\n%")
            .is_some_and(|mark| mark.iter().all(|it| !it.is_ascii()))
    {
        start.copy_from_slice(START.as_bytes());
    }
    Ok((pdf, missing_fonts(&rare)))
}

/// The template, then every file of the tree whose name it or one of its imports has in quotes.
fn template_files(template: &Path, boundary: &Boundary) -> Result<Vec<Input>, Diagnostic> {
    let (mut inputs, mut waiting) = (Vec::<Input>::new(), vec![template.to_owned()]);
    while let Some(path) = waiting.pop() {
        boundary.resolve(&path)?;
        let below_top = path
            .strip_prefix(boundary.top())
            .unwrap_or(Path::new("template.typ"));
        let name = Path::new(OWN_FOLDER).join(below_top);
        if inputs.iter().any(|input| input.name == name) {
            continue;
        }
        if inputs.len() == MAX_OWN_FILES {
            let error = Diagnostic::error(format!(
                "this template needs more than {MAX_OWN_FILES} files"
            ));
            return Err(error.in_file(template));
        }
        if inputs.is_empty() || path.extension().is_some_and(|it| it == "typ") {
            for quoted in files::read_text(&path)?.split('"').skip(1) {
                let named = files::normalize(&path.with_file_name(quoted));
                if named.is_file() && named.starts_with(boundary.top()) {
                    waiting.push(named);
                }
            }
        }
        let bytes = files::read_limited(&path, MAX_OWN_FILE_BYTES)?;
        inputs.push(Input {
            name,
            bytes,
            origin: Some(path),
        });
    }
    Ok(inputs)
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
    run(
        &source,
        &[Input::new(image.name(), &*image.bytes)],
        "out.png",
        &["--ppi", "144"],
    )
    .map_err(|mut error| {
        error.message = format!(
            "cannot turn the image {} into a PNG: {}",
            image.name(),
            error.message
        );
        error
    })
}

fn run(source: &str, inputs: &[Input], out: &str, options: &[&str]) -> Result<Vec<u8>, Diagnostic> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("main.typ"), source)?;
    for input in inputs {
        let path = folder.path().join(&input.name);
        fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
        fs::write(path, &input.bytes)?;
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
        return Err(failure(
            &files::decode(&output.stderr, files::UTF_8).text,
            inputs,
        ));
    }
    Ok(fs::read(folder.path().join(out))?)
}

/// Typst says `FILE:LINE:COLUMN: error: CAUSE`.
fn failure(said: &str, inputs: &[Input]) -> Diagnostic {
    let first = said.lines().find_map(|line| line.split_once("error: "));
    let (place, cause) = first.unwrap_or(("", said.trim()));
    let error = Diagnostic::error(format!("typst failed: {cause}"));
    let mut parts = place.split(':');
    let (file, line) = (parts.next(), parts.next().and_then(|it| it.parse().ok()));
    let mut own = inputs
        .iter()
        .filter_map(|input| Some((&input.name, input.origin.as_ref()?)));
    let template = own.clone().next();
    match (own.find(|it| it.0.to_str() == file), line, template) {
        (Some((_, origin)), Some(line), _) => error.in_file(origin).on_line(line),
        (_, _, Some((_, template))) => error.in_file(template).help("each function must have the parameters that `setter statement --write-template` gives it"),
        _ => error.help("check that the images open, and that typst is version 0.14 or newer"),
    }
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
