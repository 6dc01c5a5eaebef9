//! Contests, editorials and languages.

use crate::{Tree, assert_holds, html, words};

pub fn contest() -> Tree {
    let tree = Tree::new();
    for name in ["first", "second", "third"] {
        tree.add_sum(name, "");
        tree.edit(
            &format!("{name}/problem.toml"),
            "\"Sum\"",
            &format!("\"The {name}\""),
        );
        tree.write(
            &format!("{name}/statement.md"),
            format!("Story of the {name}."),
        );
    }
    let letters = "problems = { A = \"third\", C = \"first\" }";
    tree.write(
        "setter.toml",
        format!("[contest]\ntitle = \"Cup #1\"\ndate = 2030-01-02\n{letters}\n"),
    );
    tree
}

#[test]
fn a_booklet_follows_the_letters() {
    let tree = contest();
    tree.setter("statement --out out.html")
        .exits(0)
        .says("second has no letter, so it gets B");
    assert_holds(
        &words(&html(&tree, ".")),
        "Cup #1 2030-01-02 A The third 1 s 256 MiB C The first 1 s 256 MiB B The second 1 s 256 MiB \
         Problem A The third",
    );
    assert!(words(&html(&tree, "first")).starts_with("Problem C The first"));
    assert!(words(&html(&tree, "second")).starts_with("The second"));
}

#[test]
fn editorials_are_printed_as_far_as_they_exist() {
    let tree = contest();
    tree.write("first/editorial.md", "Just add.");
    tree.setter("statement --editorial --out out.html")
        .exits(0)
        .says("third has no editorial");
    assert_eq!(
        words(&html(&tree, "--editorial")),
        "Cup #1 Editorial 2030-01-02 C The first Problem C The first Just add."
    );
}

#[test]
fn fixed_words_follow_the_language() {
    let tree = contest();
    tree.edit(
        "first/problem.toml",
        "format = 1",
        "format = 1\ntitles = { ru = \"Первая\" }",
    );
    tree.write("first/statement.ru.md", "Сложите.\n\n## Input\n\nДва.");
    tree.write("first/tests/sample/1.md", "Plain.")
        .write("first/tests/sample/1.ru.md", "Ясно.");
    assert_eq!(
        words(&html(&tree, "first --language RU")),
        "Задача C Первая Ограничение по времени: 1 с Ограничение по памяти: 256 МиБ Сложите. \
         Входные данные Два. Пример 1 Входные данные 1 2 Выходные данные 3 Ясно."
    );
    tree.setter("statement --language ru --out out.html")
        .exits(0)
        .says("third has no statement in `ru`");
    tree.write("second/tests/sample/1.md", "Klar.");
    std::fs::rename(
        tree.path("second/statement.md"),
        tree.path("second/statement.de.md"),
    )
    .unwrap();
    assert!(words(&html(&tree, "second")).ends_with("Ausgabe 3 Klar."));
    tree.write("first/statement.he.md", "חברו.");
    assert_holds(&html(&tree, "first --language he"), "lang=\"he\" dir=rtl");
}

#[test]
fn a_booklet_takes_a_logo_notes_and_a_style_sheet() {
    let tree = contest();
    tree.setter("statement --write-template look")
        .exits(0)
        .says("style = \"look/page.css\"");
    tree.edit("look/page.css", "46rem", "47rem /* </style> */");
    tree.setter("statement --write-template look")
        .exits(2)
        .says("exists already");
    let keys = "[contest]\nlogo = \"logo.svg\"\nnotes = \"notes.md\"\nstyle = \"look/page.css\"";
    tree.edit("setter.toml", "[contest]", keys);
    tree.setter("statement --out out.html")
        .exits(2)
        .says("there is no file `logo.svg`");
    tree.write("logo.svg", crate::SQUARE)
        .write("notes.md", "No phones.")
        .write("notes.de.md", "Keine Handys.");
    let page = html(&tree, ".");
    assert_holds(&page, "<img class=logo");
    assert_holds(&words(&page), "256 MiB No phones. Problem A");
    assert_holds(&tree.read("out.html"), "47rem");
    tree.write("third/statement.de.md", "Addiere.");
    assert_holds(&html(&tree, "--language de"), "Keine Handys.");
    tree.write("third/statement.he.md", "חברו.");
    assert_holds(
        &html(&tree, "--language he"),
        "class=notes lang=\"en\" dir=ltr",
    );
}
