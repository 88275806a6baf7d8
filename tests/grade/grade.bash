# shellcheck shell=bash
# Shared by the tests of game-grade.
load ../common

PLAYERS=$ROOT/scripts/players
FIRST='function move(g) return g:moves()[1] end'
export PLAYERS FIRST

# put FILE TEXT: writes the file, and the folders that it lies in.
put() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "$2" >"$1"
}

# rubric TEST...: writes rubric.lua with those tests, and a low limit on steps.
rubric() {
    local IFS=,
    put rubric.lua "return { file = 'player.lua', limits = { steps = 2e5 }, tests = { $* } }"
}

PLAYS="{ name = 'plays', points = 10, opponent = 'random', games = 2, goal = 'finish' }"

# grade ARGUMENT...: grades Reversi by rubric.lua, or if there is none by the test above.
grade() {
    [ -e rubric.lua ] || rubric "$PLAYS"
    game-grade reversi -r rubric.lua "$@"
}

# rows ARGUMENT...: student,score,max,status,id,late for each student.
rows() {
    grade -f json "$@" | jq -r '.students[] | [.student, .score, .max, .status, .id, .late] |
        map(tostring) | join(",")'
}

# pack ARCHIVE FOLDER: zips what is in the folder.
pack() {
    (cd "$2" && zip -q -r -y - .) >"$1"
}

# same ACTUAL LINE...: fails, and shows how, unless the text is those lines.
same() {
    diff <(printf '%s\n' "$1") <(printf '%s\n' "${@:2}")
}
