#include "games/reversi/search/lines.h"

#include <pthread.h>

struct reversi_lines reversi_lines;

static uint64_t ray(int square, int right, int down) {
    uint64_t squares = 0;
    int column = square % REVERSI_SIDE + right, row = square / REVERSI_SIDE + down;
    while (column >= 0 && column < REVERSI_SIDE && row >= 0 && row < REVERSI_SIDE) {
        squares |= square_bit(row * REVERSI_SIDE + column);
        column += right;
        row += down;
    }
    return squares;
}

static void fill_lines(void) {
    static const struct { int right, down; } steps[] = {{1, 0}, {-1, 1}, {0, 1}, {1, 1}};
    for (int square = 0; square < REVERSI_SQUARES; square++) {
        struct reversi_rays *rays = &reversi_lines.rays[square];
        for (int i = 0; i < 4; i++) {
            rays->up[i] = ray(square, steps[i].right, steps[i].down);
            rays->down[i] = ray(square, -steps[i].right, -steps[i].down);
        }
        reversi_lines.diagonals[square][0] = rays->up[1] | rays->down[1];
        reversi_lines.diagonals[square][1] = rays->up[3] | rays->down[3];
    }
    for (int place = 0; place < REVERSI_SIDE; place++) {
        const struct reversi_rays *rays = &reversi_lines.rays[place];
        for (uint64_t own = 0; own < 256; own++)
            reversi_lines.last_flips[place][own] =
                count_squares(flips_on_line(own, ~own, rays->up[0], rays->down[0]));
    }
}

void reversi_lines_init(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_lines);
}
