//! Finds a layout that all of some inputs fit, going by the numbers of lines and of words alone.
//!
//! A layout is built item by item. At each point every item that all inputs could go on with is
//! tried, lists first, until the inputs end together.

use std::collections::BTreeMap;

/// The words of each line of an input.
pub type Lines<'a> = Vec<Vec<&'a str>>;

/// Variables are numbered in the order in which they are first read.
pub type Variable = usize;

/// More values than this on a line are an array.
const MOST_ON_A_LINE: usize = 8;
const MOST_ITEMS: usize = 12;
const MOST_KINDS: usize = 6;
/// The search gives up after trying this many items.
const MOST_TRIES: usize = 3000;

#[derive(Clone, Debug)]
pub enum Item {
    /// Single values, and perhaps an array after them.
    Line(Vec<Variable>, Option<(Variable, Count)>),
    /// A line whose first word says which values follow.
    OneOf(Vec<(String, Vec<Variable>)>),
    /// With no count, up to the end of the input.
    Repeat(Option<Count>, Vec<Item>),
}

/// `factor * of + offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count {
    pub of: Variable,
    pub factor: i64,
    pub offset: i64,
}

/// How far an input has been read.
#[derive(Clone)]
pub struct Reader<'a> {
    lines: &'a Lines<'a>,
    pub line: usize,
    /// The last value of each variable, where that was an integer.
    pub values: Vec<Option<i64>>,
}

/// Gets each word as it is read, with its variable and its place in the line.
pub type Visit<'v> = &'v mut dyn FnMut(&Reader, Variable, usize, &str);

pub fn lines_of(text: &str) -> Lines<'_> {
    text.lines()
        .map(|line| line.split_ascii_whitespace().collect())
        .collect()
}

/// The integer that a word is, if it is spelled as the declaration spells one.
pub fn integer(word: &str) -> Option<i64> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    if word.starts_with('+') || (digits.starts_with('0') && word != "0") {
        return None;
    }
    word.parse().ok()
}

impl Item {
    /// Those that it reads, inner ones too.
    pub fn variables(&self) -> Vec<Variable> {
        match self {
            Item::Line(singles, array) => singles
                .iter()
                .copied()
                .chain(array.map(|own| own.0))
                .collect(),
            Item::OneOf(kinds) => kinds.iter().flat_map(|(_, own)| own.clone()).collect(),
            Item::Repeat(_, body) => body.iter().flat_map(Item::variables).collect(),
        }
    }

    /// The variables by which it counts.
    pub fn sizes(&self) -> Vec<Variable> {
        match self {
            Item::Line(_, array) => array.iter().map(|(_, count)| count.of).collect(),
            Item::OneOf(_) => Vec::new(),
            Item::Repeat(count, body) => {
                let own = count.iter().map(|count| count.of);
                own.chain(body.iter().flat_map(Item::sizes)).collect()
            }
        }
    }
}

impl<'a> Reader<'a> {
    pub fn new(lines: &'a Lines<'a>) -> Reader<'a> {
        Reader {
            lines,
            line: 0,
            values: Vec::new(),
        }
    }

    fn is_done(&self) -> bool {
        self.line == self.lines.len()
    }

    fn count(&self, count: Count) -> Option<usize> {
        let value = (*self.values.get(count.of)?)?;
        usize::try_from(value.checked_mul(count.factor)?.checked_add(count.offset)?).ok()
    }

    /// Whether the rest of the input is exactly these items.
    pub fn reads_all(&mut self, items: &[Item], visit: Visit) -> bool {
        items.iter().all(|item| self.read(item, visit).is_some()) && self.is_done()
    }

    fn read(&mut self, item: &Item, visit: Visit) -> Option<()> {
        match item {
            Item::Line(singles, array) => self.read_line(0, singles, *array, visit)?,
            Item::OneOf(kinds) => {
                let first = self.lines.get(self.line)?.first()?;
                let (_, singles) = kinds.iter().find(|(word, _)| word == first)?;
                self.read_line(1, singles, None, visit)?;
            }
            Item::Repeat(Some(count), body) => {
                for _ in 0..self.count(*count)? {
                    body.iter().try_for_each(|item| self.read(item, visit))?;
                }
            }
            Item::Repeat(None, body) => {
                while !self.is_done() {
                    body.iter().try_for_each(|item| self.read(item, visit))?;
                }
            }
        }
        Some(())
    }

    fn read_line(
        &mut self,
        start: usize,
        singles: &[Variable],
        array: Option<(Variable, Count)>,
        visit: Visit,
    ) -> Option<()> {
        let (words, mut place) = (self.lines.get(self.line)?, start);
        for &variable in singles {
            let word = words.get(place)?;
            if self.values.len() <= variable {
                self.values.resize(variable + 1, None);
            }
            self.values[variable] = integer(word);
            visit(self, variable, place, word);
            place += 1;
        }
        if let Some((variable, count)) = array {
            for _ in 0..self.count(count)? {
                visit(self, variable, place, words.get(place)?);
                place += 1;
            }
        }
        self.line += 1;
        (place == words.len()).then_some(())
    }
}

/// First as one case, and then as a number of cases.
pub fn find(inputs: &[Lines]) -> Option<Vec<Item>> {
    let readers: Vec<Reader> = inputs.iter().map(Reader::new).collect();
    let fits = |layout: &[Item]| {
        let mut readers = readers.iter().cloned();
        readers.all(|mut reader| reader.reads_all(layout, &mut |_, _, _, _| ()))
    };
    let mut tries = MOST_TRIES;
    let is_whole = |_: &[Item], readers: &[Reader]| readers.iter().all(Reader::is_done);
    if let Some(layout) = complete(Vec::new(), &readers, 0, &is_whole, &mut tries) {
        return Some(layout);
    }

    let number = Item::Line(vec![0], None);
    let as_cases =
        |case: &[Item]| vec![number.clone(), Item::Repeat(Some(plain(0)), case.to_vec())];
    let is_case = |case: &[Item], _: &[Reader]| !case.is_empty() && fits(&as_cases(case));
    let mut tries = MOST_TRIES;
    let case = advanced(&readers, &number)
        .and_then(|first| complete(Vec::new(), &first, 1, &is_case, &mut tries));
    if let Some(case) = case {
        return Some(as_cases(&case));
    }

    let lines: Vec<&[&str]> = inputs.iter().flatten().map(Vec::as_slice).collect();
    let forms = line_forms(&lines, &[], 0).into_iter();
    forms
        .map(|form| vec![Item::Repeat(None, vec![form])])
        .find(|layout| fits(layout))
}

fn plain(of: Variable) -> Count {
    Count {
        of,
        factor: 1,
        offset: 0,
    }
}

/// The readers after `item`, if all of them can read it.
fn advanced<'a>(readers: &[Reader<'a>], item: &Item) -> Option<Vec<Reader<'a>>> {
    let mut readers = readers.to_vec();
    for reader in &mut readers {
        reader.read(item, &mut |_, _, _, _| ())?;
    }
    Some(readers)
}

/// `items`, which `readers` have read, and more until `is_whole` agrees. `next` is the next variable.
fn complete(
    items: Vec<Item>,
    readers: &[Reader],
    next: Variable,
    is_whole: &dyn Fn(&[Item], &[Reader]) -> bool,
    tries: &mut usize,
) -> Option<Vec<Item>> {
    if !items.is_empty() && is_whole(&items, readers) {
        return Some(items);
    }
    if items.len() == MOST_ITEMS {
        return None;
    }
    for item in next_items(&items, readers, next) {
        *tries = tries.checked_sub(1)?;
        if let Some(readers) = advanced(readers, &item) {
            let next = next + item.variables().len();
            let longer = [&items[..], &[item]].concat();
            if let Some(layout) = complete(longer, &readers, next, is_whole, tries) {
                return Some(layout);
            }
        }
    }
    None
}

/// The likeliest first.
fn next_items(items: &[Item], readers: &[Reader], next: Variable) -> Vec<Item> {
    let counts = counts(items, readers);
    let mut found = Vec::new();
    for &count in &counts {
        let mut lines = Vec::new();
        for reader in readers {
            let block = reader.lines[reader.line..]
                .iter()
                .take(reader.count(count).unwrap_or(0));
            lines.extend(block.map(Vec::as_slice));
        }
        for form in line_forms(&lines, &counts, next) {
            found.push(Item::Repeat(Some(count), vec![form]));
        }
    }
    let lines = readers
        .iter()
        .filter_map(|reader| reader.lines.get(reader.line));
    let mut forms = line_forms(&Vec::from_iter(lines.map(Vec::as_slice)), &counts, next);
    // On one line, an array that fits all inputs is no coincidence.
    forms.sort_by_key(|form| !matches!(form, Item::Line(singles, Some(_)) if singles.is_empty()));
    let arrays = forms
        .iter()
        .take_while(|form| matches!(form, Item::Line(own, _) if own.is_empty()));
    let others = forms.split_off(arrays.count());
    [forms, found, others].concat()
}

/// What a list could be counted by: first the variables that count nothing yet.
fn counts(items: &[Item], readers: &[Reader]) -> Vec<Count> {
    let used: Vec<Variable> = items.iter().flat_map(Item::sizes).collect();
    let mut variables = Vec::new();
    for item in items {
        if let Item::Line(singles, _) = item {
            variables.extend(singles);
        }
    }
    variables.sort_by_key(|variable| used.contains(variable));
    let mut counts = Vec::new();
    for (factor, offset) in [(1, 0), (1, -1), (1, 1), (2, 0)] {
        for &of in &variables {
            let count = Count { of, factor, offset };
            let lengths: Option<Vec<usize>> = readers.iter().map(|own| own.count(count)).collect();
            if lengths.is_some_and(|lengths| lengths.iter().any(|&length| length > 1)) {
                counts.push(count);
            }
        }
    }
    counts
}

/// The forms that all of `lines` might have. Those with a count are yet to be checked.
fn line_forms(lines: &[&[&str]], counts: &[Count], next: Variable) -> Vec<Item> {
    let Some(first) = lines.first() else {
        return Vec::new();
    };
    let mut forms = Vec::new();
    let is_even = lines.iter().all(|line| line.len() == first.len());
    if is_even && (1..=MOST_ON_A_LINE).contains(&first.len()) {
        forms.push(Item::Line((next..next + first.len()).collect(), None));
    }
    if !is_even {
        forms.extend(kinds_of_line(lines, next));
        forms.push(Item::Line(vec![next], Some((next + 1, plain(next)))));
    }
    forms.extend(
        counts
            .iter()
            .map(|&count| Item::Line(Vec::new(), Some((next, count)))),
    );
    forms
}

fn kinds_of_line(lines: &[&[&str]], mut next: Variable) -> Option<Item> {
    let mut lengths = BTreeMap::new();
    for line in lines {
        let (&kind, rest) = line.split_first()?;
        if *lengths.entry(kind).or_insert(rest.len()) != rest.len() || lengths.len() > MOST_KINDS {
            return None;
        }
    }
    // Lines that start with their own length are arrays.
    let is_length = |(kind, length): (&&str, &usize)| **kind == length.to_string();
    if lengths.len() > 2 && lengths.iter().all(is_length) {
        return None;
    }
    let mut kinds = Vec::new();
    for (kind, length) in lengths {
        if length > MOST_ON_A_LINE || kind.contains(['"', '\\', '#']) {
            return None;
        }
        kinds.push((kind.to_owned(), (next..next + length).collect()));
        next += length;
    }
    Some(Item::OneOf(kinds))
}
