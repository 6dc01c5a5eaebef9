#!/bin/bash
# Installs the interpreter of .ctd input validators. Its PyPI package calls it pyctd.
set -euo pipefail

if [ ! -x "$TOOLS/checktestdata/bin/pyctd" ]; then
  python3 -m venv "$TOOLS/checktestdata"
  "$TOOLS/checktestdata/bin/pip" install --quiet checktestdata
fi
mkdir -p "$TOOLS/bin"
ln -sf "$TOOLS/checktestdata/bin/pyctd" "$TOOLS/bin/checktestdata"
