#!/usr/bin/env bats
load ../common

@test "dots-solve: values, nimstring and the endgame theory agree with brute force" {
    unit dots_solver
}

@test "dots-solve: empty boards have their known values" {
    for fact in 2x2:-1 3x2:0 4x2:-1 5x2:0 6x2:-1 7x2:0 8x2:-1 9x2:0 3x3:2 4x3:-2 3x4:-2 5x3:2 \
        6x3:-2 4x4:-3; do
        [ "$(dots-solve -z "${fact%:*}" | cut -f 2)" = "${fact#*:}" ]
    done
}

@test "dots-solve: the only best move may be to give two boxes away" {
    position='+-+-+-+-+/|1|1|..../+-+-+-+-+/........./+-+-+-+-+ 1'
    [ "$(dots-solve <<<"$position")" = "$position"$'\t4\te1-e2' ]
    [ "$(dots-solve --all <<<"$position" | cut -f 2 | grep -cx 4)" -eq 1 ]
}

@test "dots-solve: a finished game is evaluated for the side that it names" {
    [ "$(dots-solve <<<'+-+/|1|/+-+ 2')" = $'+-+/|1|/+-+ 2\t-1\t-' ]
}

@test "dots-solve: 24 chains of 24 are worth their controlled value" {
    dots=$(printf '+-%.0s' {1..24})+
    boxes=$(printf '.%.0s' {1..49})
    run -0 dots-solve <<<"$(printf "$dots/$boxes/%.0s" {1..24})$dots 1"
    [ "$(cut -f 2 <<<"$output")" -eq $((-(576 - 4 * 23))) ]
}

@test "dots-solve: a 25x25 endgame is proven, and perfect players get its value" {
    dots-play -z 25 -1 intermediate -2 intermediate -m 800 -n 3 -s 1 -f line >endgames
    while read -r position; do
        read -r first second < <(dots-play -1 advanced -2 advanced <<<"$position" | field score)
        lead=$((${position: -1} == 1 ? first - second : second - first))
        [ "$(dots-solve <<<"$position" | cut -f 2)" = $lead ]
    done <endgames
}

@test "dots-solve: what is not proven is marked, with a legal move" {
    for limit in '--time 0.05' '--depth 2'; do
        # shellcheck disable=SC2086
        IFS=$'\t' read -r position value move < <(dots-solve -z 25 $limit)
        [[ $value =~ ^~-?[0-9]+$ ]]
        dots-play --moves "$move" -m 0 <<<"$position"
    done
    [ "$(dots-solve -z 3 --depth 12 | cut -f 2)" = 2 ]
}

@test "dots-solve: answers depend on neither the order, the table nor the threads" {
    dots-play -z 5 -1 beginner -m 18 -n 20 -s 1 -f line >positions
    dots-solve positions >proven
    tac positions | dots-solve --table 1 -j 2 | tac | cmp - proven
    dots-solve --depth 3 positions >estimated
    tac positions | dots-solve --depth 3 -j 2 | tac | cmp - estimated
}

@test "dots-solve: --analyse marks a greedy capture, and gives the better move" {
    dots-play --moves d1-d2 -m 0 <<<'+-+-+-+-+/|1|1|..../+-+-+-+-+/........./+-+-+-+-+ 1' >game.rec
    [ "$(dots-solve --analyse game.rec | tail -n 1)" = $'1\t1\td1-d2\t0\t4\te1-e2' ]
}

@test "dots-solve: --analyse finds no fault with a first line that is as good as any" {
    dots-play -z 10 --moves 'j9-j10' -m 0 >game.rec
    [ "$(dots-solve --analyse --depth 2 game.rec | tail -n 1 | cut -f 5,6)" = $'~0\t-' ]
}

@test "dots-solve: the portable code gives the same answers" {
    dots-play -z 5 -1 beginner -m 14 -n 5 -s 1 -f line >positions
    dots-solve positions >proven
    GAMEBOX_PORTABLE=1 dots-solve positions | cmp - proven
}

@test "dots-solve: expert proves a win on 6x6 with 18 lines drawn, and the solver agrees" {
    position='+.+.+.+.+.+/....|.|...|/+.+-+.+.+-+/..|......../+.+.+-+.+.+/..|......../+-+-+-+.+.+/|...|...|../+.+.+.+.+-+/..|.....|../+.+.+.+-+.+ 1'
    dots-play -1 expert -m 1 -s 1 --explain <<<"$position" >game.rec
    grep -Eq 'Best play ends with a lead of (at least )?\+[1-9]' game.rec
    [ "$(dots-solve game.rec | cut -f 2)" -lt 0 ]
}

@test "dots-solve: expert takes the last chain whole" {
    run -0 dots-play -1 expert -2 expert <<<'+-+-+-+/|....../+-+-+-+ 1'
    [ "$(field score <<<"$output")" = '3 0' ]
}
