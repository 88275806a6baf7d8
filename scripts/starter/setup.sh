#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image. It installs Gamebox from
# the source archive in this folder. To upload: zip -r ../autograder.zip .
set -euo pipefail
command -v game-grade >/dev/null && exit
source=$(cd "$(dirname "$0")" && pwd)
cd "$(mktemp -d)"
tar -x -z -f "$source/gamebox.tar.gz" --strip-components 1
scripts/setup
make -j "$(nproc)" install
