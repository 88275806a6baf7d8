#!/usr/bin/env bats
load ../common

OPENING='---------------------------OX------XO--------------------------- X'
AFTER_F5='---------------------------OX------XXX-------------------------- O'

# The one-line format of the position on stdin.
line() {
    reversi-play -m 0 -f line
}

# refused TEXT CAUSE
refused() {
    run -2 line <<<"$1"
    [[ $output == *"$2"* ]]
}

# The percentage of the points that the first player named takes from the second.
share() {
    reversi-play --new -1 "$1" -2 "$2" -n "$3" --swap --opening 4 -s 1 -f tsv "${@:4}" |
        awk -F '\t' -v player="$1" '
            NR > 1 { points += $7 == "draw" ? 0.5 : $($7 + 1) == player }
            END { print int(100 * points / (NR - 1)) }'
}

@test "reversi: bitboards follow the rule, formats read back, and flips are shown" {
    unit reversi
}

@test "reversi: black starts on e4 and d5, and a move flips what it encloses" {
    [ "$(line </dev/null)" = "$OPENING" ]
    [ "$(line <<<F5)" = "$AFTER_F5" ]
}

@test "reversi: a side with no move passes, and may lose with the board empty" {
    run -0 reversi-play <<<"OX$(printf -- '-%.0s' {1..62}) X"
    [ "$(field moves <<<"$output")" = "pass c1" ]
    [ "$(field score <<<"$output")" = "0 3" ]
}

@test "reversi: tournament games replay to their scores" {
    need_data
    reversi-solve "$DATA/reversi/games.txt" |
        awk -F '\t' '$3 == "-" { lead = $1 ~ /X$/ ? $2 : -$2; print 32 + lead / 2 "-" 32 - lead / 2 }' >scores
    cut -f 2 "$DATA/reversi/games.txt" | diff - scores
}

@test "reversi: a transcript is read however its moves are separated" {
    expected=$(reversi-play --new --moves 'f5 d6 c3' -m 0 -f line)
    for text in f5d6c3 F5D6C3 'f5 d6 c3' 'f5, d6, c3' f5-d6-c3 'f5 - d6 - c3' \
        '1. f5 2. d6 3. c3' '1.f5 d6 2.c3 ; Tiger'; do
        [ "$(line <<<"$text")" = "$expected" ]
    done
}

@test "reversi: a board is read in the notations of other programs" {
    for text in "${AFTER_F5,,}" "${AFTER_F5//-/.}" "${AFTER_F5//X/*}" "${AFTER_F5/ /}" \
        "$AFTER_F5; D6:+0;" "${AFTER_F5/ O/,white}" "$(tr XO BW <<<"$AFTER_F5")" \
        "$(fold -w 8 <<<"$AFTER_F5")" "$(fold -w 8 <<<"$AFTER_F5" | paste -s -d /)" \
        "$(fold -w 8 <<<"${AFTER_F5% O}" | sed 's/X/●/g; s/O/○/g; s/-/·/g'; echo White to play.)" \
        "$(fold -w 8 <<<"${AFTER_F5% O}" | sed 's/./|&/g' | nl -w 1; echo White to move)"; do
        [ "$(line <<<"$text")" = "$AFTER_F5" ]
    done
}

@test "reversi: a damaged position is refused with the cause" {
    refused "${OPENING:1}" "63 squares"
    refused "---$OPENING" "67 squares"
    refused "-$OPENING" "65 squares"
    refused "X$OPENING" "65 squares"
    refused "${OPENING% X}" "side to move"
    refused "${OPENING/OX/O?}" "square 29"
    refused "$OPENING junk" "'junk' follows"
    refused f5f5 "move 2: 'f5' is not a legal move; legal: f4 d6 f6"
    refused f5pass "move 2: 'pass' is not a legal move"
    refused f5d9 "move 2: 'd9' is not a square"
    refused f5■■■■■■■■ "move 2: '■■■■■■' is not a square"
    refused "Black to move" "'Black' is not a Reversi position"
    refused $'1. f5 f6\n2. e6 f4' "stdin:2: these moves are numbered from 2"
}

@test "reversi: a title is skipped, but a damaged first position is refused" {
    [ "$(line <<<$'Book openings\nf5')" = "$AFTER_F5" ]
    for damaged in 'XO lost discs' 'BBWWBBWW lost discs' 'z5d6 pass'; do
        refused "$damaged"$'\nf5' "stdin:1:"
    done
}

@test "reversi: a diagram that contradicts itself is refused with the cause" {
    reversi-play --new -m 0 -f board >diagram
    refused "$(sed 's/X 2/X 3/' diagram)" "shows X 2, O 2"
    refused "$(sed 's/player 1 to move/game over/' diagram)" "there is still a move"
    refused "$(sed /^3/d diagram)" "row 3 of the diagram is numbered 4"
    refused "$(sed 's/^6 -/6/' diagram)" "row 6"
    refused "$(head -n 5 diagram)" "4 of its 8 rows"
    refused "$(head -n 9 diagram)" "to move"
}

@test "reversi: each level takes 70% of the points from the one below" {
    [ "$(share beginner random 100)" -ge 70 ]
    [ "$(share intermediate beginner 100)" -ge 70 ]
    [ "$(share advanced intermediate 25)" -ge 70 ]
}

@test "reversi: expert finds a best move with 20 squares empty, and says that it wins" {
    need_data
    run -0 reversi-play -1 expert -m 1 --explain < <(head -n 1 "$DATA/reversi/ffo-40-59.obf")
    [[ $output == *"plays a2"*"with perfect play it wins by 38."* ]]
}

@test "reversi: levels vary by seed, and repeat with or without reasons and vectors" {
    for level in beginner intermediate advanced; do
        reversi-play --new -1 $level -2 $level -n 10 -s 1 | field moves >games
        [ "$(sort -u games | wc -l)" -eq 10 ]
        GAMEBOX_PORTABLE=1 reversi-play --new -1 $level -2 $level -n 10 -s 1 --explain |
            field moves | diff - games
    done
}

@test "reversi: the trainer writes the same weights with and without vectors" {
    "$BUILD/scripts/train/reversi" -q -n 3 --games 20 -o vector.bin
    GAMEBOX_PORTABLE=1 "$BUILD/scripts/train/reversi" -q -n 3 --games 20 -o portable.bin
    cmp vector.bin portable.bin
    # If this sum changes, `make weights` no longer repeats the weights that are built in.
    [ "$(cksum <vector.bin)" = "3630899901 $(wc -c <"$ROOT/lib/games/reversi/search/weights.bin")" ]

    "$BUILD/scripts/train/reversi" --network -q -n 3 --games 20 -o vector.bin
    GAMEBOX_PORTABLE=1 "$BUILD/scripts/train/reversi" --network -q -n 3 --games 20 -o portable.bin
    cmp vector.bin portable.bin
    # The network learns from a selective search, so a change to the pruning changes this sum too.
    [ "$(cksum <vector.bin)" = "3759277330 $(wc -c <"$ROOT/lib/games/reversi/search/network.bin")" ]
}
