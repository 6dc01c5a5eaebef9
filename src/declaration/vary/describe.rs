//! A summary of an input: how large its values are, and what its graph looks like.

use generators::Rng;

use super::case::{Case, visit};
use super::graph::{Graph, Reached};
use crate::declaration::Declaration;
use crate::declaration::document::{Cell, Document};
use crate::declaration::model::{FILE, Item, Kind};

#[derive(Clone, Debug)]
pub struct Description {
    pub cases: usize,
    /// In the order of the layout, without the number of cases and the ends of edges.
    pub quantities: Vec<Quantity>,
    /// The graph of the first case.
    pub network: Option<Network>,
}

/// All that was read under one name. Of words it is their lengths.
#[derive(Clone, Debug)]
pub struct Quantity {
    pub name: String,
    pub role: Role,
    /// The least and the most that any input can have.
    pub range: (i128, i128),
    /// Never empty.
    pub values: Vec<i128>,
    /// How often each byte stands in its words.
    pub letters: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// Counts a list, or vertices.
    Size,
    /// Counts edges.
    Edges,
    Word,
    Number,
    /// One of a few words, letters or kinds of line. Each value is its place in this list.
    Choice(Vec<String>),
}

#[derive(Clone, Copy, Debug)]
pub struct Network {
    pub vertices: usize,
    pub edges: usize,
    pub is_tree: bool,
    pub highest_degree: usize,
    pub leaves: usize,
    pub isolated: usize,
    /// How many vertices the first reaches, and how far the furthest is.
    pub reached: usize,
    pub depth: usize,
    /// How many edges name their higher end first.
    pub descending: usize,
    /// Whether two vertices have the same neighbours.
    pub has_twins: bool,
    /// If what the first vertex reaches is bipartite, by how many vertices its sides differ.
    pub imbalance: Option<usize>,
}

impl Declaration {
    /// `None` for an input that is not valid.
    pub fn describe(&self, input: &[u8]) -> Option<Description> {
        let (model, mut document) = (&self.model, Document::read(&self.model, input)?);
        let mut quantities: Vec<Option<Quantity>> = (0..model.vars.len())
            .map(|slot| self.quantity(slot))
            .collect();
        visit(model, FILE, &mut document.root, &mut |item, cell| {
            let &Item::Value(slot) = item else { return };
            let Some(quantity) = &mut quantities[slot] else {
                return;
            };
            let value = match (&mut quantity.role, &*cell) {
                (Role::Choice(words), Cell::Text(text)) => {
                    place_of(words, &String::from_utf8_lossy(text))
                }
                (Role::Choice(words), &Cell::Number(value)) => {
                    place_of(words, &model.vars[slot].kind.spell(value))
                }
                (_, Cell::Text(text)) => {
                    quantity.letters.resize(256, 0);
                    text.iter()
                        .for_each(|&letter| quantity.letters[usize::from(letter)] += 1);
                    text.len() as i128
                }
                (_, cell) => super::case::number(cell),
            };
            quantity.values.push(value);
        });

        let (mut cases, mut first) = (1, Some((FILE, &mut document.root)));
        if let Some(layout) = self.cases() {
            let rows = layout.rows(&mut document)?;
            (cases, first) = (rows.len(), rows.first_mut().map(|row| (layout.scope, row)));
            quantities.iter_mut().flatten().next()?.values.clear();
        }
        let mut guessed_ends = None;
        let graph = first.and_then(|(scope, row)| {
            let case = Case {
                declaration: self,
                scope,
                row,
            };
            case.graph().or_else(|| {
                let (list, view) = self.possible_graph()?;
                guessed_ends = Some((list, view.ends));
                case.graph_as((list, view))
            })
        });
        if let Some(graph) = &graph {
            let vertices = self.range_of(graph.form.size).1;
            for (slot, quantity) in quantities.iter_mut().enumerate() {
                let Some(quantity) = quantity else { continue };
                if Some(slot) == graph.form.count {
                    quantity.role = Role::Edges;
                } else if slot == graph.form.size {
                    quantity.role = Role::Size;
                } else if let Some((list, ends)) = guessed_ends {
                    if model.scope_of(slot) == list && ends.contains(&model.column_of(slot)) {
                        quantity.values.clear();
                    }
                } else if quantity.role == Role::Number
                    && quantity.values.len() > 1
                    && quantity.range.1.abs_diff(vertices) <= 2
                {
                    quantity.values.clear();
                }
            }
        }
        let network = graph.map(|graph| {
            let (degrees, reached) = (graph.degrees(), graph.reach(0, None));
            Network {
                vertices: graph.len(),
                edges: graph.edges.len(),
                is_tree: graph.form.is_tree,
                highest_degree: degrees.iter().copied().max().unwrap_or(0),
                leaves: degrees.iter().filter(|&&degree| degree == 1).count(),
                isolated: degrees.iter().filter(|&&degree| degree == 0).count(),
                reached: reached.len(),
                depth: reached.last().map_or(0, |own| own.distance),
                descending: graph
                    .edges
                    .iter()
                    .filter(|edge| edge.ends[0] > edge.ends[1])
                    .count(),
                has_twins: has_twins(&graph),
                imbalance: imbalance(&graph, &reached),
            }
        });
        let quantities = quantities
            .into_iter()
            .flatten()
            .filter(|quantity| !quantity.values.is_empty());
        Some(Description {
            cases,
            quantities: quantities.collect(),
            network,
        })
    }

    fn quantity(&self, slot: usize) -> Option<Quantity> {
        let var = Some(&self.model.vars[slot]).filter(|var| var.kind.is_read())?;
        let role = match var.kind {
            Kind::Tag(_) | Kind::Char => Role::Choice(Vec::new()),
            Kind::Word | Kind::Line if self.words_of(slot).is_some() => Role::Choice(Vec::new()),
            Kind::Word | Kind::Line => Role::Word,
            _ if self.model.is_size(slot) => Role::Size,
            _ => Role::Number,
        };
        Some(Quantity {
            name: var.name.clone(),
            role,
            range: self.range_of(slot),
            values: Vec::new(),
            letters: Vec::new(),
        })
    }
}

fn has_twins(graph: &Graph) -> bool {
    let mut rng = Rng::new(0);
    let marks: Vec<u64> = (0..graph.len()).map(|_| rng.bits()).collect();
    let mut around = vec![0u64; graph.len()];
    for [a, b] in graph.edges.iter().map(|edge| edge.ends) {
        around[a] ^= marks[b];
        around[b] ^= marks[a];
    }
    around.sort_unstable();
    around.windows(2).any(|pair| pair[0] == pair[1])
}

fn imbalance(graph: &Graph, reached: &[Reached]) -> Option<usize> {
    let (mut sides, mut sizes) = (vec![None; graph.len()], [0usize; 2]);
    for own in reached {
        sides[own.vertex] = Some(own.distance % 2);
        sizes[own.distance % 2] += 1;
    }
    let mut ends = graph
        .edges
        .iter()
        .map(|edge| edge.ends.map(|end| sides[end]));
    ends.all(|[a, b]| a.is_none() || a != b)
        .then_some(sizes[0].abs_diff(sizes[1]))
}

fn place_of(words: &mut Vec<String>, word: &str) -> i128 {
    let place = words
        .iter()
        .position(|known| known == word)
        .unwrap_or_else(|| {
            words.push(word.to_owned());
            words.len() - 1
        });
    place as i128
}
