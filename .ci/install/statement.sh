#!/bin/bash
# Installs typst, fonts for other scripts than Latin, and a reader of PDF files.
set -euo pipefail

if [ ! -e "$TOOLS/bin/typst" ]; then
    micromamba create -y -q -p "$TOOLS/typst" -c conda-forge typst
    mkdir -p "$TOOLS/bin"
    ln -sf "$TOOLS/typst/bin/typst" "$TOOLS/bin/typst"
fi

packages=(fonts-noto-core fonts-noto-cjk poppler-utils)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
fi
