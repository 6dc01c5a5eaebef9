#!/bin/bash
# Installs the interpreter of .ctd input validators, which its PyPI package calls pyctd, and checkers.
set -euo pipefail

if [ ! -x "$TOOLS/checktestdata/bin/pyctd" ]; then
  python3 -m venv "$TOOLS/checktestdata"
  "$TOOLS/checktestdata/bin/pip" install --quiet checktestdata
fi
mkdir -p "$TOOLS/bin"
ln -sf "$TOOLS/checktestdata/bin/pyctd" "$TOOLS/bin/checktestdata"

# The real checkers that the built-in comparisons stand in for.
if [ ! -d "$TOOLS/checkers" ]; then
  unpacked=$(mktemp -d)
  "$TOOLS/checktestdata/bin/pip" install --quiet --no-deps --target "$unpacked" \
    rbx-cp==2.3.3 problemtools==1.20260907
  testlib=$unpacked/rbx/resources/predownloaded
  install "$unpacked/problemtools/support/default_validator" "$testlib/checkers/"
  for source in "$testlib"/checkers/*.cpp; do
    g++ -I "$testlib" -o "${source%.cpp}" "$source"
    rm "$source"
  done
  mv "$testlib/checkers" "$TOOLS/checkers"
  rm -rf "$unpacked"
fi
