#!/usr/bin/env bats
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
    [[ $output == *"my.lua is an input, and would be overwritten"* ]]
    run -2 game-match reversi my.lua random --openings starts.txt --records starts.txt
    run -2 game-match reversi my.lua random --records games.txt -o games.txt
    run -2 game-match --read games.txt -o games.txt
    [ "$(cksum my.lua starts.txt games.txt)" = "$sums" ]
}

@test "game-match: error bars cover the true ratings" {
    unit ratings
}
