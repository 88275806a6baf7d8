/* A puzzle as a booklet prints it. */
#include "games/sudoku/format/read.h"
#include "games/sudoku/logic/logic.h"
#include "games/sudoku/solve/solve.h"
#include "games/sudoku/sudoku.h"

enum { PUZZLES_PER_PAGE = 6 };

static void draw_sheet(const struct sudoku *puzzle, struct puzzle_sheet *sheet) {
    struct sudoku solution;
    sudoku_draw_puzzle(puzzle, false, &sheet->puzzle);
    sheet->max_per_page = PUZZLES_PER_PAGE;
    sheet->level[0] = '\0';
    sheet->has_answer = sudoku_solve_unique(puzzle, &solution, &sheet->why_no_answer) == 1;
    if (!sheet->has_answer)
        return;
    const int tenths = sudoku_rate(puzzle, sudoku_level_range(SUDOKU_HARD).max).tenths;
    snprintf(sheet->level, sizeof sheet->level, "%s", sudoku_levels[sudoku_level_of(tenths)]);
    if (sheet->wants_answer)
        sudoku_scene(&(struct sudoku_view){.grid = &solution, .givens = puzzle}, &sheet->answer);
}

enum read_status sudoku_read_sheet(struct reader *reader, struct puzzle_sheet *sheet,
                                   struct error *error) {
    uint64_t line_number;
    struct sudoku puzzle;
    const enum read_status status = sudoku_read_one(reader, &puzzle, &line_number, error);
    if (status != READ_OK)
        return status;
    if (!sudoku_check_clashes(&puzzle, error)) {
        error_locate(error, reader_name(reader), line_number);
        return READ_BAD;
    }
    if (sheet->wants_scenes)
        draw_sheet(&puzzle, sheet);
    return READ_OK;
}
