#!/usr/bin/env python3
"""Prints every TeX and Markdown statement of the packages in some folders as HTML.

It counts the statements that give no finding, and those whose words all appear in
the page, in order. The words are found by the patterns below, not by setter. They
leave out formulas, comments, definitions and the arguments that name things.
"""

import argparse
import html
import re
import subprocess
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*\}"
OPTION = r"(?:\[[^\]]*\])*"
DISPLAYS = r"equation|align|gather|displaymath|eqnarray|multline"
NAMING = (
    r"problemname|includegraphics|label|ref|eqref|href|[hv]space|c?line|color|textcolor"
    r"|constant|input|usepackage|phantom|lstinputlisting|parbox|raisebox|scalebox"
)
NAMING_TWO = r"illustration|setlength|addtolength|setcounter|multicolumn|multirow"
NOT_TEX_WORDS = [
    r"\\\\(?:\[[^\]]*\])?|\\[%$]",
    r"\\(?:url|href)\{[^}]*\}",
    r"%[^\n]*",
    r"\\iffalse.*?\\fi|\\endinput.*|\\end\{document\}.*",
    r"\\begin\{(comment|example)\}.*?\\end\{\1\}",
    rf"\\(?:(?:re)?newcommand|providecommand|def)\*?\{{?\\\w+\}}?[^{{]*{GROUP}",
    rf"\\begin\{{({DISPLAYS})\*?\}}.*?\\end\{{\1\*?\}}",
    r"(\$+).*?\1|\\\(.*?\\\)|\\\[.*?\\\]",
    rf"\\begin\{{problem\}}(?:\s*{GROUP}){{5}}",
    rf"\\begin\{{(?:wrapfigure|tabularx)\}}{OPTION}{GROUP}{GROUP}",
    rf"\\begin\{{(?:tabular|longtable|minipage|subfigure)\}}\s*{OPTION}\s*{GROUP}",
    rf"\\(?:begin|end){GROUP}{OPTION}",
    rf"\\(?:{NAMING_TWO})\s*{GROUP}\s*{GROUP}",
    rf"\\(?:{NAMING})\*?\s*{OPTION}\s*{GROUP}",
    # These headings are translated.
    r"\\section\*?\{(?:Input|Output|Interaction|Constraints|Scoring|Notes)\}",
    r"\\[a-zA-Z]+",
]
NOT_MARKDOWN_WORDS = [
    r"<!--.*?-->",
    # A browser draws the numbers of a list.
    r"\n *\d+\. ",
    r"(\$+).*?\1",
    r"\]\([^)]*\)|\{\{[^}]*\}\}|</?[a-z][^<>]*>|&[a-z]+;|```\w*|\[\^\w+\]",
    r"#+ (?:Input|Output|Interaction|Constraints|Scoring|Notes)\n",
]
POLYGON_SECTIONS = ["legend", "input", "output", "interaction", "scoring", "notes"]
POLYGON_LANGUAGES = {"english": "en", "russian": "ru", "chinese": "zh"}


def statements(top: Path) -> Iterator[tuple[Path, str, list[Path]]]:
    """Each package and language, with the files of that statement."""
    for spec in sorted(top.rglob("problem.yaml")):
        for file in sorted(spec.parent.glob("*statement/problem*")):
            if match := re.fullmatch(r"problem(?:\.(\w\w))?\.(tex|md)", file.name):
                yield spec.parent, match[1] or "en", [file]
    for spec in sorted(top.rglob("problem.xml")):
        for name, code in POLYGON_LANGUAGES.items():
            folder = spec.parent / "statement-sections" / name
            files = [folder / f"{section}.tex" for section in POLYGON_SECTIONS]
            whole = [spec.parent / "statements" / name / "problem.tex"]
            for choice in (files, whole):
                if found := [file for file in choice if file.exists()]:
                    yield spec.parent, code, found
                    break


def letters(text: str) -> str:
    """Without accents, which TeX may write as commands."""
    parted = unicodedata.normalize("NFKD", text)
    return "".join(it for it in parted if not unicodedata.combining(it))


def first_lost_word(files: list[Path], page: str) -> str | None:
    source = "\n".join(file.read_text(errors="replace") for file in files)
    is_tex = files[0].suffix == ".tex"
    for pattern in NOT_TEX_WORDS if is_tex else NOT_MARKDOWN_WORDS:
        source = re.sub(pattern, " ", source, flags=re.DOTALL)
    body = page.split("</header>", 1)[1]
    body = re.sub(r'<img alt="([^"]*)"[^>]*>', r"\1", body)
    shown = letters(html.unescape(re.sub(r"<[^>]*>", " ", body)))
    at = 0
    for word in re.findall(r"[^\W_]+", letters(source)):
        at = shown.find(word, at)
        if at < 0:
            return str(word)
        at += len(word)
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--setter", default="target/release/setter")
    args = parser.parse_args()
    tally: Counter[str] = Counter()
    seen: set[bytes] = set()
    for top in args.folders:
        for package, language, files in statements(top):
            # Contests share example packages.
            source = b"".join(file.read_bytes() for file in files)
            if source in seen:
                continue
            seen.add(source)
            with tempfile.TemporaryDirectory() as folder:
                out = Path(folder) / "page.html"
                command = [args.setter, "statement", package, "--language", language]
                run = subprocess.run(
                    [*command, "--out", out],
                    capture_output=True,
                    text=True,
                    check=False,
                )
                page = out.read_text() if run.returncode == 0 else None
            # Status 2 is for a package that cannot be read, whatever its statement is.
            if run.returncode == 2:
                print(f"{files[0]}: left out: {run.stderr.splitlines()[0]}")
                continue
            findings = re.findall(r"^(?:error|warning).*", run.stderr, re.MULTILINE)
            lost = first_lost_word(files, page) if page else None
            tally["statements"] += 1
            tally["printed"] += page is not None
            tally["with no finding"] += page is not None and not findings
            tally["printed with every word"] += page is not None and lost is None
            for finding in findings + ([f"lost `{lost}`"] if lost else []):
                print(f"{files[0]}: {finding}")
    for name, number in tally.items():
        print(f"{name}: {number} ({number / tally['statements']:.1%})")


if __name__ == "__main__":
    main()
