#!/usr/bin/env bash
# Grades a class in shards with GNU parallel, and writes the merged results as JSON.
#
#   parallel.sh SHARDS GAME [OPTION...] SUBMISSION... > grades.json
#   game-grade --merge grades.json -f csv --html pages
#
# To use other machines, which need the same Gamebox and Lua and the same files at the same paths:
#   PARALLEL='--sshloginfile hosts --workdir .' parallel.sh ...
set -euo pipefail
shards=${1:?usage: parallel.sh SHARDS GAME [OPTION...] SUBMISSION...}
shift
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# Each shard's JSON comes back over parallel's own connection. Status 2 may mean only that a row is
# ungraded; the merge distinguishes that from a failed shard. The @SHARD@ placeholder stops
# parallel from replacing any {} in --run.
seq "$shards" | parallel --quote -I @SHARD@ --results "$folder/@SHARD@.out" \
    game-grade --jobs 1 --shard "@SHARD@/$shards" -f json "$@" >/dev/null || true
awk '!seen[$0]++' "$folder"/*.err >&2 # every shard reports the same bad rubric or roster
game-grade --merge -f json "$folder"/*.out
