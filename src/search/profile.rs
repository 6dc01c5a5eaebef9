//! What sets an input apart from others: its size, its shape and the bounds that it reaches.

use std::collections::BTreeMap;

use crate::declaration::{Bound, Description, Network, Quantity, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Tiny,
    Small,
    Middle,
    Large,
    Full,
}

#[derive(Clone, Debug)]
pub struct Profile {
    pub level: Level,
    /// The value that says most about how large it is, and the name of that.
    pub size: u64,
    pub size_name: String,
    pub cases: usize,
    /// Whether it is a graph with so few edges that its size says little.
    pub is_bare: bool,
    /// What is read just once, by name.
    pub values: BTreeMap<String, i128>,
    /// Phrases such as `a deep tree` and `a ascending`.
    pub shapes: Vec<String>,
    /// Phrases such as `n at its upper bound 1000`.
    pub bounds: Vec<String>,
    /// How far from zero its typical number is.
    extent: u64,
}

/// Rounding and cancellation show in such an input.
pub const SMALL_FROM_LARGE: &str = "a small answer from large values";
/// A mistake that few values show needs many inputs of this shape.
pub const VARIED: &str = "many different values";

impl Level {
    pub const ALL: [Level; 5] = [
        Level::Tiny,
        Level::Small,
        Level::Middle,
        Level::Large,
        Level::Full,
    ];

    /// For a size that can be at most `most`.
    fn of(size: u64, most: u64) -> Level {
        match size {
            _ if size >= most - most / 10 => Level::Full,
            ..=4 => Level::Tiny,
            5..=11 => Level::Small,
            _ if size <= most.saturating_mul(11).isqrt() => Level::Middle,
            _ => Level::Large,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Level::Tiny => "tiny",
            Level::Small => "small",
            Level::Middle => "middle size",
            Level::Large => "large",
            Level::Full => "full size",
        }
    }
}

/// The phrases for the two ends of a range, each with whether it is reached.
pub fn ends(bound: &Bound) -> [(String, bool); 2] {
    let phrase = |end: &str, value: &str| {
        format!("{} at its {end} bound {value}", bound.name)
            .trim_end()
            .to_owned()
    };
    [
        (phrase("lower", &bound.low), bound.low_reached),
        (phrase("upper", &bound.high), bound.high_reached),
    ]
}

impl Profile {
    pub fn is_odd(&self) -> bool {
        self.size % 2 == 1
    }

    pub fn note_answer(&mut self, magnitude: f64) {
        if magnitude != 0.0 && magnitude.abs() * 1000.0 < self.extent as f64 {
            self.shapes.push(SMALL_FROM_LARGE.into());
        }
    }

    /// Without a declaration, going by its length beside that of the longest test.
    pub fn of_text(start: &[u8], length: usize, longest: usize) -> Profile {
        const BYTES_PER_ITEM: usize = 5;
        let first = String::from_utf8_lossy(start)
            .split_whitespace()
            .next()
            .and_then(|word| word.parse::<u64>().ok());
        let size_name = if first.is_some() {
            "the first number"
        } else {
            "the length"
        }
        .to_owned();
        let size = first.unwrap_or(length as u64);
        Profile {
            level: Level::of(
                (length / BYTES_PER_ITEM) as u64,
                (longest / 2 / BYTES_PER_ITEM).max(20) as u64,
            ),
            size,
            values: [(size_name.clone(), size.into())].into(),
            size_name,
            cases: 1,
            is_bare: false,
            shapes: Vec::new(),
            bounds: Vec::new(),
            extent: 0,
        }
    }

    pub fn of(description: &Description) -> Profile {
        let quantities = &description.quantities;
        let most = |quantity: &Quantity| quantity.values.iter().copied().max().unwrap_or(0);
        let widest = |role: Role| {
            quantities
                .iter()
                .rev()
                .filter(|own| own.role == role)
                .max_by_key(|own| own.range.1)
        };
        let main = widest(Role::Size)
            .or(widest(Role::Word))
            .or(widest(Role::Number));
        let unsigned = |value: i128| u64::try_from(value.unsigned_abs()).unwrap_or(u64::MAX);
        let size = main.map_or(0, |main| unsigned(most(main)));

        let mut shapes = description
            .network
            .as_ref()
            .map(network_shapes)
            .unwrap_or_default();
        let mut values = BTreeMap::new();
        for quantity in quantities {
            let is_main = main.is_some_and(|main| std::ptr::eq(main, quantity));
            let name = if quantity.role == Role::Word {
                format!("len({})", quantity.name)
            } else {
                quantity.name.clone()
            };
            if is_main && most(quantity) == quantity.range.1 {
                shapes.push(format!("{name} at its most"));
            }
            shapes.extend(quantity_shapes(quantity, &name, is_main));
            if let (&[value], false) = (
                &quantity.values[..],
                matches!(quantity.role, Role::Choice(_)),
            ) {
                values.insert(name, value);
            }
        }
        let numbers: Vec<&Quantity> = quantities
            .iter()
            .filter(|own| own.role == Role::Number)
            .collect();
        shapes.extend(coincidences(&numbers));
        let has = |shape| {
            numbers
                .iter()
                .any(|own| shapes.contains(&format!("{} {shape}", own.name)))
        };
        if ["mostly distinct", "unordered", "up to high"]
            .into_iter()
            .all(has)
        {
            shapes.push(VARIED.into());
        }
        let extent = |own: &&Quantity| own.values.iter().map(|&value| unsigned(value)).max();
        let mut extents: Vec<u64> = numbers.iter().filter_map(extent).collect();
        extents.sort_unstable();
        Profile {
            level: main.map_or(Level::Tiny, |main| Level::of(size, unsigned(main.range.1))),
            size,
            size_name: main.map_or("the size".into(), |main| match main.role {
                Role::Word => format!("len({})", main.name),
                _ => main.name.clone(),
            }),
            cases: description.cases,
            is_bare: description
                .network
                .is_some_and(|own| (own.edges + 1) * 2 < own.vertices),
            values,
            shapes,
            bounds: Vec::new(),
            extent: extents
                .get(extents.len().saturating_sub(1) / 2)
                .copied()
                .unwrap_or(0),
        }
    }
}

/// Equal values among the first few that are read once and share their bounds: degenerate cases.
fn coincidences(numbers: &[&Quantity]) -> Vec<String> {
    let single = || {
        numbers
            .iter()
            .copied()
            .filter(|own| own.values.len() == 1)
            .take(8)
    };
    let mut shapes = Vec::new();
    for own in single() {
        let equal: Vec<&Quantity> = single()
            .filter(|other| other.range == own.range && other.values == own.values)
            .collect();
        // Three equal values are another case than two, and most often a trivial one.
        if let [first, second] = equal[..]
            && std::ptr::eq(first, own)
        {
            shapes.push(format!("{} equal to {}", first.name, second.name));
        }
    }
    shapes
}

fn network_shapes(network: &Network) -> Vec<String> {
    let &Network {
        vertices, edges, ..
    } = network;
    let density = 20 * edges / (vertices * vertices.saturating_sub(1) / 2).max(1);
    let is_graph = !network.is_tree;
    let shapes = [
        ("nearly a path", network.depth * 10 >= vertices * 9),
        ("deep", network.depth * 4 >= vertices),
        (
            "shallow",
            network.depth <= 2 * vertices.max(1).ilog2() as usize
                && network.highest_degree * 4 < vertices,
        ),
        (
            "a vertex of high degree",
            network.highest_degree * 4 >= vertices,
        ),
        ("nearly a star", network.highest_degree * 10 >= vertices * 9),
        ("many leaves", network.leaves * 3 >= vertices),
        ("few leaves", network.leaves * 10 < vertices),
        ("edges in order", network.descending == 0),
        ("edges shuffled", network.descending * 4 > edges),
        (
            "deep and shuffled",
            network.depth * 4 >= vertices && network.descending * 4 > edges,
        ),
        ("no two vertices alike", !network.has_twins),
        ("two equal sides", network.imbalance == Some(0)),
        ("bipartite", is_graph && network.imbalance.is_some()),
        ("connected", is_graph && network.reached == vertices),
        (
            "disconnected",
            is_graph && network.reached < vertices && network.isolated == 0,
        ),
        ("isolated vertices", is_graph && network.isolated > 0),
        ("sparse", is_graph && edges < vertices),
        ("some cycles", is_graph && edges >= vertices && density < 6),
        ("half of all edges", is_graph && (6..14).contains(&density)),
        ("dense", is_graph && density >= 14),
    ];
    shapes
        .into_iter()
        .filter(|&(_, holds)| holds)
        .map(|(shape, _)| shape.to_owned())
        .collect()
}

fn quantity_shapes(quantity: &Quantity, name: &str, is_main: bool) -> Vec<String> {
    let values = &quantity.values;
    let (least, most) = values
        .iter()
        .fold((i128::MAX, i128::MIN), |(least, most), &value| {
            (least.min(value), most.max(value))
        });
    let mut shapes = Vec::new();
    if let Role::Choice(words) = &quantity.role {
        shapes.push(if let [word] = &words[..] {
            format!("{name} = {word}")
        } else {
            format!("{name} mixed")
        });
        return shapes;
    }
    if quantity.role == Role::Word {
        let letters = quantity.letters.iter().filter(|&&count| count > 0).count();
        let variety = ["one letter", "two letters", "many letters"][letters.clamp(1, 3) - 1];
        shapes.push(format!("{} of {variety}", quantity.name));
    }
    if is_main && values.len() == 1 {
        return shapes;
    }
    let (low, high) = (quantity.range.0 as f64, quantity.range.1 as f64);
    let (reach, extent) = (
        low.abs().max(high.abs()),
        (least as f64).abs().max((most as f64).abs()),
    );
    let place = match () {
        () if least as f64 >= high - (high - low) / 10.0 => "high",
        () if most as f64 <= low + (high - low) / 10.0 && low < 0.0 => "far below zero",
        () if extent <= (low.max(0.0) + 10.0).min(low.max(0.0) + reach / 10.0) => "low",
        () if extent * 2.0 >= reach => "up to high",
        () => "moderate",
    };
    shapes.push(format!("{name} {place}"));
    if low < 0.0 {
        let sign = if most < 0 {
            "negative"
        } else if least < 0 {
            "of both signs"
        } else {
            "not negative"
        };
        shapes.push(format!("{name} {sign}"));
    }
    if let [value] = values[..] {
        shapes.push(format!(
            "{name} {}",
            if value % 2 == 0 { "even" } else { "odd" }
        ));
        return shapes;
    }
    let mut sorted = values.clone();
    sorted.sort_unstable();
    let order = match () {
        () if least == most => "all equal",
        () if *values == sorted => "ascending",
        () if values.iter().eq(sorted.iter().rev()) => "descending",
        () => "unordered",
    };
    shapes.push(format!("{name} {order}"));
    sorted.dedup();
    if least != most {
        shapes.push(format!(
            "{name} {}",
            if sorted.len() * 2 > values.len() {
                "mostly distinct"
            } else {
                "with many repeats"
            }
        ));
    }
    shapes
}
