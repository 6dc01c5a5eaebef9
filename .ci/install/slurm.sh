#!/bin/bash
# Installs the Slurm that .ci/slurm starts.
set -euo pipefail

packages=(slurm-wlm munge)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
fi
