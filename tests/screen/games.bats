#!/usr/bin/env bats
# A whole game of each kind on the full screen, and the history screen.
load ../common
load screen

play_out() {
    press_until "$1" Enter Enter Enter Enter
    see 'Game over'
    [ "$(history_file | field end)" = normal ]
}

@test "screen: Reversi marks the legal moves, shows the flips, and plays to the end" {
    start 'NO_COLOR=1 reversi-play -s 1 --speed 0.3'
    see 'your move'
    [ "$(screen | grep -o · | wc -l)" = 4 ]
    press d3 Enter
    see '4 │ +│ +│ +│ \| │ ● │'
    press + + + + + + + + + + + +
    until shows 'wins|draw'; do
        see 'your move|wins|draw'
        shows 'wins|draw' || press Enter
    done
    see 'Game over'
    [ "$(history_file | field end)" = normal ]
}

@test "screen: Mancala sows a pebble at a time, and plays to the end" {
    start 'NO_COLOR=1 mancala-play --other-name Bo --speed 0.3'
    see 'your move'
    press 3 Enter
    see '│  0  │┃  5  ┃│  4  ││  4  │'
    play_out 'wins|draw'
}

@test "screen: Craps shows the dice, the point and the bankroll" {
    echo '2 2  1 2  3 1  6 6' >dice
    start 'craps-play --dice dice --rounds 2 --speed 100'
    see 'Bankroll 100'
    press 10 Enter
    see 'Press Enter to roll'
    press 5 Enter
    see 'Roll the dice first'
    press Enter
    see 'POINT.*4: roll again.*Bet 10'
    [ "$(screen | grep -o ● | wc -l)" = 4 ]
    press Enter
    see '3: roll again'
    press Enter
    see '4 wins 10.*Bankroll 110'
    press 3 Enter Enter
    see 'Ann wins, 107 to 100.*Play again'
}

@test "screen: undoing a bet does not change the dice" {
    start 'craps-play -s 5 --speed 100'
    see 'your move'
    press Enter Enter
    see 'Last move: [1-6]\+'
    roll=$(screen | grep -o 'Last move: ...')
    press '<'
    eventually lacks 'Last move'
    press Enter Enter
    see "${roll/+/\\+}"
}

@test "screen: War shows a war and its cards, and plays to the end" {
    for rank in A K Q J T 9 8 7 6 5 4 3 2; do echo "${rank}S ${rank}H ${rank}D ${rank}C"; done |
        sed '3s/.*/QS 2C QD QC/; 13s/2C/QH/' >deck
    start 'war-play --deal deck --rounds 3 --speed 100'
    see 'WAR!.*takes 10 cards'
    shows ♠
    until shows 'wins|draw'; do
        see 'your move|wins|draw'
        shows 'wins|draw' || press Enter
    done
    see 'Game over'
    [ "$(history_file | field game)" = war ]
}

@test "screen: the computer finishes a game for a person, and the record says so" {
    start 'mancala-play --pits 3 --pebbles 2 --speed 1000'
    see 'your move'
    escape 'Let the computer'
    press l
    see 'Game over'
    [ -n "$(history_file | field helped)" ]
    press h
    see 'The computer played some of game 1'
}

@test "screen: Sudoku has pencil marks, clashes and hints that explain" {
    echo '..34341221434...' >puzzle
    start 'NO_COLOR=1 sudoku-play puzzle'
    see 'Filled: 0 of 5'
    shows '  1   2   3   4 .*1 ┃   │   ┃ 3 │ 4 ┃.*4 ┃ 4 │'
    press Tab 1 2
    see 'pencil: ON'
    see 'At r1c1, marked 1 2'
    press Tab 3
    see '3!.*3!'
    see 'Clash: r1c1 and r1c3'
    press '!'
    see 'The 3 in r1c1 is a'
    press Enter '!'
    see 'Hint: r[14]c[1-4]=[1-4]'
    shows 'Hint.*(row|column|box|digit)'
    press Left Left Left Up Up Up 1 Right 2 Down Down Down 3 Right 2 Right
    see 'Filled: 4 of 5'
    click_on ' 1   2   3   4   0'
    see 'Ann solved it.*Play again'
    [ "$(history_file | field score)" = "5 5" ]
}

@test "screen: a maze has fog, runs to junctions, and counts steps against the shortest way" {
    printf '%s\n' '#########' 'S   #   #' '### # # #' '#     # E' '#########' >maze
    start 'NO_COLOR=1 maze-play --fog on maze'
    see 'Shortest path: 14'
    shows ░░
    press Right Space
    see 'Steps: 5.*Exits: n e w'
    press Left Right Tab Right
    see 'Ann solved it.*Steps: 16.*Play again'
    lacks ░░
}

@test "screen: a maze's stairs lead to its other levels" {
    start "echo '#####/S..U#/#####/=/#####/E..D#/#####' | maze-play"
    see 'Level 1 of 2'
    press Tab e
    see 'u goes up'
    press u
    see 'Not a step wasted'
    [ "$(history_file | field moves)" = "e e e u w w w" ]
}

write_history() {
    mkdir -p "$XDG_DATA_HOME/gamebox"
    for name in Ann '=Bo<b>' Cy; do
        dots-play -z 3 -1 random -2 random -s ${#name} | sed "s/^player1: .*/player1: $name/"
        [ "$name" != Ann ] || printf 'game: dots\nhalf a rec\n\n'
    done >"$XDG_DATA_HOME/gamebox/history.rec"
    reversi-play --new -1 random | sed 's/^player1: .*/player1: Ann/' >>"$XDG_DATA_HOME/gamebox/history.rec"
    start dots-play
    see Welcome
    press h
    see 'damaged record is kept'
    press Enter
    see 'Game 3 of 3'
}

@test "history screen: steps, finds and replays" {
    write_history
    press Home
    see 'Game 1 of 3'
    press Down
    see 'Game 2 of 3'
    click_on 'End: last'
    see 'Game 3 of 3'
    press Up f bo Enter
    see '=Bo<b>.*Game 1 of 1'
    press Enter Space End
    see 'Replay.*Move 12 of 12'
    press Left
    see 'Move 11 of 12'
    escape 'Game 1 of 1'
    escape 'Game 3 of 3'
}

@test "history screen: renames, exports, and deletes only when confirmed" {
    write_history
    press e a games.csv Enter
    see 'Exported'
    [ "$(wc -l <games.csv)" = 4 ]
    run -1 grep ',=Bo' games.csv
    press Enter e a games.html Enter Enter e t game.rec Enter Enter Home r Enter Anna Enter i
    see ' Anna '
    [ "$(grep -c '<figure class' games.html)" = 3 ]
    [ "$(field player1 <game.rec)" = Cy ]
    press Down d Enter
    see 'Game 2 of 3'
    press d y
    see 'Game 2 of 2'
    [ "$(history_file | field player1 | xargs)" = "Anna Cy Anna" ]
    history_file | grep -q 'half a rec'
}

@test "history screen: an export's name may start with a tilde, and end in capitals" {
    mkdir home
    HOME=$PWD/home write_history
    press e a \~/GAMES.CSV Enter
    see 'Exported'
    [ "$(head -n 1 home/GAMES.CSV)" = date,player1,player2,score1,score2,winner ]
}

@test "history screen: a long read shows its progress, and Esc stops it" {
    mkdir -p "$XDG_DATA_HOME/gamebox"
    mkfifo "$XDG_DATA_HOME/gamebox/history.rec"
    dots-play -z 3 -1 random -s 1 >game.rec
    # shellcheck disable=SC2016 # the terminal's shell expands it
    start 'while cat game.rec; do sleep 0.05; done >"$XDG_DATA_HOME/gamebox/history.rec" & dots-play'
    see Welcome
    press h
    see 'Reading the history: line [0-9]+'
    escape 'reading was stopped'
    press Enter
    see 'Game [0-9]+ of'
}
