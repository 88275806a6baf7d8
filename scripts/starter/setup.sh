#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image. It installs what students'
# programs need, then Gamebox from the source archive in this folder.
# To upload: zip -r ../autograder.zip .
set -euo pipefail
command -v game-grade >/dev/null && exit
read -ra packages <<<"@PACKAGES@"
if [ ${#packages[@]} -gt 0 ]; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${packages[@]}"
fi
source=$(cd "$(dirname "$0")" && pwd)
cd "$(mktemp -d)"
tar -x -z -f "$source/gamebox.tar.gz" --strip-components 1
scripts/setup
make -j "$(nproc)" install
