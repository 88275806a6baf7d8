#include "cmd/play/play.h"
#include "games/reversi/reversi.h"

int main(int argc, char **argv) {
    return solve_main(argc, argv, &reversi_game,
                      "reversi-play -1 random -2 random -m 48 | reversi-solve\n"
                      "reversi-solve --new --perft 11\n"
                      "reversi-solve --analyse game.rec");
}
