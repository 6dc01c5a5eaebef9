//! Graphs that are bipartite or have limits on their degrees.
//!
//! Such a graph starts with its edges spread as evenly as they can be, which meets any limits that
//! can be met. Random moves that keep to the limits then make it irregular.

use std::collections::BTreeSet;

use generators::Rng;

use super::graphs::{Edge, Request, tree};
use crate::declaration::expr::gcd;
use crate::declaration::structure::{Partition, Shape};

fn edge(u: usize, v: usize) -> Edge {
    (u.min(v), u.max(v))
}

/// Rings that skip ever more vertices. Degrees differ by at most one.
fn rings(n: usize, m: usize) -> Vec<Edge> {
    let ring = |round: usize| (0..n).map(move |u| edge(u + 1, (u + round % (n - 1) + 1) % n + 1));
    let (rounds, rest) = (m / n, m % n);
    if rest <= n / 2 && (rounds > 0 || rest + 1 < n) {
        let across = (1..=rest).map(|u| (u, u + n / 2));
        return (0..rounds).flat_map(ring).chain(across).collect();
    }
    // One ring too many, less every second edge at the start of the first.
    let all = (0..=rounds).flat_map(ring).enumerate();
    all.filter(|(at, _)| at % 2 == 1 || at / 2 >= n - rest)
        .map(|(_, edge)| edge)
        .collect()
}

/// Goes round both sides at once. If the sides are equal or coprime, `n - 1` edges connect it.
fn between(left: usize, right: usize, m: usize) -> Vec<Edge> {
    let period = left / gcd(left as u128, right as u128) as usize * right;
    (0..m)
        .map(|k| (k % left + 1, left + (k + k / period) % right + 1))
        .collect()
}

impl Request {
    pub(super) fn balanced(&self, rng: &mut Rng, n: usize) -> Option<Vec<Edge>> {
        let (m, (least, most)) = (self.edges, self.degrees.unwrap_or((0, usize::MAX)));
        let is_forest = self.wants(Shape::Tree) || self.wants(Shape::Forest);
        if n < 2 || is_forest && m >= n {
            return None;
        } else if is_forest && self.degrees.is_none() {
            return self.natural(rng, n);
        } else if is_forest && most >= 2 && (least == 0 || m + 1 == n) {
            return Some(limited_tree(rng, n, m, most));
        } else if is_forest {
            return Some(rings(n, m));
        }
        let left = self.wants(Shape::Bipartite).then(|| self.left_side(rng, n));
        let mut edges = match left {
            Some(left) => between(left, n - left, m),
            None => rings(n, m),
        };
        self.stir(rng, &mut edges, n, left);
        Some(edges)
    }

    fn left_side(&self, rng: &mut Rng, n: usize) -> usize {
        let (m, (least, most)) = (self.edges, self.degrees.unwrap_or((0, usize::MAX)));
        let fits = |left: &usize| {
            let (left, right) = (*left, n - *left);
            let connects = left == right || gcd(left as u128, right as u128) == 1;
            (m <= left * right || !self.wants(Shape::SimpleGraph))
                && m <= left.saturating_mul(most)
                && m >= right * least
                && (connects || !self.wants(Shape::Connected))
        };
        let fewest = if rng.chance(0.5) {
            n / 2
        } else {
            rng.log_uniform(1..=n / 2)
        };
        (fewest..=n / 2).find(fits).unwrap_or(n / 2)
    }

    /// Moves one end of an edge, or trades ends between two edges, many times over.
    fn stir(&self, rng: &mut Rng, edges: &mut [Edge], n: usize, left: Option<usize>) {
        let (least, most) = self.degrees.unwrap_or((0, usize::MAX));
        let mut degrees = vec![0; n + 1];
        let mut parts = Partition::new(n + 1);
        let mut movable = Vec::new();
        for (at, &(u, v)) in edges.iter().enumerate() {
            degrees[u] += 1;
            degrees[v] += 1;
            if !(self.wants(Shape::Connected) && parts.join(u, v)) {
                movable.push(at);
            }
        }
        let mut present: BTreeSet<Edge> = edges.iter().copied().collect();
        let may_join = |present: &BTreeSet<Edge>, (u, v): Edge| {
            u != v && left.is_none_or(|left| u <= left && left < v) && !present.contains(&(u, v))
        };
        let favours_hubs = rng.chance(0.3);
        for _ in 0..movable.len() * *rng.pick(&[0, 1, 3, 3]) {
            let (at, other) = (*rng.pick(&movable), *rng.pick(&movable));
            let ((a, b), (c, d)) = (edges[at], edges[other]);
            let (kept, old) = if rng.chance(0.5) { (a, b) } else { (b, a) };
            let new = if favours_hubs {
                rng.log_uniform(1..=n)
            } else {
                rng.int(1..=n)
            };
            let mut moves = Vec::new();
            if degrees[old] > least && degrees[new] < most && may_join(&present, edge(kept, new)) {
                degrees[old] -= 1;
                degrees[new] += 1;
                moves.push((at, edge(kept, new)));
            } else if may_join(&present, edge(a, d)) && may_join(&present, edge(c, b)) {
                moves.extend([(at, edge(a, d)), (other, edge(c, b))]);
            }
            for (at, moved) in moves {
                present.remove(&edges[at]);
                present.insert(moved);
                edges[at] = moved;
            }
        }
    }
}

/// `m` edges of a tree of any shape, in which a child of a full parent hangs on the newest vertex.
fn limited_tree(rng: &mut Rng, n: usize, m: usize, most: usize) -> Vec<Edge> {
    let mut edges = tree(rng, n);
    let mut degrees = vec![0; n + 1];
    for (parent, child) in &mut edges {
        if degrees[*parent] == most {
            *parent = *child - 1;
        }
        degrees[*parent] += 1;
        degrees[*child] += 1;
    }
    if m + 1 < n {
        rng.shuffle(&mut edges);
        edges.truncate(m);
    }
    edges
}
