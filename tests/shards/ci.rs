//! JUnit XML and GitHub's annotations.

use crate::support::{Ran, Tree};

#[test]
fn junit_parses_and_keeps_users_text_as_text() {
    let tree = Tree::with_sum("accepted = [\"solutions/a&b.py\"]");
    tree.write(
        "p/solutions/a&b.py",
        "raise SystemExit('</failure><x> ]]> \\x01 \\uffff')\n",
    )
    .write("broken/problem.toml", "");
    tree.setter("verify --junit out/junit.xml").exits(2);
    let script = "import xml.etree.ElementTree as xml\ntop = xml.parse('out/junit.xml').getroot()\n\
                  print(top.get('tests'), top.get('failures'), top.get('errors'))\n\
                  print(top.find('.//testcase[@name=\"solutions/a&b.py\"]/failure').text)";
    Ran::of(tree.command_for("python3").args(["-c", script]))
        .exits(0)
        .says("4 2 1\n")
        .says("</failure><x> ]]> \\u{1}");
}

#[test]
fn annotations_name_the_file_and_line_from_the_top_of_the_checkout() {
    let tree = Tree::new().with_env("GITHUB_ACTIONS", "true");
    tree.add_sum("day,1/p", "[limits]\ntime = \"100%\"");
    let workspace = tree.path("").canonicalize().unwrap();
    let verify = |args| {
        Ran::of(
            tree.command(args)
                .current_dir(tree.path("day,1"))
                .env("GITHUB_WORKSPACE", &workspace),
        )
        .exits(2)
    };
    assert!(verify("verify").stdout.contains(
        "\n::error file=day%2C1/p/problem.toml,line=7,col=8,title=p::`100%25` is not a time"
    ));
    assert_eq!(
        verify("verify --json").says("::error").json()["status"],
        "unreadable"
    );
}

#[test]
fn junit_blames_the_solution_with_the_whole_name() {
    let tree = Tree::with_sum("accepted = [\"solutions/sum.c 2.c\"]");
    tree.write("p/solutions/sum.c 2.c", "int main(void) {}\n");
    tree.setter("verify --junit junit.xml").exits(1);
    let xml = tree.read("junit.xml");
    let blamed = xml
        .split("<testcase ")
        .find(|case| case.contains("gets WA"))
        .unwrap();
    assert!(blamed.starts_with("name=\"solutions/sum.c 2.c\""), "{xml}");
}
