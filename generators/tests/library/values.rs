//! Ranges and distributions of values and sequences.

use std::collections::BTreeSet;
use std::panic::catch_unwind;

use generators::{Rng, Shape};

use crate::assert_uniform;

#[test]
fn every_outcome_is_as_likely_as_any_other() {
    assert_uniform(7, |rng| rng.int(-3..=3));
    assert_uniform(3, |rng| rng.int(0..3_u64 << 62) % 3);
    assert_uniform(4, |rng| rng.int(i64::MIN..=i64::MAX) >> 62);
    assert_uniform(11, |rng| rng.log_uniform(0..1000_u32).leading_zeros());
    assert_uniform(5, |rng| rng.real(-2.0..3.0).floor() as i32);
    assert_uniform(2, |rng| rng.chance(0.5));
    assert_uniform(2, |rng| rng.weighted(&[0, 1, 3, 0, 2]) == 2);
    assert_uniform(24, |rng| rng.permutation(4));
    assert_uniform(12, |rng| rng.distinct(2, 5..9));
    assert_uniform(13, |rng| rng.distinct(2, 0..13)[1]);
    assert_uniform(10, |rng| rng.partition(6, 3, 1));
    assert_uniform(5, |rng| rng.string(1, "a-cя-"));
}

#[test]
fn values_stay_in_their_range_and_reach_its_ends() {
    let mut rng = Rng::new(2);
    let draws: [fn(&mut Rng) -> i8; 4] = [
        |rng| rng.int(-2..3),
        |rng| rng.skewed(-2..3, 1),
        |rng| rng.skewed(-2..3, -1),
        |rng| rng.log_uniform(-2..3),
    ];
    for draw in draws {
        let seen: BTreeSet<i8> = (0..500).map(|_| draw(&mut rng)).collect();
        assert_eq!(seen, (-2..3).collect());
    }
    assert_eq!(rng.int(u64::MAX..), u64::MAX);
    assert!((0..100).all(|_| rng.chance(1.0) && !rng.chance(0.0)));
}

#[test]
fn skew_moves_the_mean() {
    let mut rng = Rng::new(3);
    for (skew, mean) in [(3, 80), (0, 50), (-4, 17)] {
        let sum: i32 = (0..5000).map(|_| rng.skewed(0..=100, skew)).sum();
        assert!((sum - mean * 5000).abs() < 7500, "{skew}: {sum}");
    }
}

#[test]
fn the_type_does_not_change_the_values() {
    let narrow: Vec<u8> = Rng::new(4).ints(50, 3..=200);
    let wide: Vec<i64> = Rng::new(4).ints(50, 3..201);
    assert!(narrow.into_iter().map(i64::from).eq(wide));
}

#[test]
fn samples_are_distinct_at_every_density() {
    let mut rng = Rng::new(5);
    for count in 0..=100 {
        let sample: BTreeSet<i32> = rng.distinct(count, -50..50).into_iter().collect();
        assert_eq!(sample.range(-50..50).count(), count);
    }
    assert_eq!(rng.distinct::<u64>(9, ..).len(), 9);
    assert_eq!(rng.distinct(0, 0..0), []);
}

#[test]
fn partitions_add_up() {
    let mut rng = Rng::new(6);
    for (total, parts, least) in [
        (0, 0, 0),
        (0, 1, 0),
        (8, 4, 2),
        (-3, 5, -2),
        (1 << 62, 9, 1),
    ] {
        let values: Vec<i64> = rng.partition(total, parts, least);
        assert_eq!((values.len(), values.iter().sum()), (parts, total));
        assert!(values.iter().all(|&value| value >= least));
    }
}

#[test]
fn impossible_requests_say_why() {
    fn refused<T>(request: fn(&mut Rng) -> T, reason: &str) {
        let panic = catch_unwind(|| request(&mut Rng::new(0))).err().unwrap();
        let literal = panic.downcast_ref::<&str>().map(|text| text.to_string());
        let message = literal.unwrap_or_else(|| *panic.downcast().unwrap());
        assert!(message.contains(reason), "{message}");
    }
    refused(|rng| rng.int(3..3), "no value from 3 to 2");
    refused(|rng| rng.real(1.0..1.0), "empty");
    refused(|rng| rng.weighted(&[0]), "weights");
    refused(|rng| rng.distinct(4, 1..=3), "3 values has no 4 distinct");
    refused(|rng| rng.partition(5, 3, 2), "5 cannot be split into 3");
    refused(|rng| rng.partition(100_i8, 3, -100), "may not fit");
    refused(|rng| rng.string(1, "z-a"), "backwards");
    refused(|rng| rng.tree(0, Shape::Path), "needs a vertex");
    refused(|rng| rng.graph(4, 7), "room for 6 edges, not 7");
    refused(|rng| rng.connected_graph(4, 2), "cannot connect");
}
