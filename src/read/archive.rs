//! Unpacks a zip archive from a stranger into a temporary folder.
//!
//! Limits are checked against the archive's directory before anything is written, and no entry
//! may outgrow the size that it states there. Links are made last, so nothing is written through
//! one; where they lead is for the problem's boundary to judge.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufReader, Read};
use std::os::unix::fs::{OpenOptionsExt, symlink};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use zip::ZipArchive;

use crate::diagnostic::Diagnostic;
use crate::units::show_size;

const MAX_BYTES: u64 = 8 << 30;
const MAX_ENTRIES: usize = 250_000;
const MAX_DEPTH: usize = 32;
const MAX_LINK_BYTES: u64 = 4096;

/// Test data compresses well, but more than this is unpacked only from an archive of some size.
const FREE_BYTES: u64 = 512 << 20;
const MAX_RATIO: u64 = 200;

type Archive = ZipArchive<BufReader<File>>;

pub fn unpack(path: &Path) -> Result<TempDir, Diagnostic> {
    let refuse = |cause: io::Error| {
        Diagnostic::error(format!("cannot unpack this archive: {cause}"))
            .in_file(path)
            .help("if you trust it, unpack it yourself and name the folder")
    };
    let file = File::open(path).map_err(|error| Diagnostic::io("open", path, error))?;
    let room = (file.metadata()?.len().saturating_mul(MAX_RATIO)).clamp(FREE_BYTES, MAX_BYTES);
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(|error| {
        Diagnostic::error(format!("this is not a whole zip archive: {error}")).in_file(path)
    })?;
    let names = checked_names(&archive, room).map_err(refuse)?;
    let folder = tempfile::Builder::new().prefix("setter-").tempdir()?;
    extract(&mut archive, &names, folder.path()).map_err(refuse)?;
    Ok(folder)
}

/// Where each entry goes, provided that the archive is within the limits.
fn checked_names(archive: &Archive, room: u64) -> io::Result<Vec<PathBuf>> {
    if archive.len() > MAX_ENTRIES {
        return Err(fault(format!(
            "it has more than the limit of {MAX_ENTRIES} entries"
        )));
    }
    if archive.has_duplicate_names() {
        return Err(fault("two of its entries have the same name".into()));
    }
    let (mut names, mut total) = (Vec::new(), 0u64);
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index)?;
        total = total.saturating_add(entry.size());
        if total > room {
            let limit = show_size(room);
            return Err(fault(format!("it holds more than the limit of {limit}")));
        }
        names.push(relative_path(&entry.name()?)?);
    }
    Ok(names)
}

/// Some Windows programs part names with backslashes.
fn relative_path(name: &str) -> io::Result<PathBuf> {
    let parts: Vec<&str> = name
        .split(['/', '\\'])
        .filter(|part| !matches!(*part, "" | "."))
        .collect();
    if name.starts_with(['/', '\\']) || parts.contains(&"..") {
        return Err(fault(format!("the entry {name:?} leads outside it")));
    }
    if parts.len() > MAX_DEPTH {
        return Err(fault(format!(
            "its folders nest deeper than the limit of {MAX_DEPTH} levels"
        )));
    }
    Ok(parts.iter().collect())
}

fn extract(archive: &mut Archive, names: &[PathBuf], top: &Path) -> io::Result<()> {
    let mut links = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let target = top.join(name);
        match extract_entry(archive, index, &target) {
            Ok(link) => links.extend(link.map(|link| (link, name))),
            Err(error) => return Err(fault(format!("{name:?}: {error}"))),
        }
    }
    // Every parent is a real folder by now, so a link cannot take its place.
    for (link, name) in links {
        symlink(link, top.join(name)).map_err(|error| fault(format!("{name:?}: {error}")))?;
    }
    Ok(())
}

/// Writes a file or a folder, or returns what a link leads to.
fn extract_entry(archive: &mut Archive, index: usize, target: &Path) -> io::Result<Option<String>> {
    let mut entry = archive.by_index(index)?;
    if entry.is_dir() {
        return fs::create_dir_all(target).map(|()| None);
    }
    target.parent().map_or(Ok(()), fs::create_dir_all)?;
    if entry.is_symlink() {
        return io::read_to_string(entry.take(MAX_LINK_BYTES)).map(Some);
    }
    let executable = entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
    let mode = if executable { 0o755 } else { 0o644 };
    let mut file = OpenOptions::new()
        .write(true)
        .create_new(true)
        .mode(mode)
        .open(target)?;
    let size = entry.size();
    io::copy(&mut (&mut entry).take(size), &mut file)?;
    // Reading on to the end also checks the checksum.
    if entry.read(&mut [0])? != 0 {
        return Err(fault("it is larger than the archive says".into()));
    }
    Ok(None)
}

fn fault(message: String) -> io::Error {
    io::Error::other(message)
}
