//! Choices in `[[generate]]`.

use std::collections::BTreeMap;

use crate::support::Tree;

const ECHO: &str = "#include <stdio.h>\nint main(int n, char **v) { for (int i = 1; i < n; i++) printf(\"%s%c\", v[i], i + 1 < n ? ' ' : '\\n'); }\n";
const DECLARED: &str =
    "[input]\nlayout = \"a b\"\nconstraints = [\"-9 <= a <= MAX\", \"0 <= b <= MAX\"]\n";

fn with_entry(more: &str, entry: &str) -> Tree {
    let tree = Tree::with_sum(&format!(
        "[constants]\nMAX = 100\n{more}[[generate]]\nname = \"t\"\n{entry}"
    ));
    tree.write("p/generators/echo.c", ECHO);
    tree
}

/// The inputs of the secret tests, by name.
fn inputs(tree: &Tree) -> BTreeMap<String, String> {
    tree.setter("generate p --out out").exits(0);
    let files = std::fs::read_dir(tree.path("out/secret")).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    names
        .filter_map(|file| {
            let input = tree.read(&format!("out/secret/{file}"));
            Some((
                file.strip_suffix(".in")?.to_owned(),
                input.trim().to_owned(),
            ))
        })
        .collect()
}

#[test]
fn each_combination_is_a_test_and_a_new_choice_changes_no_other() {
    let tree = with_entry(
        "",
        "run = \"echo {10 | -MAX} {seed} shape={path|two-level} '{{a|b}}'\"",
    );
    let before = inputs(&tree);
    let names = [
        "t-10-path",
        "t-10-two-level",
        "t-minus-MAX-path",
        "t-minus-MAX-two-level",
    ];
    assert_eq!(Vec::from_iter(before.keys()), names);
    let hash = blake3::hash(b"t-minus-MAX-path\n1");
    let seed = u32::from_le_bytes(hash.as_bytes()[..4].try_into().unwrap()) >> 1;
    assert_eq!(
        before["t-minus-MAX-path"],
        format!("-100 {seed} shape=path {{a|b}}")
    );

    tree.edit("p/problem.toml", "{10 |", "{1|10|").edit(
        "p/problem.toml",
        "{path|two-level}",
        "{two-level|star|path}",
    );
    let after = inputs(&tree);
    assert_eq!(after.len(), 9);
    assert!(before.iter().all(|(name, input)| after[name] == *input));
}

#[test]
fn where_takes_choices_and_keeps_its_sets() {
    let entry = "where = [\"a == {-9|MAX}\", \"{b == 0|b >= MAX}\", \"b in {0, 100}\"]\ncount = 2";
    let all = inputs(&with_entry(DECLARED, entry));
    assert_eq!(all.len(), 8);
    assert_eq!(all["t-minus-9-b-ge-MAX-02"], "-9 100");
    assert_eq!(all["t-MAX-b-0-01"], "100 0");

    let bars =
        "[input]\nlayout = \"c:word b\"\nconstraints = [\"c in {-, |, 1}\", \"0 <= b <= 9\"]\n";
    let all = inputs(&with_entry(bars, "where = [\"c in {|, -}\"]"));
    assert_eq!(Vec::from_iter(all.keys()), ["t"]);
}

#[test]
fn mistakes_in_choices_are_named() {
    let many = format!("run = \"echo {}\"", "{1|2|3|4} ".repeat(40));
    for (entry, words) in [
        ("run = \"echo {1|2\"", "has a lone `{`"),
        ("run = \"echo {1..9} 1\"", "`{1..9}` cannot stand here"),
        ("run = \"echo {1|1} 1\"", "another test called secret/t-1"),
        ("run = \"echo {MAY} 1\"", "did you mean `MAX`?"),
        ("where = [\"a == {1|MAY}\"]", "in the choice `a == MAY`"),
        (&many, "give fewer choices"),
    ] {
        with_entry(DECLARED, entry)
            .setter("verify p")
            .exits(2)
            .says(words)
            .says("problem.toml:");
    }
}
