//! The built-in comparison of an output with an answer, in constant memory.

use std::io::{self, BufRead};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::stand_in::{hexadecimal, testlib_accepts};
use crate::problem::{Comparison, Spacing, StandIn};

/// Longer tokens are compared piece by piece.
const PIECE_BYTES: usize = 1 << 16;
const QUOTED_BYTES: usize = 40;

/// Where an output first departs from the answer, and how.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub message: String,
    pub answer: Spot,
    pub output: Spot,
    /// Whether the checker that the comparison stands in for cannot read the answer.
    pub blames_answer: bool,
}

/// The bytes at fault, which are none at the end of a text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    /// Counts from 1.
    pub line: u64,
    pub bytes: Range<u64>,
}

/// Cuts a stream into runs of white space and runs of anything else.
pub struct Pieces<'a> {
    from: &'a mut dyn BufRead,
    keep_space: bool,
    /// Whether a vertical tab and a form feed are part of a token.
    has_few_spaces: bool,
    /// Empty at the end.
    pub piece: Vec<u8>,
    /// Whether the piece continues the one before it.
    pub(super) continues: bool,
    /// The line that the piece starts on.
    line: u64,
    /// Its number among the tokens of that line.
    token: u64,
    newlines_pending: u64,
    /// The offset in bytes of the piece, and of what has not been read yet.
    start: u64,
    offset: u64,
}

fn is_space(byte: u8, has_few_spaces: bool) -> bool {
    match byte {
        b' ' | b'\t' | b'\n' | b'\r' => true,
        b'\x0b' | b'\x0c' => !has_few_spaces,
        _ => false,
    }
}

impl<'a> Pieces<'a> {
    pub fn new(from: &'a mut dyn BufRead, keep_space: bool) -> Pieces<'a> {
        Pieces {
            from,
            keep_space,
            has_few_spaces: false,
            piece: Vec::new(),
            continues: false,
            line: 1,
            token: 0,
            newlines_pending: 0,
            start: 0,
            offset: 0,
        }
    }

    pub fn advance(&mut self) -> io::Result<()> {
        self.continues = self.piece.len() == PIECE_BYTES;
        self.piece.clear();
        loop {
            let chunk = self.from.fill_buf()?;
            let Some(&first) = self
                .piece
                .first()
                .or(chunk.first())
                .filter(|_| !chunk.is_empty())
            else {
                return Ok(());
            };
            let space = is_space(first, self.has_few_spaces);
            let chunk = &chunk[..chunk.len().min(PIECE_BYTES - self.piece.len())];
            let length = chunk
                .iter()
                .position(|&byte| is_space(byte, self.has_few_spaces) != space)
                .unwrap_or(chunk.len());
            let ends = length < chunk.len();
            if !space || self.keep_space {
                if self.piece.is_empty() {
                    if self.newlines_pending > 0 {
                        self.token = 0;
                    }
                    if !space && !self.continues {
                        self.token += 1;
                    }
                    self.start = self.offset;
                    self.line += std::mem::take(&mut self.newlines_pending);
                }
                self.piece.extend_from_slice(&chunk[..length]);
            } else {
                self.continues = false;
            }
            if space {
                self.newlines_pending += chunk[..length]
                    .iter()
                    .filter(|&&byte| byte == b'\n')
                    .count() as u64;
            }
            self.from.consume(length);
            self.offset += length as u64;
            if (ends && !self.piece.is_empty()) || self.piece.len() == PIECE_BYTES {
                return Ok(());
            }
        }
    }

    /// The piece from its byte `from` on, or the end of the stream.
    pub(super) fn spot(&self, from: usize) -> Spot {
        let (start, line) = if self.piece.is_empty() {
            (self.offset, self.line + self.newlines_pending)
        } else {
            (self.start, self.line)
        };
        Spot {
            line,
            bytes: start + from as u64..start + self.piece.len() as u64,
        }
    }

    /// Passes over a byte order mark at the start, as testlib does in an output.
    fn skip_mark(&mut self) -> io::Result<()> {
        const MARK: &[u8] = "\u{feff}".as_bytes();
        if self.from.fill_buf()?.starts_with(MARK) {
            self.from.consume(MARK.len());
            self.offset += MARK.len() as u64;
        }
        Ok(())
    }

    fn place(&self) -> String {
        match self.token {
            0 | 1 => format!("line {}", self.line),
            token => format!("line {}, token {token}", self.line),
        }
    }
}

/// Compares where the order counts.
pub fn in_order(
    rules: &Comparison,
    answer: &mut dyn BufRead,
    output: &mut dyn BufRead,
) -> io::Result<Option<Difference>> {
    let exact = rules.spacing == Spacing::Exact;
    let (mut answer, mut output) = (Pieces::new(answer, exact), Pieces::new(output, exact));
    if let Some(checker) = rules.stand_in.filter(|it| it.is_testlib()) {
        answer.has_few_spaces = checker.has_few_spaces();
        output.has_few_spaces = checker.has_few_spaces();
        output.skip_mark()?;
    }
    let mut is_first = true;
    loop {
        answer.advance()?;
        output.advance()?;
        if let Some(message) = rules.stand_in.and_then(|it| refusal(it, &answer, is_first)) {
            return Ok(Some(Difference {
                message,
                answer: answer.spot(0),
                output: output.spot(0),
                blames_answer: true,
            }));
        }
        let (expected, found) = (&answer.piece[..], &output.piece[..]);
        let mut from = 0;
        let message = match (expected.is_empty(), found.is_empty()) {
            (true, true) => return Ok(None),
            (false, true) if is_first => format!(
                "the output is empty; expected {} on line {}",
                quote(expected),
                answer.line
            ),
            (false, true) => format!(
                "the output ends too soon; expected {} on {}",
                quote(expected),
                answer.place()
            ),
            (true, false) => format!(
                "{}: expected the end, found {}",
                output.place(),
                quote(found)
            ),
            _ if answer.continues != output.continues || !same_token(rules, expected, found) => {
                let same = expected
                    .iter()
                    .zip(found)
                    .take_while(|(a, b)| a == b)
                    .count();
                if same > QUOTED_BYTES - 10 {
                    from = same - 10;
                }
                let cut = if from > 0 {
                    format!(", from character {}", from + 1)
                } else {
                    String::new()
                };
                format!(
                    "{}{cut}: expected {}, found {}",
                    output.place(),
                    quote(&expected[from..]),
                    quote(&found[from..])
                )
            }
            _ if rules.spacing == Spacing::Lines && answer.line != output.line => {
                format!(
                    "{}: {} belongs on line {}",
                    output.place(),
                    quote(found),
                    answer.line
                )
            }
            _ => {
                is_first = false;
                continue;
            }
        };
        return Ok(Some(Difference {
            message,
            answer: answer.spot(from),
            output: output.spot(from),
            blames_answer: false,
        }));
    }
}

/// Why a checker cannot read the answer at its current piece.
fn refusal(checker: StandIn, answer: &Pieces, is_first: bool) -> Option<String> {
    let (kind, piece) = (checker.token_kind()?, &answer.piece[..]);
    let (wanted, found) = match (piece.is_empty(), checker.reads_one_token()) {
        (true, true) if is_first => (kind, "nothing".to_owned()),
        (true, _) => return None,
        (false, true) if !is_first && !answer.continues => ("the end", quote(piece)),
        (false, _) if checker.can_read(piece, answer.continues) => return None,
        (false, _) => (kind, quote(piece)),
    };
    Some(format!(
        "the checker cannot read the answer: on {} it expects {wanted}, and finds {found}",
        answer.place()
    ))
}

fn same_token(rules: &Comparison, expected: &[u8], found: &[u8]) -> bool {
    if expected == found || (rules.ignore_case && expected.eq_ignore_ascii_case(found)) {
        return true;
    }
    let is_whole = expected.len().max(found.len()) < PIECE_BYTES;
    if !rules.has_tolerance() || !is_whole {
        return false;
    }
    let read = |token| match rules.stand_in {
        Some(StandIn::Kattis) => number(token).or_else(|| hexadecimal(token)),
        _ => number(token),
    };
    if let (Some(StandIn::Rcmp), Some(tolerance)) = (rules.stand_in, rules.absolute_tolerance) {
        return testlib_accepts(expected, found, tolerance);
    }
    let (Some(expected), Some(found)) = (read(expected), read(found)) else {
        return false;
    };
    let error = (expected - found).abs();
    rules
        .absolute_tolerance
        .is_some_and(|allowed| error <= allowed)
        || rules
            .relative_tolerance
            .is_some_and(|allowed| error <= allowed * expected.abs())
}

/// A decimal number, with or without an exponent. `inf` and `nan` are words.
pub fn number(token: &[u8]) -> Option<f64> {
    std::str::from_utf8(token)
        .ok()?
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// The start of some bytes in quotes, with all that is not plain text escaped.
pub(super) fn quote(bytes: &[u8]) -> String {
    let mut quoted = String::from('"');
    for chunk in bytes[..bytes.len().min(QUOTED_BYTES)].utf8_chunks() {
        for c in chunk.valid().chars() {
            if c == '\'' {
                quoted.push(c)
            } else {
                quoted.extend(c.escape_debug())
            }
        }
        quoted.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    quoted
        + if bytes.len() > QUOTED_BYTES {
            "\"…"
        } else {
            "\""
        }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn difference(rules: Comparison, answer: &[u8], output: &[u8]) -> Option<String> {
        let whole = in_order(&rules, &mut &answer[..], &mut &output[..]).unwrap();
        let by_byte = in_order(
            &rules,
            &mut io::BufReader::with_capacity(1, answer),
            &mut io::BufReader::with_capacity(3, output),
        );
        assert_eq!(by_byte.unwrap(), whole);
        whole.map(|difference| difference.message)
    }

    #[test]
    fn spacing_and_case() {
        let with = |spacing| Comparison {
            spacing,
            ..Comparison::default()
        };
        assert_eq!(
            difference(with(Spacing::Tokens), b"1 2\n", b"1\r\n\t2\n\n"),
            None
        );
        assert_eq!(
            difference(with(Spacing::Lines), b"1 2\n", b"1\r\n\t2\n\n").unwrap(),
            "line 2: \"2\" belongs on line 1"
        );
        assert_eq!(
            difference(with(Spacing::Lines), b"1 2\n3\n", b" 1  2 \r\n3\n\n"),
            None
        );
        assert_eq!(difference(with(Spacing::Exact), b"1 2\n", b"1 2\n"), None);
        assert_eq!(
            difference(with(Spacing::Exact), b"1 2\n", b"1 2 \n").unwrap(),
            r#"line 1, token 2: expected "\n", found " \n""#
        );
        assert!(difference(with(Spacing::Exact), b"1\n", b"1").is_some());
        assert!(difference(Comparison::default(), b"yes", b"YES").is_some());
        assert_eq!(
            difference(
                Comparison {
                    ignore_case: true,
                    ..Comparison::default()
                },
                b"yes",
                b"YES"
            ),
            None
        );
    }

    #[test]
    fn tolerance() {
        let rules = Comparison {
            absolute_tolerance: Some(1e-6),
            relative_tolerance: Some(1e-6),
            ..Comparison::default()
        };
        let accepts = |answer: &str, output: &str| {
            difference(rules, answer.as_bytes(), output.as_bytes()).is_none()
        };
        for (answer, output) in [
            ("1000000000", "1000000000.5"),
            ("0", "1e-7"),
            ("16", "+16."),
            ("nan", "nan"),
            ("inf", "inf"),
        ] {
            assert!(accepts(answer, output), "{answer} {output}");
        }
        for (answer, output) in [
            ("16", "0x10"),
            ("1.5", "nan"),
            ("1.5", "inf"),
            ("inf", "1e999"),
            ("inf", "infinity"),
            ("0", "2e-6"),
        ] {
            assert!(!accepts(answer, output), "{answer} {output}");
        }
    }

    #[test]
    fn differences_say_where() {
        let says = |output| difference(Comparison::default(), b"1\n", output).unwrap();
        assert_eq!(says(b""), "the output is empty; expected \"1\" on line 1");
        assert_eq!(
            says(b"1 1"),
            "line 1, token 2: expected the end, found \"1\""
        );
        assert_eq!(says(b"\n\xff"), r#"line 2: expected "1", found "\xff""#);
    }

    #[test]
    fn long_tokens_are_whole() {
        let long = vec![b'a'; PIECE_BYTES];
        let (joined, split) = ([&long[..], b"b"].concat(), [&long[..], b" b"].concat());
        assert_eq!(difference(Comparison::default(), &joined, &joined), None);
        assert!(difference(Comparison::default(), &joined, &split).is_some());
        assert_eq!(
            difference(
                Comparison::default(),
                &split,
                &[&long[..], b"\nb\n"].concat()
            ),
            None
        );
    }
}
