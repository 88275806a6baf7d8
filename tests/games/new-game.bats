load ../common

unset MAKEFLAGS # the make that runs the tests does not share its job slots with ours

@test "a new game is a folder, a line in the catalog and a file in cmd/" {
    copy_tree
    sed -i -e 's|^#include "games/war/war.h"|#include "games/example/tictactoe.h"\n&|' \
        -e 's/&war_game,/\&war_game, \&tictactoe_game,/' tree/lib/games/catalog.c
    cat >tree/cmd/tictactoe-play.c <<'END'
#include "cmd/play/play.h"
#include "games/example/tictactoe.h"

int main(int argc, char **argv) {
    return play_main(argc, argv, &tictactoe_game, "tictactoe-play -2 minimax:9");
}
END
    make -s -C tree BUILD=build build/bin/{tictactoe-play,game-grade} build/libexec/gamebox-sandbox \
        build/tests/unit/games
    PATH=$PWD/tree/build/bin:$PATH

    tree/build/tests/unit/games
    [ "$(tictactoe-play --new --moves '1 4 2 5 3' | field winner)" = 1 ]
    [ "$(tictactoe-play --new -1 minimax:9 -2 minimax:9 -n 5 -f summary | field draws)" = 5 ]
    [ "$(tictactoe-play -1 "$ROOT/scripts/players/alphabeta.lua" -m 1 -f line <<<XX.OO....)" = XXXOO.... ]

    mkdir class
    cp "$ROOT"/scripts/players/{alphabeta,random}.lua class
    echo 'function move() return 10 end' >class/wild.lua
    game-grade tictactoe class -f json >grades
    [ "$(jq -c '.students | map(.status)' grades)" = '["ok","ok","illegal"]' ]
    jq -e '.students | .[0].score > .[1].score and .[1].score > .[2].score' grades
}
