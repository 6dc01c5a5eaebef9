//! Measures numbers in tolerances, under an absolute tolerance, a relative one or either.
//!
//! A number that moves by three tolerances always moves by at least 3 on this scale. Stored
//! snapshots depend on its results.

use std::fmt;

use num_bigint::BigInt;
use serde::Serialize;

use crate::problem::Comparison;

/// Positions are integers that count this many binary places of a tolerance.
pub const FRACTION_BITS: u32 = 24;
/// Up to this many tolerances, an `f64` is exact to a small part of one.
const MOST_STEPS: f64 = 1e12;

/// A tolerance that the problem lacks is 0.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Scale {
    absolute: f64,
    relative: f64,
}

impl Scale {
    /// `None` where numbers are compared as text.
    pub fn of(comparison: &Comparison) -> Option<Scale> {
        if !comparison.has_tolerance() {
            return None;
        }
        Some(Scale {
            absolute: comparison.absolute_tolerance.unwrap_or(0.0),
            relative: comparison.relative_tolerance.unwrap_or(0.0),
        })
    }

    /// How far an output may be from an answer of `value`.
    pub fn tolerance_at(&self, value: f64) -> f64 {
        self.absolute.max(self.relative * value.abs())
    }

    /// A class that must stay the same, and the number's position within that class.
    pub fn locate(&self, token: &[u8], value: f64) -> (u64, BigInt) {
        let Scale { absolute, relative } = *self;
        // Logarithms are too coarse for a smaller one. Doing without it misses nothing.
        let is_relative = relative >= 1.0 / MOST_STEPS;
        if !is_relative && absolute == 0.0 {
            // Adding zero makes -0 the same as 0.
            return ((value + 0.0).to_bits(), BigInt::ZERO);
        }
        if !is_relative {
            if (value / absolute).abs() > MOST_STEPS {
                return (0, exact_quotient(token, absolute));
            }
            return (0, fixed(value / absolute));
        }
        // A logarithm grows ever more slowly, which would shorten a step of three tolerances.
        let stretch = 3.0 * relative / (3.0 * relative).ln_1p();
        if absolute == 0.0 {
            if value == 0.0 {
                return (0, BigInt::ZERO);
            }
            let steps = value.abs().ln() / relative;
            return (value.signum().to_bits(), fixed(steps * stretch));
        }
        // Below this size the absolute tolerance is the larger one.
        let turn = absolute / relative;
        let steps = if value.abs() <= turn {
            value / absolute
        } else {
            value.signum() * (1.0 + value.abs().ln() - turn.ln()) / relative
        };
        (0, fixed(steps * stretch))
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (self.absolute, self.relative) {
            (absolute, 0.0) => write!(out, "{absolute:e}"),
            (0.0, relative) => write!(out, "{relative:e} relative"),
            (absolute, relative) => write!(out, "{absolute:e} or {relative:e} relative"),
        }
    }
}

fn fixed(steps: f64) -> BigInt {
    BigInt::from((steps * f64::from(1 << FRACTION_BITS)).round() as i128)
}

/// `token / divisor` as a position, with all the digits that an `f64` would lose.
fn exact_quotient(token: &[u8], divisor: f64) -> BigInt {
    let (digits, exponent) = decimal(&String::from_utf8_lossy(token));
    let (divisor, divisor_exponent) = decimal(&format!("{divisor:e}"));
    let shift = exponent - divisor_exponent;
    let power = BigInt::from(10).pow(shift.unsigned_abs());
    if shift >= 0 {
        (digits << FRACTION_BITS) * power / divisor
    } else {
        (digits << FRACTION_BITS) / (divisor * power)
    }
}

/// The digits of a finite number other than 0, and the power of ten that they are multiplied by.
fn decimal(text: &str) -> (BigInt, i32) {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // No tolerance is small enough for later digits to count.
    let exponent: i32 = exponent.parse().unwrap_or(0);
    let fraction = &fraction[..fraction.len().min(400 + exponent.max(0) as usize)];
    let digits = format!("{whole}{fraction}").parse().unwrap_or_default();
    (digits, exponent - fraction.len() as i32)
}
