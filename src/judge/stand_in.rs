//! Where testlib's standard checkers and the Kattis default validator differ from our own rules.
//!
//! A comparison that stands in for one of them gives the verdict that the real program gives.

use crate::problem::{Comparison, StandIn};

/// testlib takes a larger number for infinite.
const TESTLIB_LARGEST: f64 = 1e300;

/// Whether the checker fails on some answers, so that even an equal output must be read.
pub fn may_refuse_answer(rules: &Comparison) -> bool {
    rules.stand_in.is_some_and(|it| it.token_kind().is_some())
}

impl StandIn {
    pub(super) fn is_testlib(self) -> bool {
        self != StandIn::Kattis
    }

    /// To testlib, a vertical tab and a form feed are part of a token.
    pub(super) fn has_few_spaces(self) -> bool {
        self.is_testlib() && self != StandIn::Lcmp
    }

    pub(super) fn reads_one_token(self) -> bool {
        matches!(self, StandIn::Hcmp | StandIn::Yesno)
    }

    /// What each token of an answer must be.
    pub(super) fn token_kind(self) -> Option<&'static str> {
        match self {
            StandIn::Kattis | StandIn::Wcmp | StandIn::Lcmp => None,
            StandIn::Ncmp => Some("an integer of 64 bits"),
            StandIn::Hcmp => Some("an integer"),
            StandIn::Yesno | StandIn::Nyesno => Some("YES or NO"),
            StandIn::Rcmp => Some("a number"),
        }
    }

    /// Whether the checker can read a token, or a later piece of a long one.
    pub(super) fn can_read(self, piece: &[u8], continues: bool) -> bool {
        match self {
            StandIn::Kattis | StandIn::Wcmp | StandIn::Lcmp => true,
            StandIn::Hcmp | StandIn::Rcmp if continues => piece.iter().all(u8::is_ascii_digit),
            StandIn::Hcmp => is_plain_integer(piece),
            StandIn::Ncmp => {
                is_plain_integer(piece)
                    && str::from_utf8(piece).is_ok_and(|text| text.parse::<i64>().is_ok())
            }
            StandIn::Yesno | StandIn::Nyesno => {
                piece.eq_ignore_ascii_case(b"yes") || piece.eq_ignore_ascii_case(b"no")
            }
            StandIn::Rcmp => testlib_number(piece).is_some(),
        }
    }
}

/// With no `+`, no leading zero and no `-0`.
fn is_plain_integer(token: &[u8]) -> bool {
    match token.strip_prefix(b"-").unwrap_or(token) {
        [b'1'..=b'9', rest @ ..] => rest.iter().all(u8::is_ascii_digit),
        _ => token == b"0",
    }
}

/// `inf` and `nan` are no numbers, but `1e999` is one.
fn testlib_number(token: &[u8]) -> Option<f64> {
    let is_known = |byte: &u8| byte.is_ascii_digit() || b".eE+-".contains(byte);
    if !token.iter().all(is_known) {
        return None;
    }
    str::from_utf8(token).ok()?.parse().ok()
}

/// The rule of testlib's `doubleCompare`, with its order of operations, which decides the edge.
pub(super) fn testlib_accepts(expected: &[u8], found: &[u8], tolerance: f64) -> bool {
    let (Some(expected), Some(found)) = (testlib_number(expected), testlib_number(found)) else {
        return false;
    };
    match [expected, found].map(|number| number.abs() > TESTLIB_LARGEST) {
        [true, true] => (expected > 0.0) == (found > 0.0),
        [false, false] => {
            let (below, above) = (expected * (1.0 - tolerance), expected * (1.0 + tolerance));
            (found - expected).abs() <= tolerance
                || (below.min(above)..=below.max(above)).contains(&found)
        }
        _ => false,
    }
}

/// A finite number such as `0x1.8p1`, which the Kattis validator takes as C's `scanf` does.
pub(super) fn hexadecimal(token: &[u8]) -> Option<f64> {
    let text = str::from_utf8(token).ok()?.to_ascii_lowercase();
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(&text);
    let body = unsigned.strip_prefix("0x")?;
    let (digits, exponent) = body.split_once('p').unwrap_or((body, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let mut mantissa = 0.0;
    for digit in whole.chars().chain(fraction.chars()) {
        mantissa = mantissa * 16.0 + f64::from(digit.to_digit(16)?);
    }
    let exponent = f64::from(exponent.parse::<i32>().ok()?) - 4.0 * fraction.len() as f64;
    Some(sign * mantissa * exponent.exp2()).filter(|number| number.is_finite())
}
