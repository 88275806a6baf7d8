# Every threaded path, briefly: `make sanitize` runs this file under the thread sanitizer too.
load ../common

same_with_threads() {
    "$@" -j 1 >one </dev/null
    "$@" -j 3 >three </dev/null
    [ -s one ]
    cmp one three
}

@test "threads: Sudoku" {
    same_with_threads sudoku-gen -n 300 -s 1
    for _ in {1..40}; do cat one; done >puzzles
    same_with_threads sudoku-solve -u puzzles
    head -n 100 puzzles >some
    same_with_threads sudoku-rate some
}

@test "threads: games, with built-in players and scripts" {
    same_with_threads reversi-play -1 "$ROOT/scripts/players/greedy.lua" -2 intermediate -n 8 -s 1
    same_with_threads mancala-play -1 "$ROOT/scripts/players/random.lua" -n 150 -s 1
    same_with_threads dots-play -z 4 -1 advanced -n 8 -s 1
    same_with_threads game-match mancala random greedy intermediate -s 1
}

@test "threads: solvers, on many positions and on one" {
    dots-play -z 4 -m 8 -n 6 -s 1 -f line >dots
    same_with_threads dots-solve --table 4 dots
    reversi-play --new -m 41 -s 1 -f line >reversi # threads share a proof from 18 empty squares
    same_with_threads reversi-solve --table 4 reversi
    mancala-play --new --pits 5 --pebbles 3 --capture nonempty -m 0 -f line >mancala
    same_with_threads mancala-solve --table 4 mancala
}

@test "threads: grading" {
    mkdir class
    for student in a b c d; do cp "$ROOT/scripts/players/greedy.lua" class/$student.lua; done
    same_with_threads game-grade mancala class -f json
}
