#include "games/sudoku/solve/solve.h"

#include <string.h>

/* The most conflicts that a search above 9x9 may spend on finding the first wrong cell. */
enum { MAX_CONFLICTS = 20000 };

enum sudoku_solvability sudoku_search(struct sudoku_search *search) {
    const struct sudoku *puzzle = search->puzzle;
    if (puzzle->side <= SUDOKU_CLASSIC_SIDE)
        search->max_conflicts = UINT64_MAX;
    /* If the band solver gave up, CDCL would list the same solutions again. */
    const bool finished = puzzle->side == SUDOKU_CLASSIC_SIDE && !search->each_solution &&
                          sudoku_search_bands(search);
    if (!finished && !sudoku_search_cdcl(search))
        return SUDOKU_UNKNOWN;
    return search->count ? SUDOKU_YES : SUDOKU_NO;
}

uint64_t sudoku_solve(const struct sudoku *puzzle, uint64_t limit, struct sudoku *solution) {
    struct sudoku_search search = {
        .puzzle = puzzle, .limit = limit, .max_conflicts = UINT64_MAX, .solution = solution};
    sudoku_search(&search);
    return search.count;
}

void sudoku_explain_count(const struct sudoku *puzzle, uint64_t count, struct error *error) {
    if (sudoku_check_clashes(puzzle, error))
        error_set(error, count ? "more than one solution" : "no solution");
    else
        error_set(error, "no solution: %s", error->cause);
}

int sudoku_solve_unique(const struct sudoku *puzzle, struct sudoku *solution, struct error *error) {
    const int count = (int)sudoku_solve(puzzle, 2, solution);
    if (count != 1)
        sudoku_explain_count(puzzle, count, error);
    return count;
}

bool sudoku_drop_marks(struct sudoku *puzzle, struct error *error) {
    if (!puzzle->has_marks)
        return true;
    struct sudoku plain = *puzzle;
    plain.has_marks = false;
    memset(plain.ruled_out, 0, sizeof plain.ruled_out);
    const uint64_t count = sudoku_solve(&plain, 2, NULL);
    if (count > 1)
        return fail(error, "without its pencil marks this puzzle has several solutions");
    if (count != sudoku_solve(puzzle, 1, NULL))
        return fail(error, "the pencil marks rule out this puzzle's only solution");
    *puzzle = plain;
    return true;
}

bool sudoku_check_solvable(struct sudoku *puzzle, struct error *error) {
    if (!sudoku_check_clashes(puzzle, error) || !sudoku_drop_marks(puzzle, error))
        return false;
    return sudoku_solve(puzzle, 1, NULL) > 0 || fail(error, "the puzzle has no solution");
}

/* Inlined, so that the compiler can unroll the loops when the size is a constant. */
static inline __attribute__((always_inline)) bool
is_solution(const struct sudoku *puzzle, const struct sudoku *answer, int side, int box_width) {
    const int box_height = side / box_width;
    uint32_t columns[SUDOKU_SIDE_MAX] = {0}, boxes[SUDOKU_SIDE_MAX] = {0};
    uint32_t in_every_unit = UINT32_MAX, changed = 0;
    for (int row = 0, cell = 0; row < side; row++) {
        uint32_t in_row = 0;
#pragma GCC unroll 9
        for (int column = 0; column < side; column++, cell++) {
            const uint32_t digit = 1U << answer->cells[cell];
            changed |= (1U << puzzle->cells[cell]) & ~digit;
            in_row |= digit;
            columns[column] |= digit;
            boxes[row / box_height * box_height + column / box_width] |= digit;
        }
        in_every_unit &= in_row;
    }
    for (int i = 0; i < side; i++)
        in_every_unit &= columns[i] & boxes[i];
    return changed <= 1U << SUDOKU_BLANK && in_every_unit == (2U << side) - 2;
}

/* Always fails. A cell is wrong if no solution agrees with the answer up to and including that
 * cell. This finds the real mistake even when it clashes with a correct cell earlier in the grid.
 */
static bool name_first_wrong_cell(const struct sudoku *puzzle, const struct sudoku *answer,
                                  struct error *error) {
    struct sudoku so_far = *puzzle, solution;
    struct sudoku_search search = {
        .puzzle = &so_far, .limit = 1, .max_conflicts = MAX_CONFLICTS, .solution = &solution};
    enum sudoku_solvability result = sudoku_search(&search);
    if (result == SUDOKU_NO)
        return fail(error, "the puzzle has no solution");
    for (int cell = 0; cell < sudoku_cell_count(puzzle); cell++) {
        const int given = puzzle->cells[cell], digit = answer->cells[cell];
        const struct sudoku_name name = sudoku_cell_name(puzzle->side, cell);
        so_far.cells[cell] = digit;
        if (digit == SUDOKU_BLANK)
            return fail(error, "%s is blank", name.text);
        if (given && digit != given)
            return fail(error, "%s holds %c, but the puzzle gives %c", name.text,
                        sudoku_symbol(answer, digit), sudoku_symbol(answer, given));
        if (result == SUDOKU_YES && digit != solution.cells[cell])
            result = sudoku_search(&search);
        if (result == SUDOKU_NO || (result == SUDOKU_UNKNOWN && sudoku_cell_clashes(&so_far, cell)))
            return fail(error, "%s cannot hold %c", name.text, sudoku_symbol(answer, digit));
    }
    return fail(error, "the puzzle has no solution");
}

bool sudoku_check_answer(const struct sudoku *puzzle, const struct sudoku *answer,
                         struct error *error) {
    if (answer->side != puzzle->side)
        return fail(error, "the answer is %dx%d, but the puzzle is %dx%d", answer->side,
                    answer->side, puzzle->side, puzzle->side);
    for (int cell = 0; puzzle->has_marks && cell < SUDOKU_CLASSIC_CELLS; cell++)
        if (puzzle->ruled_out[cell] >> answer->cells[cell] & 1)
            return fail(error, "%s holds %d, which its pencil marks rule out",
                        sudoku_cell_name(puzzle->side, cell).text, answer->cells[cell]);
    const int side = puzzle->side;
    const bool right = side == SUDOKU_CLASSIC_SIDE
                           ? is_solution(puzzle, answer, SUDOKU_CLASSIC_SIDE, 3)
                           : is_solution(puzzle, answer, side, sudoku_geometry(side)->box_width);
    return right || name_first_wrong_cell(puzzle, answer, error);
}
