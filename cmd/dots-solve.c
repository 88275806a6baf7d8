#include "cmd/play/play.h"
#include "games/dots/dots.h"

int main(int argc, char **argv) {
    return solve_main(argc, argv, &dots_game,
                      "dots-solve -z 4\n"
                      "dots-play -z 5 -1 beginner -m 20 | dots-solve --all\n"
                      "dots-solve --analyse game.rec");
}
