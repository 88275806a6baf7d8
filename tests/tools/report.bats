load ../common

# record GAME PLAYER1 PLAYER2 SCORE WINNER END DATE
record() {
    printf 'game: %s\nversion: 1\nplayer1: %s\nplayer2: %s\nmoves:\nscore: %s\nwinner: %s\nend: %s\ndate: %s\n\n' "$@"
}

league() {
    record dots a b "9 7" 1 normal "2026-01-31 10:00:00"
    record dots b a "8 8" draw normal "2026-02-01 10:00:00"
    record dots c a "3 0" 2 timeout "2026-02-28 23:59:59"
    record war a c "0 52" 2 normal "2026-03-01 00:00:00"
}

resign() {
    mancala-play --plain -1 "human:$1" <<<resign >/dev/null 2>"${2:-/dev/null}"
}

@test "report: standings count wins, draws, losses, faults and points, best first" {
    league | game-report -f csv | diff - <(printf '%s\n' \
        game,player,games,wins,draws,losses,faults,percent,for,against \
        dots,a,3,2,1,0,0,83.3,17,18 dots,b,2,0,1,1,0,25.0,15,17 dots,c,1,0,0,1,1,0.0,3,0 \
        war,c,1,1,0,0,0,100.0,52,0 war,a,1,0,0,1,0,0.0,0,52)
}

@test "report: head-to-head has a row for each pair" {
    run -0 game-report --view head-to-head --game dots --player a -f json < <(league)
    [ "$(jq -c 'map([.opponent, .wins, .draws])' <<<"$output")" = '[["b",1,1],["c",1,0]]' ]
}

@test "report: the house has no standing, and solvers rank by how near they are to par" {
    {
        record maze Ann house "30 10" 1 normal 2026-01-01
        record maze Bo house "22 20" 1 normal 2026-01-01
        record sudoku Ann house "7 50" 2 resign 2026-01-01
        record craps Ann house "0 100" 2 normal 2026-01-01
    } >games
    rows() { game-report games -f csv --view "$1" | tail -n +2 | cut -d , -f "$2" | xargs; }
    [ "$(rows standings 1,2,4)" = "craps,Ann,0 maze,Bo,1 maze,Ann,1 sudoku,Ann,0" ]
    [ "$(rows head-to-head 1-3)" = craps,Ann,house ]
    [ "$(rows games 2,3,6)" = "Ann,,Ann Bo,,Bo Ann,, Ann,house,house" ]
}

@test "report: a filter that matches nothing prints a note" {
    [ "$(league | game-report --game dotz 2>&1 >/dev/null)" = "game-report: no record matches the filters (4 read)" ]
}

@test "report: dates filter by day or month, inclusively" {
    winners() { league | game-report --view games -f json "$@" | jq -r 'map(.winner) | join(" ")'; }
    [ "$(winners --since 2026-02 --until 2026-02)" = "draw a" ]
    [ "$(winners --until 2026-01-31)" = a ]
    [ "$(winners --player C)" = "a c" ]
    run -2 game-report --since 01/02/2026
}

@test "report: names are escaped in every format, and line up in any script" {
    record dots '=1+1' $'<b>"\e[31m' "1 0" 1 normal 2026-01-01 >games
    game-report -f csv games | grep -F "dots,'=1+1,"
    game-report -f html games | grep -F '&lt;b&gt;&quot;\x1b[31m'
    [ "$(game-report -f json games | jq -r '.[1].player')" = '<b>"\x1b[31m' ]
    run -0 game-report < <(record dots 名前名前 abcdefgh "1 0" 1 normal 2026-01-01)
    [[ ${lines[1]} == "dots  名前名前      1 "* && ${lines[2]} == "dots  abcdefgh      1 "* ]]
}

@test "report: a damaged record is reported, and the rest are read" {
    { league && printf 'game: dots\nplayer1: cut sh\n' && league && printf 'x\0\0y\n\n' && league; } >games
    run -2 --separate-stderr game-report --view games -f csv games
    [ ${#lines[@]} = 13 ]
    # shellcheck disable=SC2154 # run sets it
    [[ $stderr == "game-report: games:41: the record has no 'score'"*"games:83:"* ]]
}

@test "history: games that end simultaneously are all kept" {
    for player in {1..24}; do resign "p$player" & done
    wait
    [ "$(game-report --history --view games -f json | jq 'map(.player1) | unique | length')" = 24 ]
}

@test "history: half a record left by a killed writer does not damage other records" {
    resign first
    printf 'game: mancala\nmoves: 1 2 3' >>"$XDG_DATA_HOME/gamebox/history.rec"
    resign second
    run -2 --separate-stderr game-report --history --view games -f json
    [ "$(jq -c 'map(.player1)' <<<"$output")" = '["first","second"]' ]
    grep -x 'moves: 1 2 3' "$XDG_DATA_HOME/gamebox/history.rec"
}

@test "history: when the disk fills, the file is unchanged and the record is still written" {
    resign first
    resign second
    cp "$XDG_DATA_HOME/gamebox/history.rec" before
    run -2 prlimit --fsize=$(($(wc -c <before) + 50)) mancala-play --plain <<<resign
    [[ $output == *"end: resign"*"not added to the history"* ]]
    cmp before "$XDG_DATA_HOME/gamebox/history.rec"
}

@test "history: before any game it is empty" {
    [ "$(game-report --history -f json | jq length)" = 0 ]
}
