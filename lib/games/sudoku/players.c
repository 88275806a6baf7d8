/* The built-in player, which also gives the hints. */
#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "games/sudoku/logic/logic.h"
#include "games/sudoku/solve/solve.h"
#include "games/sudoku/sudoku.h"

/* A sentence may start with a cell, and "row" then needs a capital. */
static void capitalise_sentences(char *text) {
    *text = (char)toupper((unsigned char)*text);
    for (char *stop = text; (stop = strstr(stop, ". ")); stop += 2)
        stop[2] = (char)toupper((unsigned char)stop[2]);
}

/* Explains, one to a line, the steps up to the first that fills a cell, which it returns. If no
 * step does, the digit is SUDOKU_BLANK. */
static struct sudoku_candidate explain_placement(const struct sudoku *grid,
                                                 struct sudoku_explanation *why) {
    const uint64_t techniques =
        sudoku_valid_techniques(SUDOKU_ALL_TECHNIQUES, sudoku_solve(grid, 2, NULL));
    struct sudoku_candidates candidates;
    struct sudoku_step step = {0};
    struct text lines = {0};
    sudoku_candidates_init(&candidates, grid);
    while (!step.placed.digit && sudoku_next_step(&candidates, techniques, &step, why)) {
        if (why->in_words) {
            text_printf(&why->text, " The technique is called %s.",
                        sudoku_techniques[step.technique].name);
            capitalise_sentences(why->text.bytes);
        }
        text_printf(&lines, "%s%s", lines.length ? "\n" : "", why->text.bytes);
        sudoku_take_step(&candidates, &step);
    }
    text_free(&why->text);
    why->text = lines;
    return step.placed;
}

/* Erases a mistake if there is one. Otherwise takes the easiest logical step or, if no technique
 * applies, reveals the first blank cell. */
int sudoku_hint_move(const struct sudoku_state *state, struct sudoku_explanation *why) {
    const struct sudoku *grid = &state->grid;
    struct sudoku solution = state->givens;
    struct sudoku_candidate hint = {0};
    if (!sudoku_solve(grid, 1, &solution))
        sudoku_solve(&state->givens, 1, &solution);
    for (int cell = sudoku_cell_count(grid) - 1; cell >= 0; cell--) {
        const int digit = grid->cells[cell];
        if (digit == SUDOKU_BLANK) {
            hint = (struct sudoku_candidate){.cell = cell, .digit = MAX(solution.cells[cell], 1)};
        } else if (digit != solution.cells[cell]) {
            text_printf(&why->text,
                        "The %c in %s is a mistake: the grid cannot be finished with it. Erase it.",
                        sudoku_symbol(grid, digit),
                        sudoku_explained_cell(why, grid->side, cell).text);
            return sudoku_move_at(state, cell, SUDOKU_BLANK, false);
        }
    }
    const struct sudoku_candidate placed = explain_placement(grid, why);
    if (placed.digit)
        return sudoku_move_at(state, placed.cell, placed.digit, false);
    text_free(&why->text);
    *why = (struct sudoku_explanation){.in_words = why->in_words};
    text_add(&why->text, "No technique shows the next step, so here is a digit of the solution.");
    return sudoku_move_at(state, hint.cell, hint.digit, false);
}

static int follow_hint(const struct game *game, const void *state, struct search_context *context) {
    struct sudoku_explanation why = {0};
    const int move = sudoku_hint_move(state, &why);
    (void)game;
    if (context->reason)
        text_add(context->reason, text_string(&why.text));
    text_free(&why.text);
    return move;
}

const struct strategy sudoku_strategies[] = {{"beginner", "takes the easiest step", follow_hint},
                                             {0}};

/* The player's reason is in notation, so this explains the move again in words. */
void sudoku_write_hint(const void *bytes, int code, const char *reason, struct text *out) {
    const struct sudoku_state *state = bytes;
    const struct sudoku_move move = sudoku_decode_move(code);
    struct sudoku_explanation why = {.in_words = true};
    (void)reason;
    if (move.digit)
        text_printf(out, "Write %c in row %d column %d.\n", sudoku_symbol(&state->grid, move.digit),
                    move.row + 1, move.column + 1);
    sudoku_hint_move(state, &why);
    text_add(out, text_string(&why.text));
    text_free(&why.text);
}
