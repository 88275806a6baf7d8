#include "cmd/play/play.h"
#include "games/sudoku/sudoku.h"

int main(int argc, char **argv) {
    return play_main(argc, argv, &sudoku_game,
                     "sudoku-play\n"
                     "sudoku-play -z 6 -d easy\n"
                     "sudoku-gen -d hard | sudoku-play");
}
