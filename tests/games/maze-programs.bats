# The conventions of the programs that take our maze files, and masks made from pictures.
load ../common
load maze

is_closed() {
    awk 'NR == 1 { width = length; bad = !/^%+$/ } { bad += length != width || !/^%.*%$/; last = $0 }
        END { exit bad || last !~ /^%+$/ }' "$1"
}

@test "pacman: a layout has a closed border, with one Pacman and his food inside" {
    rows 'X../XXX' >mask.txt
    for options in 10x6 '5 --ends random' '5 --ends far' 1 2x1 '4 --corridor 3' '--mask mask.txt' '3 --start 1,4'; do
        # shellcheck disable=SC2086
        maze-gen -s 1 $options -o maze.lay
        is_closed maze.lay
        [ "$(tr -cd 'P.' <maze.lay | wc -c)" = 2 ]
        maze-solve maze.lay
    done
    [ "$(rows 'S #/# E' | maze-show -f pacman | paste -sd/)" = '%%%%%/%P %%/%% .%/%%%%%' ]
    [ "$(rows '%%%%%/P   ./%%%%%' | maze-solve -f length)" = 4 ] # as 1.0.0 wrote it
}

@test "pacman: --ends pacman puts the food at (1, 1), counted from the bottom left" {
    for options in 10x6 1x3 3x1 '4 --corridor 3' '1x2 --corridor 2' '2x1 --corridor 2'; do
        # shellcheck disable=SC2086
        maze-gen --ends pacman $options -o maze.lay
        is_closed maze.lay
        [[ $(tail -n 2 maze.lay) == %.* ]]
    done
    [[ $(maze-gen --ends pacman -f pacman 10x6 | sed -n 2p) == *P% ]]
    run -2 maze-gen --ends pacman 1
    run -2 maze-gen --ends pacman --shape hex
}

@test "micromouse: the start is the bottom left cell, and the goal is the centre" {
    ends() { maze-gen --ends micromouse -f edges "$1" | grep -e start -e end | paste -sd/; }
    [ "$(ends 16)" = '# start: 241/# end: 120 121 136 137' ]
    [ "$(ends 5)" = '# start: 21/# end: 13' ]
    [ "$(ends 4x3)" = '# start: 9/# end: 6 7' ]
}

@test "micromouse: a .num file has X Y N E S W for each cell, from the bottom left" {
    [ "$(example | maze-show -f num | paste -sd/)" = \
        '0 0 1 0 1 1/0 1 1 0 1 1/1 0 0 0 1 0/1 1 1 1 0 0/2 0 0 1 1 0/2 1 1 1 0 1' ]
    maze-gen -s 1 16 --braid 0.3 -o maze.num
    maze-show -f block maze.num | cmp - <(maze-gen -s 1 16 --braid 0.3 --ends micromouse)
    run -2 maze-check < <(sed 9d maze.num)
    [[ $output == *'needs a line for each cell'* ]]
    run -2 maze-check < <(awk 'NR == 20 { $3 = 1 - $3 } 1' maze.num)
    [[ $output == *':21: this cell and its neighbour disagree'* ]]
}

@test "micromouse: a .num file that is also a matrix is refused, naming both" {
    maze-gen -s 1 2 -o maze.num
    run -2 maze-check maze.num
    [[ $output == *'--from matrix or --from num' ]]
    [ "$(maze-check --from num maze.num | field cells)" = 4 ]
}

@test "maze-gen: --start and --end take cells and doors, and leave the passages alone" {
    [ "$(maze-gen 3x1 --start 4,2 --end 6,1 --end 1,2 | paste -sd/)" = '#####E#/E  S  #/#######' ]
    [ "$(maze-gen 3x1 --start 4,2 | paste -sd/)" = '#######/#  S  E/#######' ]
    maze-gen -s 3 6 --start 2,2 --end 12,12 | cut -c2-12 | tr SE '  ' | cmp - <(maze-gen -s 3 6 | cut -c2-12)
    [ "$(maze-gen --shape hex 3 --start 5 --end 2 | sed -n 3,4p | paste -sd/)" = '# start: 5/# end: 2' ]
    for options in '--start 3,2' '--start 1,1' '--end 99,2' '--start 2,2 --end 2,2' '--start 2,2 --ends far'; do
        # shellcheck disable=SC2086
        run -2 maze-gen 5 $options
    done
    maze-gen -s 1 --end far | cmp - <(maze-gen -s 1 --ends far) # an abbreviation in 1.0.0
}

@test "maze-gen: --corridor widens the passages, and not the walls" {
    [ "$(maze-gen 2x1 --corridor 2 | paste -sd/)" = '#######/       /S     E/#######' ]
    maze-gen -s 1 4x3x2 --corridor 3 >maze.txt
    [ "$(head -n 1 maze.txt | wc -c) $(wc -l <maze.txt)" = '18 27' ]
    [ "$(maze-check maze.txt | field unreachable)" = 0 ]
    maze-gen -s 1 -n 5 5 --corridor 2 --solution 40-42 | maze-solve -f length | awk '$1 < 40 || $1 > 42 { exit 1 } END { exit NR != 5 }'
    run -2 maze-gen --corridor 2 -f lines
    run -2 timeout 10 maze-gen 5000 --corridor 100
}

@test "movingai: a scenario names its map, counts from 0, and allows diagonal steps" {
    mkdir maps
    maze-gen 1 --corridor 3 --start 2,1 -o maps/room.map --scenario maps/room.scen
    [ "$(paste -sd/ maps/room.scen)" = $'version 1/1\troom.map\t5\t5\t1\t0\t4\t3\t4.24264069' ] # 3 diagonals
    # In passages one tile wide no diagonal step is allowed, so the lengths are those of the solver.
    maze-gen -s 1 -n 2 9 --braid 0.5 -o 'm%d.map' --scenario 'm%d.scen' --pairs 30
    maze-solve --scenario m2.scen m2.map | cmp - <(awk 'NR > 1 && $2 == "m2.map" { print $9 + 0 }' m2.scen)
    run -2 maze-gen --scenario lost.scen
    run -2 maze-gen -o lost.scen
}

@test "tiled: a TMX map has a layer for each level, and objects for the ends" {
    need_program xmllint
    maze-gen 1x1x2 -o maze.tmx
    value() { xmllint --xpath "normalize-space($1)" maze.tmx; }
    [ "$(value 'concat(/map/@width, " ", /map/@height, " ", count(//layer))')" = '3 3 2' ]
    [ "$(value '//layer[1]/data')" = '2,2,2, 4,6,2, 2,2,2' ]
    [ "$(value 'concat(//object[@name="end"]/@x, " ", //object[@name="end"]/@y)')" = '32 16' ]
    # Tiled shows an embedded image only if it is one tile's.
    [ "$(value 'count(//tile/image/data)')" = 8 ]
    run -2 maze-mask < <(value '//tile[@type="wall"]/image/data' | base64 -d)
    [[ $output == *'all one colour'* ]]
}

@test "maze-mask: a word gives one maze, in any shape and at any size" {
    maze-mask --word MIA >mask.pbm
    for options in '' '--shape hex' '--shape weave' 1 7x3 30x11 120x45; do
        # shellcheck disable=SC2086
        maze-gen --mask - $options <mask.pbm | maze-check -q --perfect
    done
    for size in 1 2 9 200; do
        maze-mask --word $'i j\n.' -z $size | maze-gen --mask - | maze-check -q --perfect
    done
    run -2 maze-mask --word ' '
    run -2 maze-mask --word $'\U10FFFD'
}

@test "maze-mask: a picture is cropped, its specks dropped and its pieces bridged" {
    for extension in png jpg; do
        [ "$(maze-mask -z 10 "$ROOT/tests/games/pictures/squares.$extension" | paste -sd/ | sed 's/1111001111/A/g; s/1111111111/B/')" = 'P1/10 4/B/A/A/A' ]
    done
    run -2 maze-mask <<<'not a picture'
    [[ $output == 'maze-mask: stdin: cannot read this as a PNG or a JPEG'* ]]
    run -2 maze-mask < <(head -c 100 "$ROOT/tests/games/pictures/squares.png")
    run -2 maze-mask < <(head -c 900 "$ROOT/tests/games/pictures/squares.jpg")
}

@test "maze-mask: a star works at every size, whichever tool scales it" {
    maze-mask --word ★ >star.pbm
    for size in {1..40}; do
        maze-gen --mask star.pbm "$size"
        echo
    done | maze-check -q --perfect
    for size in 3 8 13 31; do maze-mask --word ★ -z $size | maze-gen --mask - | maze-check -q --perfect; done
}
