//! No bytes make the parser or the validator panic, hang or allocate by a count that is merely claimed.

use generators::Rng;

use super::{INPUT_PIECES, all_formats, constants, declare, garbled, owned, tiny};
use crate::declaration::random::{Effort, generate};
use crate::declaration::{Declaration, Part, Size};

const SOURCE_PIECES: [&str; 48] = [
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    "\"",
    "'",
    "^",
    "-",
    "*",
    "/",
    "%",
    "<",
    "==",
    "..",
    ":",
    "#",
    "≤",
    "é",
    " ",
    "\n",
    "\n  ",
    "0",
    "1",
    "n",
    "a",
    "i",
    "[i]",
    "[n]",
    "[]",
    "10^38",
    "1e99",
    "0.5",
    "sum(",
    "len(",
    "max(",
    " or ",
    "not ",
    " in ",
    " per n",
    " matches ",
    ":word",
    ":char",
    "repeat ",
    "one of",
    "MAX_N",
];

/// More rounds are run with `SETTER_FUZZ_ROUNDS` set.
fn rounds() -> usize {
    std::env::var("SETTER_FUZZ_ROUNDS").map_or(100, |rounds| rounds.parse().unwrap())
}

#[test]
fn garbled_declarations_give_mistakes_or_work() {
    let mut rng = Rng::new(1);
    let mut accepted = 0;
    for format in all_formats() {
        for _ in 0..rounds() {
            let mut texts = [std::slice::from_ref(&format.layout), &format.constraints].concat();
            let at = rng.int(0..texts.len());
            texts[at] =
                String::from_utf8_lossy(&garbled(texts[at].as_bytes(), &SOURCE_PIECES, &mut rng))
                    .into_owned();
            let outcome = std::panic::catch_unwind(|| exercise(&texts, format.valid.as_bytes()));
            if outcome.unwrap_or_else(|_| panic!("{texts:?}")) {
                accepted += 1;
            }
        }
    }
    assert!(
        accepted > 4 * rounds(),
        "only {accepted} got past the parser"
    );
}

/// Says whether the declaration was accepted.
fn exercise(texts: &[String], input: &[u8]) -> bool {
    let declaration = match Declaration::parse(&texts[0], &texts[1..], &constants()) {
        Ok(declaration) => declaration,
        Err(mistakes) => {
            for mistake in mistakes {
                let text = match mistake.part {
                    Part::Layout => &texts[0],
                    Part::Constraint(index) => &texts[index + 1],
                };
                assert!(
                    text.get(mistake.span.clone()).is_some() && mistake.help.is_some(),
                    "{mistake:?}"
                );
            }
            return false;
        }
    };
    drop((
        declaration.warnings(),
        declaration.in_words("en"),
        declaration.to_cpp(),
    ));
    drop(declaration.validate(&mut &*input).unwrap());
    let effort = Effort {
        attempts: 2,
        work: 5000,
        max_bytes: 2000,
    };
    if let Ok(input) = generate(
        &declaration.model,
        declaration.guide(),
        0,
        Some(Size::Tiny),
        effort,
    ) {
        let mut calls = 0..5;
        assert!(declaration.is_valid(
            &declaration.shrink(&input, &mut |_| calls.next().map(|call| call % 2 == 1))
        ));
    }
    true
}

#[test]
fn garbled_inputs_get_a_verdict_with_a_place_inside_them() {
    let mut rng = Rng::new(2);
    for format in all_formats() {
        // Without constraints, nothing stops a wild count early.
        let bare = Declaration::parse(&format.layout, &[], &constants()).unwrap();
        let declaration = format.declaration();
        let valid = [format.valid.into_bytes(), tiny(&declaration, 0)];
        for round in 0..2 * rounds() {
            let input = garbled(&valid[round % 2], &INPUT_PIECES, &mut rng);
            for declaration in [&declaration, &bare] {
                if let Err(violation) = declaration.validate(&mut &input[..]).unwrap() {
                    assert!(violation.line as usize <= input.split(|byte| *byte == b'\n').count());
                    assert!(!violation.message.contains(char::is_control), "{violation}");
                }
            }
        }
    }
}

#[test]
fn claimed_counts_cost_nothing() {
    for shape in ["tree", "forest", "simple_graph", "connected", "acyclic"] {
        let graph = declare(
            "n m\nrepeat m\n  u v",
            &[&format!("{shape}(n, u, v)"), "u[1] < v[m]"],
        );
        let is_valid =
            graph.is_valid(b"1000000000000000000000000 1\n1 1000000000000000000000000\n");
        assert_eq!(is_valid, !matches!(shape, "tree" | "connected"));
        assert!(!graph.is_valid(b"5 1000000000000000000000000\n1 2\n"));
    }
    assert!(!declare("n\np[2]", &["parents(n, p)"]).is_valid(b"1000000000000000\n1 1\n"));
    assert!(!declare("n\na[n][n]", &["permutation(a)"]).is_valid(b"1000000000000000\n1\n"));
}

#[test]
fn deep_or_huge_declarations_are_refused() {
    let nested_repeats: String = (0..100)
        .map(|depth| format!("{}repeat 1\n", " ".repeat(depth)))
        .collect();
    assert!(Declaration::parse(&nested_repeats, &[], &constants()).is_err());
    let constraints = [
        format!("{}n{} > 0", "(".repeat(5000), ")".repeat(5000)),
        format!("{}n > 0", "-".repeat(5000)),
        format!("{}n > 0", "not ".repeat(4000)),
        format!("n{} > 0", "+n".repeat(5000)),
        format!("{}n{} > 0", "1/(n+".repeat(12), ")/n".repeat(12)),
        "n > 0 and ".repeat(100_000),
        "s matches (a|b)*a(a|b){30}".to_owned(),
        "s matches ((a{999}){999}){999}b".to_owned(),
    ];
    for constraint in constraints {
        assert!(
            Declaration::parse("n s:word", &owned(&[&constraint]), &constants()).is_err(),
            "{constraint:.40}"
        );
    }
}
