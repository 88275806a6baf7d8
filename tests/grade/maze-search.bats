# The maze-search assignment, and the rubric's tests of named searches.
# shellcheck disable=SC2016 # a $ is for sed
load ../common

assignment=$BATS_TEST_DIRNAME/../../scripts/assignments/maze-search

# failed FILE: the names of the tests that lose points, separated by commas; or "none".
failed() {
    game-grade maze-solve -r "$assignment/rubric.lua" "$1" -f json |
        python3 -c 'import json, sys
tests = json.load(sys.stdin)["students"][0]["tests"]
print(",".join(test["name"] for test in tests if test["score"] < test["max"]) or "none")'
}

# changed SED-SCRIPT: the same, for the reference with that edit.
changed() {
    sed "$1" "$assignment/reference.lua" >player.lua
    cmp -s player.lua "$assignment/reference.lua" && echo unchanged
    failed player.lua
}

@test "maze-search: the reference passes every test, and the starter none" {
    [ "$(failed "$assignment/reference.lua")" = none ]
    [ "$(failed "$assignment/player.lua" | tr , '\n' | wc -l)" = 8 ]
    game-grade maze-solve -r "$assignment/rubric.lua" --handout >handout.lua
    run -0 game-grade maze-solve -r handout.lua "$assignment/reference.lua" -f csv
    [[ $output == *,100,* ]]
}

@test "maze-search: other ways of breaking ties, and of estimating, are right too" {
    [ "$(changed 's/key = priority(node)/key = priority(node) + node.cost * 1e-6/')" = none ]
    [ "$(changed 's/key = priority(node)/key = priority(node) - node.cost * 1e-6/')" = none ]
    [ "$(changed 's/return math.abs(column.*/return math.sqrt((column - goal_column)^2 + (row - goal_row)^2)/')" = none ]
}

@test "maze-search: each typical mistake fails its own test" {
    [ "$(changed 's/search(maze, queue())/search(maze, stack())/' | cut -d, -f1)" = "bfs finds a shortest path" ]
    [ "$(changed '$a ucs = bfs')" = "ucs finds a cheapest path,ucs stops at the right time" ]
    [ "$(changed 's/frontier.push(child)/if maze:is_goal(tile) then return path_to(child) end &/')" = "ucs stops at the right time" ]
    [ "$(changed 's/+ estimate(/+ 1.2 * estimate(/')" = "astar finds a cheapest path" ]
    [ "$(changed 's/node.cost + estimate(/estimate(/')" = "astar finds a cheapest path" ]
    [ "$(changed '$a astar = ucs')" = "astar explores few tiles" ]
    [[ $(changed 's/visited.node.tile. = true//') == *"dfs explores each tile once"*"bfs explores each tile once"* ]]
}

@test "rubric: a failed search is drawn in the feedback and on the page, even after a timeout" {
    cat >rubric.lua <<'LUA'
local maze = "#####/#S E#/# # #/#   #/#####/# step costs/#####/#191#/#1#1#/#111#/#####"
return { limits = { steps = 1e4 }, tests = {
  { name = "any", points = 1, call = "direct", goal = "right", question = maze },
  { name = "best", points = 2, call = "direct", goal = "best", question = maze },
  { name = "loop", points = 4, call = "loop", goal = "right", question = maze },
  { name = "absent", points = 8, call = "absent", goal = "right", question = maze },
} }
LUA
    cat >player.lua <<'LUA'
function direct(maze) maze:neighbours(12) return { 7, 8, 9 } end
function loop(maze) while true do maze:neighbours(18) end end
LUA
    run game-grade maze-solve -r rubric.lua player.lua --html pages
    for text in "$output" "$(cat pages/player.html)"; do
        [[ $text == *"the path costs 10, and the cheapest costs 6"* ]]
        [[ $text == *"## S9* E##"*"## .##  ##"* && $text == *"## S9  E##"*"##   .  ##"* ]]
        [[ $text == *"there is no function"* ]]
    done
    run -2 game-grade maze-solve -r rubric.lua --run true player.lua
    [[ $output == *"calls a Lua function"* ]]
}
