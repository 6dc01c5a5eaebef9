//! PDF files, read back with `pdftotext`.

use crate::booklet::contest;
use crate::support::{Ran, checkout};
use crate::{SQUARE, Tree, assert_holds, stated};

fn text(tree: &Tree, args: &str) -> String {
    tree.setter(&format!("statement {args} --out out.pdf"))
        .exits(0)
        .never_says("font");
    let read = Ran::of(
        tree.command_for("pdftotext")
            .args(["-layout", "out.pdf", "-"]),
    )
    .exits(0);
    read.stdout.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "needs typst and pdftotext"]
fn a_booklet_has_a_cover_and_always_the_same_bytes() {
    let tree = contest();
    assert_holds(&text(&tree, "."), "256 MiB 2 C The first");
    let elsewhere = contest()
        .with_env("TZ", "Asia/Tokyo")
        .with_env("SOURCE_DATE_EPOCH", "86400");
    text(&elsewhere, ".");
    let [one, other] = [tree, elsewhere].map(|tree| std::fs::read(tree.path("out.pdf")).unwrap());
    assert!(one == other);
}

#[test]
#[ignore = "needs typst and pdftotext"]
fn every_kind_of_content_is_set_and_text_stays_text() {
    let tree = stated(include_str!("everything.md"), "");
    tree.write("p/square.svg", SQUARE)
        .write("p/tests/sample/1.ans", "#panic() \"`\\\n");
    let text = text(&tree, "p");
    for part in [
        "#read(x) @a // b /* c */ = \\input{d} <e>",
        "#panic() \"`\\",
        "A square",
        "A footnote",
    ] {
        assert_holds(&text, part);
    }
}

#[test]
#[ignore = "needs typst, pdftotext and the Noto fonts"]
fn other_scripts_are_set() {
    let tree = stated("Add.", "");
    let samples = [
        ("ru", "Сложите", "Пример"),
        ("zh", "求和", "样例"),
        ("ar", "اجمع", "مثال"),
        ("hi", "कम", "Sample"),
    ];
    for (language, word, fixed) in samples {
        tree.write(&format!("p/statement.{language}.md"), format!("{word} $n$"));
        let text = text(&tree, &format!("p --language {language}"));
        assert_holds(&text, word);
        assert_holds(&text, fixed);
    }
    let tree = tree.with_env("TYPST_IGNORE_SYSTEM_FONTS", "true");
    tree.setter("statement p --language zh --out out.pdf")
        .exits(0)
        .says("fonts-noto-cjk");
}

#[test]
#[ignore = "needs typst and pdftotext"]
fn the_problems_of_the_repository_are_set() {
    let problems = format!("'{}'", checkout().join("problems").display());
    assert_holds(&text(&Tree::new(), &problems), "Problem F");
    assert_holds(
        &text(&Tree::new(), &format!("{problems} --editorial")),
        "Editorial",
    );
}

/// The text of each page.
fn pages(tree: &Tree, args: &str) -> Vec<String> {
    text(tree, args);
    let read = Ran::of(tree.command_for("pdftotext").args(["out.pdf", "-"])).exits(0);
    read.stdout
        .split_terminator('\u{c}')
        .map(|page| page.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect()
}

#[test]
#[ignore = "needs typst and pdftotext"]
fn a_booklet_takes_the_jurys_paper_notes_and_template() {
    let tree = contest();
    tree.setter("statement --write-template look").exits(0);
    let keys = "[contest]\nlogo = \"logo.svg\"\nnotes = \"notes.md\"\npaper = \"Letter\"\n\
                right-hand-pages = true\ntemplate = \"look/booklet.typ\"";
    tree.edit("setter.toml", "[contest]", keys)
        .write("logo.svg", SQUARE)
        .write("notes.md", "No phones.");
    let printed = pages(&tree, ".");
    assert_eq!(printed.len(), 7);
    assert_holds(&printed[1], "No phones.");
    assert_holds(&printed[4], "Problem C");
    assert_eq!(printed[3], "");
    Ran::of(tree.command_for("pdfinfo").arg("out.pdf")).says("612 x 792");
    tree.write("look/words.typ", "#let motto = \"Per aspera\"");
    tree.write(
        "look/booklet.typ",
        "#import \"words.typ\": motto\n#let cover(..all) = page[#motto #image(\"../logo.svg\")]",
    );
    assert_eq!(pages(&tree, ".")[0], "Per aspera");
    tree.write("look/words.typ", "\n#let motto = unknown");
    tree.setter("statement --out out.pdf")
        .exits(1)
        .says("words.typ:2");
}

#[test]
#[ignore = "needs typst and pdftotext"]
fn each_section_of_an_editorial_is_a_slide() {
    let tree = contest();
    tree.write(
        "first/editorial.md",
        "## Task\n\nAdd.\n\n## Idea\n\nUse $+$.\n\n---\n\nDone.",
    );
    let slides = pages(&tree, "--editorial --slides");
    assert_eq!(slides.len(), 4);
    assert_holds(&slides[0], "Cup #1 Editorial");
    assert_holds(&slides[2], "Problem C: The first Idea");
    tree.setter("statement --editorial --slides --out out.html")
        .exits(2)
        .says("slides are a PDF");
}
