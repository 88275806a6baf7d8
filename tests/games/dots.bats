#!/usr/bin/env bats
load ../common

# Two boxes are on offer, and a chain of four is still to be opened.
DOUBLE_DEAL='+-+-+-+-+/|1|1|..../+-+-+-+-+/........./+-+-+-+-+ 1'

# wins PLAYER OPPONENT SIZE PAIRS: how many games the player wins, over openings from both sides.
wins() {
    dots-play -z "$3" -1 "$1" -2 "$2" -n "$4" --swap --opening 2 -s 1 -f tsv |
        awk -F '\t' -v player="$1" 'NR > 1 && $7 != "draw" && $($7 + 1) == player' | wc -l
}

refuses() {
    run -2 dots-play -m 0 <<<"$1"
    [[ $output == *"$2"* ]]
}

@test "dots: positions and moves read back, and pictures are read as typed" {
    unit dots_rules
}

@test "dots: a line that closes two boxes scores two and keeps the turn" {
    run -0 dots-play --moves b1-b2 -m 0 -f line <<<'+-+-+.+/|...|../+-+-+.+ 1'
    [ "$output" = '+-+-+.+/|1|1|../+-+-+.+ 1' ]
}

@test "dots: a box need not be taken, and a line that closes none passes the turn" {
    run -0 dots-play --moves D1-C1 -m 0 -f line <<<'+-+-+.+/|...|../+-+-+.+ 1'
    [ "$output" = '+-+-+-+/|...|../+-+-+.+ 2' ]
}

@test "dots: the size counts dots, from 2x2 to 25x25, and is 10x10 by default" {
    [ "$(dots-play -z 3x2 -m 0 -f line)" = '+.+.+/...../+.+.+ 1' ]
    [ "$(dots-solve --new --perft 1)" = 180 ]
    [ "$(dots-solve -z 25 --perft 2)" = $((1200 * 1199)) ]
    run -2 dots-play -z 26
    run -2 dots-play -z 5x1
}

@test "dots: the diagram has coordinates, the score and the turn" {
    run -0 dots-play -m 0 -f board <<<'+-+.+/|1|../+-+.+/...../+.+-+ 2'
    [ "$output" = "    a   b   c
 1  +---+   +
 :  | 1 |
 2  +---+   +
 :
 3  +   +---+
score 1-0
player 2 to move" ]
}

@test "dots: typed pictures may follow each other, with blank rows in them" {
    printf '%s\r\n' 'Two puzzles' '' '+-+ +' '' '+ + +' '  |' '+ + +' 2 '' ' +-+' ' | |' ' + + 1' >in
    run -0 dots-play -m 0 -f line in
    [ "$output" = $'+-+.+/...../+.+.+/..|../+.+.+ 2\n+-+/|.|/+.+ 1' ]
}

@test "dots: a title is skipped, but a damaged first row is refused" {
    for title in 'Ann + Bob' 'Oxford class'; do
        [ "$(dots-play -m 0 -f line <<<"$title"$'\n+-+/|../+.+ 1')" = '+-+/|../+.+ 1' ]
    done
    refuses $'o-o ox\no o o\no o o\n1' 'stdin:1:'
}

@test "dots: dots may be typed as o or *" {
    for dot in o O '*'; do
        run -0 dots-play -m 0 -f line < <(printf '%s\n' '+--+  +' '|' '+  +--+' 2 | tr + "$dot")
        [ "$output" = '+-+.+/|..../+.+-+ 2' ]
    done
}

@test "dots: a position that contradicts itself is refused with the cause" {
    refuses '+-+.+/|1.../+-+.+ 1' 'a1 has an owner but only 3 of its 4 sides'
    refuses '+.+-+/..|.|/+.+-+ 1' 'b1 is closed but has no owner'
    refuses '+.+.+/...../+.+ 1' 'row 2 has 2 dots, but row 1 has 3'
    refuses '+.+.+/..../+.+.+ 1' 'should have 5 characters'
    refuses '+.+.+/.|.../+.+.+ 1' 'out of place at character 2'
    refuses '+.+/.../+.+' 'does not say who moves'
    refuses '+.+/.../+.+ 3' 'who moves, 1 or 2'
    refuses $'+-+\n| |\n+ +\nred to move' 'neither a row of the picture nor who moves'
    refuses $'+-+\n|2|\n+-+\nscore 1-0\ngame over' 'the boxes make it 0-1'
    refuses $'+-+\n| |\n+ +\ngame over' 'lines left to draw'
    refuses "$(printf '+.%.0s' {1..25})+/ 1" 'more than 25 dots'
}

@test "dots: beginner closes a box or else plays safe, and varies by seed" {
    run -0 dots-play -1 beginner -m 1 -n 20 -s 1 <<<"$DOUBLE_DEAL"
    [ "$(field moves <<<"$output" | sort -u)" = d1-d2 ]
    run -0 dots-play -1 beginner -m 1 -n 40 -s 1 <<<'+-+.+/|..../+.+.+ 1'
    [ "$(field moves <<<"$output" | sort -u | xargs)" = 'b1-c1 b2-c2 c1-c2' ]
}

@test "dots: beginner keeps its seeds from release to release" {
    run -0 dots-play -z 3 -1 beginner -2 beginner -s 1
    [ "$(field moves <<<"$output")" = 'b1-c1 a1-a2 b2-b3 a2-b2 c1-c2 c2-c3 b1-b2 a1-b1 b2-c2 b3-c3 a2-a3 a3-b3' ]
}

@test "dots: every level from intermediate up double-deals, and says so" {
    for level in intermediate advanced expert; do
        run -0 dots-play -1 $level -m 1 --explain <<<"$DOUBLE_DEAL"
        [ "$(field moves <<<"$output")" = e1-e2 ]
        [[ $output == *'Double-deals'*'keep control'*'+4'* ]]
    done
}

@test "dots: a chain of two is given away by a hard-hearted handout" {
    run -0 dots-play -1 advanced -m 1 -n 10 --explain <<<'+-+-+.+.+/|1|1|...|/+-+-+-+-+/........./+-+-+-+-+ 1'
    [ "$(field moves <<<"$output" | sort -u)" = d1-d2 ]
    [[ $output == *'hard-hearted handout'* ]]
}

@test "dots: the reasons of a game use Berlekamp's terms, and do not change its moves" {
    run -0 dots-play --new -1 advanced -2 advanced -n 4 -s 1 --explain
    for term in 'long chain rule' nim-sum Sacrifices hard-hearted loony 'controlled value'; do
        [[ $output == *"$term"* ]]
    done
    [ "$(field moves <<<"$output")" = "$(dots-play --new -1 advanced -2 advanced -n 4 -s 1 | field moves)" ]
}

@test "dots: each level beats the one below" {
    [ "$(wins beginner random 6 50)" -ge 70 ]
    [ "$(wins intermediate beginner 6 50)" -ge 70 ]
    [ "$(wins advanced beginner 5 50)" -ge 95 ]
    [ "$(wins advanced intermediate 6 25)" -ge 40 ]
    [ "$(wins advanced intermediate 10 10)" -ge 16 ]
    [ "$(wins advanced beginner 25 2)" -eq 4 ]
    [ "$(wins expert advanced 10 1)" -eq 2 ]
}

@test "dots: expert gets the value of a small board from either side" {
    run -0 dots-play -z 4 -1 expert -2 expert -n 3 -s 1
    [ "$(field score <<<"$output" | sort -u)" = '3 6' ]
    [ "$(field moves <<<"$output" | sort -u | wc -l)" -eq 3 ]
}

@test "dots: the levels finish a game under a time limit" {
    run -0 dots-play -z 8 -1 expert -2 advanced --time 0.002
    [ "$(field end <<<"$output")" = normal ]
}

@test "dots: the reason for a capture says how many boxes it closes" {
    run -0 dots-play -1 advanced -m 1 --explain <<<'+-+-+/|...|/+-+-+ 1'
    [[ $output == *'2 to 0. Takes two boxes'* ]]
    run -0 dots-play -1 advanced -m 1 --explain <<<'+-+/|../+-+ 1'
    [[ $output == *'1 to 0. Takes a box'* ]]
}
