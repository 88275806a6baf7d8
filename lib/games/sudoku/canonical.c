/* The minlex form of a 9x9 puzzle: the smallest string among its 3,359,232 rearrangements, with the
 * digits renumbered in order of appearance.
 *
 * The search is branch and bound, cell by cell. It orders the columns lazily: those that have been
 * blank in every row so far are interchangeable, so they are told apart only when a row has a digit
 * in one of them. A branch ends at the first cell that exceeds the best string so far. */
#include "games/sudoku/canonical.h"

#include <string.h>

#include "base/memory.h"
#include "games/sudoku/set.h"

enum { SIDE = SUDOKU_CLASSIC_SIDE, BOX = 3, TRIPLE = 7, ALL_ROWS = 0777 };

struct minlex {
    uint8_t cells[SIDE][SIDE]; /* the puzzle, or its transpose */
    uint16_t givens[SIDE];     /* by row: the set of columns that hold a digit */
    uint8_t best[SUDOKU_CLASSIC_CELLS];
    int known; /* the number of cells of `best` that are set */
};

/* A partial rearrangement. Each branch has its own copy. */
struct arrangement {
    uint8_t columns[SIDE];    /* by position: the column that is there */
    uint8_t labels[SIDE + 1]; /* by digit: its new number, or 0 */
    uint8_t label_count, row; /* `row` is the one being placed */
    uint16_t rows_used;
    uint16_t fixed; /* the columns that had a digit in an earlier row */
};

static void choose_row(struct minlex *search, struct arrangement done, int index);
static void choose_stack(struct minlex *search, struct arrangement done, int index);

static int label_of(const struct arrangement *done, int digit) {
    return digit == SUDOKU_BLANK || done->labels[digit] ? done->labels[digit]
                                                        : done->label_count + 1;
}

/* Whether the string can still be the best with this label at that index. Records it if so. */
static bool accept(struct minlex *search, int index, int label) {
    if (index < search->known && label >= search->best[index])
        return label == search->best[index];
    search->best[index] = label;
    search->known = index + 1;
    return true;
}

static void swap_columns(struct arrangement *done, int a, int b) {
    const uint8_t column = done->columns[a];
    done->columns[a] = done->columns[b];
    done->columns[b] = column;
}

/* Fills the cell at `index` with the least label that a free column of its stack offers. */
static void choose_column(struct minlex *search, struct arrangement done, int index) {
    const uint8_t *digits = search->cells[done.row];
    const int position = index % SIDE, stack_end = position - position % BOX + BOX;
    int end = position + 1, least = label_of(&done, digits[done.columns[position]]);
    for (; least && end < stack_end && !set_has(done.fixed, done.columns[end]); end++)
        least = MIN(least, label_of(&done, digits[done.columns[end]]));
    if (!accept(search, index, least))
        return;
    for (int other = position; other < end; other++) {
        const int digit = digits[done.columns[other]];
        if (label_of(&done, digit) != least)
            continue;
        struct arrangement next = done;
        swap_columns(&next, position, other);
        next.labels[digit] = least;
        next.label_count = MAX(next.label_count, least);
        if (position + 1 < stack_end)
            choose_column(search, next, index + 1);
        else if (stack_end < SIDE)
            choose_stack(search, next, index + 1);
        else
            choose_row(search, next, index + 1);
        if (least == SUDOKU_BLANK)
            break; /* blank columns stay interchangeable */
    }
}

/* The members of a set of columns that are in the stack at that position. */
static uint32_t in_stack(const struct arrangement *done, uint32_t columns, int position) {
    return columns >> (done->columns[position] / BOX * BOX) & TRIPLE;
}

/* Of the free stacks, those with the fewest digits in this row start with the most blanks. */
static void choose_stack(struct minlex *search, struct arrangement done, int index) {
    const uint32_t givens = search->givens[done.row];
    const int position = index % SIDE;
    int end = position + BOX, fewest = set_size(in_stack(&done, givens, position));
    for (; fewest && end < SIDE && !in_stack(&done, done.fixed, end); end += BOX)
        fewest = MIN(fewest, set_size(in_stack(&done, givens, end)));
    for (int other = position; other < end; other += BOX) {
        if (set_size(in_stack(&done, givens, other)) != fewest)
            continue;
        struct arrangement next = done;
        for (int i = 0; i < BOX; i++)
            swap_columns(&next, position + i, other + i);
        choose_column(search, next, index);
        if (fewest == 0)
            break;
    }
}

/* The most blanks that the row can start with, as the first row. */
static int leading_blanks(uint32_t givens) {
    int empty_stacks = 0, most = 0;
    for (int stack = 0; stack < BOX; stack++) {
        const int blanks = BOX - set_size(givens >> (BOX * stack) & TRIPLE);
        empty_stacks += blanks == BOX;
        most = blanks < BOX ? MAX(most, blanks) : most;
    }
    return BOX * empty_stacks + most;
}

/* A band starts with any row of an unused band, and goes on with the other rows of that band. */
static void choose_row(struct minlex *search, struct arrangement done, int index) {
    const uint32_t band = (uint32_t)TRIPLE << (done.row / BOX * BOX);
    const uint32_t rows = index % (BOX * SIDE) ? band : ALL_ROWS;
    done.fixed |= search->givens[done.row];
    foreach (row, rows & ~done.rows_used) {
        struct arrangement next = done;
        next.row = row;
        next.rows_used |= set_of(row);
        choose_stack(search, next, index);
    }
}

static void load(struct minlex *search, const struct sudoku *puzzle, bool transposed) {
    memset(search->givens, 0, sizeof search->givens);
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            const int digit = puzzle->cells[transposed ? column * SIDE + row : row * SIDE + column];
            search->cells[row][column] = digit;
            search->givens[row] |= (digit != SUDOKU_BLANK) << column;
        }
}

struct sudoku sudoku_canonical(const struct sudoku *puzzle) {
    struct minlex search = {.known = 0};
    int most_blanks = 0;
    for (int transposed = 0; transposed < 2; transposed++) {
        load(&search, puzzle, transposed);
        for (int row = 0; row < SIDE; row++)
            most_blanks = MAX(most_blanks, leading_blanks(search.givens[row]));
        for (int row = 0; row < SIDE; row++) {
            const struct arrangement start = {
                .columns = {0, 1, 2, 3, 4, 5, 6, 7, 8}, .row = row, .rows_used = set_of(row)};
            if (leading_blanks(search.givens[row]) == most_blanks)
                choose_stack(&search, start, 0);
        }
    }
    struct sudoku canonical = {.side = SIDE};
    memcpy(canonical.cells, search.best, sizeof search.best);
    return canonical;
}
