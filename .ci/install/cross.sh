#!/bin/bash
# Installs a Rust for .ci/cross. A standard library must match its rustc exactly, so the libraries
# of the other targets come with a rustc of their own.
set -euo pipefail

if [ ! -x "$TOOLS/rust-cross/bin/cargo-clippy" ]; then
  micromamba create -y -q -p "$TOOLS/rust-cross" -c conda-forge --no-deps rust=1.94.0 \
    rust-std-{x86_64,aarch64}-{unknown-linux-gnu,apple-darwin}=1.94.0
fi
