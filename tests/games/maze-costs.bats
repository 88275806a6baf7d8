# Mazes whose tiles have step costs.
# shellcheck disable=SC2016 # a $ is for sed
load ../common
load maze

# The direct path has 2 steps and costs 10. The detour has 6, and costs 7.
swamp() {
    rows '#####/#S E#/# # #/#   #/#####/# step costs/#####/#191#/#1#1#/#121#/#####'
}

# The least cost of a flat maze on stdin, by Bellman-Ford and with no help from Gamebox.
least_cost() {
    awk '/step/ { layer = 1; y = 0; next }
        { y++; for (x = 1; x <= length; x++) { c = substr($0, x, 1)
            if (c == "S") best[x, y] = 0; if (c == "E") end = x SUBSEP y
            if (layer && c != "#") cost[x, y] = c } }
        END { do { changed = 0
            for (tile in cost) { split(tile, at, SUBSEP)
                for (i = 1; i < 9; i += 2) { from = at[1] + i % 3 - 1 SUBSEP at[2] + int(i / 3) - 1
                    if (from in best && (!(tile in best) || best[from] + cost[tile] < best[tile])) {
                        total = best[from] + cost[tile]; best[tile] = total; changed = 1 } } }
            } while (changed); print best[end] }'
}

@test "costs: the default solver, ucs and astar find the cheapest path, and bfs the fewest steps" {
    [ "$(swamp | maze-solve -f moves)" = sseenn ]
    [ "$(swamp | maze-solve -a bfs -f cost)" = 10 ]
    [ "$(swamp | maze-solve -a astar -f summary | sed /explored/d | paste -sd' ')" = "length: 6 cost: 7" ]
    [ "$(example | maze-solve -a ucs -f cost)" = 8 ]
    for seed in 1 2 3 4 5 6; do
        maze-gen -s $seed --costs 0.5 9x7 >maze.txt
        least=$(least_cost <maze.txt)
        for solver in ucs astar; do
            [ "$(maze-solve -a $solver -f cost maze.txt)" = "$least" ]
            maze-solve -a $solver maze.txt | maze-check --shortest | grep -qx "answer-cost: $least"
        done
    done
}

@test "costs: maze-check judges moves, marks and copies by the maze's own costs" {
    swamp >maze.txt
    run -0 maze-check --shortest --moves sseenn maze.txt
    [[ $output == *"solution-length: 2"*"solution-cost: 7"*"shortest: yes"*"answer-cost: 7" ]]
    run -0 maze-check --moves ee maze.txt
    run -1 maze-check -q --shortest --moves ee maze.txt
    [[ $output == *"the path costs 10, and the cheapest costs 7" ]]
    maze-solve -a bfs maze.txt | tr 9 1 >cheat.txt
    run -1 maze-check -q --shortest --answer cheat.txt maze.txt
    maze-solve maze.txt | head -n 5 | maze-check -q --shortest --answer - maze.txt
    rows '#####/S  E#/##E##/#####/# step costs/#####/1111#/##9##/#####' | maze-solve | maze-check -q --shortest
}

@test "costs: maze-gen adds loops, and keeps the passages of the same seed" {
    [ "$(maze-gen -s 1 --costs 0.3 6x4 | sed '/step/,$d')" = "$(maze-gen -s 1 --braid 1 6x4)" ]
    [ "$(maze-gen -s 1 --costs 0.3 --braid 0 6x4 | sed '/step/,$d')" = "$(maze-gen -s 1 6x4)" ]
    [ "$(maze-gen -s 1 --costs 1 20 | sed '1,/step/d' | tr -cd 1)" = 11 ] # the start and the end
    run -2 maze-gen --costs 0.3 --shape hex
}

@test "costs: block and json keep them, and every other format refuses" {
    for size in 5x4 3x3x3 '3 --corridor 2'; do
        # shellcheck disable=SC2086
        maze-gen -s 1 -n 2 --costs 0.5 $size | maze-solve >maze.txt
        maze-show -f json maze.txt | maze-show -f block | cmp - maze.txt
        grep . maze.txt | maze-show -f block | cmp - maze.txt
    done
    for format in lines underscore matrix csv cs50 pacman micromouse movingai pbm num edges dot tmx; do
        run -2 maze-solve -f $format <(swamp)
        [[ $output == *"$format format cannot hold step costs: use block or json" ]]
        run -2 maze-gen --costs 0.5 -f $format
    done
    run -2 maze-play <(swamp)
    [[ $output == *"step costs cannot be played"* ]]
}

@test "costs: a file reads the same however it was saved" {
    for edit in 's/$/\r/' 's/^/    /' G 's/$/  /' 's/step costs/Step Costs:/' '7,$y/1/ /' '$a The end'; do
        [ "$(swamp | sed "$edit" | maze-solve -f cost)" = 7 ]
    done
    [ "$({ example && swamp && example; } | maze-solve -f cost | paste -sd' ')" = "8 7 8" ]
    [ "$(rows '11111/12031/11111' | maze-solve -f cost)" = 2 ] # digits alone are not costs
}

@test "costs: a damaged layer is refused, with its line" {
    while IFS='|' read -r edit message; do
        run -2 maze-solve -f cost <(swamp | sed "$edit")
        [[ $output == *"$message"* ]]
    done <<'CASES'
s/9/0/|:8: the step cost of tile 3,2 must be a digit from 1 to 9
s/#1#1#/#111#/|:9: tile 3,3 is a wall
s/#121#/#121#1/|:10: this row of step costs is longer
$d|:6: the step costs have 4 rows, but the maze has 5
$a #111#|:6: the step costs have 6 rows
5G|:7: these step costs have no maze
CASES
}

@test "costs: drawings show them, beside the path" {
    [ "$(swamp | maze-show -f ascii --solution | sed -n '2p;4p' | paste -sd/)" = '## S9  E##/## *2* *##' ]
    [ "$(swamp | maze-show -f svg)" != "$(swamp | tr 9 8 | maze-show -f svg)" ]
    [ "$(swamp | maze-show -f ascii --heat | sed -n 2p)" = '## S 9 E##' ]
}

@test "costs: a script can ask for them" {
    echo 'function solve(maze)
        assert(maze:cost(8) == 9 and maze:cost(12) == 1 and maze:is_goal(9) and maze:is_goal(8) == false)
        return { 7, 8, 9 } end' >direct.lua
    [ "$(swamp | maze-solve -p direct.lua -f cost)" = 10 ]
}

@test "costs: the stored samples are still read, and made by their seed" {
    sample=$BATS_TEST_DIRNAME/../samples/step-costs
    maze-gen -s 1 --costs 0.3 6x4 | cmp - "$sample.txt"
    [ "$(maze-solve -f cost "$sample.json")" = "$(least_cost <"$sample.txt")" ]
}
