//! The statements of Kattis and Polygon packages.

use crate::{assert_holds, html, kattis, stated, words};

#[test]
fn tex_is_followed_into_other_files_and_kept_for_kattis() {
    let tex = "\\input{../../shared}\nAdd \\twice{two}. % as typed\n\\include{part}\n";
    let tree = kattis(tex);
    tree.write("setter.toml", "")
        .write("shared.tex", "\\newcommand{\\twice}[1]{#1 and \\emph{#1}}")
        .write(
            "k/problem_statement/part.tex",
            "\\section*{Input}\n$a$ in \\timelimit{}s\n",
        );
    assert_holds(
        &words(&html(&tree, "k")),
        "Add two and two . Input a in 1s Sample 1",
    );
    tree.write(
        "k/problem_statement/part.tex",
        "\n\\begin{tikzpicture}\\end{tikzpicture}",
    );
    tree.setter("statement k --out out.html")
        .exits(1)
        .says("part.tex:2")
        .says("a drawing");
    tree.write("k/data/secret/1.in", "1 1\n")
        .write("k/data/secret/1.ans", "2\n");
    tree.setter("export k --to kattis --out out").exits(0);
    assert_holds(
        &tree.read("out/statement/problem.en.tex"),
        &tex.replace("../../shared", "outer-shared.tex"),
    );
    assert_holds(&tree.read("out/statement/outer-shared.tex"), "twice");
    assert_holds(&tree.read("out/statement/part.tex"), "tikzpicture");
}

#[test]
fn tex_reads_no_file_outside_the_tree() {
    let tree = kattis("\\input{../../outside}");
    tree.write("outside.tex", "Far.");
    tree.setter("statement k --out out.html")
        .exits(1)
        .says("problem.en.tex:2")
        .says("leads outside");
}

#[test]
fn a_bad_byte_is_reported_and_changes_no_other_letter() {
    let tree = kattis("");
    tree.write(
        "k/problem_statement/problem.en.tex",
        ["\\problemname{Sum}\nБайт ".as_bytes(), b"\xe9"].concat(),
    );
    tree.setter("statement k --out out.html")
        .exits(0)
        .says("not UTF-8")
        .says("problem.en.tex:2");
    assert_holds(&tree.read("out.html"), "Байт");
}

#[test]
fn boards_labels_and_marks_in_tex_survive() {
    let tex = r"ab\underline{cd} \textcolor{red}{e} \textbf{注意：}有 \makebox[2cm]{every}
\begin{tabular}{|c|c|} \hline & \\ \hline & O \\ \hline \end{tabular}
\begin{enumerate}[(a)] \item One \item\label{two} Two \end{enumerate} By (\ref{two}).";
    let page = html(&kattis(tex), "k");
    assert_holds(
        &page,
        "ab<u>cd</u> <span style=\"color:#ff0000\">e</span> <strong>注意：</strong>有 every",
    );
    assert_eq!(page.matches("<tr>").count(), 2);
    assert_holds(&words(&page), "(a) One (b) Two By (b).");
}

#[test]
fn a_polygon_package_keeps_its_own_tex() {
    let tree = stated("Add.", "");
    tree.write("p/tests/secret/1.in", "1 1\n");
    tree.setter("verify p --accept").exits(0);
    tree.setter("export p --to polygon --out first").exits(0);
    let legend = "Add. % kept\n\\begin{tikzpicture}\\end{tikzpicture}";
    tree.write("first/statement-sections/english/legend.tex", legend)
        .write("first/statement-sections/english/input.tex", "\\odd{Two}");
    tree.setter("export first --to polygon --out second")
        .exits(0);
    assert_eq!(
        tree.read("second/statement-sections/english/legend.tex")
            .trim(),
        legend
    );
    assert_eq!(
        tree.read("second/statement-sections/english/input.tex")
            .trim(),
        "\\odd{Two}"
    );
}

#[test]
fn harmless_html_is_rendered_and_the_rest_is_text() {
    let statement = "| a |\n|---|\n| x<sub>1</sub><br><span onclick=\"f()\">y</span> |\n\n\
        <pre>\n1 &lt; <b>2</b>\n\n  *3*\n</pre>\n\n\
        <center><img src=\"a.svg\" width=\"50%\" onerror=\"f()\"></center>\n\n\
        <table>\n<tr><th>$n$<th>B\n\n<tr><td colspan=2><code>c</code></td></tr>\n</table>\n\n\
        <ul><li>One<li><a href=\"javascript:f()\">Two</a></ul>\n\nvector<int> <iframe src=x> <b>open";
    let tree = stated(statement, "");
    tree.write("p/a.svg", crate::SQUARE);
    let page = html(&tree, "p");
    for part in [
        "x<sub>1</sub><br>y",
        "<pre>\n1 &lt; 2\n\n  *3*</pre>",
        "<figure><img alt=\"\" style=\"width:50%\"",
        "<th>B\n<tr><td><code>c</code><td>",
        "<li><p>Two</p>",
        "vector&lt;int&gt; &lt;iframe src=x&gt; &lt;b&gt;open",
    ] {
        assert_holds(&page, part);
    }
    assert!(!page.contains("f()"), "{page}");
}

#[test]
fn a_formula_may_have_spaces_inside_its_dollars() {
    let tree = stated(
        "<!-- a -->($ a_1 \\le b_1 $), $ n$ and `$ x $`.\n\nIt costs $ 5 or $ 6. $ \\odd$",
        "",
    );
    tree.setter("statement p --out out.html")
        .exits(1)
        .says("statement.md:3:24");
    tree.edit("p/statement.md", " $ \\odd$", "");
    assert_holds(
        &words(&html(&tree, "p")),
        "( a 1 ≤ b 1 ), n and $ x $ . It costs $ 5 or $ 6.",
    );
}

#[test]
fn markdown_for_a_judge_keeps_its_meaning_there() {
    let tree = stated("$a$ ~ \\$5 [x] <b>(n)</b>th **bold**.", "");
    tree.write("p/tests/secret/1.in", "1 1\n");
    tree.setter("verify p --accept").exits(0);
    tree.setter("export p --to hydro --out hydro").exits(0);
    assert_holds(
        &tree.read("hydro/problem.md"),
        r"$a$ \~ \$5 \[x\] <strong>(n)</strong>th **bold**.",
    );
}
