#!/usr/bin/env bats
# The course in scripts/assignments/. The rules' typical mistakes are in rules.bats.
# shellcheck disable=SC2154,SC2016 # run sets stderr; the backquotes are Markdown's
load grade

QUICK_JVM='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC'

# set_up NAME LANGUAGE: writes the assignment to kit/, and its starter and reference to class/.
set_up() {
    [ "$2" != python ] || need_program /usr/bin/python3
    rm -rf kit class && mkdir class
    run -0 game-grade "$1" --starter kit --language "$2"
    [ -z "$output" ]
    REFERENCE=$(echo kit/reference.*)
    SUBJECT=$(sed -n 's/^    game-grade \([^ ]*\) -r rubric.lua .*/\1/p' kit/students/README.md)
    cp "$REFERENCE" class
    cp kit/students/[pM]*."${REFERENCE##*.}" "class/starter.${REFERENCE##*.}"
    printf '%s\n' 'reference 100' 'starter 0' >expected
}

# mistake NAME SCORE FAILED EDIT: the reference, after that sed script, earns the score and fails
# the tests with those numbers.
mistake() {
    sed "$4" "$REFERENCE" >"class/$1.${REFERENCE##*.}"
    echo "$1 $2 $3" >>expected
}

check_class() {
    local options=(--trust)
    # Python and Java start hundreds of times here, so they start with as little as they can.
    case $REFERENCE in
    *.lua) options=() ;;
    *.py) options+=(--run '/usr/bin/python3 -S {}') ;;
    *.java) options+=(--build "javac ${QUICK_JVM//-X/-J-X} *.java" --run "java $QUICK_JVM Main") ;;
    esac
    game-grade "$SUBJECT" -r kit/rubric.lua class -f json "${options[@]}" >grades
    jq -r '.students[] | [.student, .score, (select(.student != "starter") | .tests | to_entries[] |
        select(.value.score < .value.max) | .key + 1)] | join(" ")' grades | sort |
        diff <(sort expected) -
    jq -e 'all(.students[]; .student != "starter" or (.status | IN("ok", "wrong")))' grades
}

# says STUDENT TEST PATTERN: the feedback on that test matches.
says() {
    jq -r --arg name "$1" ".students[] | select(.student == \$name) | .tests[$2 - 1].trials[].detail" \
        grades | grep -E "$3"
}

@test "course: the rules assignments in C, Python and Lua" {
    for assignment in craps-rules:c mancala-rules:python reversi-rules:python dots-rules:lua; do
        set_up "${assignment%:*}" "${assignment#*:}"
        check_class
    done
}

@test "course: War, in Java" {
    need_program javac
    set_up war-rules java
    mkdir class/starter && mv class/starter.java class/starter/Main.java
    check_class
}

@test "course: the examples in the rules' handouts are right" {
    local game question answer
    for game in craps war mancala reversi dots; do
        sed -En 's/^\| `([^`]*)` \| `([^`]*)` \| `([^`]*)` .*/\1\t\2\n\3/p
            s/^\| `([^`]*)` \| `([^`]*)` \| [^`].*/\1\n\2/p
            /^    .*\t/{N;s/    //gp}' "$ROOT/scripts/assignments/$game-rules/README.md" >examples
        [ -s examples ]
        while read -r question && read -r answer; do
            put rubric.lua "return { tests = { { name = 'a', points = 1, question = [[$question]] } } }"
            put example.lua "function answer() return [[$answer]] end"
            game-grade "$game-rules" -r rubric.lua example.lua -f json | jq -e '.students[0].score == 1'
        done <examples
    done
}

@test "course: each mistake in a Sudoku solver fails the test for its rule" {
    set_up sudoku-solver c
    mistake no_rows 25 '2 5 6 7 8 9' 's/{in_row,/{in_box,/'
    mistake no_columns 25 '3 5 6 7 8 9' 's/ in_column,/ in_box,/'
    mistake no_boxes 25 '4 5 6 7 8 9' 's/ in_box}/ in_row}/'
    mistake changes_givens 40 '5 6 7 9' 's/ || !solve(grid)/ || (grid[0] = BLANK, grid[1] = BLANK, 0)&/'
    mistake no_undo 40 '5 6 7 9' '/grid\[cell\] = BLANK;/d'
    mistake no_guessing 35 '5 6 7 8 9' 's/most_used = -1/most_used = 7/'
    mistake skips_last_cell 10 '1 2 3 4 6 7 8 9' 's/cell < CELLS;/cell < CELLS - 1;/'
    check_class
    says changes_givens 5 'the puzzle gives'
}

@test "course: each mistake in a maze generator fails the test for its rule" {
    set_up maze-generator python
    mistake loop 10 '2 3 4 5 6' 's/^    return passages/    passages += [((x, 0), (x + 1, 0)) for x in range(columns - 1)]\
    return passages + [((0, y), (0, y + 1)) for y in range(rows - 1)]/'
    mistake unreached 0 '1 2 3 4 5 6' 's/^    return passages/&[:-1]/'
    mistake fixed_seed 85 '3' 's/Random(seed)/Random(1)/'
    mistake no_seed 90 '4' 's/Random(seed)/Random()/'
    mistake transposed 70 '1 6' 's/columns, rows, seed =/rows, columns, seed =/'
    check_class
    says loop 2 loop
    says unreached 2 reach
}

@test "course: the Sudoku and maze rubrics suit Lua too" {
    for assignment in sudoku-solver:sudoku-solve maze-generator:maze-gen; do
        run -0 game-grade "${assignment%:*}" --starter "$assignment"
        [[ $output == *'is in another language'* ]]
        game-grade "${assignment#*:}" -r "$assignment/rubric.lua" "$assignment/player.lua" \
            "$PLAYERS/${assignment#*:}.lua" -f json | jq -e '[.students[].score] | sort == [0, 100]'
    done
}

@test "course: each mistake in minimax or alpha-beta fails the test for its rule" {
    set_up minimax lua
    mistake wrong_sign 0 '1 2 3 4 5 6 7 8 9 10' 's/return lead(/return -lead(/'
    mistake always_player_1 0 '1 2 3 4 5 6 7 8 9 10' 's/return lead(game, me)/return lead(game, 1)/'
    mistake never_minimises 75 '3 4' 's/or math.min/or math.max/'
    mistake alternates 90 '4' 's/minimax(game, depth, me)/minimax(game, depth, me, theirs)/
        s/game:turn() == me --/not theirs --/; s/minimax(game, depth - 1, me/&, maximising/'
    mistake too_deep 5 '1 2 3 4 6 7 8 9 10' 's/depth == 0/depth < 0/'
    mistake too_shallow 10 '2 3 4 6 7 8 9 10' 's/depth == 0/depth <= 1/'
    mistake plays_on 95 '5' '0,/ or game:over()/s///'
    mistake no_pruning 80 '7 8' '/then break/d'
    mistake late_cut_off 80 '7 8' 's/alpha >= beta/alpha > beta/'
    mistake early_cut_off 45 '6 7 8 9 10' 's/alpha >= beta/alpha + 1 >= beta/'
    mistake one_sided 90 '8' 's/if alpha >= beta/if maximising and alpha >= beta/'
    mistake last_of_equals 90 '9' 's/value > alpha/value >= alpha/'
    check_class
}

@test "course: students get no reference and no hidden test, and their rubric works alone" {
    for folder in "$ROOT"/scripts/assignments/*; do
        name=${folder##*/}
        game-grade "$name" --starter "$name"
        same "$(ls "$name/students")" README.md player.lua rubric.lua
        run -1 grep -E 'hidden|Unseen|reference =' "$name/students/rubric.lua"
        grep -qx '## What it teaches' "$name/students/README.md"
    done
    mv minimax/students home
    game-grade mancala -r home/rubric.lua minimax/reference.lua -f json |
        jq -e '.students[0] | .score == 90 and .max == 90'
}

@test "course: an installed tree has it, and nothing is overwritten or half written" {
    (cd "$ROOT" && scripts/package/install install "$BUILD" "$OLDPWD/prefix")
    diff -r "$ROOT/scripts/assignments" prefix/share/gamebox/assignments
    prefix/bin/game-grade minimax --starter kit
    cmp kit/reference.lua "$ROOT/scripts/assignments/minimax/reference.lua"

    put mine/students/rubric.lua mine
    run -2 game-grade minimax --starter mine
    same "$(find mine -type f)" mine/students/rubric.lua
    run -2 game-grade minimax --starter new --language c
    [[ $output == *'only for Lua'* ]]
    run -2 game-grade minmax --starter new
    [[ $output == *'or an assignment: '*' minimax '* ]]
    [ ! -e new ]
}
