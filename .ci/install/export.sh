#!/bin/bash
# Installs the programs that the export tests hand packages to.
set -euo pipefail

# libseccomp is for DMOJ, PyPy for BAPCtools, and the rest for verifyproblem's check of statements.
packages=(
  libseccomp-dev pypy3 tidy fonts-cmu lmodern
  texlive-luatex texlive-latex-extra texlive-fonts-recommended texlive-plain-generic
)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
fi

# install PACKAGE VERSION PROGRAM: each in an environment of its own, as their needs conflict.
install() {
  local home=$TOOLS/$1
  if ! "$home/bin/pip" freeze 2>/dev/null | grep -qix "$1==$2"; then
    python3 -m venv "$home"
    "$home/bin/pip" install -q "$1==$2"
  fi
  ln -sf "$home/bin/$3" "$TOOLS/bin/$3"
}

mkdir -p "$TOOLS/bin"
install problemtools 1.20260907 verifyproblem
install bapctools 2026.10.0 bt
install p2d 0.4.0 p2d
install dmoj 4.1.0 dmoj-cli
