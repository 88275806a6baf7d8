#!/usr/bin/env bats
# What all outputs share: the guard against losing a file, and numbered names.
load ../common

# kept FILE COMMAND...: the command is refused, and leaves the file as it was.
kept() {
    cp "$1" before
    run -2 "${@:2}"
    cmp "$1" before
    [ -z "$(find . -name '.gamebox-*')" ]
}

@test "outputs: no spelling of its name lets -o replace a player" {
    echo 'function move(game) return game:moves()[1] end' >my.lua
    ln -s my.lua soft
    ln my.lua hard
    for name in my.lua ./my.lua "$PWD/../${PWD##*/}/my.lua" soft hard; do
        kept my.lua reversi-play --new -1 my.lua -o "$name"
        kept my.lua dots-play --new -2 my.lua:depth=2 -o "$name"
        kept my.lua game-match mancala random my.lua -o "$name"
        kept my.lua game-match mancala random my.lua --records "$name"
        kept my.lua game-grade mancala my.lua -o "$name"
    done
}

@test "outputs: -o replaces no module, program, mask, dice, scenario, rubric or answers" {
    echo 'return 1' >part.lua
    echo 'function move(game) return game:moves()[require "part"] end' >my.lua
    kept part.lua reversi-play --new -1 my.lua -o part.lua
    echo 'read -r line' >bot.sh
    kept bot.sh reversi-play --new -1 'exec:sh bot.sh' -o bot.sh
    kept bot.sh game-match reversi random 'exec:sh bot.sh' -o bot.sh
    echo '3 4' >dice
    kept dice craps-play --dice dice -o dice
    maze-gen -s 1 4 -f pbm >mask
    kept mask maze-gen --mask mask -o mask
    kept mask maze-gen --mask mask --seeds mask
    sudoku-gen -s 1 >puzzles
    maze-gen -s 1 3 | tee maze | maze-solve >answers
    kept answers maze-check maze --answer answers -o answers
    kept answers bash -c 'maze-check maze --answer - -o answers <answers'
    kept my.lua sudoku-solve -p my.lua puzzles -o my.lua
    cp "$ROOT/scripts/rubrics/mancala.lua" rubric.lua
    kept rubric.lua game-grade mancala -r rubric.lua --handout -o rubric.lua
}

@test "outputs: records are replaced only by records" {
    reversi-play --new -s 1 -m 54 >games.rec
    kept games.rec game-report games.rec -o games.rec
    kept games.rec bash -c 'game-report -o games.rec <games.rec'
    kept games.rec game-match --read games.rec -o ./games.rec
    kept games.rec reversi-solve games.rec -o games.rec
    for format in line board tsv json summary; do
        kept games.rec reversi-play games.rec -f $format -o games.rec
    done
    for format in text line html pdf; do
        kept games.rec game-show games.rec -f $format -o games.rec
    done
    reversi-play games.rec -o games.rec
    grep -q '^winner' games.rec
}

@test "outputs: puzzles, mazes and positions are rewritten in place, but not with a picture" {
    sudoku-gen -s 1 -n 2 >puzzles
    kept puzzles sudoku-show puzzles -f svg -o puzzles
    sudoku-solve puzzles >expected
    sudoku-solve puzzles -o puzzles
    cmp puzzles expected
    maze-gen -s 1 -n 2 4 >mazes
    kept mazes maze-show mazes -f pdf -o mazes
    maze-solve mazes >expected
    # shellcheck disable=SC2094
    maze-solve -o mazes <mazes
    cmp mazes expected
    echo f5 >position
    game-show -f board position -o position
    grep -q 'player 2 to move' position
}

@test "outputs: two outputs never share a file, even one that does not exist yet" {
    ln -s r.txt link
    for other in r.txt ./r.txt link; do
        run -2 game-match reversi random greedy -o r.txt --records "$other"
        [[ $output == *"different files"* ]]
        [ ! -e r.txt ]
    done
    run -2 maze-gen 4 -o m.txt --seeds ./m.txt
    run -2 maze-gen 4 -n 2 -o m-%d.txt --seeds m-2.txt
    run -2 game-show -o book.pdf --key ./book.pdf < <(sudoku-gen)
    game-match reversi random greedy -n 1 -o /dev/null --records /dev/null
}

@test "outputs: the old file stays when nothing could be read" {
    echo old >out
    echo '1/2 is not a board' >junk
    for input in absent junk; do
        for tool in game-report 'game-report -f html' 'game-match --read' 'dots-play -f tsv' \
            'dots-play -f summary' reversi-solve game-show 'sudoku-show --title T' maze-solve \
            sudoku-solve 'sudoku-solve -c' sudoku-rate; do
            # shellcheck disable=SC2086
            kept out $tool $input -o out
        done
    done
    dots-play --new -z 2 >good.rec
    run -2 game-report absent good.rec -o out
    grep -q dots out
}

@test "outputs: %d makes a file for each item, in every tool" {
    mancala-play --new --pits 2 -1 random -s 1 -n 2 -m 1 >games
    while read -r command; do
        rm -f out-*
        $command -o 'out-%02d' </dev/null
        [ "$(echo out-*)" = 'out-01 out-02' ] || { echo "$command" && false; }
        [ "$(cat out-* | grep .)" = "$($command </dev/null | grep .)" ]
    done <<'END'
maze-gen -s 1 -n 2 3
dots-play --new -z 2 -s 1 -n 2
mancala-solve games
game-show games
game-show -f line games
END
    mancala-play games -f tsv -o 'game-%d.tsv'
    [ "$(grep -c ^game game-2.tsv)" = 1 ]
    game-show games -o 'game-%d.html'
    [ "$(grep -c '<figure class\|^</html>\|^<!DOCTYPE' game-1.html game-2.html | cut -d : -f 2)" = $'3\n3' ]
    game-report games -o '100%%-%d.csv'
    [ -s '100%-1.csv' ]
}

@test "outputs: a numbered file never replaces an input that is still to be read" {
    echo f5 >p-1
    echo d3 >p-2
    kept p-1 game-show -f line p-2 p-1 -o p-%d
}

@test "options: American spellings are accepted" {
    reversi-play --new -s 1 -m 3 >game.rec
    [ "$(reversi-solve --analyze --depth 1 game.rec)" = "$(reversi-solve --analyse --depth 1 game.rec)" ]
    game-show -f svg --colors ink=red game.rec | cmp - <(game-show -f svg --colours=ink=red game.rec)
    maze-gen 3 | maze-show --color=ink=gray
}

@test "outputs: a script or piped records are kept, although the run does not open them" {
    echo 'function move(g) return g:moves()[1] end' >unread.lua
    kept unread.lua reversi-play --new -1 random -o unread.lua
    kept unread.lua sudoku-gen -o unread.lua
    reversi-play --new -1 random >games.rec
    kept games.rec sh -c 'cat games.rec | game-report -o games.rec'
}
