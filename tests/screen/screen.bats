#!/usr/bin/env bats
# The full screen, through Dots: welcome, form, play, game-over menu, saving, and odd terminals.
load ../common
load screen

@test "screen: from the welcome through the form to the game-over menu and the history" {
    start 'NO_COLOR=1 dots-play'
    see 'Welcome to Dots'
    press Enter
    see 'Size +◂ +10'
    press 2 6
    see "'26' is not a size from 5x5 to 25x25"
    press Enter BSpace BSpace 4
    see "'4' is not a size"
    press BSpace 5 Down p Down Zoe Down Down Bo Down Down
    see 'Who starts +◂ +Zoe'
    press b
    see 'Who starts +◂ +Bo'
    press Enter
    see 'Next: Bo'
    # Every horizontal line and then every vertical one: Zoe closes the first box, and so takes all.
    for row in 1 2 3 4 5; do
        for line in "a$row-b" "b$row-c" "c$row-d" "d$row-e"; do press "$line$row" Enter; done
    done
    for row in 1 2 3 4; do
        for column in a b c d e; do press "$column$row-$column$((row + 1))" Enter; done
    done
    see 'Game over'
    see 'wins, [0-9]+ to|A draw, 8 to 8'
    [ "$(history_file | field player1)" = Bo ]
    read -r bo zoe < <(history_file | field score)
    [ "$(screen | grep -o '[│┃] B ' | wc -l) $(screen | grep -o '[│┃] Z ' | wc -l)" = "$bo $zoe" ]
    press h
    see "Bo +$bo +Zoe +$zoe"
    escape 'Play again'
    press p
    see 'Bo, your move'
    press C-c
    ends_with 0

    start dots-play
    see 'Resume a saved game'
    press n
    see 'Size +◂ +5.*person.*Zoe.*Bo.*starts +◂ +Bo'
}

@test "screen: a whole game of Dots by mouse" {
    start 'NO_COLOR=1 dots-play -z 3 -1 human:Ann -2 human:Bo'
    see 'Ann, your move'
    read -r left top < <(place_of •)
    for row in 0 2 4; do
        for column in 2 6; do click $((left + column)) $((top + row)); done
    done
    see 'Last move: b3-c3'
    click_on undo
    see 'Last move: a3-b3'
    click $((left + 6)) $((top + 4))
    for row in 1 3; do
        for column in 0 4 8; do click $((left + column)) $((top + row)); done
    done
    see 'A draw, 2 to 2'
    click_on Quit
    ends_with 0
    [ "$(history_file | field moves)" = \
        "a1-b1 b1-c1 a2-b2 b2-c2 a3-b3 b3-c3 a1-a2 b1-b2 c1-c2 a2-a3 b2-b3 c2-c3" ]
}

@test "screen: arrows reach horizontal and vertical lines; a bad move, a hint, undo and help" {
    start 'dots-play -z 5 --level advanced --speed 100'
    see 'Enter plays a1-b1'
    press Right
    see 'Enter plays b1-c1'
    press Down Right
    see 'Enter plays c1-c2'
    press Enter
    see 'Last move: .* by advanced'
    press c1-c2 Enter
    see "c1-c2.* legal"
    press '!'
    see 'Hint: Draw a line.*Enter follows the hint'
    press undo Enter
    eventually lacks 'Last move'
    press '<'
    see 'nothing to undo'
    press '?'
    see 'How to play.*Closing a box.*Ctrl-C'
}

@test "screen: the cursor returns to its line after Down and Up" {
    start 'dots-play -z 5'
    see 'your move'
    press Right Right Down Down Down Up Up Up Enter
    see '1\. Ann: c1-d1'
}

@test "screen: redo replays what undo took back, until a new move is made" {
    start 'dots-play -z 5 --speed 100'
    see 'your move'
    press a1-b1 Enter
    see '2\. beginner'
    press '!'
    see Hint
    press Enter
    see '4\. beginner'
    eventually has_saved '^moves: .* .* .* '
    moves=$(saved_games | field moves)
    press '<' '<' '>'
    see 'Last move.*2\. beginner'
    eventually lacks '3\. Ann'
    press redo Enter '>'
    see 'nothing to redo'
    eventually has_saved "^moves: $moves\$"
    press '<' '<' e4-e5 Enter
    see '1\. Ann: e4-e5.*2\. beginner'
    press '>'
    see 'nothing to redo'
}

@test "screen: a held Enter ends the game, but does not answer the game-over menu" {
    start 'dots-play -z 2 --other-name Bo --speed 1000'
    see 'your move'
    # shellcheck disable=SC2046 # one word for each press
    press $(yes Enter | head -n 30) h
    see 'Game 1 of 1'
    escape 'Play again'
    press Enter
    see 'your move'
}

@test "screen: a colour follows its person, whoever starts" {
    for starter in me them; do
        start "dots-play -z 2 --other-name Bo --colour '#00af00' --starts $starter"
        see 'your move'
        coloured_screen | grep -q '48;5;34m.\{0,12\} A '
    done
    run -2 dots-play --colour red --other-colour red
    [[ $output == *"red is taken"* ]]
}

@test "screen: Ctrl-C saves, and --resume continues with the same players" {
    start 'dots-play -z 5 --level advanced --speed 100'
    see 'your move'
    press a1-b1 Enter
    see 'by advanced'
    press C-c
    ends_with 0
    see "dots-play --resume"
    moves=$(saved_games | field moves)
    start 'dots-play --resume >record'
    see "Last move: ${moves#* } by advanced"
    press resign Enter g
    see 'Ann gives up.*Play again'
    press q
    ends_with 0
    [ "$(field moves <record) $(field end <record)" = "$moves resign" ]
    [ "$(history_file | field moves)" = "$moves" ]
    [ -z "$(saved_games)" ]
    run -2 dots-play --resume
    [[ $output == *"no saved game"* ]]
}

@test "screen: a lost terminal or a signal ends the tool and keeps the game" {
    start "sh -c 'echo \$\$ >pid; exec dots-play -z 5 --other-name Bo'"
    see 'your move'
    press a1-b1 Enter
    see 'Bo, your move'
    kill -TERM "$(cat pid)"
    ends_with 0
    start "sh -c 'echo \$\$ >pid; exec dots-play --resume'"
    see 'Bo, your move'
    press b1-c1 Enter
    see 'Ann, your move'
    terminal kill-server
    has_ended() { ! ps -o stat= -p "$(cat pid)" | grep -qv Z; }
    eventually has_ended
    [ "$(saved_games | field moves)" = "a1-b1 b1-c1" ]
}

@test "screen: a game that cannot be added to the history is kept as a saved game" {
    mkdir -p "$XDG_DATA_HOME/gamebox/history.rec"
    start 'dots-play -z 2 --other-name Bo'
    see 'your move'
    press Enter Enter Enter Enter
    see 'not added to the history'
    press Enter
    see 'Bo wins, 1 to 0.*Play again'
    press q
    ends_with 2
    rmdir "$XDG_DATA_HOME/gamebox/history.rec"
    start 'dots-play --resume'
    see 'Game over'
    [ "$(history_file | field score)" = "0 1" ]
}

@test "screen: stdin and stdout can both be pipes" {
    start "echo '+-+/|../+-+ 1' | dots-play -1 human -f line | cat >line"
    see 'your move'
    press Enter
    see 'human wins, 1 to 0.*Quit'
    press q
    ends_with 0
    [[ $(cat line) == '+-+/|1|/+-+ '* ]]
}

@test "screen: input is handled while the computer thinks" {
    start 'reversi-play --level expert --starts them --time 600'
    see 'expert is thinking'
    press '?'
    see 'How to play'
    press C-c
    ends_with 0
}

@test "screen: watching two programs gives the game that the seed gives" {
    start 'dots-play -z 5 -1 random -2 beginner -s 7 --watch --speed 0.1 >record'
    see 'pause'
    press Space
    see Paused
    press Space + + + + + + + + + + + +
    see 'Game over'
    press q
    ends_with 0
    dots-play -z 5 -1 random -2 beginner -s 7 | cmp - record
    [ ! -e "$XDG_DATA_HOME/gamebox/history.rec" ]
}

@test "screen: a watched game steps one move at a time, and shows what each move printed and noted" {
    echo 'local n = 0 function move(g) n = n + 1 print("said", n) g:note("noted " .. n) return g:moves()[1] end' >p.lua
    start 'dots-play -z 5 -1 p.lua -2 p.lua --watch --speed 0.1'
    see 'step'
    press Right Right Right
    see Paused
    see '> said +2'
    see '\* noted 2'
    see 'Last move: c1-d1'
    press Right
    see 'Last move: d1-e1'
    see Paused
}

@test "screen: 25x25 scrolls, and fits again after a resize" {
    start 'NO_COLOR=1 dots-play -z 25'
    see ' 1 •.*▸.*▾'
    lacks '25 •'
    press x25-y25
    see ' x +y.*▴.*◂.* 25 +•'
    press Enter
    see '2\. beginner'
    terminal resize-window -t "$PANE" -x 140 -y 56
    see ' a .* y .* 1 •.*25 •'
    terminal resize-window -t "$PANE" -x 9 -y 4
    press '?' Enter Escape
    terminal resize-window -t "$PANE" -x 80 -y 24
    see 'Gamebox'
    press C-c
    ends_with 0
}

@test "screen: a scrolled board keeps its coordinates, and a click plays the line that they name" {
    start 'dots-play -z 25 --other-name Bo'
    see 'your move'
    press PageDown PageDown End End
    see '▴.*◂'
    read -r column _ < <(place_of ' p ')
    read -r _ row < <(place_of '12 ')
    click $((column + 1)) $((row + 1))
    see '1\. Ann: p12-p13'
}

@test "screen: the list of moves survives an undo and a resume" {
    start 'dots-play -z 5 --other-name Bo'
    see 'your move'
    press a1-b1 Enter b1-c1 Enter c1-d1 Enter
    see '3\. Ann'
    press '<'
    eventually lacks '3\. Ann'
    shows '1\. Ann: a1-b1.*2\. Bo: b1-c1'
    press C-c
    ends_with 0
    start 'dots-play --resume'
    see '1\. Ann: a1-b1.*2\. Bo: b1-c1'
}

@test "screen: in ASCII a name loses its accents, and a number replaces a non-ASCII initial" {
    start 'LC_ALL=C NO_COLOR=1 dots-play -z 3 --name Zoë --other-name 小明'
    see 'Z +Zoe .* 2 +\?\? '
    press a1-b1 Enter a2-b2 Enter a1-a2 Enter b1-b2 Enter
    see '\| 2 #'
}

@test "screen: with no colour and no Unicode, owners and the cursor still show" {
    start 'LC_ALL=C NO_COLOR=1 dots-play -z 3 --name Ann --other-name Amé'
    see 'your move'
    press a1-b1 Enter a2-b2 Enter a1-a2 Enter b1-b2 Enter
    see '\|A2 #'
    [ -z "$(screen | LC_ALL=C tr -d ' -~\n')" ]
    run -1 grep -E '\[([0-9]+;)*[34][0-8][;m]' <(coloured_screen)
    coloured_screen | sed -n '3,21p' | grep -q '\[7m'
}

@test "screen: names in any script line up, and control characters are escaped" {
    start "dots-play -z 3 -1 human:小明 -2 human:\$'Zoe\\u0301\\e[2J'"
    see '小明, your move'
    see 'x1b\[2J'
    widths=$(screen | sed -n '3,4p' | while IFS= read -r line; do wc -L <<<"$line"; done | xargs)
    [ "$widths" = "79 79" ]
}

@test "screen: without a terminal that can show it, the message names --plain" {
    run -2 setsid -w dots-play -z 3 -1 human
    [[ $output == *"no terminal"*"--plain"* ]]
    start 'TERM=dumb dots-play'
    ends_with 2
    see 'plain'
}

@test "screen: an unknown type of terminal is taken for an xterm" {
    start 'TERM=xterm-not-yet-invented dots-play -z 3 -1 human -2 beginner'
    see beginner
    press C-c
    ends_with 0
}

@test "screen: a script plays on the screen, and its fault and output are reported" {
    cat >brief.lua <<'END'
local turns = 0
function move(game)
  turns = turns + 1
  print("pondering", turns)
  return turns == 1 and game:moves()[1] or "z9"
end
END
    start 'reversi-play -1 human:Ann -2 brief.lua --speed 100 >record'
    see 'your move'
    press Enter
    see 'by brief.lua'
    press Enter
    see 'forfeits.*Play again'
    lacks pondering
    press q
    ends_with 1
    terminal capture-pane -t "$PANE" -p -S - | grep -q pondering
    [ "$(field end <record)" = illegal ]
}

@test "screen: Ctrl-Z restores the terminal until the game is resumed" {
    start 'PS1=shell: bash --norc -i'
    press 'dots-play -z 5' Enter
    see 'your move'
    press C-z
    see 'Stopped.*shell:'
    press fg Enter
    see 'your move'
    press Enter
    see 'Last move'
}

@test "animate: keys skip to the end, and Ctrl-C restores the terminal" {
    start 'maze-gen -s 1 --animate --speed 2 5'
    see 'space: pause'
    press q
    ends_with 0
    start 'maze-gen -s 1 --animate --speed 2 5'
    see 'space: pause'
    press C-c
    ends_with 130
}
