//! Keeps a folder of test data up to date, and touches nothing else in it.

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::path::{Component, Path};

use crate::destination::{self, GENERATED_LIST};
use crate::diagnostic::Diagnostic;
use crate::engine::{Data, Digest};
use crate::files;

fn digest_of(path: &Path) -> io::Result<Digest> {
    Digest::of_stream(File::open(path)?)
}

pub fn update(out: &Path, wanted: &[(String, &Data)], force: bool) -> Result<(), Diagnostic> {
    destination::check_folder(out)?;
    let line = |name: &str, digest: Digest| format!("{} {name}", digest.hex(32));
    let manifest = std::fs::read_to_string(out.join(GENERATED_LIST)).unwrap_or_default();
    let ours: HashSet<&str> = manifest.lines().collect();
    let (mut changed, mut listed) = (Vec::new(), String::new());
    for (name, data) in wanted {
        match digest_of(&out.join(name)) {
            Ok(present) if present == data.digest() => {
                // A file that someone else put there stays theirs.
                if !ours.contains(line(name, present).as_str()) {
                    continue;
                }
            }
            Ok(present) if !force && !ours.contains(line(name, present).as_str()) => {
                let error =
                    Diagnostic::error(format!("{} holds something else", out.join(name).display()));
                return Err(error.help("choose another folder, or pass --force to replace it"));
            }
            _ => changed.push((name, data)),
        }
        listed += &(line(name, data.digest()) + "\n");
    }
    for (name, data) in changed {
        files::write_with(&out.join(name), |file| data.copy_to(file))?;
    }
    let names: HashSet<&str> = wanted.iter().map(|(name, _)| name.as_str()).collect();
    for (hash, name) in manifest.lines().filter_map(|line| line.split_once(' ')) {
        let is_inside = Path::new(name)
            .components()
            .all(|part| matches!(part, Component::Normal(_)));
        if is_inside
            && !names.contains(name)
            && digest_of(&out.join(name)).is_ok_and(|present| present.hex(32) == hash)
        {
            std::fs::remove_file(out.join(name))
                .map_err(|error| Diagnostic::io("remove", &out.join(name), error))?;
        }
    }
    files::write(&out.join(GENERATED_LIST), listed)
}
