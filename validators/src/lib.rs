//! Input validators, checkers and interactors for programming contest problems.
//!
//! A validator hands [`validate`] a function that reads the whole input from a strict [`Input`]:
//!
//! ```no_run
//! use validators::{constant, validate};
//!
//! fn main() {
//!     validate(|input| {
//!         let n = input.int("n", 2..=constant("MAX_N"));
//!         input.newline();
//!         input.graph(n, n - 1).tree();
//!     });
//! }
//! ```
//!
//! A checker calls [`check`], an interactor [`interact`] and a manager [`manage`]. All read from
//! lenient [`Reader`]s and return a [`Verdict`].
//!
//! A read returns a good value or ends the program with a message and the right exit status,
//! so there are no errors to pass along.

// Exports paste these files into one module of a program that may be built as edition 2015 by
// rustc 1.63. Hence the flat layout, `self::` and `super::` paths, and no exported macros.

mod bounds;
mod constants;
mod graph;
mod input;
mod judging;
mod number;
mod pattern;
mod pattern_syntax;
mod reader;
mod sequence;
mod stream;
mod verdict;

pub use self::constants::constant;
pub use self::graph::Graph;
pub use self::input::{validate, Input};
pub use self::judging::{check, interact, manage, previous_pass, Contestant};
pub use self::number::{Integer, Interval};
pub use self::reader::Reader;
pub use self::verdict::Verdict;

/// The name and text of each of this library's files.
#[cfg(feature = "source")]
#[doc(hidden)]
pub const SOURCE: &[(&str, &str)] = &[
    ("lib.rs", include_str!("lib.rs")),
    ("bounds.rs", include_str!("bounds.rs")),
    ("constants.rs", include_str!("constants.rs")),
    ("graph.rs", include_str!("graph.rs")),
    ("input.rs", include_str!("input.rs")),
    ("judging.rs", include_str!("judging.rs")),
    ("number.rs", include_str!("number.rs")),
    ("pattern.rs", include_str!("pattern.rs")),
    ("pattern_syntax.rs", include_str!("pattern_syntax.rs")),
    ("reader.rs", include_str!("reader.rs")),
    ("sequence.rs", include_str!("sequence.rs")),
    ("stream.rs", include_str!("stream.rs")),
    ("verdict.rs", include_str!("verdict.rs")),
];
