# shellcheck disable=SC2154 # run sets stderr
load ../common
load maze

algorithms=(recurse union-find prim wilson aldous-broder hunt-and-kill growing-tree eller sidewinder
    binary-tree division)

@test "maze-gen: grids, algorithms, dead ends, uniformity, braids, textures and ends" {
    unit maze_gen
}

@test "maze-gen: the independent check rejects a bad maze" {
    example | is_perfect 3 2 1
    run -1 is_perfect 3 2 1 < <(rows '#######/S     #/### # #/#     E/#######')
    run -1 is_perfect 3 2 1 < <(rows '#######/S   # #/### ###/#     E/#######')
    run -1 is_perfect 3 2 1 < <(rows '#######/S   # #/### # #/      E/#######')
    run -1 is_perfect 3 3 1 < <(example)
}

@test "maze-gen: every algorithm is perfect at many sizes, by maze-check and independently" {
    for algorithm in "${algorithms[@]}"; do
        for size in 1x1x1 1x6x1 6x1x1 17x9x1 1x1x3 5x4x3; do
            maze-gen -s 1 -a "$algorithm" $size >maze.txt
            IFS=x read -r columns rows levels <<<$size
            is_perfect "$columns" "$rows" "$levels" <maze.txt
            echo >>all.txt
            cat maze.txt >>all.txt
        done
    done
    [ "$(maze-check all.txt | grep -c '^perfect: yes')" = 66 ]
}

@test "maze-gen: a size is columns by rows, and one number is a square" {
    [ "$(maze-gen 2x1)" = "$(rows '#####/S   E/#####')" ]
    [ "$(maze-gen -z 1x1x2)" = "$(rows '###/SU#/###/=/###/#DE/###')" ]
    maze-gen 4 | is_perfect 4 4 1
}

@test "maze-gen: seeds give the mazes that they gave in the first release" {
    for algorithm in "${algorithms[@]}"; do
        for options in 70x9 '5x4x3 --ends far' '9 --braid 0.5 --ends random' '7 --shape hex' \
            '7 --shape circle' '8 --shape weave' '8 --texture straight' '6 --solution 24-30'; do
            # shellcheck disable=SC2086
            maze-gen -s 2026 -n 2 -a "$algorithm" $options 2>/dev/null || true
        done | cksum
    done >sums
    diff sums "$ROOT/tests/samples/maze-seeds.txt"
}

@test "maze-gen: a deep maze needs no stack" {
    ulimit -s 256
    for algorithm in recurse division; do
        maze-gen -a $algorithm 1x200000 | maze-check --perfect -q
        maze-gen -a $algorithm 60x60x20 | maze-solve -a dfs | maze-check --perfect -q
    done
}

@test "maze-gen: three algorithms stream" {
    for algorithm in eller sidewinder binary-tree; do
        [ "$(timeout 20 maze-gen -a $algorithm 1000x4000000 | head -n 5 | wc -c)" = 10010 ]
    done
}

@test "maze-gen: -n writes a file for each, and each is repeatable alone" {
    maze-gen -s 5 -n 12 --solution 40-50 -o 'maze-%03d.txt' --seeds seeds.tsv 8
    [ "$(cksum maze-*.txt | cut -d' ' -f1 | sort -u | wc -l)" = 12 ]
    [ "$(head -n 1 seeds.tsv)" = $'maze-001.txt\t5' ]
    while read -r file seed; do
        maze-gen -s "$seed" --solution 40-50 8 | cmp - "$file"
    done <seeds.tsv
    maze-solve -f length maze-*.txt | awk '$1 < 40 || $1 > 50 { exit 1 } END { exit NR != 12 }'
    maze-gen -s 5 -n 2 --solution 40-50 8 | cmp - <(cat maze-001.txt - maze-002.txt <<<'')
}

@test "maze-gen: %s in a name is the seed, and other % signs are only text" {
    maze-gen -s 77 -o '%s-100%%-%n.csv' 2
    [ "$(head -n 1 77-100%-%n.csv)" = 1,1,1,1,1 ]
}

@test "maze-gen: a solution that cannot be met is refused, and the old file is kept" {
    echo old >maze.txt
    run -2 maze-gen --solution 500-600 -o maze.txt 3
    [[ $output == *"their lengths ran from 10 to 18"* ]]
    [ "$(cat maze.txt)" = old ]
    for range in 9-3 -4 x 3- 0; do run -2 maze-gen --solution $range; done
}

@test "maze-gen: options that cannot be combined are refused, naming those that can" {
    echo XX >mask.txt
    run -2 maze-gen -a division --shape hex
    [[ $output == *"use recurse, union-find,"*"or binary-tree"* ]]
    run -2 maze-gen -a eller --shape weave
    [[ $output == *"eller cannot weave: use recurse"*"or growing-tree"* ]]
    run -2 maze-gen -a sidewinder --mask mask.txt
    [[ $output == *"cannot fill a mask: use recurse"* ]]
    run -2 maze-gen -a prim --texture twisty
    [[ $output == *"use recurse, hunt-and-kill or growing-tree"* ]]
    run -2 maze-gen --shape hex -f block
    [[ $output == *"use edges, json or dot"* ]]
    run -2 maze-gen --shape circle 3x3x3
    run -2 maze-gen -f pbm 3x3x3
    run -2 maze-gen -o maze.svg
    [[ $output == *"| maze-show -o maze.svg"* ]]
}

@test "maze-gen: a size over the limit, or one that overflows, is refused at once" {
    for size in 20000 65536x65536 4294967295x4294967295x4294967295 2000000x1; do
        run -2 timeout 10 maze-gen $size
        [[ $output == *limit* ]]
    done
    run -2 timeout 10 maze-gen -a sidewinder 70000
    run -2 timeout 10 maze-gen -a sidewinder 31623 --braid 0.1
    run -2 timeout 10 maze-gen -a wilson 1x100000
    run -2 timeout 10 maze-gen --shape circle 4000000000
    for size in 0 3x0 x 3x 99999999999999999999 2.5; do run -2 maze-gen $size; done
}

@test "maze-gen: a mask, as text or PBM, gives the outline" {
    rows 'X../XXX' >mask.txt
    printf 'P1 3 2 100 111' >plain.pbm
    printf 'P4 3 2\n\200\340' >binary.pbm
    rows '.XX/...' >inverse.txt
    rows 'sep=;/;;;/1;;;/"1";1.0;1;' >sheet.csv
    rows '1 0 0/1 1 1' >matrix.txt
    { echo '```' && rows ',/,;,' && echo '```'; } >commas.txt
    for mask in mask.txt plain.pbm binary.pbm sheet.csv matrix.txt commas.txt 'inverse.txt --invert'; do
        # shellcheck disable=SC2086
        [ "$(maze-gen --mask $mask)" = "$(rows '#######/S #####/# #####/#     E/#######')" ]
    done
    [ "$(maze-gen --mask mask.txt 9x6 | maze-check --perfect | field cells)" = 36 ]
    echo 'X.X' >apart.txt
    run -2 maze-gen --mask apart.txt
    [[ $output == *"apart.txt: the mask is in pieces: the cell in column 3, row 1"* ]]
    rows '1,1/1,n.a.' >slip.csv
    run -2 maze-gen --mask slip.csv
    [[ $output == *'slip.csv:2: column 2: each field'* ]]
    echo ... >bare.txt
    run -2 maze-gen --mask bare.txt
}

@test "maze-gen: other characters for wall and floor" {
    [ "$(maze-gen --wall W --floor . 1)" = "$(rows WWW/S.E/WWW)" ]
    [ "$(maze-gen --wall █ 1)" = "$(rows '███/S E/███')" ]
    for wall in '' ab S ' ' $'\033'; do run -2 maze-gen --wall "$wall"; done
}

@test "maze-gen: --animate shows each passage, and ends on the maze" {
    for shape in square hex circle weave; do
        maze-gen -s 1 --shape $shape 4 >maze.txt
        passages=$(($(maze-check maze.txt | field cells) - 1))
        maze-gen -s 1 --shape $shape --animate 4 >frames
        [ "$(grep -c "^passage [0-9]* of $passages" frames)" = $passages ]
        maze-show maze.txt >last
        head -n -2 frames | tail -n "$(wc -l <last)" | cmp - last
    done
    run -2 maze-gen --animate 500
}

@test "maze-gen: -p carves with a script, and says what it got wrong" {
    maze-gen -s 3 -p "$ROOT/scripts/players/maze-gen.lua" 7x4x2 | is_perfect 7 4 2
    maze-gen -p "$ROOT/scripts/players/maze-gen.lua" --shape weave 6 | maze-check -q --perfect
    echo 'function carve(maze) print("cells", maze:cells()) maze:link(1, 2) end' >lazy.lua
    run -1 --separate-stderr maze-gen -p lazy.lua 3x1
    [ "$output" = "$(rows '#######/S   # E/#######')" ]
    [[ $stderr == *$'cells\t3'*"1 of its 3 cells cannot be reached"* ]]
    printf 'function carve(maze)\n  maze:link(1, 3)\nend\n' >far.lua
    run -1 maze-gen -p far.lua 3x1
    [[ $output == *"far.lua:2:"*"not neighbours"* ]]
    echo 'function carve() while true do end end' >loop.lua
    run -1 maze-gen -p loop.lua --steps 10000
}

@test "maze-gen: a full disk is an error, even in a stream" {
    run -2 timeout 20 bash -c 'maze-gen -a sidewinder 60000 >/dev/full'
    [[ $output == *"cannot write"* ]]
}
