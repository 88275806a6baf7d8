#!/usr/bin/env bash
# Dots: the solver against brute force, and the built-in players. Operands choose among the parts, which
# are named below. PAIRS is how many openings expert plays, from both sides, on each board; on 25x25 it
# plays a fifth as many.
# RELEASE names the folder of release 1.0.0's tools, and LONG=1 adds the empty 5x5 to that comparison.
# QDAB is the port of a QDab server on 127.0.0.1. It thinks by the clock, so it needs an idle core.
# shellcheck source=scripts/bench/common.bash
source "$(dirname "$0")/common.bash"
RUNS=${RUNS:-3}
PAIRS=${PAIRS:-2}

# spread TITLE FILE: the median and the longest time to prove one of the file's positions.
spread() {
    local position
    while read -r position; do
        RUNS=1 seconds "dots-solve -q <<<'$position'"
    done <"$2" | sort -n | awk -v title="$1" '
        { times[NR] = $1 }
        END { printf "%-36s %7.3f s median, %.3f s most\n", title, times[int((NR + 1) / 2)], times[NR] }'
}

# match PLAYER OPPONENT SIZE PAIRS [JOBS]: the player's wins and points, and the processor time of a game.
match() {
    local time
    time=$(RUNS=1 CLOCK=cpu seconds \
        "dots-play -z $3 -1 $1 -2 $2 -n $4 --swap --opening 2 -s 1 -j ${5:-$(nproc)} -f tsv -o games")
    awk -F '\t' -v player="$1" -v title="$1 - $2, $3" -v time="$time" '
        NR > 1 { games++; draws += $7 == "draw"; wins += $7 != "draw" && $($7 + 1) == player }
        END { printf "%-36s %7d %7.1f%% %7.1f%% %8.3f\n", title, games, 100 * wins / games,
                     100 * (wins + draws / 2) / games, time / games }' games
}

# beside_release TITLE OPTION...: both must write the same values and moves.
beside_release() {
    local title=$1 ours theirs
    shift
    read -r ours theirs < <(RUNS=1 CLOCK=cpu seconds \
        "dots-solve -q $* >ours" "'$RELEASE/dots-solve' -q $* >theirs")
    cmp ours theirs
    printf '%-36s %7.3f s, release 1.0.0 %.3f s: %s times as fast\n' "$title" "$ours" "$theirs" \
        "$(ratio "$theirs" "$ours")"
}

heading() {
    printf '%-36s %7s %8s %8s %8s\n' match games wins points s/game
}

proofs() {
    local brute=$BUILD/scripts/bench/dots-brute ours theirs
    [ "$("$brute")" = "$(dots-solve -z 4 | cut -f 2)" ]
    ours=$(seconds 'dots-solve -q -z 4')
    theirs=$(seconds "$(printf %q "$brute")")
    printf '%-36s %7.3f s, brute force %.3f s: %s times as fast\n' 'empty 4x4' "$ours" "$theirs" \
        "$(ratio "$theirs" "$ours")"
    dots-play -z 5 -1 beginner -2 beginner -m 10 -n 15 -s 1 -f line >middles
    spread '5x5 after 10 safe lines' middles
    dots-play -z 25 -1 intermediate -2 intermediate -m 800 -n 15 -s 1 -f line >endgames
    spread '25x25 after 800 lines' endgames
    if [ -n "${RELEASE:-}" ]; then
        dots-play -z 5 -1 beginner -2 beginner -m 6 -n 5 -s 1 -f line | tail -n 4 >openings
        beside_release '5x5 after 10 safe lines' middles
        beside_release '5x5 after 6 safe lines' openings
        [ -z "${LONG:-}" ] || beside_release 'empty 5x5' -z 5 --table 3800
    fi
}

kept() {
    "$BUILD/scripts/bench/dots-kept" 5 8 100
    "$BUILD/scripts/bench/dots-kept" 6 18 50
}

levels() {
    local size
    heading
    for size in 5x5 6x6 10x10; do
        match beginner random $size 200
        match intermediate beginner $size 100
        match advanced beginner $size 100
        match advanced intermediate $size 100
        match expert advanced $size "$PAIRS"
    done
    match beginner random 25x25 50
    match intermediate beginner 25x25 25
    match advanced beginner 25x25 50
    match advanced intermediate 25x25 15
    match expert advanced 25x25 $(((PAIRS + 4) / 5))
}

strength() {
    [ -n "${QDAB:-}" ] || return 0
    heading
    printf 'exec %q %q 3\n' "$ROOT/scripts/bench/dots-qdab.py" "$QDAB" >qdab
    chmod +x qdab
    match expert exec:./qdab 6x6 "$PAIRS" 1
    # A game that the adapter forfeits says nothing about QDab.
    if grep -Ew 'error|illegal|timeout' games >&2; then exit 1; fi
}

run_parts 'proofs kept levels strength' "$@"
