//! Larger graphs with the structure of a small one.

use generators::Rng;

use super::{Edge, Graph};
use crate::declaration::vary::grow::whole_copies;

/// Where a new piece is attached.
#[derive(Clone, Copy, PartialEq)]
enum Link {
    Chain,
    Star,
    Balanced,
    Anywhere,
    Nowhere,
}

impl Graph {
    /// Each way keeps some answers and loses others: copies keep what is local, padding keeps what
    /// is rare, and longer edges keep the branching.
    pub fn grow(&mut self, mut target: usize, most_edges: usize, rng: &mut Rng) {
        let links = [
            Link::Chain,
            Link::Star,
            Link::Balanced,
            Link::Anywhere,
            Link::Nowhere,
            Link::Nowhere,
            Link::Nowhere,
        ];
        let link = *rng.pick(&links[..if self.form.is_connected { 4 } else { 7 }]);
        match rng.int(0..10) {
            0..=3 => {
                target = whole_copies(self.len(), target, rng);
                self.tile(
                    (target / self.len()).min(most_edges / (self.edges.len() + 1)),
                    link,
                    rng,
                );
            }
            4 | 5 if !self.edges.is_empty() => self.stretch(target, rng),
            _ => {}
        }
        self.pad(target, link, rng);
    }

    fn tile(&mut self, copies: usize, link: Link, rng: &mut Rng) {
        let (size, edges) = (self.len(), self.edges.clone());
        let (outlet, inlet) = if rng.chance(0.5) {
            (size - 1, 0)
        } else {
            (rng.int(0..size), rng.int(0..size))
        };
        for copy in 1..copies {
            let offset = copy * size;
            self.origins.extend_from_within(..size);
            match link {
                Link::Chain => self.connect(offset - size + outlet, offset + inlet),
                Link::Star => self.connect(inlet, offset + outlet),
                Link::Balanced => self.connect((copy - 1) / 2 * size + outlet, offset + inlet),
                Link::Anywhere => self.connect(rng.int(0..offset), offset + rng.int(0..size)),
                Link::Nowhere => {}
            }
            self.edges.extend(edges.iter().map(|edge| Edge {
                ends: edge.ends.map(|end| end + offset),
                ..*edge
            }));
        }
    }

    /// Turns one edge or all into paths, by an even number of new vertices.
    fn stretch(&mut self, target: usize, rng: &mut Rng) {
        let pairs = target.saturating_sub(self.len()) / 2;
        let count = self.edges.len();
        let only = (pairs < count || rng.chance(0.4)).then(|| rng.int(0..count));
        for (index, edge) in std::mem::take(&mut self.edges).into_iter().enumerate() {
            let own = only.map_or(pairs / count, |only| if only == index { pairs } else { 0 });
            let mut from = edge.ends[0];
            for _ in 0..2 * own {
                let next = self.add_vertex(edge.ends[1]);
                self.edges.push(Edge {
                    ends: [from, next],
                    ..edge
                });
                from = next;
            }
            self.edges.push(Edge {
                ends: [from, edge.ends[1]],
                ..edge
            });
        }
    }

    /// Adds single vertices, or pairs joined by an edge.
    fn pad(&mut self, target: usize, link: Link, rng: &mut Rng) {
        let (in_pairs, by_tip) = (rng.chance(0.7), rng.chance(0.6));
        let is_twin = !self.form.is_tree && link == Link::Anywhere && target <= 64;
        let mut anchors = vec![self.some_vertex(rng)];
        while self.len() < target {
            let anchor = match link {
                Link::Chain => anchors[anchors.len() - 1],
                Link::Star => anchors[0],
                Link::Balanced => anchors[(anchors.len() - 1) / 2],
                Link::Anywhere | Link::Nowhere => rng.int(0..self.len()),
            };
            let first = self.add_vertex(anchor);
            let last = if in_pairs && self.len() < target {
                self.add_vertex(anchor)
            } else {
                first
            };
            if is_twin {
                // Vertices with the same neighbours often cancel out, and they make the graph denser.
                let share = rng.int(1..10);
                for neighbour in (0..first)
                    .filter(|_| rng.int(0..10) < share)
                    .collect::<Vec<_>>()
                {
                    (first..=last).for_each(|new| self.connect(neighbour, new));
                }
            } else if link != Link::Nowhere {
                self.connect(anchor, first);
            }
            if last != first {
                self.connect(first, last);
            }
            anchors.push(if by_tip { last } else { first });
        }
    }
}
