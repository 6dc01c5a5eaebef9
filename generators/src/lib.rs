//! Test generators for programming contest problems.
//!
//! ```no_run
//! use generators::{generate, Shape};
//!
//! // tree n=100000 shape=caterpillar seed=7
//! fn main() {
//!     generate(|args, rng, out| {
//!         let n: usize = args.get("n");
//!         let mut tree = rng.tree(n, args.get_or("shape", Shape::Uniform));
//!         tree.shuffle(rng);
//!         out.line(n);
//!         out.line(rng.ints(n, 1..=1_000_000_000));
//!         out.lines(&tree.edges);
//!     });
//! }
//! ```
//!
//! The same seed and the same calls give the same values on every platform and in every version
//! of this library. To keep that true of a generator, never iterate over a `HashMap` or `HashSet`,
//! and avoid `powf`, `ln` and the like, whose last digits differ between machines.
//!
//! An impossible request, such as a value from an empty range, panics and names the caller's line.

// Exports paste these files into one module of a program that may be built as edition 2015 by
// rustc 1.63. Hence the flat layout, `self::` and `super::` paths, and no exported macros.

mod args;
mod collections;
mod constants;
mod graph;
mod integer;
mod output;
mod rng;
mod tree;

pub use self::args::{generate, Args};
pub use self::constants::constant;
pub use self::graph::Graph;
pub use self::integer::{Integer, Interval};
pub use self::output::{Fixed, Output, Print};
pub use self::rng::Rng;
pub use self::tree::Shape;

/// The name and text of each of this library's files.
#[cfg(feature = "source")]
#[doc(hidden)]
pub const SOURCE: &[(&str, &str)] = &[
    ("lib.rs", include_str!("lib.rs")),
    ("args.rs", include_str!("args.rs")),
    ("collections.rs", include_str!("collections.rs")),
    ("constants.rs", include_str!("constants.rs")),
    ("graph.rs", include_str!("graph.rs")),
    ("integer.rs", include_str!("integer.rs")),
    ("output.rs", include_str!("output.rs")),
    ("rng.rs", include_str!("rng.rs")),
    ("tree.rs", include_str!("tree.rs")),
];
