#!/usr/bin/env bash
# Lua players: the cost of the sandbox against plain lua5.4, the speed of a search on the game API
# against rules written in Lua, and the cost of a game. Set LUA to name the interpreter.
# shellcheck source=scripts/bench/common.bash
source "$(dirname "$0")/common.bash"
lua=$(peer LUA lua5.4) || exit 0
cp "$ROOT"/scripts/bench/lua/*.lua "$ROOT/scripts/players/random.lua" .
RUNS=${RUNS:-7}

# player STATEMENT: writes a player that does that, and then moves.
player() {
    echo "function move(game) $1; return game:moves()[1] end" >player.lua
}
sandboxed='reversi-play -1 player.lua -m 1 --steps 100000000000 position'
reversi-play --new -1 random -2 random -m 20 -s 1 -f line >position

echo "Seconds in the sandbox, under all limits, and in plain Lua"
printf '%-12s %8s %8s %6s\n' work sandbox plain ratio
for work in loop arithmetic calls tables library strings patterns sorting coroutines reversi; do
    statement="require('work').$work()"
    player "$statement"
    read -r ours plain < <(seconds "$sandboxed 2>/dev/null" "$lua -e \"$statement\"")
    printf '%-12s %8s %8s %6s\n' "$work" "$ours" "$plain" "$(ratio "$ours" "$plain")"
done

echo
echo "Alpha-beta in Reversi, 7 moves deep"
on_lua_rules="require('search')(require('rules')('$(cat position)'), 7)"
found=$("$lua" -e "$on_lua_rules")
player "require('search')(game, 7)"
[ "$($sandboxed 2>&1 >/dev/null)" = "$found" ] || {
    echo "the two searches disagree" >&2
    exit 1
}
mv player.lua on-api.lua
player "$on_lua_rules"
read -r api inside plain < <(seconds "${sandboxed/player.lua/on-api.lua} 2>/dev/null" \
    "$sandboxed 2>/dev/null" "$lua -e \"$on_lua_rules\"")
printf '%-24s %18s %12s\n' rules 'positions a second' 'API is faster'
for row in "game API:$api" "Lua, in the sandbox:$inside" "Lua, in plain Lua:$plain"; do
    printf '%-24s %18.0f %12s\n' "${row%:*}" "$(ratio "${found%$'\t'*}" "${row#*:}")" \
        "$(ratio "${row#*:}" "$api")"
done

echo
echo "Milliseconds for a game of Reversi, random.lua against random, each in a new sandbox"
for jobs in 1 2; do
    echo "-j $jobs: $(seconds "reversi-play --new -1 random.lua -2 random -n 1000 -j $jobs")"
done

echo
echo "MCTS from the opening: seconds for the same playouts with game:playout(), and with playouts in Lua"
printf '%-12s %10s %10s %6s\n' game playout 'in Lua' ratio
cp "$ROOT/scripts/players/mcts.lua" .
for game in reversi dots mancala; do
    moves="$game-play --new -2 random -m 20 -n 4 -s 1 --steps 100000000000"
    read -r ours plain < <(seconds "$moves -1 mcts.lua:playouts=400" "$moves -1 mcts-in-lua.lua:playouts=400")
    printf '%-12s %10s %10s %6s\n' "$game" "$ours" "$plain" "$(ratio "$plain" "$ours")"
done

echo
echo "The temporal-difference learner: seconds to train, and its points against beginner"
cp "$ROOT"/scripts/players/td/*.lua .
export LUA_CPATH="$BUILD/lib/lua/5.4/?.so"
RUNS=1 seconds "($lua train.lua >weights.lua)"
game-match reversi player.lua beginner -n 200 -s 1 -q
