#!/bin/bash
# Installs the compilers that tests/languages needs beyond Rust, C, C++ and Python.
set -euo pipefail

missing=()
for need in pypy3:pypy3 javac:default-jdk-headless kotlinc:kotlin go:golang-go mcs:mono-mcs node:nodejs; do
    command -v "${need%%:*}" >/dev/null || missing+=("${need#*:}")
done
[ -e /usr/lib/mono/4.5/System.Numerics.dll ] || missing+=(libmono-system-numerics4.0-cil)

if [ ${#missing[@]} -gt 0 ]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi
