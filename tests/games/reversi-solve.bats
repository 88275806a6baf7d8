#!/usr/bin/env bats
load ../common

# Checks the lines of reversi-solve, on stdin, against the scores published in an .obf file.
agrees_with() {
    paste - "$1" | awk -F '\t' '
        { answer = toupper($3) ":" sprintf("%+d", $2) ";"; split($4, published, /[:;]/) }
        $2 != published[3] + 0 || !index($4, answer) { print "wrong: " $0; bad = 1 }
        END { exit bad || !NR }'
}

@test "reversi-solve: the searches agree with brute force, and with each other" {
    unit reversi_search
}

@test "reversi-solve: perft counts a pass as a move, and a finished game once" {
    counts=(1 4 12 56 244 1396 8200 55092 390216 3005288 24571284)
    for depth in "${!counts[@]}"; do
        [ "$(reversi-solve --new --perft "$depth")" = "${counts[depth]}" ]
    done
    [ "$(GAMEBOX_PORTABLE=1 reversi-solve --new --perft 10)" = 24571284 ]
}

@test "reversi-solve: FFO endgames 1 to 33 have their published scores and moves" {
    need_data
    cat "$DATA"/reversi/ffo-{1-19,20-39}.obf | head -n 33 >endgames.obf
    reversi-solve -j 2 endgames.obf | agrees_with endgames.obf
}

@test "reversi-solve: FFO endgames 34 to 49 have their published scores and moves" {
    need_data
    [ -n "${GAMEBOX_SLOW:-}" ] || skip "it takes minutes: set GAMEBOX_SLOW"
    cat "$DATA"/reversi/ffo-{20-39,40-59}.obf | sed -n 15,30p >endgames.obf
    reversi-solve -j 2 endgames.obf | agrees_with endgames.obf
}

@test "reversi-solve: --all gives the published score of every move" {
    need_data
    head -n 5 "$DATA/reversi/ffo-1-19.obf" >endgames.obf
    reversi-solve --all endgames.obf | awk '{ printf "%s:%+d\n", toupper($4), $3 }' | sort >scores
    grep -o '[A-H][1-8]:[-+0-9]*' endgames.obf | sort | diff - scores
}

@test "reversi-solve: empty squares go to the winner" {
    empty=$(printf -- '-%.0s' {1..61})
    [ "$(reversi-solve <<<"OX-$empty X" | cut -f 2,3)" = $'-64\tpass' ]
    [ "$(reversi-solve <<<"OOO$empty O" | cut -f 2,3)" = $'64\t-' ]
    [ "$(reversi-solve <<<"O-X$empty O" | cut -f 2,3)" = $'0\t-' ]
}

@test "reversi-solve: an estimate is marked, and its move is legal" {
    for limit in --depth=1 --depth=8 --time=0.05; do
        run -0 reversi-solve --new $limit
        [[ $output =~ $'\t'~-?[0-9]$'\t'(d3|c4|f5|e6)$ ]]
    done
}

@test "solvers: when memory is short the table shrinks, and a proof or a marked estimate follows" {
    limited() { (ulimit -v 60000 && "$@"); }
    limited reversi-solve --version || skip "this build needs more address space to start"
    reversi-play --new -1 random -2 random -m 46 -s 1 -f line >endgame
    run -0 --separate-stderr limited reversi-solve endgame
    # shellcheck disable=SC2154
    [[ $stderr == *'memory is short'* && $output == "$(reversi-solve endgame)" ]]
    for game in reversi mancala dots; do
        run -0 limited $game-solve --new --time 0.05
        [[ $output == *$'\t~'* ]]
    done
    run -0 limited dots-play -z 4 -1 expert -m 1
    # A table that only just fits leaves Mancala's database no room to grow.
    for kilobytes in 68000 70000 72000 74000 76000; do
        output=$(ulimit -v $kilobytes && mancala-solve -q --new --pebbles 3)
        [ "$(cut -f 2 <<<"$output")" -eq 2 ]
    done
    run -2 limited reversi-solve --table 64 endgame
    [[ $output == *'give a smaller --table'* ]]
}

@test "reversi-solve: an estimate does not depend on the positions before it" {
    reversi-play --new -1 random -2 random -n 8 -m 20 -s 1 -f line >positions
    reversi-solve --depth 8 positions >forwards
    tac positions | reversi-solve --depth 8 -j 2 | tac | diff - forwards
}

@test "reversi-solve: under --all too, a pass uses no depth" {
    reversi-play --new -1 random -2 random -n 400 -m 53 -s 1 -f line >positions
    reversi-solve --depth 7 positions | grep -P '\t-?\d+\tpass$' >passes
    reversi-solve --depth 7 --all passes | diff - passes
}

@test "reversi-solve: --analyse treats a transcript like its record, including passes" {
    reversi-play --new -1 random -2 random -n 5 -s 1 >games.rec
    field moves <games.rec | grep -q pass
    field moves <games.rec | sed 's/pass//g; s/ //g' >transcripts
    reversi-solve --analyse --depth 2 games.rec >expected
    reversi-solve --analyse --depth 2 transcripts | diff - expected
}

@test "reversi-solve: --analyse marks none of the four first moves, which are symmetric" {
    for depth in 1 2 3 4 8; do
        run -0 reversi-solve --analyse --depth $depth <<<$'d3\nc4\nf5\ne6'
        [ "$(grep -c $'\t~0\t-$' <<<"$output")" -eq 4 ]
    done
}

@test "reversi-solve: --analyse names the line of a board without moves, and goes on" {
    printf '%s\n' f5 "$(reversi-play -m 0 -f line <<<f5)" f5d6 >games
    run -2 --separate-stderr reversi-solve --analyse --depth 1 games
    # shellcheck disable=SC2154
    [[ $stderr == *'games:2: --analyse needs a game with moves'* ]]
    [ "$(cut -f 3 <<<"$output" | xargs)" = 'move f5 move f5 d6' ]
    run -2 reversi-solve --analyse --new
}

@test "reversi-solve: Ctrl-C with positions still to solve is an error, and leaves the input intact" {
    printf '%s\n' f5 f5d6 f5f6 | tee kept >openings
    run -2 timeout --foreground --preserve-status -s INT 1 reversi-solve openings -o openings
    [[ $output == *'before the end of the input'* ]]
    cmp openings kept
    run -0 timeout --foreground --preserve-status -s INT 1 reversi-solve <<<f5
    [[ $output == *$'\t~'* ]]
}

@test "reversi-solve: an interrupt that is delivered twice at once still gives the estimate" {
    # Without --foreground, timeout signals the tool and then its whole process group.
    for _ in 1 2 3 4 5 6; do
        run -0 timeout --preserve-status -s INT 0.5 reversi-solve --new --table 1
        [[ $output == *$'\t~'* ]]
    done
}

@test "reversi-solve: Ctrl-C during --perft leaves no unfinished file" {
    mkdir out
    run -130 timeout --foreground --preserve-status -s INT 0.5 reversi-solve --new --perft 30 -o out/count
    [ -z "$(ls -A out)" ]
}

@test "reversi: the levels below expert play the seeded games of release 1.0.0" {
    [ "$(reversi-play --new -1 advanced -2 random -n 20 --swap -s 1 -f line | cksum)" = "596855047 2680" ]
    [ "$(reversi-play --new -1 intermediate -2 beginner -n 20 --swap -s 1 -f line | cksum)" = "2856557171 2680" ]
}
