load grade

RULES=$BATS_TEST_DIRNAME/rules
GAMES='craps war mancala reversi dots'

# student GAME NAME [MISTAKE...]: writes class/NAME.lua, which works as a script and as a program.
student() {
    local mistakes
    mistakes=$(printf '%s = true, ' "${@:2}")
    put "class/$2.lua" "answer = (function(...) $(cat "$RULES/$1.lua") end)({ $mistakes })
        if arg then for line in io.lines() do print(answer(line)) end end"
}

programs() {
    game-grade "$1-rules" "${@:2}" --trust --run 'lua5.4 {}'
}

scores() {
    jq -r '[.students[].score] | join(" ")'
}

# Each mistake fails exactly the tests that the table lists and the last, and loses 10 points.
check_mistakes() {
    local name tests
    student "$1" right
    while read -r _ name tests; do
        student "$1" "$name"
        echo "$name${tests:+ $tests} last"
    done < <(grep "^$1 " "$RULES/mistakes.txt") >expected
    [ "$(wc -l <expected)" -ge 12 ]
    echo right >>expected
    programs "$1" class -f json -s "${GAMEBOX_RULES_SEED:-1}" >grades
    jq -r '.students[] | (.tests | length) as $last | [.student, (.tests | to_entries[] |
        select(.value.score < .value.max) | .key + 1 | if . == $last then "last" else . end)] |
        join(" ")' grades | sort | diff <(sort expected) -
    jq -e 'all(.students[]; if .student == "right" then .score == 100 else .score <= 90 end)' grades
}

@test "craps-rules: each typical mistake fails the tests of its own rule, and no others" {
    check_mistakes craps
}

@test "war-rules: each typical mistake fails the tests of its own rule, and no others" {
    check_mistakes war
}

@test "mancala-rules: each typical mistake fails the tests of its own rule, and no others" {
    check_mistakes mancala
}

@test "reversi-rules: each typical mistake fails the tests of its own rule, and no others" {
    check_mistakes reversi
}

@test "dots-rules: each typical mistake fails the tests of its own rule, and no others" {
    check_mistakes dots
}

@test "rules: a constant answer, or an echo, earns nothing" {
    local number=0 game expression
    for expression in '"illegal"' line 'line:match("[^\t]*")' '"win 1"' '"lose 1"' '"win 2"' \
        '"win 3"' '"1"' '"2"' '"draw"' '"x 1"'; do
        put "class/$((++number)).lua" "for line in io.lines() do print($expression) end"
    done
    for game in $GAMES; do
        [ "$(programs "$game" class -f json | jq -c '[.students[].score] | [length, max]')" = '[11,0]' ]
    done
}

@test "rules: a script gets the same marks as a program, and has no game object" {
    student mancala no_capture
    put class/peek.lua 'function answer(...) return select("#", ...) .. type(...) .. type(game) end'
    game-grade mancala-rules class -f json >grades
    [ "$(scores <grades)" = '75 0' ]
    [[ $(jq -r '.students[1].tests[0].trials[0].explanation' grades) == *'Your line: '*' 1stringnil'* ]]
}

@test "rules: letter case, outer spaces and the turn in a finished game are not judged" {
    put rubric.lua 'return { tests = {
        { name = "end", points = 1, question = "0,1,5/0,2,4 1\t2" },
        { name = "on", points = 2, question = "1,1,5/0,2,4 1\t2" },
        { name = "empty", points = 4, question = "0,1,5/0,2,4 1\t1" } } }'
    put class/a.lua 'function answer(line)
        if line:sub(-1) == "1" then return "  ILLEGAL \r\n" end
        return line:sub(1, 1) == "0" and "0,0,6/0,0,6 2" or "1,0,6/0,2,4 2" end'
    put class/b.lua 'function answer() return "0,0,6/0,0,60 1" end'
    [ "$(game-grade mancala-rules -r rubric.lua class -f json | scores)" = '5 0' ]
}

@test "rules: feedback names the rule, marks the smallest failing case, and reruns it" {
    student mancala no_capture
    for how in '' '--trust --run=lua5.4\ {}'; do
        eval "game-grade mancala-rules class -f json --only 'The capture' $how" >grades
        jq '[.students[0].tests[0].trials[] | select(.result == "failed")]' grades >failed
        [[ $(jq -r '.[0].detail' failed) == *"rule 'capture'"*'empty pit of your own'* ]]
        jq -r '.[0].explanation' failed >shown
        [[ $(<shown) == Before:*'to move'*'The move: '[1-6]*Expected:*Yours*^*'Your line:'*^* ]]
        [ "$(cd class && bash -c "$(jq -r '.[0].replay' ../failed)")" = "$(sed -n 's/^Your line: *//p' shown)" ]
        # The pebbles in the pits never decrease from one failing case to the next.
        jq -r '.[].replay' failed | grep -oP '[\d,]+/[\d,]+' |
            awk -F '[,/]' '{ print 48 - $7 - $14 }' >sizes
        [ "$(wc -l <sizes)" -gt 5 ]
        sort -c -n sizes
    done
}

@test "rules: the differences are marked, even on a board that breaks the rules" {
    student dots boxes_are_not_marked
    put rubric.lua 'return { tests = { { name = "box", points = 1, question = "+-+/|../+-+ 2\tb1-b2" } } }'
    same "$(game-grade dots-rules -r rubric.lua class -f json |
        jq -r '.students[0].tests[0].trials[0].explanation' | sed -n '/^Yours/,$p' | sed 's/ *$//')" \
        'Yours, with ^ under each difference:' \
        '      a   b' \
        '   1  +---+' \
        '      |   |' \
        '        ^' \
        '   2  +---+' \
        '  to move: 2' \
        $'The question:    +-+/|../+-+ 2\tb1-b2' \
        'The right line:  +-+/|2|/+-+ 2' \
        'Your line:       +-+/|.|/+-+ 2' \
        '                      ^'
}

# variant GAME RULES: writes the default rubric with those rules.
variant() {
    sed "s/^return {/& rules = { $2 },/" "$ROOT/scripts/rubrics/$1-rules.lua" >rubric.lua
}

@test "rules: the rubric's rules change the questions and the answers" {
    student mancala ignores_nonempty
    student mancala right
    variant mancala 'capture = "nonempty", pits = 4, pebbles = 3'
    [ "$(programs mancala -r rubric.lua class -f json | scores)" = '75 100' ]

    rm -r class
    student war one_card_down
    student war right
    variant war 'down = 1'
    [ "$(programs war -r rubric.lua class -f json | scores)" = '100 45' ]

    rm -r class
    student dots right
    variant dots 'size = "4x3"'
    programs dots -r rubric.lua class -f json >grades
    [ "$(scores <grades)" = 100 ]
    [ "$(jq -r '.students[].tests[].trials[].replay' grades | grep -cvP "'([^/]{7}/){4}[^/]{7} ")" = 0 ]
}

@test "rules: questions come from a file" {
    student war right
    printf '%s\r\n' '# from the lecture' KS,2D/9H,3C 2S/2H >lecture.txt
    put rubric.lua 'return { tests = { { name = "a", points = 2, questions = "lecture.txt" } } }'
    put class/half.lua 'function answer() return "draw" end'
    [ "$(game-grade war-rules -r rubric.lua class -f json | scores)" = '1 2' ]
}

@test "rules: a rubric that cannot be met is refused" {
    student dots right
    variant dots 'size = "2x2"'
    run -2 game-grade dots-rules -r rubric.lua class
    [[ $output == *"test 'The double box': the rule 'double-box' never applies"* ]]
    put rubric.lua 'return { tests = { { name = "a", points = 1, pose = "boxes" } } }'
    run -2 game-grade dots-rules -r rubric.lua class
    [[ $output == *"no rule 'boxes': choose line, box, "* ]]
    put rubric.lua 'return { tests = { { name = "a", points = 1, question = "+.+/.../+.+ 1" } } }'
    run -2 game-grade dots-rules -r rubric.lua class
    [[ $output == *'a position, a tab'* ]]
}

@test "rules: a script that loops, fails or returns nothing keeps its other tests" {
    student craps right
    for fault in 'while true do end' 'error("oops")' 'return'; do
        put "class/${fault:0:5}.lua" "$(<class/right.lua)
            local right = answer
            function answer(line) if line:match('^6 6') then $fault end return right(line) end"
    done
    same "$(game-grade craps-rules class -f json | jq -r '.students[] | "\(.score) \(.status)"')" \
        '70 error' '70 wrong' '100 ok' '70 timeout'
}

@test "rules: a handout asks the same questions, and a starter earns nothing" {
    student war aces_low
    game-grade war-rules --handout >handout.lua
    diff <(programs war class -f json | jq '.students[].tests[] | [.score, .trials[].replay]') \
        <(programs war class -f json -r handout.lua | jq '.students[].tests[] | [.score, .trials[].replay]')
    game-grade war-rules --starter kit
    grep -q 'function answer(line)' kit/player.lua
    [ "$(game-grade war-rules kit/player.lua -r kit/rubric.lua -f json | scores)" = 0 ]
}
