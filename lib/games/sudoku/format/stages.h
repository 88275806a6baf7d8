/* What the stages of the reader share. read.c describes them. */
#pragma once

#include "base/reader.h"
#include "games/sudoku/grid.h"

enum {
    ROW_CELLS_MAX = SUDOKU_SIDE_MAX + 2, /* any more are a whole puzzle, valid or not */
    TINY_CELLS = 16,                     /* a whole 4x4 puzzle, or one row of a 16x16 grid */
    MARK_CELLS = 729,                    /* a character for each candidate of a 9x9 puzzle */
    WINDOW_GRIDS = 4,                    /* the lookahead: two grids, and a divider for each row */
};

/* A cell as it was written is a character in upper case, or one of these. */
enum { CELL_EMPTY = ' ', CELL_INVALID = 127, CELL_NUMBER = 128 /* plus the number */ };
#define SUDOKU_BLANKS "0._*-X? "

struct sudoku_cells {
    size_t count;    /* `items` holds as many as fit */
    bool separated;  /* something stands between or around the cells */
    bool one_by_one; /* each cell is a field or a word */
    int32_t items[MARK_CELLS];
};

/* A line, or one entry of a line that holds several. The last three kinds end the rows above. */
struct sudoku_item {
    enum { ITEM_GAP, ITEM_BORDER, ITEM_ROW, ITEM_TITLE, ITEM_PUZZLE, ITEM_BAD, ITEM_END } kind;
    uint64_t line_number;
    size_t line_end;  /* in the transcript */
    int drawn_weight; /* see drawn_weight() */
    struct sudoku_cells cells;
    struct sudoku puzzle;
    struct error error;
};

struct sudoku_row {
    int32_t cells[ROW_CELLS_MAX];
    int count, tiny_vote; /* 1 if it can only be a 4x4 puzzle, -1 if it cannot be one */
    uint32_t blanks;      /* the set of SUDOKU_BLANKS that it uses */
    uint64_t line_number;
    size_t line_end; /* in the transcript */
    bool separated, after_gap;
    bool optional; /* it may be a divider or the columns' labels, and not a row */
    bool repeats;  /* it starts a repeat of the last puzzle */
};

struct sudoku_window {
    struct sudoku_row rows[WINDOW_GRIDS * ROW_CELLS_MAX];
    int count;
    bool closed; /* no more rows belong with these */
};

struct sudoku_word {
    const char *text;
    size_t length;
};

/* cells.c. A value is SUDOKU_BLANK, a digit or number, or -1. */
extern const bool sudoku_separators[256]; /* the characters between words, and NUL */
bool sudoku_next_word(const char **cursor, struct sudoku_word *word);
int32_t sudoku_word_cell(struct sudoku_word word);
int sudoku_cell_value(int32_t cell);
void sudoku_add_characters(struct sudoku_cells *cells, struct sudoku_word word);
void sudoku_split_cells(const char *text, struct sudoku_cells *cells);

/* The valid side for which side^power is nearest to the count: 1 for a row, 2 for a grid. */
int sudoku_nearest_side(size_t count, int power);
bool sudoku_is_cell_count(size_t count); /* of a whole puzzle */

/* Decodes a whole puzzle. `asked_side` is from -z, or 0. On failure *bad_cell is set. */
bool sudoku_decode(const int32_t *cells, size_t count, int asked_side, struct sudoku *grid,
                   int *bad_cell, struct error *error);

/* marks.c. A list of candidates is a cell of ascending digits, which a decorated word may have
 * other characters among. sudoku_marks_of returns its set of digits, or 0 for any other cell. */
int32_t sudoku_marks_cell(struct sudoku_word word, bool is_decorated);
uint32_t sudoku_marks_of(int32_t cell);
bool sudoku_decode_lists(const int32_t *cells, struct sudoku *puzzle);
bool sudoku_decode_candidates(const int32_t *cells, struct sudoku *puzzle, struct error *error);
bool sudoku_delete_candidates(const char *list, struct sudoku *puzzle, struct error *error);

/* columns.c. Cuts the next entry off input->rest, with spaces for its brackets. `column` is set to
 * the word that is its puzzle, or is empty. */
struct sudoku_input;
char *sudoku_cut_entry(struct sudoku_input *input, struct sudoku_word *column);

void sudoku_scan_item(struct sudoku_input *input); /* item.c: replaces input->item with the next */

/* rows.c. Taking removes the first entry, and sets input->line_number to its first line or to the
 * faulty one. READ_END means that it was a heading or a divider. */
void sudoku_add_row(struct sudoku_input *input);
bool sudoku_rows_fit(const struct sudoku_input *input, bool has_stalled);
enum read_status sudoku_take_rows(struct sudoku_input *input, struct sudoku *puzzle,
                                  struct error *error);
