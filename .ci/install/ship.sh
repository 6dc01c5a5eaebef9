#!/bin/bash
# Installs maturin, which builds the wheel, and zig, which compiles and links for other systems.
set -euo pipefail

if [ ! -x "$TOOLS/ship/bin/cargo-zigbuild" ]; then
  python3 -m venv "$TOOLS/ship"
  "$TOOLS/ship/bin/pip" install --quiet maturin==1.17.0 ziglang==0.17.1 cargo-zigbuild==0.24.1
fi
