/* Reads puzzles in every format of gamebox-sudoku(5). */
#pragma once

#include "games/sudoku/format/stages.h"

/* A stream of puzzles. Set `reader`, and optionally `side` and `answers`. It needs no freeing. */
struct sudoku_input {
    struct reader *reader;
    int side;             /* from -z: the only size accepted, or 0 for any */
    bool answers;         /* read the solution from `quiz,solution` columns */
    bool nonblocking;     /* return READ_END too if reading more might block */
    uint64_t line_number; /* where the last puzzle began */

    /* Private. */
    char *rest;   /* of the last line; NULL once it is all used */
    bool in_list; /* the last bracket before `rest` was [ */
    char
        list[sizeof " \"25\"," * (SUDOKU_CELLS_MAX + ROW_CELLS_MAX)]; /* an indented list, joined */
    struct sudoku_item item;
    struct sudoku_window window;
    bool holds_item;         /* the item is an entry, or the end, and waits for the rows above */
    bool after_row;          /* no gap or title has come since the last row */
    bool repeats;            /* the next grid is the last puzzle again */
    int drawn_weight;        /* of the current run of drawn lines */
    bool any_entry;          /* an entry has been returned, good or bad */
    size_t line_end;         /* of the last entry, in the transcript */
    struct text *transcript; /* if set, it gets every line that is read */
    uint64_t first_text;     /* the first line that was skipped as a title */
};

/* After READ_BAD the error names the file and line, and the next call reads the next puzzle. */
enum read_status sudoku_read(struct sudoku_input *input, struct sudoku *puzzle,
                             struct error *error);

/* Reads one entry from a stream that may hold other things too, and leaves the rest unread. */
enum read_status sudoku_read_one(struct reader *reader, struct sudoku *puzzle,
                                 uint64_t *line_number, struct error *error);

/* bulk.c: reads consecutive one-line 9x9 puzzles that are already buffered. Returns how many; if
 * none, call sudoku_read. */
size_t sudoku_read_classics(struct sudoku_input *input, struct sudoku_classic *puzzles,
                            size_t capacity);

/* Parses a text that holds exactly one puzzle, in any format. */
bool sudoku_parse(const char *text, struct sudoku *puzzle, struct error *error);
