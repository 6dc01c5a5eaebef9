//! Points in general position, and convex and simple polygons, within a box.

use generators::{Rng, is_prime};

use super::flavor::uniform;
use crate::declaration::expr::gcd;
use crate::declaration::geometry::{MAX_COORDINATE, Point, doubled_area, turn};
use crate::declaration::solver::Interval;
use crate::declaration::structure::Shape;

/// `count` points that have all the shapes; nothing if the box seems too small for them.
pub fn draw(
    rng: &mut Rng,
    count: usize,
    ranges: [Interval; 2],
    shapes: &[Shape],
) -> Option<Vec<Point>> {
    let ranges = ranges.map(|range| range.meet(Interval::new(-MAX_COORDINATE, MAX_COORDINATE)));
    let room = (ranges[0].width() - 1, ranges[1].width() - 1);
    let is_polygon = shapes.iter().any(|shape| shape.is_polygon());
    if room.0 < 1 || room.1 < 1 || is_polygon && count < 3 {
        return None;
    }
    let must_be_convex = shapes.contains(&Shape::ConvexPolygon);
    let mut points = None;
    if must_be_convex || count >= 3 && rng.chance(0.15) {
        points = convex(rng, count, room);
    }
    let mut points = match points {
        Some(points) => points,
        None if must_be_convex => return None,
        None => {
            let scattered = if shapes.contains(&Shape::GeneralPosition) {
                on_parabola(rng, count, room)?
            } else {
                scattered(rng, count, room)?
            };
            if is_polygon {
                joined(rng, scattered)
            } else {
                scattered
            }
        }
    };
    stretch(rng, &mut points, ranges);
    if is_polygon {
        let is_clockwise = shapes.contains(&Shape::Clockwise)
            || !shapes.contains(&Shape::Counterclockwise) && rng.chance(0.5);
        if is_clockwise != (doubled_area(&points) < 0) {
            points.reverse();
        }
        points.rotate_left(rng.int(0..count));
    } else {
        rng.shuffle(&mut points);
    }
    Some(points)
}

/// How many points of a shape [`draw`] can place in a box of this size.
pub fn most(shape: Shape, widths: [i128; 2]) -> i128 {
    let side = widths[0].min(widths[1]).clamp(2, 1 << 40);
    match shape {
        // A little below the best there is, which is about 3.52 times the side to the power 2/3.
        Shape::ConvexPolygon => {
            Interval::new(3, 1 << 30).last_where(|n| n.pow(3) <= 36 * (side - 1).pow(2))
        }
        Shape::GeneralPosition => Interval::new(2, side).with_primes().high,
        _ => widths[0].saturating_mul(widths[1]),
    }
}

/// Moves the points into the box, mostly stretched to fill it. No turn changes its direction.
fn stretch(rng: &mut Rng, points: &mut [Point], ranges: [Interval; 2]) {
    let fills = rng.chance(0.7);
    for (axis, range) in ranges.into_iter().enumerate() {
        let mut values: Vec<&mut i128> = points
            .iter_mut()
            .map(|point| {
                if axis == 0 {
                    &mut point.0
                } else {
                    &mut point.1
                }
            })
            .collect();
        let low = values.iter().map(|value| **value).min().unwrap_or(0);
        let span = values.iter().map(|value| **value - low).max().unwrap_or(0);
        let factor = if fills {
            ((range.width() - 1) / span.max(1)).max(1)
        } else {
            1
        };
        let starts = Interval::new(range.low, range.high - span * factor);
        let start = [
            starts.low,
            starts.high,
            starts.clamp(0),
            uniform(rng, starts),
        ][rng.int(0..4)];
        for value in &mut values {
            **value = start + (**value - low) * factor;
        }
    }
}

/// Different points, often in a box so small that many are on a line.
fn scattered(rng: &mut Rng, count: usize, room: Point) -> Option<Vec<Point>> {
    let side = if rng.chance(0.3) {
        2 * count.isqrt() as i128 + 2
    } else {
        1 << 31
    };
    let mut sides = (room.0.min(side) + 1, room.1.min(side) + 1);
    if sides.0 * sides.1 < count as i128 {
        sides = (room.0.min(1 << 31) + 1, room.1.min(1 << 31) + 1);
    }
    let cells = Some((sides.0 * sides.1) as u64).filter(|cells| *cells >= count as u64)?;
    let chosen = rng.distinct(count, 0..cells).into_iter().map(i128::from);
    Some(
        chosen
            .map(|cell| (cell % sides.0, cell / sides.0))
            .collect(),
    )
}

/// Modulo a prime, a line meets a parabola in at most two points.
fn on_parabola(rng: &mut Rng, count: usize, room: Point) -> Option<Vec<Point>> {
    let side = room.0.min(room.1).min(1 << 40) as u64 + 1;
    let side = if rng.chance(0.3) {
        side.min(2 * count as u64 + 2)
    } else {
        side
    };
    let prime = (count as u64..=side)
        .rev()
        .find(|number| is_prime(*number))?;
    let [a, b, c] = [1, 0, 0].map(|least| i128::from(rng.int(least..prime)));
    let xs = rng.distinct(count, 0..prime).into_iter().map(i128::from);
    Some(
        xs.map(|x| (x, ((a * x + b) * x + c) % i128::from(prime)))
            .collect(),
    )
}

/// Joins different points into a simple polygon, unless they are all on one line.
fn joined(rng: &mut Rng, mut points: Vec<Point>) -> Vec<Point> {
    points.sort_unstable();
    let (first, last) = (points[0], points[points.len() - 1]);
    if rng.chance(0.5) {
        // A fan around the first point. The last ray is walked back towards it.
        points[1..].sort_by(|a, b| turn(first, *b, *a).cmp(&0));
        let end = points[points.len() - 1];
        let last_ray = points
            .iter()
            .rposition(|point| turn(first, end, *point) != 0);
        points[last_ray.map_or(1, |at| at + 1)..].reverse();
        return points;
    }
    // Out on one side of the line between the outermost points, and back on the other.
    let side = if points.iter().any(|point| turn(first, last, *point) > 0) {
        1
    } else {
        -1
    };
    let (mut out, back): (Vec<Point>, Vec<Point>) = points
        .iter()
        .partition(|point| turn(first, last, **point).signum() != side);
    out.extend(back.into_iter().rev());
    out
}

/// Some corners of a polygon whose sides go out in different directions, and come back in the same.
fn convex(rng: &mut Rng, count: usize, room: Point) -> Option<Vec<Point>> {
    let needed = count.div_ceil(2);
    let fits = |sides: &[Point]| {
        sides.iter().map(|side| side.0).sum::<i128>() <= room.0
            && sides.iter().map(|side| side.1.abs()).sum::<i128>() <= room.1
    };
    let mut sides = shortest_directions(4 * needed + 4);
    let shortest = sides[..needed].to_vec();
    rng.shuffle(&mut sides);
    sides.truncate(needed + rng.int(0..=needed + 2));
    let longest =
        (room.0.min(room.1) / (4 * sides.len() as i128 * (sides.len().isqrt() as i128 + 2))).max(1);
    let longest = if rng.chance(0.7) { longest } else { 1 };
    for side in &mut sides {
        let factor = uniform(rng, Interval::new(1, longest));
        *side = (side.0 * factor, side.1 * factor);
    }
    let mut sides = [sides, shortest].into_iter().find(|sides| fits(sides))?;
    sides.sort_by(|a, b| turn((0, 0), *b, *a).cmp(&0));
    let mut corners = Vec::new();
    let mut corner = (0, 0);
    for sign in [1, -1] {
        for side in &sides {
            corner = (corner.0 + sign * side.0, corner.1 + sign * side.1);
            corners.push(corner);
        }
    }
    let mut kept = rng.distinct(count, 0..corners.len());
    kept.sort_unstable();
    Some(kept.into_iter().map(|at| corners[at]).collect())
}

/// At least `count` vectors with coprime parts that point right or straight up, the shortest first.
fn shortest_directions(count: usize) -> Vec<Point> {
    let mut directions = vec![(1, 0), (0, 1)];
    let mut length = 1;
    while directions.len() < count {
        length += 1;
        // Each comes with its mirror images, so that neither axis is used up first.
        for x in (1..=length / 2).filter(|x| gcd(*x as u128, length as u128) == 1) {
            let y = length - x;
            directions.extend([(x, y), (y, -x)]);
            if x != y {
                directions.extend([(y, x), (x, -y)]);
            }
        }
    }
    directions
}
