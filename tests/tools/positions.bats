#!/usr/bin/env bats
# The reader of positions and records: what is written reads back, and no entry vanishes.
# shellcheck disable=SC2154
load ../common

GAMES=(dots reversi mancala craps war)
BOARD='8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *'

# Writes the positions of that game that it reads.
lines_of() {
    "$1-play" -m 0 -f line "${@:2}"
}

after() {
    reversi-play --new --moves "$1" -m 0 -f line
}

# reads_back GAME FILE EXPECTED: the file gives exactly those positions, or is refused with a message.
reads_back() {
    local got
    got=$(lines_of "$1" "$2" 2>message) || { [ -s message ] && return; }
    # A diagram of a finished game need not say whose turn it would be.
    [ "$got" = "$3" ] || [ "$("$1-play" -m 0 -f board <<<"$got")" = "$("$1-play" -m 0 -f board <<<"$3")" ] || { cat "$2" && false; }
}

@test "positions: whatever a -play tool writes reads back as the same positions, or is refused" {
    for game in "${GAMES[@]}" sudoku maze; do
        for moves in 7 400; do
            play=("$game-play" --new -q -1 beginner -s "$moves" -n 2 -m "$moves")
            expected=$("${play[@]}" -f line)
            for format in record board line tsv json summary; do
                for extra in -q --explain; do
                    "${play[@]}" -f $format $extra >written 2>/dev/null
                    reads_back "$game" written "$expected"
                done
            done
        done
    done
}

@test "positions: records, boards and lines are never refused, under any rules" {
    while read -r game rules; do
        # shellcheck disable=SC2206
        play=("$game-play" --new -q -1 random -s 3 -n 3 -m 5 $rules)
        "${play[@]}" -f line >expected
        for format in record board line; do
            "${play[@]}" -f $format --trace | lines_of "$game" | cmp - expected
            "${play[@]}" -f $format | game-show -f line | cmp - expected
            "${play[@]}" -f $format | game-show -f board | lines_of "$game" | cmp - expected
        done
    done <<'END'
dots -z 2x7
dots -z 12
reversi
mancala --pits 3 --pebbles 9
craps
war
END
}

@test "positions: whatever -solve and game-show write reads back the same, or is refused" {
    for start in 'dots -z 3 -m 4' 'reversi -m 52' 'mancala --pits 3 -m 2'; do
        read -r game rest <<<"$start"
        # shellcheck disable=SC2086
        "$game-play" --new -1 random -2 random -s 1 $rest >game.rec
        expected=$(lines_of "$game" game.rec)
        "$game-solve" game.rec | lines_of "$game" | cmp - <(echo "$expected")
        for options in --all '--analyse --depth 1' '--perft 2' '--depth 1'; do
            # shellcheck disable=SC2086
            "$game-solve" -q $options game.rec | uniq -w "${#expected}" >written
            reads_back "$game" written "$expected"
        done
        for format in ascii unicode html svg; do
            game-show -f $format game.rec >written
            reads_back "$game" written "$expected"
        done
    done
}

@test "positions: game-show writes any position of a record" {
    for game in "${GAMES[@]}"; do
        "$game-play" --new -1 random -s 1 -m 12 >game.rec
        for format in line board; do
            game-show -m 6 -f $format game.rec | cmp - <(game-show -m 6 -f line game.rec |
                "$game-play" -m 0 -f $format)
        done
        [ "$(game-show --every -f line game.rec | tail -n 1)" = "$(lines_of "$game" game.rec)" ]
    done
    reversi-play --new -1 random -2 random -s 1 | game-show -m 6 -f line >position
    reversi-play --new -1 random -2 random -s 1 -m 6 -f line | cmp - position
}

@test "positions: in any order of formats, every entry is read, even beside a damaged one" {
    RANDOM=14
    formats=(record board line)
    for game in "${GAMES[@]}"; do
        for seed in 1 2 3; do
            for format in "${formats[@]}"; do
                "$game-play" --new -1 random -s $seed -m $((seed + 2)) -f "$format" >"$seed.$format"
            done
        done
        head -n 2 1.board >short
        for _ in {1..12}; do
            files=() expected=()
            for seed in 1 2 3; do
                files+=("$seed.${formats[RANDOM % 3]}") expected+=("$seed.line")
            done
            cat "${files[@]}" | lines_of "$game" | cmp - <(cat "${expected[@]}")
            cat "${files[@]}" | game-show -f line | cmp - <(cat "${expected[@]}")
            run -2 --separate-stderr lines_of "$game" < <(cat "${files[0]}" short 2.line 3.record)
            [ "$output" = "$(cat "${expected[@]}")" ]
            [[ $stderr == *stdin:* ]]
        done
    done
}

@test "positions: another game's entry is reported, wherever it is" {
    for other in "${GAMES[@]}" sudoku; do
        for format in line board record tsv; do
            "$other-play" --new -1 random -s 1 -m 3 -f $format >"$other.$format"
        done
    done
    for game in "${GAMES[@]}"; do
        for entry in {dots,reversi,mancala,craps,war,sudoku}.{line,board,record} "$game.tsv"; do
            [[ $entry != $game.[lbr]* ]] || continue
            for files in "$entry $game.line" "$game.line $entry"; do
                # shellcheck disable=SC2086
                run -2 lines_of "$game" < <(cat $files)
            done
        done
        run -2 game-report < <(cat "$game.line" <(echo) "$game.record")
    done
}

@test "positions: lines that are lost with a damaged entry are named" {
    run -2 reversi-play -m 0 <<<$'game: reversi\nmoves: f5\nf5d6\nf5f6'
    [[ $output == *"stdin:3: "*"skipped up to line 4"* ]]
    run -2 reversi-play -m 0 < <(reversi-play --new -m 0 -f board | sed 's/^3 -/3 ?/')
    [[ $output == *"stdin:4: "*"skipped up to line 11"* ]]
    run -2 reversi-play -m 0 <<<$'game: reversi\nmoves: f5\nmoves: d6'
    [[ $output == *"more than one 'moves'"* ]]
}

@test "positions: game-show reads a position before a record, and records of other games after it" {
    { after f5 && echo && mancala-play --new -m 0 && after d3; } >mixed
    run -0 game-show -f line mixed
    [ "$output" = "$(after f5 && mancala-play --new -m 0 -f line && after d3)" ]
}

@test "reversi: a game in PGN keeps its moves, players and date" {
    run -0 reversi-play -m 0 "$ROOT/tests/samples/notations/games.pgn"
    [ "$(field moves <<<"$output")" = $'f5 f6 e6 f4\nd3 c3 b3 d2 e1 d6 d7 e3 f4' ]
    [ "$(field player2 <<<"$output")" = $'White "W" Player\nSecond' ]
    [ "$(field date <<<"$output")" = $'2026-12-25\n2026' ]
    [ "$(field score <<<"$output")" = $'3 5\n13 0' ]
    game-show -m 2 -f line "$ROOT/tests/samples/notations/games.pgn" | cmp - <(after 'f5 f6' && after 'd3 c3')
}

@test "reversi: PGN is read however its moves are laid out" {
    for moves in $'1. F5 F6\n2. E6 F4' $'\n1. f5 f6\n\n3. e6 f4\n\n4-4' '1.f5 1...f6 2.e6! f4?! *' \
        $'1. f5 {a\n\nlong (one} f6 (1... d6 (1... f4)) 2. e6 $1 ; rest\nf4 1/2-1/2' f5f6e6f4 \
        '1. f5-f6 2. e6-f4 0-1'; do
        printf '[Event "A"]\n[Black "B"]\n%s\n' "$moves" >game
        [ "$(cat game game <(echo) <(after d3) | lines_of reversi)" = \
            "$(after 'f5 f6 e6 f4' && after 'f5 f6 e6 f4' && after d3)" ]
    done
}

@test "reversi: GGF is read with its board, over several lines, and several to a line" {
    run -0 reversi-play -m 0 "$ROOT/tests/samples/notations/games.ggf"
    [ "$(field moves <<<"$output")" = $'f5 f6\nd3\nd6 c3' ]
    [ "$(field player1 <<<"$output")" = $'first\nsecond\nthird ;)' ]
    [ "$(field start <<<"$output")" = "$(after f5)" ]
}

@test "reversi: whole games survive PGN and GGF, with or without their passes" {
    reversi-play --new -1 random -2 random -s 1 -n 30 >games.rec
    field moves <games.rec >lists
    grep -q pass lists
    sed 's/^/[Event ""]\n/' lists >games.pgn
    awk -v board="$BOARD" '{ printf "(;GM[Othello]BO[%s]", board
        for (i = 1; i <= NF; i++) printf "%s[%s/0.5/1]", i % 2 ? "B" : "W", $i; print ";)" }' lists >games.ggf
    for passes in 's/pass/PA/g' 's/ pass//g; s/[BW]\[pass[^]]*]//g'; do
        sed "$passes" games.pgn games.ggf | reversi-play -m 0 | field moves | cmp - <(cat lists lists)
    done
}

@test "reversi: a damaged PGN or GGF game is refused with the cause, and the next is read" {
    while IFS='|' read -r text cause; do
        run -2 --separate-stderr lines_of reversi <<<"${text//@/$'\n'}"$'\n[Event "next"]\n1. f5 *'
        [ "$output" = "$(after f5)" ]
        [[ $stderr == *"$cause"* ]]
    done <<END
[Event "A"]@1. f5 f5@2. e6|stdin:2: move 2: 'f5' is not a legal move
[Event "A"]@1. e4 e5 2. Nf3|move 1: 'e4'
[Event "A@1. f5|a PGN tag must end
[FEN "8/8/8/3Pp3/3pP3/8/8/8 b"]@1. f5|FEN
[Event "A"]@1. f5 { never closed|never closed
(;GM[Othello]BO[$BOARD]W[f5];)|out of turn
(;GM[Othello]BO[$BOARD]B[f5]|NAME[value]
(;GM[Othello]TY[8a]B[f5];)|anti-Reversi
(;GM[Othello]BO[8 ---O* *];)|BO:
(;GM[2]B[f5];)|GM[Othello]
END
}

@test "records: a file that is counted twice is reported" {
    reversi-play --new -1 random -2 greedy -n 3 -s 1 >games.rec
    reversi-play --new -1 greedy -2 random -n 3 -s 1 >other.rec
    cat other.rec games.rec >both.rec
    for tool in game-report 'game-match --read'; do
        for files in 'games.rec games.rec' 'games.rec both.rec'; do
            # shellcheck disable=SC2086
            run -0 --separate-stderr $tool $files
            [[ $stderr == *'the game at games.rec:1 again'* ]]
        done
        # shellcheck disable=SC2086
        run -0 --separate-stderr $tool games.rec other.rec
        [[ $stderr != *again* ]]
    done
}
