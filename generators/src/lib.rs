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
mod collision;
mod constants;
mod graph;
mod hard_graphs;
mod integer;
mod keys;
mod numbers;
mod output;
mod rng;
mod tree;
mod words;

pub use self::args::{generate, Args};
pub use self::constants::constant;
pub use self::graph::Graph;
pub use self::hard_graphs::Linking;
pub use self::integer::{Integer, Interval};
pub use self::keys::{
    one_bucket_keys, python_dict_keys, python_set_keys, quicksort_order, unordered_map_keys, Pivot,
};
pub use self::numbers::{
    fibonacci_numbers, is_prime, large_factors, many_divisors, near_powers_of_two, near_squares,
    nearly_collinear_points, pseudoprimes,
};
pub use self::output::{Fixed, Output, Print};
pub use self::rng::Rng;
pub use self::tree::Shape;
pub use self::words::{even_base_collision, fibonacci_word, periodic_word, ruler_word, thue_morse};

/// The name and text of each of this library's files.
#[cfg(feature = "source")]
#[doc(hidden)]
pub const SOURCE: &[(&str, &str)] = &[
    ("lib.rs", include_str!("lib.rs")),
    ("args.rs", include_str!("args.rs")),
    ("collections.rs", include_str!("collections.rs")),
    ("collision.rs", include_str!("collision.rs")),
    ("constants.rs", include_str!("constants.rs")),
    ("graph.rs", include_str!("graph.rs")),
    ("hard_graphs.rs", include_str!("hard_graphs.rs")),
    ("integer.rs", include_str!("integer.rs")),
    ("keys.rs", include_str!("keys.rs")),
    ("numbers.rs", include_str!("numbers.rs")),
    ("output.rs", include_str!("output.rs")),
    ("rng.rs", include_str!("rng.rs")),
    ("tree.rs", include_str!("tree.rs")),
    ("words.rs", include_str!("words.rs")),
];
