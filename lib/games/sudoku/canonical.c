/* The minlex form of a 9x9 puzzle: the smallest string among its 3,359,232 rearrangements, with the
 * digits renumbered in order of appearance.
 *
 * The search goes breadth first, a row at a time, and keeps only the arrangements that tie for the
 * best rows so far. It orders the columns lazily. Those that have been blank in every row so far
 * are interchangeable, so they are told apart only when a row has a digit in one of them. */
#include "games/sudoku/canonical.h"

#include <string.h>

#include "base/memory.h"
#include "games/sudoku/set.h"

enum { SIDE = SUDOKU_CLASSIC_SIDE, BOX = 3, TRIPLE = 7, ALL_ROWS = 0777 };

/* A partial rearrangement. */
struct arrangement {
    uint8_t columns[SIDE];    /* by position: the column that is there */
    uint8_t labels[SIDE + 1]; /* by digit: its new number, or 0 */
    uint8_t label_count, row; /* `row` is the one being placed */
    uint16_t rows_used;
    uint16_t fixed; /* the columns that had a digit in an earlier row */
};

/* Arrangements whose rows so far are the best. A list that is full is continued before it grows. */
enum { TIES_MAX = 64 };
struct ties {
    int count;
    struct arrangement items[TIES_MAX];
};

struct minlex {
    uint8_t cells[2 * SIDE]
                 [SIDE];       /* the puzzle's rows, then its columns as rows of the transpose */
    uint16_t givens[2 * SIDE]; /* by row: the set of columns that hold a digit */
    uint8_t best[SIDE][SIDE];
    int known;              /* the number of cells of `best` that are set */
    struct ties ties[SIDE]; /* by the last row placed */
};

static void place_stack(struct minlex *search, struct arrangement *done, int depth, int position);
static void continue_ties(struct minlex *search, int depth);

static int label_of(const struct arrangement *done, int digit) {
    const int label = done->labels[digit];
    return digit == SUDOKU_BLANK || label ? label : done->label_count + 1;
}

/* Whether the string can still be the best with this label in that cell. Records it if so. */
static bool accept(struct minlex *search, int depth, int position, int label) {
    uint8_t *best = &search->best[depth][position];
    if (depth * SIDE + position < search->known && label >= *best)
        return label == *best;
    *best = label;
    search->known = depth * SIDE + position + 1;
    search->ties[depth].count = 0;
    return true;
}

static void swap_columns(struct arrangement *done, int a, int b) {
    const uint8_t column = done->columns[a];
    done->columns[a] = done->columns[b];
    done->columns[b] = column;
}

static void put_column(struct arrangement *done, int position, int from, int digit, int label) {
    swap_columns(done, position, from);
    done->labels[digit] = label;
    done->label_count = MAX(done->label_count, label);
}

/* Fills the rest of a stack, each cell with the least label that a free column offers. Blank
 * columns stay interchangeable; each other tie is a branch. */
static void place_columns(struct minlex *search, struct arrangement *done, int depth, int position,
                          int stack_end) {
    const uint8_t *digits = search->cells[done->row];
    for (; position < stack_end; position++) {
        int first = position, end = position + 1;
        int least = label_of(done, digits[done->columns[position]]);
        for (; least && end < stack_end && !set_has(done->fixed, done->columns[end]); end++) {
            const int label = label_of(done, digits[done->columns[end]]);
            first = label < least ? end : first;
            least = MIN(least, label);
        }
        if (!accept(search, depth, position, least))
            return;
        for (int other = first + 1; least && other < end; other++) {
            if (label_of(done, digits[done->columns[other]]) != least)
                continue;
            struct arrangement branch = *done;
            put_column(&branch, position, other, digits[done->columns[other]], least);
            place_columns(search, &branch, depth, position + 1, stack_end);
        }
        put_column(done, position, first, digits[done->columns[first]], least);
    }
    place_stack(search, done, depth, stack_end);
}

/* The members of a set of columns that are in the stack at that position. */
static uint32_t in_stack(const struct arrangement *done, uint32_t columns, int position) {
    return columns >> (done->columns[position] / BOX * BOX) & TRIPLE;
}

static int count_in_stack(const struct arrangement *done, uint32_t columns, int position) {
    static const uint8_t sizes[TRIPLE + 1] = {0, 1, 1, 2, 1, 2, 2, 3};
    return sizes[in_stack(done, columns, position)];
}

static void keep_tie(struct minlex *search, const struct arrangement *done, int depth) {
    struct ties *ties = &search->ties[depth];
    if (depth == SIDE - 1)
        return;
    ties->items[ties->count++] = *done;
    if (ties->count == TIES_MAX)
        continue_ties(search, depth);
}

/* Of the free stacks, those with the fewest digits in this row start with the most blanks. */
static void place_stack(struct minlex *search, struct arrangement *done, int depth, int position) {
    if (position == SIDE) {
        keep_tie(search, done, depth);
        return;
    }
    const uint32_t givens = search->givens[done->row];
    int end = position + BOX, fewest = count_in_stack(done, givens, position);
    for (; fewest && end < SIDE && !in_stack(done, done->fixed, end); end += BOX)
        fewest = MIN(fewest, count_in_stack(done, givens, end));
    for (int other = end - BOX; other > position; other -= BOX) {
        if (count_in_stack(done, givens, other) != fewest)
            continue;
        struct arrangement branch = *done;
        for (int i = 0; i < BOX; i++)
            swap_columns(&branch, position + i, other + i);
        place_columns(search, &branch, depth, position, position + BOX);
    }
    if (count_in_stack(done, givens, position) == fewest)
        place_columns(search, done, depth, position, position + BOX);
}

/* Adds a row to each of the ties. A band starts with any row of an unused band, and goes on with
 * the other rows of that band. */
static void continue_ties(struct minlex *search, int depth) {
    struct ties *ties = &search->ties[depth];
    for (const struct arrangement *done = ties->items; done < ties->items + ties->count; done++) {
        const int first_row = done->row / SIDE * SIDE;
        const uint32_t band = (uint32_t)TRIPLE << (done->row % SIDE / BOX * BOX);
        foreach (row, (depth % BOX == BOX - 1 ? ALL_ROWS : band) & ~done->rows_used) {
            struct arrangement next = *done;
            next.row = first_row + row;
            next.rows_used |= set_of(row);
            next.fixed |= search->givens[done->row];
            place_stack(search, &next, depth + 1, 0);
        }
    }
    ties->count = 0;
    if (depth + 2 < SIDE)
        continue_ties(search, depth + 1);
}

struct sudoku sudoku_canonical(const struct sudoku *puzzle) {
    struct minlex search = {.known = 0};
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            const int digit = puzzle->cells[row * SIDE + column];
            search.cells[row][column] = search.cells[SIDE + column][row] = digit;
            search.givens[row] |= (digit != SUDOKU_BLANK) << column;
            search.givens[SIDE + column] |= (digit != SUDOKU_BLANK) << row;
        }
    for (int row = 0; row < 2 * SIDE; row++) {
        struct arrangement start = {
            .columns = {0, 1, 2, 3, 4, 5, 6, 7, 8}, .row = row, .rows_used = set_of(row % SIDE)};
        place_stack(&search, &start, 0, 0);
    }
    continue_ties(&search, 0);
    struct sudoku canonical = {.side = SIDE};
    memcpy(canonical.cells, search.best, sizeof search.best);
    return canonical;
}
