#!/usr/bin/env bats
# Lua players are deterministic, and their limits are enforced.
load ../common
load lua

@test "sandbox: a script is deterministic, whatever its name, environment or -j" {
    cp "$ROOT/tests/lua/chance.lua" .
    cp chance.lua "a much longer name, of more than forty bytes.lua"
    reversi-play --new -1 chance.lua -m 1 -n 4 -s 7 -f line >first 2>&1
    [ "$(wc -c <first)" -gt 10000 ]
    reversi-play --new -1 chance.lua -m 1 -n 4 -s 7 -f line 2>printed >/dev/null
    PADDING=$(seq 5000) TZ=Asia/Tokyo LC_ALL=C reversi-play --new -1 "$PWD"/a*.lua -m 1 -n 4 -s 7 -j 3 2>again >/dev/null
    cmp printed again
    reversi-play --new -1 chance.lua -m 1 -n 4 -s 8 2>other >/dev/null
    run -1 cmp printed other
}

@test "sandbox: a script that seeds from the time still plays different games" {
    { echo 'math.randomseed(os.time())'; cat "$PLAYERS/random.lua"; } >p.lua
    [ "$(reversi-play --new -1 p.lua -2 p.lua -n 5 -s 1 | field moves | sort -u | wc -l)" = 5 ]
}

@test "sandbox: a player's calls of math.random change nothing else in the game" {
    echo 'function move(g) return g:moves()[1] end' >plain.lua
    echo 'function move(g) for _ = 1, 1000 do math.random() end return g:moves()[1] end' >drawing.lua
    for game in reversi war; do
        for player in plain drawing; do
            "$game-play" --new -1 $player.lua -2 random -n 2 --swap --opening 2 -s 3 | grep -v ^player >$player
        done
        cmp plain drawing
    done
}

@test "sandbox: an endless loop is a timeout wherever it runs" {
    while read -r source; do
        run -1 first_move "$source" --steps 1000000 -q
        [[ $output == *"end: timeout"*"detail: p.lua:1: used more than the limit of 1000000 steps"* ]] ||
            { echo "$source"; false; }
    done <<'END'
while true do end
function move() while true do pcall(function() while true do end end) end end
function move() xpcall(error, function() while true do end end) end
function move() coroutine.wrap(function() while true do end end)() end
function move() while true do coroutine.wrap(function() end)() end end
function move() local x <close> = setmetatable({}, { __close = function() while true do end end }) end
function move() table.sort({ 1, 2, 3 }, function() while true do end end) end
function move() error(setmetatable({}, { __tostring = function() while true do end end })) end
function move() return move() end
function move() while true do print("again") end end
function move() while true do collectgarbage() end end
function move() while true do pcall(require, "absent") end end
function move() load(function() while true do end end) end
function move() (("a"):rep(40)):find(("a*"):rep(40) .. "b") end
function move() (("a"):rep(40)):gsub(("a?"):rep(40) .. ("a"):rep(40), "") end
function move() (""):rep(1 << 40) end
function move() table.move({}, 1, 1 << 40, 2) end
function move() table.concat(setmetatable({}, { __index = type }), "", 1, 1 << 40) end
function move() table.insert(setmetatable({}, { __len = function() return 1 << 40 end }), 1, 0) end
function move(game) while true do game:play("d3") game:undo() end end
END
}

@test "sandbox: a finalizer is never run" {
    echo 'local class = { __gc = function() while true do end end }
        function move() setmetatable({}, class) collectgarbage() return "d3" end' >p.lua
    run -0 reversi-play --new -1 p.lua -m 1
}

@test "sandbox: memory is limited, but garbage does not count" {
    ends memory 'local t = {} for i = 1, math.huge do t[i] = i end'
    ends memory 'local t = {} while true do table.insert(t, {}) end'
    ends memory 'local s = "x" while true do pcall(function() s = s .. s end) end'
    ends memory 'function move() return ("x"):rep(1 << 30) end'
    ends memory 'function move(game) local t = {} while true do t[#t + 1] = game:copy() end end' --memory 4
    run -1 first_move $'local t = {}\nwhile true do t[#t + 1] = ("x"):rep(1000) .. #t end' --memory 8
    [[ $output == *"detail: p.lua:2: used more than the limit of 8 MB"* ]]
    run -0 first_move 'local kept = {} for i = 1, 6 do kept[i] = ("x"):rep(1 << 20) end
        function move() for i = 1, 40 do local _ = kept[1] .. i end return "d3" end' --memory 8
}

@test "sandbox: deep recursion, os.exit and bytecode are errors" {
    run -1 first_move 'local function deeper(n) return 1 + deeper(n + 1) end deeper(1)'
    [[ $output == *"end: error"*"detail: p.lua:1: stack overflow"* ]]
    ends error 'local function deeper() return 1 + deeper() end deeper()' --memory 256
    ends error 'local function deeper() assert(coroutine.wrap(deeper)()) end deeper()'
    ends error 'local t = setmetatable({}, {}) getmetatable(t).__index = function(u, k) return u[k] end print(t.x)'
    ends error 'function move() os.exit(0) end'
    ends error 'function move() return ("x"):rep(1 << 40) end'
    ends error 'move = assert(load(string.dump(function() return "d3" end), "dump", "b"))'
    run -1 first_move $'\x1bLuaT'
    [[ $output == *"end: error"*"compiled Lua"* ]]
}

@test "sandbox: there are no files and no other programs" {
    echo secret >secret.txt
    for call in 'assert(io.open("secret.txt"))' 'assert(io.open("made", "w"))' 'io.lines("secret.txt")' \
        'dofile("p.lua")' 'os.execute("touch made")' 'io.popen("touch made")' 'os.remove("secret.txt")' \
        'debug.sethook()' 'package.loadlib("libc.so.6", "*")' 'assert(os.getenv("PATH"))'; do
        ends error "$call; function move() return 'd3' end"
    done
    [ -e secret.txt ]
    [ ! -e made ]
}

@test "sandbox: changed libraries and metatables reach neither the host nor the next game" {
    echo 'assert(string.rep and not pcall(setmetatable, getmetatable(""), 1))
        getmetatable("").__index, string.rep, table, tostring, math.random = nil
        setmetatable(_G, { __index = error, __newindex = rawset })
        function move(game) assert(getmetatable(game) == "game") return game:moves()[1] end' >p.lua
    run -0 reversi-play --new -1 p.lua -2 "$PLAYERS/random.lua" -n 2 --swap
}

@test "sandbox: loading, a move and a game each have their own limit" {
    spin='for _ = 1, 50000 do end'
    echo "$spin function move(game) $spin return game:moves()[1] end" >p.lua
    reversi-play --new -1 p.lua --steps 60000 >/dev/null
    run -1 reversi-play --new -1 p.lua --load-steps 40000
    [[ $output == *"limit of 40000 steps in loading"* ]]
    run -1 reversi-play --new -1 p.lua --load-steps 60000 --steps 40000
    [[ $output == *"limit of 40000 steps in one call"* ]]
    run -1 --separate-stderr reversi-play --new -1 p.lua --game-steps 175000
    [[ $output == *"limit of 175000 steps in one game"* ]]
    [ "$(field moves <<<"$output" | wc -w)" = 4 ]
}

@test "sandbox: the clock ends long work that takes few steps" {
    GAMEBOX_CLOCK_SECONDS=1 run -1 first_move 'local a, b = ("x"):rep(8000000), ("x"):rep(8000000) while a == b do end'
    [[ $output == *"end: timeout"*"by the clock"* ]]
}

@test "sandbox: the clock leaves slow but ordinary Lua alone" {
    run -0 first_move 'local todo = {}
        for i = 1, 40000 do todo["k" .. i] = true end
        while next(todo) do todo[next(todo)] = nil end
        function move() return "d3" end'
}

@test "sandbox: printing is cut at 64 KB, and stays out of the data" {
    first_move 'for _ = 1, 100000 do print("123456789") end function move() return "d3" end' -f line >data 2>log
    [ "$(sed '$d' log | wc -c)" -eq 65537 ] # with a newline to end the line that was cut
    [ "$(tail -n 1 log)" = "[the rest is cut: printing is limited to 64 KB; --print-limit raises that]" ]
    [ "$(wc -l <data)" -eq 1 ]
}

@test "sandbox: broken bytes in a print or an error leave every format valid" {
    need_program jq
    source='function move(g) print("\xff\0\27[31m</script>") error(("é"):sub(1,1)) end'
    ends error "$source"
    for format in record json tsv; do
        run -1 first_move "$source" -f $format
        iconv -f UTF-8 -t UTF-8 <<<"$output" >/dev/null
        [[ $output == *'\xff\x00\x1b[31m'* && $output != *$'\e'* ]]
    done
    [ "$(first_move "$source" -f json -q | jq -r .detail)" = 'p.lua:1: \xc3' ]
    [ "$(first_move 'error("a\n\nwinner: 1\n")' -q | field winner)" = 2 ]
}

# children PID: its child processes, from all its threads.
children() {
    cat /proc/"$1"/task/*/children
}

has_guest() {
    read -r server < <(children "$tool") || true
    read -r guest < <(children "${server:-none}" 2>/dev/null) || true
    [ -n "${guest:-}" ]
}

start_endless_game() {
    echo 'while true do end' >p.lua
    reversi-play --new -1 p.lua --steps 1000000000000 >record 2>messages 3>&- &
    tool=$!
    eventually has_guest
}

@test "sandbox: when the tool is killed, no process survives" {
    need_proc
    start_endless_game
    kill -KILL "$tool"
    eventually gone "$server" "$guest"
}

threads_are_pinned() {
    [ "$(grep -hE '^Cpus_allowed_list:\s[0-9]+$' /proc/"$1"/task/*/status | sort -u | wc -l)" = 2 ]
}

@test "sandbox: in a long run each thread is pinned to a core, but external programs see them all" {
    need_proc
    taskset -c 0 true && taskset -c 1 true || skip "it needs the first two cores"
    taskset -c 0,1 mancala-play --new -1 "$PLAYERS/random.lua" -n 100000000 -j 2 >/dev/null 3>&- &
    eventually threads_are_pinned $! || status=$?
    kill $!
    [ "${status:-0}" -eq 0 ]
    taskset -c 0,1 mancala-play --new -1 "$PLAYERS/random.lua" -m 4 -n 100 -j 2 -q >/dev/null \
        -2 'exec:grep Cpus_allowed_list /proc/self/status >>seen' || true
    [ "$(sort -u seen | cut -f 2)" = 0-1 ]
}

@test "sandbox: a guest that is killed from outside is the machine's fault, not a lost game" {
    need_proc
    start_endless_game
    kill -KILL "$guest"
    wait "$tool" || status=$?
    [ "$status" -eq 2 ]
    [ ! -s record ]
    grep -q 'the sandbox of p.lua was killed' messages
}

@test "sandbox: a tool without its helper says so" {
    mkdir -p moved/bin
    cp "$BUILD/bin/reversi-play" moved/bin
    run -2 moved/bin/reversi-play --new -1 "$PLAYERS/random.lua"
    [[ $output == *"gamebox-sandbox is missing"* ]]
    cp -r "$BUILD/libexec" moved
    run -0 moved/bin/reversi-play --new -1 "$PLAYERS/random.lua"
}

@test "sandbox: the arena, the filter and the warning for a refused layer" {
    unit sandbox
}
