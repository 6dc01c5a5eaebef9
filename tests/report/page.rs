//! The page, used in a browser.

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::{data, data_span, sum_with_wrong_solution};

#[test]
#[ignore = "needs chromium"]
fn a_setter_finds_a_failure_by_mouse() {
    let tree = sum_with_wrong_solution();
    tree.add_sum("q", "");
    let title = "</script><img src=x onerror=alert(1)>";
    tree.edit("p/problem.toml", "\"Sum\"", &format!("\"{title}\""));
    tree.setter("verify p --accept").exits(0);
    tree.setter("report --out r.html").exits(0);

    let mut browser = Browser::open(&tree, "r.html");
    assert_eq!(
        browser.texts("#problems tbody th"),
        [format!("A. {title}"), "B. Sum".into()]
    );
    assert_eq!(
        browser.texts("#problems td:nth-child(2)"),
        ["✓ verifies", "✗ fails"]
    );
    assert!(
        browser
            .texts("#problems li")
            .contains(&"a validator or a declared input".into())
    );

    browser.click("#problems a");
    assert_eq!(
        browser.texts("#stops td"),
        ["2 tests", "secret/low, secret/minus"]
    );
    assert_eq!(
        browser.texts("#bounds td"),
        ["✓ -9 to ✓ 9", "✓ 0 to ! never 99"]
    );
    assert_eq!(
        browser.texts("#answers table:has(button) tbody tr")[0],
        "3250%"
    );
    assert_eq!(
        browser
            .texts("#times .plot:has(.limit, .margin, .passed[d^=M])")
            .len(),
        2
    );
    assert_eq!(browser.texts("#times .failed[d^=M]").len(), 1);

    browser.click("#matrix td.WA");
    assert_eq!(
        browser.texts("dialog[open] h2"),
        ["positive.c on secret/low"]
    );
    assert_eq!(browser.texts("dialog mark"), ["-9", "9"]);
    assert_eq!(
        browser.texts("dialog .panels:not(#difference) pre"),
        ["-9 0\n", "-9\n", "9\n"]
    );

    let paper = "getComputedStyle(document.body).backgroundColor";
    let light = browser.evaluate(paper);
    let dark = json!({ "features": [{ "name": "prefers-color-scheme", "value": "dark" }] });
    browser.call("Emulation.setEmulatedMedia", dark);
    assert_ne!(browser.evaluate(paper), light);
}

/// Repeats the items of a list until there are `count`, numbering those that have names.
fn repeat(list: &mut Value, count: usize) {
    let items = list.as_array().unwrap().iter().cycle().take(count).cloned();
    let numbered = items.enumerate().map(|(index, mut item)| {
        item.get_mut("name")
            .into_iter()
            .for_each(|name| *name = json!(format!("n{index}")));
        item
    });
    *list = numbered.collect();
}

#[test]
#[ignore = "needs chromium"]
fn a_thousand_tests_and_thirty_solutions_can_be_worked_by_keyboard() {
    let tree = sum_with_wrong_solution();
    tree.setter("report p --out r.html").exits(0);
    // Making 30,000 real runs would take a minute.
    let mut page = tree.read("r.html");
    let mut report = data(&page);
    let problem = &mut report["problems"][0];
    repeat(&mut problem["tests"], 1000);
    repeat(&mut problem["solutions"], 30);
    (0..30).for_each(|solution| repeat(&mut problem["solutions"][solution]["cells"], 1000));
    page.replace_range(data_span(&page), &report.to_string());
    tree.write("r.html", page);

    let mut browser = Browser::open(&tree, "r.html");
    assert!(
        browser
            .evaluate("document.querySelectorAll('*').length")
            .as_u64()
            .unwrap()
            < 6000
    );
    browser.evaluate("document.querySelector('.pager button:last-child').focus()");
    browser.press(&["Tab", "Ctrl+End", "Enter"]);
    assert_eq!(browser.texts("dialog[open] h2"), ["n29 on n999"]);
    browser.press(&["ArrowLeft", "ArrowUp", "Escape"]);
    assert!(browser.texts("dialog").is_empty());
    assert_eq!(browser.texts("tr:has(:focus) th"), ["n998"]);
    browser.press(&["PageUp"; 5]);
    assert_eq!(browser.texts("[role=status]"), ["801–900 of 1,000 tests"]);

    browser.click("#failing");
    browser.click("#filter");
    browser.call("Input.insertText", json!({ "text": "N99" }));
    assert_eq!(
        browser.texts("#matrix tbody th"),
        ["n99", "n990", "n991", "n994", "n995", "n998", "n999"]
    );
}
