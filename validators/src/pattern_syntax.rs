//! Parses the regular expressions that words are held to.

use std::iter::Peekable;
use std::rc::Rc;
use std::str::Chars;

const DEEPEST: usize = 100;

pub enum Node {
    Class(Rc<Class>),
    Sequence(Vec<Node>),
    Either(Vec<Node>),
    /// At least so many times, and at most so many.
    Repeat(Box<Node>, usize, Option<usize>),
}

/// A set of characters.
pub struct Class {
    ascii: [bool; 128],
    beyond: Vec<(char, char)>,
}

impl Class {
    fn of(ranges: &[(char, char)]) -> Class {
        let mut ascii = [false; 128];
        for &(low, high) in ranges {
            ascii[(low as usize).min(128)..(high as usize + 1).min(128)].fill(true);
        }
        let beyond = ranges.to_vec();
        Class { ascii, beyond }
    }

    fn printable_except(&self) -> Class {
        let mut ascii = [false; 128];
        for code in b' '..=b'~' {
            ascii[usize::from(code)] = !self.contains(char::from(code));
        }
        let beyond = Vec::new();
        Class { ascii, beyond }
    }

    #[inline]
    pub fn contains(&self, letter: char) -> bool {
        match self.ascii.get(letter as usize) {
            Some(&listed) => listed,
            None => self.beyond.iter().any(|r| r.0 <= letter && letter <= r.1),
        }
    }
}

type Parsed<T> = Result<T, &'static str>;

pub fn parse(pattern: &str) -> Parsed<Node> {
    let mut parser = Parser {
        rest: pattern.chars().peekable(),
    };
    let node = parser.either(0)?;
    match parser.rest.next() {
        Some(_) => Err("a ) has no ("),
        None => Ok(node),
    }
}

struct Parser<'a> {
    rest: Peekable<Chars<'a>>,
}

impl Parser<'_> {
    fn eat(&mut self, letter: char) -> bool {
        self.rest.next_if_eq(&letter).is_some()
    }

    fn either(&mut self, depth: usize) -> Parsed<Node> {
        let mut options = vec![self.sequence(depth)?];
        while self.eat('|') {
            options.push(self.sequence(depth)?);
        }
        Ok(alone_or(options, Node::Either))
    }

    fn sequence(&mut self, depth: usize) -> Parsed<Node> {
        let mut parts = Vec::new();
        while let Some(letter) = self.rest.next_if(|letter| !matches!(letter, '|' | ')')) {
            let atom = self.atom(letter, depth)?;
            parts.push(match self.repetition()? {
                Some((least, most)) => Node::Repeat(Box::new(atom), least, most),
                None => atom,
            });
        }
        Ok(alone_or(parts, Node::Sequence))
    }

    fn atom(&mut self, letter: char, depth: usize) -> Parsed<Node> {
        let class = match letter {
            '(' if depth == DEEPEST => return Err("it nests more than 100 groups"),
            '(' => {
                let group = self.either(depth + 1)?;
                return Some(group).filter(|_| self.eat(')')).ok_or("a ( has no )");
            }
            '*' | '+' | '?' | '{' => return Err("a repetition has nothing to repeat"),
            '^' | '$' => return Err("it always matches the whole text, so drop ^ and $"),
            '[' => self.class()?,
            '.' => Class::of(&[(' ', '~')]),
            _ => Class::of(&self.member(letter)?),
        };
        Ok(Node::Class(Rc::new(class)))
    }

    fn class(&mut self) -> Parsed<Class> {
        let negated = self.eat('^');
        let mut ranges = Vec::new();
        while ranges.is_empty() || !self.eat(']') {
            let low = self.class_member()?;
            let mut ahead = self.rest.clone();
            if ahead.next() != Some('-') || ahead.next() == Some(']') {
                ranges.extend(low);
                continue;
            }
            self.rest.next();
            match (&low[..], &self.class_member()?[..]) {
                (&[(a, b)], &[(y, z)]) if a == b && y == z && a <= z => ranges.push((a, z)),
                _ => return Err("a range must go from one character up to another"),
            }
        }
        let class = Class::of(&ranges);
        Ok(if negated {
            class.printable_except()
        } else {
            class
        })
    }

    fn class_member(&mut self) -> Parsed<Vec<(char, char)>> {
        let letter = self.rest.next().ok_or("a [ has no ]")?;
        self.member(letter)
    }

    /// What `letter` stands for, together with the next character if it is a backslash.
    fn member(&mut self, letter: char) -> Parsed<Vec<(char, char)>> {
        if letter != '\\' {
            return Ok(vec![(letter, letter)]);
        }
        match self.rest.next() {
            Some('d') => Ok(vec![('0', '9')]),
            Some('w') => Ok(vec![('0', '9'), ('A', 'Z'), ('_', '_'), ('a', 'z')]),
            Some(letter) if !letter.is_ascii_alphanumeric() => Ok(vec![(letter, letter)]),
            _ => Err("a backslash must be followed by d, w or punctuation"),
        }
    }

    fn repetition(&mut self) -> Parsed<Option<(usize, Option<usize>)>> {
        const MALFORMED: &str = "a count must be written as {3}, {1,5} or {2,}";
        let sign = self.rest.next_if(|c| matches!(c, '*' | '+' | '?' | '{'));
        Ok(Some(match sign {
            None => return Ok(None),
            Some('*') => (0, None),
            Some('+') => (1, None),
            Some('?') => (0, Some(1)),
            Some(_) => {
                let least = self.count().ok_or(MALFORMED)?;
                let most = if self.eat(',') {
                    self.count()
                } else {
                    Some(least)
                };
                if !self.eat('}') || most.unwrap_or(least) < least {
                    return Err(MALFORMED);
                }
                (least, most)
            }
        }))
    }

    fn count(&mut self) -> Option<usize> {
        let mut count = None;
        while let Some(digit) = self.rest.next_if(char::is_ascii_digit) {
            let tens = count.unwrap_or(0_usize).saturating_mul(10);
            count = Some(tens.saturating_add(digit as usize - '0' as usize));
        }
        count
    }
}

fn alone_or(mut nodes: Vec<Node>, join: fn(Vec<Node>) -> Node) -> Node {
    if nodes.len() == 1 {
        nodes.remove(0)
    } else {
        join(nodes)
    }
}
