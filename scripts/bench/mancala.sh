#!/usr/bin/env bash
# Mancala: the opening proved from a cold start, beside Irving's solver, and the built-in players.
# KALAH and KALAH_GENERATOR name that solver's kalah-s and generator.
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

lower=random
for level in beginner intermediate advanced expert; do
    if [ $level = expert ]; then pairs=${EXPERT_PAIRS:-5}; else pairs=500; fi
    mancala-play --new -1 $level -2 $lower -n "$pairs" --opening 2 --swap -s 1 -j "$(nproc)" |
        game-report -f csv |
        awk -F , -v level=$level -v lower=$lower \
            '$2 == level { print "mancala " level " against " lower ": " $8 "% of " $3 " games" }'
    lower=$level
done
