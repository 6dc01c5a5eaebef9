//! Trees and graphs in many shapes, with a given number of vertices and edges.

use std::collections::BTreeSet;

use generators::{Graph, Rng, Shape as TreeShape};

use crate::declaration::structure::Shape;

/// Both ends count from 1, and the smaller comes first until the labels are shuffled.
pub type Edge = (usize, usize);

pub struct Request {
    pub vertices: usize,
    pub edges: usize,
    pub shapes: Vec<Shape>,
    /// Whether an edge may be written with its smaller end first, and with its larger end first.
    pub directions: (bool, bool),
    /// How likely the labels and the order are to be left as they were made.
    pub naturalness: f64,
    /// The least and the most edges at a vertex, if that is limited.
    pub degrees: Option<(usize, usize)>,
}

/// Edges `(parent, child)` in the order of their children, each parent less than its child.
pub fn tree(rng: &mut Rng, vertices: usize) -> Vec<Edge> {
    use TreeShape::{Binary, Broom, Caterpillar, Deep, Path, Shallow, Spider, Star, Uniform};
    const SHAPES: [TreeShape; 12] = [
        Uniform,
        Uniform,
        Uniform,
        Path,
        Path,
        Star,
        Caterpillar,
        Binary,
        Deep,
        Shallow,
        Broom,
        Spider,
    ];
    let shape = *rng.pick(&SHAPES);
    let hung = |parent: &mut dyn FnMut(usize) -> usize| {
        (2..=vertices).map(|child| (parent(child), child)).collect()
    };
    match rng.weighted(&[15, 3, 1, 1]) {
        0 => rng.tree(vertices, shape).edges,
        // The same short tail on every vertex gives what chance never does, such as a perfect matching.
        1 => {
            let length = *rng.pick(&[2, 2, 2, 3, 4]);
            let core = rng.tree(vertices.div_ceil(length), shape).edges;
            let loose = rng.chance(0.5);
            hung(
                &mut |child| match ((child - 1) / length, (child - 1) % length) {
                    (group, 0) => {
                        (core[group - 1].0 - 1) * length
                            + 1
                            + if loose { rng.int(0..length) } else { 0 }
                    }
                    _ => child - 1,
                },
            )
        }
        2 => {
            let children = rng.log_uniform(3..=vertices.isqrt().max(3));
            hung(&mut |child| (child - 2) / children + 1)
        }
        _ => {
            let hubs = rng.int(2..=4);
            hung(&mut |child| {
                if child <= hubs {
                    child - 1
                } else {
                    rng.int(1..=hubs)
                }
            })
        }
    }
}

fn pairs(vertices: usize) -> usize {
    vertices.saturating_mul(vertices.saturating_sub(1)) / 2
}

/// Some edges that give a graph its character; there may be too few or too many.
fn motif(rng: &mut Rng, n: usize, m: usize) -> Vec<Edge> {
    let band = |width: usize| {
        (2..=n).flat_map(move |v| (v.saturating_sub(width).max(1)..v).map(move |u| (u, v)))
    };
    match rng.weighted(&[8, 3, 2, 2, 2, 2, 1, 1, 1]) {
        1 => tree(rng, n),
        2 => {
            let left = if rng.chance(0.5) {
                n / 2
            } else {
                rng.int(1..n)
            };
            rng.bipartite_graph(left, n - left, m.min(left * (n - left)))
                .edges
        }
        3 => band(n).take(m).collect(),
        4 => band(m.div_ceil(n).max(1)).collect(),
        5 => {
            let size = rng.log_uniform(2..=n).max(2 * m / n + 2);
            let cliques = (2..=n).flat_map(|v| ((v - 1) / size * size + 1..v).map(move |u| (u, v)));
            cliques.take(m).collect()
        }
        6 if n >= 3 => band(1).chain([(1, n)]).collect(),
        7 => Graph::grid(n.isqrt(), n / n.isqrt()).edges,
        8 => (1..n)
            .flat_map(|u| (u + 1..=n).map(move |v| (u, v)))
            .take(m)
            .collect(),
        _ => Vec::new(),
    }
}

impl Request {
    pub(super) fn wants(&self, shape: Shape) -> bool {
        self.shapes.contains(&shape)
    }

    /// Nothing if no such graph exists.
    pub fn build(&self, rng: &mut Rng) -> Option<Vec<Edge>> {
        // Vertices beyond these would have no edges, and there may be billions.
        let used = self.vertices.min(4 * self.edges + 2);
        let mut edges = if self.degrees.is_some() || self.wants(Shape::Bipartite) {
            self.balanced(rng, used)?
        } else {
            self.natural(rng, used)?
        };
        let is_natural = rng.chance(self.naturalness);
        let is_acyclic = self.wants(Shape::Acyclic);
        if !is_natural {
            let labels = rng.distinct(used, 1..=self.vertices);
            edges
                .iter_mut()
                .for_each(|edge| *edge = (labels[edge.0 - 1], labels[edge.1 - 1]));
        }
        if !is_natural || rng.chance(0.2) {
            rng.shuffle(&mut edges);
        }
        let flips_all = is_natural && rng.chance(0.2);
        for edge in &mut edges {
            let is_flipped = match self.directions {
                (true, false) => edge.0 > edge.1,
                (false, true) => edge.0 < edge.1,
                _ if is_natural || is_acyclic => flips_all,
                _ => rng.chance(0.5),
            };
            if is_flipped {
                *edge = (edge.1, edge.0);
            }
        }
        Some(edges)
    }

    pub(super) fn natural(&self, rng: &mut Rng, n: usize) -> Option<Vec<Edge>> {
        let m = self.edges;
        if self.wants(Shape::Tree) || self.wants(Shape::Forest) {
            let mut edges = (m < n).then(|| tree(rng, n))?;
            if m + 1 < n {
                rng.shuffle(&mut edges);
                edges.truncate(m);
            }
            return Some(edges);
        }
        let may_repeat = !self.wants(Shape::SimpleGraph);
        let is_connected = self.wants(Shape::Connected);
        if n == 0 || is_connected && m + 1 < self.vertices || m > pairs(n) && !may_repeat {
            return None;
        }
        let mut edges = if is_connected {
            tree(rng, n)
        } else {
            Vec::new()
        };
        let different = match may_repeat && rng.chance(0.3) {
            true => rng.int(edges.len()..=m).min(pairs(n)),
            false => m.min(pairs(n)),
        };
        if edges.len() < different {
            let mut present: BTreeSet<Edge> = edges.iter().copied().collect();
            let mut offered = motif(rng, n, different);
            if offered.len() > different && rng.chance(0.5) {
                rng.shuffle(&mut offered);
            }
            offered.extend(rng.graph(n, different).edges);
            let fresh = offered.into_iter().filter(|edge| present.insert(*edge));
            edges.extend(fresh.take(different - edges.len()));
        }
        while edges.len() < m {
            let (u, v) = (rng.int(1..=n), rng.int(1..=n));
            let may_loop = n == 1 || !self.wants(Shape::Acyclic);
            if u != v || may_loop {
                edges.push((u.min(v), u.max(v)));
            }
        }
        Some(edges)
    }
}
