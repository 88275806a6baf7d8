# shellcheck shell=bash
# Shared by the tests of Lua players.
export PLAYERS=$ROOT/scripts/players

# first_move SOURCE [OPTION...]: saves the source as p.lua, and makes it play one move in Reversi.
first_move() {
    printf '%s\n' "$1" >p.lua
    reversi-play --new -1 p.lua -m 1 -s 1 "${@:2}"
}

# says GAME STATEMENTS [OPTION...]: what a player prints when it runs them in its first move.
says() {
    echo "function move(game) local first = game:moves()[1]; $2; return first end" >p.lua
    "$1-play" -1 p.lua -m 1 -s 1 "${@:3}" 2>&1 >/dev/null | tr '\t' ' '
}

# ends ENDING SOURCE [OPTION...]: checks how that player's first move ends the game.
ends() {
    local ending
    ending=$(first_move "${@:2}" -q | field end)
    [ "$ending" = "$1" ] || {
        echo "'$ending', not '$1', for: $2"
        return 1
    }
}

# The tests find processes, and see them end, in Linux's /proc.
need_proc() {
    [ -e "/proc/$$/task/$$/children" ] || skip "it needs a /proc that lists a process's children"
}

# gone PID...: whether each of those processes has ended.
gone() {
    local process
    for process; do
        ! grep -qs '^State:.[^Z]' "/proc/$process/status" || return
    done
}

# eventually COMMAND...: waits up to ten seconds for the command to succeed.
eventually() {
    for _ in {1..200}; do
        "$@" && return
        sleep 0.05
    done
    return 1
}
