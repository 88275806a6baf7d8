#!/usr/bin/env bash
# Mancala: the opening proved from a cold start, beside Irving's solver, and the built-in players.
# KALAH and KALAH_GENERATOR name that solver's kalah-s and generator. RELEASE names the folder of
# release 1.0.0's tools, and LONG=1 adds Kalah(6,5) to that comparison.
# shellcheck source=common.bash
. "$(dirname "$0")/common.bash"
RUNS=${RUNS:-1}

ours=$(seconds "megabytes mancala-solve --new >memory")
echo "mancala opening: $ours s, $(cat memory) MB"
if kalah=$(peer KALAH kalah-s) && generator=$(peer KALAH_GENERATOR generator); then
    tables=${KALAH_PEBBLES:-16}
    theirs=$(seconds "rm -f endgame.dat; printf '4\nc $tables\nq\n' | $generator; $kalah -t 24 -e $tables s 4")
    echo "Irving's solver, with its tables: $theirs s; ours is $(ratio "$theirs" "$ours") times as fast"
fi

# beside_release OPTION...: both must write the same value and move.
beside_release() {
    local ours theirs
    read -r ours theirs < <(CLOCK=cpu seconds "mancala-solve -q $* >ours" "'$RELEASE/mancala-solve' -q $* >theirs")
    cmp ours theirs
    echo "mancala-solve $*: $ours s, release 1.0.0 $theirs s: $(ratio "$theirs" "$ours") times as fast"
}

if [ -n "${RELEASE:-}" ]; then
    beside_release --new
    beside_release --new --capture nonempty
    [ -z "${LONG:-}" ] || beside_release --new --pebbles 5 --table 5600
fi
read -r one two < <(seconds "mancala-solve -q --new -j 1" "mancala-solve -q --new -j 2")
echo "mancala opening: -j 2 is $(ratio "$one" "$two") times -j 1"

lower=random
for level in beginner intermediate advanced expert; do
    if [ $level = expert ]; then pairs=${EXPERT_PAIRS:-5}; else pairs=500; fi
    mancala-play --new -1 $level -2 $lower -n "$pairs" --opening 2 --swap -s 1 -j "$(nproc)" |
        game-report -f csv |
        awk -F , -v level=$level -v lower=$lower \
            '$2 == level { print "mancala " level " against " lower ": " $8 "% of " $3 " games" }'
    lower=$level
done
