//! Properties of a whole list of values: permutations, trees and the like.
//!
//! Memory depends on the values given, never on the number of vertices that the input claims.

use super::clock::Clock;
use super::geometry;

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
    EachOccurs,
    ParentForest,
    Bipartite,
    Degrees,
    GeneralPosition,
    ConvexPolygon,
    SimplePolygon,
    Counterclockwise,
    Clockwise,
}

/// Each shape's name, and how it is called.
pub const SHAPES: [(&str, Shape, &str); 19] = [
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
    ("each_occurs", Shape::EachOccurs, "each_occurs(a, 2)"),
    ("parent_forest", Shape::ParentForest, "parent_forest(n, p)"),
    ("bipartite", Shape::Bipartite, "bipartite(n, u, v)"),
    ("degrees", Shape::Degrees, "degrees(n, u, v, 1, 3)"),
    (
        "general_position",
        Shape::GeneralPosition,
        "general_position(x, y)",
    ),
    (
        "convex_polygon",
        Shape::ConvexPolygon,
        "convex_polygon(x, y)",
    ),
    (
        "simple_polygon",
        Shape::SimplePolygon,
        "simple_polygon(x, y)",
    ),
    (
        "counterclockwise",
        Shape::Counterclockwise,
        "counterclockwise(x, y)",
    ),
    ("clockwise", Shape::Clockwise, "clockwise(x, y)"),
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
    /// There should be one row for each of this many vertices.
    Length(i128),
    /// The row's value occurs this many times.
    Occurs(usize, usize),
    OddCycle(usize),
    /// The vertex has this many edges.
    Degree(i128, usize),
    /// The row has a coordinate that is too large to work with.
    TooFar(usize),
    FewCorners,
    /// The first row lies on a line with the other two.
    Collinear(usize, usize, usize),
    WrongTurn(usize),
    WindsAgain,
    /// The sides that start at the two rows meet.
    Crossing(usize, usize),
    WrongDirection,
    OutOfTime,
}

impl Shape {
    pub fn named(name: &str) -> Option<Self> {
        SHAPES
            .iter()
            .find(|shape| shape.0 == name)
            .map(|shape| shape.1)
    }

    pub fn is_graph(self) -> bool {
        use Shape::{Acyclic, Bipartite, Connected, Degrees, Forest, SimpleGraph, Tree};
        matches!(
            self,
            Tree | Forest | SimpleGraph | Connected | Acyclic | Bipartite | Degrees
        )
    }

    pub fn lists_parents(self) -> bool {
        matches!(self, Self::Parents | Self::ParentForest)
    }

    pub fn is_polygon(self) -> bool {
        matches!(
            self,
            Self::ConvexPolygon | Self::SimplePolygon | Self::Counterclockwise | Self::Clockwise
        )
    }

    pub fn lists_points(self) -> bool {
        self.is_polygon() || self == Self::GeneralPosition
    }

    /// How many of its last arguments are numbers that the list is held to.
    pub fn limits(self) -> usize {
        match self {
            Self::EachOccurs => 1,
            Self::Degrees => 2,
            _ => 0,
        }
    }

    /// Whether its first argument is the number of vertices.
    pub fn has_size(self) -> bool {
        self.is_graph() || self.lists_parents()
    }

    /// Checks `cells`, which holds rows of `width` values each.
    pub fn check(
        self,
        size: i128,
        limits: &[i128],
        cells: &[i128],
        width: usize,
        clock: &mut Clock,
    ) -> Result<(), Flaw> {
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
            Self::Parents | Self::ParentForest => parents(size, cells, self == Self::ParentForest),
            Self::EachOccurs => each_occurs(cells, limits[0]),
            Self::Degrees => degrees(size, cells, limits[0], limits[1]),
            _ if self.lists_points() => geometry::check(self, cells, clock),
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
            Self::Bipartite => {
                // Each vertex is there twice, once for each side that it might be on.
                let mut parts = Partition::new(2 * vertices);
                for (at, &(u, v)) in edges.iter().enumerate() {
                    if !parts.are_apart(u, v) {
                        return Err(Flaw::OddCycle(at));
                    }
                    parts.join(u, v + vertices);
                    parts.join(v, u + vertices);
                }
                Ok(())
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
pub fn first_repeat(cells: &[i128], width: usize) -> Result<(), Flaw> {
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

fn each_occurs(cells: &[i128], times: i128) -> Result<(), Flaw> {
    let mut order: Vec<usize> = (0..cells.len()).collect();
    order.sort_by_key(|&at| cells[at]);
    let groups = order.chunk_by(|a, b| cells[*a] == cells[*b]);
    match groups
        .filter(|group| group.len() as i128 != times)
        .min_by_key(|group| group[0])
    {
        Some(group) => Err(Flaw::Occurs(group[0], group.len())),
        None => Ok(()),
    }
}

/// A loop counts twice.
fn degrees(size: i128, ends: &[i128], least: i128, most: i128) -> Result<(), Flaw> {
    in_range(size, ends, 2)?;
    let mut ends = ends.to_vec();
    ends.sort_unstable();
    let allows_none = (least..=most).contains(&0);
    let mut next = 1;
    for group in ends.chunk_by(|a, b| a == b) {
        if group[0] > next && !allows_none {
            return Err(Flaw::Degree(next, 0));
        } else if !(least..=most).contains(&(group.len() as i128)) {
            return Err(Flaw::Degree(group[0], group.len()));
        }
        next = group[0].saturating_add(1);
    }
    if next <= size && !allows_none {
        Err(Flaw::Degree(next, 0))
    } else {
        Ok(())
    }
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
/// A forest has all n, and any number of roots.
fn parents(size: i128, cells: &[i128], is_forest: bool) -> Result<(), Flaw> {
    let rows = cells.len() as i128;
    if is_forest && rows != size {
        return Err(Flaw::Length(size));
    } else if rows != size && rows + 1 != size {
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
        } else if has_root && !is_forest || !(-1..=0).contains(parent) {
            return Err(Flaw::OutOfRange(at, size));
        } else {
            has_root = true;
        }
    }
    if has_root || is_forest {
        Ok(())
    } else {
        Err(Flaw::NoRoot)
    }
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
