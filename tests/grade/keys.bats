#!/usr/bin/env bats
# game-grade: checks, hints, relative calls, ranges, cases from files and withheld methods.
load grade

# everywhere SUBJECT FILE SCORE: the file gets that score from teacher/rubric.lua as Gradescope runs
# it, and from its handout under another seed and with none of the teacher's files.
everywhere() {
    rm -rf site home && mkdir -p site/submission home
    game-grade "$1" --starter site/source 2>/dev/null
    cp -r teacher/. site/source
    cp "$2" site/submission/player.lua
    AUTOGRADER=site site/source/run_autograder
    jq -e ".score == $3" site/results/results.json
    game-grade "$1" -r teacher/rubric.lua --handout -o home/handout.lua
    cp "$2" home/mine.lua
    game-grade "$1" -r home/handout.lua -s 7 home/mine.lua -f json | jq -e ".students[0].score == $3"
}

teach() {
    put teacher/rubric.lua "return { tests = { { name = 'a', points = 12, $1 } } }"
}

refuses() {
    teach "$2"
    run -2 game-grade "$1" -r teacher/rubric.lua --handout
    [[ $output == *"test 'a': "*"$3"* ]] || { echo "$output" && false; }
}

@test "check: it sees the game, every result, the arguments and the reference's value" {
    put teacher/ours.lua 'function pick(g, n) return #g:moves() * n, g:moves()[1] end'
    put teacher/check.lua 'function check(g, results, arguments, expected)
        if results[1] ~= expected or arguments[1] ~= 2 then return false, "count again" end
        g:play(results[2]) return true end'
    teach "call = 'pick', arguments = { 2 }, opening = 6, count = 4, reference = 'ours.lua', check = 'check.lua'"
    put last.lua 'function pick(g, n) local m = g:moves() g:play(m[1]) return #m * n, m[#m] end'
    put count.lua 'function pick(g) return 0, g:moves()[1] end'
    put illegal.lua 'function pick(g, n) return #g:moves() * n, "d4" end'
    everywhere reversi last.lua 12
    everywhere reversi count.lua 0
    everywhere reversi illegal.lua 0
    [[ $(game-grade reversi -r teacher/rubric.lua count.lua) == *'returned 0, "'??'": count again'* ]]
}

@test "check: a broken check is refused or leaves the student ungraded" {
    put teacher/ours.lua 'function f() return 1 end'
    put teacher/check.lua 'function check( end'
    refuses reversi "call = 'f', check = 'check.lua'" 'check.lua:1:'
    put teacher/check.lua 'function chek() end'
    refuses reversi "call = 'f', check = 'check.lua'" 'must define the function check'
    put teacher/check.lua 'function check(g) return g:mves() end'
    refuses reversi "call = 'f', check = 'check.lua', reference = 'ours.lua'" 'does not pass the check'
    put teacher/check.lua 'function check() while true do end end'
    teach "call = 'f', check = 'check.lua'"
    put p.lua 'function f() end'
    run -2 game-grade reversi -r teacher/rubric.lua p.lua -f csv
    [[ $output == *p,,12,ungraded,*"the check failed"* ]]
}

@test "hint: it follows a failure only, in every kind of feedback, and the row names the mistake" {
    teach "call = 'f', expect = 1, hint = 'Count <up>.', all_or_nothing = true,
        cases = { { arguments = { 1 }, hint = 'Unseen.' }, { arguments = { 2 }, hint = 'Try two.' } }"
    put half.lua 'function f(g, n) return n end'
    put right.lua 'function f() return 1 end'
    for format in table tap gradescope; do
        run -0 game-grade dots -r teacher/rubric.lua half.lua right.lua --html pages
        run -0 game-grade dots -r teacher/rubric.lua half.lua -f "$format"
        [[ $output == *"Hint: Count <up>."*"Try two."* && $output != *Unseen* ]]
    done
    grep -q 'Count &lt;up&gt;' pages/half.html
    run -1 grep Hint pages/right.html
    everywhere dots half.lua 0
    [[ $(game-grade dots -r home/handout.lua half.lua -f csv) == *"in 'a': f, given 2, returned 2, not 1"* ]]
}

@test "calls: a ratio is relative to the reference in the same trial" {
    walker() { put "$1" "function f(g) for _ = 1, $2 * #g:moves() do g:play(g:moves()[1]) g:undo() end return 1 end"; }
    walker teacher/ours.lua 20 && walker most.lua 23 && walker over.lua 24 && walker under.lua 9
    teach "call = 'f', reference = 'ours.lua', opening = 9, count = 6, calls = { min_ratio = 0.5, max_ratio = 1.15 }"
    everywhere reversi most.lua 12
    everywhere reversi over.lua 0
    everywhere reversi under.lua 0
    refuses reversi "call = 'f', expect = 1, calls = { max_ratio = 2 }" "needs a 'reference'"

    cp "$PLAYERS/maze-solve.lua" teacher/ours.lua
    teach "pose = '9x9', count = 3, reference = 'ours.lua', calls = { max_ratio = 1 }"
    everywhere maze-solve teacher/ours.lua 12
    { cat teacher/ours.lua && echo 'local old = solve function solve(m) old(m) return old(m) end'; } >twice.lua
    everywhere maze-solve twice.lua 0
}

@test "opening: a range gives every length in it, and the same one to both sides" {
    rubric "{ name = 'a', points = 1, opponent = 'random', games = 40, opening = { min = 2, max = 4 } }"
    put p.lua "$FIRST"
    grade p.lua -f record | field opening >lengths
    same "$(sort -u lengths)" 2 3 4
    same "$(paste - - <lengths | awk '$1 != $2')" ''
    rubric "{ name = 'a', points = 1, call = 'f', expect = 0, count = 20, opening = { max = 2 } }"
    put p.lua 'function f(g) return g:score(1) + g:score(2) end'
    same "$(grade p.lua -f json | jq -r '.. | .trials? // empty | .[].detail' | cut -d' ' -f3 | sort -u)" 4, 5, 6,
    refuses reversi "opponent = 'random', opening = { min = 2 }" "'max' is required"
    refuses reversi "opponent = 'random', opening = { min = 3, max = 2 }" "'max' must be at least"
}

@test "files: every question or position of a file is a case, and the handout holds them" {
    mkdir teacher
    { sudoku-gen -n 2 -d easy -s 1 -f grid && sudoku-gen -z 4 -s 1; } | sed 's/$/\r/' >teacher/puzzles.txt
    teach "questions = 'puzzles.txt'"
    { cat "$PLAYERS/sudoku-solve.lua" && echo 'local old = solve function solve(g) return #g == 9 and old(g) end'; } >nine.lua
    everywhere sudoku-solve nine.lua 8

    maze-gen -n 2 -s 1 4x3 >teacher/two.txt
    maze-gen -s 1 --shape circle 3 >teacher/round.txt
    teach "questions = { 'two.txt', 'round.txt' }, goal = 'best'"
    everywhere maze-solve "$PLAYERS/maze-solve.lua" 12
    [[ $(game-grade maze-solve -r home/handout.lua home/mine.lua) == *"passed 3 of 3"* ]]

    { mancala-play --new -m 0 -f board && mancala-play --new --moves 1 -m 0; } >teacher/starts.txt
    teach "positions = 'starts.txt', call = 'f', expect = 1"
    put turn.lua 'function f(g) return g:turn() end'
    everywhere mancala turn.lua 6

    echo 11.............. >>teacher/puzzles.txt
    refuses sudoku-solve "questions = 'puzzles.txt'" 'puzzles.txt:'
    refuses sudoku-solve "questions = 'absent.txt'" 'No such file'
    : >teacher/empty.txt
    refuses maze-gen "questions = 'empty.txt'" 'empty.txt: the file is empty'
}

@test "withhold: the student loses the methods, and the reference and the opponent keep them" {
    put teacher/ours.lua "$FIRST function legal(g) return g:moves() end"
    teach "call = 'legal', reference = 'ours.lua', opening = 9, count = 4, withhold = { 'moves', 'play' }"
    put own.lua 'function legal(g) local t = {}
        for i = 1, 6 do if g:pit(g:turn(), i) > 0 then t[#t + 1] = i end end return t end
        function move(g) return legal(g)[1] end'
    put copy.lua 'function legal(g) return g:copy():moves() end move = function(g) return g:moves()[1] end'
    everywhere mancala own.lua 12
    everywhere mancala copy.lua 0
    put teacher/rubric.lua "return { withhold = { 'moves' }, tests = {
        { name = 'a', points = 12, opponent = 'ours.lua', games = 2, goal = 'finish' },
        { name = 'b', points = 1, opponent = 'random', games = 2, goal = 'finish', withhold = { 'undo' } } } }"
    run -0 game-grade mancala -r teacher/rubric.lua own.lua copy.lua -f csv
    [[ ${lines[1]} == copy,1,13,error,*"withholds game:moves"* && ${lines[2]} == own,13,* ]]
    teach "call = 'legal', expect = 1, withhold = { 'mvoes' }"
    run -2 game-grade mancala -r teacher/rubric.lua own.lua
    [[ $output == *ungraded*mvoes* ]]
}

@test "answers: those of random trials with no seed get a note under another seed" {
    put mine.lua 'function f() return 1 end'
    notes() { game-grade mancala -r teacher/rubric.lua mine.lua -o grades.csv "$@" 2>&1; }
    teach "call = 'f', opening = 2, answers = { 1 }"
    [[ $(notes -s 2) == *"test 'a' are right only for the seed"* ]]
    [ -z "$(notes)" ]
    for keys in 'opening = 2, seed = 5' 'count = 1'; do
        teach "call = 'f', $keys, answers = { 1 }"
        [ -z "$(notes -s 2)" ]
    done
}
