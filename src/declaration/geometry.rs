//! Checks lists of points: general position, and polygons. All of it is exact.
//!
//! `cpp/points.hpp` does the same for the exported validator.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::clock::Clock;
use super::structure::{Flaw, Shape, first_repeat};

pub type Point = (i128, i128);

/// Up to here, a cross product of differences fits in 128 bits.
pub const MAX_COORDINATE: i128 = 1 << 61;

/// Positive if the way from `a` through `b` to `c` turns left.
pub fn turn(a: Point, b: Point, c: Point) -> i128 {
    (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)
}

/// Twice the area, which is negative for a clockwise polygon. A part of the sum may overflow where
/// the whole does not.
pub fn doubled_area(corners: &[Point]) -> i128 {
    let parts = corners
        .windows(2)
        .map(|side| turn(corners[0], side[0], side[1]));
    parts.fold(0, i128::wrapping_add)
}

pub fn check(shape: Shape, cells: &[i128], clock: &mut Clock) -> Result<(), Flaw> {
    if let Some(at) = cells
        .iter()
        .position(|cell| !(-MAX_COORDINATE..=MAX_COORDINATE).contains(cell))
    {
        return Err(Flaw::TooFar(at / 2));
    }
    let points: Vec<Point> = cells.chunks(2).map(|point| (point[0], point[1])).collect();
    if shape.is_polygon() && points.len() < 3 {
        return Err(Flaw::FewCorners);
    }
    match shape {
        Shape::Counterclockwise if doubled_area(&points) > 0 => Ok(()),
        Shape::Clockwise if doubled_area(&points) < 0 => Ok(()),
        Shape::Counterclockwise | Shape::Clockwise => Err(Flaw::WrongDirection),
        _ => {
            first_repeat(cells, 2)?;
            match shape {
                Shape::ConvexPolygon => convex(&points),
                Shape::SimplePolygon => simple(&points),
                _ => general_position(&points, clock),
            }
        }
    }
}

/// Sorts the directions from each point to those before it.
fn general_position(points: &[Point], clock: &mut Clock) -> Result<(), Flaw> {
    for (at, &point) in points.iter().enumerate() {
        clock.spend(16 * at).or(Err(Flaw::OutOfTime))?;
        let direction = |other: usize| {
            let (x, y) = (points[other].0 - point.0, points[other].1 - point.1);
            ((x, y).max((-x, -y)), other)
        };
        let mut directions: Vec<(Point, usize)> = (0..at).map(direction).collect();
        directions.sort_by(|a, b| turn((0, 0), a.0, b.0).cmp(&0));
        if let Some(pair) = directions
            .windows(2)
            .find(|pair| turn((0, 0), pair[0].0, pair[1].0) == 0)
        {
            return Err(Flaw::Collinear(at, pair[0].1, pair[1].1));
        }
    }
    Ok(())
}

fn convex(corners: &[Point]) -> Result<(), Flaw> {
    let count = corners.len();
    let direction = if doubled_area(corners) < 0 { -1 } else { 1 };
    let mut lowest_corners = 0;
    for at in 0..count {
        let (before, after) = ((at + count - 1) % count, (at + 1) % count);
        match turn(corners[before], corners[at], corners[after]).signum() {
            0 => return Err(Flaw::Collinear(at, before, after)),
            sign if sign != direction => return Err(Flaw::WrongTurn(at)),
            _ => {}
        }
        if corners[at] < corners[before].min(corners[after]) {
            lowest_corners += 1;
        }
    }
    if lowest_corners == 1 {
        Ok(())
    } else {
        Err(Flaw::WindsAgain)
    }
}

/// A side of a polygon, with its lesser end first, and the row at which it starts.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Side {
    from: Point,
    to: Point,
    row: usize,
}

impl Side {
    fn meets(self, other: Self) -> bool {
        let straddles = |a: Self, b: Self| {
            turn(a.from, a.to, b.from).signum() * turn(a.from, a.to, b.to).signum() <= 0
        };
        self.from <= other.to
            && other.from <= self.to
            && straddles(self, other)
            && straddles(other, self)
    }
}

/// Which of two sides that a sweep is passing lies below. That holds until two sides meet.
impl Ord for Side {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.from < other.from {
            return other.cmp(self).reverse();
        }
        let height = |end: Point| turn(other.from, other.to, end).cmp(&0);
        height(self.from)
            .then(height(self.to))
            .then(self.row.cmp(&other.row))
    }
}

impl PartialOrd for Side {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Shamos and Hoey's sweep: two sides are next to each other in it before they first meet.
fn simple(corners: &[Point]) -> Result<(), Flaw> {
    let count = corners.len();
    let mut events = Vec::new();
    for row in 0..count {
        let [a, b, c] = [0, 1, 2].map(|step| corners[(row + step) % count]);
        if turn(a, b, c) == 0 && (a < b) != (b < c) {
            return Err(Flaw::Crossing((row + 1) % count, row));
        }
        let side = Side {
            from: a.min(b),
            to: a.max(b),
            row,
        };
        events.extend([(side.from, true, side), (side.to, false, side)]);
    }
    events.sort_by_key(|&(point, starts, _)| (point, starts));
    let mut passing: BTreeSet<Side> = BTreeSet::new();
    for (_, starts, side) in events {
        if !starts {
            passing.remove(&side);
        }
        let below = passing.range(..side).next_back().copied();
        let above = passing.range(side..).next().copied();
        let pairs = if starts {
            [below.zip(Some(side)), above.zip(Some(side))]
        } else {
            [below.zip(above), None]
        };
        for (a, b) in pairs.into_iter().flatten() {
            let are_joined = [1, count - 1].contains(&a.row.abs_diff(b.row));
            if !are_joined && a.meets(b) {
                return Err(Flaw::Crossing(a.row.max(b.row), a.row.min(b.row)));
            }
        }
        if starts {
            passing.insert(side);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use generators::Rng;

    use super::*;

    fn lies_on(point: Point, a: Point, b: Point) -> bool {
        turn(a, b, point) == 0 && a.min(b) <= point && point <= a.max(b)
    }

    /// No corner lies on a side but its own two, and no two sides cross.
    fn is_simple(corners: &[Point]) -> bool {
        let count = corners.len();
        (0..count * count).all(|pair| {
            let (i, j) = (pair / count, pair % count);
            let [a, b, c, d] = [i, i + 1, j, j + 1].map(|at| corners[at % count]);
            let touches = j != i && j != (i + 1) % count && lies_on(c, a, b);
            let crosses = turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
            !touches && !crosses
        })
    }

    #[test]
    fn the_checks_agree_with_trying_all_pairs_and_triples() {
        let mut rng = Rng::new(1);
        let mut held = [0; 3];
        for _ in 0..30_000 {
            let (count, width) = (rng.int(3..=8), rng.int(2..=5_i64));
            let cells: Vec<i128> = (0..2 * count).map(|_| rng.int(0..=width).into()).collect();
            let points: Vec<Point> = cells.chunks(2).map(|point| (point[0], point[1])).collect();
            let triples =
                (0..count).flat_map(|k| (0..k).flat_map(move |j| (0..j).map(move |i| [i, j, k])));
            let turns: Vec<i128> = triples
                .map(|[i, j, k]| turn(points[i], points[j], points[k]).signum())
                .collect();
            let expected = [
                (Shape::GeneralPosition, !turns.contains(&0)),
                (
                    Shape::ConvexPolygon,
                    turns.iter().all(|sign| sign * turns[0] == 1),
                ),
                (Shape::SimplePolygon, is_simple(&points)),
            ];
            for (at, (shape, holds)) in expected.into_iter().enumerate() {
                assert_eq!(
                    check(shape, &cells, &mut Clock::new(None)).is_ok(),
                    holds,
                    "{shape:?} {points:?}"
                );
                if holds {
                    held[at] += 1;
                }
            }
        }
        assert!(held.iter().all(|count| *count > 2000), "{held:?}");
    }
}
