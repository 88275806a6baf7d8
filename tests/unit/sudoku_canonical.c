#include "unit.h"

#include <string.h>

#include "base/rng.h"
#include "games/sudoku/canonical.h"
#include "games/sudoku/solve/solve.h"

enum { ORDERS = 1296 };

/* One of the orders of nine lines that keep each three together. */
static void order_lines(int order, int lines[9]) {
    for (int group = 0, rest = order / 6; group < 3; group++, rest /= 6)
        for (int i = 0; i < 3; i++)
            lines[3 * group + i] =
                3 * triad_permutations[order % 6][group] + triad_permutations[rest % 6][i];
}

static int digit_at(const struct sudoku *grid, bool transposed, int row, int column) {
    return grid->cells[transposed ? 9 * column + row : 9 * row + column];
}

/* The reference: every one of the 2 * 1296 * 1296 rearrangements. */
static struct sudoku smallest_by_brute_force(const struct sudoku *puzzle) {
    static int orders[ORDERS][9];
    struct sudoku best = {.side = 9};
    memset(best.cells, 10, 81);
    for (int order = 0; order < ORDERS; order++)
        order_lines(order, orders[order]);
    for (int choice = 0; choice < 2 * ORDERS * ORDERS; choice++) {
        const int *rows = orders[choice / 2 % ORDERS], *columns = orders[choice / 2 / ORDERS];
        uint8_t labels[10] = {0}, count = 0;
        bool is_smaller = false;
        for (int cell = 0; cell < 81; cell++) {
            const int digit = digit_at(puzzle, choice % 2, rows[cell / 9], columns[cell % 9]);
            if (digit && !labels[digit])
                labels[digit] = ++count;
            if (!is_smaller && labels[digit] > best.cells[cell])
                break;
            is_smaller |= labels[digit] < best.cells[cell];
            best.cells[cell] = labels[digit];
        }
    }
    return best;
}

static struct sudoku disguise(const struct sudoku *puzzle, struct rng *rng) {
    struct sudoku grid = {.side = 9};
    uint8_t digits[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    int rows[9], columns[9];
    const bool transposed = rng_below(rng, 2);
    rng_shuffle(rng, digits + 1, 9, 1);
    order_lines(rng_below(rng, ORDERS), rows);
    order_lines(rng_below(rng, ORDERS), columns);
    for (int cell = 0; cell < 81; cell++)
        grid.cells[cell] = digits[digit_at(puzzle, transposed, rows[cell / 9], columns[cell % 9])];
    return grid;
}

/* Every fourth has random digits, which clash. */
static struct sudoku random_grid(int round, struct rng *rng) {
    static const uint32_t percents[] = {30, 100, 5, 22, 45, 12, 80};
    struct sudoku start = {.side = 9}, grid;
    for (int i = 0; i < 3; i++)
        start.cells[30 * i + rng_below(rng, 3)] = 1 + rng_below(rng, 9);
    assert_int_equal(sudoku_solve(&start, 1, &grid), 1);
    for (int cell = 0; cell < 81; cell++) {
        grid.cells[cell] = round % 4 == 3 ? 1 + rng_below(rng, 3) : grid.cells[cell];
        if (rng_below(rng, 100) >= percents[round % 7])
            grid.cells[cell] = SUDOKU_BLANK;
    }
    return disguise(&grid, rng);
}

TEST(it_is_the_smallest_of_all_rearrangements) {
    struct rng rng = {1};
    for (int round = 0; round < 14; round++) {
        const struct sudoku puzzle = random_grid(round, &rng);
        const struct sudoku expected = smallest_by_brute_force(&puzzle);
        const struct sudoku canonical = sudoku_canonical(&puzzle);
        assert_memory_equal(canonical.cells, expected.cells, 81);
    }
}

TEST(every_disguise_has_the_same_form) {
    struct rng rng = {2};
    for (int round = 0; round < 200; round++) {
        const struct sudoku puzzle = random_grid(round, &rng), other = disguise(&puzzle, &rng);
        const struct sudoku first = sudoku_canonical(&puzzle), second = sudoku_canonical(&other);
        assert_memory_equal(first.cells, second.cells, 81);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_the_smallest_of_all_rearrangements),
        cmocka_unit_test(every_disguise_has_the_same_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
