//! The places that a problem leads to: its folder, where its links point, and the paths that its
//! specs and statements name outside it. Whether a place still exists does not matter.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use regex::bytes::Regex;
use walkdir::WalkDir;

use crate::files;

/// As many as the kernel follows.
const MAX_LINKS: usize = 40;
/// The endings of the files that can name other files.
const NAMING: [&str; 8] = ["toml", "yaml", "yml", "json", "xml", "md", "tex", "html"];

/// A relative path that leaves its folder. Where a space ends it early, it only covers more.
static OUTWARD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?-u)\.\./[^\s"'`(){}<>\[\],*?%\\]*"#).expect("a valid pattern")
});

#[derive(Default)]
pub struct Reach {
    /// Real paths, each with all that lies under it, and the links on the way to them.
    places: BTreeSet<PathBuf>,
    /// Paths that may go on, as TeX leaves out a file's ending.
    beginnings: BTreeSet<PathBuf>,
    searched: BTreeSet<PathBuf>,
}

impl Reach {
    /// Adds `path` and all that it leads to. `home` is the real folder of the problem.
    pub fn add(&mut self, path: &Path, home: &Path) {
        let real = self.add_links(path);
        let top = home.ancestors().find(|up| up.join(".git").exists());
        if !real.starts_with(top.unwrap_or(home)) || !self.searched.insert(real.clone()) {
            return;
        }
        let is_wanted = |name: &OsStr| !files::is_litter(&name.to_string_lossy());
        let walk = WalkDir::new(&real).into_iter();
        let walk = walk.filter_entry(|entry| entry.depth() == 0 || is_wanted(entry.file_name()));
        for entry in walk.flatten() {
            let ending = entry.path().extension().unwrap_or_default();
            if entry.path_is_symlink() {
                self.add(entry.path(), home);
            } else if NAMING.iter().any(|own| ending.eq_ignore_ascii_case(own)) {
                self.add_named_in(entry.path(), home);
            }
        }
    }

    /// Adds `path` and each link on the way, and gives where it leads.
    pub fn add_links(&mut self, path: &Path) -> PathBuf {
        let mut rest = std::path::absolute(path).unwrap_or_default();
        let (mut real, mut links) = (PathBuf::new(), 0);
        loop {
            let mut parts = rest.components();
            match parts.next() {
                None => break,
                Some(Component::CurDir) => {}
                Some(Component::ParentDir) => _ = real.pop(),
                Some(part) => real.push(part),
            }
            rest = parts.as_path().to_owned();
            if links < MAX_LINKS
                && let Ok(target) = real.read_link()
            {
                links += 1;
                self.places.insert(real.clone());
                real.pop();
                rest = target.join(rest);
            }
        }
        self.places.insert(real.clone());
        real
    }

    fn add_named_in(&mut self, file: &Path, home: &Path) {
        let text = files::read_limited(file, files::MAX_TEXT_BYTES).unwrap_or_default();
        for named in OUTWARD.find_iter(&text) {
            for base in [file.parent().unwrap_or(home), home] {
                let path = base.join(OsStr::from_bytes(named.as_bytes()));
                self.beginnings.insert(files::normalize(&path));
                self.add(&path, home);
                self.add(&path.with_extension("tex"), home);
            }
        }
    }

    /// Whether a change at `path` can be seen from here. git names a submodule, not its files, so
    /// a change also counts for all that lies under it.
    pub fn covers(&self, path: &Path) -> bool {
        let begins = |start: &PathBuf| {
            let start = start.as_os_str().as_bytes();
            path.as_os_str().as_bytes().starts_with(start)
        };
        let next = self.places.range(path.to_owned()..).next();
        next.is_some_and(|place| place.starts_with(path))
            || path.ancestors().any(|up| self.places.contains(up))
            || self.beginnings.iter().any(begins)
    }
}
