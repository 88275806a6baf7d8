/* A game's -play tool. play_main supplies every option; the string is the usage shown by --help. */
#include "cmd/play/play.h"
#include "games/example/example.h"

int main(int argc, char **argv) {
    return play_main(argc, argv, &example_game,
                     "example-play\n"
                     "example-play --new -1 minimax:4 -2 random -n 100 -f summary");
}
