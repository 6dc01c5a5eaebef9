//! The table in which an instrumented program counts the edges that it takes.
//!
//! The program maps it, so the counts are there however the program ends. `engine/runtime.c` is
//! the other side.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::FileExt;

use super::platform;

/// Where the program finds the table.
pub const DESCRIPTOR: i32 = 62;
const EDGES: usize = 1 << 14;
const TABLE_BYTES: usize = EDGES * size_of::<u64>();
/// Most of the table is zero, and is skipped in blocks of this many bytes.
const BLOCK: usize = 256;

static ZEROS: [u8; TABLE_BYTES] = [0; TABLE_BYTES];

pub struct Counters {
    file: File,
    table: Vec<u8>,
}

impl Counters {
    pub fn new() -> io::Result<Counters> {
        let file = platform::shared_file()?;
        file.write_all_at(&ZEROS, 0)?;
        Ok(Counters {
            file,
            table: ZEROS.to_vec(),
        })
    }

    pub fn descriptor(&self) -> BorrowedFd<'_> {
        self.file.as_fd()
    }

    /// The edges that were taken, each with how often. It sets the table back to zero.
    pub fn take(&mut self) -> io::Result<Vec<(u16, u64)>> {
        // The program may have cut the file short.
        let length = self.file.read_at(&mut self.table, 0)?;
        self.file.write_all_at(&ZEROS, 0)?;
        let mut counts = Vec::new();
        for (number, block) in self.table[..length].chunks_exact(BLOCK).enumerate() {
            if *block == ZEROS[..BLOCK] {
                continue;
            }
            let (cells, _) = block.as_chunks();
            for (offset, cell) in cells.iter().enumerate() {
                let count = u64::from_ne_bytes(*cell);
                if count > 0 {
                    counts.push(((number * cells.len() + offset) as u16, count));
                }
            }
        }
        Ok(counts)
    }
}
