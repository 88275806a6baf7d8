#!/usr/bin/env bats
# The portable back end of the sandbox, which macOS uses, runs here and agrees with the Linux one.
load ../common
load lua

# same COMMAND...: both back ends give the same output, and the portable one adds one warning.
same() {
    need_linux
    { "$@" || echo "status: $?"; } >linux 2>linux-messages
    { GAMEBOX_SANDBOX='portable' "$@" || echo "status: $?"; } >portable 2>messages
    [ -s linux ]
    diff linux portable
    [ "$(grep -c 'chose the portable sandbox: .*no seccomp filter' messages)" = 1 ]
    grep -v 'portable sandbox' messages | diff linux-messages -
}

@test "portable: the replacements for GNU functions agree with glibc" {
    unit compat
}

@test "portable: addresses, orders, clocks and steps are the same" {
    cat >p.lua <<'END'
function move(game)
  local moves, set = game:moves(), {}
  for _, m in ipairs(moves) do set[{}], set[tostring({})], set[function() return m end] = m, m, m end
  print(set, print, game, coroutine.create(print), setmetatable({}, { __name = "Named" }))
  print(("%p|%20p|%-20p|%s|%p|%%p"):format(set, "text", game, set, 1))
  print(os.time(), os.clock(), collectgarbage("count"), game:steps())
  print(coroutine.wrap(math.randomseed)(), math.randomseed())
  return select(2, next(set))
end
END
    same reversi-play --new -1 p.lua -2 "$PLAYERS/mcts.lua" --steps 100000 -s 1
    [ "$(field end <portable)" = normal ]
    grep -q '^table: 0x10[0-9a-f]\{6\}\b' messages
}

@test "portable: a class gets the same grades, steps and fingerprint, on any number of threads" {
    echo "return { limits = { steps = 100000 }, tests = { { name = 'Plays', points = 10, opponent = 'random',
        games = 4, goal = 'finish' } } }" >rubric.lua
    same game-grade reversi "$ROOT/scripts/class" -r rubric.lua -f json -j 2
    grep -q '"timeout"' portable
}

@test "portable: the limits on steps and memory end a script at the same point" {
    echo 'function move() while true do pcall(print) end end' >p.lua
    same reversi-play --new -1 p.lua -s 1 -q --steps 100000
    [ "$(field end <portable)" = timeout ]
    echo 'function move() local t = {} while true do t[#t + 1] = ("x"):rep(1e5) end end' >p.lua
    same reversi-play --new -1 p.lua -s 1 -q --memory 8
    [ "$(field end <portable)" = memory ]
}

find_guest() {
    read -r server < <(cat /proc/"$tool"/task/*/children) || true
    read -r guest < <(cat /proc/"${server:-none}"/task/*/children 2>/dev/null) || true
    grep -qs '^Max open files  *0 ' "/proc/${guest:-none}/limits"
}

@test "portable: a script has its own process, with its heap above 4 GB, which ends with the tool" {
    need_proc
    grep -qa '__[at]san_init' "$BUILD/libexec/gamebox-sandbox" && skip "a sanitizer lifts the limits"
    echo 'while true do end' >p.lua
    GAMEBOX_SANDBOX=portable reversi-play --new -1 p.lua --steps 1000000000000 &>/dev/null 3>&- &
    tool=$!
    eventually find_guest && cp "/proc/$guest/maps" maps
    kill -KILL "$tool"
    eventually gone "$server" "$guest"
    grep -qE '^[0-9a-f]+10000000-' maps
    run -1 grep -E '^[0-9a-f]{8}-' maps
}

@test "portable: programs are refused unless trusted, and then keep their limit on processor time" {
    export GAMEBOX_SANDBOX=portable
    mkdir class
    # shellcheck disable=SC2016 # the student's shell expands it
    echo 'touch "$MARK"; while read -r key first rest; do
        case $key in moves) move=$first ;; go) echo $move ;; esac; done' >class/ann.sh
    echo 'while :; do :; done' >class/bob.sh
    echo "return { tests = { { name = 'Plays', points = 10, opponent = 'random',
        games = 2, goal = 'finish' } } }" >rubric.lua
    export MARK=$PWD/ran
    run -2 game-grade mancala -r rubric.lua -f csv --run 'sh {}' class
    [[ $output == *"cannot confine programs"*"--trust runs the students' programs unconfined"* ]]
    [ ! -e ran ]
    run -0 game-grade mancala -r rubric.lua -f csv --run 'sh {}' --cpu 1 --trust class
    [[ $output == *ann,10,10,ok*bob,0,10,timeout* ]]
    [ -e ran ]
}

@test "portable: Linux never chooses it silently" {
    need_linux
    need_module
    for name in '' linux Portable; do
        GAMEBOX_SANDBOX=$name run -0 reversi-play --new -1 "$PLAYERS/random.lua" -m 1
        [[ $output != *sandbox* ]]
    done
    GAMEBOX_SANDBOX=portable run -0 lua5.4 -e "local gamebox = require 'gamebox'
        gamebox.player('$PLAYERS/random.lua')(gamebox.new('reversi'))"
    [[ $output == 'gamebox: GAMEBOX_SANDBOX chose the portable sandbox: '* ]]
}
