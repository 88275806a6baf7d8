# shellcheck disable=SC2154 # run sets stderr
load ../common
load maze

solvers=(bfs dfs astar wall-follower dead-end tremaux)
room='######/#S   #/#    #/#   E#/######'
island='#########/S       #/# ##### #/# # E # #/# # ### #/#       #/#########'

@test "maze-solve: solvers, the statistics and the task agree with brute force" {
    unit maze_solve
}

@test "maze-solve: marks the path, or writes its moves, length or effort" {
    example >maze.txt
    for solver in "${solvers[@]}"; do
        [ "$(maze-solve -a "$solver" maze.txt)" = "$(rows '#######/S***# #/###*# #/#  ***E/#######')" ]
    done
    [ "$(maze-solve -f moves maze.txt)" = eeesseee ]
    [ "$(maze-solve -f length maze.txt)" = 8 ]
    [ "$(maze-solve -a astar -f explored maze.txt)" = 9 ]
    [ "$(maze-solve -a dead-end -f summary maze.txt)" = "$(rows 'length: 8/explored: 13')" ]
}

@test "maze-solve: stairs are one step, and in lower case on the path" {
    rows '#####/SU#U#/#####/=/#####/#X D#/#####/=/#####/#D  E/#####' >maze.txt
    [ "$(maze-solve -f moves maze.txt)" = euueee ]
    [ "$(maze-solve maze.txt | paste -sd/)" = '#####/Su#U#/#####/=/#####/#x D#/#####/=/#####/#d**E/#####' ]
    maze-solve maze.txt | maze-check -q --shortest
    [ "$(maze-solve --start 4,2,1 -f moves maze.txt)" = uwwueee ]
}

@test "maze-solve: with no path, every solver says so" {
    for solver in "${solvers[@]}"; do
        run -1 --separate-stderr timeout 10 maze-solve -a "$solver" -f length < <(rows '#####/S# ##/## ##/#   E/#####')
        [ "$output" = - ]
        [ "$stderr" = 'maze-solve: stdin:1: there is no path from the start to the end' ]
    done
}

@test "maze-solve: the wall follower says that it failed, and dead-end filling marks one path" {
    rows "$island" >maze.txt
    [ "$(maze-solve -f length maze.txt)" = 10 ]
    run -1 maze-solve -a wall-follower maze.txt
    [[ $output == *"the wall follower failed"* && $output != *"no path"* ]]
    [ "$(maze-solve -a dead-end maze.txt | tr -cd '*' | wc -c)" = 9 ]
    [ "$(rows "$room" | maze-solve -a dead-end | tr -cd '*' | wc -c)" = 4 ]
}

@test "maze-solve: --start and --end count from 1, and the nearest end counts" {
    [ "$(example | maze-solve --start 2,4 --end 6,2 -f moves)" = eeeenn ]
    [ "$(echo 'E#E   S  E' | maze-solve -f moves)" = eee ]
    run -2 maze-solve --start 1,1 < <(example)
    [[ $output == *"--start: tile 1,1 is a wall"* ]]
    for place in 0,2 8,2 2,2,2 2 a,b -1,2 2,99999999999; do
        run -2 maze-solve --end $place < <(example)
    done
}

@test "maze-solve: one bad maze does not stop those after it" {
    { example && echo && rows '###/S?E/# #' && echo && rows "$room"; } >mazes.txt
    run -2 --separate-stderr maze-solve -f length mazes.txt
    [ "$output" = "$(rows 8/5)" ]
    [[ $stderr == *"mazes.txt:8: '?' in column 2"* ]]
}

@test "maze-solve: a result is not held back while the input stalls" {
    coproc maze-solve -f length 3>&-
    { example && echo; } >&"${COPROC[1]}"
    read -rt 20 length <&"${COPROC[0]}"
    kill "$COPROC_PID"
    [ "$length" = 8 ]
}

@test "maze-solve: other shapes are solved and checked as edge lists" {
    for shape in hex circle weave; do
        maze-gen -s 1 --shape $shape --braid 0.5 9 >maze.edges
        maze-solve maze.edges | maze-check -q --shortest
        maze-solve -f moves maze.edges | maze-check -q --shortest --answer - maze.edges
    done
    [ "$(rows '0 1/1 2/2 7/0 7/7 9' | maze-solve --start 1 --end 9 -f length)" = 3 ]
}

@test "maze-solve: --animate shows each tile explored, then the path" {
    example | maze-solve -a astar --animate >frames
    [ "$(grep -c '^explored' frames)" = 10 ]
    [ "$(tail -n 2 frames)" = 'explored 9, length 8' ]
}

@test "maze-solve: -p solves with a script, and counts its calls" {
    maze-gen -s 1 --braid 0.5 9x9x2 >maze.txt
    maze-solve -p "$ROOT/scripts/players/maze-solve.lua" maze.txt | maze-check -q --shortest
    echo 'function solve(maze) print(maze:position(maze:goal()))
        return {maze:start(), maze:neighbours(maze:start())[1], maze:goal()} end' >hop.lua
    [ "$(rows '###/S E/###' | maze-solve -p hop.lua -f summary 2>log)" = "$(rows 'length: 2/explored: 1')" ]
    [ "$(cat log)" = $'3\t2\t1' ]
    run -1 maze-solve -p hop.lua < <(example)
    [[ $output == *"step 2 goes from 2,2 to 7,4, where there is no passage"* ]]
    echo 'function solve() local t = {} while true do t[#t + 1] = {} end end' >hog.lua
    run -1 maze-solve -p hog.lua --memory 2 maze.txt
    [[ $output == *memory* ]]
}

@test "maze-check: writes the six keys" {
    [ "$(example | maze-check | paste -sd/)" = 'cells: 6/perfect: yes/loops: 0/unreachable: 0/dead-ends: 2/solution-length: 8' ]
    rows '#######/S   # #/# # ###/#     E/#######' >flawed.txt
    [ "$(maze-check flawed.txt | paste -sd/)" = 'cells: 6/perfect: no/loops: 1/unreachable: 1/dead-ends: 0/solution-length: 8' ]
    run -1 maze-check -q --perfect flawed.txt
    [ "$output" = 'maze-check: flawed.txt:1: the maze is not perfect: it has 1 loop, and 1 of its 6 cells cannot be reached' ]
    run -1 maze-check < <(echo 'S#E')
    [[ $output == *'solution-length: none'* ]]
}

@test "maze-check: accepts each of the 10 shortest paths across a room, as moves and as marks" {
    rows "$room" >room.txt
    [ "$(maze-solve -f length room.txt)" = 5 ]
    for moves in eeess eeses eesse esees esese essee seees seese sesee sseee; do
        maze-check -q --shortest --moves $moves room.txt
        awk -v moves=$moves '{ row[NR] = $0 } END {
            x = y = 2
            for (i = 1; i < 5; i++) {
                if (substr(moves, i, 1) == "e") x++; else y++
                row[y] = substr(row[y], 1, x - 1) "*" substr(row[y], x + 1)
            }
            for (y = 1; y <= NR; y++) print row[y] }' room.txt >marked.txt
        [ "$(maze-check marked.txt | field shortest)" = yes ]
        maze-check -q --shortest --answer marked.txt room.txt
    done
}

verdict() {
    maze-check "$@" 2>why | tail -n 3 | cut -d' ' -f2 | paste -sd' '
}

@test "maze-check: distinguishes legal, arrives and shortest" {
    rows "$room" >room.txt
    [ "$(verdict --moves 'South, south, E E e' room.txt)" = 'yes yes yes' ]
    [ "$(verdict --moves ssenees room.txt)" = 'yes yes no' ]
    maze-check -q --moves ssenees room.txt
    run -1 maze-check --shortest --moves ssenees room.txt
    [ "$(verdict --moves ee room.txt)" = 'yes no no' ]
    grep -q 'stops at 4,2' why
    [ "$(verdict --moves eeeess room.txt)" = 'no no no' ]
    grep -q 'move 4 goes east from 5,2' why
    run -2 maze-check --moves eeq room.txt

    [ "$(rows '#######/S***# #/###*# #/#  *  E/#######' | verdict)" = 'yes no no' ]
    [ "$(rows '#######/S***# #/### # #/#  ***E/#######' | verdict)" = 'no no no' ]
    grep -q 'the mark at 4,4 is not connected' why
    [ "$(rows '#######/S***# #/###*# #/#*****E/#######' | verdict)" = 'no yes no' ]
    grep -q 'one branch stops at 2,4' why
    [ "$(rows '######/#S***#/#****#/#***E#/######' | verdict)" = 'yes yes no' ]
    [ "$(rows '######/#S*  #/#****#/#   E#/######' | verdict)" = 'no yes no' ]
}

@test "maze-check: --answer catches a removed wall, a missing answer and an extra one" {
    example >maze.txt
    rows '#######/S*****#/### #*#/#    *E/#######' >cheat.txt
    [ "$(verdict --answer cheat.txt maze.txt)" = 'no no no' ]
    grep -q 'goes through the wall at 5,2' why
    echo eeesseee >one.txt
    run -1 maze-check -q --answer one.txt maze.txt maze.txt
    [[ $output == *'there is no answer'* ]]
    run -1 maze-check -q --answer - maze.txt < <(cat one.txt one.txt)
    [[ $output == *'more answers than mazes'* ]]
    maze-gen -s 1 -n 5 >five.txt
    maze-solve five.txt | maze-check -q --answer - five.txt
}

@test "maze-check: moves as students and their programs write them" {
    example >maze.txt
    for answer in EEESSEEE RRRDDRRR 'right, right, right, down, down, right, right, right.' \
        "['E', 'E', 'E', 'S', 'S', 'E', 'E', 'E']" e/e/e/s/s/e/e/e 'e->e->e->s->s->e->e->e' \
        '>>>vv>>>' '→→→↓↓→→→' 'Name: Ada/Path: e e e s s e e e/Length: 8' 'Maze 1: eeesseee' '1. eeesseee'; do
        rows "$answer" | maze-check -q --shortest --answer - maze.txt
    done
    for answer in eeeqseee '3e 2s 3e' 'e3 s2 e3' '(0,1) (1,1) (2,1)'; do
        run -2 maze-check -q --answer - maze.txt <<<"$answer"
        [[ $output == "maze-check: stdin:1: '"*"' is not a move"* ]]
    done
    run -1 maze-check -q --answer - maze.txt maze.txt < <(rows 'No solution/eeesseee')
    [ "$output" = 'maze-check: maze.txt:1: there is no answer to this maze' ]
    run -1 maze-check -q --moves ese maze.txt
    [[ $output == *'move 2 goes south from 2,2, where there is no passage' ]]
    run -1 maze-check -q --moves ees maze.txt
    [[ $output == *'two moves to go from cell to cell' ]]
    # With stairs, u and d are never north and south.
    rows '###/SU#/###/=/###/#DE/###' | maze-check -q --moves 'east up east'
}

@test "maze-check: a copy is marked with any spare character, in any format" {
    example >maze.txt
    for mark in . o x @ v '•'; do
        maze-solve maze.txt | sed "s/[*]/$mark/g" | maze-check -q --shortest --answer - maze.txt
    done
    maze-solve maze.txt | tr '#' W | maze-check -q --shortest --answer - maze.txt
    maze-show --solution maze.txt | maze-check -q --shortest --answer - maze.txt
    rows '+--+--+--+/So  o |  |/+--+  +  +/|   o  o E/+--+--+--+' | maze-check -q --shortest --answer - maze.txt
    run -1 maze-check -q --answer - maze.txt < <(maze-solve maze.txt | head -n 4)
    [[ $output == *'the answer has 4 rows of 7, and the maze has 5 rows of 7' ]]
}
