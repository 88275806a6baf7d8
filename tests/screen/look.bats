#!/usr/bin/env bats
# How the full screen looks with 256 colours: zoomed boards, logos, and dark and light terminals.
load ../common
load screen

resize() {
    terminal resize-window -t "$PANE" -x "$1" -y "$2"
}

# Whether anything is drawn in that one of xterm's 256 colours.
has_colour() {
    coloured_screen | grep -q "[34]8;5;$1m"
}

lacks_colour() {
    ! has_colour "$1"
}

@test "look: sizes, the cursor, the mouse and colours, at every scale" {
    unit zoom
}

@test "look: a board grows with the window, and a click follows it" {
    start 'dots-play -z 6 --other-name Bo'
    see 'a {6}b {6}c.*your move'
    resize 120 40
    see 'a {13}b {13}c.*your move'
    read -r column _ < <(place_of ' c ')
    read -r _ row < <(place_of ' 4')
    click $((column + 8)) "$row"
    see '1\. Ann: c4-d4'
}

@test "look: after a click, the computer replies without waiting for a key" {
    start 'TERM=xterm-256color reversi-play --speed 4'
    see 'your move'
    read -r column _ < <(place_of ' d ')
    read -r _ row < <(place_of ' 3')
    press -l $'\e'"[<0;$((column + 1));${row}M"
    eventually lacks 'Enter plays'
    press -l $'\e'"[<0;$((column + 1));${row}m"
    see '1\. Ann: d3.*2\. beginner'
}

@test "look: 25x25 Dots fits 120x40, and a click tells its lines apart" {
    start 'dots-play -z 25 --other-name Bo'
    see '▾'
    resize 120 40
    see 'a b c .* x y.* 25 '
    lacks '▾|◂'
    read -r column _ < <(place_of ' p ')
    read -r _ row < <(place_of ' 12 ')
    click $((column + 1)) "$row"
    see '1\. Ann: p12-p13'
    click $((column + 2)) "$row"
    see '2\. Bo: p12-q12'
}

@test "look: a large board still scrolls beside the closing menu, by key and by click" {
    dots-play -z 25 -s 1 -1 random -2 random -m 1199 -f line >almost
    start 'dots-play --other-name Bo --speed 50 almost'
    see 'your move'
    press Enter
    see 'Game over'
    press Home Home Home PPage PPage PPage PPage PPage PPage Home Home
    see ' a   b.*Game over'
    lacks '▴|◂'
    click_on '▾'
    see '▴'
    press End
    see '◂'
    shows 'Play again'
}

@test "look: a line has the colour of who drew it, after an undo and a resume too" {
    board_has() { coloured_screen | sed -n '6,21p' | grep -q "[34]8;5;$1m"; }
    board_lacks() { ! board_has "$1"; }
    start "dots-play -z 5 --other-name Bo --colour '#00d700' --other-colour '#ff87ff'"
    see 'your move'
    board_lacks 40
    press a3-b3 Enter
    eventually board_has 40
    board_lacks 213
    press a4-b4 Enter
    eventually board_has 213
    press '<'
    eventually board_lacks 213
    press C-c
    ends_with 0
    start 'dots-play --resume'
    eventually board_has 40
}

@test "look: the colours follow the background that the terminal reports" {
    start 'COLORFGBG="15;0" dots-play -z 5 --other-name Bo --colour navy'
    see 'Enter plays a1-b1'
    has_colour 38
    lacks_colour 17
    press -l $'\e]11;rgb:ffff/ffff/ffff\e\\'
    eventually lacks_colour 38
    see 'Enter plays a1-b1' # the report was not taken for typing
    press -l $'\e]11;rgb:0000/0000/0000\a'
    eventually has_colour 38
    start 'COLORFGBG="0;15" dots-play -z 5 --other-name Bo'
    see 'your move'
    lacks_colour 38
}

@test "look: a white board is shaded until White's discs show" {
    start 'reversi-play --board-colour white'
    see 'your move'
    white_cells=$(coloured_screen | sed -n '2,22p' | grep -o '48;5;231m' | wc -l)
    ((white_cells > 0 && white_cells < 16))
}

@test "look: each game has its own picture beside its name, on the welcome screen, form and history" {
    for game in dots reversi mancala craps war sudoku maze; do
        start "LC_ALL=C $game-play"
        see 'Welcome to.*Quit'
        picture=$(screen | sed -n '2,/Welcome to/p' | sed '$d; s/##//g' | tr -d ' \n')
        [ -n "$picture" ]
        echo "$picture" >>pictures
        press n
        see 'Start.*back'
        [[ $(screen | sed 's/##//g' | tr -d ' \n') == *"$picture"* ]]
        escape 'Welcome to.*Quit'
        press h
        see 'No games yet.*back'
        [[ $(screen | sed 's/##//g' | tr -d ' \n') == *"$picture"* ]]
    done
    [ "$(sort -u pictures | wc -l)" = 7 ]
}

@test "look: the script for the README's picture draws a real game" {
    need_program tmux
    need_program python3
    "$ROOT/scripts/screenshot.py" >dots.svg
    grep -q '>Ann</text>' dots.svg
    [ "$(grep -c 'height="9"' dots.svg)" -gt 100 ]
}
