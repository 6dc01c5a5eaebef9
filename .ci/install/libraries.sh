# The oldest compiler that exported jury programs must build with, as `rustc-1.63`.
set -euo pipefail
if [ ! -e "$TOOLS/bin/rustc-1.63" ]; then
  micromamba create -y -q -p "$TOOLS/rust-1.63" -c conda-forge --no-deps \
    rust=1.63.0 "rust-std-$(uname -m)-unknown-linux-gnu=1.63.0"
  mkdir -p "$TOOLS/bin"
  ln -sf "$TOOLS/rust-1.63/bin/rustc" "$TOOLS/bin/rustc-1.63"
fi
