#!/usr/bin/env bats
# shellcheck disable=SC2154 # run --separate-stderr sets stderr
load ../common

# cell PLAYER COLUMN: from the CSV on stdin.
cell() {
    tr -d '\r' | awk -F, -v player="$1" -v name="$2" '
        NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) column = i }
        $2 == player { print $column }'
}

# result FIRST SECOND WINNER: a record that ends at once.
result() {
    printf 'game: mancala\nplayer1: %s\nplayer2: %s\nwinner: %s\nend: resign\n\n' "$@"
}

@test "game-match: in a round robin every pair plays every opening from both sides" {
    game-match mancala random greedy minimax:3 -n 5 -s 1 --records games.rec -f csv >table
    [ "$(paste <(field player1 <games.rec) <(field player2 <games.rec) | sort | uniq -c | awk '{ print $1 }' | xargs)" = "5 5 5 5 5 5" ]
    [ "$(field moves <games.rec | cut -d' ' -f1-4 | uniq -c | awk '{ print $1 }' | xargs)" = "6 6 6 6 6" ]
    [ "$(cut -d, -f2 table | xargs)" = "player minimax:3 greedy random" ]
    wins=$(paste <(field player1 <games.rec) <(field player2 <games.rec) <(field winner <games.rec) |
        awk '$3 != "draw" && $$3 == "greedy"' | wc -l)
    [ "$(cell greedy wins <table)" -eq "$wins" ]
}

@test "game-match: in a gauntlet the others do not play each other" {
    game-match dots -z 3 --gauntlet beginner random greedy -n 3 -s 1 -f record >games.rec
    [ "$(grep -c '^player.: beginner' games.rec)" -eq 12 ]
    [ "$(grep -c '^game: dots' games.rec)" -eq 12 ]
}

@test "game-match: the table is the same for any -j, and when read back from its records" {
    cp "$ROOT/scripts/players/random.lua" .
    game-match reversi random.lua greedy random random -n 6 -s 2 --records games.rec >table
    game-match reversi random.lua greedy random random -n 6 -s 2 -j 4 -f records | cmp - games.rec
    game-match --read games.rec | cmp - table
    grep -q 'random #2' table
}

@test "game-match: a record's seed replays its game in the -play tool" {
    game-match reversi random greedy -n 3 -s 9 -f rec >games.rec
    seed=$(field seed <games.rec | tail -1)
    [ "$(reversi-play --new -1 greedy -2 random --opening 4 -s "$seed" | field moves)" = "$(field moves <games.rec | tail -1)" ]
}

@test "game-match: three wins in four are a lead of 191 Elo" {
    for _ in {1..100}; do result a b 1; result a b 1; result b a 2; result a b 2; done >games.rec
    game-match --read -f csv <games.rec >table
    [ "$(cell a elo <table) $(cell b elo <table)" = "95 -95" ] # 400 log10(3) = 190.8
    [ "$(cell a margin <table)" = 20 ] # 1.96 * 173.7 / sqrt(400 * 0.75 * 0.25) / 2
    [ "$(cell a 'vs 2' <table) $(cell b percent <table)" = "300W 0D 100L 25.0" ]
}

@test "game-match: given openings are played, and a bad one stops it before any game" {
    printf 'f5d6\nf5f6\n' >openings
    game-match reversi random greedy --openings openings -f rec >games.rec
    [ "$(field start <games.rec)" = "$(reversi-play -m 0 -f line openings | sed p)" ]
    echo f5f5 >>openings
    run -2 game-match reversi random greedy --openings openings --records games.rec
    [[ $output == *"openings:3:"* ]]
    [ -s games.rec ]
}

@test "game-match: a fault is a loss, and is reported once" {
    echo 'function move() error("oops") end' >bad.lua
    game-match mancala bad.lua random -n 4 -s 1 -f csv >table 2>messages
    [ "$(cell bad.lua faults <table) $(cell bad.lua losses <table)" = "8 8" ]
    [ "$(grep -c 'bad.lua:1: oops' messages)" -eq 1 ]
}

@test "game-match: bad records are reported and skipped, and names stay text" {
    { result a '<b>=1' 1; result a a 1; printf 'game: chess\n\n'; dots-play -z 2 -1 random; result '=a' a 2; } >games.rec
    run -2 game-match --read games.rec -o page.html
    [ "${#lines[@]}" -eq 3 ]
    [[ ${lines[0]} == *"games.rec:7: "*"different names"* && ${lines[2]} == *"Dots"*"Mancala"* ]]
    run -2 --separate-stderr game-match --read games.rec -f html
    [[ $output == *'&lt;b&gt;'* && $output != *'<b>'* ]]
    run -2 --separate-stderr game-match --read games.rec -f csv
    [[ $output != *',=a'* && ${#lines[@]} -eq 4 ]]
}

@test "game-match: bad usage" {
    for words in '' reversi 'reversi random' 'craps random random' 'chess a b' 'reversi random nobody'; do
        # shellcheck disable=SC2086 # several words
        run -2 game-match $words
    done
}

@test "game-match: it overwrites no player, opening or record that it reads" {
    echo 'function move(g) return g:moves()[1] end' >my.lua
    echo f5d6 >starts.txt
    game-match reversi random greedy -n 1 --records games.txt
    sums=$(cksum my.lua starts.txt games.txt)
    run -2 game-match reversi my.lua random --records ./my.lua
    [[ $output == *my.lua*"would be overwritten"* ]]
    run -2 game-match reversi greedy random --records my.lua # it could be a module
    [[ $output == *"my.lua holds a script"* ]]
    run -2 game-match reversi my.lua random --openings starts.txt --records starts.txt
    run -2 game-match reversi my.lua random --records games.txt -o games.txt
    run -2 game-match --read games.txt -o games.txt
    [ "$(cksum my.lua starts.txt games.txt)" = "$sums" ]
}

@test "game-match: error bars cover the true ratings" {
    unit ratings
}

@test "game-match: the lead over the next player has its margin, and CSV keeps its columns" {
    for _ in {1..100}; do result a b 1; result a b 1; result b a 2; result a b 2; done >games.rec
    [ "$(game-match --read games.rec -f json | jq -c 'map([.lead, .lead_margin])')" = '[[191,39],[null,null]]' ]
    [ "$(game-match --read games.rec -f csv | head -n 1)" = 'rank,player,elo,margin,percent,wins,draws,losses,faults,vs 1,vs 2' ]
    run -0 --separate-stderr game-match mancala random minimax:3 -s 1 -f csv
    [[ $stderr == *'minimax:3 leads random by '*' +/- '*' Elo' ]]
}

@test "game-match: repeated games do not narrow the margin" {
    echo 'function move(g) return g:moves()[1] end' >first.lua
    echo 'function move(g) local moves = g:moves() return moves[#moves] end' >last.lua
    printf '4,4,4,4,4,4,0/%s,0 1\n' {1,2,3,4,5,6},4,4,4,4,4 >openings
    game-match mancala first.lua last.lua --openings openings -f csv >once
    game-match mancala first.lua last.lua --openings openings -n 10 -f csv >often 2>messages
    [ "$(cell first.lua margin <often)" -ge "$(cell first.lua margin <once)" ]
    grep -q 'only 12 of the 120 games are different' messages
    run -0 game-match mancala first.lua last.lua --opening 0 --sprt 0,20 -q
    [[ ${lines[-1]} == 'SPRT: undecided: the players only repeat'* ]]
}

@test "game-match: --sprt stops at its verdict, after a whole pair, for any -j" {
    game-match mancala --sprt 0,50 minimax:3 random -s 1 --records games.rec >table
    grep -q '^SPRT: H1 accepted: minimax:3 leads random' table
    games=$(grep -c '^game:' games.rec)
    [ "$games" -lt 100 ]
    [ $((games % 2)) -eq 0 ]
    game-match mancala --sprt 0,50 minimax:3 random -s 1 -j 4 | cmp - table
    game-match --read --sprt 0,50 games.rec | cmp - table
    run -0 --separate-stderr game-match mancala --sprt 0,50 random minimax:3 -s 1 -f json
    [[ $stderr == *'H0 accepted: random does not lead minimax:3 by 50 Elo'* ]]
    jq -e 'length == 2' <<<"$output"
    game-match mancala --sprt -5,5 random random -n 5 -s 1 | grep -q 'undecided: more games'
    for bounds in 5 5,0 '0,' ,5 0,5x nan,5 0,1e9; do
        run -2 game-match mancala --sprt "$bounds" random greedy
    done
    run -2 game-match mancala --sprt 0,5 random greedy random
}

@test "game-match: --sweep enters a player once for each value" {
    echo 'function move(g) return options.pit > 0 and g:moves()[1] end' >my.lua
    game-match mancala --sweep pit=0..2 my.lua -n 2 -q -f json >table
    [ "$(jq -c 'map([.player, .faults > 0]) | sort' table)" = '[["my.lua:pit=0",true],["my.lua:pit=1",false],["my.lua:pit=2",false]]' ]
    game-match mancala --sweep depth=1,3 minimax random greedy --gauntlet -n 1 -f record >games.rec
    [ "$(field player1 <games.rec | xargs)" = 'minimax:1 random minimax:1 greedy minimax:3 random minimax:3 greedy' ]
    for sweep in pit pit= pit=3..1 pit=1..2.5 pit=1,,2 pit=1..1000 a=1,b=2; do
        run -2 game-match mancala --sweep "$sweep" my.lua random
    done
    run -2 game-match mancala --sweep pit=1..2 random my.lua
}

@test "game-match: --resume ends with the same bytes, wherever the run was killed" {
    echo 'function move(g) return math.random(40) > 1 and g:moves()[1] end' >my.lua
    for match in 'mancala my.lua random greedy --pits 4' 'dots -z 3 my.lua beginner' 'war random random --rounds 40'; do
        read -ra words <<<"$match -n 4"
        game-match "${words[@]}" -s 7 --records whole.rec >table
        size=$(wc -c <whole.rec)
        for length in 0 3 $((size / 3)) $((size / 2)) $((size - 1)) "$size"; do
            head -c "$length" whole.rec >games.rec
            game-match "${words[@]}" -s 7 --resume games.rec -j 2 | cmp - table
            cmp games.rec whole.rec
        done
        head -c $((size / 2)) whole.rec >games.rec
        game-match "${words[@]}" --resume games.rec -f record | cmp - whole.rec
    done
}

@test "game-match: --resume refuses another tournament's file, and leaves it as it was" {
    echo 'function move(g) return g:moves()[1] end' >my.lua
    game-match mancala my.lua random -n 3 -s 1 -f record | head -c -9 >games.rec
    echo 'my notes' >notes.txt
    sums=$(cksum games.rec notes.txt)
    for other in 'mancala my.lua greedy' 'reversi my.lua random' 'mancala my.lua random '{-s\ 2,--pits\ 5,--opening\ 2,--steps\ 9999}; do
        # shellcheck disable=SC2086 # several words
        run -2 game-match $other --resume games.rec
        [[ $output == 'game-match: games.rec:1: '* ]]
    done
    run -2 game-match mancala my.lua random --resume notes.txt
    echo 'function move(g) return g:moves()[#g:moves()] end' >my.lua
    run -2 game-match mancala my.lua random --resume games.rec
    [[ $output == *'a player or an opening has changed'* ]]
    [ "$(cksum games.rec notes.txt)" = "$sums" ]
}
