//! Every shape: its name, whom it stops, where it fits, and what it does.

use generators::{Graph, Pivot, Shape as Tree};

use super::ShapedPart::{self, Kinds, Pairs, Sizes, Values, Words};
use super::edit::Editor;
use super::roles::Roles;
use super::words::{EVEN_BASE_LENGTH, THUE_MORSE_LENGTH};
use super::{graphs, largest, queries, values, words};

pub struct Entry {
    pub name: &'static str,
    pub stops: &'static str,
    pub part: ShapedPart,
    /// How many variants are worth a test; 0 if it does not fit.
    pub variants: fn(&Roles) -> usize,
    /// Gives nothing if the input has no such part. Only `largest` has none: it draws a new input.
    pub rewrite: Option<fn(&mut Editor) -> Option<()>>,
}

fn when(fits: bool, variants: usize) -> usize {
    if fits { variants } else { 0 }
}

pub static SHAPES: &[Entry] = &[
    Entry {
        name: "largest",
        stops: "what is too slow only when every size is at its most",
        part: Sizes,
        variants: largest::variants,
        rewrite: None,
    },
    Entry {
        name: "thue-morse",
        stops: "a polynomial hash modulo 2^64 with an odd base",
        part: Words,
        variants: |roles| words::placements(roles, THUE_MORSE_LENGTH).len(),
        rewrite: Some(|editor| {
            words::place_collision(editor, THUE_MORSE_LENGTH, |[a, b]| {
                let word = |letters| generators::thue_morse(THUE_MORSE_LENGTH, letters);
                (word([a, b]), word([b, a]))
            })
        }),
    },
    Entry {
        name: "even-base",
        stops: "a polynomial hash modulo 2^64 with an even base",
        part: Words,
        variants: |roles| words::placements(roles, EVEN_BASE_LENGTH).len(),
        rewrite: Some(|editor| {
            words::place_collision(editor, EVEN_BASE_LENGTH, generators::even_base_collision)
        }),
    },
    Entry {
        name: "many-words",
        stops: "a hash with a single modulus of about 32 bits",
        part: Words,
        variants: |roles| when(words::has_many_words(roles), 1),
        rewrite: Some(words::many_words),
    },
    Entry {
        name: "one-letter",
        stops: "naive matching, and naive sorting of suffixes",
        part: Words,
        variants: |roles| when(words::has_word(roles), 2),
        rewrite: Some(|editor| {
            let variant = editor.variant;
            words::spell(editor, |length, letters| {
                letters[variant % letters.len()].to_string().repeat(length)
            })
        }),
    },
    Entry {
        name: "last-letter-differs",
        stops: "naive matching that stops at the first difference",
        part: Words,
        variants: |roles| when(words::has_long_word(roles), 1),
        rewrite: Some(|editor| {
            words::spell(editor, |length, letters| {
                (1..=length)
                    .map(|at| letters[usize::from(at == length)])
                    .collect()
            })
        }),
    },
    Entry {
        name: "periodic",
        stops: "naive matching with a special case for one letter",
        part: Words,
        variants: |roles| when(words::has_long_word(roles), 1),
        rewrite: Some(|editor| {
            let period = 2 + editor.variant;
            words::spell(editor, |length, letters| {
                let period = format!(
                    "{}{}",
                    letters[0].to_string().repeat(period - 1),
                    letters[1]
                );
                generators::periodic_word(length, &period)
            })
        }),
    },
    Entry {
        name: "fibonacci-word",
        stops: "code that expects few repeats, or only a short period",
        part: Words,
        variants: |roles| when(words::has_long_word(roles), 1),
        rewrite: Some(|editor| {
            words::spell(editor, |length, letters| {
                generators::fibonacci_word(length, [letters[0], letters[1]])
            })
        }),
    },
    Entry {
        name: "ruler-word",
        stops: "code that expects few nested borders or palindromes",
        part: Words,
        variants: |roles| when(words::has_long_word(roles), 1),
        rewrite: Some(|editor| words::spell(editor, generators::ruler_word)),
    },
    Entry {
        name: "snake",
        stops: "a recursive search of a grid, and repeated sweeps over it",
        part: Words,
        variants: |roles| when(words::grid(roles).is_some(), 2),
        rewrite: Some(words::snake),
    },
    Entry {
        name: "unordered-map",
        stops: "libstdc++'s unordered_map and unordered_set with the default hash",
        part: Values,
        variants: values::unordered_map_variants,
        rewrite: Some(|editor| match [0, 107_897, 202_409][editor.variant % 3] {
            0 => values::set_keys(editor, 1000, generators::unordered_map_keys),
            buckets => values::set_keys(editor, buckets.into(), |count, most| {
                generators::one_bucket_keys(count, most, buckets)
            }),
        }),
    },
    Entry {
        name: "python-dict",
        stops: "Python's dict and Counter with integer keys",
        part: Values,
        variants: |roles| when(values::has_keys(roles), 1),
        rewrite: Some(|editor| values::set_keys(editor, 1000, generators::python_dict_keys)),
    },
    Entry {
        name: "python-set",
        stops: "Python's set with integer keys",
        part: Values,
        variants: |roles| when(values::has_keys(roles), 1),
        rewrite: Some(|editor| values::set_keys(editor, 1000, generators::python_set_keys)),
    },
    Entry {
        name: "quicksort",
        stops: "a quicksort that divides by the middle element, or by the median of three",
        part: Values,
        variants: |roles| when(values::has_long_list(roles), 2),
        rewrite: Some(|editor| {
            let pivot = [Pivot::Middle, Pivot::MedianOfThree][editor.variant % 2];
            values::order(editor, |n| generators::quicksort_order(n, pivot))
        }),
    },
    Entry {
        name: "ascending",
        stops: "a quicksort that divides by the first element, and an unbalanced search tree",
        part: Values,
        variants: |roles| when(values::has_list(roles), 1),
        rewrite: Some(|editor| values::order(editor, |n| (1..=n).collect())),
    },
    Entry {
        name: "descending",
        stops: "insertion sort, and a scan back to the next smaller value",
        part: Values,
        variants: |roles| when(values::has_list(roles), 1),
        rewrite: Some(|editor| values::order(editor, |n| (1..=n).rev().collect())),
    },
    Entry {
        name: "organ-pipe",
        stops: "code that is quick on sorted and on random values only",
        part: Values,
        variants: |roles| when(values::has_list(roles), 1),
        rewrite: Some(|editor| {
            values::order(editor, |n| {
                (1..=n)
                    .step_by(2)
                    .chain((2..n + 1).step_by(2).rev())
                    .collect()
            })
        }),
    },
    Entry {
        name: "highest",
        stops: "a sum or a product that overflows, and code that is slow on equal values",
        part: Values,
        variants: |roles| when(values::has_free(roles), 1),
        rewrite: Some(|editor| values::fill(editor, |_, range| range.high)),
    },
    Entry {
        name: "lowest",
        stops: "a wrong starting value for a maximum, and an overflow below zero",
        part: Values,
        variants: |roles| when(values::has_free(roles), 1),
        rewrite: Some(|editor| values::fill(editor, |_, range| range.low)),
    },
    Entry {
        name: "extremes",
        stops: "a difference that overflows",
        part: Values,
        variants: |roles| when(values::has_free(roles) && values::has_list(roles), 1),
        rewrite: Some(|editor| {
            values::fill(editor, |rng, range| *rng.pick(&[range.low, range.high]))
        }),
    },
    Entry {
        name: "pseudoprimes",
        stops: "Fermat's test, and Miller and Rabin's with too few bases",
        part: Values,
        variants: values::special_variants,
        rewrite: Some(|editor| values::special(editor, generators::pseudoprimes)),
    },
    Entry {
        name: "many-divisors",
        stops: "code that does too much for each divisor",
        part: Values,
        variants: values::special_variants,
        rewrite: Some(|editor| values::special(editor, generators::many_divisors)),
    },
    Entry {
        name: "large-factors",
        stops: "trial division that is slow or stops short of the square root",
        part: Values,
        variants: values::special_variants,
        rewrite: Some(|editor| values::special(editor, generators::large_factors)),
    },
    Entry {
        name: "near-squares",
        stops: "a square root in floating point",
        part: Values,
        variants: values::special_variants,
        rewrite: Some(|editor| values::special(editor, generators::near_squares)),
    },
    Entry {
        name: "near-powers-of-two",
        stops: "a logarithm in floating point, and a table one bit too small",
        part: Values,
        variants: values::special_variants,
        rewrite: Some(|editor| values::special(editor, generators::near_powers_of_two)),
    },
    Entry {
        name: "fibonacci-pairs",
        stops: "code that expects few steps of Euclid's algorithm",
        part: Values,
        variants: |roles| values::special_variants(roles).min(2),
        rewrite: Some(|editor| {
            values::special(editor, |most| {
                generators::fibonacci_numbers(most)[..2].to_vec()
            })
        }),
    },
    Entry {
        name: "nearly-collinear",
        stops: "angles, slopes and cross products in floating point",
        part: Values,
        variants: |roles| when(values::has_three_points(roles), 1),
        rewrite: Some(values::nearly_collinear),
    },
    Entry {
        name: "spfa-grid",
        stops: "SPFA, which is Bellman and Ford with a queue",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::heaviest(roles).is_some(), 1),
        rewrite: Some(graphs::spfa_grid),
    },
    Entry {
        name: "improving-hub",
        stops: "Dijkstra's algorithm without the check for stale entries, and SPFA",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::heaviest(roles).is_some(), 1),
        rewrite: Some(graphs::improving_hub),
    },
    Entry {
        name: "path",
        stops: "deep recursion, and a walk up to the root for each query",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::has_graph(roles), 2),
        rewrite: Some(|editor| graphs::tree(editor, |rng, n| rng.tree(n, Tree::Path))),
    },
    Entry {
        name: "star",
        stops: "work for each pair of neighbours of a vertex",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::has_graph(roles), 1),
        rewrite: Some(|editor| graphs::tree(editor, |rng, n| rng.tree(n, Tree::Star))),
    },
    Entry {
        name: "caterpillar",
        stops: "merging the larger set into the smaller, with a special case for a path",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::has_large_tree(roles), 1),
        rewrite: Some(|editor| graphs::tree(editor, |rng, n| rng.tree(n, Tree::Caterpillar))),
    },
    Entry {
        name: "broom",
        stops: "a walk up to the root from each leaf",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::has_large_tree(roles), 1),
        rewrite: Some(|editor| graphs::tree(editor, |rng, n| rng.tree(n, Tree::Broom))),
    },
    Entry {
        name: "binary",
        stops: "a decomposition that is one logarithm too slow",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::has_large_tree(roles), 1),
        rewrite: Some(|editor| graphs::tree(editor, |rng, n| rng.tree(n, Tree::Binary))),
    },
    Entry {
        name: "deep",
        stops: "code that is quick on a random tree and on an exact path only",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::has_large_tree(roles), 1),
        rewrite: Some(|editor| graphs::tree(editor, |rng, n| rng.tree(n, Tree::Deep))),
    },
    Entry {
        name: "long-paths",
        stops: "a heavy child that is chosen by depth and not by size",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::has_large_tree(roles), 1),
        rewrite: Some(|editor| graphs::tree(editor, |_, n| Graph::long_paths(n))),
    },
    Entry {
        name: "stretched-binary",
        stops: "a heavy-light decomposition that is slow on each of its paths",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::has_large_tree(roles), 1),
        rewrite: Some(|editor| graphs::tree(editor, |_, n| Graph::stretched_binary(n))),
    },
    Entry {
        name: "union-chain",
        stops: "a union-find without path compression and without linking by size",
        part: Pairs,
        variants: queries::union_variants,
        rewrite: Some(queries::union_chain),
    },
    Entry {
        name: "long-ranges",
        stops: "a loop over the range of each query",
        part: Pairs,
        variants: |roles| when(queries::has_pairs(roles), 1),
        rewrite: Some(queries::long_ranges),
    },
    Entry {
        name: "short-ranges",
        stops: "a mistake within one block, and a loop over what is outside of a range",
        part: Pairs,
        variants: |roles| when(queries::has_pairs(roles), 1),
        rewrite: Some(queries::short_ranges),
    },
    Entry {
        name: "whole-ranges",
        stops: "a mistake at the two ends, and an overflow from repeated updates",
        part: Pairs,
        variants: |roles| when(queries::has_pairs(roles), 1),
        rewrite: Some(queries::whole_ranges),
    },
    Entry {
        name: "one-kind",
        stops: "code that is slow on one kind of query",
        part: Kinds,
        variants: queries::kinds,
        rewrite: Some(queries::one_kind),
    },
    Entry {
        name: "grouped-kinds",
        stops: "code whose queries get slow after many updates",
        part: Kinds,
        variants: |roles| queries::kinds(roles).min(2),
        rewrite: Some(queries::grouped_kinds),
    },
];
