//! Guesses at the lists in an input, and at the numbers that count them.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::{Spot, Text};

const MOST_GUESSES: usize = 200;

pub struct List {
    count: Option<Spot>,
    items: Items,
}

enum Items {
    /// Each item runs from one of these lines to the next.
    Blocks(Vec<usize>),
    /// Lines that begin with two vertices. Dropping one merges them, and lowers their count.
    Edges { lines: Range<usize>, vertices: Spot },
    /// The same words of each of these lines, which are equally wide.
    Words { lines: Range<usize>, width: usize },
    /// The same letters of one word of each of these lines.
    Letters {
        lines: Range<usize>,
        word: usize,
        width: usize,
    },
}

impl List {
    /// The lists that `text` may have, the coarsest first. None is empty.
    pub fn guess(text: &Text) -> Vec<List> {
        let mut lists = Vec::from_iter(cases(text));
        let width = |line: usize| text.0[line].len();
        let is_header =
            |&line: &usize| width(line) <= 4 && (line < 2 || width(line) != width(line - 1));
        for line in (0..text.0.len()).filter(is_header).take(MOST_GUESSES) {
            (0..width(line)).for_each(|word| counted_by(text, (line, word), &mut lists));
        }
        let uncounted = |items| List { count: None, items };
        lists.push(uncounted(Items::Blocks((0..=text.0.len()).collect())));
        for line in (0..text.0.len()).take(MOST_GUESSES) {
            let lines = line..line + 1;
            if width(line) > 2 {
                let count =
                    (text.number((line, 0)) == Some(width(line) as i64 - 1)).then_some((line, 0));
                lists.push(List {
                    count,
                    items: Items::Words {
                        lines: lines.clone(),
                        width: width(line),
                    },
                });
            }
            for (word, letters) in text.0[line].iter().enumerate().take(2) {
                if letters.len() > 1
                    && letters.is_ascii()
                    && (width(line) == 1 || text.number((line, word)).is_none())
                {
                    lists.push(uncounted(Items::Letters {
                        lines: lines.clone(),
                        word,
                        width: letters.len(),
                    }));
                }
            }
        }
        lists.retain(|list| list.len() > 0);
        lists
    }

    pub fn len(&self) -> usize {
        match &self.items {
            Items::Blocks(starts) => starts.len() - 1,
            Items::Edges { lines, .. } => lines.len(),
            Items::Words { width, .. } | Items::Letters { width, .. } => *width,
        }
    }

    /// `dropped` is sorted.
    pub fn without<'a>(&self, text: &Text<'a>, dropped: &[usize]) -> Text<'a> {
        let kept: Vec<usize> = (0..self.len())
            .filter(|item| dropped.binary_search(item).is_err())
            .collect();
        let mut text = text.clone();
        if let Items::Edges { lines, vertices } = &self.items {
            contract(&mut text, lines.clone(), dropped, *vertices);
        }
        self.rebuild(text, &kept)
    }

    pub fn with_copy<'a>(&self, text: &Text<'a>, item: usize) -> Text<'a> {
        let mut text = self.rebuild(
            text.clone(),
            &(0..=item).chain(item..self.len()).collect::<Vec<_>>(),
        );
        if let Items::Edges { lines, vertices } = &self.items
            && let Some(leaf) = text
                .number(*vertices)
                .and_then(|count| count.checked_add(1))
        {
            text.set(*vertices, leaf);
            text.set((lines.start + item, item % 2), leaf);
        }
        text
    }

    /// Makes the list hold these of its items.
    fn rebuild<'a>(&self, mut text: Text<'a>, items: &[usize]) -> Text<'a> {
        let count = self.count.and_then(|spot| Some((spot, text.number(spot)?)));
        if let Some((spot, count)) = count {
            text.set(spot, count + items.len() as i64 - self.len() as i64);
        }
        match &self.items {
            Items::Blocks(starts) => {
                let blocks = items
                    .iter()
                    .flat_map(|&item| text.0[starts[item]..starts[item + 1]].to_vec());
                let blocks: Vec<_> = blocks.collect();
                text.0.splice(starts[0]..starts[starts.len() - 1], blocks);
            }
            Items::Edges { lines, .. } => {
                let edges: Vec<_> = items
                    .iter()
                    .map(|&item| text.0[lines.start + item].clone())
                    .collect();
                text.0.splice(lines.clone(), edges);
            }
            Items::Words { lines, .. } => {
                for line in &mut text.0[lines.clone()] {
                    *line = items.iter().map(|&item| line[item].clone()).collect();
                }
            }
            Items::Letters { lines, word, .. } => {
                for line in &mut text.0[lines.clone()] {
                    let letters = items
                        .iter()
                        .map(|&item| char::from(line[*word].as_bytes()[item]));
                    line[*word] = letters.collect::<String>().into();
                }
            }
        }
        text
    }
}

/// The cases of a file that begins with their number: equally long, or each opening as the first.
fn cases(text: &Text) -> Option<List> {
    let count = usize::try_from(text.number((0, 0))?)
        .ok()
        .filter(|&count| count > 1)?;
    let (end, opening) = (text.0.len(), text.0.get(1)?.len());
    let mut starts: Vec<usize> = (1..end)
        .filter(|&line| text.0[line].len() == opening)
        .collect();
    if starts.len() != count {
        let stride =
            Some((end - 1) / count).filter(|&stride| stride > 1 && stride * count == end - 1)?;
        starts = (1..end).step_by(stride).collect();
    }
    starts.push(end);
    (text.0[0].len() == 1).then_some(List {
        count: Some((0, 0)),
        items: Items::Blocks(starts),
    })
}

/// The lists just below `spot` that are as long as its number, or one shorter.
fn counted_by(text: &Text, spot: Spot, lists: &mut Vec<List>) {
    let Some(count) = text
        .number(spot)
        .and_then(|count| usize::try_from(count).ok())
    else {
        return;
    };
    let run = |start: usize, most: usize, alike: &dyn Fn(usize) -> bool| {
        start
            ..start
                + (start..text.0.len())
                    .take(most)
                    .take_while(|&line| alike(line))
                    .count()
    };
    let mut add = |count, items| lists.push(List { count, items });
    for start in (spot.0 + 1..text.0.len()).take(2) {
        let width = text.0[start].len();
        for length in [count, count.saturating_sub(1)]
            .into_iter()
            .filter(|&length| length > 0)
        {
            let lines = run(start, length, &|line| text.0[line].len() == width);
            if lines.len() == length {
                let is_edge = |line| text.number((line, 0)).and(text.number((line, 1))).is_some();
                let vertices = (spot.0, 0);
                if (2..=3).contains(&width) && lines.clone().all(is_edge) {
                    add(
                        Some(spot).filter(|&spot| spot != vertices),
                        Items::Edges {
                            lines: lines.clone(),
                            vertices,
                        },
                    );
                }
                add(
                    Some(spot),
                    Items::Blocks((lines.start..=lines.end).collect()),
                );
            }
            if width == length {
                add(
                    Some(spot),
                    Items::Words {
                        lines: run(start, usize::MAX, &|line| text.0[line].len() == width),
                        width,
                    },
                );
            }
        }
        let is_row = |line: usize| matches!(&text.0[line][..], [row] if row.len() == count && row.is_ascii());
        if is_row(start) {
            add(
                Some(spot),
                Items::Letters {
                    lines: run(start, usize::MAX, &is_row),
                    word: 0,
                    width: count,
                },
            );
        }
    }
}

/// Merges the ends of the `dropped` edges, and closes the gaps that this leaves in the labels.
fn contract(text: &mut Text, lines: Range<usize>, dropped: &[usize], vertices: Spot) {
    fn leader(merged: &mut HashMap<i64, i64>, mut vertex: i64) -> i64 {
        while let Some(&above) = merged.get(&vertex) {
            let higher = merged.get(&above).copied().unwrap_or(above);
            merged.insert(vertex, higher);
            vertex = higher;
        }
        vertex
    }
    let mut merged = HashMap::new();
    for item in dropped {
        let ends = [0, 1].map(|word| {
            leader(
                &mut merged,
                text.number((lines.start + item, word)).unwrap_or(0),
            )
        });
        if ends[0] != ends[1] {
            merged.insert(ends[0].max(ends[1]), ends[0].min(ends[1]));
        }
    }
    let gone = Vec::from_iter(merged.keys().copied().collect::<BTreeSet<_>>());
    for spot in lines.flat_map(|line| [(line, 0), (line, 1)]) {
        let vertex = leader(&mut merged, text.number(spot).unwrap_or(0));
        text.set(
            spot,
            vertex - gone.partition_point(|&other| other < vertex) as i64,
        );
    }
    if let Some(count) = text.number(vertices) {
        text.set(vertices, count.saturating_sub(gone.len() as i64));
    }
}
