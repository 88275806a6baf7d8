#!/usr/bin/env bats
# External programs as players: exec: and gtp:.
load ../common
load lua

@test "exec: a program is sent the game, the position and the moves" {
    run -0 mancala-play --new -1 'exec:sed -u "/^go/q" >heard; echo 3' -m 1 -s 1 --time 2
    [ "$(field moves <<<"$output")" = 3 ]
    diff <(sed 's/^seed [0-9]*$/seed N/' heard) - <<'END'
protocol 1
game mancala
side 1
seed N
time 2
position 4,4,4,4,4,4,0/4,4,4,4,4,4,0 1
moves 1 2 3 4 5 6
go
END
}

@test "exec: the Python and C examples play every game, and repeat with the seed" {
    need_program python3
    for player in "python3 $PLAYERS/exec_player.py" "$BUILD/scripts/players/exec_player"; do
        for game in reversi mancala 'dots -z 4' 'craps --max-bet 10000 --bankroll 100000' 'war --rounds 30'; do
            read -ra words <<<"$game"
            "${words[0]}-play" "${words[@]:1}" --new -1 "exec:$player" -s 5 >record
            [ "$(field end <record)" = normal ]
        done
        war-play --rounds 30 --new -1 "exec:$player" -s 5 | cmp - record
    done
}

@test "exec: comments and stderr go to the log, and answers may be untidy" {
    run -0 --separate-stderr reversi-play --new -m 1 -f line \
        -1 'exec:echo aside >/dev/stderr; printf "# thinking\r\n\r\n  D3 "'
    [ "$output" = "$(reversi-play --new --moves d3 -m 0 -f line)" ]
    # shellcheck disable=SC2154 # set by run
    [ "$stderr" = $'aside\n# thinking' ]
}

@test "exec: each kind of failure reports its ending and cause" {
    while IFS='|' read -r command ending cause; do
        run reversi-play --new -1 "exec:$command" -q
        [[ $output == *"winner: 2"*"end: $ending"*"$cause"* ]] || { echo "$output"; false; }
    done <<'END'
echo a1|illegal|'a1' is not a legal move; legal: d3 c4 f5 e6
echo resign|resign|
echo oops >&2; exit 3|error|ended with status 3: oops
no-such-program|error|not found
kill -SEGV $$|error|Segmentation fault
cat /dev/zero|illegal|longer than the limit
END
    run -2 reversi-play --new -1 exec:
    run -2 dots-play --new -1 gtp:engine
    [[ $output == *"gtp: players cannot play Dots"* ]]
}

@test "exec: a silent program loses on time, and every process that it started is killed" {
    need_proc
    run -1 reversi-play --new -m 3 --time 0.05 -1 'exec:setsid sleep 60 & echo $$ $! >pids; echo d3; wait'
    [[ $output == *"end: timeout"*"flush"* ]]
    read -ra started <pids
    gone "${started[@]}"
}

@test "exec: when the tool is killed, no program survives" {
    need_proc
    reversi-play --new -1 'exec:setsid sleep 60 & echo $$ $! >pids; wait' 3>&- &
    eventually test -s pids
    kill -KILL $!
    read -ra started <pids
    eventually gone "${started[@]}"
}

@test "exec: confinement and limits" {
    unit programs
}

@test "gtp: gtp-rhino plays whole games from both sides, through passes" {
    PATH=$PATH:/usr/games
    need_program gtp-rhino
    # After these moves black must pass.
    reversi-play --new --moves f5,f6,d3,g5,h5,h4,f7,h6 -m 0 -f line >position
    for start in '--new --opening 4' '--new --moves f5,f6,d3,g5,h5,h4,f7,h6' position; do
        # shellcheck disable=SC2086 # several words
        reversi-play $start -1 'gtp:gtp-rhino -l 1 -e 2 -w 2' -2 random -n 2 --swap -s 1
    done >records
    [ "$(field end <records | sort | uniq -c | xargs)" = "12 normal" ]
    [ "$(field moves <records | grep -c pass)" -ge 8 ]
}

@test "gtp: an engine is sent each move once, and need not know how to set up a position" {
    cat >engine <<'END'
while read -r line; do
    echo "$line" >>heard
    case $line in
    genmove*) printf 'noise\n= %s\n\n' "$1" && shift ;;
    grhino*) printf '? unknown command\n\n' ;;
    *) printf '=\n\n' ;;
    esac
done
END
    echo 'function move() return "c4" end' >p.lua
    run -0 reversi-play --new --moves d3 -1 p.lua -2 'gtp:sh engine C3 e3' -m 3
    [ "$(paste -sd, heard)" = "boardsize 8,clear_board,play black d3,genmove white,play black c4,genmove white" ]
    reversi-play --new --moves d3 -m 0 -f line >position
    run -2 reversi-play -2 'gtp:sh engine c3' position
    [[ $output == *"cannot set up a position"* ]]
    run -1 reversi-play --new -1 'gtp:echo "? no"'
    [[ $output == *"refused 'boardsize 8': no"* ]]
}
