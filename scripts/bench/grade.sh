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
read -r plain paged < <(CLOCK=cpu seconds "$grade class30 -j 1 -o one.csv" \
    "$grade class30 -j 1 -o two.csv --html pages")
echo "  --html, 30 students and $(cat pages/*.html | grep -c 'cost most:') analysed losses: $paged s," \
    "$(ratio "$paged" "$plain") times the time without"
sed -i 's/games = 20/games = 2/' rubric.lua
for size in 30 300 3000; do
    echo "  peak memory, $size students of 2 games: $(megabytes game-grade reversi -r rubric.lua -f json -j 2 "class$size") MB"
done

# A Gradescope export, whose metadata has 2 KB of autograder output for each student.
for size in 300 3000; do
    for ((i = 1; i <= size; i++)); do
        printf 'submission_%d:\n  :submitters:\n  - :name: Student %d\n    :sid: %d\n' "$i" "$i" "$i"
        printf '  :results:\n    output: %02000d\n' 0
    done >"class$size/submission_metadata.yml"
    tar -c -z -f "export$size.tgz" --transform 's,/\([0-9]*\).lua,/submission_\1/player.lua,' "class$size"
done
list='game-grade reversi -r rubric.lua --list -f csv'
read -r small large tar < <(CLOCK=cpu seconds "$list export300.tgz" "$list export3000.tgz -o list.csv" \
    'tar -x -O -f export3000.tgz')
[ "$(grep -c '^Student .*,player,' list.csv)" = 3000 ]
echo "  --list of a Gradescope export of 3,000: $large s, $(ratio "$large" "$small") times that of 300," \
    "and $(ratio "$large" "$tar") times tar's time to unpack it"
