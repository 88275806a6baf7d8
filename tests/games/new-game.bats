load ../common
load ../screen/screen

unset MAKEFLAGS # the make that runs the tests does not share its job slots with ours

@test "new game: the template is playable line by line, but is not in the catalog" {
    PATH=$BUILD/example:$PATH
    [ "$(example-play --new --moves '1 4 2 5 3' | field winner)" = 1 ]
    [ "$(example-play --new -1 minimax:9 -2 minimax:9 -n 5 -f summary | field draws)" = 5 ]
    [ "$(example-play -m 1 -f line <<<$'X X .\nO O .\n. . .')" = XXXOO.... ]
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
