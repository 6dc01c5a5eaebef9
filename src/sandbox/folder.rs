//! Measures and empties a job's working directory, whatever the program did to it.

use std::fs;
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

/// No compiler comes near this, and looking through more would delay the other limits.
const MOST_ENTRIES: usize = 10_000;

#[derive(Default)]
pub struct Contents {
    /// On disk.
    pub bytes: u64,
    /// Some file has exactly the size asked about.
    pub has_size: bool,
}

/// Returns `None` if the folder has too many entries, or a part that cannot be looked into.
pub fn survey(folder: &Path, size: u64) -> Option<Contents> {
    let mut contents = Contents::default();
    let mut pending = vec![folder.to_owned()];
    let mut entries = 0;
    while let Some(folder) = pending.pop() {
        let listing = match fs::read_dir(folder) {
            Ok(listing) => listing,
            Err(error) => match error.kind() {
                io::ErrorKind::PermissionDenied | io::ErrorKind::InvalidFilename => return None,
                // The program is still at work, so what was listed may have gone.
                _ => continue,
            },
        };
        for entry in listing.flatten() {
            entries += 1;
            if entries > MOST_ENTRIES {
                return None;
            }
            let Ok(metadata) = entry.metadata() else {
                continue;
            };
            contents.bytes += metadata.blocks() * 512;
            contents.has_size |= metadata.is_file() && metadata.len() == size;
            if metadata.is_dir() {
                pending.push(entry.path());
            }
        }
    }
    Some(contents)
}

/// Removes all that is in a folder, also subfolders made without permissions. It follows no link.
pub fn empty_folder(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        if !entry.file_type()?.is_dir() {
            fs::remove_file(path)?;
        } else if fs::remove_dir_all(&path).is_err() {
            fs::set_permissions(&path, fs::Permissions::from_mode(0o700))?;
            empty_folder(&path)?;
            fs::remove_dir(path)?;
        }
    }
    Ok(())
}
