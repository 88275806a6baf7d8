#!/usr/bin/env bash
# Times the maze tools, beside Walter Pullen's Daedalus (on PATH, or named by DAEDALUS).
# Daedalus assumes a 32-bit long: built as it comes on 64-bit Linux it draws wrong mazes, so each of
# its mazes is checked before its time is trusted.
# shellcheck source=scripts/bench/common.bash
source "$(dirname "$0")/common.bash"
RUNS=${RUNS:-3}

side=2000
daedalus=$(peer DAEDALUS daedalus) || daedalus=

is_perfect() {
    maze-check --perfect "$1" | grep -x "cells: $((side * side))" >/dev/null
}

rate() {
    ratio $((side * side / 1000000)) "$1"
}

# compare ALGORITHM [DAEDALUS'S NAME FOR IT]. Daedalus is timed writing the same text, and again
# writing its packed bitmap, which is an eighth of the size.
compare() {
    local command="maze-gen -s 1 -a $1 $side -o ours.txt" ours memory text bitmap
    ours=$(seconds "$command")
    memory=$(megabytes maze-gen -s 1 -a "$1" $side -o ours.txt)
    is_perfect ours.txt
    printf '%-14s %8s %6s' "$1" "$(rate "$ours")" "$memory"
    if [ -n "$daedalus" ] && [ -n "${2:-}" ]; then
        command="'$daedalus' fRndOld 0 Size $((2 * side + 2)) $((2 * side + 2)) 0 1 $2"
        text=$(seconds "$command SaveText \"'theirs.txt'\"")
        if is_perfect theirs.txt; then
            bitmap=$(seconds "$command SaveBitmap \"'theirs.bmp'\"")
            printf ' %15s %6s %17s %6s' "$(rate "$text")" "$(ratio "$text" "$ours")" \
                "$(rate "$bitmap")" "$(ratio "$bitmap" "$ours")"
        else
            printf '  Daedalus drew a wrong maze'
        fi
    fi
    echo
}

echo "Making ${side}x$side cells and writing the file, in millions of cells a second"
printf '%-14s %8s %6s %15s %6s %17s %6s\n' algorithm maze-gen MB 'Daedalus, text' ratio \
    'Daedalus, bitmap' ratio
compare recurse Recursive
compare union-find Kruskal
compare prim Prim
compare hunt-and-kill Perfect
compare eller Eller
compare sidewinder Sidewinder
compare binary-tree Binary
compare division Division

echo
echo "Large mazes, output thrown away"
for run in 'recurse 10000' 'sidewinder 31623'; do
    read -r algorithm size <<<"$run"
    time=$(RUNS=1 seconds "megabytes maze-gen -s 1 -a $algorithm $size >memory")
    printf '%-14s %11s %6s s %6s MB\n' "$algorithm" "${size}x$size" "$time" "$(<memory)"
done

# A search stops at the end, so the work varies with the maze. Ten small ones even that out.
echo
echo "Seconds for ${side}x$side cells, for a tenth of the cells (the mean of 10), and their ratio"
for algorithm in recurse union-find; do
    maze-gen -s 1 -a $algorithm $side -o large.txt
    maze-gen -s 1 -a $algorithm 632x633 -n 10 -o 'small-%d.txt'
    for tool in maze-solve maze-check; do
        large=$(seconds "$tool large.txt -o out.txt")
        small=$(seconds "for n in {1..10}; do $tool small-\$n.txt -o out.txt; done")
        awk -v name="$tool, $algorithm" -v large="$large" -v small="$small" \
            'BEGIN { printf "%-24s %6.3f %6.3f %6.1f\n", name, large, small / 10, large * 10 / small }'
    done
done
