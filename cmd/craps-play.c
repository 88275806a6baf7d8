#include "cmd/play/play.h"
#include "games/craps/craps.h"

int main(int argc, char **argv) {
    return play_main(argc, argv, &craps_game,
                     "craps-play\n"
                     "craps-play -1 beginner --rounds 5 --trace\n"
                     "craps-play -1 bold --target 200 -n 10000 -f summary");
}
