/* Sudoku: reads one puzzle as a line of 81 cells, and prints a solution in the same format. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { BOX = 3, SIDE = BOX * BOX, CELLS = SIDE * SIDE, BLANK = '.' };

/* The digits that the cell's row, column and box hold, as a bit set: digit d is 1 << d. */
static unsigned used_digits(const char *grid, int cell) {
    const int row = cell / SIDE, column = cell % SIDE;
    const int corner = row / BOX * BOX * SIDE + column / BOX * BOX;
    unsigned used = 0;
    for (int i = 0; i < SIDE; i++) {
        const int in_row = row * SIDE + i;
        const int in_column = i * SIDE + column;
        const int in_box = corner + i / BOX * SIDE + i % BOX;
        const int peers[] = {in_row, in_column, in_box};
        for (int j = 0; j < 3; j++)
            if (grid[peers[j]] != BLANK)
                used |= 1U << (grid[peers[j]] - '0');
    }
    return used;
}

static int count_members(unsigned set) {
    int count = 0;
    for (; set; set &= set - 1)
        count++;
    return count;
}

/* The blank with the fewest candidates, or -1 if the grid is full. */
static int choose_blank(const char *grid) {
    int best = -1, most_used = -1;
    for (int cell = 0; cell < CELLS; cell++) {
        if (grid[cell] != BLANK)
            continue;
        const int used = count_members(used_digits(grid, cell));
        if (used > most_used) {
            best = cell;
            most_used = used;
        }
    }
    return best;
}

/* Fills every blank, or returns false and leaves the grid as it was. */
static bool solve(char *grid) {
    const int cell = choose_blank(grid);
    if (cell < 0)
        return true;
    const unsigned used = used_digits(grid, cell);
    for (int digit = 1; digit <= SIDE; digit++) {
        if (used & 1U << digit)
            continue;
        grid[cell] = (char)('0' + digit);
        if (solve(grid))
            return true;
    }
    grid[cell] = BLANK;
    return false;
}

int main(void) {
    char grid[CELLS + 1] = {0};
    if (fread(grid, 1, CELLS, stdin) != CELLS || !solve(grid)) {
        fputs("the input is not a puzzle with a solution\n", stderr);
        return EXIT_FAILURE;
    }
    puts(grid);
    return EXIT_SUCCESS;
}
