#include "cmd/play/play.h"
#include "games/war/war.h"

int main(int argc, char **argv) {
    return play_main(argc, argv, &war_game,
                     "war-play\n"
                     "war-play -1 beginner --deal deck.txt --trace\n"
                     "war-play -1 random -2 random -n 10000 -f summary");
}
