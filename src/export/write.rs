//! Puts a package on disk as a folder or a zip: whole or not at all, and the same every time.

use std::collections::BTreeSet;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Seek, Write};
use std::os::unix::fs::{OpenOptionsExt, symlink};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use super::package::{Body, Package};
use crate::destination::{Stage, check_replacement};
use crate::diagnostic::Diagnostic;
use crate::read::EXPORT_MARK;

/// Larger files need the 64-bit zip format, which old readers lack. Leaves room for data that
/// compression makes larger.
const PLAIN_ZIP_LIMIT: u64 = 0xf000_0000;

const MARK_TEXT: &str = "setter wrote this folder, and `setter export --force` may replace it.\n";

/// A path that an export may take.
pub struct Destination {
    path: PathBuf,
    force: bool,
}

impl Destination {
    /// `sources` are the problems that are exported.
    pub fn new(path: &Path, force: bool, sources: &[&Path]) -> Result<Destination, Diagnostic> {
        let mut destination = Destination {
            path: path.to_owned(),
            force,
        };
        check_replacement(path, force, sources)?;
        if path.exists() {
            let (fits, wanted) = match destination.is_zip() {
                true => (path.is_file(), "file"),
                false => (path.is_dir(), "folder"),
            };
            if !fits {
                let message = format!("{} exists and is not a {wanted}", path.display());
                return Err(Diagnostic::error(message).help("give --out another name"));
            }
            if path.is_dir() {
                destination.path = path.canonicalize()?;
            }
        }
        Ok(destination)
    }

    pub fn is_zip(&self) -> bool {
        let is = |wanted| {
            self.path
                .extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(wanted))
        };
        is("zip") || is("kpp")
    }

    pub fn stem(&self) -> String {
        let name = if self.is_zip() {
            self.path.file_stem()
        } else {
            self.path.file_name()
        };
        name.unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn write(&self, package: &Package) -> Result<(), Diagnostic> {
        let failed = |error| Diagnostic::io("write", &self.path, error);
        let stage = Stage::beside(&self.path).map_err(failed)?;
        let staged = stage.path().join("new");
        if self.is_zip() {
            File::create(&staged)
                .and_then(|file| write_zip(package, &file))
                .map_err(failed)?;
        } else {
            write_folder(package, &staged)
                .and_then(|()| fs::write(staged.join(EXPORT_MARK), MARK_TEXT))
                .map_err(failed)?;
        }
        // Something may have appeared while the problem was being verified.
        check_replacement(&self.path, self.force, &[])?;
        self.replace(&staged, &stage.path().join("old"))
            .map_err(failed)
    }

    fn replace(&self, staged: &Path, aside: &Path) -> io::Result<()> {
        if !self.path.is_dir() {
            return fs::rename(staged, &self.path);
        }
        fs::rename(&self.path, aside)?;
        fs::rename(staged, &self.path)
            .or_else(|error| fs::rename(aside, &self.path).and(Err(error)))
    }
}

fn write_folder(package: &Package, root: &Path) -> io::Result<()> {
    for (name, entry) in package.files() {
        let path = root.join(name);
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        if let Body::Link(target) = &entry.body {
            symlink(target, path)?;
            continue;
        }
        let mode = if entry.executable { 0o777 } else { 0o666 };
        let file = OpenOptions::new()
            .write(true)
            .create_new(true)
            .mode(mode)
            .open(path)?;
        let mut out = BufWriter::with_capacity(1 << 16, file);
        entry.body.copy_to(&mut out)?;
        out.flush()?;
    }
    Ok(())
}

fn write_zip(package: &Package, file: &File) -> io::Result<()> {
    let mut zip = ZipWriter::new(BufWriter::with_capacity(1 << 16, file));
    let dated = SimpleFileOptions::default().last_modified_time(DateTime::default());
    let mut folders = BTreeSet::new();
    for (name, entry) in package.files() {
        // DOMjudge finds a solution of several files by the entry of its folder.
        for (end, _) in name.match_indices('/') {
            if folders.insert(&name[..end]) {
                zip.add_directory(&name[..end], dated.unix_permissions(0o755))?;
            }
        }
        let options = match &entry.body {
            Body::Link(target) => {
                zip.add_symlink(name, target, dated)?;
                continue;
            }
            Body::Archive(_) => dated.compression_method(CompressionMethod::Stored),
            _ => dated
                .compression_method(CompressionMethod::Deflated)
                .compression_level(Some(3)),
        };
        let options = options
            .unix_permissions(if entry.executable { 0o755 } else { 0o644 })
            .large_file(entry.body.size().is_none_or(|size| size > PLAIN_ZIP_LIMIT));
        zip.start_file(name, options)?;
        copy_in_even_blocks(&entry.body, &mut zip)?;
    }
    zip.finish()?.flush()
}

/// What a compressor writes may depend on how its input is cut, and that on where the data lies.
fn copy_in_even_blocks(body: &Body, out: &mut dyn Write) -> io::Result<()> {
    let mut blocks = Blocks {
        pending: Vec::new(),
        out,
    };
    body.copy_to(&mut blocks)?;
    blocks.out.write_all(&blocks.pending)
}

struct Blocks<'a> {
    pending: Vec<u8>,
    out: &'a mut dyn Write,
}

impl Write for Blocks<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const BLOCK: usize = 1 << 17;
        if self.pending.len() == BLOCK {
            self.out.write_all(&self.pending)?;
            self.pending.clear();
        }
        let taken = bytes.len().min(BLOCK - self.pending.len());
        self.pending.extend_from_slice(&bytes[..taken]);
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Streams a package as a zip, by way of a temporary file, since a zip is not written in order.
pub fn copy_as_zip(package: &Package, out: &mut dyn Write) -> io::Result<()> {
    let mut file = tempfile::tempfile()?;
    write_zip(package, &file)?;
    file.rewind()?;
    io::copy(&mut file, out).map(drop)
}
