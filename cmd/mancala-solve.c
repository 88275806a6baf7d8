#include "cmd/play/play.h"
#include "games/mancala/mancala.h"

int main(int argc, char **argv) {
    return solve_main(argc, argv, &mancala_game,
                      "mancala-solve --pits 4 --pebbles 3 --all\n"
                      "echo '0,0,0,0,2,1,20/3,0,0,2,0,1,19 1' | mancala-solve\n"
                      "mancala-solve --analyse game.rec");
}
