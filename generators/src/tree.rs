//! Trees of the shapes that break solutions. No result here may ever change.

use std::str::FromStr;

use super::graph::Graph;
use super::rng::Rng;

/// The shape of a tree. As an argument it is written in lower case: `shape=star`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Once shuffled, every labelled tree is as likely as any other. Also written `random`.
    Uniform,
    /// One line of vertices.
    Path,
    /// All vertices next to vertex 1.
    Star,
    /// A path of half the vertices, with the others hung on it at random.
    Caterpillar,
    /// A complete binary tree: the parent of `v` is `v / 2`.
    Binary,
    /// Each parent is one of the three vertices before its child, for a depth near `n / 2`.
    Deep,
    /// Each parent is any vertex before its child, for a depth near `log n`.
    Shallow,
    /// A path of half the vertices, with the others all hung on its far end.
    Broom,
    /// About `√n` paths of equal length that start at vertex 1.
    Spider,
}

const NAMES: [(&str, Shape); 10] = [
    ("uniform", Shape::Uniform),
    ("random", Shape::Uniform),
    ("path", Shape::Path),
    ("star", Shape::Star),
    ("caterpillar", Shape::Caterpillar),
    ("binary", Shape::Binary),
    ("deep", Shape::Deep),
    ("shallow", Shape::Shallow),
    ("broom", Shape::Broom),
    ("spider", Shape::Spider),
];

impl FromStr for Shape {
    type Err = String;

    fn from_str(text: &str) -> Result<Shape, String> {
        match NAMES.iter().find(|entry| entry.0 == text) {
            Some(entry) => Ok(entry.1),
            None => Err(format!("use one of {}", NAMES.map(|e| e.0).join(", "))),
        }
    }
}

impl Rng {
    /// A tree on the vertices 1 to `n`, in its natural order: the edges are `(parent, child)`
    /// for the children 2 to `n`, and a parent is less than its child. [`Graph::shuffle`] hides that.
    #[track_caller]
    pub fn tree(&mut self, n: usize, shape: Shape) -> Graph {
        assert!(n > 0, "a tree needs a vertex");
        let half = n - n / 2;
        let legs = (1..).find(|&legs| legs >= n / legs).unwrap_or(1);
        let mut parent = |child: usize| match shape {
            // Aldous's construction from a random walk on the complete graph.
            Shape::Uniform => self.int(1..=n).min(child - 1),
            Shape::Star => 1,
            Shape::Caterpillar if child > half => self.int(1..=half),
            Shape::Broom if child > half => half,
            Shape::Path | Shape::Caterpillar | Shape::Broom => child - 1,
            Shape::Binary => child / 2,
            Shape::Deep => self.int(child.saturating_sub(3).max(1)..child),
            Shape::Shallow => self.int(1..child),
            Shape::Spider => child.saturating_sub(legs).max(1),
        };
        Graph::new(n, (2..=n).map(|child| (parent(child), child)).collect())
    }
}
