//! What a page gets from its problem.

use crate::support::checkout;
use crate::{SQUARE, assert_holds, html, stated, words};

const DECLARED: &str =
    "[input]\nlayout = \"a b\"\nconstraints = [\"1 <= a <= MAX_N\", \"0 <= b <= 9\"]\n";

#[test]
fn title_limits_constants_constraints_and_samples_are_filled_in() {
    let statement = "Add up to {{MAX_N}}, `{{MAX_N}}`, \\{{MAX_N}}.\n\n## Input\n\nTwo.\n\n## Output\n\nOne.\n\n## Notes\n\nLast.";
    let tree = stated(statement, &format!("{DECLARED}[limits]\ntime = 1.5\n"));
    tree.write("p/tests/sample/1.md", "Since $1 + 2$ is that.")
        .write("p/tests/sample/2.in", "20 5\n");
    assert_eq!(
        words(&html(&tree, "p")),
        "Sum Time limit: 1.5 s Memory limit: 256 MiB Add up to 200000, 200000 , {{MAX_N}}. \
         Input Two. 1 ≤ a ≤ 2 ⋅ 10 5 0 ≤ b ≤ 9 Output One. \
         Sample 1 Input 1 2 Output 3 Since 1 + 2 is that. Sample 2 Input 20 5 Output 25 Notes Last."
    );
}

#[test]
fn marks_place_things() {
    let tree = stated(
        "{{samples}}\nThen\n{{ Constraints }}\nend.\n## Input\n",
        DECLARED,
    );
    assert_holds(
        &words(&html(&tree, "p")),
        "Output 3 Then 1 ≤ a ≤ 2 ⋅ 10 5 0 ≤ b ≤ 9 end. Input",
    );
}

#[test]
fn subtasks_show_their_own_constraints() {
    let subtasks = r#"
[[subtask]]
name = "small"
points = 30
tests = ["secret/small"]
constants = { MAX_N = 8 }

[[subtask]]
name = "group2"
points = 70
tests = ["secret/*"]
requires = ["small"]
"#;
    for input in [DECLARED, "[input]\nvalidator = \"validator.py\"\n"] {
        let tree = stated(
            r"Let $1 \le a \le {{MAX_N}}$.",
            &format!("{input}{subtasks}"),
        );
        tree.write("p/tests/secret/small.in", "1 1\n")
            .write("p/validator.py", "");
        assert_holds(
            &words(&html(&tree, "p")),
            "Scoring Subtask Points Constraints Requires 1. small 30 1 ≤ a ≤ 8 – 2 70 No further constraints 1 Sample 1",
        );
    }
}

#[test]
fn an_interactive_sample_is_recorded_unless_it_is_typed() {
    let tree = stated("Guess.", "[output]\ninteractor = \"interactor.py\"\n");
    let interactor =
        "import sys\nprint(open(sys.argv[1]).read(), end='', flush=True)\ninput()\nsys.exit(42)\n";
    tree.write("p/interactor.py", interactor);
    assert_holds(&words(&html(&tree, "p")), "Sample 1 Read Write 1 2 3");
    tree.write("p/tests/sample/1.interaction", "<7\r\n>8\r\n---\r\n<9");
    assert_holds(&words(&html(&tree, "p")), "Read Write Pass 1 7 8 Pass 2 9");
    tree.write("p/tests/sample/1.interaction", "<7\n8\n");
    tree.setter("verify p")
        .exits(1)
        .says("1.interaction:2")
        .says("who writes it");
}

#[test]
fn each_pass_of_a_sample_is_shown() {
    let tree = stated("Twice.", "[output]\nchecker = \"checker.py\"\npasses = 2\n");
    let checker = "import sys\nif input() == '3':\n    open(sys.argv[3] + 'nextpass.in', 'w').write('3 4\\n')\nsys.exit(42)\n";
    tree.write("p/checker.py", checker);
    assert_holds(&words(&html(&tree, "p")), "Pass 1 1 2 3 Pass 2 3 4 7");
}

#[test]
fn the_page_needs_no_other_file_and_text_stays_text() {
    let statement = "<script>alert(1)</script>\n\n![A \"box\"](<my pictures/a.svg>){width=40%}\n\n\
                     [x](javascript:alert(1)) $\\text{<b>} < 1$ <!-- secret -->";
    let tree = stated(statement, "");
    tree.write("p/my pictures/a.svg", SQUARE)
        .write("p/attachments/tool.py", "pass\n");
    let page = html(&tree, "p");
    assert_holds(&page, "&lt;script&gt;");
    assert_holds(
        &page,
        "alt=\"A &quot;box&quot;\" style=\"width:40%\" src=\"data:image/svg+xml;base64,",
    );
    assert_holds(
        &page,
        "download=\"tool.py\" href=\"data:application/octet-stream;base64,cGFzcwo=\"",
    );
    for absent in ["<script", "<b>", "javascript", "secret"] {
        assert!(!page.contains(absent), "{absent} in {page}");
    }
}

#[test]
fn a_statement_saved_on_windows_gives_the_same_page() {
    let statement =
        "# Sum\n\nOne\ntwo $$x$$\n\n{{samples}}\n\n| a |\n|---|\n| b |\n\n```\nc\n```\n";
    let tree = stated(statement, "");
    let clean = html(&tree, "p");
    assert_eq!(clean.matches("Sum").count(), 1);
    tree.write(
        "p/statement.md",
        format!("\u{feff}{}", statement.replace('\n', "\r\n")),
    );
    assert_eq!(html(&tree, "p"), clean);
}

#[test]
fn the_problems_of_the_repository_print_without_a_warning() {
    let problems = checkout().join("problems");
    for kind in ["", "--editorial"] {
        let args = format!("statement '{}' {kind} --out out.html", problems.display());
        crate::Tree::new()
            .setter(&args)
            .exits(0)
            .never_says("warning");
    }
}
