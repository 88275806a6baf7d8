#!/usr/bin/env bash
# Reversi: perft and FFO endgames 40 to 44 against Edax, and the built-in players up to gtp-rhino.
# EDAX and RHINO name the peers; Edax finds data/eval.dat in its own folder. PAIRS is how many
# openings expert plays, from both sides, against each of its opponents.
# shellcheck source=scripts/bench/common.bash
source "$(dirname "$0")/common.bash"
need_data
RUNS=${RUNS:-2}
PATH=$PATH:/usr/games

row() {
    printf '%-34s %9s %9s %7s\n' "$@"
}

# race TITLE COMMAND [EDAX'S COMMAND]
race() {
    local ours theirs
    ours=$(seconds "$2")
    if [ -n "$edax" ] && [ $# -gt 2 ]; then
        theirs=$(seconds "$3")
        row "$1" "$ours" "$theirs" "$(ratio "$theirs" "$ours")"
    else
        row "$1" "$ours" - -
    fi
}

# match PLAYER OPPONENT PAIRS: the player's share of the points. A forfeit spoils the figure.
match() {
    reversi-play --new -1 "$1" -2 "$2" -n "$3" --swap --opening 6 -s 1 -j "$(nproc)" -f tsv |
        awk -F '\t' -v player="$1" -v title="$1 - ${2/gtp:*\//}" '
            NR == 1 { next }
            $8 != "normal" { print "a game ended in a fault: " $9 > "/dev/stderr"; exit 1 }
            { points += $7 == "draw" ? 0.5 : $($7 + 1) == player; games++ }
            END { printf "%-34s %9d %8.1f%%\n", title, games, 100 * points / games }'
}

if edax=$(peer EDAX edax); then
    edax=$(printf '%q ' "$edax" -n 1 -eval-file "$(dirname "$edax")/data/eval.dat" -book-file book)
    eval "$edax -l 0" <<<'book save book' >/dev/null # else each run would search for a new one
fi
head -n 5 "$DATA/reversi/ffo-40-59.obf" >endgames.obf

row seconds Gamebox Edax ratio
race 'perft 11' 'reversi-solve --new --perft 11' "$edax -l 0 <<<'perft 11'"
race 'perft 11, without AVX2' 'GAMEBOX_PORTABLE=1 reversi-solve --new --perft 11'
RUNS=1 race 'FFO 40 to 44' 'reversi-solve -q endgames.obf' "$edax -l 60 -solve endgames.obf"
RUNS=1 race 'FFO 40 to 44, -j 2' 'reversi-solve -q -j 2 endgames.obf'

echo
row match games points ''
match beginner random 500
match intermediate beginner 500
match advanced intermediate 200
match expert advanced "${PAIRS:-1}"
if rhino=$(peer RHINO gtp-rhino); then
    match expert "gtp:$rhino -l 4" "${PAIRS:-1}"
fi
