//! Hashes the code that produces cached results, so that no build trusts those of a different one.
//! Also tells the linker how to make the binary.

use std::path::Path;
use std::{env, fs, io};

const PRODUCERS: [&str; 7] = [
    "declaration",
    "engine",
    "files.rs",
    "judge",
    "jury",
    "program",
    "sandbox",
];

/// FNV-1a, which unlike the standard hasher is the same under every compiler.
fn add(path: &Path, hash: &mut u64) -> io::Result<()> {
    if path.is_file() {
        for byte in fs::read(path)? {
            *hash = (*hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
        return Ok(());
    }
    let mut entries = fs::read_dir(path)?
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    entries.iter().try_for_each(|entry| add(entry, hash))
}

fn main() -> io::Result<()> {
    let mut hash = 0xcbf2_9ce4_8422_2325;
    for name in PRODUCERS {
        println!("cargo::rerun-if-changed=src/{name}");
        add(&Path::new("src").join(name), &mut hash)?;
    }
    println!("cargo::rustc-env=SETTER_CODE_HASH={hash:016x}");

    // A binary at a fixed address has no 50,000 pointers to correct at each start. That is a fifth
    // of the time for an unchanged problem. Its stack, heap and libraries still lie at random.
    if env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    Ok(())
}
