//! Whatever is generated is valid, whatever is broken is rejected, and seeds keep their bytes.

use std::collections::BTreeSet;

use super::{all_formats, declare, feature, features, narrowed, numbers, tiny};
use crate::declaration::{Declaration, RANDOM_VERSION, Size, Step};

fn random(declaration: &Declaration, seed: u64) -> Result<Vec<u8>, String> {
    let mut input = Vec::new();
    let result = declaration.random(RANDOM_VERSION, seed, &mut input);
    assert!(result.is_ok() || input.is_empty());
    result.map(|()| input).map_err(|error| error.to_string())
}

/// FNV-1a, which will never change.
fn digest(inputs: impl Iterator<Item = Vec<u8>>) -> u64 {
    inputs.flatten().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

#[test]
fn what_is_generated_is_valid_and_version_1_keeps_its_bytes() {
    let mut digests = String::new();
    for format in all_formats() {
        let declaration = format.declaration();
        let sizes = [Size::Tiny, Size::Tiny, Size::Tiny, Size::Small]
            .into_iter()
            .cycle();
        let samples = (0..12).zip(sizes).map(|(seed, size)| {
            let input = declaration
                .sample(1, seed, size)
                .unwrap_or_else(|error| panic!("{}: {error}", format.name));
            assert!(declaration.is_valid(&input), "{}, seed {seed}", format.name);
            input
        });
        digests += &format!("{:016x} {}\n", digest(samples), format.name);
    }
    for format in features().iter().filter(|format| format.name != "tree") {
        let declaration = format.declaration();
        let larger = [Size::Middle, Size::Full].map(|size| declaration.sample(1, 5, size).unwrap());
        let inputs = (0..2)
            .map(|seed| random(&declaration, seed).unwrap())
            .chain(larger);
        digests += &format!("{:016x} {}, at any size\n", digest(inputs), format.name);
    }
    assert!(
        digests == include_str!("version-1.txt"),
        "stored recipes would change; the digests are now\n{digests}"
    );
}

#[test]
fn what_is_broken_is_rejected_and_every_constraint_gets_broken() {
    for format in features()
        .into_iter()
        .filter(|format| format.name != "tree")
    {
        let declaration = format.declaration();
        let broken = declaration.broken_inputs(1);
        let messages: Vec<String> = (broken.iter())
            .map(|input| {
                declaration
                    .validate(&mut &input.bytes[..])
                    .unwrap()
                    .unwrap_err()
                    .message
            })
            .collect();
        assert!(
            broken
                .iter()
                .any(|input| input.rule == "the last line ends with a line break")
        );
        // Such a constraint follows from the others, so one of those is always broken first.
        let is_implied = |constraint: &&String| ["len(s) <= 2000"].contains(&constraint.as_str());
        for constraint in format
            .constraints
            .iter()
            .filter(|constraint| !is_implied(constraint))
        {
            let constraint = format!("`{constraint}`");
            assert!(
                messages.iter().any(|message| message.contains(&constraint)),
                "{}: {constraint}",
                format.name
            );
        }
    }
}

#[test]
fn a_bound_is_broken_by_one_with_all_else_in_order() {
    let tree = |most: u32| {
        declare(
            "n\nrepeat n - 1\n  u v w",
            &[&format!("2 <= n <= {most}"), "0 <= w < 7", "tree(n, u, v)"],
        )
    };
    let broken = tree(500).broken_inputs(0);
    let of = |rule: &str| {
        &broken
            .iter()
            .find(|input| input.rule == rule)
            .unwrap()
            .bytes
    };
    assert!(of("n <= 500").starts_with(b"501\n") && tree(501).is_valid(of("n <= 500")));
    assert_eq!(
        numbers(of("w < 7"))
            .iter()
            .filter(|line| line.get(2) >= Some(&7))
            .count(),
        1
    );
}

#[test]
fn extremes_are_favoured() {
    let declaration = declare("n\na[n]", &["1 <= n <= 300", "-10^9 <= a <= 10^9"]);
    let inputs: Vec<_> = (0..60)
        .map(|seed| numbers(&random(&declaration, seed).unwrap()))
        .collect();
    let count =
        |test: &dyn Fn(&Vec<Vec<i64>>) -> bool| inputs.iter().filter(|input| test(input)).count();
    assert!(count(&|input| input[0] == [300]) >= 12 && count(&|input| input[0] == [1]) >= 1);
    assert!(count(&|input| input[1].contains(&1_000_000_000)) >= 12);
    assert!(count(&|input| input[1].contains(&-1_000_000_000)) >= 8);
    assert!(count(&|input| input[1].iter().collect::<BTreeSet<_>>().len() > 200) >= 5);
}

#[test]
fn a_sum_is_shared_out_in_several_ways() {
    let declaration = declare(
        "t\nrepeat t\n  n",
        &["t == 50", "1 <= n <= 10^5", "sum(n) == 10^5"],
    );
    let sizes = |seed| {
        numbers(&random(&declaration, seed).unwrap())
            .split_off(1)
            .concat()
    };
    let largest: Vec<i64> = (0..30)
        .map(|seed| sizes(seed).into_iter().max().unwrap())
        .collect();
    assert!(largest.contains(&2000) && largest.contains(&99_951));
    assert!(largest.iter().any(|size| (2500..10_000).contains(size)));
}

#[test]
fn trees_come_in_many_shapes() {
    let declaration = narrowed(&feature("tree"), &["n == 60"]);
    let most_neighbours = |seed| {
        let ends = numbers(&random(&declaration, seed).unwrap())
            .split_off(1)
            .concat();
        (1..=60)
            .map(|vertex| ends.iter().filter(|end| **end == vertex).count())
            .max()
            .unwrap()
    };
    let degrees: BTreeSet<_> = (0..80).map(most_neighbours).collect();
    assert!(
        degrees.contains(&2) && degrees.contains(&59) && degrees.len() >= 10,
        "{degrees:?}"
    );
}

#[test]
fn narrow_corners_are_reached() {
    let cases: [(&str, &[&str]); 8] = [
        ("tree", &["n == 2000", "u == 1"]),
        ("tree", &["n == 2000", "u[i] == i", "v[i] == i + 1"]),
        ("simple graph", &["m == 190"]),
        (
            "simple graph",
            &["n == 20", "m == 100", "a <= 10", "b > 10"],
        ),
        (
            "cases of words",
            &[
                "t == 500",
                "sum(n) == 2000",
                "starter == Dum",
                "stack matches 1+0",
                "len(stack) == 3",
            ],
        ),
        ("every cell at most once", &["k == 900"]),
        (
            "grids under a bound on their area",
            &["t == 1", "n * m == 9991"],
        ),
        ("derangement", &["n == 500", "p[1] == 500"]),
    ];
    for (name, constraints) in cases {
        let declaration = narrowed(&feature(name), constraints);
        for seed in 0..2 {
            assert_eq!(random(&declaration, seed).err(), None, "{constraints:?}");
        }
    }
}

#[test]
fn what_cannot_be_satisfied_is_refused_by_name() {
    let refusal =
        |name, constraints: &[&str]| random(&narrowed(&feature(name), constraints), 0).unwrap_err();
    assert_eq!(
        refusal("tree", &["n == 1"]),
        "no input can satisfy `n == 1` together with `2 <= n <= 10^5`"
    );
    assert!(refusal("simple graph", &["m == 191"]).contains("`m == 191`"));
    assert!(refusal("cases of words", &["t == 500", "n >= 5"]).contains("`sum(n) <= 2000`"));
    assert!(refusal("cases of words", &["n == 5", "0 <= a <= 3"]).contains("`distinct(a)`"));
    assert!(refusal("letters", &["u matches [x-z]+"]).contains("matches"));
    assert!(refusal("derangement", &["sorted(p)", "n <= 5"]).contains("found no input"));
    let huge = declare("n\na[n]", &["n == 10^12", "a == 0"]);
    assert!(random(&huge, 0).unwrap_err().contains("longer than"));
    assert!(
        huge.random(RANDOM_VERSION + 1, 0, &mut Vec::new())
            .unwrap_err()
            .to_string()
            .contains("no version")
    );
}

#[test]
fn a_valid_input_is_never_ruled_out_by_the_solver() {
    for format in all_formats() {
        let declaration = format.declaration();
        let model = &declaration.model;
        for input in (0..5)
            .map(|seed| tiny(&declaration, seed))
            .chain([format.valid.clone().into()])
        {
            let mut document = crate::declaration::document::Document::read(model, &input).unwrap();
            for slot in 0..model.vars.len() {
                let (low, high) = declaration.range_of(slot);
                let values = document
                    .cells_mut(model, slot)
                    .into_iter()
                    .filter_map(|cell| cell.number());
                assert!(
                    values
                        .into_iter()
                        .all(|value| (low..=high).contains(&value)),
                    "{}",
                    format.name
                );
            }
        }
    }
}

/// A recipe may name any shape, also one that does not fit.
#[test]
fn a_shape_gives_a_valid_input_or_nothing() {
    let refusal = "shape none 0".parse::<Step>().unwrap_err();
    let names = refusal.split_once("the shapes are ").unwrap().1.split(", ");
    let mut steps: Vec<String> = names
        .filter(|name| *name != "largest")
        .map(|name| format!("shape {name}"))
        .collect();
    steps.push("collide 31 1009".into());
    let mut made = 0;
    for format in all_formats() {
        let declaration = format.declaration();
        for (seed, input) in [format.valid.into_bytes(), tiny(&declaration, 2)]
            .iter()
            .enumerate()
        {
            for step in &steps {
                let step: Step = format!("{step} {seed}").parse().unwrap();
                if let Some(shaped) = declaration.apply(RANDOM_VERSION, &step, input) {
                    assert!(declaration.is_valid(&shaped), "{}: {step}", format.name);
                    made += 1;
                }
            }
        }
    }
    assert!(made > 1000, "{made}");
}
