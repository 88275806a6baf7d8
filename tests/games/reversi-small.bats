#!/usr/bin/env bats
load ../common
load ../screen/screen

FOUR='-----OX--XO----- X'
SIX='--------------OX----XO-------------- X'

line() {
    reversi-play -m 0 -f line "$@"
}

# share SIZE PLAYER RIVAL PAIRS: the percentage of the points that PLAYER takes.
share() {
    reversi-play -z "$1" -1 "$2" -2 "$3" -n "$4" --swap --opening 2 -s 1 -f tsv |
        awk -F '\t' -v player="$2" '
            NR > 1 { points += $7 == "draw" ? 0.5 : $($7 + 1) == player }
            END { print int(100 * points / (NR - 1)) }'
}

@test "small reversi: the rules, the solver and expert agree with brute force" {
    unit reversi_small
}

@test "small reversi: a board of 4, 6 or 8 starts with four discs in its centre" {
    [ "$(line -z 4)" = "$FOUR" ]
    [ "$(line --size 6x6)" = "$SIX" ]
    [ "$(reversi-play -z 8 -1 random -s 1)" = "$(reversi-play --new -1 random -s 1)" ]
    for size in 2 5 10 6x8 4x4x4 six; do
        run -2 line -z $size
        [[ $output == *"choose 4, 6 or 8"* ]]
    done
}

@test "small reversi: a position gives its own size, and a transcript takes that of -z" {
    for text in "$FOUR" "${FOUR/ /}" "${FOUR//-/.}" "${FOUR/ X/,black}" "$FOUR"$'\t-10' \
        "$(fold -w 4 <<<"$FOUR")" "$(fold -w 4 <<<"$FOUR" | paste -s -d /)" \
        "$(reversi-play -z 4 -m 0 -f board)" '(;GM[Othello]TY[4]BO[4 ---- -O*- -*O- ---- *];)'; do
        [ "$(line <<<"$text")" = "$FOUR" ]
    done
    [ "$(line -z 4 - <<<b1)" = '-X---XX--XO----- O' ]
    [ "$(reversi-solve -z 4 --analyse - <<<b1a1 | grep -vc '^#')" -eq 2 ]
}

@test "small reversi: GGF's type gives the size, and a transcript left on stdin is pointed out" {
    [ "$(line <<<'(;GM[Othello]TY[6]B[c2]W[b4];)')" = "$(line -z 6 - <<<c2b4)" ]
    echo b1 >transcript
    run -0 reversi-solve -z 4 <transcript
    [[ $output == *'ignoring stdin: give - to read it'* ]]
    for option in --new - transcript; do
        run -0 reversi-solve -z 4 $option <transcript
        [[ $output != *stdin* ]]
    done
}

@test "small reversi: a damaged board is not taken for a smaller one" {
    cells=$(line --new | tr -d ' ' | sed 's/./&,/g; s/,$//')
    for text in "${FOUR:1}" "-$FOUR" "${SIX:1}" "-$SIX" "${FOUR% X}" "${cells:0:72}X,?,${cells:76}" \
        "$(reversi-play -z 6 -m 0 -f board | sed '/^[56]/d')"; do
        run -2 line <<<"$text"
    done
}

@test "small reversi: a short title made of marks does not start a diagram" {
    for title in 'Bob W' 'Wow.' 'Bob Box'; do
        [ "$(printf '%s\n' "$title" "$FOUR" | line)" = "$FOUR" ]
    done
    [ "$(printf '%s\n' 'b w . .' '. w b .' '. b w .' '. . . .' 'X to move' | line)" = 'XO---OX--XO----- X' ]
}

@test "small reversi: a record keeps the size, and game-show does not see a Sudoku" {
    reversi-play -z 6 -1 random -s 1 >game.rec
    [ "$(field rules <game.rec)" = size=6x6 ]
    [ "$(line game.rec | wc -c)" -eq 39 ]
    for text in "$FOUR" "${FOUR//-/.}" "$SIX" "${SIX//-/.}"; do
        [ "$(game-show <<<"$text")" = "$(game-show --game reversi <<<"$text")" ]
    done
    for text in 1..4.4..2..3.3.. ................; do
        [ "$(game-show <<<"$text")" = "$(game-show --game sudoku <<<"$text")" ]
    done
}

@test "small reversi: white wins 4x4 by 11 discs to 3, and takes the 2 empty squares" {
    [ "$(reversi-solve -z 4 | cut -f 2)" -eq -10 ]
    [ "$(reversi-solve -z 4 --perft 20)" -eq 60060 ]
}

@test "small reversi: each level takes most of the points from the one below" {
    for size in 4 6; do
        [ "$(share $size beginner random 100)" -gt 50 ]
        [ "$(share $size intermediate beginner 100)" -gt 50 ]
        [ "$(share $size advanced intermediate 100)" -gt 50 ]
    done
    [ "$(share 4 expert advanced 30)" -gt 50 ]
}

@test "small reversi: scripts see the board's size, and the example players finish" {
    echo 'function move(game)
        assert(#game:board() == 4 and #game:board()[4] == 4 and not pcall(game.at, game, 5, 1))
        return game:moves()[1] end' >sized.lua
    for player in sized.lua "$ROOT"/scripts/players/{reversi,alphabeta}.lua; do
        [ "$(reversi-play -z 4 -1 "$player" -2 random | field end)" = normal ]
    done
}

@test "small reversi: a GTP engine is told the size" {
    cat >engine <<'END'
while read -r command; do
    echo "$command" >>commands
    case $command in genmove*) printf '= b1\n\n' ;; *) printf '=\n\n' ;; esac
done
END
    [ "$(reversi-play -z 4 -1 'gtp:sh engine' -m 1 | field moves)" = b1 ]
    [ "$(head -n 2 commands | paste -s -d ,)" = 'boardsize 4,clear_board' ]
}

@test "small reversi: reversi-rules asks about the board that the rubric's rules give" {
    for size in 4 6; do
        sed "s/patience = 2,/rules = { size = $size },/" "$ROOT/scripts/rubrics/reversi-rules.lua" >rubric.lua
        cp "$ROOT/scripts/assignments/reversi-rules/reference.py" .
        game-grade reversi-rules -r rubric.lua reference.py --trust -f json \
            --run "sh -c 'tee -a $PWD/asked$size | python3 reference.py'" >grades
        [ "$(jq '.students[0].score' grades)" -eq 100 ]
        [ "$(awk '{ print length($1) }' asked$size | sort -u)" -eq $((size * size)) ]
    done
}

@test "small reversi: the form offers the sizes, and the screen plays 4x4 to the end" {
    start 'NO_COLOR=1 reversi-play'
    see 'Welcome to Reversi'
    press Enter
    see 'Size +◂ +8'
    press Left
    see 'Size +◂ +6'
    press Left Enter
    see '4 │ +│ +│ · │'
    press + + + + + + + + + + + +
    until shows 'wins|draw'; do
        see 'your move|wins|draw'
        shows 'wins|draw' || press Enter
    done
    see 'Game over'
    [ "$(history_file | field rules)" = size=4x4 ]
}

@test "small reversi: the records that 1.1.0 wrote are read whole" {
    reversi-play -m 0 "$ROOT/tests/samples/1.1.0/reversi-small.rec" |
        diff - "$ROOT/tests/samples/1.1.0/reversi-small.rec"
}
