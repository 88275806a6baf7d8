load ../common

deal() {
    echo "$1" >deck.txt
    war-play --deal deck.txt "${@:2}"
}

@test "war: cards are dealt in turn, aces are high, and the winner's card goes under first" {
    [ "$(deal 'AS KS 2C 3C' -m 0 -f line)" = "AS,2C/KS,3C" ]
    [ "$(deal 'AS KS 2C 3C' -m 2 -f line)" = "2C,AS,KS/3C round=2" ]
    [ "$(deal 'AS KS 2C 3C' --moves 'ks as' -m 0 -f line)" = "2C,KS,AS/3C round=2" ]
}

@test "war: a tie lays three down and one up, and the higher takes all ten" {
    run -0 war-play <<<"5S,2C,3C,4C,6C/5H,AC,AD,AH,7C"
    [ "$(field moves <<<"$output")" = "5H AC AD AH 7C 5S 2C 3C 4C 6C" ]
    [ "$(field score <<<"$output")" = "0 10" ]
    [ "$(war-play --down 1 -m 6 -f line <<<"5S,2C,AS,9C/5H,3C,KS,8C")" = \
        "9C,5S,2C,AS,5H,3C,KS/8C round=2 down=1" ]
}

@test "war: running out in a war loses, and both at once is a draw" {
    [ "$(war-play <<<"5S,AS,AD,AH/5H,2C,3C,4C,6C" | field winner)" = 2 ]
    for rank in 2 3 4 5 6 7 8 9 T J Q K A; do echo "${rank}C ${rank}D ${rank}H ${rank}S"; done >deck
    [ "$(war-play --deal deck | field winner)" = draw ]
}

@test "war: an endless deal is a draw that gives its cycle" {
    run -0 war-play -1 loser-first -2 loser-first --rounds 1 <<<"AS,3C/2C,KS"
    [ "$(field winner <<<"$output")" = draw ]
    war-play --new -s 1 -n 20 -q -1 player1-first -2 player1-first >games
    seed=$(awk '/^seed/ { seed = $2 } /^detail: the piles/ { print seed; exit }' games)
    piles() {
        war-play --new -s "$seed" -1 player1-first -2 player1-first --rounds "$1" -f line | cut -d ' ' -f 1
    }
    cycle=$(field detail <games | grep -m 1 -o '[0-9]\+')
    [ "$(piles 10000)" = "$(piles $((10000 + cycle)))" ]
    [ "$(piles 10000)" != "$(piles $((10000 + cycle / 2)))" ]
}

@test "war: the lengths of games agree with the known figures" {
    war-play --new -s 1 -n 4000 -f summary >totals
    near "$(field mean_rounds <totals)" 177 9 # four standard errors
    war-play --new -s 1 -n 4000 -1 random -2 random -f summary >totals
    near "$(field mean_rounds <totals)" 235 12
    war-play --new -s 1 -n 500 -1 player1-first -2 player1-first -f summary >totals
    near "$(field draws <totals)" 181 43
}

@test "war: the trace has a line for each round" {
    run -0 war-play --trace --down 0 -f line <<<"AS,5S,9C/2C,5H,8C"
    [ "${lines[0]}" = "# Round 1: AS against 2C. Player 1 takes 2 cards: 4 to 2." ]
    [ "${lines[1]}" = "# Round 2: 5S against 5H, war: 9C against 8C. Player 1 takes 4 cards: 6 to 0." ]
    [ ${#lines[@]} = 3 ]
}

@test "war: a deck may be typed freely, and a bad one is refused with its line number" {
    [ "$(deal $'My deck\n10h, a♠\n2c;3C' -m 0 -f line)" = "TH,2C/AS,3C" ]
    [ "$(deal "['AS', '2C']" -m 0 -f line)" = AS/2C ]
    [ "$(deal $'A♠\xef\xb8\x8f 10♥\xef\xb8\x8f 2♧ 3♢' -m 0 -f line)" = "AS,2C/TH,3D" ]
    [ "$(deal $'```csv\nMy deck,\n,\nfirst,second\nAS,2C\n```' -m 0 -f line)" = AS/2C ]
    run -2 deal $'AS KS\nas'
    [ "$output" = "war-play: deck.txt:2: as appears twice" ]
    run -2 deal $'AS KS\n#REF!'
    [[ $output == "war-play: deck.txt:2: '#REF!' is not a card"* ]]
    run -2 deal '1S'
}

@test "war: a person is not shown the hidden cards" {
    run -0 war-play --plain -f tsv /dev/fd/3 3<<<"AS,7D/2C,9H" <<<quit
    [[ $output == *"to place AS 2C"* && $output != *7D* && $output != *9H* ]]
}
