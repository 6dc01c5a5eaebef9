//! A tree or graph taken out of a case, to be edited as such and put back.

use std::collections::HashSet;

use generators::Rng;

use super::case::{Case, counter, number};
use super::grow::whole_copies;
use crate::declaration::document::{Cell, Row};
use crate::declaration::expr::Slot;
use crate::declaration::model::Item;
use crate::declaration::structure::Shape;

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
    pub is_tree: bool,
    is_connected: bool,
    is_directed: bool,
    /// Whether every edge names its lower end first.
    is_ordered: bool,
}

/// Where a new piece is attached.
#[derive(Clone, Copy, PartialEq)]
enum Link {
    Chain,
    Star,
    Balanced,
    Anywhere,
    Nowhere,
}

impl Case<'_> {
    /// Its first graph.
    pub fn graph(&self) -> Option<Graph> {
        let body = self.model().scopes[self.scope]
            .body
            .iter()
            .zip(self.row.iter());
        body.enumerate().find_map(|(list, found)| {
            let (&Item::Block(scope), Cell::Rows(rows)) = found else {
                return None;
            };
            let (counted_by, shift) = counter(self.model(), scope)?;
            let mut form = GraphForm {
                size: counted_by,
                count: None,
                list,
                ends: (0, None),
                base: 1,
                is_tree: true,
                is_connected: true,
                is_directed: false,
                is_ordered: true,
            };
            let Some(view) = self
                .model()
                .graph_of(scope)
                .filter(|view| view.shapes.iter().any(|shape| shape.is_graph()))
            else {
                let Some(&Item::Value(parent)) = self.model().scopes[scope].body.first() else {
                    return None;
                };
                let is_vertex = self.declaration.range_of(parent).0 == 1
                    && self.most(counted_by).abs_diff(self.most(parent)) <= 1;
                let graph = self
                    .read_graph(form, rows)
                    .filter(|_| shift == -1 && is_vertex)?;
                return (graph.reach(0, None).len() == graph.len()).then_some(graph);
            };
            form.size = view.size;
            form.count = Some(counted_by)
                .filter(|&count| count != view.size && shift == 0 && self.get(count).is_some());
            (form.ends, form.base) = ((view.ends[0], Some(view.ends[1])), view.base);
            form.is_connected =
                view.shapes.contains(&Shape::Tree) || view.shapes.contains(&Shape::Connected);
            form.is_tree = view.shapes.contains(&Shape::Tree)
                || (form.is_connected && counted_by == view.size && shift == -1);
            form.is_directed = view.shapes.contains(&Shape::Acyclic);
            self.read_graph(form, rows)
        })
    }

    fn read_graph(&self, mut form: GraphForm, rows: &[Row]) -> Option<Graph> {
        let size = usize::try_from(self.get(form.size)?)
            .ok()
            .filter(|size| (1..=1 << 24).contains(size))?;
        let vertex = |cell| {
            usize::try_from(number(cell) - form.base)
                .ok()
                .filter(|&vertex| vertex < size)
        };
        let mut edges = Vec::new();
        for (origin, row) in rows.iter().enumerate() {
            let second = form
                .ends
                .1
                .map_or(Some(origin + 1), |column| vertex(&row[column]))?;
            edges.push(Edge {
                ends: [vertex(&row[form.ends.0])?, second],
                origin,
            });
        }
        form.is_ordered = edges.iter().all(|edge| edge.ends[0] < edge.ends[1]);
        Some(Graph {
            origins: (0..size).collect(),
            edges,
            form,
        })
    }

    pub fn put(&mut self, mut graph: Graph) {
        let form = graph.form;
        if form.ends.1.is_none() {
            graph.root();
        }
        let Cell::Rows(old) = std::mem::replace(&mut self.row[form.list], Cell::Rows(Vec::new()))
        else {
            return;
        };
        let Item::Block(scope) = self.model().scopes[self.scope].body[form.list] else {
            return;
        };
        let blank = |item: &Item| match *item {
            Item::Value(slot) if self.model().vars[slot].kind.is_text() => Cell::Text(Vec::new()),
            Item::Value(_) => Cell::Number(1),
            Item::Block(_) => Cell::Rows(Vec::new()),
            _ => Cell::Fixed,
        };
        let blank: Row = self.model().scopes[scope].body.iter().map(blank).collect();
        let spell = |edge: &Edge| {
            let mut row = old
                .get(edge.origin % old.len().max(1))
                .unwrap_or(&blank)
                .clone();
            let [a, b] = edge.ends;
            let (a, b) = if form.is_ordered && a > b && form.ends.1.is_some() {
                (b, a)
            } else {
                (a, b)
            };
            row[form.ends.0] = Cell::Number(a as i128 + form.base);
            if let Some(column) = form.ends.1 {
                row[column] = Cell::Number(b as i128 + form.base);
            }
            row
        };
        self.rearrange(form.size, &graph.origins);
        self.row[form.list] = Cell::Rows(graph.edges.iter().map(spell).collect());
        if let Some(count) = form.count {
            self.set(count, graph.edges.len());
        }
    }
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

    /// The vertices that `start` reaches without the edge `cut`, nearest first, each with its
    /// distance and the edge that leads to it.
    pub fn reach(&self, start: usize, cut: Option<usize>) -> Vec<(usize, usize, usize)> {
        let mut around = vec![Vec::new(); self.len()];
        for (index, edge) in self
            .edges
            .iter()
            .enumerate()
            .filter(|&(index, _)| Some(index) != cut)
        {
            around[edge.ends[0]].push((edge.ends[1], index));
            around[edge.ends[1]].push((edge.ends[0], index));
        }
        let (mut reached, mut seen, mut done) = (vec![(start, 0, 0)], vec![false; self.len()], 0);
        seen[start] = true;
        while let Some(&(vertex, distance, _)) = reached.get(done) {
            let unseen = around[vertex]
                .iter()
                .filter(|&&(next, _)| !std::mem::replace(&mut seen[next], true));
            reached.extend(unseen.map(|&(next, edge)| (next, distance + 1, edge)));
            done += 1;
        }
        reached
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

    /// Makes edge i lead from an earlier vertex to vertex i + 1.
    fn root(&mut self) {
        let reached = self.reach(0, None);
        self.edges = reached[1..]
            .iter()
            .map(|&(.., edge)| self.edges[edge])
            .collect();
        self.relabel(
            &reached
                .iter()
                .map(|&(vertex, ..)| vertex)
                .collect::<Vec<_>>(),
        );
        self.edges
            .iter_mut()
            .for_each(|edge| edge.ends.sort_unstable());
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
        super::change::some_place(self.len(), rng)
    }

    pub fn shuffle(&mut self, rng: &mut Rng) {
        let mut order: Vec<usize> = (0..self.len()).rev().collect();
        if rng.chance(0.25) {
            self.edges.reverse();
        } else {
            rng.shuffle(&mut order);
            rng.shuffle(&mut self.edges);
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
            Some(index) => drop(self.edges.remove(index)),
            None if !self.edges.is_empty() && rng.chance(0.25) => {
                drop(self.edges.remove(rng.int(0..self.edges.len())))
            }
            None if ends[0] != ends[1] => self.connect(ends[0], ends[1]),
            None => {}
        }
    }

    /// In a tree, hangs a leaf or a whole branch elsewhere: nearby, far away or anywhere.
    fn move_end(&mut self, rng: &mut Rng) {
        let (mut index, mut end) = (
            super::change::some_place(self.edges.len(), rng),
            rng.int(0..2),
        );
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
            .map(|&(vertex, ..)| vertex)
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
