#!/usr/bin/env bash
# A class of 100 Python programs on mancala-rules, confined, beside bare starts of Python.
# shellcheck source=scripts/bench/common.bash
source "$(dirname "$0")/common.bash"
RUNS=${RUNS:-3}

bwrap --unshare-all --ro-bind / / true || {
    echo "skipped: bubblewrap does not work here" >&2
    exit 0
}
mkdir class
for ((i = 1; i <= 100; i++)); do
    { cat "$ROOT/scripts/assignments/mancala-rules/reference.py" && echo "# student $i"; } >"class/$i.py"
done

grade="game-grade mancala-rules class --run 'python3 {}' -j 2 -o grades.json"
wall=$(seconds "$grade")
jq -e '[.students[] | select(.score == 100)] | length == 100' grades.json >/dev/null
starts=$(jq '.size * (.tests | length)' grades.json)
read -r cpu bare < <(CLOCK=cpu seconds "$grade" \
    "for ((i = 0; i < starts; i++)); do /usr/bin/python3 class/1.py </dev/null; done")

echo "programs: 100 Python students on mancala-rules, confined"
echo "  -j 2: $wall s (target: 60 s)"
echo "  CPU time: $cpu s, $(ratio "$cpu" "$bare") times that of starting the program $starts times"
