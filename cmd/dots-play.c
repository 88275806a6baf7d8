#include "cmd/play/play.h"
#include "games/dots/dots.h"

int main(int argc, char **argv) {
    return play_main(argc, argv, &dots_game,
                     "dots-play\n"
                     "dots-play -1 my.lua -2 advanced -n 100 --swap | game-report\n"
                     "dots-play -z 5 -1 intermediate -2 advanced --explain");
}
