"""Lists the functions in which rustc's optimiser has deleted a comparison that is still read.

Give it the files that `rustc -O --emit=mir` writes. In them, the fault shows as a `bool` that is
read and never assigned. See `optimiser.rs` for the cause.
"""

import re
import sys
from pathlib import Path


def has_lost_comparison(body: str) -> bool:
    for name in re.findall(r"^ +let (?:mut )?(_\d+): bool;", body, re.MULTILINE):
        is_read = re.search(rf"(?:copy|move) {name}\b", body)
        if is_read and f" {name} = " not in body:
            return True
    return False


def main() -> int:
    status = 0
    for path in sys.argv[1:]:
        text = Path(path).read_text(encoding="utf-8")
        functions = re.findall(r"^(fn [^\n]*)(.*?)^}", text, re.MULTILINE | re.DOTALL)
        if not functions:
            sys.exit(f"{path} holds no functions")
        for heading, body in functions:
            if has_lost_comparison(body):
                print(f"{path}: a comparison is lost in {heading}")
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
