#!/usr/bin/env bats
# sudoku-play and maze-play without the full screen: their rules, inputs and records.
load ../common

@test "sudoku-play: hints solve a puzzle of every size, and the record reads back" {
    for size in 4 6 9 12 16; do
        sudoku-play -z "$size" -s 1 >game.rec
        [ "$(field winner <game.rec)" = 1 ]
        field start <game.rec >puzzle
        sudoku-play -f line game.rec | sudoku-check puzzle
    done
}

@test "sudoku-play: a given stays, a clash scores nothing, and a mistake is erased first" {
    echo '..34341221434...' >puzzle
    run -2 sudoku-play puzzle --moves r1c3=1
    run -0 sudoku-play puzzle --moves 'r1c1=3 r1c2+1 r4c2=3 marks' -m 0
    [ "$(field score <<<"$output")" = "1 5" ]
    run -0 sudoku-play puzzle --moves r1c1=3 -m 1
    [ "$(field moves <<<"$output")" = "r1c1=3 r1c1=0" ]
}

@test "sudoku-play: a puzzle that cannot be played is refused with the cause" {
    run -2 sudoku-play <<<'1..1............'
    [[ $output == *"stdin:1: r1c1 and r1c4 both hold 1"* ]]
    run -2 sudoku-play <<<'......................................................1234...........567.........'
    [[ $output == *"no solution"* ]]
    run -2 sudoku-play <<<"$(printf '.%.0s' {1..625})"
    [[ $output == *"at most 16x16"* ]]
}

@test "maze-play: beginner walks as far as maze-solve says, and the record reads back" {
    for size in 1x1 7x3 4x4x3; do
        maze-gen -s 2 "$size" >maze
        length=$(maze-solve -f length maze)
        maze-play maze >game.rec
        [ "$(field score <game.rec)" = "$length $length" ]
        maze-play game.rec | cmp - game.rec
    done
}

@test "maze-play: a maze in one line may have spaces around it" {
    run -0 maze-play <<<'  #####/S...E/#####  '
    [ "$(field moves <<<"$output")" = "e e e e" ]
    run -2 game-show <<<'#####/#####'
}

@test "maze-play: walls stop a step, and --plain shows only what the fog allows" {
    printf '%s\n' '#########' 'S   #   #' '### # # #' '#     # E' '#########' >maze
    run -2 maze-play maze --moves n
    run -0 maze-play maze --plain --fog on <<<quit
    [[ $output == *$'#####????\n@   #????\n### #????\n????????E\n'* ]]
}

@test "maze-play: a maze that cannot be played is refused with the cause" {
    run -2 maze-play <<<'#####/S# ##/## ##/#   E/#####'
    [[ $output == *"no path"* ]]
    run -2 maze-play <<<'#####/S..E/#####'
    [[ $output == *"row 2"* ]]
    maze-gen -s 1 200 >large
    run -2 maze-play large
    [[ $output == *"at most 60000 tiles"* ]]
}

@test "puzzles: a player that never finishes is stopped eventually" {
    run -0 sudoku-play -1 random -s 1 <<<'1...............'
    [ "$(field end <<<"$output")" = normal ]
    run -0 maze-play -z 3 -1 random -s 1
    [ "$(field end <<<"$output")" = normal ]
}
