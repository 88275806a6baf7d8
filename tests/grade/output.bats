#!/usr/bin/env bats
# game-grade: output formats, --resume, shards, --run and --starter.
# shellcheck disable=SC2154 # run sets stderr
load grade

hostile_class() {
    put class/bytes.lua 'function move(g) print("\xff\0\27[31m</script>") error(("é"):sub(1,1)) end'
    put 'class/=1+1.lua' 'error("=cmd()\n</pre><script>document.title=\"owned\"</script>\nok 9", 0)'
    put $'class/<img src=x> # TODO \e[0m\xff.lua' 'function move(g) return "\27]0;x\7" end'
    put class/index.lua "$FIRST"
}

small_class() {
    for i in 1 2 3 4 5; do
        put "class/p$i.lua" "function move(g) local m = g:moves() return m[$i % #m + 1] end"
    done
    put class/bad.lua 'error("no")'
    rubric "{ name = 'm', points = 7, opponent = 'random', games = 6 }"
}

@test "output: whatever students print or are called, every format stays valid" {
    hostile_class
    put roster.csv $'Student,ID,Section,Identifier,Grade,Feedback comments\nbytes,1,A,1,,'
    for format in table csv json tap records canvas moodle; do
        grade class -f "$format" --roster roster.csv --html pages >"out.$format"
    done
    grade class/bytes.lua -f gradescope >out.gradescope
    grade class/bytes.lua >out.alone
    cat out.* pages/* | iconv -f UTF-8 -t UTF-16 >/dev/null
    run -1 grep -r -P '[\x00-\x08\x0b-\x1f]' out.* pages
    run -1 grep -e '<img' -e '<script>document' -e '31m</script>' -r pages
    grep -q '^bytes,0,10,error' out.csv
    grep -q "^'=1+1,0,10,error,,no,0,'*[^=]" out.csv
    [ "$(wc -l <out.csv)" = 5 ]
    jq -e '.students[] | select(.student == "bytes") | .tests[0].trials[0].log == "\\xff\\x00\\x1b[31m</script>\n"' out.json
    jq -e '.score == 0 and .output_format == "text" and (.tests[0] | .max_score == 10 and .visibility == "visible")' out.gradescope
    game-report out.records >/dev/null
    grep -q '<h1>Reversi</h1>' pages/index.html
    [ -f pages/index-2.html ]
    need_program prove
    run -1 prove -e cat out.tap
    [[ $output == *"Tests: 4 Failed: 3"* && $output != *"Parse errors"* ]]
}

@test "output: record, rec and records name one format, as an option and as an extension" {
    put p.lua "$FIRST"
    grade p.lua -f record >expected
    grep -qx 'student: p' expected
    for name in record rec records; do
        grade p.lua -f "$name" | cmp - expected
        grade p.lua -o "games.$name"
        cmp "games.$name" expected
    done
}

@test "resume: finished work is reused, and edited work is graded again" {
    small_class
    cp "$PLAYERS/random.lua" rival.lua
    echo 'require "extra"' >>rival.lua
    put extra.lua '-- one'
    sed -i "s/'random'/'rival.lua'/" rubric.lua
    kept() {
        grade class -f json --resume kept "${@:2}" | cmp - <(grade class -f json "${@:2}")
        [ "$(find kept -name '*.json' | wc -l)" = "$1" ]
    }
    kept 6
    before=$(ls -i kept)
    kept 6
    [ "$(ls -i kept)" = "$before" ]
    put class/p1.lua "$FIRST" && kept 7
    sed -i 's/points = 7/points = 8/' rubric.lua && kept 13
    put extra.lua 'math.random()' && kept 19
    kept 25 -s 2
    sed -i 's/"score": [0-9.]*/"score": 99/' kept/* && kept 25
    truncate -s 20 kept/* && kept 25
}

@test "resume: after a kill it gives the same bytes" {
    small_class
    put class/slow.lua 'function move(g) for _ = 1, 1.5e5 do end return g:moves()[1] end'
    game-grade reversi -r rubric.lua class -j 1 --resume kept -o out.json &
    until compgen -G 'kept/*.json' >/dev/null; do sleep 0.01; done
    kill -KILL $! || true
    wait $! || true
    grade class --resume kept -o out.json
    grade class -f json | cmp - out.json
}

@test "shards: merged, they give the bytes of a single run in every format" {
    small_class
    put roster.csv $'Student,ID,Section\np1,1,A\nabsent,2,A'
    for i in $(seq 8); do grade class --roster roster.csv --shard "$i/8" -o "$i.json"; done
    for format in table csv json tap records canvas; do
        grade class --roster roster.csv -f "$format" --html whole >single
        game-grade --merge {8..1}.json --roster roster.csv -f "$format" --html merged | cmp - single
    done
    diff -r whole merged
}

@test "shards: a shard that is missing, repeated, truncated or from another run is refused" {
    small_class
    grade class --shard 1/2 -o 1.json
    grade class --shard 2/2 -o 2.json
    refuses() {
        run -2 --separate-stderr game-grade --merge 1.json "${@:2}"
        [[ -z $output && $stderr == *"$1"* ]] || { echo "$stderr" && false; }
    }
    refuses 'shard 2/2 is missing'
    refuses 'shard 1 is given twice' 1.json 2.json
    refuses 'another seed' <(grade class --shard 2/2 -s 5 -f json)
    refuses 'one of 3 shards' <(grade class --shard 2/3 -f json)
    refuses 'another Lua' <(jq '.lua = "Lua 5.4.0"' 2.json)
    refuses 'version 2 of the format' <(jq '.version = 2' 2.json)
    refuses 'removed from' <(jq 'del(.students[0])' 2.json)
    refuses 'not complete output' <(head -c 900 2.json)
    echo >>class/p1.lua
    refuses 'other submissions' <(grade class --shard 2/2 -f json)
    sed -i 's/games = 6/games = 4/' rubric.lua
    refuses 'another rubric' <(grade class --shard 2/2 -f json)
}

@test "shards: the recipe for GNU parallel gives the bytes of a single run" {
    need_program parallel
    small_class
    mv class "the class's {}"
    HOME=$PWD "$ROOT/scripts/cluster/parallel.sh" 3 reversi -r rubric.lua the* | cmp - <(grade the* -f json)
    HOME=$PWD run -2 "$ROOT/scripts/cluster/parallel.sh" 2 reversi -r absent.lua the*
    [ "$(grep -c 'absent.lua: No such file' <<<"$output")" = 1 ]
}

@test "shards: the recipe for Slurm gives the bytes of a single run" {
    [ -n "${GAMEBOX_SLURM:-}" ] || skip "set GAMEBOX_SLURM to submit jobs to this machine's Slurm"
    small_class
    SBATCH_WAIT=1 "$ROOT/scripts/cluster/slurm.sh" 3 'the shards' reversi -r rubric.lua class
    grade class -f json | cmp - 'the shards/grades.json'
}

@test "progress: a terminal gets a bar with an estimate" {
    need_program script
    for i in 1 2 3 4; do put "class/$i.lua" "$FIRST"; done
    rubric "{ name = 'm', points = 1, opponent = 'exec:sleep 0.3' }"
    run -2 script -q -e -c 'game-grade reversi -r rubric.lua class -j 1' /dev/null </dev/null
    [[ $output == *"] "[2-4]" of 4 students, about 0:"* ]]
}

@test "run: no submitted file name escapes the student's folder" {
    mkdir -p temporary/inner
    put 'in/one_1001_51_../escaped' 'exit 1'
    put 'in/one_1001_52_/rooted' 'exit 1'
    TMPDIR=$PWD/temporary/inner grade in --run 'ls >&2; exit 1' --trust -o out.json
    jq -e '.students[0].tests[0].trials[0].log == "escaped\nrooted\n"' out.json
    same "$(find temporary -mindepth 1)" temporary/inner
}

@test "starter: each assignment runs as Gradescope would run it" {
    for subject in dots reversi mancala craps war sudoku-solve maze-solve maze-gen; do
        game-grade "$subject" --starter "$subject/source"
        mkdir "$subject/submission"
        cp "$subject/source/player.lua" "$subject/submission"
        AUTOGRADER=$subject "$subject/source/run_autograder"
        jq -e '(.output | test("^(ok|wrong)")) and ([.tests[].max_score] | add == 100)' "$subject/results/results.json"
    done
    # Where Gamebox is not installed, setup.sh finds all that it needs to install it.
    mkdir stubs unpacked
    put stubs/apt-get 'exit 0' && put stubs/sudo 'exit 0' && chmod +x stubs/*
    env -u BUILD MAKEFLAGS=-n TMPDIR="$PWD/unpacked" PATH="$PWD/stubs:/usr/bin:/bin" \
        dots/source/setup.sh >plan
    [ -e /usr/bin/game-grade ] || grep -q cmd/game-grade.c plan
    echo mine >dots/source/rubric.lua
    run -2 game-grade dots --starter dots/source
    [ "$(cat dots/source/rubric.lua)" = mine ]
}

programs() {
    # shellcheck disable=SC2016
    local reader='while read -r key first _; do
        case $key in moves) move=$first ;; go) echo "$move" ;; esac; done'
    put class/good/player.sh ". ./first.sh"
    put class/good/first.sh "$reader"
    put "class/it's \$(touch owned).sh" "$reader"
    put class/crash.sh 'echo "my mistake" >&2; exit 3'
    put class/spin.sh 'while :; do :; done'
    put class/nosy.sh "echo x >'$PWD/escaped'; cat '$PWD/rubric.lua' >&2; exit 1"
    put rubric.lua "return { file = 'player.lua', patience = 1, tests = {
        { name = 'plays', points = 10, opponent = 'random', games = 2, goal = 'finish' } } }"
}

@test "run: a class of programs is graded under bubblewrap, with a limit on CPU time" {
    bwrap --unshare-all --ro-bind / / true || skip "bubblewrap does not work here"
    programs
    mkdir temporary
    TMPDIR=$PWD/temporary grade class --run 'sh {}' --cpu 1 -o out.json
    same "$(jq -r '.students[] | "\(.student) \(.score) \(.status)"' out.json)" 'crash 0 error' \
        'good 10 ok' "it's \$(touch owned) 10 ok" 'nosy 0 error' 'spin 0 timeout'
    grep -q 'my mistake' out.json
    run -1 grep patience out.json
    [ ! -e escaped ]
    rmdir temporary
    run -2 grade class --run sh
    [[ $output == *"put {} where the student's file goes, as in 'sh {}'" ]]
    run -2 grade class --run 'no-such-interpreter {}'
    [[ $output == *"there is no program no-such-interpreter"* ]]
}

@test "run: without bubblewrap it refuses, unless --trust is given" {
    programs
    rm class/{spin,nosy}.sh
    mkdir bin
    ln -s "$(command -v game-grade)" "$(command -v sh)" bin
    run -2 env PATH="$PWD/bin" game-grade reversi -r rubric.lua class --run 'sh {}'
    [[ $output == *"--trust runs the students' programs unconfined"* ]]
    run -0 env PATH="$PWD/bin" game-grade reversi -r rubric.lua class --run 'sh {}' --trust -f csv
    [[ ${lines[2]} == good,10,10,ok,* ]]
}
