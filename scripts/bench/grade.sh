#!/usr/bin/env bash
# A class of 300 random Reversi players, 20 games each: its time, its gain from -j 2, its memory.
# shellcheck source=scripts/bench/common.bash
source "$(dirname "$0")/common.bash"
RUNS=${RUNS:-3}

echo 'return { tests = { { name = "random", points = 20, opponent = "random", games = 20 } } }' >rubric.lua
player=$(<"$ROOT/scripts/players/random.lua")
for size in 30 300 3000; do
    mkdir "class$size"
    for ((i = 1; i <= size; i++)); do
        printf '%s\n-- student %d\n' "$player" "$i" >"class$size/$i.lua"
    done
done

grade='game-grade reversi -r rubric.lua -f csv'
read -r one two < <(seconds "$grade class300 -j 1 -o one.csv" "$grade class300 -j 2 -o two.csv")
cmp one.csv two.csv
[ "$(grep -c ',20,ok,' two.csv)" = 300 ]

echo "grade: 300 random Reversi players, 20 games each against random"
echo "  -j 1: $one s"
echo "  -j 2: $two s, $(ratio "$one" "$two") times as fast (targets: 15 s, 1.8 times)"
sed -i 's/games = 20/games = 2/' rubric.lua
for size in 30 300 3000; do
    echo "  peak memory, $size students of 2 games: $(megabytes game-grade reversi -r rubric.lua -f json -j 2 "class$size") MB"
done
