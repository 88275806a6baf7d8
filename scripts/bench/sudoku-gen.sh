#!/usr/bin/env bash
# How fast sudoku-gen is beside qqwing (on PATH, or QQWING), and how well sudoku-rate agrees with
# the public ratings.
# shellcheck source=scripts/bench/common.bash
source "$(dirname "$0")/common.bash"
RUNS=${RUNS:-3}

# per_second COUNT COMMAND
per_second() {
    local time
    time=$(seconds "$2")
    awk -v count="$1" -v time="$time" 'BEGIN { printf "%.0f\n", count / time }'
}

# race NAME OUR_COUNT OUR_OPTIONS PEER_COUNT PEER_OPTIONS
race() {
    local ours theirs=- times=-
    ours=$(per_second "$2" "sudoku-gen -s 1 -n $2 $3")
    if [ -n "$qqwing" ]; then
        theirs=$(per_second "$4" "$qqwing --generate $4 --one-line $5")
        times=$(ratio "$ours" "$theirs")
    fi
    printf '%-28s %10s %8s %8s\n' "$1" "$ours" "$theirs" "$times"
}

qqwing=$(peer QQWING qqwing) || qqwing=
printf '%-28s %10s %8s %8s\n' 'puzzles a second' sudoku-gen qqwing times
race 'any level' 8000 '' 300 ''
race '3.2 and up; qqwing expert' 2000 '--rating 3.2-' 150 '--difficulty expert'
echo "-j 2, times -j 1: $(ratio "$(CLOCK=wall seconds 'sudoku-gen -s 1 -n 8000')" \
    "$(CLOCK=wall seconds 'sudoku-gen -s 1 -n 8000 -j 2')")"

need_data
rated=$DATA/sudoku/rated.txt
RUNS=1
echo "sudoku-rate, puzzles a second: $(per_second "$(wc -l <"$rated")" "sudoku-rate -o ours '$rated'")"
paste ours "$rated" | cut -f 2,6 >pairs
echo "rank correlation: $(awk -f "$ROOT/scripts/bench/rank-correlation.awk" pairs)"
awk '
    { near = ($1 - $2) ^ 2 < 0.041; all_near += near; equal += $1 == $2 }
    $2 <= 4.4 { low++; low_near += near }
    $2 <= 7.0 { fair++; finished += $1 !~ />/ }
    END {
        printf "equal: %.1f%%; within 0.2: %.1f%%\n", 100 * equal / NR, 100 * all_near / NR
        printf "up to 4.4, within 0.2: %d of %d\n", low_near, low
        printf "up to 7.0, finished by rules: %d of %d\n", finished, fair
    }' pairs
