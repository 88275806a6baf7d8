#!/usr/bin/env bats
# game-grade with programs in any language: tasks, builds, the teacher's files and the output test.
# shellcheck disable=SC2016 # the programs are shell scripts in quotes
load grade

setup_file() {
    bwrap --unshare-all --ro-bind / / true || skip "bubblewrap does not work here"
}

# results ARGUMENT...: "student score status" for each student. The JSON is left in out.json.
results() {
    game-grade "$@" -o out.json
    jq -r '.students[] | "\(.student) \(.score) \(.status)"' out.json
}

# detail STUDENT: the cause in the last results.
detail() {
    jq -r --arg name "$1" '.students[] | select(.student == $name) | .detail' out.json
}

# replay STUDENT: the command that reruns the first failing case.
replay() {
    jq -r --arg name "$1" '[.students[] | select(.student == $name) | .tests[].trials[] |
        select(.result == "failed")][0].replay' out.json
}

# with_tools TOOL...: puts Gamebox's tools in ./tools, for --with.
with_tools() {
    mkdir -p tools
    for tool in "$@"; do cp "$BUILD/bin/$tool" tools; done
}

@test "programs: sudoku-solve takes a grid in any format, and says what is wrong with others" {
    with_tools sudoku-solve sudoku-show
    put class/line.sh './sudoku-solve'
    put class/grid.sh 'echo "Solution:"; ./sudoku-solve | ./sudoku-show -f grid'
    put class/late.sh './sudoku-solve; exit 1'
    put class/both.sh 'read -r p; echo $p; echo $p | ./sudoku-solve'
    put class/other.sh 'echo 452697318179358246836421795218763954347589621965142837794216583681935472523874169'
    put class/mute.sh ':'
    put class/same.sh 'cat'
    rubric "{ name = 'easy', points = 10, pose = 'easy', count = 2 }"
    same "$(results sudoku-solve -r rubric.lua class --run 'sh {}' --with tools)" 'both 0 wrong' \
        'grid 10 ok' 'late 10 ok' 'line 10 ok' 'mute 0 wrong' 'other 0 wrong' 'same 0 wrong'
    [[ $(detail both) == *"more than one grid"* && $(detail mute) == *"no grid"* ]]
    [[ $(cd class && bash -c "$(cd .. && replay same)") =~ ^[1-9.]{81}$ ]]
}

@test "programs: maze-solve takes marks or moves, and can require a shortest path" {
    with_tools maze-solve
    put class/marks.sh './maze-solve'
    put class/moves.sh './maze-solve -f moves'
    put class/long.sh 'echo eewwssee'
    put class/wall.sh 'echo n'
    maze='#####/#S  #/# # #/#  E#/#####'
    rubric "{ name = 'any', points = 10, question = '$maze' }" \
        "{ name = 'best', points = 5, question = '$maze', goal = 'best' }"
    same "$(results maze-solve -r rubric.lua class --run 'sh {}' --with tools)" \
        'long 10 wrong' 'marks 15 ok' 'moves 15 ok' 'wall 0 wrong'
    [ "$(detail long)" = "the path takes 8 steps, and the shortest takes 4" ]
    rubric "{ name = 'round', points = 1, pose = '4 circle' }"
    run -2 game-grade maze-solve -r rubric.lua class --run 'sh {}'
    [[ $output == *"must be square"* ]]
}

@test "programs: maze-gen wants a perfect maze of the size, and by default a flat one" {
    with_tools maze-gen
    make='read -r c r s l; ./maze-gen -s $s'
    put class/block.sh "$make"' ${c}x${r}x${l:-1}'
    put class/flat.sh "$make"' ${c}x$r -f lines'
    put class/loops.sh "$make"' ${c}x$r --braid 1'
    put class/turned.sh "$make"' ${r}x$c'
    put class/snake.sh 'printf "#####\n#   #\n#####\n#####\n#####\n"'
    results maze-gen class --run 'sh {}' --with tools >scores
    same "$(grep ok scores)" 'block 100 ok' 'flat 100 ok'
    [[ $(detail loops) == *"not perfect"* && $(detail turned) == *"8 by 6 cells take 17 by 13" ]]
    rubric "{ name = 'flat', points = 1, pose = '2x2' }" "{ name = 'levels', points = 2, pose = '3x2x2' }"
    results maze-gen -r rubric.lua class --run 'sh {}' --with tools >scores
    same "$(grep -E '^(block|flat|snake)' scores)" 'block 3 ok' 'flat 1 wrong' 'snake 0 wrong'
}

@test "programs: the build runs once, and its failure is the student's error" {
    put class/good.sh 'while read -r key first _; do
        case $key in moves) move=$first ;; go) echo "$move" ;; esac; done'
    put class/bad.sh 'exit'
    rubric "$PLAYS"
    same "$(results reversi -r rubric.lua class/good.sh --trust --run 'sh built' \
        --build "cp {} built && echo >>'$PWD/builds'")" 'good 10 ok'
    [ "$(wc -l <builds)" -eq 1 ]
    mkdir c
    cp "$PLAYERS/exec_player.c" c/good.c
    put c/bad.c 'int main(void) { return nonsense; }'
    same "$(results reversi -r rubric.lua c --build 'cc -o player {}' --run ./player)" \
        'bad 0 error' 'good 10 ok'
    [[ $(detail bad) == "the build "*nonsense* ]]
    run -0 game-grade reversi -r rubric.lua c/bad.c --build 'cc -o player {}' --run ./player
    [[ $output == *"return nonsense; }"*"cc -o player ./bad.c"* ]]
    run -2 game-grade reversi -r rubric.lua c --build 'no-such-compiler {}' --run ./player
    [[ $output == *"--build: there is no program no-such-compiler"* ]]
}

@test "programs: the teacher's files replace the student's, and --resume notices an edit" {
    put teacher/harness.sh '. ./lib/n.sh; . "$1"'
    put teacher/lib/n.sh 'n=2'
    put class/ann/mine.sh 'echo $n'
    put class/bo/mine.sh 'echo 5'
    put class/bo/harness.sh 'echo 2'
    put class/cy/mine.sh 'echo $n'
    put class/cy/lib 'in the way'
    put course/rubric.lua 'return { with = "../teacher", run = "sh harness.sh {}",
        tests = { { name = "two", points = 1, output = "2" } } }'
    same "$(results program -r course/rubric.lua class --resume cache)" 'ann 1 ok' 'bo 0 wrong' 'cy 1 ok'
    put teacher/lib/n.sh 'n=3'
    same "$(results program -r course/rubric.lua class --resume cache | head -n 1)" 'ann 0 wrong'
    run -2 game-grade program -r course/rubric.lua class --with absent
    [[ $output == *"absent: No such file"* ]]
}

@test "programs: a harness that the programs cannot see is the teacher's mistake" {
    put class/ann.sh 'echo 1'
    put harness.sh 'sh "$1"'
    rubric '{ name = "one", points = 1, output = "1" }'
    for harness in harness.sh "$PWD/harness.sh"; do
        run -2 game-grade program -r rubric.lua class --run "sh $harness {}"
        [[ $output == *"will not see your file $harness"*--with* ]]
    done
    same "$(results program -r rubric.lua class --run 'sh harness.sh {}' --with harness.sh)" 'ann 1 ok'
    run -2 game-grade program -r rubric.lua class
    [[ $output == *"give --run"* ]]
    run -2 game-grade reversi class --build make
    [[ $output == *"needs --run"* ]]
}

@test "programs: one student's harness does not turn the teacher's mistake into classmates' grades" {
    put class/ann/mine.sh 'echo 1'
    put class/bo/harness.sh 'echo 1'
    put harness.sh 'sh mine.sh'
    rubric '{ name = "one", points = 1, output = "1" }'
    run -2 game-grade program -r rubric.lua class --run 'sh harness.sh' -o out.json
    same "$(jq -r '.students[].status' out.json)" ungraded ok
    [[ $(detail ann) == *"will not see your file harness.sh"* ]]
}

@test "programs: a build that succeeds leaves no detail, and stderr starts on a line of its own" {
    put class/ann.sh 'echo 1'
    put class/bo.sh 'printf 2; echo oops >&2'
    rubric '{ name = "one", points = 1, output = "1" }'
    same "$(results program -r rubric.lua class --run 'sh {}' --build 'sh -n {}')" 'ann 1 ok' 'bo 0 wrong'
    jq -e '.students[0].detail // "" == ""' out.json
    jq -e '.students[1].tests[0].trials[0].log | startswith("2\noops")' out.json
}

@test "programs: a class in another language, given without --run, gets a note" {
    put class/ann.py 'print(1)'
    run -2 game-grade craps-rules class
    [[ $output == *"ann.py is not Lua: give --run"* ]]
    run game-grade craps-rules class/ann.py -f csv
    [[ $output == *"ann.py is not Lua: give --run"* ]]
    put class/bo.lua 'function answer() return "" end'
    run -0 game-grade craps-rules class -f csv
    [[ $output != *--run* ]]
}

@test "programs: output is compared exactly, by lines or by words" {
    put class/same.sh 'printf "a b\nc\n"'
    put class/crlf.sh 'printf "a b \r\nc\r\n\n"'
    put class/flat.sh 'printf "  a  b c"'
    put class/long.sh 'printf "a b\nc\nd\n"'
    put class/short.sh 'printf "a b\n"'
    put class/other.sh 'printf "a b\ncd\n"'
    put class/dies.sh 'printf "a b\nc\n"; exit 3'
    rubric "{ name = 'words', points = 1, output = 'a b\\nc\\n', compare = 'words' }" \
        "{ name = 'lines', points = 2, output = 'a b\\nc\\n' }" \
        "{ name = 'exact', points = 4, output = 'a b\\nc\\n', compare = 'exact' }"
    same "$(results program -r rubric.lua class --run 'sh {}')" 'crlf 3 wrong' 'dies 0 error' \
        'flat 1 wrong' 'long 0 wrong' 'other 0 wrong' 'same 7 ok' 'short 0 wrong'
    [ "$(detail crlf)" = "line 1 is 'a b \x0d\n', not 'a b\n': they differ at column 4" ]
    [ "$(detail long)" = "word 4, on line 3, is 'd', but the output should have ended" ]
    [ "$(detail other)" = "word 3, on line 2, is 'cd', not 'c'" ]
    [ "$(detail short)" = "word 3 is missing, but the output should go on with 'c'" ]
}

@test "programs: a reference gives the output, and the handout keeps its answers and the settings" {
    put secret/upper.awk '{ print toupper($0) }'
    put class/good.sh 'tr a-z A-Z'
    put class/same.sh 'cat'
    rubric "{ name = 'upper', points = 4, reference = { file = 'secret/upper.awk', run = 'sed s/.*/\\\\\\\\U\\\\&/' },
        cases = { { input = '-a\\t\\'%s\\\\n\\n' }, { input = '' }, { opening = 3, count = 2 } } }"
    results reversi -r rubric.lua class --run 'sh {}' >scores
    [[ $(<scores) == 'good 4 ok'$'\n''same '[13]' wrong' ]]
    [ "$(cd class && bash -c "$(cd .. && replay same)")" = $'-a\t\'%s\\n' ]
    game-grade reversi -r rubric.lua --run 'sh {}' --handout -o handout.lua
    rm -r secret
    results reversi -r handout.lua class | diff - scores
    rubric "{ name = 'broken', points = 1, reference = 'class/good.sh' }"
    run -2 game-grade program -r rubric.lua class --run 'sh {}; exit 4'
    [[ $output == *"the reference: case 1: the program ended with status 4"* ]]
}

@test "programs: cases come from .in and .out files, and go into the handout" {
    put class/cat.sh 'cat'
    put io/2.in two && put io/2.out $'two\r'
    put io/10.in ten && put io/10.out TEN
    rubric "{ name = 'files', points = 2, files = 'io' }"
    same "$(results program -r rubric.lua class --run 'sh {}')" 'cat 1 wrong'
    jq -e '[.students[0].tests[0].trials[].result] == ["passed", "failed"]' out.json
    game-grade program -r rubric.lua --run 'sh {}' --handout -o handout.lua
    rm io/10.out
    same "$(results program -r handout.lua class)" 'cat 1 wrong'
    run -2 game-grade program -r rubric.lua class --run 'sh {}'
    [[ $output == *"io/10.out: No such file"* ]]
}

@test "programs: a hang or a flood costs one test, and a hang is waited for once" {
    put class/hangs.sh 'read -r n; [ $n != 2 ] || while :; do :; done; echo $n'
    put class/floods.sh 'read -r n; [ $n != 2 ] || yes; echo $n'
    rubric "{ name = 'a', points = 4, cases = { { input = '1', output = '1' }, { input = '2', output = '2' },
        { input = '2', output = '2' }, { input = '2', output = '2' } } }" \
        "{ name = 'b', points = 10, input = '3', output = '3' }"
    same "$(results program -r rubric.lua class --run 'sh {}' --cpu 1)" 'floods 11 error' 'hangs 11 timeout'
    [[ $(detail floods) == *"more than the limit"*output ]]
    jq -e '.students[1].tests[0].summary == "passed 1 of 4, and forfeited 2 more"' out.json
}

# faulty NAME STATEMENT: the Mancala reference, which runs the statement on every capture.
faulty() {
    mkdir -p class
    sed "/def capture(/a\\        $2" "$ROOT/scripts/assignments/mancala-rules/reference.py" >"class/$1.py"
}

@test "programs: a fault in one rule gets its cause, and costs only the tests of that rule" {
    [ -x /usr/bin/python3 ] || skip "there is no system Python"
    faulty crashes 'raise ValueError("oops")'
    faulty dies 'import os; os.abort()'
    faulty floods 'while True: print("again")'
    faulty hangs 'while True: pass'
    faulty talks 'print("Captured!")'
    rubric "{ name = 'capture', points = 10, pose = 'capture', count = 8, all_or_nothing = true }" \
        "{ name = 'illegal', points = 20, pose = 'illegal', count = 8 }"
    same "$(results mancala-rules -r rubric.lua class --run 'python3 {}' --cpu 1)" \
        'crashes 20 error' 'dies 20 error' 'floods 20 error' 'hangs 20 timeout' 'talks 20 wrong'
    [[ $(detail crashes) == *"ValueError: oops" && $(detail dies) == *Abort* ]]
    [[ $(detail floods) == *"more than the limit"* && $(detail talks) == *"'Captured!'"*stderr ]]
    run -1 bash -c "cd class; $(replay crashes)"
    [[ $output == *"ValueError: oops" ]]
}

@test "programs: a fault is charged to its own line, although buffered answers were lost" {
    put class/late.sh 'out=$(cat); case $out in *"6 6"*) kill -SEGV $$ ;; esac; echo "$out" | sed "s/.*/win 1/"'
    put class/once.sh 'echo win 1'
    put class/prompts.sh 'while printf "Dice? "; read -r _; do echo win 1; done; exit 1'
    put class/overruns.sh 'while read -r _; do echo win 1; done; exit 1'
    put class/skips.sh 'grep -v "6 6" | sed "s/.*/win 1/"'
    rubric "{ name = 'naturals', points = 4, cases = { { question = '3 4' }, { question = '3 4 6 6' },
        { question = '5 6' }, { question = '2 5' } } }"
    same "$(results craps-rules -r rubric.lua class --run 'sh {}')" \
        'late 3 error' 'once 1 wrong' 'overruns 4 ok' 'prompts 0 wrong' 'skips 1 wrong'
    [[ $(replay late) == *"3 4 6 6"* && $(replay skips) == *"3 4 6 6"* ]]
    [[ $(detail once) == *"answering 1 of 4 lines"* && $(detail prompts) == *"'Dice? win 1'"*prompts* ]]
}

# starts LANGUAGE SUBJECT...: the starter builds, and the autograder runs it without a fault.
starts() {
    for subject in "${@:2}"; do
        game-grade "$subject" --starter "$subject/source" --language "$1"
        mkdir "$subject/submission"
        cp "$subject"/source/{player,Main}.* "$subject/submission" 2>/dev/null || true
        sed -i -E 's/(games|count) = [0-9]+/\1 = 2/' "$subject/source/rubric.lua"
        AUTOGRADER=$subject "$subject/source/run_autograder"
        jq -e '(.output | test("^(ok|wrong)")) and ([.tests[].max_score] | add == 100)' "$subject/results/results.json"
    done
}

@test "starter: in C" {
    starts c dots reversi mancala craps war sudoku-solve maze-solve maze-gen program \
        {dots,reversi,mancala,craps,war}-rules
}

@test "starter: in Python" {
    [ -x /usr/bin/python3 ] || skip "there is no system Python"
    starts python war maze-solve war-rules
}

@test "starter: in Java" {
    need_program javac
    starts java craps craps-rules program
}

@test "starter: in Lua, for a -rules task" {
    starts lua mancala-rules
}
