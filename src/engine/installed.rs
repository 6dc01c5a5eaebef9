//! Where the machine keeps the libraries that a language's tools find by themselves.
//!
//! Naming too many places is harmless, as only those that exist count.

use std::collections::BTreeSet;
use std::env::consts::ARCH;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::Digest;
use super::data::Stamp;
use crate::program::config::{Imports, Language};
use crate::program::{Program, imports};

const SYSTEM_PREFIXES: [&str; 2] = ["/usr/local", "/usr"];
/// Below a prefix, the folders of the modules of Node.js.
const NODE_FOLDERS: [&str; 3] = ["lib/node", "lib/nodejs", "share/nodejs"];
/// The system's list of its shared libraries.
const LOADER_LIST: &str = "/etc/ld.so.cache";

#[derive(Debug)]
pub struct Installed {
    prefixes: Vec<PathBuf>,
    /// Those in which the language's includes or imports are found.
    import_folders: Vec<PathBuf>,
    stamp: OnceLock<Digest>,
}

impl Installed {
    /// `prefixes` are the installations of the tools that lie outside the system's own folders.
    pub fn new(style: Imports, prefixes: impl Iterator<Item = PathBuf>) -> Installed {
        let system = SYSTEM_PREFIXES.into_iter().map(PathBuf::from);
        let prefixes: Vec<PathBuf> = system.chain(prefixes).collect();
        let mut import_folders = Vec::new();
        for prefix in &prefixes {
            match style {
                Imports::C => import_folders.push(prefix.join("include")),
                Imports::Python => import_folders.extend(python_folders(prefix)),
                _ => {}
            }
        }
        import_folders.retain(|folder| folder.is_dir());
        Installed {
            prefixes,
            import_folders,
            stamp: OnceLock::new(),
        }
    }

    /// Where the tools may find what the program includes or imports. `<atcoder/all>` counts as all
    /// of the folder `atcoder`, since such files bring in their neighbours.
    pub fn imported_by(&self, program: &Program) -> BTreeSet<PathBuf> {
        let (mut paths, folders) = (BTreeSet::new(), &self.import_folders);
        if folders.is_empty() {
            return paths;
        }
        let nowhere = Path::new("");
        for file in program.files.iter().filter(|file| !file.is_testlib()) {
            for wanted in imports::scan(program.language.imports, nowhere, nowhere, &file.bytes) {
                let name = wanted.searched.unwrap_or_default();
                let first = name.split('/').next().unwrap_or_default();
                if name.starts_with('/') {
                    paths.insert(name.into());
                } else if !["", ".", ".."].contains(&first) {
                    paths.extend(folders.iter().map(|folder| folder.join(first)));
                }
            }
        }
        paths
    }

    /// Where the linker may find the libraries that the language's row names with `-l`.
    pub fn linked_by(&self, language: &Language) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for file in linked_files(language) {
            for prefix in &self.prefixes {
                paths.extend(linker_folders(prefix).map(|folder| folder.join(&file)));
            }
        }
        paths
    }

    /// Changes when a library is installed or removed, of any language: a script can start another.
    pub fn stamp(&self) -> Digest {
        *self.stamp.get_or_init(|| {
            let mut places = vec![PathBuf::from(LOADER_LIST)];
            for prefix in &self.prefixes {
                places.extend(linker_folders(prefix));
                places.extend(python_folders(prefix));
                places.extend(NODE_FOLDERS.map(|folder| prefix.join(folder)));
            }
            let stamps = places.iter().map(|place| Stamp::of_path(place));
            Digest::of(&Vec::from_iter(stamps))
        })
    }
}

fn python_folders(prefix: &Path) -> Vec<PathBuf> {
    let (listing, mut folders) = (fs::read_dir(prefix.join("lib")), Vec::new());
    for entry in listing.into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(b"py") {
            folders.extend(["site-packages", "dist-packages"].map(|name| entry.path().join(name)));
        }
    }
    folders
}

fn linker_folders(prefix: &Path) -> [PathBuf; 3] {
    ["lib", "lib64", &format!("lib/{ARCH}-linux-gnu")].map(|folder| prefix.join(folder))
}

/// The names of the files that `-lNAME`, `-l NAME` and `-l:FILE` may stand for.
fn linked_files(language: &Language) -> Vec<String> {
    let (mut files, mut previous) = (Vec::new(), "");
    for piece in language.arguments().flat_map(|word| word.split([',', ' '])) {
        let piece = piece.rsplit("link-arg=").next().unwrap_or(piece);
        let name = match previous {
            "-l" => piece,
            _ => piece.strip_prefix("-l").unwrap_or_default(),
        };
        previous = piece;
        // rustc takes a kind before the name, as in `-lstatic=gmp`.
        match name.rsplit('=').next().unwrap_or(name) {
            // `m` is a part of the C library, which every build links without naming it.
            "" | "m" => {}
            name if name.starts_with(':') => files.push(name[1..].to_owned()),
            name => files.extend(["a", "so", "dylib"].map(|ending| format!("lib{name}.{ending}"))),
        }
    }
    files
}
