#include "cmd/play/play.h"
#include "games/mancala/mancala.h"

int main(int argc, char **argv) {
    return play_main(argc, argv, &mancala_game,
                     "mancala-play -2 advanced\n"
                     "mancala-play -1 my.lua -2 minimax:4 -n 50 --swap | game-report\n"
                     "mancala-play --new --moves 3 -m 0 -f line");
}
