load ../common

@test "play: a seed gives the same bytes with any -j, and each record's seed repeats it alone" {
    for game in dots reversi mancala craps war; do
        "$game-play" --new -q -1 random -s 5 -n 12 >one
        "$game-play" --new -q -1 random -s 5 -n 12 -j 3 | cmp - one
        awk -v RS= 'NR == 9 { print $0 "\n" }' one >ninth
        "$game-play" --new -1 random -s "$(field seed <ninth)" | cmp - ninth
        [ "$(field seed <one | sort -u | wc -l)" = 12 ]
    done
}

@test "play: --swap exchanges the sides on the same opening" {
    reversi-play --new -1 greedy -2 random --opening 6 --swap -n 2 -s 1 >games
    [ "$(field player1 <games | xargs)" = "greedy random greedy random" ]
    [ "$(field moves <games | cut -d ' ' -f 1-6 | uniq -c | awk '{ print $1 }' | xargs)" = "2 2" ]
}

@test "play: -m counts players' moves, and a game that is not over has no winner" {
    run -0 mancala-play --new --moves '3 6' -m 3
    [ "$(field moves <<<"$output" | wc -w)" = 5 ]
    [[ $output != *winner* && $output != *end:* ]]
    [ "$(craps-play --new -m 3 | field moves | tr ' ' '\n' | grep -cv +)" = 3 ]
}

@test "play: --moves needs no separators" {
    [ "$(reversi-play --new --moves 'F5d6, c3d3c4' -m 0 | field moves)" = "f5 d6 c3 d3 c4" ]
    game=$(reversi-play --new -1 random -2 random -s 1 | field moves)
    [ "$(reversi-play --new --moves "$(sed 's/pass//g; s/ //g' <<<"$game")" -m 0 | field moves)" = "$game" ]
    run -2 reversi-play --new --moves f5d6a1
    [[ $output == *"move 3: 'a1' is not a legal move"* ]]
}

@test "play: a script among the files, or a name for CSV or a picture, is refused with the command to use" {
    run -2 mancala-play my.lua
    [ "${lines[0]}" = "mancala-play: my.lua is a player, not a file of positions: give -1 my.lua" ]
    run -2 mancala-play --new -o games.csv
    [[ $output == *"| game-report --view games -o games.csv"* && ! -e games.csv ]]
    run -2 mancala-play --new -o game.svg
    [[ $output == *"| game-show -o game.svg"* ]]
}

@test "play: -1 plays side 1 whoever is to move" {
    echo 'function move() return "nonsense" end' >bad.lua
    run -1 mancala-play -q -1 bad.lua <<<"4,4,4,4,4,4,0/4,4,4,4,4,4,0 2"
    [ "$(field winner <<<"$output")" = 2 ]
    [ -n "$(field moves <<<"$output")" ]
}

@test "play: every position format reads back, and a record passes through unchanged" {
    for game in dots reversi mancala craps war; do
        "$game-play" --new -1 random -m 7 -s 2 >record
        "$game-play" -m 0 record | cmp - record
        "$game-play" -m 0 -f line record >position
        "$game-play" -m 0 -f board record record | "$game-play" -m 0 -f line | cmp - <(cat position position)
    done
}

@test "play: records are recutils files, and keep unknown keys" {
    mancala-play --new -s 1 | sed 's/^seed.*/&\nclass: 7b\n+ second line/' >record
    mancala-play record >again
    [ "$(grep -A 1 ^class again)" = $'class: 7b\n+ second line' ]
    need_program recfix
    mancala-play --plain -1 $'human:a\\\n\nb\\' <<<resign >>again 2>/dev/null
    recfix --check again
    [ "$(recsel -c again)" = 2 ]
}

@test "play: a record that contradicts itself is refused with the cause" {
    mancala-play --new -s 1 >record
    refuse() { sed "$1" record | mancala-play 2>&1; }
    run -2 refuse 's/^score.*/score: 1 2/'
    [[ $output == "mancala-play: stdin:1: the record's score is 1 2, but its moves give"* ]]
    run -2 refuse 's/^moves:/moves: 9/'
    [[ $output == *"move 1: '9' is not a legal move; legal: 1 2 3 4 5 6"* ]]
    run -2 refuse 's/^version: 1/version: 2/'
    run -2 dots-play record
    [ "$output" = "dots-play: record:1: this is a record of mancala, not of dots" ]
}

@test "play: the positions after an invalid one are still read" {
    printf 'My positions\n1,0/1,0 1\n1,0/1,0 3\n\n2,0/1,0 2\n' >positions
    run -2 --separate-stderr mancala-play -m 0 -f line positions
    [ "$output" = $'1,0/1,0 1\n2,0/1,0 2' ]
    # shellcheck disable=SC2154 # run sets it
    [ "$stderr" = "mancala-play: positions:3: the position must end with who moves: 1 or 2" ]
}

@test "play: a position is the same after a spreadsheet has saved it" {
    printf '%s\r\n' '"1","2","0/3","4","5 1"' '1;2;0/3;4;5 1;;' $'1\t2\t0/3\t4\t5 1' '"1,2,0/3,4,5 1",note' >saved
    [ "$(mancala-play -m 0 -f line saved | uniq -c | xargs)" = "4 1,2,0/3,4,5 1" ]
    [ "$(mancala-play -m 0 -f line <<<'1,2,0/3,4,5 1,,')" = "1,2,0/3,4,5 1" ]
    craps=$(craps-play --new -m 0 -f line)
    [ "$(craps-play -m 0 -f line <<<"$craps;;")" = "$craps" ]
    run -2 mancala-play -m 0 <<<'#REF!,2,0/3,4,5 1' # not a comment
    [[ $output == *":1: "*"#REF!"* ]]
}

@test "play: empty input is the opening, and the error for other input suggests --new" {
    [ "$(mancala-play -m 0 -f line </dev/null)" = "4,4,4,4,4,4,0/4,4,4,4,4,4,0 1" ]
    run -2 reversi-play <<<"student one"
    [[ $output == *--new* ]]
    [ "$(mancala-play --pits 1 -m 0 -f line <<<"student one")" = "4,0/4,0 1" ]
    sleep 2.5 | mancala-play 2>&1 | grep -- --new
}

@test "play: a result is written even while the input stalls" {
    mkfifo in out
    mancala-play -j 2 -m 0 -f line <in >out &
    exec 7>in 8<out
    echo "1,0/1,0 1" >&7
    read -r -t 20 answer <&8
    exec 7>&-
    [ "$answer" = "1,0/1,0 1" ]
}

@test "play: tsv and json hold the result" {
    position="0,0,0,0,0,1,20/3,0,0,2,0,1,21 1"
    [ "$(mancala-play -f tsv -s 3 <<<"$position" | tail -n 1)" = \
        $'mancala\tbeginner\tbeginner\t3\t21\t27\t2\tnormal\t\t6' ]
    mancala-play -o game.json <<<"$position"
    [ "$(jq -c '[.moves, .score, .winner]' game.json)" = '[["6"],[21,27],2]' ]
}

@test "play: json gives a name and a 64-bit seed as the record does" {
    run -0 --separate-stderr mancala-play --plain -1 'human: a<b ' -s 18446744073709551615 -f json <<<resign
    [[ $output == *'"player1": "a\u003cb", "player2": "beginner", "seed": 18446744073709551615,'* ]]
}

@test "play: rec and records are other names for the record format" {
    mancala-play --new -s 1 >record
    for name in record rec records; do
        mancala-play --new -s 1 -f "$name" | cmp - record
    done
}

@test "play: --plain asks again after a wrong move, and the game goes in the history" {
    printf '9\nhelp\n2\n1\n' | mancala-play --plain --pits 2 --pebbles 1 -1 human:Zoë >record 2>prompts
    grep -x "Zoë (player 1), your move (or help): 9" prompts
    grep -x "'9' is not a legal move; legal: 1 2" prompts
    [ "$(field player1 <record)" = Zoë ]
    [[ $(field moves <record) == "2 1"* ]]
    history=$XDG_DATA_HOME/gamebox/history.rec
    [[ $(field date <"$history") == 20??-??-??* ]]
    grep -v ^date "$history" | cmp - record
    mancala-play --new >/dev/null
    [ "$(grep -c ^game "$history")" = 1 ]
}

@test "play: minimax sees further than greedy, which beats random" {
    wins() { mancala-play --new -1 "$1" -2 "$2" -n 100 -s 1 --opening 2 -f summary | field wins1; }
    [ "$(wins minimax:5 greedy)" -gt 85 ]
    [ "$(wins greedy random)" -gt 70 ]
}

@test "play: an unknown player is refused with a list of the players" {
    run -2 craps-play -1 greedy
    [[ $output == *"there is no player 'greedy': choose random, beginner"* ]]
}
