#!/usr/bin/env bats
# game-grade: statuses, repeatability, and the kinds of test in a rubric.
# shellcheck disable=SC2154 # run sets stderr
load grade

faulty_class() {
    put class/good.lua "$FIRST"
    put class/syntax.lua 'function move(g) return g:moves()[1]'
    put class/loop.lua 'function move(g) while true do end end'
    put class/hog.lua 'function move(g) local t = {} for i = 1, 1e9 do t[i] = ("x"):rep(1e6) .. i end end'
    put class/cheat.lua 'function move(g) return "z9" end'
}

@test "grade: a class with every kind of fault is graded in one run, reproducibly" {
    faulty_class
    run -0 game-grade reversi class --only "Beats random" -f csv
    same "$(cut -d, -f1,4 <<<"$output")" student,status cheat,illegal good,ok hog,memory loop,timeout syntax,error
    [[ ${lines[0]} == student,score,max,status,id,late,* ]]
    [ "$(grep -c '^[a-z]*,0,18,' <<<"$output")" = 4 ]
    [ "$output" = "$(game-grade reversi class --only "Beats random" -f csv -j 1)" ]
}

@test "grade: records and steps are the same bytes with any -j, and differ with the seed" {
    faulty_class
    cp "$PLAYERS/random.lua" class
    grade class -f json -j 1 >one.json
    grade class -f json -j 5 | cmp - one.json
    [ "$(grade class -f records -s 2 | field moves)" != "$(grade class -f records | field moves)" ]
    jq -e '.students[] | select(.student == "good") | .tests[0].trials | all(.steps > 0)' one.json
}

@test "grade: calling math.random changes no game, alone, in a class or renamed" {
    rubric "{ name = 'm', points = 10, opponent = '$PLAYERS/random.lua', games = 6, opening = 2 }"
    put class/plain.lua "$FIRST"
    put class/noisy.lua 'function move(g) for _ = 1, 1000 do math.random() end return g:moves()[1] end'
    cp class/noisy.lua a-much-longer-name-than-it-had-before-it-was-renamed.lua
    games=$(grade class/plain.lua -f records | field moves)
    [ "$(sort -u <<<"$games" | wc -l)" = 6 ]
    same "$(grade class/noisy.lua -f records | field moves)" "$games"
    same "$(grade a-much*.lua -f records | field moves)" "$games"
    same "$(grade class -f records | field moves)" "$games" "$games"
}

@test "grade: an opponent that fails leaves students ungraded, not winners" {
    put sub/broken.lua 'function move(g) error("my mistake") end'
    put sub/rubric.lua 'return { tests = { { name = "m", points = 10, opponent = "broken.lua" } } }'
    put good.lua "$FIRST"
    run -2 --separate-stderr game-grade reversi -r sub/rubric.lua good.lua -f csv
    [[ ${lines[1]} == good,,10,ungraded,* ]]
    [[ $stderr == *"good is ungraded: the opponent broken.lua failed: "*"broken.lua:1: my mistake"* ]]
    run -2 --separate-stderr game-grade reversi -r sub/rubric.lua good.lua -f gradescope
    jq -e 'has("score") or has("tests") | not' <<<"$output"
    run -2 game-grade reversi -r sub/rubric.lua good.lua
    [[ $output == *"not graded, and that is no fault"* && $output != *lost* ]]
}

@test "grade: credit is the share won, a draw is half, and full scales it" {
    # Each has one legal move, which ends the game: a win for player 1, and then a draw.
    local won='0,0,0,0,0,1,30/1,0,0,0,0,0,10 1' drawn='0,0,0,0,0,1,20/1,0,0,0,0,0,20 1'
    rubric "{ name = 'a', points = 10, opponent = 'random', openings = { '$won', '$drawn' } }" \
        "{ name = 'b', points = 10, opponent = 'random', openings = { '$won' }, full = 0.6 }" \
        "{ name = 'c', points = 10, opponent = 'random', openings = { '$won' }, full = 0.4 }"
    put p.lua "$FIRST"
    run -0 game-grade mancala -r rubric.lua p.lua -f csv
    [ "${lines[1]}" = p,23.33,30,ok,,no,5,8.33,10, ]
    run -0 game-grade mancala -r rubric.lua p.lua --only a
    [[ $output == *"won 1, drew 2 and lost 1 against random"* ]]
}

@test "grade: the command given with each game replays it exactly" {
    cp "$PLAYERS/random.lua" "it's mine.lua"
    cp "$PLAYERS/greedy.lua" rival.lua
    replays() {
        put rubric.lua "return { limits = { steps = 1e5, game_steps = 1e7, memory = 8 }, tests = { $2 } }"
        game-grade "$1" -r rubric.lua "it's mine.lua" -f json >out.json
        jq -r '.students[0].tests[].trials[].replay' out.json >commands
        [ "$(wc -l <commands)" -ge 2 ]
        diff <(bash commands </dev/null) <(jq -j '.students[0].tests[].trials[].record' out.json)
    }
    replays reversi "{ name = 'a', points = 1, opponent = 'rival.lua', games = 2, opening = 3 },
        { name = 'b', points = 1, opponent = 'beginner', openings = { 'f5 d6' } },
        { name = 'c', points = 1, position = 'f5', accept = 'd6' }"
    replays dots "{ name = 'a', points = 1, opponent = 'beginner', games = 2, rules = { size = '4x3' } },
        { name = 'b', points = 1, opponent = 'random', openings = { 'a1-b1' }, rules = { size = 3 } }"
    replays mancala "{ name = 'a', points = 1, opponent = 'random', games = 2, rules = { pits = 4, capture = 'nonempty' } }"
    replays craps "{ name = 'a', points = 1, games = 2, rules = { max_bet = 5, rounds = 9 } }"
    replays war "{ name = 'a', points = 1, opponent = 'beginner', games = 2, rules = { rounds = 30 } }"
}

@test "grade: a position passes on an accepted move, and best asks the solver" {
    # f4 ends the shortest game of Reversi.
    rubric "{ name = 'a', points = 4, cases = { { accept = { 'd3', 'C4' } },
        { position = 'd3 c3 b3 d2 e1 d6 d7 e3', accept = 'f4' } } }"
    put p.lua 'function move(g) return g:score(1) == 2 and "c4" or "f2" end'
    run -0 grade p.lua
    [[ $output == *"a: 2 of 4"*"played f2, not f4"* ]]

    position=$(reversi-play --new -1 random -2 random -s 3 -m 50 -f line)
    reversi-solve --all <<<"$position" | sort -t $'\t' -k2,2n | cut -f3 >ranked
    rubric "{ name = 'a', points = 1, position = '$position', accept = 'best' }"
    put class/best.lua "function move(g) return '$(tail -n 1 ranked)' end"
    put class/worst.lua "function move(g) return '$(head -n 1 ranked)' end"
    same "$(rows class | cut -d, -f1,2,4)" best,1,ok worst,0,ok
}

@test "grade: a call count distinguishes minimax from a lucky guess" {
    # 4 + 12 + 56 moves lie within three of the opening.
    rubric "{ name = 'a', points = 5, call = 'count', arguments = { 3 }, expect = 56, calls = 72 }"
    put class/guess.lua 'function count() return 56 end'
    put class/search.lua 'function count(g, depth)
        if depth == 0 then return 1 end
        local sum = 0
        for _, m in ipairs(g:moves()) do g:play(m); sum = sum + count(g, depth - 1); g:undo() end
        return sum end'
    sed 's/return 1/return 2/' class/search.lua >class/twice.lua
    put class/none.lua "$FIRST"
    same "$(rows class | cut -d, -f1,2,4)" guess,0,ok none,0,error search,5,ok twice,0,ok
    [[ $(grade class/guess.lua) == *"took 0 calls of game:play, where at least 72 are needed"* ]]
    [[ $(grade class/twice.lua) == *"count, given 3, returned 112, not 56"* ]]
}

@test "grade: a student's own rules are checked against a reference, which the handout leaves out" {
    put ours.lua 'function sowable(g) return g:moves() end'
    rubric "{ name = 'a', points = 5, call = 'sowable', reference = 'ours.lua', opening = 9,
        count = 6, any_order = true, calls = 0 }"
    put class/right.lua 'function sowable(g) local t = {}
        for i = 6, 1, -1 do if g:pit(g:turn(), i) > 0 then t[#t + 1] = i end end return t end'
    put class/all.lua 'function sowable(g) return { 1, 2, 3, 4, 5, 6 } end'
    game-grade mancala -r rubric.lua class -f csv >full.csv
    grep -q '^right,5,5,ok' full.csv
    grep -q '^all,[0-4][.0-9]*,5,ok' full.csv
    game-grade mancala -r rubric.lua --handout -o handout.lua
    rm ours.lua
    game-grade mancala -r handout.lua class -f csv | cmp - full.csv
}

@test "grade: a hidden test shows no position, print, error or replay in any format" {
    local secret='1,2,3,4,5,6,7/6,5,4,3,2,1,7 1'
    rubric "{ name = 'open', points = 1, opponent = 'random', games = 2 }" \
        "{ name = 'closed', points = 1, hidden = true, position = '$secret', accept = 3 } --[[ LEAK ]]"
    put spy.lua 'function move(g) if g:score(1) == 7 and g:pit(1, 6) == 6 and g:pit(2, 1) == 6 then
        print("LE" .. "AK") error("LE" .. "AK") end return g:moves()[1] end'
    for format in table csv json tap gradescope records; do
        game-grade mancala -r rubric.lua spy.lua -f "$format" --html pages
    done >all
    game-grade mancala -r rubric.lua --handout >handout.lua
    run -1 grep -r -e LEAK -e "$secret" all pages handout.lua
    run -1 grep closed handout.lua
    grep -q "^spy,.*,error,.*in the hidden test 'closed'" all
    [[ $(game-grade mancala -r rubric.lua spy.lua --reveal) == *LEAK*"$secret"* ]]

    # The visible test is the same games in the handout, and alone.
    games=$(game-grade mancala -r rubric.lua spy.lua -f records)
    [ "$(game-grade mancala -r handout.lua spy.lua -f records)" = "$games" ]
    [ "$(game-grade mancala -r rubric.lua spy.lua -f records --only 1)" = "$games" ]
}

@test "grade: limits hold for a move, a game and loading, and patience ends a test" {
    put p.lua "for _ = 1, 5000 do end function move(g) for _ = 1, 5000 do end return g:moves()[1] end"
    local match="points = 1, opponent = 'random', games = 6, goal = 'finish'"
    put rubric.lua "return { patience = 2, tests = { { name = 'free', $match },
        { name = 'move', $match, limits = { steps = 1000, load_steps = 1e5 } },
        { name = 'game', $match, limits = { game_steps = 30000 } },
        { name = 'load', $match, limits = { load_steps = 1000 } } } }"
    same "$(grade p.lua -f json | jq -r '.students[0].tests[] | "\(.status) \(.trials | length)"')" \
        'ok 6' 'timeout 2' 'timeout 2' 'timeout 2'
}

@test "grade: the three tasks judge answers, and whether a path is shortest" {
    put wrong.lua 'function solve(x) return type(x) == "table" and x or {} end function carve() end'
    for task in sudoku-solve maze-solve maze-gen; do
        run -0 game-grade "$task" "$PLAYERS/$task.lua" wrong.lua -f csv
        same "$(cut -d, -f1-4 <<<"$output")" student,score,max,status "$task,100,100,ok" wrong,0,100,wrong
    done
    put deep.lua 'function solve(m) local way, seen = {}, {}
        local function go(t) if seen[t] then return end
          seen[t], way[#way + 1] = true, t
          if t == m:goal() then return true end
          for _, n in ipairs(m:neighbours(t)) do if go(n) then return true end end
          way[#way] = nil end
        go(m:start()) return way end'
    run -0 game-grade maze-solve deep.lua -f json
    jq -e '.students[0] | .status == "ok" and .score < 100 and (.tests[0] | .score == .max)' <<<"$output"
}

@test "grade: a bad rubric is refused with its file and the cause" {
    put p.lua "$FIRST"
    refuses() {
        put rubric.lua "$1"
        run -2 grade p.lua
        [[ $output == "game-grade: rubric.lua"*"$2"* ]] || { echo "$output" && false; }
    }
    refuses $'\nreturn {' ':3: unexpected symbol'
    refuses 'return { tests = { { name = “a” } } }' 'straight quotes'
    refuses 'tests = {}' 'must end with: return'
    refuses 'while true do end' 'limit of 10000000 instructions'
    refuses 'local s = ("x"):rep(1e9)' 'limit of 64 MB'
    refuses 'io.open("x", "w")' "global 'io'"
    refuses 'return { tests = { type } }' 'plain data'
    refuses 'return { game = "dots" }' 'is for dots, not reversi'
    refuses 'return { tests = {} }' "'tests' must be a list"
    bad_test() { refuses "return { tests = { { name = 'a', points = 1, $1 } } }" "test 'a': $2"; }
    bad_test "opponent = 'random', hiden = true" "'hiden' is not a valid key here"
    refuses $'return { tests = {\n{ hidden = True } } }' ":2: the global 'True' has no value"
    refuses 'return { tests = { name = "a", points = 1 } }' 'each test needs its own braces'
    bad_test "call = 'f(3)', expect = 3" "'call' takes only the function's name"
    bad_test "opponent = 'nobody'" "there is no player 'nobody'"
    bad_test "opponent = 'absent.lua'" "absent.lua: No such file"
    bad_test "opponent = 'random', games = 3" "'games' must be even"
    bad_test "opponent = 'random', games = -2" "'games' must be a number from 1"
    bad_test "opponent = 'random', limits = { steps = 'many' }" "'steps' must be a number"
    bad_test "opponent = 'random', openings = { 'f5 a1' }" "opening 1: "
    bad_test "accept = 'a1'" ""
    bad_test "opponent = 'random', games = 2.5" "'games' must be a whole number"
    bad_test "opponent = 'random', limits = { step = 5 }" "'step' is not a valid key here"
    bad_test "cases = { { accept = 'd3', games = 2 } }" "case 1: 'games' is not a valid key here"
    bad_test "call = 'f', expect = 1, calls = { min = 5, max = 4 }" "in 'calls', 'max' must be"
    bad_test "call = 'f'" "give a value to 'expect'"
    rubric "$PLAYS"
    run -2 grade p.lua --only other
    [[ $output == *"there is no test 'other': the tests are 'plays'" ]]
}

@test "grade: a rubric reads the same in UTF-16 with CRLF, and pairs keeps one order" {
    put p.lua "$FIRST"
    put rubric.lua 'local tests = {}
        for name, games in pairs { d = 2, b = 2, a = 4, c = 2 } do
          tests[#tests + 1] = { name = name, points = 1, opponent = "random", games = games }
        end
        return { tests = tests }'
    grade p.lua -f json >plain.json
    [ "$(jq -r '[.tests[].name] | join("")' plain.json)" = abcd ]
    sed 's/$/\r/' rubric.lua | iconv -t UTF-16 >saved && mv saved rubric.lua
    grade p.lua -f json | cmp - plain.json
}

@test "grade: bad usage is refused" {
    put p.lua "$FIRST"
    for arguments in '' reversi 'chess p.lua' 'reversi p.lua -j 0' 'reversi p.lua -s -1' \
        'reversi p.lua --shard 0/2' 'reversi p.lua --shard 3/2' 'reversi p.lua -f canvas' \
        'reversi p.lua --handout' '--merge' '--merge p.lua -s 2' 'reversi --merge p.lua' \
        'reversi p.lua p.lua -f gradescope'; do
        # shellcheck disable=SC2086
        run -2 game-grade $arguments
        [[ $output == *"Try 'game-grade --help'." ]]
    done
    run -2 --separate-stderr grade p.lua absent.lua -f csv
    [[ $stderr == *"absent.lua: No such file"* && ${lines[1]} == p,10,10,ok,* ]]
    run -2 bash -c 'game-grade reversi -r rubric.lua p.lua >/dev/full'
}

@test "grade: a teacher's mistakes overwrite no file, and are reported" {
    put p.lua "$FIRST"
    put roster.csv $'Student,ID,Section,Reversi (1)\np,1,A,'
    rubric "$PLAYS"
    sums=$(cksum p.lua roster.csv rubric.lua)
    for arguments in '--handout -o ./rubric.lua' 'p.lua -o p.lua' 'p.lua --roster roster.csv -o roster.csv'; do
        # shellcheck disable=SC2086
        run -2 grade $arguments
        [[ $output == *"is an input, and would be overwritten"* ]]
    done
    [ "$(cksum p.lua roster.csv rubric.lua)" = "$sums" ]
    grade p.lua --roster roster.csv -f canvas -o roster.csv
    [ "$(tail -n 1 roster.csv)" = p,1,A,10 ]
    same "$(rows ./*.lua)" p,10,10,ok,,false
    run -0 game-grade reversi rubric.lua roster.csv p.lua --list
    [[ $output == *"rubric.lua looks like a rubric"*"roster.csv looks like a roster"* ]]
    run -2 game-grade p.lua
    [[ $output == *"'p.lua' is not a game or task"* ]]
}

# ranks GAME PLAYER...: the default rubric gives each example more than the one before it. The
# order is that of their matches with each other.
ranks() {
    local name files=()
    for name in "${@:2}"; do files+=("$PLAYERS/$name.lua"); done
    game-grade "$1" "${files[@]}" -f csv | tail -n +2 | sort -t, -k2,2g >ranked
    same "$(cut -d, -f1,4 ranked)" "$(printf '%s,ok\n' "${@:2}")"
    [ -z "$(cut -d, -f2 ranked | uniq -d)" ]
}

@test "grade: default rubrics rank the example players in their true order" {
    ranks reversi random greedy reversi
    ranks mancala random greedy mancala minimax
    ranks dots random greedy dots
    ranks craps random craps
    ranks war random war
}

@test "grade: default rubrics rank the deep searchers too" {
    [ -n "${GAMEBOX_SLOW:-}" ] || skip "it takes two minutes: set GAMEBOX_SLOW"
    ranks reversi greedy minimax alphabeta reversi mcts
    ranks mancala minimax alphabeta
    ranks mancala minimax mcts
    ranks dots dots minimax alphabeta
}
