#include "cmd/play/play.h"
#include "games/reversi/reversi.h"

int main(int argc, char **argv) {
    return play_main(argc, argv, &reversi_game,
                     "reversi-play -2 expert\n"
                     "reversi-play -1 my.lua -2 greedy -n 100 --swap | game-report\n"
                     "reversi-play --new --moves 'f5 d6' -m 0 -f board");
}
