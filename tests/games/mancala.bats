load ../common

after() {
    mancala-play --moves "$2" -m 0 -f line "${@:3}" <<<"$1"
}

value() {
    mancala-solve --table 16 "$@" | cut -f 2
}

@test "mancala: a last pebble in the store earns another move" {
    [ "$(after "4,4,4,4,4,4,0/4,4,4,4,4,4,0 1" 3)" = "4,4,0,5,5,5,1/4,4,4,4,4,4,0 1" ]
}

@test "mancala: sowing skips the other store, and a full lap captures in the pit it left" {
    [ "$(after "0,5,0/1,2,0 1" 2)" = "1,0,4/0,3,0 2" ]
}

@test "mancala: the capture rules differ when the opposite pit is empty, and a pipe keeps the rule" {
    [ "$(after "1,0,2,0/1,0,1,0 1" 1)" = "0,0,2,1/1,0,1,0 2" ]
    [ "$(after "1,0,2,0/1,0,1,0 1" 1 --capture nonempty)" = "0,1,2,0/1,0,1,0 2 nonempty" ]
    [ "$(after "1,0,2,0/1,0,1,0 1 nonempty" 1)" = "0,1,2,0/1,0,1,0 2 nonempty" ]
}

@test "mancala: an empty side ends the game, even after earning an extra move" {
    [ "$(mancala-play <<<"0,0,0,0,0,1,20/3,0,0,2,0,1,21 1" | field score)" = "21 27" ]
    [ "$(mancala-solve <<<"0,0,20/3,2,21 2")" = $'0,0,20/3,2,21 2\t6\t-' ]
}

@test "mancala: a position that contradicts itself is refused with the cause" {
    run -2 mancala-solve <<<"4,4,0/4,0 1"
    [[ $output == *"stdin:1: player 1 has 2 pits, but player 2 has 1"* ]]
    run -2 mancala-solve <<<"200,0/56,0 1"
    [[ $output == *"256 pebbles are more than the limit of 255"* ]]
    run -2 mancala-solve <<<"4,-4,0/4,4,0 1"
}

@test "mancala: move counts agree with the known ones" {
    [ "$(mancala-solve --new --perft 9)" = 2743126 ]
    [ "$(mancala-solve --new --perft 9 --capture nonempty)" = 2763490 ]
    [ "$(mancala-solve --new --perft 0)" = 1 ]
}

@test "mancala-solve: agrees with brute force, and the expert keeps a proven result" {
    unit mancala
}

@test "mancala-solve: proves the known values of small boards under both rules" {
    while read -r pits values; do
        pebbles=0
        for pair in $values; do
            pebbles=$((pebbles + 1))
            board=(--pits "$pits" --pebbles "$pebbles")
            [ "$(value "${board[@]}")/$(value "${board[@]}" --capture nonempty)" = "$pair" ]
        done
    done <<'END'
1 0/0 -2/-2 6/6 -2/-2 2/2 0/0
2 2/2 -2/-2 -2/-2 -12/-10 6/6 8/8
3 0/0 4/4 2/2 2/2 6/6 -10/-8
4 2/2 6/6 8/6 2/2 2/4
5 0/0 0/2 8/6
6 2/2 10/6 2/2
END
}

@test "solve: --all gives every move, best first" {
    # Pit 2 ends in the store, and pit 1 then captures the two opposite. Pit 1 at once captures nothing.
    run -0 mancala-solve --all <<<"1,1,0/2,0,0 1"
    [ "${lines[0]}" = $'1,1,0/2,0,0 1\t4\t2' ]
    [[ ${lines[1]} == *$'\t1' && ${#lines[@]} = 2 ]]
}

@test "solve: --analyse marks the move that lost points, and the losses explain the result" {
    mancala-play --moves 1 -m 0 <<<"1,1,0/2,0,0 1" | mancala-solve --analyse | grep -P '^1\t1\t1\t.*\t2$'
    mancala-play --pits 4 --pebbles 2 -1 random -2 random -s 1 >game
    read -r first second < <(field score <game)
    lost=$(mancala-solve --analyse --time 60 game | awk '!/^#/ { sum += $2 == 1 ? $5 : -$5 } END { print sum }')
    [ $((6 - lost)) = $((first - second)) ]
}

@test "solve: a value that is not proven is marked, after --depth, --time or Ctrl-C" {
    [[ $(value --pebbles 6 --depth 3) == "~"* ]]
    [[ $(value --pebbles 6 --time 0.05) == "~"* ]]
    [ "$(value --pits 2 --pebbles 4 --depth 100)" = -12 ]
    run timeout -s INT 1 mancala-solve --pebbles 8
    [[ $output == *$'\t~'* ]]
}

@test "solve: the output is the same under any -j, and can be piped on" {
    mancala-play --pebbles 2 -1 random -m 6 -n 30 -s 1 -f line >positions
    mancala-solve --table 4 positions >one
    mancala-solve --table 4 -j 3 positions | cmp - one
    mancala-play -m 0 -f line one | cmp - positions
}

@test "mancala: a reason gives no estimate for a forced move, and calls a proven draw a draw" {
    run -0 mancala-play -1 advanced -m 1 --explain <<<"0,0,5,0/3,3,3,0 1"
    [[ $output == *'It is the only move.'* ]]
    run -0 mancala-play -1 expert -m 1 --explain <<<"1,0/1,0 1"
    [[ $output == *'It is proven to draw.'* ]]
    run -0 mancala-play -1 expert -m 1 --explain <<<"1,3/1,0 1"
    [[ $output == *'It is proven to win by 3.'* ]]
}
