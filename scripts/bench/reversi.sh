#!/usr/bin/env bash
# Reversi: perft against Edax, the FFO endgames against Zebra and on two threads, the levels against
# each other, and expert against NTest. Operands choose among these parts, which are named below.
# EDAX, ZEBRA (scrzebra) and NTEST name the peers, each where it was built, beside its own data.
# PAIRS is how many openings expert plays, from both sides, against each opponent; SEED picks them.
# shellcheck source=scripts/bench/common.bash
source "$(dirname "$0")/common.bash"
need_data
RUNS=${RUNS:-2} PAIRS=${PAIRS:-1}

row() {
    printf '%-34s %9s %9s %7s\n' "$@"
}

perft() {
    local edax ours theirs
    row seconds Gamebox Edax ratio
    if edax=$(peer EDAX edax); then
        edax=$(printf '%q ' "$edax" -n 1 -eval-file "$(dirname "$edax")/data/eval.dat" -book-file book)
        eval "$edax -l 0" <<<'book save book' >/dev/null # else each run would search for a new one
        read -r ours theirs < <(seconds 'reversi-solve --new --perft 11' "$edax -l 0 <<<'perft 11'")
        row 'perft 11' "$ours" "$theirs" "$(ratio "$theirs" "$ours")"
    else
        row 'perft 11' "$(seconds 'reversi-solve --new --perft 11')" - -
    fi
    row 'perft 11, without AVX2' "$(seconds 'GAMEBOX_PORTABLE=1 reversi-solve --new --perft 11')" - -
}

# ffo FIRST LAST: those endgames, with their published scores.
ffo() {
    sed -n "$(($1 - 39)),$(($2 - 39))p" "$DATA/reversi/ffo-40-59.obf"
}

# check SOLVER FILE: fails unless the values on stdin are the scores published in the file.
check() {
    diff - <(awk -F '[:;]' '{ print $3 + 0 }' "$2") >&2 || {
        echo "$1 gave a wrong value" >&2
        return 1
    }
}

endgames() {
    local zebra number ours theirs commands=('reversi-solve -q endgame.obf >ours')
    if zebra=$(peer ZEBRA scrzebra); then
        ln -s "$(dirname "$zebra")/coeffs2.bin" .
        commands+=("$(printf %q "$zebra") -n 1 -h 22 -b 0 -script endgame.scr theirs")
    fi
    row seconds Gamebox Zebra ratio
    for number in {40..44}; do
        ffo "$number" "$number" | tee endgame.obf | cut -d ';' -f 1 >endgame.scr
        read -r ours theirs < <(seconds "${commands[@]}")
        cut -f 2 ours | check Gamebox endgame.obf
        if [ -n "$theirs" ]; then # Zebra writes Black's discs, a dash, and White's
            awk -v mover="$(cut -c 66 endgame.scr)" '{ print mover == "X" ? $1 - $3 : $3 - $1 }' theirs |
                check Zebra endgame.obf
        fi
        echo "$number $ours $theirs"
    done | awk '
        function row(title, ours, theirs) {
            printf "%-34s %9.2f", "FFO " title, ours
            print theirs ? sprintf(" %9.2f %7.2f", theirs, theirs / ours) : ""
        }
        { row($1, $2, $3); ours += $2; theirs += $3 }
        END { row("40 to 44", ours, theirs) }'
}

threads() {
    local one two
    ffo 45 49 >endgames.obf
    read -r one two < <(RUNS=1 CLOCK=wall seconds 'reversi-solve -q endgames.obf >one' \
        'reversi-solve -q -j 2 endgames.obf >two')
    cmp one two
    cut -f 2 one | check Gamebox endgames.obf
    row seconds '-j 2' '-j 1' ratio
    row 'FFO 45 to 49' "$two" "$one" "$(ratio "$one" "$two")"
}

# match TITLE PLAYER OPPONENT PAIRS: the player's share of the points, and its standard error over
# the pairs of games. A forfeit spoils the figure.
match() {
    reversi-play --new -1 "$2" -2 "$3" -n "$4" --swap --opening 6 -s "${SEED:-1}" -f tsv |
        awk -F '\t' -v title="$1" -v player="$2" '
            NR == 1 { next }
            $8 != "normal" { print "a game ended in a fault: " $9 > "/dev/stderr"; exit 1 }
            { share += ($7 == "draw" ? 0.5 : $($7 + 1) == player) / 2 }
            NR % 2 { sum += share; squares += share ^ 2; pairs++; share = 0 }
            END {
                error = pairs > 1 ? sqrt((squares - sum ^ 2 / pairs) / (pairs - 1) / pairs) : 0.5
                printf "%-34s %9d %8.1f%% %6.1f%%\n", title, 2 * pairs, 100 * sum / pairs, 100 * error
            }'
}

levels() {
    row match games points error
    match 'beginner - random' beginner random 500
    match 'intermediate - beginner' intermediate beginner 500
    match 'advanced - intermediate' advanced intermediate 200
    match 'expert - advanced' expert advanced "$PAIRS"
}

# NTest tests itself for some seconds when it starts, so one process serves the whole match, through
# two named pipes. Only its searches are counted, as it reports them; all of our process is.
strength() {
    local ntest sources ours theirs TIMEFORMAT='%3U %3S'
    ntest=$(peer NTEST ntest) || return 0
    sources=$(dirname "$ntest")/../src
    mkdir resource
    ln -s "$sources"/resource/solver12.txt "$sources"/resource/resource/* resource
    ln -s "$sources/coefficients" "$sources/TestGames.ggf" .
    printf '%s\n' '2048 2.4' 'JA s18 0 0 0 0 0 0 0 0'{,} >parameters.txt # no book and no contempt
    mkfifo to-ntest from-ntest
    "$ntest" x <to-ntest >from-ntest 2>ntest.log &
    exec 5>to-ntest 6<from-ntest
    printf '%s\n' 'set depth 18' go >&5 # the first search allocates its table
    grep -q '^===' <&6

    row match games points error
    { time match 'expert - NTest at depth 18' expert "exec:bash '$ROOT/scripts/bench/ntest-player.bash'" \
        "$PAIRS" 2>&3; } 3>&2 2>our-seconds
    exec 5>&- 6<&-
    ours=$(awk -v pairs="$PAIRS" '{ printf "%.2f", ($1 + $2) / pairs / 2 }' our-seconds)
    theirs=$(awk -v pairs="$PAIRS" '{ sum += $1 } END { printf "%.2f", sum / pairs / 2 }' ntest-seconds)
    row 'processor seconds' Gamebox NTest ratio
    row 'a game' "$ours" "$theirs" "$(ratio "$theirs" "$ours")"
}

run_parts 'perft endgames threads levels strength' "$@"
