//! Every shape: its name, whom it stops, where it fits, and what it does.
//!
//! Of the shapes of one part, those with the commonest victims come first, as time may run out.

use generators::{Graph, Pivot, Rng, Shape as Tree};

use super::ShapedPart::{self, Kinds, Pairs, Sizes, Values, Words};
use super::edit::Editor;
use super::roles::Roles;
use super::words::{EVEN_BASE_LENGTH, THUE_MORSE_LENGTH};
use super::{graphs, largest, many_cases, points, queries, values, words};
use crate::declaration::random::Spot;
use crate::declaration::structure::Shape::{Acyclic, Bipartite, Degrees, Forest};
use Make::{Draw, Rewrite};

pub struct Entry {
    pub name: &'static str,
    pub stops: &'static str,
    pub part: ShapedPart,
    /// How many variants are worth a test; 0 if it does not fit.
    pub variants: fn(&Roles) -> usize,
    pub make: Make,
}

/// Each gives nothing if the input has no such part.
pub enum Make {
    /// A new input from a seed. The shapes of sizes do this.
    Draw(fn(&Roles, u64) -> Option<Vec<u8>>),
    Rewrite(fn(&mut Editor) -> Option<()>),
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
        make: Draw(|roles, seed| largest::draw(roles, seed, seed % 2 == 1)),
    },
    Entry {
        name: "many-cases",
        stops: "a mistake that shows in one small case out of thousands",
        part: Sizes,
        variants: many_cases::variants,
        make: Draw(many_cases::draw),
    },
    Entry {
        name: "thue-morse",
        stops: "a polynomial hash modulo 2^64 with an odd base",
        part: Words,
        variants: |roles| words::placements(roles, THUE_MORSE_LENGTH).len(),
        make: Rewrite(|editor| {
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
        make: Rewrite(|editor| {
            words::place_collision(editor, EVEN_BASE_LENGTH, generators::even_base_collision)
        }),
    },
    Entry {
        name: "many-words",
        stops: "a hash with a single modulus of about 32 bits",
        part: Words,
        variants: |roles| when(words::has_many_words(roles), 1),
        make: Rewrite(words::many_words),
    },
    Entry {
        name: "one-letter",
        stops: "naive matching, and naive sorting of suffixes",
        part: Words,
        variants: |roles| when(words::has_word(roles), 2),
        make: Rewrite(|editor| {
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
        make: Rewrite(|editor| {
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
        make: Rewrite(|editor| {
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
        make: Rewrite(|editor| {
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
        make: Rewrite(|editor| words::spell(editor, generators::ruler_word)),
    },
    Entry {
        name: "snake",
        stops: "a recursive search of a grid, and repeated sweeps over it",
        part: Words,
        variants: |roles| when(words::grid(roles).is_some(), 2),
        make: Rewrite(words::snake),
    },
    Entry {
        name: "highest",
        stops: "a sum or a product that overflows, and code that is slow on equal values",
        part: Values,
        variants: |roles| when(values::has_free(roles), 1),
        make: Rewrite(|editor| values::fill(editor, |_, range| range.high)),
    },
    Entry {
        name: "ascending",
        stops: "a quicksort that divides by the first element, and an unbalanced search tree",
        part: Values,
        variants: |roles| when(values::has_list(roles), 1),
        make: Rewrite(|editor| values::order(editor, |n| (1..=n).collect())),
    },
    Entry {
        name: "few-values",
        stops: "a mistake with ties, and a quicksort that puts all equal values on one side",
        part: Values,
        variants: |roles| when(values::has_free(roles) && values::has_list(roles), 2),
        make: Rewrite(values::few),
    },
    Entry {
        name: "descending",
        stops: "insertion sort, and a scan back to the next smaller value",
        part: Values,
        variants: |roles| when(values::has_list(roles), 1),
        make: Rewrite(|editor| values::order(editor, |n| (1..=n).rev().collect())),
    },
    Entry {
        name: "lowest",
        stops: "a wrong starting value for a maximum, and an overflow below zero",
        part: Values,
        variants: |roles| when(values::has_free(roles), 1),
        make: Rewrite(|editor| values::fill(editor, |_, range| range.low)),
    },
    Entry {
        name: "all-magnitudes",
        stops: "a mistake with small values beside large ones",
        part: Values,
        variants: |roles| when(values::has_list(roles) && values::has_wide(roles), 1),
        make: Rewrite(|editor| {
            values::fill(editor, |rng, range| {
                Spot::Magnitude(rng.bits(), rng.bits()).place(range)
            })
        }),
    },
    Entry {
        name: "nearly-collinear",
        stops: "angles, slopes and cross products in floating point",
        part: Values,
        variants: |roles| when(points::has_three_points(roles), 1),
        make: Rewrite(points::nearly_collinear),
    },
    Entry {
        name: "convex",
        stops: "code that expects few corners on the convex hull",
        part: Values,
        variants: |roles| when(points::listed_point(roles).is_some(), 1),
        make: Rewrite(points::convex),
    },
    Entry {
        name: "unordered-map",
        stops: "libstdc++'s unordered_map and unordered_set with the default hash",
        part: Values,
        variants: values::unordered_map_variants,
        make: Rewrite(|editor| match [0, 107_897, 202_409][editor.variant % 3] {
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
        make: Rewrite(|editor| values::set_keys(editor, 1000, generators::python_dict_keys)),
    },
    Entry {
        name: "python-set",
        stops: "Python's set with integer keys",
        part: Values,
        variants: |roles| when(values::has_keys(roles), 1),
        make: Rewrite(|editor| values::set_keys(editor, 1000, generators::python_set_keys)),
    },
    Entry {
        name: "quicksort",
        stops: "a quicksort that divides by the middle element, or by the median of three",
        part: Values,
        variants: |roles| when(values::has_long_list(roles), 2),
        make: Rewrite(|editor| {
            let pivot = [Pivot::Middle, Pivot::MedianOfThree][editor.variant % 2];
            values::order(editor, |n| generators::quicksort_order(n, pivot))
        }),
    },
    Entry {
        name: "organ-pipe",
        stops: "code that is quick on sorted and on random values only",
        part: Values,
        variants: |roles| when(values::has_list(roles), 1),
        make: Rewrite(|editor| {
            values::order(editor, |n| {
                (1..=n)
                    .step_by(2)
                    .chain((2..n + 1).step_by(2).rev())
                    .collect()
            })
        }),
    },
    Entry {
        name: "extremes",
        stops: "a difference that overflows",
        part: Values,
        variants: |roles| when(values::has_free(roles) && values::has_list(roles), 1),
        make: Rewrite(|editor| {
            values::fill(editor, |rng, range| *rng.pick(&[range.low, range.high]))
        }),
    },
    Entry {
        name: "pseudoprimes",
        stops: "Fermat's test, and Miller and Rabin's with too few bases",
        part: Values,
        variants: values::rare_special_variants,
        make: Rewrite(|editor| values::special(editor, generators::pseudoprimes)),
    },
    Entry {
        name: "many-divisors",
        stops: "code that does too much for each divisor",
        part: Values,
        variants: values::special_variants,
        make: Rewrite(|editor| values::special(editor, generators::many_divisors)),
    },
    Entry {
        name: "large-factors",
        stops: "trial division that is slow or stops short of the square root",
        part: Values,
        variants: values::special_variants,
        make: Rewrite(|editor| values::special(editor, generators::large_factors)),
    },
    Entry {
        name: "near-squares",
        stops: "a square root in floating point",
        part: Values,
        variants: values::rare_special_variants,
        make: Rewrite(|editor| values::special(editor, generators::near_squares)),
    },
    Entry {
        name: "near-powers-of-two",
        stops: "a logarithm in floating point, and a table one bit too small",
        part: Values,
        variants: values::rare_special_variants,
        make: Rewrite(|editor| values::special(editor, generators::near_powers_of_two)),
    },
    Entry {
        name: "fibonacci-pairs",
        stops: "code that expects few steps of Euclid's algorithm",
        part: Values,
        variants: |roles| values::rare_special_variants(roles).min(2),
        make: Rewrite(|editor| {
            values::special(editor, |most| {
                generators::fibonacci_numbers(most)[..2].to_vec()
            })
        }),
    },
    Entry {
        name: "spfa-grid",
        stops: "SPFA, which is Bellman and Ford with a queue",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::heaviest(roles).is_some(), 1),
        make: Rewrite(|editor| graphs::against_shortest_paths(editor, Rng::spfa_grid)),
    },
    Entry {
        name: "improving-hub",
        stops: "Dijkstra's algorithm without the check for stale entries, and SPFA",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::heaviest(roles).is_some(), 1),
        make: Rewrite(|editor| {
            graphs::against_shortest_paths(editor, |_, n, m, heaviest| {
                Graph::improving_hub(n, m, heaviest)
            })
        }),
    },
    Entry {
        name: "shrinking-detours",
        stops: "Dijkstra's algorithm that queues a vertex only once at a time, and SPFA with small labels first",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::heaviest(roles).is_some(), 1),
        make: Rewrite(|editor| graphs::against_shortest_paths(editor, Rng::shrinking_detours)),
    },
    Entry {
        name: "jumping-path",
        stops: "SPFA, also with large labels last",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::heaviest(roles).is_some(), 1),
        make: Rewrite(|editor| graphs::against_shortest_paths(editor, Rng::jumping_path)),
    },
    Entry {
        name: "diamonds",
        stops: "a search that goes on from a vertex each time that it gets there",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::has_free_edges(roles, &[Forest, Degrees]), 1),
        make: Rewrite(graphs::diamonds),
    },
    Entry {
        name: "path",
        stops: "deep recursion, and a walk up to the root for each query",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::has_graph(roles), 2),
        make: Rewrite(|editor| graphs::tree(editor, |rng, n| rng.tree(n, Tree::Path))),
    },
    Entry {
        name: "star",
        stops: "work for each pair of neighbours of a vertex",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::has_graph(roles), 1),
        make: Rewrite(|editor| graphs::tree(editor, |rng, n| rng.tree(n, Tree::Star))),
    },
    Entry {
        name: "dense",
        stops: "work for each pair of neighbours, and code that expects few cycles",
        part: ShapedPart::Graph,
        variants: |roles| {
            when(
                graphs::has_free_edges(roles, &[Forest, Degrees, Bipartite]),
                3,
            )
        },
        make: Rewrite(graphs::dense),
    },
    Entry {
        name: "cycle",
        stops: "code that is quick only on short cycles",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::has_free_edges(roles, &[Forest, Acyclic]), 1),
        make: Rewrite(graphs::cycle),
    },
    Entry {
        name: "caterpillar",
        stops: "merging the larger set into the smaller, with a special case for a path",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::has_large_tree(roles), 1),
        make: Rewrite(|editor| graphs::tree(editor, |rng, n| rng.tree(n, Tree::Caterpillar))),
    },
    Entry {
        name: "broom",
        stops: "a walk up to the root from each leaf",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::has_large_tree(roles), 1),
        make: Rewrite(|editor| graphs::tree(editor, |rng, n| rng.tree(n, Tree::Broom))),
    },
    Entry {
        name: "binary",
        stops: "a decomposition that is one logarithm too slow",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::has_large_tree(roles), 1),
        make: Rewrite(|editor| graphs::tree(editor, |rng, n| rng.tree(n, Tree::Binary))),
    },
    Entry {
        name: "deep",
        stops: "code that is quick on a random tree and on an exact path only",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::has_large_tree(roles), 1),
        make: Rewrite(|editor| graphs::tree(editor, |rng, n| rng.tree(n, Tree::Deep))),
    },
    Entry {
        name: "long-paths",
        stops: "a heavy child that is chosen by depth and not by size",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::has_large_tree(roles), 1),
        make: Rewrite(|editor| graphs::tree(editor, |_, n| Graph::long_paths(n))),
    },
    Entry {
        name: "stretched-binary",
        stops: "a heavy-light decomposition that is slow on each of its paths",
        part: ShapedPart::Graph,
        variants: |roles| when(graphs::has_large_tree(roles), 1),
        make: Rewrite(|editor| graphs::tree(editor, |_, n| Graph::stretched_binary(n))),
    },
    Entry {
        name: "union-chain",
        stops: "a union-find without path compression and without linking by size",
        part: Pairs,
        variants: queries::union_variants,
        make: Rewrite(queries::union_chain),
    },
    Entry {
        name: "long-ranges",
        stops: "a loop over the range of each query",
        part: Pairs,
        variants: |roles| when(queries::has_pairs(roles), 1),
        make: Rewrite(queries::long_ranges),
    },
    Entry {
        name: "short-ranges",
        stops: "a mistake within one block, and a loop over what is outside of a range",
        part: Pairs,
        variants: |roles| when(queries::has_pairs(roles), 1),
        make: Rewrite(queries::short_ranges),
    },
    Entry {
        name: "whole-ranges",
        stops: "a mistake at the two ends, and an overflow from repeated updates",
        part: Pairs,
        variants: |roles| when(queries::has_pairs(roles), 1),
        make: Rewrite(queries::whole_ranges),
    },
    Entry {
        name: "one-kind",
        stops: "code that is slow on one kind of query",
        part: Kinds,
        variants: queries::kinds,
        make: Rewrite(queries::one_kind),
    },
    Entry {
        name: "grouped-kinds",
        stops: "code whose queries get slow after many updates",
        part: Kinds,
        variants: |roles| queries::kinds(roles).min(2),
        make: Rewrite(queries::grouped_kinds),
    },
];
