//! What the ranges of numbers say about their bits. No possible result is ever left out.

use super::interval::{ANY, FAR, Interval, NATURAL};
use crate::declaration::expr::Binary;

/// The least number from `start` on that has an allowed number of one bits.
fn next_with_ones(start: i128, ones: Interval) -> i128 {
    if ones.contains(start.count_ones().into()) {
        return start;
    }
    for bit in (0..126).filter(|bit| start >> bit & 1 == 0) {
        let top = (start >> bit | 1) << bit;
        let missing = (ones.low - i128::from(top.count_ones())).max(0);
        if i128::from(top.count_ones()) <= ones.high && missing <= bit {
            return top | ((1 << missing) - 1);
        }
    }
    FAR
}

impl Interval {
    /// The bits that all members have, and those that any member may have.
    fn bits(self) -> (i128, i128) {
        if self.low == -FAR || self.high == FAR {
            return (0, if self.low >= 0 { i128::MAX } else { -1 });
        }
        let free = u128::MAX
            .checked_shr((self.low ^ self.high).leading_zeros())
            .unwrap_or(0) as i128;
        (self.low & !free, self.low | free)
    }

    pub(super) fn bitwise(self, op: Binary, other: Self) -> Self {
        let ((a_sure, a_may), (b_sure, b_may)) = (self.bits(), other.bits());
        let (sure, may) = match op {
            Binary::BitAnd => (a_sure & b_sure, a_may & b_may),
            Binary::BitOr => (a_sure | b_sure, a_may | b_may),
            _ => (
                a_sure & !b_may | b_sure & !a_may,
                (a_may | b_may) & !(a_sure & b_sure),
            ),
        };
        if (sure < 0) == (may < 0) {
            Self::new(sure, may)
        } else {
            ANY
        }
    }

    pub(super) fn ones(self) -> Self {
        let (sure, may) = self.bits();
        if self.low < 0 {
            NATURAL
        } else {
            Self::new(sure.count_ones().into(), may.count_ones().into())
        }
    }

    /// Moves both ends inwards to numbers with an allowed number of one bits.
    pub(super) fn with_ones(self, ones: Self) -> Self {
        let (range, ones) = (self.meet(NATURAL), ones.meet(Self::new(0, 127)));
        if range.is_empty() || ones.is_empty() || range.high == FAR {
            return range;
        }
        // FAR has 126 one bits, so taking a number from it flips them all.
        let zeros = Self::point(126).minus(ones);
        Self::new(
            next_with_ones(range.low, ones),
            FAR - next_with_ones(FAR - range.high, zeros),
        )
    }
}
