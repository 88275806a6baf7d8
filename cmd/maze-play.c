#include "cmd/play/play.h"
#include "games/maze/maze.h"

int main(int argc, char **argv) {
    return play_main(argc, argv, &maze_game,
                     "maze-play\n"
                     "maze-play -z 8 --levels 2 --fog on\n"
                     "maze-gen -a wilson 12x9 | maze-play");
}
