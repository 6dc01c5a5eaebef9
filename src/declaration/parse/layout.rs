//! Parses a layout: one entry for each line, nested by indentation.

use super::cursor::Cursor;
use super::{Name, Node};
use crate::declaration::mistake::{Mistake, Span};

const MAX_LENGTH: usize = 20_000;
const MAX_NESTING: usize = 12;
const MAX_DIGITS: u32 = 18;

#[derive(Debug)]
pub enum Entry {
    Line(Line),
    Repeat(Repeat, Vec<Entry>),
    If(Node, Vec<Entry>),
    /// `one of`, the name of the leading token if it has one, and the kinds of line.
    Choice(Option<Name>, Vec<Line>),
}

#[derive(Debug)]
pub struct Line {
    pub pieces: Vec<Piece>,
    pub span: Span,
    /// The entries indented under one kind of line in a `one of`.
    pub more: Vec<Entry>,
}

#[derive(Debug)]
pub enum Piece {
    Literal(String),
    Value(Field),
    Array(Vec<Field>, Extent),
    Grid(Field, Extent, Box<Extent>),
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Name,
    pub kind: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Integer,
    Decimal { fewest: u32, most: u32 },
    Char,
    Word,
    Line,
}

#[derive(Debug)]
pub struct Repeat {
    pub counter: Option<Name>,
    pub extent: Extent,
    pub span: Span,
}

#[derive(Debug)]
pub enum Extent {
    Count(Node),
    /// The first and the last index.
    Range(Node, Node),
    UntilEnd,
    UntilLine(String),
}

/// Gives the entries that could be read, and the mistakes in the others.
pub fn layout(source: &str) -> (Vec<Entry>, Vec<Mistake>) {
    if source.len() > MAX_LENGTH {
        let message = format!("a layout may be at most {MAX_LENGTH} bytes long");
        let mistake = Mistake::new(&(0..0), message).help("use `repeat` and arrays");
        return (Vec::new(), vec![mistake]);
    }
    let mut parser = Parser {
        source,
        rows: rows(source),
        next: 0,
        mistakes: Vec::new(),
    };
    let entries = parser.block(None, 0, false);
    if parser.rows.is_empty() {
        let mistake = Mistake::new(&(0..0), "the layout is empty");
        let help = "write one line for each line of the input, such as `n m`";
        parser.mistakes.push(mistake.help(help));
    }
    (entries, parser.mistakes)
}

/// A line of the layout without its indentation and comment.
#[derive(Clone)]
struct Row {
    indent: usize,
    span: Span,
}

fn rows(source: &str) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut start = 0;
    for line in source.split_inclusive('\n') {
        let mut quote = None;
        let comment = line.find(|c| {
            if quote == Some(c) {
                quote = None;
            } else if quote.is_none() && matches!(c, '"' | '\'') {
                quote = Some(c);
            }
            c == '#' && quote.is_none()
        });
        let code = line[..comment.unwrap_or(line.len())].trim_end();
        let text = code.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let margin = &code[..code.len() - text.len()];
        if !text.is_empty() {
            let width = |c| match c {
                '\t' => 8,
                '\u{feff}' => 0,
                _ => 1,
            };
            rows.push(Row {
                indent: margin.chars().map(width).sum(),
                span: start + margin.len()..start + code.len(),
            });
        }
        start += line.len();
    }
    rows
}

struct Parser<'a> {
    source: &'a str,
    rows: Vec<Row>,
    next: usize,
    mistakes: Vec<Mistake>,
}

impl Parser<'_> {
    /// Reads the rows that are indented further than `outer`.
    fn block(&mut self, outer: Option<usize>, depth: usize, of_kinds: bool) -> Vec<Entry> {
        let mut entries = Vec::new();
        let indent = self.rows.get(self.next).map(|row| row.indent);
        while let Some(row) = self.rows.get(self.next).cloned()
            && Some(row.indent) > outer
        {
            self.next += 1;
            let entry = if depth > MAX_NESTING {
                let message = format!("a layout may be nested at most {MAX_NESTING} deep");
                Err(Mistake::new(&row.span, message).help("indent less"))
            } else if Some(row.indent) == indent {
                self.entry(&row, depth, of_kinds)
            } else {
                let message = "this line is indented differently from the one it follows";
                Err(Mistake::new(&row.span, message)
                    .help("indent only under `repeat`, `if` and `one of`, and each line equally"))
            };
            match entry {
                Ok(entry) => entries.push(entry),
                Err(mistake) => {
                    self.mistakes.push(mistake);
                    if depth <= MAX_NESTING {
                        self.block(Some(row.indent), depth + 1, false);
                    }
                }
            }
        }
        entries
    }

    fn is_followed_by_body(&self, row: &Row) -> bool {
        (self.rows.get(self.next)).is_some_and(|next| next.indent > row.indent)
    }

    fn body(&mut self, row: &Row, depth: usize, of_kinds: bool) -> Result<Vec<Entry>, Mistake> {
        if !self.is_followed_by_body(row) {
            return Err(
                Mistake::new(&row.span, "nothing is indented under this line")
                    .help("indent the lines that belong to it"),
            );
        }
        Ok(self.block(Some(row.indent), depth + 1, of_kinds))
    }

    fn entry(&mut self, row: &Row, depth: usize, is_kind: bool) -> Result<Entry, Mistake> {
        let mut cursor = Cursor::new(self.source, &row.span);
        let mut ahead = cursor.clone();
        let is_choice = ahead.keyword("one") && ahead.keyword("of");
        if is_kind || !(is_choice || cursor.starts_block()) {
            return self.line(row, depth, is_kind).map(Entry::Line);
        }
        if is_choice {
            let name = ahead.name();
            ahead.end_of_header()?;
            let kinds = self.body(row, depth, true)?.into_iter();
            let lines = kinds.filter_map(|entry| match entry {
                Entry::Line(line) => Some(line),
                _ => None,
            });
            return Ok(Entry::Choice(name, lines.collect()));
        }
        if cursor.keyword("if") {
            let condition = cursor.condition(true)?;
            cursor.end_of_header()?;
            return Ok(Entry::If(condition, self.body(row, depth, false)?));
        }
        cursor.keyword("repeat");
        let repeat = cursor.repeat(&row.span)?;
        cursor.end_of_header()?;
        Ok(Entry::Repeat(repeat, self.body(row, depth, false)?))
    }

    fn line(&mut self, row: &Row, depth: usize, is_kind: bool) -> Result<Line, Mistake> {
        let mut cursor = Cursor::new(self.source, &row.span);
        let first_word = cursor.next_span();
        if !is_kind && self.is_followed_by_body(row) {
            let word = cursor.slice(&first_word);
            let message = "only `repeat`, `if` and `one of` take indented lines";
            let help = "write `repeat n` to repeat the lines below, or indent them less";
            return Err(Mistake::new(&row.span, message).suggest(word, ["repeat"], help));
        }
        let mut pieces = Vec::new();
        while !cursor.is_done() {
            pieces.push(cursor.piece()?);
        }
        let is_tagged = matches!(pieces.first(), Some(Piece::Literal(tag)) if !tag.is_empty() && !tag.contains(' '));
        if is_kind && !is_tagged {
            let message = "each kind of line starts with a number or a quoted word";
            let word = cursor.slice(&first_word);
            return Err(Mistake::new(&first_word, message).help(format!(
                "if the line starts with this word, write \"{word}\""
            )));
        }
        let more = match is_kind {
            true => self.block(Some(row.indent), depth + 1, false),
            false => Vec::new(),
        };
        let span = row.span.clone();
        Ok(Line { pieces, span, more })
    }
}

impl Cursor<'_> {
    fn starts_block(&self) -> bool {
        matches!(self.slice(&self.next_span()), "repeat" | "if")
    }

    fn end_of_header(&mut self) -> Result<(), Mistake> {
        self.keyword("times");
        self.eat(":");
        if self.is_done() {
            return Ok(());
        }
        let help = "put what belongs to this block on the next line, indented";
        Err(self.unexpected("the end of the line").help(help))
    }

    fn repeat(&mut self, span: &Span) -> Result<Repeat, Mistake> {
        let mut ahead = self.clone();
        let counter = ahead.name().filter(|_| ahead.keyword("in"));
        if counter.is_some() {
            *self = ahead;
        }
        let extent = if !self.keyword("until") {
            self.extent()?
        } else if let Some(line) = self.quoted()? {
            Extent::UntilLine(line)
        } else if ["end", "eof", "EOF"].iter().any(|word| self.keyword(word)) {
            Extent::UntilEnd
        } else {
            let help = "write `repeat until end`, or quote the last line: `repeat until \"0 0\"`";
            return Err(self.unexpected("`end` or a quoted line").help(help));
        };
        let span = span.clone();
        Ok(Repeat {
            counter,
            extent,
            span,
        })
    }

    fn extent(&mut self) -> Result<Extent, Mistake> {
        let first = self.sum()?;
        Ok(match self.eat("..") {
            true => Extent::Range(first, self.sum()?),
            false => Extent::Count(first),
        })
    }

    fn piece(&mut self) -> Result<Piece, Mistake> {
        let start = self.at;
        if let Some(text) = self.quoted()? {
            return Ok(Piece::Literal(text));
        }
        let mut ahead = self.clone();
        ahead.eat("-");
        if ahead.number().is_some() {
            *self = ahead;
            return Ok(Piece::Literal(self.slice(&self.since(start)).to_owned()));
        }
        if self.eat("(") {
            let mut fields = Vec::new();
            while fields.is_empty() || !self.eat(")") {
                let name = self.field_name()?;
                let kind = self.kind()?;
                fields.push(Field { name, kind });
            }
            let extent = self.brackets()?;
            let extent = extent.ok_or_else(|| self.unexpected("a length, as in `(x y)[n]`"))?;
            return Ok(Piece::Array(fields, extent));
        }
        let name = self.field_name()?;
        let extents = (self.brackets()?, self.brackets()?);
        let kind = self.kind()?;
        if self.rest().starts_with('[') {
            let help = "write `a[n]`, `a[n]:word` or `a[n][m]`; for more dimensions use `repeat`";
            return Err(self.unexpected("the next value").help(help));
        }
        let field = Field { name, kind };
        Ok(match extents {
            (Some(rows), Some(columns)) => Piece::Grid(field, rows, columns.into()),
            (Some(extent), None) => Piece::Array(vec![field], extent),
            _ => Piece::Value(field),
        })
    }

    fn field_name(&mut self) -> Result<Name, Mistake> {
        self.name().ok_or_else(|| {
            let mistake = self.unexpected("a name");
            match self.rest().chars().next() {
                Some(',') => mistake.help("separate the names with spaces, as in the input"),
                Some('.' | '…') => mistake.help("write `a[n]` for n values on one line"),
                Some(c) if c.is_ascii_punctuation() => {
                    mistake.help(format!("quote text that stands in the input: \"{c}\""))
                }
                _ => mistake,
            }
        })
    }

    fn brackets(&mut self) -> Result<Option<Extent>, Mistake> {
        if !self.eat("[") {
            return Ok(None);
        }
        if self.eat("]") {
            return Ok(Some(Extent::UntilEnd));
        }
        let extent = self.extent()?;
        self.expect("]")?;
        Ok(Some(extent))
    }

    fn kind(&mut self) -> Result<Type, Mistake> {
        const TYPES: [&str; 5] = ["int", "decimal", "char", "word", "line"];
        const HELP: &str = "the types are `int`, `decimal(6)`, `char`, `word` and `line`";
        if !self.eat(":") {
            return Ok(Type::Integer);
        }
        let name = (self.name()).ok_or_else(|| self.unexpected("a type").help(HELP))?;
        match name.text.as_str() {
            "int" => Ok(Type::Integer),
            "char" => Ok(Type::Char),
            "word" => Ok(Type::Word),
            "line" => Ok(Type::Line),
            "decimal" => self.digits().ok_or_else(|| {
                let message =
                    format!("a decimal states its digits after the point, up to {MAX_DIGITS}");
                Mistake::new(&self.since(name.span.start), message)
                    .help("write `decimal(6)` for exactly six, or `decimal(0..6)` for at most six")
            }),
            other => Err(
                Mistake::new(&name.span, format!("there is no type `{other}`"))
                    .suggest(other, TYPES, HELP),
            ),
        }
    }

    fn digits(&mut self) -> Option<Type> {
        (self.is_adjacent() && self.eat("(")).then_some(())?;
        let fewest = self.number()?.parse().ok()?;
        let most = match self.eat("..") {
            true => self.number()?.parse().ok()?,
            false => fewest,
        };
        (self.eat(")") && fewest <= most && most <= MAX_DIGITS)
            .then_some(Type::Decimal { fewest, most })
    }
}
