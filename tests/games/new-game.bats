load ../common
load ../screen/screen

unset MAKEFLAGS # the make that runs the tests does not share its job slots with ours

@test "new game: the template is playable line by line, but is not in the catalog" {
    example-play() { "$BUILD/example/example-play" "$@"; }
    [ "$(example-play --new --moves '1 4 2 5 3' | field winner)" = 1 ]
    [ "$(example-play --new -1 minimax:9 -2 minimax:9 -n 5 -f summary | field draws)" = 5 ]
    [ "$(example-play -m 1 -f line <<<$'X X .\nO O .\n. . .')" = XXXOO.... ]
    [ "$(example-play -m 0 -f line <<<$'Week three\nXX.OO....')" = XX.OO.... ]
    run -2 example-play -m 0 <<<OOO......
    run -0 example-play --plain -2 human -f tsv <<<$'1\n4\n2\n5\n3'
    [[ $output == *$'\t1\tnormal\t\t1 4 2 5 3' ]]
    run -2 game-grade example "$ROOT/scripts/players/random.lua"
}

@test "new game: the template is playable on the full screen with no draw hook" {
    start "$BUILD/example/example-play --new -1 human:Ann -2 human:Bo"
    see '. . .'
    press 1 Enter 4 Enter 2 Enter 5 Enter
    see 'X X .'
    see 'O O .'
    press 3 Enter
    see 'Ann wins, 1 to 0'
}

@test "new game: the steps of gamebox-hacking(7) add a game that is played, scripted and graded" {
    copy_tree
    cd tree
    grep -v '^\.\\" not run:' man/gamebox-hacking.7 >steps.7
    BUILD=build tests/run-examples steps.7
    PATH=$PWD/build/bin:$PATH

    [ "$(mygame-play -1 class/alphabeta.lua -m 1 -f line <<<XX.OO....)" = XXXOO.... ]
    echo 'function move() return 10 end' >class/wild.lua
    game-grade mygame class -f json >grades
    [ "$(jq -c '.students | map(.status)' grades)" = '["ok","ok","illegal"]' ]
    jq -e '.students | .[0].score > .[1].score and .[1].score > .[2].score' grades

    mkdir rules
    cat >rules/right.lua <<'LUA'
function answer(line)
  local board, square = line:sub(1, 9), tonumber(line:sub(11))
  for a, b, c in ("123 456 789 147 258 369 159 357"):gmatch("(%d)(%d)(%d)") do
    local row = board:sub(a, a) .. board:sub(b, b) .. board:sub(c, c)
    if row == "XXX" or row == "OOO" then return "illegal" end
  end
  if board:sub(square, square) ~= "." then return "illegal" end
  return board:sub(1, square - 1) .. (#board:gsub("%.", "") % 2 == 0 and "X" or "O") .. board:sub(square + 1)
end
LUA
    sed 's/ 357//' rules/right.lua >rules/one-diagonal.lua
    sed '/~= "."/d' rules/right.lua >rules/overwrites.lua
    echo 'function answer() return "illegal" end' >rules/constant.lua
    [ "$(game-grade mygame-rules rules -f json | jq -c '[.students[] | [.tests[].score]]')" = \
        '[[0,0,0,0],[30,25,0,0],[30,0,25,0],[30,25,25,20]]' ]
}

@test "new game: every source path in gamebox-hacking(7) and the README exists" {
    cd "$ROOT"
    paths=$(grep -ohP '(?<![\w/])(lib|cmd|scripts|tests|man)/[A-Za-z0-9_./-]*' man/gamebox-hacking.7 README.md |
        grep -v mygame | sed 's/\.$//' | sort -u)
    [[ $paths == *lib/core/game.h* ]]
    xargs ls -d <<<"$paths"
}

@test "new game: gamebox-hacking(7) describes every member of a game and of a task" {
    members=$(sed -n '/^struct \(game\|task\) {/,/^}/p' "$ROOT"/lib/core/{game,task}.h |
        sed -nE -e 's/^    [a-z][a-z0-9_ ]* \(\*([a-z_]+)\)\(.*/\1/p' -e 's/^    [a-z][a-z_ ]*[ *]([a-z_]+);.*/\1/p')
    [[ $members == *init*is_puzzle*judge* ]]
    for member in $members; do
        grep -qE "^\.It (Fn|Va)( .*)? $member( |$)" "$ROOT/man/gamebox-hacking.7" || echo "$member"
    done >missing
    diff /dev/null missing
}
