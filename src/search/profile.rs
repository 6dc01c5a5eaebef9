//! Works out the features of an input from its text alone: its size and its shapes.

use std::collections::BTreeMap;

use super::feature::{Feature, Level, Name, Pattern};
use crate::declaration::{Bound, Description, Network, Quantity, Role};

/// Of the values that are read once, so many are compared with each other.
const MOST_COMPARED: usize = 8;
/// An input with no more values than this is a few numbers, and not a list.
const FEW_ITEMS: usize = 16;

#[derive(Clone, Debug)]
pub struct Profile {
    pub level: Level,
    /// The value that says most about how large it is, and the name of that.
    pub size: u64,
    pub size_name: Name,
    /// How many numbers and letters it holds.
    pub items: usize,
    pub cases: usize,
    /// Whether it is a graph with so few edges that its size says little.
    pub is_bare: bool,
    /// Whether it is just a few numbers, each under a name of its own, and none of them a size.
    pub is_few_numbers: bool,
    /// What is read just once, by name.
    pub values: BTreeMap<Name, i128>,
    pub shapes: Vec<Feature>,
    /// The bounds that it reaches, as its validator tells them.
    pub bounds: Vec<Feature>,
    /// How far from zero its typical number is.
    extent: u64,
}

/// The two ends of a range, each with whether it is reached.
pub fn ends(bound: &Bound) -> [(Feature, bool); 2] {
    let end = |is_upper, value: &str| Feature::Bound {
        name: bound.name.as_str().into(),
        is_upper,
        value: value.to_owned(),
    };
    [
        (end(false, &bound.low), bound.low_reached),
        (end(true, &bound.high), bound.high_reached),
    ]
}

impl Profile {
    pub fn is_odd(&self) -> bool {
        self.size % 2 == 1
    }

    pub fn parity(&self) -> Feature {
        Feature::Values(self.size_name.clone(), parity(self.size.into()))
    }

    pub fn note_answer(&mut self, magnitude: f64) {
        if magnitude != 0.0 && magnitude.abs() * 1000.0 < self.extent as f64 {
            self.shapes.push(Feature::SmallAnswerFromLargeValues);
        }
    }

    /// Without a declaration, going by its length beside that of the longest test.
    pub fn of_text(start: &str, length: usize, longest: usize) -> Profile {
        const BYTES_PER_ITEM: usize = 5;
        let first = start.split_whitespace().next().unwrap_or_default();
        let (size_name, size): (Name, u64) = match first.parse() {
            Ok(number) => ("the first number".into(), number),
            Err(_) => ("the length".into(), length as u64),
        };
        let items = length / BYTES_PER_ITEM;
        let most_items = (longest / 2 / BYTES_PER_ITEM).max(20);
        Profile {
            level: Level::of(items as u64, most_items as u64),
            size,
            values: [(size_name.clone(), size.into())].into(),
            size_name,
            items,
            cases: 1,
            is_bare: false,
            is_few_numbers: false,
            shapes: Vec::new(),
            bounds: Vec::new(),
            extent: 0,
        }
    }

    /// `input` is what `description` describes.
    pub fn of(description: &Description, input: &[u8]) -> Profile {
        let quantities = &description.quantities;
        let is_single = |own: &Quantity| {
            own.values.len() == 1 && matches!(own.role, Role::Number | Role::Choice(_))
        };
        let items = count_items(quantities, input);
        let mut profile = Profile {
            is_few_numbers: items <= FEW_ITEMS && quantities.iter().all(is_single),
            level: Level::Tiny,
            size: 0,
            size_name: "the size".into(),
            items,
            cases: description.cases,
            is_bare: false,
            values: BTreeMap::new(),
            shapes: Vec::new(),
            bounds: Vec::new(),
            extent: 0,
        };
        if let Some(network) = &description.network {
            profile.is_bare = (network.edges + 1) * 2 < network.vertices;
            profile.shapes = network_shapes(network);
        }
        let main = main_size(quantities);
        for (index, quantity) in quantities.iter().enumerate() {
            profile.note_quantity(quantity, main == Some(index));
        }
        let mut numbers: Vec<&Quantity> = quantities.iter().collect();
        numbers.retain(|quantity| quantity.role == Role::Number);
        profile.note_numbers(&numbers);
        profile
    }

    fn note_quantity(&mut self, quantity: &Quantity, is_main: bool) {
        let own_name: Name = quantity.name.as_str().into();
        let name: Name = match &quantity.role {
            Role::Choice(words) => {
                return self.shapes.push(match &words[..] {
                    [word] => Feature::Exactly(own_name, word.clone()),
                    _ => Feature::Values(own_name, Pattern::Mixed),
                });
            }
            Role::Word => {
                let variety = match quantity.letters.iter().filter(|&&count| count > 0).count() {
                    0 | 1 => Pattern::OneLetter,
                    2 => Pattern::TwoLetters,
                    _ => Pattern::ManyLetters,
                };
                self.shapes.push(Feature::Values(own_name, variety));
                format!("len({})", quantity.name).into()
            }
            _ => own_name,
        };
        let mut patterns = Vec::new();
        if is_main {
            let most = quantity.values.iter().copied().max().unwrap_or(0);
            self.size = unsigned(most);
            self.size_name = name.clone();
            self.level = Level::of(self.size, unsigned(quantity.range.1));
            if most == quantity.range.1 {
                patterns.push(Pattern::AtItsMost);
            }
        }
        if let [value] = quantity.values[..] {
            self.values.insert(name.clone(), value);
            if quantity.role == Role::Number && self.is_few_numbers {
                patterns.extend(digit_patterns(value));
            }
        }
        // The level and the parity say all there is to say of one main size.
        if !is_main || quantity.values.len() > 1 {
            patterns.extend(value_patterns(quantity));
        }
        for pattern in patterns {
            self.shapes.push(Feature::Values(name.clone(), pattern));
        }
    }

    /// Notes what holds between the numbers of different names.
    fn note_numbers(&mut self, numbers: &[&Quantity]) {
        let mut single = numbers.to_vec();
        single.retain(|number| number.values.len() == 1);
        single.truncate(MOST_COMPARED);
        for (index, left) in single.iter().enumerate() {
            for right in &single[index + 1..] {
                if left.range == right.range {
                    let order = left.values.cmp(&right.values);
                    let [left, right] = [left, right].map(|own| own.name.as_str().into());
                    self.shapes.push(Feature::Order(left, order, right));
                }
            }
        }

        let some_number_is = |pattern| {
            let shape = |number: &Quantity| Feature::Values(number.name.as_str().into(), pattern);
            numbers.iter().any(|own| self.shapes.contains(&shape(own)))
        };
        if some_number_is(Pattern::MostlyDistinct)
            && some_number_is(Pattern::Unordered)
            && some_number_is(Pattern::UpToHigh)
        {
            self.shapes.push(Feature::ManyDifferentValues);
        }

        let mut extents = Vec::new();
        for number in numbers {
            extents.extend(number.values.iter().copied().map(unsigned).max());
        }
        extents.sort_unstable();
        if !extents.is_empty() {
            self.extent = extents[(extents.len() - 1) / 2];
        }
    }
}

fn unsigned(value: i128) -> u64 {
    u64::try_from(value.unsigned_abs()).unwrap_or(u64::MAX)
}

fn parity(value: i128) -> Pattern {
    if value % 2 == 0 {
        Pattern::Even
    } else {
        Pattern::Odd
    }
}

/// The quantities leave out the ends of edges, and the spaces leave out letters.
fn count_items(quantities: &[Quantity], input: &[u8]) -> usize {
    let mut described = 0;
    for quantity in quantities {
        described += match quantity.role {
            Role::Word => quantity.letters.iter().sum(),
            _ => quantity.values.len(),
        };
    }
    described.max(memchr::memchr2_iter(b' ', b'\n', input).count())
}

/// The first of the sizes that can be largest; without any, of the words, or else of the numbers.
fn main_size(quantities: &[Quantity]) -> Option<usize> {
    for role in [Role::Size, Role::Word, Role::Number] {
        let alike = (0..quantities.len()).filter(|&index| quantities[index].role == role);
        if let Some(widest) = alike.rev().max_by_key(|&index| quantities[index].range.1) {
            return Some(widest);
        }
    }
    None
}

fn network_shapes(network: &Network) -> Vec<Feature> {
    let &Network {
        vertices,
        edges,
        depth,
        highest_degree,
        leaves,
        ..
    } = network;
    let density = 20 * edges / (vertices * vertices.saturating_sub(1) / 2).max(1);
    let is_graph = !network.is_tree;
    let is_deep = depth * 4 >= vertices;
    let is_shallow = depth <= 2 * vertices.max(1).ilog2() as usize;
    let is_shuffled = network.descending * 4 > edges;
    let is_connected = network.reached == vertices;
    let shapes = [
        ("nearly a path", depth * 10 >= vertices * 9),
        ("deep", is_deep),
        ("shallow", is_shallow && highest_degree * 4 < vertices),
        ("a vertex of high degree", highest_degree * 4 >= vertices),
        ("nearly a star", highest_degree * 10 >= vertices * 9),
        ("many leaves", leaves * 3 >= vertices),
        ("few leaves", leaves * 10 < vertices),
        ("edges in order", network.descending == 0),
        ("edges shuffled", is_shuffled),
        ("deep and shuffled", is_deep && is_shuffled),
        ("no two vertices alike", !network.has_twins),
        ("two equal sides", network.imbalance == Some(0)),
        ("bipartite", is_graph && network.imbalance.is_some()),
        ("connected", is_graph && is_connected),
        (
            "disconnected",
            is_graph && !is_connected && network.isolated == 0,
        ),
        ("isolated vertices", is_graph && network.isolated > 0),
        ("sparse", is_graph && edges < vertices),
        ("some cycles", is_graph && edges >= vertices && density < 6),
        ("half of all edges", is_graph && (6..14).contains(&density)),
        ("dense", is_graph && density >= 14),
    ];
    let holding = shapes.into_iter().filter(|&(_, holds)| holds);
    holding.map(|(shape, _)| Feature::Graph(shape)).collect()
}

/// Where an input is a few numbers, their digits are much of what there is to vary.
fn digit_patterns(value: i128) -> Vec<Pattern> {
    let digits = value.unsigned_abs().to_string();
    let mut patterns = Vec::new();
    if digits.len() > 1 {
        patterns.push(Pattern::Digits(digits.len() as u32));
        if digits.ends_with('0') {
            patterns.push(Pattern::TrailingZero);
        }
        if digits.trim_end_matches('0').contains('0') {
            patterns.push(Pattern::InnerZero);
        }
    }
    patterns
}

fn value_patterns(quantity: &Quantity) -> Vec<Pattern> {
    let values = &quantity.values;
    let mut sorted = values.clone();
    sorted.sort_unstable();
    let (least, most) = (sorted[0], sorted[sorted.len() - 1]);
    let mut patterns = vec![height(least as f64, most as f64, quantity.range)];
    if quantity.range.0 < 0 {
        patterns.push(match (least < 0, most < 0) {
            (_, true) => Pattern::Negative,
            (true, false) => Pattern::BothSigns,
            (false, false) => Pattern::NotNegative,
        });
    }
    if values.len() == 1 {
        patterns.push(parity(least));
    } else if least == most {
        patterns.push(Pattern::AllEqual);
    } else {
        patterns.push(if *values == sorted {
            Pattern::Ascending
        } else if values.iter().eq(sorted.iter().rev()) {
            Pattern::Descending
        } else {
            Pattern::Unordered
        });
        sorted.dedup();
        patterns.push(if sorted.len() * 2 > values.len() {
            Pattern::MostlyDistinct
        } else {
            Pattern::ManyRepeats
        });
    }
    patterns
}

/// Where values from `least` to `most` lie within their range.
fn height(least: f64, most: f64, range: (i128, i128)) -> Pattern {
    let (low, high) = (range.0 as f64, range.1 as f64);
    let (reach, extent) = (low.abs().max(high.abs()), least.abs().max(most.abs()));
    let tenth = (high - low) / 10.0;
    if least >= high - tenth {
        Pattern::High
    } else if most <= low + tenth && low < 0.0 {
        Pattern::FarBelowZero
    } else if extent <= low.max(0.0) + (reach / 10.0).min(10.0) {
        Pattern::Low
    } else if extent * 2.0 >= reach {
        Pattern::UpToHigh
    } else {
        Pattern::Moderate
    }
}
