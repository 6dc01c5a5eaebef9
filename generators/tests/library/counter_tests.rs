//! The counter-tests have the properties that they promise, at the ends of their ranges too.

use generators::*;

#[test]
fn primes_agree_with_trial_division_and_pseudoprimes_are_composite() {
    for n in 0..3000_u64 {
        assert_eq!(is_prime(n), n > 1 && (2..n).all(|d| n % d != 0), "{n}");
    }
    assert!(is_prime(1_000_000_007) && is_prime(u64::MAX - 58));
    assert!(pseudoprimes(u64::MAX).into_iter().all(|n| !is_prime(n)));
    assert_eq!(pseudoprimes(2047), [2047, 1729, 1105, 561]);
    assert_eq!(
        pseudoprimes(1_000_000_000_000_000_000)[1],
        999_211_956_328_352_449
    );
}

#[test]
fn lists_of_numbers_start_with_the_known_records() {
    assert_eq!(many_divisors(1_000_000)[0], 720_720);
    assert_eq!(
        many_divisors(1_000_000_000_000_000_000)[0],
        897_612_484_786_617_600
    );
    assert_eq!(
        fibonacci_numbers(1_000_000_000)[..2],
        [701_408_733, 433_494_437]
    );
    assert_eq!(large_factors(100)[..3], [97, 49, 35]);
    assert_eq!(near_squares(100)[..4], [99, 100, 80, 81]);
    assert_eq!(near_powers_of_two(9), [7, 8, 9, 3, 4, 5, 1, 2, 3]);
    for list in [
        pseudoprimes,
        many_divisors,
        large_factors,
        near_squares,
        near_powers_of_two,
        fibonacci_numbers,
    ] {
        for most in [0, 1, 2, 5, 1000, u64::MAX] {
            assert!(list(most).into_iter().all(|number| number <= most));
        }
    }
}

#[test]
fn words_start_as_they_should() {
    assert_eq!(thue_morse(8, ['a', 'b']), "abbabaab");
    assert_eq!(fibonacci_word(13, ['a', 'b']), "abaababaabaab");
    assert_eq!(ruler_word(9, &['a', 'b', 'c']), "abacabaca");
    assert_eq!(periodic_word(5, "ab"), "ababa");
}

#[test]
fn a_collision_holds_for_every_kind_of_modulus() {
    let letters: Vec<char> = ('a'..='z').collect();
    let (prime, mersenne) = (1_000_000_007, (1 << 61) - 1);
    let cases: [&[(u64, u64)]; 7] = [
        &[(131, prime)],
        &[(131, 0)],
        &[(26, 0)],
        &[(0, 1)],
        &[(1_234_567, mersenne)],
        &[(31, prime), (37, 998_244_353)],
        &[(31, 0), (37, prime)],
    ];
    for hashes in cases {
        let (a, b) = Rng::new(1)
            .hash_collision(hashes, &letters, 100_000)
            .unwrap();
        assert!(a != b && a.len() == b.len());
        for &(base, modulus) in hashes {
            let modulus = if modulus == 0 {
                1 << 64
            } else {
                u128::from(modulus)
            };
            let add = |hash: u128, letter: u8| {
                (hash * u128::from(base) + u128::from(letter - b'a')) % modulus
            };
            assert_eq!(a.bytes().fold(0, add), b.bytes().fold(0, add), "{hashes:?}");
        }
    }
    assert_eq!(
        Rng::new(1).hash_collision(&[(131, mersenne)], &letters, 8),
        None
    );
}

#[test]
fn trees_orders_and_keys_are_whole_at_every_small_size() {
    for n in 1..70 {
        for tree in [Graph::long_paths(n), Graph::stretched_binary(n)] {
            assert!(tree.edges.iter().map(|edge| edge.1).eq(2..=n));
            assert!(tree.edges.iter().all(|edge| (1..edge.1).contains(&edge.0)));
        }
        for pivot in [Pivot::Middle, Pivot::MedianOfThree] {
            let mut order = quicksort_order(n, pivot);
            order.sort_unstable();
            assert!(order.into_iter().eq(1..=n));
        }
        for keys in [
            unordered_map_keys(n, 40),
            python_dict_keys(n, 40),
            python_set_keys(n, 40),
        ] {
            assert!(keys.len() == n && keys.iter().all(|key| *key <= 40));
        }
        let (n, mut rng) = (n + 4, Rng::new(1));
        for (graph, weights) in [
            Graph::improving_hub(n, 30, 9),
            rng.shrinking_detours(n, 30, 9),
            rng.jumping_path(n, 30, 9),
        ] {
            assert!(graph.n <= n && graph.edges.len() <= 30);
            assert!(graph.edges.iter().all(|&(u, v)| u < v && v <= graph.n));
            assert!(weights.iter().all(|w| (1..=9).contains(w)));
        }
        let diamonds = Graph::diamonds(n, 30);
        assert!(diamonds.n <= n && diamonds.edges.len() == (diamonds.n - 1) / 3 * 4);
    }
}
