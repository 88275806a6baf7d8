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
    see 'Ann wins, 107 to.*100.*Play again'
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

# Ann's ace beats a king. Then the fives tie, and after three cards down her queen beats a jack.
start_war() {
    echo AS KS 5S 5H 2C 2D 3C 3D 4C 4D QH JH >deck
    start "NO_COLOR=1 war-play -1 human:Ann --deal deck --speed 100 $* >record"
    see 'Press Enter to turn the cards'
}

faces() {
    screen | grep -o '[♣♦♥♠]' | wc -l
}

@test "screen: in War a key turns the cards, and a war lays three face down" {
    start_war
    [ "$(faces)" = 0 ]
    lacks 'takes|against|Next'
    press Enter
    see 'A takes 2 cards.*turn the cards'
    [ "$(faces)" = 2 ]
    press Enter
    see 'WAR!.*go to war'
    [ "$(faces)" = 2 ]
    lacks '10 cards'
    press Enter
    see 'A takes 10 cards.*end the game'
    [ "$(faces)" = 4 ]
    press Enter
    see 'Game over'
    press q
    ends_with 0
    [ "$(field moves <record)" = "$(war-play --deal deck -1 beginner | field moves)" ]
}

@test "screen: with --order-cards, the winner of a war picks up all ten cards and orders them" {
    start_war --order-cards on
    press Enter
    see 'your move'
    press KS Enter AS Enter
    see 'turn the cards'
    press Enter Enter
    see 'pick up the cards'
    [ "$(faces)" = 4 ]
    press Enter
    see 'your move'
    [ "$(faces)" = 10 ]
    has_saved '^moves: KS AS$'
}

@test "screen: hints are sentences, and the game-over menu leaves the whole board in view" {
    # The left part of the screen, which holds the board, without the bars and the prompt.
    board() { screen | sed -n 2,22p | sed -E 's/^(.{0,58}).*/\1/; s/ +$//'; }
    while read -r game hint; do
        start "$game-play -s 1 --speed 1000"
        see 'your move'
        press '!'
        see "Hint: $hint"
        lacks 'r[0-9]+c[0-9]|[a-h][1-8]'
    done <<'END'
reversi Put a disc
mancala Sow the 4
craps Bet 1\.
sudoku Write [1-9] in row
maze Go [a-z]+\.
END
    start 'craps-play -1 beginner -s 1 --rounds 1 --watch --speed 1000'
    see 'Game over'
    board >under-menu
    press r Space End
    see 'Replay.*(wins|loses) 1'
    board | diff - under-menu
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
    see 'The 3 in row 1 column'
    press Enter '!'
    see 'Hint: Write [1-4] in row [14]'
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
    press Space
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

@test "history screen: a name that does not fit ends in an ellipsis" {
    write_history
    press r Enter 'Cyrano de Bergerac' Enter Enter
    see ' Cyrano de… '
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
