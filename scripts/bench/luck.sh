#!/usr/bin/env bash
# How much the seed moves each example player's grade under the default rubrics, and what it costs.
# SEEDS is the number of seeds. Each takes about three minutes of processor time.
# shellcheck source=scripts/bench/common.bash
source "$(dirname "$0")/common.bash"

for game in reversi mancala dots; do
    echo "luck: $game, ${SEEDS:=5} seeds (targets: deviation 2, and 35 points for no skill)"
    mkdir "$game"
    for name in random greedy "$game" minimax alphabeta mcts; do
        cp "$ROOT/scripts/players/$name.lua" "$game/$name.lua"
    done
    game-grade "$game" --calibrate --seeds "$SEEDS" "$game" | sed 's/^/  /'
done
