load ../common

roll() {
    echo "$1" >dice.txt
    craps-play --new -q --dice dice.txt "${@:2}"
}

@test "craps: 7 and 11 win at once, and 2, 3 and 12 lose" {
    [ "$(roll '3 4  5 6' | field score)" = "102 100" ]
    [ "$(roll '1 1  1 2  6 6' | field score)" = "97 100" ]
}

@test "craps: with a point, only the point and 7 count" {
    run -0 roll '2 2  5 6  1 1  6 6  1 3' --rounds 1
    [ "$(field moves <<<"$output")" = "1 2+2 5+6 1+1 6+6 1+3" ]
    [ "$(field score <<<"$output")" = "101 100" ]
    [ "$(roll '4 5  5 6  3 4' --rounds 1 | field winner)" = 2 ]
}

@test "craps: the money, the rounds, the target or a bet of 0 ends the visit" {
    [ "$(roll '1 1' --bankroll 5 --moves 5 | field score)" = "0 5" ]
    [ "$(roll '3 4' --target 110 --moves 10 | field winner)" = 1 ]
    [ "$(roll '3 4' --moves 0 | field winner)" = draw ]
    run -2 craps-play --bankroll 5 --moves 6
    [[ $output == *"'6' is not a legal move; legal: 0 1 2 3 4 5" ]]
}

@test "craps: the trace has a line for each roll" {
    run -0 roll '2 3  6 2  4 1' --moves 10 --rounds 1 --trace -f line
    [ "${lines[0]}" = "# Round 1, bet 10: 2+3 is 5, which is now the point." ]
    [ "${lines[1]}" = "# Round 1, bet 10: 6+2 is 8; the point is still 5." ]
    [ "${lines[2]}" = "# Round 1, bet 10: 4+1 is 5, the point: wins. Bankroll 110." ]
}

@test "craps: when the dice run out, the game is left unfinished with no unsettled bet" {
    run -0 roll '3 4' -n 5
    [ "$(field moves <<<"$output")" = "1 3+4" ]
    [ -z "$(field winner <<<"$output")" ]
}

@test "craps: a dice file may be a spreadsheet's, and a bad one is refused with its line number" {
    printf '\xef\xbb\xbfdie 1,die 2\r\n3,4\r\n,\r\n"5","6"' >dice.csv
    [ "$(craps-play --new -q --dice dice.csv | field score)" = "102 100" ]
    [ "$(roll '[(3, 4), (5, 6)]' | field score)" = "102 100" ]
    run -2 roll $'3 4\n7 1'
    [ "$output" = "craps-play: dice.txt:2: '7' is not a face of a die, from 1 to 6" ]
    run -2 roll $'#NAME?,#NAME?\n1,1' # neither a comment nor headings
    [ "$output" = "craps-play: dice.txt:1: '#NAME?' is not a face of a die, from 1 to 6" ]
    [ "$(roll $'#NAMES\n3 4 # 1 1' | field score)" = "101 100" ]
    run -2 roll '3 4 5'
    run -2 roll $'NaN,4\n1,1' # not a row of headings
}

@test "craps: bets win 244/495 of the time, in 557/165 rolls" {
    craps-play --new -s 1 -n 10000 -f summary >totals
    [ "$(field bets <totals)" = 1000000 ]
    near "$(field share_won <totals)" 0.492929 0.002 # four standard errors
    near "$(field rolls_a_bet <totals)" 3.375758 0.012
}

@test "craps: the dice do not depend on the bets" {
    rolls() { craps-play --new -s 4 --bankroll 99999 -1 "$1" | field moves | grep -o '.+.' | head -20; }
    [ "$(rolls beginner)" = "$(rolls random)" ]
}

@test "craps: a position that contradicts itself is refused" {
    run -2 craps-play <<<"bankroll=5 bet=6"
    [[ $output == "craps-play: stdin:1: the bet of 6 is more than"* ]]
    run -2 craps-play <<<"bankroll=5 bet=1 point=7"
}
