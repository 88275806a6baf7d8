#!/usr/bin/env bats
# game-grade: floors, budgets, margins of error, the default rubrics and --calibrate.
# shellcheck disable=SC2154,SC2016 # run sets stderr, and scripts are quoted whole
load grade

@test "luck: points rise from the floor to full, and all_or_nothing has no slope" {
    # One legal move ends each game. The player wins one, draws four and loses one: 50%.
    local won='0,0,0,0,0,1,30/1,0,0,0,0,0,10 1' drawn='0,0,0,0,0,1,20/1,0,0,0,0,0,20 1'
    local match="points = 10, opponent = 'random', openings = { '$won', '$drawn', '$drawn' }"
    rubric "{ name = 'a', $match, floor = 0.4, full = 0.8 }" "{ name = 'b', $match, floor = 0.5 }" \
        "{ name = 'c', $match, all_or_nothing = true }" \
        "{ name = 'd', $match, all_or_nothing = true, full = 0.5 }"
    put p.lua "$FIRST"
    run -0 game-grade mancala -r rubric.lua p.lua -f csv
    [ "${lines[1]}" = p,12.5,40,ok,,no,2.5,0,0,10, ]
    rubric "{ name = 'a', $match, floor = 0.8, full = 0.8 }"
    run -2 game-grade mancala -r rubric.lua p.lua
    [[ $output == *"'floor' must be less than 'full'" ]]
}

@test "luck: a budget stops a costly player after a whole pair, at no cost in points" {
    rubric "{ name = 'a', points = 10, opponent = 'random', games = 40, goal = 'finish', budget = 1e6 }"
    put class/cheap.lua "$FIRST"
    put class/costly.lua 'function move(g) for _ = 1, 5000 do end return g:moves()[1] end'
    grade class -o out.json
    jq -e '.students | all(.score == 10) and (.[0].tests[0].trials | length == 40)' out.json
    jq -e '.students[1].tests[0].trials | map(.steps) |
        length % 2 == 0 and add >= 1e6 and (.[:-2] | add) < 1e6' out.json
    grade class -j 1 -f json | cmp - out.json
}

@test "luck: under a budget, a match ends once it is far below the floor or above full" {
    local match="points = 10, opponent = 'random', games = 200, budget = 1e9"
    rubric "{ name = 'a', $match, floor = 0.9 }" "{ name = 'b', $match, full = 0.1 }" \
        "{ name = 'c', $match, floor = 0.2, full = 0.8 }" "{ name = 'd', $match, goal = 'finish' }"
    put p.lua "$FIRST"
    grade p.lua -f json | jq -e '.students[0].tests |
        map(.trials | length) == [30, 30, 200, 200] and .[0].score == 0 and .[1].score == 10'
}

@test "luck: under a budget, patience ends a match only at its start" {
    put rubric.lua "return { patience = 2, limits = { steps = 1e4 }, tests = {
        { name = 'a', points = 10, opponent = 'random', games = 40, budget = 1e9 } } }"
    put class/always.lua 'function move(g) while true do end end'
    put class/second.lua 'function move(g) while g:turn() == 2 or math.random(9) == 1 and g:score(1) > 9
        and os.time() % 2 == 0 do end return g:moves()[1] end'
    same "$(grade class -f json | jq '.students[].tests[0].trials | length')" 2 40
}

@test "luck: a long match keeps every result, but only some records unless all are asked for" {
    rubric "{ name = 'a', points = 10, opponent = 'random', games = 100, budget = 1e9 }"
    put p.lua 'local unlucky = math.random(20) == 1
        function move(g) assert(not unlucky, "rare") return g:moves()[1] end'
    grade p.lua -o brief.json --html pages
    grade p.lua -o full.json --all-games
    results='.students[0] | .score, (.tests[0].trials[] | .result, .steps)'
    [ "$(jq "$results" brief.json)" = "$(jq "$results" full.json)" ]
    jq -e '.students[0].tests[0].trials | (map(select(.record)) | length < 25) and
        (map(select(.status == "error")) | length > 0 and all(.replay))' brief.json
    grep -q 'of the 100, with the command' pages/p.html
    [ "$(grade p.lua -f record | grep -c '^game:')" = 100 ]
    game-grade --merge full.json -f record | cmp - <(grade p.lua -f record)
    run -0 --separate-stderr game-grade --merge brief.json -f record
    [[ $stderr == *--all-games* ]]
}

@test "luck: the margin of error predicts the spread over seeds, and fixed cases have none" {
    rubric "{ name = 'a', points = 100, opponent = 'random', games = 40 }" \
        "{ name = 'b', points = 10, cases = { { accept = 1 }, { accept = 2 } } }"
    put p.lua "$FIRST"
    for seed in $(seq 40); do game-grade mancala -r rubric.lua p.lua -s "$seed" -f json; done >all.json
    jq -e -s 'map(.students[0]) | (map(.score) | add / length) as $mean |
        all(.tests[1].margin == 0 and .margin == .tests[0].margin) and
        (map(select((.score - $mean | fabs) <= .margin)) | length >= 34) and
        (map(select((.score - $mean | fabs) <= .margin / 4)) | length <= 24)' all.json
    game-grade mancala -r rubric.lua p.lua --html pages
    grep -q 'margin of error is &plusmn;[1-9]' pages/p.html
    grep -q '&plusmn;[1-9]' pages/index.html
}

@test "luck: the default rubrics give a player with no skill at most 35, with a narrow margin" {
    put first.lua "$FIRST"
    for game in reversi mancala dots; do
        game-grade "$game" first.lua "$PLAYERS/random.lua" -o out.json
        jq -e '.students | all(.status == "ok" and .score <= 35 and .margin <= 4)' out.json
        [ "$(wc -c <out.json)" -lt 300000 ]
    done
}

@test "luck: a fixed comb loses points in maze-gen" {
    put comb.lua 'function carve(m)
        for cell = 2, m:cells() do m:link(cell, math.min(table.unpack(m:neighbours(cell)))) end end'
    run -0 game-grade maze-gen comb.lua -f csv
    [[ ${lines[1]} == comb,54.67,100,ok,*"the same as in case 1"* ]]
    put fixed.sh 'read -r columns rows _; maze-gen -s 1 "${columns}x$rows"'
    run -0 game-grade maze-gen fixed.sh --run 'sh {}' --trust -f csv
    [[ ${lines[1]} == fixed,54.67,100,ok,* ]]
}

@test "luck: plain backtracking earns at least 70 in sudoku-solve" {
    put plain.lua 'local function fits(g, r, c, d)
          for i = 1, 9 do
            local cell = g[(r - 1) // 3 * 3 + (i + 2) // 3][(c - 1) // 3 * 3 + i % 3 + 1]
            if g[r][i] == d or g[i][c] == d or cell == d then return false end
          end
          return true
        end
        function solve(g)
          for r = 1, 9 do for c = 1, 9 do if g[r][c] == 0 then
            for d = 1, 9 do if fits(g, r, c, d) then
              g[r][c] = d
              if solve(g) then return g end
              g[r][c] = 0
            end end
            return nil
          end end end
          return g
        end'
    game-grade sudoku-solve plain.lua -f json | jq -e '.students[0].score >= 70'
}

@test "calibrate: a solution's row sums up its grades, and a lucky or lenient rubric is reported" {
    rubric "{ name = 'a', points = 100, opponent = 'random', games = 10, hidden = true }"
    cp "$PLAYERS/greedy.lua" mine.lua
    run -0 --separate-stderr grade --calibrate --seeds 3 -s 5 mine.lua -f json
    [[ $stderr == *"the seed moves random from"* && $stderr == *"first-move earns"*floor* ]]
    same "$(jq -r '.[].player' <<<"$output")" first-move random greedy beginner intermediate advanced mine
    grades=$(for seed in 5 6 7; do grade mine.lua -s "$seed" -f json; done | jq -s 'map(.students[0].score)')
    jq -e --argjson grades "$grades" '.[-1] | .lowest == ($grades | min) and .highest == ($grades | max)
        and (.mean - ($grades | add / 3) | fabs) < 0.06 and .steps > 0' <<<"$output"
    jq -e '.[5].mean > 90' <<<"$output"
}

@test "calibrate: it needs no solution for a game, and one for a task" {
    rubric "$PLAYS" "{ name = 'f', points = 90, call = 'f', expect = 1 }"
    run -0 --separate-stderr grade --calibrate -f csv
    [[ ${lines[2]} == random,10.0,0.0,* && -z $stderr ]]
    run -2 game-grade maze-solve --calibrate
    run -2 grade --calibrate -f tap
    run -2 grade --seeds 3 rubric.lua
    run -0 game-grade maze-solve --calibrate --seeds 2 "$PLAYERS/maze-solve.lua" -f csv
    [[ ${lines[1]} == maze-solve,100.0,0.0,* ]]
}
