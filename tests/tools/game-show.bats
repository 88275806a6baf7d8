#!/usr/bin/env bats
# game-show, and through it the drawing that all the -show tools share.
load ../common
load ../screen/screen

GAMES=(dots reversi mancala craps war sudoku maze)

@test "draw: scenes in characters, wide characters and colours" {
    unit draw
}

@test "game-show: every game's record is drawn in every format, the same each time" {
    for game in "${GAMES[@]}"; do "$game-play" --new -1 random -s 1 -m 9; done >games.rec
    for format in svg png pdf html txt; do
        game-show games.rec -o "first.$format"
        game-show games.rec -o "second.$format"
        cmp "first.$format" "second.$format"
    done
    grep -q '<svg' first.svg
    [ "$(head -c 4 first.png | tail -c 3)" = PNG ]
    [ "$(head -c 4 first.pdf)" = %PDF ]
    run -1 grep -a CreationDate first.pdf
    [ "$(grep -c '<figure class' first.html)" = 7 ]
    [ -z "$(game-show -f ascii games.rec | LC_ALL=C tr -d ' -~\n')" ]
}

@test "game-show: a bare position is recognised in either format" {
    for game in "${GAMES[@]}"; do
        for format in line board; do
            "$game-play" --new -s 1 -m 9 -f "$format" | tr @ ' ' >position
            game-show -g "$game" position >named
            game-show position | cmp - named
        done
    done
    run -0 game-show -f ascii <<<'+-+/|1|/+-+ 2'
    [[ $output == *$'1 +---+\n    | 1 |\n  2 +---+\nPlayer 1 wins, 1 to 0' ]]
    run -2 game-show <<<'12345'
    [[ $output == *"stdin:"*"--game"* ]]
}

@test "game-show: a bad record is reported, and the rest are drawn" {
    { printf 'game: chess\n\n' && reversi-play --new -m 0; } >games.rec
    run -2 --separate-stderr game-show games.rec
    # shellcheck disable=SC2154
    [[ $stderr == *"games.rec:1: there is no game called 'chess'" ]]
    [[ $output == *●* ]]
}

@test "game-show: pages, titles, captions, paper and pixels" {
    need_program pdftotext
    reversi-play --new -1 random -s 1 -m 8 >game.rec
    game-show game.rec --every --per-page 4 --title 'A <b> & c' --paper letter --landscape -o game.pdf
    [[ $(pdfinfo game.pdf) =~ Pages:\ +3.*792\ x\ 612 ]]
    [[ $(pdftotext -f 3 game.pdf -) == *'A <b> & c'*'8. beginner:'* ]]
    game-show game.rec --every -m 2 --pixels 300 --colours board=#ff0000 -o 'move-%02d.svg'
    [ "$(echo move-*)" = "move-01.svg move-02.svg move-03.svg" ]
    grep -q 'width="300' move-03.svg
    grep -q 'rgb(100%, \?0%, \?0%)' move-03.svg
    run -2 game-show game.rec --colours board=puce
    [[ $output == *"'puce' is not a colour"* ]]
}

@test "game-show: too many positions for one picture are refused, and the old file stays" {
    echo old >all.png
    dots-play -1 random -z 2 -n 101 >games.rec
    run -2 game-show games.rec -o all.png
    [[ $output == *"at most 100"* ]]
    [ "$(cat all.png)" = old ]
    run -2 bash -c 'game-show games.rec -f pdf >/dev/full'
    [[ $output == *"cannot write"* ]]
}

@test "game-show: a page replays the game, keeps names as text, and stays small" {
    need_program node
    dots-play -z 3 -1 random -s 1 | sed 's|^player1: .*|player1: </script><img src=x>|' |
        game-show -o game.html
    run -1 grep '<img' game.html
    # Each move adds a line, a box adds itself and its initial, and the last move is marked.
    sed -n '/application\/json/,/<\/script>/p' game.html | sed 's/<script[^>]*>//; s/<\/script>//' >data.json
    run -0 node -e '
        const {steps} = require("./data.json");
        const size = step => step.slice(4).reduce((sum, edit, i, all) =>
            all[i - 1] < 0 ? sum : sum + Math.max(-edit, 1), 0);
        console.log(steps.length, size(steps[12]) - size(steps[0]));'
    [ "$output" = "13 $((12 + 2 * 4 + 1))" ]
    [ "$(dots-play -z 25 -1 beginner -s 1 | game-show -f html | wc -c)" -lt 400000 ]
}

@test "game-show: --animate writes frames to a pipe, and replays on a terminal" {
    reversi-play --new -1 random -s 1 -m 5 >game.rec
    [ "$(game-show --animate game.rec | grep -c 'a   b   c')" = 6 ]
    start 'game-show --animate --speed 50 <game.rec'
    see 'Move 5 of 5'
    press Home Right
    see 'Move 1 of 5'
    press q
    ends_with 0
}

@test "game-show: with nothing to draw, an existing output file is kept" {
    for format in svg png pdf html; do
        echo old >"kept.$format"
        run -2 game-show -o "kept.$format" </dev/null
        [ "$output" = "game-show: there is no position to draw" ]
        [ "$(cat "kept.$format")" = old ]
    done
}
