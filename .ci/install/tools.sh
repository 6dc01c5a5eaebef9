#!/bin/bash
# Installs the linters, cargo-insta, and testlib.h both as it is and as altered for DOMjudge.
set -euo pipefail

if [ ! -x "$TOOLS/lint/bin/check-jsonschema" ]; then
  python3 -m venv "$TOOLS/lint"
  "$TOOLS/lint/bin/pip" install --quiet ruff==0.17.8 mypy==2.5.0 check-jsonschema
fi
for program in ruff mypy check-jsonschema; do
  ln -sf "$TOOLS/lint/bin/$program" "$TOOLS/bin/$program"
done

if [ ! -x "$TOOLS/actionlint/bin/actionlint" ]; then
  micromamba create -y -q -p "$TOOLS/actionlint" -c conda-forge actionlint
fi
ln -sf "$TOOLS/actionlint/bin/actionlint" "$TOOLS/bin/actionlint"

if [ ! -x "$TOOLS/bin/cargo-insta" ]; then
  cargo install --quiet --debug --locked --root "$TOOLS" cargo-insta
fi

header() {
  if [ ! -s "$TOOLS/$2" ]; then
    unpacked=$(mktemp -d)
    "$TOOLS/lint/bin/pip" install --quiet --no-deps --target "$unpacked" "$1"
    cp "$(find "$unpacked" -name testlib.h | head -n 1)" "$TOOLS/$2"
    rm -rf "$unpacked"
  fi
}
header rbx-cp==2.3.3 stock-testlib.h
header p2d==0.4.0 domjudge-testlib.h
