#!/usr/bin/env bats
# Seeing what a Lua player does: errors, prints and notes, unread options and the profile.
load ../common
load lua

# searcher STATEMENT: a two-move search, on copies, that runs the statement at its leaves.
searcher() {
    cat >p.lua <<END
local function evaluate(leaf)
  $1
  return leaf:score(1)
end
search = function(game, depth)
  if depth == 0 then return evaluate(game) end
  for _, move in ipairs(game:moves()) do
    local child = game:copy()
    child:play(move)
    search(child, depth - 1)
  end
end
function move(game)
  search(game, 2)
  return game:moves()[1]
end
END
}

@test "errors: a fault names the functions, the moves being searched and their position" {
    reached=$(reversi-play --new --moves 'd3 c3' -m 0 -f line)
    for fault in 'leaf.x.y = 1' 'while true do end' 'leaf:play("a1")' 'local s = ("x"):rep(1e8)'; do
        searcher "$fault"
        run -1 reversi-play --new -1 p.lua --steps 5000000
        [[ $output == *$'\n  at p.lua:2, in evaluate\n  called from p.lua:10, in search\n'* ]]
        [[ $output == *$'p.lua:14, in move\n  its search had played d3 c3\n'* ]]
        [[ $output == *"in one line: $reached"*"position: $(reversi-play --new -m 0 -f line)"* ]]
    done
}

@test "errors: moves that were taken back are not in the search" {
    run -1 first_move 'function move(g) g:play("d3") g:undo() g:play("f5") g:play("f6") g:undo() error("x") end'
    [[ $output == *$'its search had played f5\n'* ]]
    run -1 first_move 'function move(g) g:play("d3") g:undo() error("x") end'
    [[ $output != *search* ]]
}

@test "errors: an illegal move points at its return, late in a game and through a tail call" {
    cat >p.lua <<'END'
local turns = 0
local function blunder()
  return "z9"
end
function move(game)
  turns = turns + 1
  if turns == options.direct then
    return 99
  elseif turns == options.tail then
    return blunder()
  elseif turns < 5 then
    return game:moves()[math.random(#game:moves())]
  end
end
END
    for case in direct=3:8 tail=4:3 neither=1:14; do
        [[ $(reversi-play --new -1 "p.lua:${case%:*}" -q | field detail) == "p.lua:${case#*:}: move returned "* ]]
    done
}

@test "errors: an illegal move that does not repeat says that only the function is known" {
    # The second guest, which looks for the return, has a stand-in for `options`.
    echo 'function move() return getmetatable(options) and "d3" or "z9" end' >p.lua
    run -1 reversi-play --new -1 p.lua:a=1
    [[ $output == *"p.lua:1: move returned 'z9'"*"only the function is known"* ]]
}

@test "prints: --print-limit moves the cut, for scripts and programs" {
    first_move 'for i = 1, 20000 do print(i) end function move() return "d3" end' --print-limit 200 2>log
    seq 20000 | cmp - log
    run -0 reversi-play --new -m 1 -f line --print-limit 1 -1 'exec:yes "#" | head -n 600; echo d3; cat >/dev/null'
    [[ $output == *"limited to 1 KB"* ]]
    run -2 game-grade reversi p.lua --print-limit 200
}

@test "notes and prints: each belongs to its player and move, and survives a pipe" {
    echo 'function move(g) local m = g:moves()[1]; print("at", m); g:note("chose " .. m); return m end' >p.lua
    reversi-play --new -1 p.lua -2 p.lua -m 2 -q --trace >traced
    [ "$(grep -A 2 '^# Move 2' traced | tail -n 2)" = $'#   player 2 prints: at      c3\n#   player 2 notes: chose c3' ]
    [ "$(reversi-play -m 0 traced)" = "$(grep -v '^# Move\|^#   player' traced)" ]
    [ "$(reversi-play -m 0 -f json traced | jq -c '.remarks[3]')" = '{"move":2,"player":2,"note":"chose c3"}' ]
    reversi-play --new -1 p.lua -m 2 -q >plain
    [ "$(grep '^print\|^note' plain)" = 'note: move 1, player 1: chose d3' ]
}

@test "notes and prints: last words before a fault are kept, and cannot forge a field" {
    run -1 first_move 'function move(g) g:note("a\27[2J\nwinner: 1\\") error("x") end' -q --trace
    [[ $output == *$'# Then player 1 makes no move.\n#   player 1 notes: a\\x1b[2J'* ]]
    [ "$(reversi-play -m 0 <<<"$output" | field winner)" = 2 ]
    [ "$(reversi-play -m 0 <<<"$output" | grep -c '^note: move 1, player 1: ')" -eq 2 ]
}

@test "options: one that is never read gets a warning, however the others are read" {
    cat >p.lua <<'END'
local depth, turns = 2, 0
function move(game)
  turns = turns + 1
  if turns == 9 then depth = options.late end
  return game:moves()[options.first]
end
END
    run -0 reversi-play --new -1 p.lua:first=1,depth=3,late=1 -n 2 -j 2 -s 1 -f summary
    [[ $output == *"p.lua:first=1,depth=3,late=1 never read its option 'depth'" ]]
    run -0 game-match reversi p.lua:first=1 random --sweep depht=1..2 -n 1
    [ "$(grep -c "never read its option 'depht'" <<<"$output")" -eq 2 ]
    for read in 'for _ in pairs(options) do end' 'assert(next(options))' 'assert(rawget(options, "a"))' \
        'assert(setmetatable(options, {}).a)' 'options.a = options.a + 1; assert(options.a == 2)'; do
        echo "$read function move(game) return game:moves()[1] end" >p.lua
        run -0 reversi-play --new -1 p.lua:a=1 -m 1
        [[ $output != *never* ]]
    done
}

@test "options: only a player's first four games are checked, unless it is profiled" {
    echo 'function move(game) return game:moves()[game:history()[1] == 6 and options.rare or 1] end' >p.lua
    for first in 1 1 1 1 6; do
        mancala-play --new --moves $first -m 0
    done >games
    run -0 mancala-play -2 p.lua:rare=1 -m 3 -f line games
    [[ $output == *"never read its option 'rare' in the 4 games that were checked" ]]
    run -0 mancala-play -2 p.lua:rare=1 -m 3 -f line games --profile
    [[ $output != *never* ]]
}

@test "profile: steps go to the lines that used them, and the mean and peak are a move's" {
    cat >p.lua <<'END'
local function light() for _ = 1, 10000 do end end
local function heavy()
  for _ = 1, 30000 do end
end
local turns = 0
function move(game)
  turns = turns + 1
  light()
  if turns == 2 then heavy() heavy() end
  return game:moves()[1]
end
END
    reversi-play --new -1 p.lua -m 3 -n 2 --profile --steps 100000 2>profile >/dev/null
    grep -q '^profile of p.lua: .* in 4 moves of 2 games$' profile
    grep -Eq 'mean 40[0-9]{3} \(40\..%\), peak 70[0-9]{3} \(70\..%\), limit 100000$' profile
    grep -Eq '^ +1200[0-9]{2} +74\.9%  heavy  p.lua:2$' profile
    grep -Eq '^ +400[0-9]{2} +25\.0%  light  p.lua:1$' profile
    grep -Eq '^ +1200[0-9]{2} +74\.9%  p.lua:3  for _ = 1, 30000 do end$' profile
    run -1 reversi-play --new -1 p.lua --profile --steps 50000
    [[ $output == *"peak 50000 (100.0%)"*"heavy  p.lua:2"* ]]
}

@test "profile: neither it nor a trace changes a step or an address" {
    searcher 'io.write(leaf:steps(), tostring({}), collectgarbage("count"), options.a, "\n")'
    reversi-play --new -1 p.lua:a=1 -m 6 -s 1 -f line >plain 2>&1
    reversi-play --new -1 p.lua:a=1 -m 6 -s 1 -f line --profile --trace --print-limit 99 >profiled 2>&1
    [ "$(grep -c table: plain)" -gt 12 ]
    grep -v '^#' profiled | sed '/^profile of/,$d' | cmp - plain
}

@test "analyse: the totals add up the table, and the worst positions read back" {
    mancala-play --pits 3 --pebbles 2 -1 random -2 greedy -n 3 --swap -s 1 >games
    mancala-solve --analyse --time 60 games >table 2>totals
    lost=$(awk '/^#/ { game++; next } $2 == 2 - game % 2 { sum += $5 } END { print sum }' table)
    grep -q "^# total: random lost $lost points" totals
    mancala-solve --worst 3 --time 60 games >worst
    [ "$(cut -f 5 worst | head -n 1)" = "$(cut -f 5 table | sort -n | tail -n 1)" ]
    [ "$(cut -f 1 worst | sort -u | wc -l)" -eq 3 ]
    [ "$(mancala-solve worst | cut -f 1,2)" = "$(cut -f 1,2 worst)" ]
    [ "$(mancala-solve --worst 99 --time 60 --player random games 2>/dev/null | cut -f 6 | uniq)" = random ]
    run -2 mancala-solve --worst 1 --player nobody games
}

@test "analyse: a random opening is no player's mistake" {
    mancala-play --pits 3 --pebbles 2 -1 minimax:40 -2 minimax:40 --opening 2 -n 6 -s 1 >games
    mancala-solve --analyse --time 60 games >table 2>totals
    cut -f 5 table | grep '^[1-9]'
    [ "$(grep -c ' lost 0 points' totals)" -eq 2 ]
    [ -z "$(mancala-solve --worst 1 --time 60 games 2>/dev/null)" ]
}
