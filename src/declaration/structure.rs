//! Properties of a whole list of values: permutations, trees and the like.
//!
//! Memory depends on the values given, never on the number of vertices that the input claims.

/// What a list of values or tuples has to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Distinct,
    Sorted,
    Increasing,
    Permutation,
    Parents,
    Tree,
    Forest,
    SimpleGraph,
    Connected,
    Acyclic,
}

/// Each shape's name, and how it is called.
pub const SHAPES: [(&str, Shape, &str); 10] = [
    ("distinct", Shape::Distinct, "distinct(a)"),
    ("sorted", Shape::Sorted, "sorted(a)"),
    ("increasing", Shape::Increasing, "increasing(a)"),
    ("permutation", Shape::Permutation, "permutation(p)"),
    ("parents", Shape::Parents, "parents(n, p)"),
    ("tree", Shape::Tree, "tree(n, u, v)"),
    ("forest", Shape::Forest, "forest(n, u, v)"),
    ("simple_graph", Shape::SimpleGraph, "simple_graph(n, u, v)"),
    ("connected", Shape::Connected, "connected(n, u, v)"),
    ("acyclic", Shape::Acyclic, "acyclic(n, u, v)"),
];

/// Why a list does not have its shape. Rows are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The first row repeats the second.
    Repeat(usize, usize),
    OutOfOrder(usize),
    /// The row has a value outside 1 to the given number.
    OutOfRange(usize, i128),
    Loop(usize),
    Cycle(usize),
    /// There should be this many rows.
    Count(i128),
    Disconnected,
    NoRoot,
}

impl Shape {
    pub fn named(name: &str) -> Option<Self> {
        SHAPES
            .iter()
            .find(|shape| shape.0 == name)
            .map(|shape| shape.1)
    }

    pub fn is_graph(self) -> bool {
        use Shape::{Acyclic, Connected, Forest, SimpleGraph, Tree};
        matches!(self, Tree | Forest | SimpleGraph | Connected | Acyclic)
    }

    pub fn lists_parents(self) -> bool {
        self == Self::Parents
    }

    /// Whether its first argument is the number of vertices.
    pub fn has_size(self) -> bool {
        self.is_graph() || self == Self::Parents
    }

    /// Checks `cells`, which holds rows of `width` values each.
    pub fn check(self, size: i128, cells: &[i128], width: usize) -> Result<(), Flaw> {
        let rows = cells.len() / width;
        let row = |at: usize| &cells[at * width..][..width];
        match self {
            Self::Distinct => first_repeat(cells, width),
            Self::Sorted | Self::Increasing => {
                let strict = self == Self::Increasing;
                let wrong = |&at: &usize| row(at - 1) > row(at) || strict && row(at - 1) == row(at);
                (1..rows)
                    .find(wrong)
                    .map_or(Ok(()), |at| Err(Flaw::OutOfOrder(at)))
            }
            Self::Permutation => {
                in_range(rows as i128, cells, 1)?;
                first_repeat(cells, 1)
            }
            Self::Parents => parents(size, cells),
            _ => self.check_graph(size, cells),
        }
    }

    fn check_graph(self, size: i128, ends: &[i128]) -> Result<(), Flaw> {
        in_range(size, ends, 2)?;
        let rows = (ends.len() / 2) as i128;
        if self != Self::Connected
            && let Some(at) = ends.chunks(2).position(|edge| edge[0] == edge[1])
        {
            return Err(Flaw::Loop(at));
        }
        let (vertices, edges) = numbered(size, ends);
        match self {
            Self::SimpleGraph => {
                let key = |&(u, v): &(usize, usize)| (u.min(v) * vertices + u.max(v)) as i128;
                first_repeat(&edges.iter().map(key).collect::<Vec<_>>(), 1)
            }
            Self::Acyclic => {
                directed_cycle(vertices, &edges).map_or(Ok(()), |at| Err(Flaw::Cycle(at)))
            }
            Self::Connected => {
                let mut parts = Partition::new(vertices);
                let joins = edges.iter().filter(|(u, v)| parts.join(*u, *v)).count();
                (joins as i128 + 1 >= size)
                    .then_some(())
                    .ok_or(Flaw::Disconnected)
            }
            _ => {
                let mut parts = Partition::new(vertices);
                match edges.iter().position(|(u, v)| !parts.join(*u, *v)) {
                    Some(at) => Err(Flaw::Cycle(at)),
                    None if self == Self::Tree && rows + 1 != size => {
                        Err(Flaw::Count(size.saturating_sub(1)))
                    }
                    None => Ok(()),
                }
            }
        }
    }
}

fn in_range(size: i128, cells: &[i128], width: usize) -> Result<(), Flaw> {
    let outside = cells.iter().position(|cell| !(1..=size).contains(cell));
    outside.map_or(Ok(()), |at| Err(Flaw::OutOfRange(at / width, size)))
}

/// Finds the first row that equals an earlier one.
fn first_repeat(cells: &[i128], width: usize) -> Result<(), Flaw> {
    if packed_rows_differ(cells, width) {
        return Ok(());
    }
    let row = |at: usize| &cells[at * width..][..width];
    let mut order: Vec<usize> = (0..cells.len() / width).collect();
    order.sort_by_key(|&at| row(at));
    let repeats = order.windows(2).filter(|pair| row(pair[0]) == row(pair[1]));
    let first = repeats.min_by_key(|pair| pair[1]);
    first.map_or(Ok(()), |pair| Err(Flaw::Repeat(pair[1], pair[0])))
}

/// A quick proof that rows differ, for those that fit in 64 bits.
fn packed_rows_differ(cells: &[i128], width: usize) -> bool {
    let (Some(&low), Some(&high)) = (cells.iter().min(), cells.iter().max()) else {
        return true;
    };
    let base = u64::try_from(high.abs_diff(low))
        .ok()
        .and_then(|span| span.checked_add(1));
    let Some((base, keys)) = base.and_then(|base| Some((base, base.checked_pow(width as u32)?)))
    else {
        return false;
    };
    let pack = |row: &[i128]| {
        row.iter()
            .fold(0, |key, cell| key * base + (cell - low) as u64)
    };
    let mut packed = cells.chunks(width).map(pack);
    if keys / 64 <= cells.len() as u64 {
        let mut seen = vec![0u64; keys as usize / 64 + 1];
        return packed.all(|key| {
            let (word, bit) = (&mut seen[key as usize / 64], 1 << (key % 64));
            *word ^= bit;
            *word & bit != 0
        });
    }
    let mut packed: Vec<u64> = packed.collect();
    packed.sort_unstable();
    packed.windows(2).all(|pair| pair[0] != pair[1])
}

/// Numbers the vertices from 0, leaving out those without edges if there are very many.
fn numbered(size: i128, ends: &[i128]) -> (usize, Vec<(usize, usize)>) {
    let edges = ends.chunks(2);
    if size <= 4 * ends.len() as i128 {
        let edges = edges.map(|edge| (edge[0] as usize - 1, edge[1] as usize - 1));
        return (size.max(0) as usize, edges.collect());
    }
    let mut labels = ends.to_vec();
    labels.sort_unstable();
    labels.dedup();
    let number = |label| labels.partition_point(|other| *other < label);
    let edges = edges.map(|edge| (number(edge[0]), number(edge[1])));
    (labels.len(), edges.collect())
}

/// Either the parents of vertices 2 to n, or of all n with a value that is no vertex at the root.
fn parents(size: i128, cells: &[i128]) -> Result<(), Flaw> {
    let rows = cells.len() as i128;
    if rows != size && rows + 1 != size {
        return Err(Flaw::Count(size.saturating_sub(1)));
    }
    let skipped = (size - rows) as usize;
    let mut has_root = skipped == 1;
    let mut parts = Partition::new(size as usize);
    for (at, parent) in cells.iter().enumerate() {
        if (1..=size).contains(parent) {
            if !parts.join(at + skipped, *parent as usize - 1) {
                return Err(Flaw::Cycle(at));
            }
        } else if has_root || !(-1..=0).contains(parent) {
            return Err(Flaw::OutOfRange(at, size));
        } else {
            has_root = true;
        }
    }
    has_root.then_some(()).ok_or(Flaw::NoRoot)
}

/// Finds an edge on a directed cycle.
fn directed_cycle(vertices: usize, edges: &[(usize, usize)]) -> Option<usize> {
    const NONE: usize = usize::MAX;
    let (mut first, mut next) = (vec![NONE; vertices], vec![NONE; edges.len()]);
    for (edge, &(from, _)) in edges.iter().enumerate().rev() {
        next[edge] = std::mem::replace(&mut first[from], edge);
    }
    let mut on_path = vec![false; vertices];
    let mut path = Vec::new();
    for start in 0..vertices {
        path.push(start);
        while let Some(&vertex) = path.last() {
            let edge = first[vertex];
            on_path[vertex] = edge != NONE;
            if edge == NONE {
                path.pop();
                continue;
            }
            first[vertex] = next[edge];
            if on_path[edges[edge].1] {
                return Some(edge);
            }
            path.push(edges[edge].1);
        }
    }
    None
}

/// Disjoint sets. A root holds minus the size of its set.
pub struct Partition(Vec<i32>);

impl Partition {
    pub fn new(size: usize) -> Self {
        Self(vec![-1; size])
    }

    fn root(&mut self, mut member: usize) -> usize {
        while let Ok(parent) = usize::try_from(self.0[member]) {
            if self.0[parent] >= 0 {
                self.0[member] = self.0[parent];
            }
            member = parent;
        }
        member
    }

    pub fn are_apart(&mut self, a: usize, b: usize) -> bool {
        self.root(a) != self.root(b)
    }

    /// Joins two sets, and says whether they were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            let (large, small) = if self.0[a] <= self.0[b] {
                (a, b)
            } else {
                (b, a)
            };
            self.0[large] += self.0[small];
            self.0[small] = large as i32;
        }
        a != b
    }
}
