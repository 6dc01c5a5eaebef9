//! Reading text as people save it, and writing files so that they appear whole.

use std::fs::{self, File, Permissions};
use std::io::{self, BufRead, BufWriter, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

pub use encoding_rs::{Encoding, UTF_8};

use crate::diagnostic::Diagnostic;

/// The size limit of a spec, a statement or any other text that is read whole.
pub const MAX_TEXT_BYTES: u64 = 16 << 20;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// Reads a regular file of at most `limit` bytes.
pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    let failed = |error| Diagnostic::io("read", path, error);
    let metadata = fs::metadata(path).map_err(failed)?;
    if !metadata.is_file() {
        return Err(Diagnostic::error("this is not a regular file").in_file(path));
    }
    if metadata.len() > limit {
        let message = format!("this file is larger than the limit of {} MiB", limit >> 20);
        return Err(Diagnostic::error(message).in_file(path));
    }
    fs::read(path).map_err(failed)
}

/// Reads text, without a byte order mark, with LF line ends and a final newline.
pub fn read_text(path: &Path) -> Result<String, Diagnostic> {
    let decoded = decode(&read_limited(path, MAX_TEXT_BYTES)?, UTF_8);
    if let Some(fault) = decoded.fault(path) {
        return Err(fault);
    }
    let mut text = with_lf(&decoded.text);
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    Ok(text)
}

/// Text in which U+FFFD stands for each bad byte.
pub struct Decoded {
    pub text: String,
    /// The encoding that some byte did not fit.
    broken: Option<&'static Encoding>,
}

/// The one way in which bytes become text. `charset` is what the package states, or else
/// [`UTF_8`]. A byte order mark overrules it, and is dropped.
pub fn decode(bytes: &[u8], charset: &'static Encoding) -> Decoded {
    let (text, used, has_bad_bytes) = charset.decode(bytes);
    Decoded {
        text: text.into_owned(),
        broken: has_bad_bytes.then_some(used),
    }
}

impl Decoded {
    /// The error for the first bad byte of the file at `path`.
    pub fn fault(&self, path: &Path) -> Option<Diagnostic> {
        let charset = self.broken?.name();
        let before = self.text.split(char::REPLACEMENT_CHARACTER).next()?;
        let error = Diagnostic::error(format!("this file is not {charset} text"))
            .in_file(path)
            .on_line(before.matches('\n').count() + 1);
        Some(error.help(format!("save it with the {charset} encoding")))
    }
}

/// Turns each CRLF into LF.
pub fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n")
}

/// Whether it is sure that [`copy_clean`] would change nothing.
pub fn is_clean(text: &[u8]) -> bool {
    text.first().is_some_and(u8::is_ascii) && text.ends_with(b"\n") && !text.contains(&b'\r')
}

/// Streams text, dropping a byte order mark and the CR of each CRLF, and ending the last line.
pub fn copy_clean(from: &mut dyn BufRead, to: &mut dyn Write) -> io::Result<()> {
    let start = from.fill_buf()?;
    if start.starts_with(b"\xff\xfe") || start.starts_with(b"\xfe\xff") {
        let cause = "this file is UTF-16 text; save it with the UTF-8 encoding";
        return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    }
    if start.starts_with(BYTE_ORDER_MARK) {
        from.consume(BYTE_ORDER_MARK.len());
    }
    let mut line_is_open = false;
    loop {
        let chunk = from.fill_buf()?;
        if chunk.is_empty() {
            return if line_is_open {
                to.write_all(b"\n")
            } else {
                Ok(())
            };
        }
        let carriage_return = memchr::memchr(b'\r', chunk);
        let plain = &chunk[..carriage_return.unwrap_or(chunk.len())];
        to.write_all(plain)?;
        line_is_open = plain.last().map_or(line_is_open, |&last| last != b'\n');
        let used = plain.len() + usize::from(carriage_return.is_some());
        from.consume(used);
        if carriage_return.is_some() && from.fill_buf()?.first().is_some_and(|&next| next != b'\n')
        {
            to.write_all(b"\r")?;
            line_is_open = true;
        }
    }
}

/// Whether a path, such as /dev/stdout or a pipe, is written through and never replaced.
pub fn is_stream(path: &Path) -> bool {
    let is_device = path.starts_with("/dev") && !path.starts_with("/dev/shm");
    fs::metadata(path).is_ok_and(|found| is_device || !found.is_file())
}

/// Replaces `path` with what `fill` writes, or leaves it as it was.
pub fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    let write = || {
        if is_stream(path) {
            return fill(&mut File::options().append(true).open(path)?);
        }
        let target = if path.is_symlink() {
            path.canonicalize()?
        } else {
            path.to_owned()
        };
        let path = target.as_path();
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        let existing = fs::metadata(path).ok();
        fs::create_dir_all(folder)?;
        let permissions = existing.map_or(Permissions::from_mode(0o666), |old| old.permissions());
        let staged = tempfile::Builder::new()
            .permissions(permissions)
            .tempfile_in(folder)?;
        let mut out = BufWriter::new(staged.as_file());
        fill(&mut out)?;
        out.flush()?;
        drop(out);
        staged.persist(path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| Diagnostic::io("write", path, error))
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
    write_with(path, |out| out.write_all(bytes.as_ref()))
}

/// Up to `limit` bytes from the start of a stream.
pub fn head(from: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    from.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether a file name is something that an editor or an operating system leaves behind.
pub fn is_litter(name: &str) -> bool {
    const NAMES: [&str; 4] = ["thumbs.db", "desktop.ini", "__pycache__", "__macosx"];
    const ENDINGS: [&str; 7] = ["~", ".bak", ".swp", ".swo", ".orig", ".tmp", ".pyc"];
    let name = name.to_ascii_lowercase();
    name.starts_with('.')
        || (name.starts_with('#') && name.ends_with('#'))
        || NAMES.contains(&name.as_str())
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// Resolves `.` and `..` without looking at the disk.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            other => normal.push(other),
        }
    }
    normal
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cleaning_does_not_depend_on_where_reads_end() {
        let cases: [(&[u8], &[u8]); 6] = [
            (b"\xef\xbb\xbf1 2\r\n3", b"1 2\n3\n"),
            (b"a\rb\r\n\r\n", b"a\rb\n\n"),
            (b"a\r", b"a\n"),
            (b"a\n", b"a\n"),
            (b"\xef\xbb\xbf", b""),
            (b"", b""),
        ];
        for (raw, clean) in cases {
            for capacity in 3..9 {
                let mut out = Vec::new();
                copy_clean(&mut io::BufReader::with_capacity(capacity, raw), &mut out).unwrap();
                assert_eq!(out, clean, "{raw:?} in reads of {capacity}");
            }
        }
    }
}
