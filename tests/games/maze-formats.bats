load ../common
load maze

# Whether stdin reads as the example, with these options.
is_example() {
    maze-show -f block "$@" | cmp - <(example)
}

@test "mazes: every format reads back the same, and damaged files do no harm" {
    unit maze_formats
}

@test "mazes: every public maze gives its stated length" {
    need_data
    while read -r file length options; do
        # shellcheck disable=SC2086
        [ "$(maze-solve -f length $options "$DATA/mazes/$file")" = "$length" ]
        # shellcheck disable=SC2086
        [ "$(sed 's/ *$/\r/' "$DATA/mazes/$file" | maze-solve -a astar -f length $options)" = "$length" ]
    done <<END
cs50-maze1.txt 10
cs50-maze2.txt 30
cs50-maze3.txt 4
cs50-short-line.txt 21
header-w.maze 9
letters-xo.csv 23
matrix-01.csv 96
micromouse-alljapan-1980.txt 58
micromouse-cheese-2019.maze 50
mms-ieee2016.map 134 --start 2,32 --end 16,16 --end 16,18 --end 18,16 --end 18,18
movingai-maze-32-32-2.map 15 --start 18,22 --end 16,17
pacman-mediumMaze.lay 68
pacman-openMaze.lay 54
plain-9x5.pbm 40 --start 2,2 --end 18,10
plain-5x2-doubled.pbm 14 --start 2,2 --end 10,4
plain-5x2-doubled.pbm 28 --from pixels --start 3,3 --end 20,8
underscore-35x15.txt 516 --start 2,2 --end 70,30
END
    cd "$DATA/mazes"
    [ "$(maze-check micromouse-alljapan-1980.txt | field unreachable)" = 57 ]
    [ "$(maze-check pacman-mediumMaze.lay | field loops)" = 7 ]
    [ "$(maze-solve --scenario movingai-*.scen movingai-*.map | awk '{ sum += $1 } END { print NR, sum }')" = '230 11293' ]
}

@test "mazes: each format is written in its usual layout" {
    written() { example | maze-show -f "$1" | paste -sd/; }
    [ "$(written lines)" = '+---+---+---+/        |   |/+---+   +   +/|            /+---+---+---+' ]
    [ "$(written micromouse)" = 'o---o---o---o/| S     |   |/o---o   o   o/|         G |/o---o---o---o' ]
    [ "$(written underscore)" = ' _____/ _  | |/|_____ ' ]
    [ "$(written matrix)" = '1 1 1 1 1 1 1/0 0 0 0 1 0 1/1 1 1 0 1 0 1/1 0 0 0 0 0 0/1 1 1 1 1 1 1' ]
    [ "$(written csv)" = '1,1,1,1,1,1,1/S,0,0,0,1,0,1/1,1,1,0,1,0,1/1,0,0,0,0,0,E/1,1,1,1,1,1,1' ]
    [ "$(written cs50)" = '#######/A   # #/### # #/#     B/#######' ]
    [ "$(written pacman)" = '%%%%%%%/%P  % %/%%% % %/%    .%/%%%%%%%' ]
    [ "$(written movingai)" = 'type octile/height 5/width 7/map/@@@@@@@/....@.@/@@@.@.@/@....../@@@@@@@' ]
    [ "$(written pbm)" = "P1/7 5/$(written matrix)" ]
    [ "$(written edges)" = '# shape: square/# size: 3x2/# start: 1w/# end: 6e/1 2/2 5/3 6/4 5/5 6' ]
    [[ $(written dot) == 'graph maze {'*'/  1 -- 2/  2 -- 5/  3 -- 6/  4 -- 5/  5 -- 6/}' ]]
    [[ $(written json) == *'"start": [1,2], "end": [7,4],/ "tiles": [/  "#######",/'* ]]
}

@test "mazes: tiles that make no cells survive an edge list, and cannot be written as a line drawing" {
    rows '######/#S   #/# #  #/#   E#/######' >room.txt
    maze-show -f edges room.txt | maze-show -f block | cmp - room.txt
    run -2 maze-show -f lines room.txt
}

@test "mazes: a drawing reads back as the same maze, or is refused" {
    rows '.XX/XXX/X..' >mask.txt
    for options in '2 --ends random' '3x1 --ends random' '--mask mask.txt 6'; do
        # shellcheck disable=SC2086
        maze-gen -s 1 -n 10 $options >mazes.txt
        maze-show -f lines mazes.txt | maze-solve | cmp - <(maze-solve mazes.txt)
        maze-show -f ascii mazes.txt | maze-solve -f moves | cmp - <(maze-solve -f moves mazes.txt)
    done
    [ "$(maze-show -f micromouse mazes.txt | maze-check | field cells | sort -u)" = 24 ]
    run -2 maze-solve < <(maze-gen --shape hex 3 | maze-show)
    [[ $output == *'do not draw square cells'* ]]
}

@test "mazes: any wall and floor characters" {
    for pair in 'X.' 'WO' '@ ' '10' '% ' 'H~' '* ' '█ ' '█░' '⬛⬜'; do
        example | sed "s/#/${pair:0:1}/g; s/ /${pair:1}/g" | is_example
    done
    example | tr '# ' 'ab' | is_example --wall a --floor b
    example | tr '# ' '.#' | is_example --wall . --floor '#'
    example | tr SE 'se' | is_example
    example | tr '#' X | sed '1s/X/x/g' | is_example
    example | maze-solve | tr '*' + | maze-check -q --shortest
    example | maze-show | is_example
}

@test "mazes: a matrix as programs print it" {
    example | maze-show -f csv >maze.csv
    tr , ';' <maze.csv | is_example
    tr , '\t' <maze.csv | is_example
    sed 's/[^,]/"&"/g' maze.csv | is_example
    sed 's/,/, /g; s/.*/[&],/' maze.csv | is_example
    sed 's/[01]/&.0/g' maze.csv | is_example
    sed 's/0//g' maze.csv | is_example
    tr ,SE ' 23' <maze.csv | sed 's/.*/ [&]/; 1s/ /[/; $s/$/]/' | is_example
    { echo '[' && sed "s/[^,]/'&'/g; s/.*/  [&],/" maze.csv && echo ']'; } | is_example
    sed 's/[01]/&.00E+00/g; s/,/ /g' maze.csv | is_example
    { echo '```csv' && echo sep=, && cat maze.csv && echo '```'; } | is_example
    tr SE 23 <maze.csv | sed 's/.*/[&]/' | paste -sd, | sed 's/.*/{"grid": [&]}/' | is_example
    example | sed 's/.*/"&"/' | paste -sd, | sed 's/.*/[&]/' | is_example
}

@test "mazes: a matrix that could be read with 1 or 0 as wall is refused, naming both" {
    example | tr '# ' 01 >maze.txt
    run -2 maze-solve maze.txt
    [[ $output == *'--wall 1 or --wall 0'* ]]
    is_example --wall 0 <maze.txt
}

@test "mazes: files as editors save them" {
    example | sed 's/$/\r/' | is_example
    example | sed 's/$/  /' | head -c -1 | is_example
    example | sed 's/^/    /' | is_example
    example | sed G | is_example
    [ "$(rows '#S###/#   #/###E#' | sed G | maze-solve -f moves)" = sees ]
    example | sed 's/ /\xc2\xa0/g' | iconv -f UTF-8 -t UTF-16 | is_example
    { printf '\xef\xbb\xbfMaze 1\n\nFind the way out:\n5 7\n' && example && printf 'Drawn by Ada\n\n\n'; } | is_example
    # Stripped of its spaces, a row that is all floor is a blank line.
    [ "$(rows 'S# //#E#' | maze-solve -f moves)" = ses ]
}

@test "mazes: with no marks the gaps are used, or what is missing is named" {
    example | tr SE '  ' | sed 's/ *$//' | maze-solve | tr '*' ' ' | cmp - <(example)
    [ "$(example | tr S ' ' | maze-solve -f moves)" = eeesseee ]
    run -2 maze-solve < <(example | tr E '#')
    [[ $output == *'no end marked'*'give --end' ]]
    run -2 maze-solve < <(rows '# # #/#   #/# ###')
    [[ $output == *'no start or end marked'*'3 free gaps'* ]]
}

@test "mazes: a binary PBM, and one drawn larger" {
    printf 'P4\n# by hand\n7 5\n\376\012\352\200\376' | maze-solve | tr '*' ' ' | cmp - <(example)
    { echo P1 21 15 && example | tr '# SE' 1000 | sed 's/./&&&/g; p; p'; } >large.pbm
    [ "$(maze-solve -f length large.pbm)" = 8 ]
}

@test "mazes: bad input is refused with its line and cause" {
    refused() {
        run -2 maze-solve < <(rows "$1")
        [[ $output == "maze-solve: stdin$2"* ]]
    }
    refused '#####/S S E/#####' ':1: the maze has two starts'
    refused '#####/S..E/#####' ':2: this row has 4 tiles'
    refused '###/SU#/###/=/###/# E/###' ':2: the stairs up at 2,2,1 meet no stairs down'
    refused '###/SU#/###/=/###/#DE' ':6: level 2 has 2 rows'
    refused '4 3/###/S E/###' ':1: the header gives 4 rows'
    refused '+--+/|S |/+  +/|E |' ':4: the drawing stops'
    refused 'P1/3 3/1 1 1 0' ':3: the picture stops after 4 of its 9'
    refused 'P1/99999999999 99999999999' ':2: the maze is larger than the limit'
    refused '# shape: hex/# size: 3x3/1 2/1 9' ':4: no passage can join cells 1 and 9'
    refused '# shape: square/# size: 2/1 5' ':3: there is no cell 5'
    refused '# shape: square/# size: 4000000000' ':2: the maze is larger than the limit'
    refused '1 2/2 4000000000' ':1: the maze is larger than the limit'
    refused '{"tiles": [/"S E",,]}' ':2: this is not JSON'
    refused '' ': there is no maze in it'
    refused 'Dear Sir' ': this is text, with no maze in it'
    run -2 maze-check "$BUILD/bin/maze-gen"
    [[ $output == *binary* ]]
}

@test "maze-show: a corridor in box drawing reads back at its length" {
    for size in 6x1 1x6 1x1; do
        maze-gen -s 1 $size | maze-show | maze-show -f block | cmp - <(maze-gen -s 1 $size)
    done
}

@test "maze-show: draws square, 3D, hex and tile mazes in characters" {
    [ "$(example | maze-show --solution | paste -sd/)" = '╶───────┬───┐/S • • • │   │/┌───╴ • ╵   ╵/│     • • • E/└───────────╴' ]
    [ "$(example | maze-show -f ascii --heat | sed -n 4p)" = '| 7 6 5 6 7 E' ]
    [ "$(maze-gen 1x1x2 | maze-show | sed -n '1p; 3p' | tr -s ' ' | paste -sd/)" = 'Level 1 Level 2/S △ │ │ ▽ E' ]
    [ "$(maze-gen --shape hex 2x1 | maze-show -f ascii | paste -sd:)" = ' / \ / \:  S   E: \ / \ /' ]
    [ "$(rows '##/SE' | LC_ALL=C maze-show | paste -sd/)" = '████/ S E' ]
}

@test "maze-show: every shape makes every kind of picture, with its path and its heat" {
    for shape in 'square 5x4x2' 'hex 5' 'circle 4' 'weave 6'; do
        # shellcheck disable=SC2086
        maze-gen -s 1 --shape $shape
        echo
    done >mazes.txt
    maze-show mazes.txt -o plain.svg --colours mark=#ff0000
    maze-show mazes.txt -o solved.svg --colours mark=#ff0000 --solution
    run -1 grep -Eq 'rgb\(100%, ?0%, ?0%\)' plain.svg
    grep -Eq 'rgb\(100%, ?0%, ?0%\)' solved.svg
    maze-show mazes.txt --heat --pixels 300 -o heat.png
    [ "$(od -An -tu1 -j16 -N4 heat.png | tr -s ' ')" = ' 0 0 1 44' ]
    maze-show mazes.txt --title Friday --answers --per-page 2 -o sheet.pdf
    need_program pdftotext
    [ "$(pdftotext sheet.pdf - | grep -c 'Maze 4')" = 2 ]
}

@test "maze-show: refuses what it cannot draw" {
    run -2 maze-show --start 1 --end 3 < <(rows '1 2/2 3')
    [[ $output == *dot* ]]
    run -2 maze-show -o huge.png < <(maze-gen 1100)
    [[ $output == *limit* && ! -e huge.png ]]
    run -1 maze-show --solution < <(echo 'S#E')
}

@test "mazes: an edge list is the same in capitals, and after a spreadsheet has saved it" {
    maze-gen -s 1 4x3 >maze.txt
    maze-show -f edges maze.txt >list
    tr '[:lower:]' '[:upper:]' <list >1.csv
    sed '/^#/s/$/,/; /^#/!s/ /,/' list >2.csv
    sed '/^#/!s/ /;/; /^#/s/.*/"&";/' list >3.csv
    for saved in [1-3].csv; do maze-show -f block "$saved" | cmp - maze.txt; done
}

@test "mazes: a field that is not a tile is named by its line and column" {
    run -2 maze-solve <<<$'1,1,1\nS,10,E\n1,1,1'
    [[ $output == *":2: column 2: "* ]]
    run -2 maze-solve <<<$'1,inf,1\nS,0,E\n1,1,1'
    [[ $output == *":1: column 2: "* ]]
}

@test "mazes: JSON cells may be numbers or strings, and anything else is refused" {
    for edges in '[1,2],[2,4]' '"1 2","2 4"' '["1","2"],[2.0,4]'; do
        json='{"shape": "square", "size": 2, "start": "1w", "end": [4], "edges": ['$edges']}'
        [ "$(maze-solve -f moves <<<"$json")" = eeess ]
    done
    for edges in '[1,2,3]' '[1,-2]' '[1,2.5]' '[1,1e300]' '[1,true]'; do
        run -2 maze-check <<<'{"edges": [[0,1],'"$edges"']}'
        [[ $output == *'edge 2 is not two cell numbers'* ]]
    done
    run -2 maze-check <<<'[[1,1,1,1],[0,10,0],[1,1,1,1]]'
    [[ $output == *'a tile in JSON is'* ]]
}

@test "maze-play: a position reads back with the stairs that the player hides" {
    rows '#####/S U #/#####/=/#####/# D E/#####' >maze.txt
    for format in line board; do
        maze-play --moves 'e e' -m 0 -f $format maze.txt >position
        [ "$(maze-play position | field moves)" = 'u e e' ]
    done
    run -2 maze-play <<<'###/SUE/###/=/###/#.#/###'
    [[ $output == *'the stairs up at 2,2,1 meet no stairs down'* ]]
}

@test "mazes: a usual floor is the wall if it lines the border and there is another floor" {
    for wall in 0 . O o; do
        example | tr '#' $wall | is_example
    done
    [ "$(rows '0000000/S 0   E/0 0 0 0/0   0 0/0000000' | maze-solve -f length)" = 10 ]
    run -2 maze-solve < <(example | tr '# ' '.#')
    [[ $output == *'--wall # or --wall .' ]]
}

@test "mazes: a line of numbers is a size only if it cannot be a row, or gives the size" {
    [ "$(rows '111 1/1   1/1 111' | maze-solve --from block --wall 1 -f length)" = 4 ]
    [ "$(rows '111 1/1   1/1 111' | maze-solve --wall 1 -f length)" = 4 ]
    [ "$(rows '5/S.#../.#.../...#./.###./....G' | maze-solve -f length)" = 8 ]
    run -2 maze-solve < <(rows '6/S.#../.#.../...#./.###./....G')
    [[ $output == *':1: the header gives 6 rows'* ]]
}

@test "mazes: a corridor may be a whole row" {
    [ "$(rows '#####/     /#####' | maze-solve -f length)" = 4 ]
    [ "$(rows 'XXXXX/     /XXXXX' | maze-solve -f length)" = 4 ]
    [ "$(rows '##S##/     /####E' | maze-solve -f moves)" = sees ]
}

@test "mazes: files run together read as they do with blank lines between them" {
    for format in block lines underscore matrix csv cs50 pacman micromouse movingai pbm num edges json; do
        for size in 7x4 5x6 7x4 9x3; do
            maze-gen -s "$((++seed))" -f $format $size >maze
            cat maze >>joined.$format
            cat maze - <<<'' >>separate.$format
        done
        maze-show -f block joined.$format | cmp - <(maze-show -f block separate.$format)
    done
    cat joined.{block,json,cs50,edges,csv,pbm,lines,movingai} | maze-show -f block >mixed
    maze-show -f block separate.{block,json,cs50,edges,csv,pbm,lines,movingai} | cmp - mixed
    maze-gen -s 1 -n 200 --ends random 4x3x2 >deep.txt
    grep . deep.txt | sed 's/$/\r/' | maze-show -f block | cmp - deep.txt
    { example && echo 'Maze two' && example && echo 5 7 && example; } | maze-solve -f length | cmp - <(rows 8/8/8)
}

@test "mazes: a damaged maze among files run together is reported at its line, and costs no other" {
    run -2 --separate-stderr maze-solve -f length < <(example && example | sed '3s/ /?/' && example)
    [ "$output" = "$(rows 8/8)" ]
    # shellcheck disable=SC2154 # run sets it
    [[ $stderr == "maze-solve: stdin:8: '?' in column 4"* ]]
    # A thick wall is not a boundary.
    [ "$(rows '#####/S   E/#####/#####/#   #/#####' | maze-check | field unreachable)" = 3 ]
}

@test "mazes: a JSON list of mazes gives an answer for each" {
    maze-gen -s 1 -n 3 -f json 4 >mazes.json
    maze-solve mazes.json >expected
    jq -s . mazes.json | maze-solve | cmp - expected
    jq -sc . mazes.json | maze-solve | cmp - expected
}

@test "mazes: no entry that is mixed into a file disappears without a message" {
    maze-gen -s 1 3 >maze.txt
    for format in dot tmx; do maze-show -f $format maze.txt >entry.$format; done
    maze-show -o entry.svg maze.txt
    maze-play -m 0 -f line maze.txt | sed 's/^/start: /' >entry.position
    echo 'maze = [[1, 1, 1], [0, 0, 0], [1, 1, 1]]' >entry.python
    rows '#####/#S E#/#key#' >entry.word
    rows 'P1/9 9/1 1 0' >entry.pbm
    rows '# shape: graph/1 2/#####/#S E#/#####' >entry.comments
    for entry in entry.*; do
        run --separate-stderr maze-solve -f length < <(cat maze.txt - <<<'' && cat "$entry" - <<<'' && cat maze.txt)
        [ -n "$stderr" ]
        [ "$status" -eq 2 ]
    done
}

@test "mazes: what maze-show draws reads back as the same maze, or is refused" {
    rows 'XX.XX/XXXXX/.XXX./..X..' >heart
    rows 'XXXX/X..X/X..X/XXXX' >ring
    rows '..X/XXX/X.X/XXX' >hook
    for options in 5x4 '--mask heart' '--mask heart 10x8' '--mask ring' '--mask hook' '4x3x2' '4 --corridor 2' \
        '4 --shape hex' '4 --shape weave' '4 --shape circle' '--mask hook --ends random' \
        '--mask heart --start 2,2 --end 10,2'; do
        for seed in 1 2 3; do
            # shellcheck disable=SC2086
            maze-gen -s $seed $options >maze
            for format in unicode ascii; do
                run --separate-stderr maze-check < <(maze-show -f $format maze)
                [ "$status" -eq 2 ] || [ "$output" = "$(maze-check maze)" ]
            done
        done
    done
    maze-gen -s 1 --mask heart 10x8 | maze-show | maze-show -f block | cmp - <(maze-gen -s 1 --mask heart 10x8)
}

@test "mazes: a tool warns when a format would be read with other ends" {
    run -0 --separate-stderr maze-show -f matrix --start 2,4 < <(example)
    [[ $stderr == *'cannot mark the start at 2,4'* ]]
    run -0 --separate-stderr maze-show -f matrix < <(example)
    [ -z "$stderr" ]
    run -2 maze-gen 3x3x3 --wall X
    run -2 maze-solve --write-wall '*' < <(example)
}

@test "mazes: any two formats run together, or under titles, give both mazes or a message" {
    formats='block matrix cs50 pacman lines micromouse underscore num'
    for format in $formats; do maze-gen -s 1 -f "$format" 4x3 -o "$format"; done
    echo 'Maze two' >title
    for first in $formats; do
        for second in $formats; do
            expected=$(maze-solve -f length "$first" "$second")
            found=$(cat "$first" title "$second" | maze-solve -f length)
            [ "$found" = "$expected" ]
            if found=$(cat "$first" "$second" | maze-solve -f length); then
                [ "$found" = "$expected" ]
            else
                [[ $first$second =~ matrixnum|nummatrix ]]
            fi
        done
    done
    run -2 maze-solve < <(rows '+-+-+/S   |/+-#-+/|   E/+-+-+')
    [[ $output == *"stdin:3: the '#' in column 3 is not a post" ]]
    run -2 maze-solve < <(game-show -f line block)
    [[ $output == *'game-show -f board' ]]
    [ "$(rows '1 2/4 5/1 11/2 3' | maze-check --start 3 --end 11 | field solution-length)" = 3 ]
}

@test "mazes: lists run together, or with another format, are read one by one" {
    for size in 2x3 1x5 5x4; do
        for format in num edges block; do
            maze-gen -s 1 -f $format $size -o "$size.$format"
        done
    done
    echo 'Maze two' >title
    maze-show -f block {2x3,1x5,1x5,5x4}.num {2x3,1x5}.edges 2x3.num 5x4.edges 5x4.block >expected
    cat {2x3,1x5,1x5,5x4}.num title 2x3.edges title 1x5.edges 2x3.num 5x4.edges 5x4.block title |
        maze-show -f block | cmp - expected
    # A damaged line is not a boundary.
    run -2 --separate-stderr maze-check < <(sed '7s/.*/2 x/' 5x4.edges)
    [[ -z $output && $stderr == *':7: an edge is two cell numbers'* ]]
}

@test "mazes: a small maze with wall and floor swapped is refused, but a room with a pillar is not" {
    for maze in '.../S#E/...' '...../S###E/.....' '00000/11111/00000'; do
        run -2 maze-check < <(rows $maze)
        [[ $output == *'the walls could be'* ]]
    done
    [ "$(rows '000/010/000' | maze-solve --start 1,1 --end 3,3 -f length)" = 4 ]
}

@test "mazes: a masked drawing with a door that is not marked is refused" {
    rows 'XX.XX/XXXXX/.XXX./..X..' >heart
    maze-gen -s 1 --mask heart >maze
    for format in unicode ascii; do
        run -2 maze-solve < <(maze-show -f $format --start 4,4 maze)
        [[ $output == *'outside a mask'* ]]
    done
    # With no mask, that door is only a gap.
    example | maze-show --start 2,4 | maze-show -f block | cmp - <(example | maze-show --start 2,4 -f block)
}

@test "mazes: another game's board or record is reported, alone or among mazes" {
    for format in line grid unicode; do sudoku-gen -s 1 -f $format >entry.$format; done
    sed 's/$/ rated easy/' entry.line >entry.rated
    reversi-play --new -m 0 -f line >entry.reversi
    cut -c -64 entry.reversi | fold -w 8 >entry.rows
    mancala-play --new -m 0 -f board >entry.mancala
    rows 'game: reversi/moves: d3 c3' >entry.record
    for entry in entry.*; do
        run -2 maze-check "$entry"
        run -2 maze-check < <(example && cat "$entry" && example)
        run -2 --separate-stderr maze-solve -f length < <(example && echo && cat "$entry" && rows / && example)
        [ "$output" = "$(rows 8/8)" ]
    done
}

@test "mazes: a micromouse maze one cell wide keeps its cells" {
    [ "$(maze-gen -s 1 -f micromouse 1x3 | maze-check | field cells)" = 3 ]
}

@test "mazes: a .num file with an odd number of lines is indented, so that mms sees no drawing" {
    maze-gen -s 1 -f num 5x9 >odd.num
    [ "$(grep -c '^ [0-9]' odd.num)" = 45 ]
    cat odd.num odd.num | maze-show -f block | cmp - <(maze-gen -s 1 --ends micromouse 5x9 | sed -n "p; H; \${x; p}")
}

@test "mazes: a rule above or below a maze is not a row" {
    example >expected
    for format in block matrix lines; do
        example | maze-show -f $format >maze
        for rule in --- ======== ---------------; do
            { rows "Maze one/$rule" && cat maze && echo $rule; } | maze-solve | tr '*' ' ' | cmp - expected
            { rows "Maze one/$rule/" && cat maze; } | maze-solve | tr '*' ' ' | cmp - expected
            [ "$(cat maze - maze <<<$rule | maze-solve -f length)" = "$(rows 8/8)" ]
        done
    done
    # Dashes that are floor or wall stay.
    [ "$(rows '-----/S###E/#####' | maze-solve -f moves)" = neeees ]
    [ "$(rows '-----/S   E/-----' | maze-solve --wall - -f length)" = 4 ]
}

@test "mazes: a Sudoku and one blank line above a maze do not cost the maze" {
    run -2 --separate-stderr maze-solve -f length < <(sudoku-gen -s 1 && echo && example)
    [[ $output == 8 && $stderr == 'maze-solve: stdin:1: this is a Sudoku, not a maze' ]]
}

@test "mazes: a blank line below the size is counted in messages" {
    run -2 maze-solve < <(rows '5 7/' && example | sed '3s/ /?/')
    [[ $output == "maze-solve: stdin:5: '?'"* ]]
}

@test "mazes: a line drawing with a row out of line is refused, not read as tiles" {
    maze-gen -s 1 4x3 -f micromouse | tr o + >drawn
    maze-solve -f length drawn
    for row in 2 3 4; do
        run -2 maze-solve -f length < <(sed "${row}s/^/ /" drawn)
        [[ $output == *'line up its rows'* ]]
    done
}
