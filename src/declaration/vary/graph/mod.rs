//! A tree or graph taken out of a case, to be edited as such and put back.

mod growth;
mod spelling;

use std::collections::HashSet;

use generators::Rng;

use super::change::some_place;
use crate::declaration::expr::Slot;

/// Vertices count from 0.
pub struct Graph {
    /// For each vertex, the original whose data it has.
    origins: Vec<usize>,
    pub edges: Vec<Edge>,
    pub form: GraphForm,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub ends: [usize; 2],
    /// The original whose weight and other data it has.
    origin: usize,
}

/// How a case spells its graph.
#[derive(Clone, Copy)]
pub struct GraphForm {
    pub size: Slot,
    /// The variable that counts the edges, unless that is `size`.
    pub count: Option<Slot>,
    /// The column of the list in the case, and those of the ends in its rows. A list of parents
    /// has no second.
    list: usize,
    ends: (usize, Option<usize>),
    base: i128,
    /// 1 where the root is a vertex 0 that `size` leaves out.
    pub uncounted: usize,
    pub is_tree: bool,
    is_connected: bool,
    is_directed: bool,
    /// Whether every edge names its lower end first.
    is_ordered: bool,
}

#[derive(Clone, Copy)]
pub struct Reached {
    pub vertex: usize,
    pub distance: usize,
    /// The number of the edge that leads to it.
    edge: usize,
}

/// The vertices that `start` reaches over numbered edges in either direction, nearest first.
pub fn reach(
    vertices: usize,
    edges: impl Iterator<Item = (usize, [usize; 2])> + Clone,
    start: usize,
) -> Vec<Reached> {
    // The neighbours of all vertices share one list, as a list for each costs more than the search.
    let mut starts = vec![0; vertices + 2];
    for end in edges.clone().flat_map(|(_, ends)| ends) {
        starts[end + 2] += 1;
    }
    for vertex in 2..starts.len() {
        starts[vertex] += starts[vertex - 1];
    }
    let mut around = vec![(0, 0); starts[vertices + 1]];
    for (edge, [a, b]) in edges {
        for (from, to) in [(a, b), (b, a)] {
            around[starts[from + 1]] = (to, edge);
            starts[from + 1] += 1;
        }
    }

    let mut reached = vec![Reached {
        vertex: start,
        distance: 0,
        edge: 0,
    }];
    let (mut seen, mut done) = (vec![false; vertices], 0);
    seen[start] = true;
    while let Some(&from) = reached.get(done) {
        for &(vertex, edge) in &around[starts[from.vertex]..starts[from.vertex + 1]] {
            if !std::mem::replace(&mut seen[vertex], true) {
                reached.push(Reached {
                    vertex,
                    distance: from.distance + 1,
                    edge,
                });
            }
        }
        done += 1;
    }
    reached
}

impl Graph {
    pub fn len(&self) -> usize {
        self.origins.len()
    }

    pub fn degrees(&self) -> Vec<usize> {
        let mut degrees = vec![0; self.len()];
        self.edges
            .iter()
            .flat_map(|edge| edge.ends)
            .for_each(|end| degrees[end] += 1);
        degrees
    }

    /// The vertices that `start` reaches without the edge `cut`, nearest first.
    pub fn reach(&self, start: usize, cut: Option<usize>) -> Vec<Reached> {
        let edges = self.edges.iter().map(|edge| edge.ends).enumerate();
        let kept = edges.filter(|&(index, _)| Some(index) != cut);
        reach(self.len(), kept, start)
    }

    /// Gives the vertices the labels of their places in `order`, and drops those not in it.
    fn relabel(&mut self, order: &[usize]) {
        let mut labels = vec![usize::MAX; self.len()];
        order
            .iter()
            .enumerate()
            .for_each(|(label, &vertex)| labels[vertex] = label);
        self.edges
            .iter_mut()
            .for_each(|edge| edge.ends = edge.ends.map(|end| labels[end]));
        self.edges.retain(|edge| !edge.ends.contains(&usize::MAX));
        self.origins = order.iter().map(|&vertex| self.origins[vertex]).collect();
    }

    /// Makes edge i lead from its parent to vertex i + 1.
    fn root(&mut self) {
        let reached = self.reach(0, None);
        let downwards = |child: &Reached| {
            let Edge {
                ends: [a, b],
                origin,
            } = self.edges[child.edge];
            Edge {
                ends: [a + b - child.vertex, child.vertex],
                origin,
            }
        };
        self.edges = reached[1..].iter().map(downwards).collect();
        if self.form.is_ordered && self.edges.iter().any(|edge| edge.ends[0] > edge.ends[1]) {
            self.relabel(&Vec::from_iter(reached.iter().map(|own| own.vertex)));
        }
        self.edges.sort_by_key(|edge| edge.ends[1]);
    }

    fn connect(&mut self, a: usize, b: usize) {
        self.edges.push(Edge {
            ends: [a, b],
            origin: self.edges.len(),
        });
    }

    fn add_vertex(&mut self, like: usize) -> usize {
        self.origins.push(self.origins[like]);
        self.len() - 1
    }

    /// Often the first or the last, where solutions slip.
    fn some_vertex(&self, rng: &mut Rng) -> usize {
        some_place(self.len(), rng)
    }

    pub fn shuffle(&mut self, rng: &mut Rng) {
        let mut order: Vec<usize> = (0..self.len()).rev().collect();
        if rng.chance(0.25) {
            self.edges.reverse();
        } else {
            rng.shuffle(&mut order);
            rng.shuffle(&mut self.edges);
        }
        if self.form.ends.1.is_none() {
            order.sort_by_key(|&vertex| vertex != 0);
        }
        self.relabel(&order);
        self.form.is_ordered &= rng.chance(0.25);
        if !self.form.is_directed {
            self.edges
                .iter_mut()
                .for_each(|edge| edge.ends.rotate_left(rng.int(0..2)));
        }
    }

    pub fn change(&mut self, rng: &mut Rng) -> Option<()> {
        let vertex = self.some_vertex(rng);
        match rng.int(0..12) {
            0 => {
                let new = self.add_vertex(vertex);
                self.connect(vertex, new);
            }
            1 => {
                let degrees = self.degrees();
                let gone = (vertex..self.len())
                    .chain(0..vertex)
                    .find(|&other| !self.form.is_connected || degrees[other] == 1)?;
                self.relabel(
                    &(0..self.len())
                        .filter(|&other| other != gone)
                        .collect::<Vec<_>>(),
                );
            }
            2..=8 if !self.form.is_tree => {
                (0..rng.skewed(1..=3, -2)).for_each(|_| self.toggle(rng));
            }
            _ if self.edges.is_empty() => self.toggle(rng),
            _ => self.move_end(rng),
        }
        (self.len() > 0).then_some(())
    }

    fn toggle(&mut self, rng: &mut Rng) {
        let ends = [rng.int(0..self.len()), rng.int(0..self.len())];
        let same = self
            .edges
            .iter()
            .position(|edge| edge.ends == ends || edge.ends == [ends[1], ends[0]]);
        match same {
            Some(index) => _ = self.edges.remove(index),
            None if !self.edges.is_empty() && rng.chance(0.25) => {
                self.edges.remove(rng.int(0..self.edges.len()));
            }
            None if ends[0] != ends[1] => self.connect(ends[0], ends[1]),
            None => {}
        }
    }

    /// In a tree, hangs a leaf or a whole branch elsewhere: nearby, far away or anywhere.
    fn move_end(&mut self, rng: &mut Rng) {
        let (mut index, mut end) = (some_place(self.edges.len(), rng), rng.int(0..2));
        if self.form.is_tree && rng.chance(0.4) {
            let degrees = self.degrees();
            let leaf_end = |at: usize| {
                Some((
                    at,
                    1 - self.edges[at]
                        .ends
                        .iter()
                        .position(|&end| degrees[end] == 1)?,
                ))
            };
            (index, end) = (index..self.edges.len())
                .chain(0..index)
                .find_map(leaf_end)
                .unwrap_or((index, end));
        }
        let [moved, kept] = [end, 1 - end].map(|end| self.edges[index].ends[end]);
        let mut places: Vec<usize> = self
            .reach(moved, Some(index))
            .iter()
            .skip(1)
            .map(|own| own.vertex)
            .collect();
        if !self.form.is_tree {
            let taken: HashSet<usize> = self
                .edges
                .iter()
                .filter(|edge| edge.ends.contains(&kept))
                .flat_map(|edge| edge.ends)
                .collect();
            places = (0..self.len())
                .filter(|vertex| !taken.contains(vertex))
                .collect();
        }
        if !places.is_empty() {
            let place = if rng.chance(0.3) {
                rng.log_uniform(0..places.len())
            } else {
                rng.int(0..places.len())
            };
            self.edges[index].ends[end] = places[place];
        }
    }
}
