#!/usr/bin/env bats
# The overview's groups of students whose code made the same moves.
load grade

LAST='function move(g) local m = g:moves() return m[#m] end'
HIDDEN="{ name = 'hidden', points = 1, opponent = 'random', games = 2, hidden = true }"

# A line of names for each group on the overview in ./pages.
groups() {
    sed -n '/>Same moves</,/<\/ul>/p' pages/index.html | sed -n 's/ &middot;/,/g; /^<li>/s/<[^>]*>//gp'
}

@test "lookalikes: copies are grouped, but not the starter, crashes or illegal moves" {
    game-grade reversi --starter handed
    put class/ann.lua "$FIRST"
    put class/bob.lua 'function move(board) for _, m in ipairs(board:moves()) do return m end end'
    put class/cat.lua "$LAST"
    for name in dan eve; do put class/$name.lua "$(cat handed/player.lua) -- $name"; done
    for name in fay gus; do put class/$name.lua 'function move(g'; done
    for name in hal ida; do put class/$name.lua "n = 0; $FIRST; first = move
        function move(g) n = n + 1; assert(n < 5); return first(g) end"; done
    for name in jo kim; do put class/$name.lua 'function move(g) return "z9" end'; done
    rubric "$PLAYS" "$HIDDEN"
    grade class --html pages --resume cache
    same "$(groups)" 'ann, bob'
    run -1 grep -l 'Same moves' pages/ann.html

    put class/lou.lua "$LAST"
    grade class --html pages --resume cache
    same "$(groups)" 'ann, bob' 'cat, lou'
    rm -r pages
    for part in 1 2; do grade class --shard $part/2 -o $part.json; done
    game-grade --merge 1.json 2.json --html pages
    same "$(groups)" 'ann, bob' 'cat, lou'
}

@test "lookalikes: a hidden game tells players apart, and a budget's fewer games do not" {
    put class/ann.lua "$FIRST"
    put class/slow.lua 'function move(g) for _ = 1, 2000 do end return g:moves()[1] end'
    put class/late.lua 'function move(g)
        early = early or #g:history() < 9
        local m = g:moves() return m[early and 1 or #m] end'
    rubric "{ name = 'many', points = 1, opponent = 'random', games = 8, budget = 5e4 }" \
        "{ name = 'late', points = 1, opponent = 'random', games = 2, opening = 10, hidden = true }"
    grade class --html pages -o out.json
    same "$(jq -r '.students[] | .tests[0].trials | length' out.json)" 8 8 2
    same "$(groups)" 'ann, slow'
}

@test "lookalikes: a rubric may name its own starter, which the handout omits" {
    put given.lua "$FIRST"
    for name in ann bob; do put class/$name.lua "$FIRST"; done
    for name in cat dan; do put class/$name.lua "$LAST"; done
    put rubric.lua "return { starter = 'given.lua', tests = { $PLAYS } }"
    grade class --html pages
    same "$(groups)" 'cat, dan'
    [[ $(grade --handout) != *given* ]]
    rm given.lua
    run -2 grade class
    [[ $output == *"rubric.lua: 'starter': "*given.lua* ]]
}

@test "lookalikes: the starter is recognised in the class's language" {
    need_program python3
    game-grade reversi --starter handed --language python
    for name in ann bob; do put class/$name.py "$(cat handed/player.py)"; done
    for name in cat dan; do put class/$name.py "$(sed 's/random.choice(moves)/moves[0]/' handed/player.py)"; done
    grade class --run 'python3 {}' --trust --html pages
    same "$(groups)" 'cat, dan'
}

@test "lookalikes: one team is no group, and nor are right answers to a task" {
    for name in ann bob; do put class/$name.lua "$FIRST"; done
    printf '%s\n' team,id red,ann red,bob red,cat >teams.csv
    grade class --teams teams.csv --html pages
    same "$(groups)" ''
    put class/dan.lua "$FIRST"
    grade class --teams teams.csv --html pages
    [[ $(groups) == ann,\ bob,*dan ]]

    for name in eve fay; do put solvers/$name.lua "$(cat "$PLAYERS/maze-solve.lua")"; done
    game-grade maze-solve solvers --only 1 --html pages
    grep -q eve pages/index.html
    same "$(groups)" ''
}

@test "lookalikes: a Gradescope team is no group, and is one player in a tournament" {
    put export/submission_1/player.lua "$FIRST"
    put export/submission_2/player.lua "$LAST"
    printf '%s\n' 'submission_1:' '  :submitters:' '  - :name: Ann' '  - :name: Bob' \
        'submission_2:' '  :submitters:' '  - :name: Cy' >export/submission_metadata.yml
    grade export --html pages
    same "$(groups)" ''
    game-match reversi export -n 1 -q -f json --points 2,1 --places cup.csv >out.json
    same "$(jq -r '.[].player' out.json | sort)" 'Ann & Bob' Cy
    [ "$(grep -c 'of 2$' cup.csv)" = 3 ]
}
