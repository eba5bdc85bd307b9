#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
root=${AUTOGRADER:-/autograder}
export DEBIAN_FRONTEND=noninteractive PATH="$PATH:$root/tools"

apt-get update
apt-get install -y ca-certificates curl libseccomp2 @APT@

# The base image's Python and Node.js are too old. conda-forge builds both for any glibc distribution.
if ! command -v micromamba >/dev/null; then
    platform=linux-$(uname -m)
    mkdir -p "$root/tools"
    curl --fail --silent --show-error --location --retry 3 --output "$root/tools/micromamba" \
        "https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-${platform/x86_64/64}"
    chmod +x "$root/tools/micromamba"
fi
micromamba create --yes --prefix "$root/runtime" --override-channels --channel conda-forge python=3.15 nodejs=26 pip
"$root/runtime/bin/python" -m pip install -r "$root/source/requirements.txt"
