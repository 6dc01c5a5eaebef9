//! The words of constraints, the fixed words, and translations that differ.

use crate::{Tree, assert_holds, html, stated, words};

const DECLARED: &str = r#"[input]
layout = "a b"
constraints = ["1 <= a <= MAX_N", "0 <= b <= 9", "prime(b)", "not prime(a)"]
"#;

fn bilingual(more: &str) -> Tree {
    let tree = stated("Add.", &format!("{DECLARED}{more}"));
    tree.write(
        "p/statement.ru.md",
        "Сложите.\n\n## Формат входных данных:\n\nДва.\n\n## Вывод\n\nОдно.",
    );
    tree
}

#[test]
fn a_constraint_without_words_is_asked_for_and_never_printed() {
    let tree = bilingual("");
    tree.setter("verify p --accept")
        .exits(0)
        .says("has no words in `ru`")
        .says("\"not prime(a)\".ru = ");
    tree.setter("statement p --out out.html")
        .exits(1)
        .says("has no words in `en`")
        .says("problem.toml:");
}

#[test]
fn constraints_are_translated_reworded_and_hidden() {
    let tree = bilingual(
        r#"[statement.wording]
"not prime( a )" = { en = "$a$ is 1 or composite", ru = "$a$ не простое" }
"0 <= b <= 9" = false
"1 <= a <= MAX_N" = "There are at most {{MAX_N}} apples"
"#,
    );
    assert_holds(
        &words(&html(&tree, "p")),
        "Constraints There are at most 200000 apples b is a prime number a is 1 or composite Sample",
    );
    assert_holds(
        &words(&html(&tree, "p --language ru")),
        "Два. 1 ≤ a ≤ 2 ⋅ 10 5 b — простое число a не простое Вывод",
    );
    tree.edit("p/problem.toml", "{{MAX_N}} apples", "100000 apples");
    tree.setter("verify p --accept")
        .says("the number 100000 is not in the constraint");
    tree.edit("p/problem.toml", "\"0 <= b <= 9\" =", "\"0 <= b <= 8\" =");
    tree.setter("verify p")
        .exits(2)
        .says("did you mean `0 <= b <= 9`?");
}

#[test]
fn the_list_can_be_left_out_and_fixed_words_replaced() {
    let tree = bilingual("[statement]\nconstraints = false");
    tree.write(
        "setter.toml",
        "[words.en]\nsample = \"<Example> {}.\"\nsample-output = \"Answer\"\nmebibytes = \"MB\"",
    );
    assert_holds(
        &words(&html(&tree, "p")),
        "256 MB Add. &lt;Example&gt; 1. Input 1 2 Answer 3",
    );
    tree.write("setter.toml", "[words.en]\nsampel = \"Example\"");
    tree.setter("statement p --out out.html")
        .exits(2)
        .says("did you mean `sample`?");
}

#[test]
fn a_translation_is_held_against_the_main_statement() {
    let main =
        "Up to 1,000 moves, $1 \\le n \\le 2 \\cdot 10^5$.\n\n## Input\n\n$0 \\le x_i < 100$\n";
    let same = "Bis zu 1.000 Züge, $1 \\leq n \\leq 200\\,000$.\n\n## Eingabeformat\n\n$99 \\ge x_j \\ge 0$, also unter 100\n";
    let tree = stated(main, "");
    tree.write("p/statement.md", format!("{main}\nSo 99 at most."))
        .write("p/statement.de.md", same);
    tree.setter("verify p --accept")
        .exits(0)
        .never_says("statement.");
    let changes = [
        (
            "200\\,000",
            "10^5",
            1,
            "this says n ≤ 100000, but statement.md:1 says n ≤ 200000",
            "de.md:1",
        ),
        (
            "\\ge 0",
            "> 0",
            1,
            "this says x > 0, but statement.md:5 says x ≥ 0",
            "de.md:5",
        ),
        (
            "1.000",
            "2.000",
            0,
            "the number 2000 is not in statement.md",
            "de.md:1",
        ),
        (
            "## Eingabeformat",
            "",
            0,
            "this section is not in statement.de.md",
            "statement.md:3",
        ),
        (
            "Züge",
            "![](a.svg)",
            0,
            "this image is not in statement.md",
            "de.md:1",
        ),
        (
            "200\\,000",
            "{{MAX_N}}",
            0,
            "the constant `MAX_N` is not in statement.md",
            "de.md:1",
        ),
    ];
    tree.write("p/a.svg", crate::SQUARE);
    for (old, new, status, said, place) in changes {
        tree.write("p/statement.de.md", same.replace(old, new));
        tree.setter("verify p").exits(status).says(said).says(place);
    }
}

#[test]
fn a_note_that_lacks_a_translation_is_shown_all_the_same() {
    let tree = stated("Add.", "");
    tree.write("p/statement.de.md", "Addiere.")
        .write("p/tests/sample/1.md", "Not 33.");
    tree.setter("verify p --accept")
        .exits(0)
        .says("sample/1 has no note in `de`");
    assert_holds(&html(&tree, "p --language de"), "Not 33.");
    tree.write("p/tests/sample/1.de.md", "Nicht 34.");
    tree.setter("verify p")
        .exits(0)
        .says("the number 34 is not in 1.md");
}

#[test]
fn a_typed_bound_is_held_against_the_declaration() {
    let statement =
        "If $a \\le 3$, rest.\n\n## Input\n\nFirst $1 \\le a \\le 10^5$,\nthen $0 \\le b < 10$.";
    let tree = stated(statement, &DECLARED.replace(", \"not prime(a)\"", ""));
    let ran = tree.setter("verify p --accept").exits(0);
    let ran = ran
        .says("this says a ≤ 100000, but the declared input has a ≤ 200000")
        .says("statement.md:5");
    assert_eq!(ran.text().matches("this says").count(), 1);
}

#[test]
fn a_subtask_shows_its_own_bound_whatever_the_wording() {
    let subtask = "[[subtask]]\nname = \"1\"\npoints = 100\ntests = [\"secret/*\"]\nconstants = { MAX_N = 8 }\n";
    let declared = DECLARED.replace(", \"not prime(a)\"", "");
    let cases = [
        ("\"At most {{MAX_N}} apples\"", "100 At most 8 apples"),
        ("\"At most 200000 apples\"", "100 1 ≤ a ≤ 8"),
        ("false", "100 a ≤ 8"),
    ];
    for (wording, row) in cases {
        let spec =
            format!("{declared}{subtask}[statement.wording]\n\"1 <= a <= MAX_N\" = {wording}");
        let tree = stated(r"Let $a \le {{MAX_N}}$.", &spec);
        tree.write("p/tests/secret/1.in", "1 2\n");
        assert_holds(&words(&html(&tree, "p")), row);
    }
}

#[test]
fn a_board_is_not_mirrored_in_a_right_to_left_language() {
    let tree = Tree::with_sum("");
    tree.write(
        "p/statement.he.md",
        "| | |\n|-|-|\n| X | O |\n\n| א | ב |\n|-|-|\n| 1 | 2 |",
    );
    let page = html(&tree, "p");
    assert_holds(&page, "<table class=board dir=ltr>");
    assert_holds(&page, "<table>");
}

#[test]
fn a_translation_in_tex_is_held_against_the_main_one_too() {
    let tree = crate::kattis("Up to 40 moves, $n \\le 10^5$.");
    tree.write(
        "k/problem_statement/problem.sv.tex",
        "\\problemname{Sum}\nHögst\n50 drag,\n$n \\le 10^6$.",
    );
    let ran = tree.setter("verify k").exits(0);
    let ran = ran
        .says("this says n ≤ 1000000, but problem.en.tex:2 says n ≤ 100000")
        .says("problem.sv.tex:4");
    ran.says("the number 50 is not in problem.en.tex")
        .says("problem.sv.tex:3");
}

#[test]
fn every_kind_of_constraint_has_words_in_every_built_in_language() {
    let layout = "n m s:word\na[n]\np[n]\nq[2..n]\nrepeat n - 1\n  u v\nrepeat m\n  x y";
    let constraints = "m <= sqrt(n); popcount(n) == 1; bit_and(n, m) == 0; bit_xor(a) != 0; gcd(a) == 1; \
        sum(a[1..i]) >= 0; balanced(s); s matches [()a-z]+; s not in {a, b}; each_occurs(a, 2); \
        distinct(a); sorted(-a); increasing(a); permutation(a); parent_forest(n, p); parents(n, q); \
        tree(n, u, v); forest(n, u, v); simple_graph(n, u, v); connected(n, u, v); acyclic(n, u, v); \
        bipartite(n, u, v); degrees(n, u, v, 1, 3); distinct(x, y); general_position(x, y); \
        convex_polygon(x, y); simple_polygon(x, y); clockwise(x, y); counterclockwise(x, y); \
        count(a > 0) <= m; count(x) <= 9; if prime(n) then m == 1 or m == 2";
    let constraints: Vec<&str> = constraints.split("; ").collect();
    let tree = stated(
        "0",
        &format!("[input]\nlayout = {layout:?}\nconstraints = {constraints:?}"),
    );
    let english = words(&html(&tree, "p"));
    for sentence in [
        "gcd ( a 1 , a 2 , … ) = 1",
        "s is none of a , b",
        "Each value a i occurs exactly 2 times",
        "In the graph with n vertices and the edges ( u , v ) , every degree is between 1 and 3",
        "If n is a prime number, then m = 1 or m = 2",
    ] {
        assert_holds(
            &english.replace('\u{2061}', "").replace("  ", " "),
            sentence,
        );
    }
    for code in "ar cs de es fa fr he id it ja ko nl pl pt ru sv tr uk vi zh zh-TW".split(' ') {
        tree.write(&format!("p/statement.{code}.md"), "0");
        let page = html(&tree, &format!("p --language {code}"));
        assert_eq!(page.matches("<li>").count(), constraints.len());
        assert!(!page.to_lowercase().contains("the "), "{page}");
    }
}
