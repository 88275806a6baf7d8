#!/usr/bin/env bats
# The Lua API of gamebox-lua(7), and the example players.
load ../common
load lua

@test "lua: moves are strings in a fixed order, or integers where their names are digits" {
    run -0 says reversi 'print(table.concat(game:moves(), " "))' --new
    [ "$output" = "d3 c4 f5 e6" ]
    run -0 says mancala 'print(#game:moves(), math.type(first), first)' --new
    [ "$output" = "6 integer 1" ]
    run -0 says craps 'print(#game:moves(), math.type(first), first)' --new --max-bet 5
    [ "$output" = "6 integer 0" ]
}

@test "lua: 3, 3.0 and \"3\" are one move, as are d3 and D3" {
    for move in 3 3.0 '"3"'; do
        echo "function move(game) game:play($move) return $move end" >p.lua
        [ "$(mancala-play --new -1 p.lua -m 1 | field moves)" = 3 ]
    done
    [ "$(first_move 'return function(game) game:play("D3") return "D3" end' | field moves)" = d3 ]
}

@test "lua: play, undo and copy work on the player's own game" {
    run -0 says reversi 'local key, copy = game:key(), game:copy()
        game:play("d3"); print(game:turn(), game:score(1), game:score(2), game:key() == key)
        print(copy:turn(), copy:score(1), game:at(4, 3), copy:at(4, 3), game:board()[3][4])
        game:undo(); print(game:key() == key, game:over(), game:winner(), (pcall(game.undo, game)))' --new
    [ "$output" = $'2 4 1 false\n1 2 1 0 1\ntrue false nil false' ]
}

@test "lua: a side that must pass has the one move pass, and a finished game has none" {
    echo "OX$(printf -- '-%.0s' {1..62}) O" >position
    run -0 says reversi 'game:play("c1"); print(game:over(), game:winner(), #game:moves())' position -2 p.lua
    [ "$output" = "true 2 0" ]
    echo "OX------OX$(printf -- '-%.0s' {1..54}) O" >position
    run -0 says reversi 'game:play("c1"); print(table.concat(game:moves()), game:turn())' position -2 p.lua
    [ "$output" = "pass 1" ]
}

@test "lua: each game shows its board" {
    run -0 says mancala 'game:play(3); print(table.concat(game:board()[1], ","), game:pit(1, 7), game:turn())' --new
    [ "$output" = "4,4,0,5,5,5,1 1 1" ]
    run -0 says dots 'game:play("b1-a1"); local seen = game:board()
        print(seen.horizontal[1][1], seen.vertical[1][1], game:sides(1, 1), game:owner(1, 1), game:size())' -z 4x3
    [ "$output" = "true false 1 0 4 3" ]
    run -0 says craps 'local seen = game:board(); print(seen.bankroll, seen.max_bet, seen.round)' --new
    [ "$output" = "100 100 1" ]
    run -0 says war 'local seen = game:board(); print(seen.counts[1] + seen.counts[2] + #seen.won)' --new -2 p.lua
    [ "$output" = 52 ]
    run -0 says reversi 'print(game)' --new
    [ "$output" = "$(reversi-play --new -m 0 -f board)" ]
}

@test "lua: a copy rolls its own dice, which reveal nothing about the real dice" {
    cat >p.lua <<'END'
function move(game)
  game:play(1)
  assert(game:turn() == 1 or game:over())
  local won = game:score(1)
  game:undo()
  return won > game:score(1) and 100 or 1
end
END
    craps-play --new -1 p.lua --bankroll 100000 --rounds 1000 -s 1 >peeked
    read -r bankroll _ < <(field score <peeked)
    [ "$bankroll" -lt 110000 ] # knowing the dice would win about 49,000
    craps-play --new --bankroll 100000 --rounds 1000 -s 1 >plain
    [ "$(field moves <peeked | grep -o '.+.')" = "$(field moves <plain | grep -o '.+.')" ]
}

@test "lua: globals last for one game, and options are numbers, booleans or strings" {
    echo 'print(options.depth + 1, math.type(options.depth), options.fast, options.name, count)
        function move(game) count = (count or 0) + 1; print(count); return game:moves()[1] end' >p.lua
    run -0 --separate-stderr reversi-play --new -1 p.lua:depth=3,fast=false,name=a=b -m 3 -n 2
    one=$'4\tinteger\tfalse\ta=b\tnil\n1\n2'
    # shellcheck disable=SC2154 # set by run
    [ "$stderr" = "$one"$'\n'"$one" ]
    run -2 reversi-play --new -1 p.lua:depth
    [[ $output == *"'depth' is not an option: write key=value"* ]]
}

@test "lua: the budget falls from 1 to 0, and os.clock follows the steps" {
    run -0 says reversi 'local start = game:budget(); while game:budget() > 0.5 do end
        print(("%.2f %.2f"):format(start, os.clock()))' --new --steps 2000000
    [ "$output" = "1.00 0.10" ]
}

@test "lua: ordinary Lua and its patterns print what plain Lua prints" {
    need_program lua5.4
    for name in ordinary patterns; do
        lua5.4 "$ROOT/tests/lua/$name.lua" >expected
        first_move "$(cat "$ROOT/tests/lua/$name.lua"; echo 'return function() return "d3" end')" \
            --steps 1000000000 2>printed
        diff expected printed
    done
}

@test "lua: require finds files beside the player, and nothing else" {
    mkdir -p student/ai
    echo 'return { best = require("ai.pick"), name = ... }' >student/util.lua
    echo 'loads = (loads or 0) + 1; return "c4"' >student/ai/pick.lua
    echo 'return "secret"' >secret.lua
    ln -s ../secret.lua student/link.lua
    ln -s .. student/up
    cat >student/p.lua <<END
for _, name in ipairs({ "../secret", "..secret", "$PWD/secret", "link", "up.secret", "secret", "" }) do
  assert(not pcall(require, name), name)
end
assert(require("util").name == "util" and require("ai.pick") == "c4" and loads == 1)
function move() return require("util").best end
END
    run -0 reversi-play --new -1 student/p.lua -m 1
    [ "$(field moves <<<"$output")" = c4 ]
}

@test "lua: require knows init.lua, package.preload and additions to package.path" {
    mkdir ai lib
    echo 'return "init"' >ai/init.lua
    echo 'return "lib"' >lib/util.lua
    run -0 says reversi 'package.preload.made = function(name) return name end
        assert(not pcall(require, "util"))
        local folder = debug.getinfo(1, "S").source:match("^@(.*/)")
        package.path = package.path .. ";../?.lua;" .. folder .. "lib" .. package.config:sub(1, 1) .. "?.lua"
        package.cpath = package.cpath .. ";?.so"
        print(require("ai"), require("made"), require("util"), (pcall(require, "absent")))' --new
    [ "$output" = "init made lib false" ]
}

@test "lua: debug.getinfo gives names and lines, but no function of the host" {
    run -0 says reversi 'local function inner()
            local info = debug.getinfo(1)
            print(info.name, info.currentline, info.func == inner, debug.getinfo(2, "l").currentline)
        end
        inner()
        print(debug.getinfo(2).what, debug.getinfo(2).func, debug.getinfo(9), debug.sethook)' --new
    [ "$output" = $'inner 2 true 5\nC nil nil nil' ]
}

@test "lua: a name from Lua 5.1 gets its replacement" {
    while IFS='|' read -r source hint; do
        run -1 first_move "$source"
        [[ $output == *"Lua 5.4 has no $hint"* ]] || { echo "$output"; false; }
    done <<'END'
unpack({})|unpack; use table.unpack
local unpack = unpack; function move() unpack({}) end|unpack; use table.unpack
table.getn({})|getn; use #list
loadstring("")|loadstring; use load
bit.band(1, 2)|bit; use the operators
require("bit")|bit; use the operators
END
}

@test "lua: an error names the file, the line and the callers" {
    printf 'local function helper(t)\n  return t.missing.field\nend\nreturn helper\n' >util.lua
    run -1 first_move $'local helper = require("util")\nfunction move(game)\n  return (helper({}))\nend'
    [[ $output == *"detail: util.lua:2: attempt to index a nil value (field 'missing')"* ]]
    [[ $output == *"called from p.lua:3"* ]]
    while IFS='|' read -r source cause; do
        run -1 first_move $'\n'"$source"
        [[ $output == *"end: error"*"detail: p.lua$cause"* ]] || { echo "$output"; false; }
    done <<'END'
function move(game) return game.moves()[1] end|:2: call a method with a colon, as in game:moves(...)
function move(game) game:play("a1") end|:2: game:play was given 'a1', which is not a legal move; legal: d3 c4 f5 e6
function move(game) game:score(0) end|:2: bad argument #1 to 'score' (the players are 1 and 2)
function move(game) game:at(9, 1) end|:2: game:at:
function move(game) error({}) end|:2: an error was raised with a table as its message
function move(game) error("bare", 0) end|:2: bare
function move(game) return = end|:2: unexpected symbol near '='
function move(game) return “d3” end|:2: unexpected symbol near '<\226>': the line has curly quotes
function move(game) return "d3” end|:2: unfinished string near '"d3” end': the line has curly quotes
local function move(game) end|: there is no function 'move'
function move(game) if 1 != 2 then end end|:2: 'then' expected near '!': Lua has ~= for !=
function move(game) if a && b then end end|:2: unexpected symbol near '&': Lua has 'and' for &&
function move(game) if a = b then end end|:2: 'then' expected near '=': compare with ==
function move(game) a += 1 end|:2: syntax error near '+': Lua has no +=
function move(game) a -= 1 end|:2: syntax error near '-': Lua has no -=
function move(game) for _, m in game:moves() do end end|:2: attempt to call a table value (for iterator 'for iterator'): loop over ipairs(list)
function move(game) return game.moves[1] end|:2: attempt to index a function value (field 'moves'): write game:moves()
function move(game) return game.board[1] end|:2: attempt to index a function value (field 'board'): write game:board()
# my player|:2: unexpected symbol near '#': a comment starts with --
// my player|:2: unexpected symbol near '//': a comment starts with --
END
    run -1 first_move $'return \x93d3\x94' # in Windows-1252
    [[ $output == *"the line has curly quotes"* ]]
    run -1 first_move $'return 3 \x96 1'
    [[ $output == *"the line has a long dash"* ]]
    run -1 first_move 'return a || b'
    [[ $output == *"unexpected symbol near '|': Lua has 'or' for ||"* ]]
}

@test "lua: a misspelt method of the game or the maze gets a list of the real methods" {
    run -1 first_move 'function move(game) return game:pit(1, 2) end' -q
    [ "$(field detail <<<"$output")" = "p.lua:1: attempt to call a nil value (method 'pit'): choose at, board, budget, copy, history, key, mobility, moves, note, over, play, playout, score, steps, turn, undo or winner" ]
    run -1 first_move 'function move(game) local none, same = nil, game; game:moves():sort() end' -q
    [ "$(field detail <<<"$output")" = "p.lua:1: attempt to call a nil value (method 'sort')" ]
    echo 'function carve(maze) maze:neighbors(1) end' >p.lua
    run -1 maze-gen -p p.lua 3
    [[ $output == *"(method 'neighbors'): choose cells, link or neighbours"* ]]
}

@test "lua: a variable that replaces the function move is named as the cause" {
    echo 'function move(game) move = game:moves()[1]; return move end' >p.lua
    run -1 reversi-play --new -1 p.lua -q
    [ "$(field detail <<<"$output")" = "p.lua: 'move' is 'd3', not a function: rename the variable 'move', or make it local" ]
}

@test "lua: an illegal move says what was returned and what was legal" {
    while IFS='|' read -r value described; do
        run -1 first_move "function move(game) return $value end"
        [[ $output == *"end: illegal"*"p.lua:1: move returned $described, which is not a legal move; legal: d3 c4 f5 e6"* ]]
    done <<'END'
"a1"|'a1'
nil|nil
{ "d3" }|a table
0/0|nan
3.5|3.5
game|a game
"d3\0"|'d3\x00'
("d3"):rep(500000)|'d3d3d3d3d3d3d3d3d3d3d3d3d3d3d3d3d3d3d3d3'... (1000000 bytes)
END
}

@test "lua: a file runs however it was saved" {
    printf 'function move()\n  return "c4" -- é\nend' >plain.lua
    { printf '\xef\xbb\xbf'; sed 's/$/\r/' plain.lua; } >marked.lua
    iconv -f UTF-8 -t UTF-16 plain.lua >wide.lua
    { echo '#!/usr/bin/env lua'; sed 's/  /\xc2\xa0/' plain.lua; } >shebang.lua.txt
    for file in plain.lua marked.lua wide.lua shebang.lua.txt; do
        [ "$(reversi-play --new -1 $file -m 1 | field moves)" = c4 ]
    done
    run -1 first_move '{\rtf1\ansi function move() end}'
    [[ $output == *"p.lua: this was saved as rich text"* ]]
    run -2 reversi-play --new -1 absent.lua
    [[ $output == *"absent.lua: No such file"* ]]
}

@test "lua: a no-break space is a space in code, and itself in a string" {
    sed 's/~/\xc2\xa0/g; 1s/^/\xef\xbb\xbf/' >p.lua <<'END'
#!/usr/bin/env lua5.4 isn't a string
~~--~it's [[ no string
--[==[ nor "this ]] ]==]~print(#"a~b",~#'\'~\\',~#[=[]]~"
]=],~#"--~",~({ 1 })[1]~-~1)
function~move() return "d3" end
END
    run -0 --separate-stderr reversi-play --new -1 p.lua -m 1
    [ "$stderr" = $'4\t4\t6\t4\t0' ]
}

# wins GAME PLAYER OPPONENT [OPTION...]: the player's share of the points, in whole percent.
wins() {
    game-match "$1" "$2" "$3" -s 1 -f csv "${@:4}" | awk -F, -v name="$2" '$2 == name { print int($5) }'
}

@test "lua: each search example beats the previous one, in each board game" {
    cd "$PLAYERS"
    for game in reversi mancala 'dots -z 4'; do
        read -r name rules <<<"$game"
        # shellcheck disable=SC2086 # the rules are several words
        for pair in 'greedy.lua random -n 25' 'minimax.lua greedy -n 5' \
            'alphabeta.lua minimax:3 -n 5' 'mcts.lua:playouts=60 random -n 2' "$name.lua random -n 10"; do
            [ "$(wins "$name" $pair $rules)" -gt 52 ] || { echo "$game: $pair"; false; }
        done
    done
}

@test "lua: the tree search takes the boxes that it is given" {
    [ "$(wins dots "$PLAYERS/mcts.lua" greedy -z 5 -n 4)" -gt 52 ]
}

@test "lua: minimax and alpha-beta choose alike at one depth, through free moves too" {
    for game in mancala dots reversi; do
        for search in minimax alphabeta; do
            # shellcheck disable=SC2046 # only Dots takes a size
            "$game-play" --new $([ $game != dots ] || echo -z 4) -1 "$PLAYERS/$search.lua:depth=3" \
                -2 random -n 3 -s 1 | field moves >$search
        done
        cmp minimax alphabeta
    done
}

@test "lua: the examples stay within the step limit on the largest Dots board" {
    for player in greedy minimax alphabeta mcts dots; do
        dots-play -z 25 -1 "$PLAYERS/$player.lua" -m 1 -s 1 >/dev/null
    done
}

@test "lua: the examples for Craps and War play whole games" {
    run -0 craps-play --new -1 "$PLAYERS/craps.lua" -n 50 -s 1 -q
    [ "$(field winner <<<"$output" | grep -c 1)" -ge 45 ]
    run -0 war-play --new -1 "$PLAYERS/war.lua" -2 "$PLAYERS/random.lua" -s 1
    [ "$(field end <<<"$output")" = normal ]
}

@test "lua: the editor's definitions name every method" {
    for method in moves play undo copy turn over score winner key budget board at pit size sides \
        owner steps note history playout mobility boxes start goal position neighbours cells link; do
        grep -q "^function [A-Za-z]*:$method(" "$ROOT/scripts/luals/gamebox.lua"
    done
}

@test "lua: modules, tasks, calls, plain data and the bindings" {
    unit script
}
