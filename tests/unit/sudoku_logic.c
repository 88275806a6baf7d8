#include "unit.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "games/sudoku/format/read.h"
#include "games/sudoku/generate.h"
#include "games/sudoku/solve/solve.h"
#include "games/sudoku/sudoku.h"

static uint64_t techniques(const char *list) {
    uint64_t set = 0;
    struct error error;
    assert_true(sudoku_parse_techniques(list, &set, &error));
    return set;
}

static struct sudoku generate(struct sudoku_request request, struct rng *rng) {
    struct sudoku puzzle = {0};
    struct error error;
    if (!sudoku_generate(&request, rng, &puzzle, &error))
        fail_msg("%s", error.cause);
    return puzzle;
}

/* A step must change something, agree with the solution, and name all that it changes. */
static void check_step(const struct sudoku_candidates *candidates, const struct sudoku_step *step,
                       const char *text, const struct sudoku *solution) {
    const struct sudoku_technique *technique = &sudoku_techniques[step->technique];
    const int count = step->placed.digit ? 1 : step->removed_count;
    assert_true(count > 0);
    assert_in_range(step->rating, technique->min, technique->max);
    assert_memory_equal(text, technique->name, strlen(technique->name));
    for (int i = 0; i < count; i++) {
        const struct sudoku_candidate candidate =
            step->placed.digit ? step->placed : step->removed[i];
        assert_true(set_has(candidates->digits[candidate.cell], candidate.digit));
        assert_non_null(strstr(text, sudoku_cell_name(solution->side, candidate.cell).text));
        if ((solution->cells[candidate.cell] == candidate.digit) !=
            (step->placed.digit != SUDOKU_BLANK))
            fail_msg("a false step: %s", text);
    }
}

/* Solves the puzzle. Wherever no single applies, every technique is tried by itself, so that the
 * rare ones are checked on more than the few positions that need them. Returns those that fired. */
static uint64_t check_solving(const struct sudoku *puzzle, const struct sudoku *solution,
                              uint64_t allowed) {
    const uint64_t singles = techniques("singles");
    struct sudoku_explanation why = {0};
    struct sudoku_candidates candidates;
    uint64_t fired = 0;
    sudoku_candidates_init(&candidates, puzzle);
    for (struct sudoku_step step, other; sudoku_next_step(&candidates, allowed, &step, &why);) {
        check_step(&candidates, &step, why.text.bytes, solution);
        fired |= (uint64_t)1 << step.technique;
        for (int i = step.technique + 1; sudoku_techniques[i].name; i++) {
            const uint64_t alone = allowed & (uint64_t)1 << i;
            if (singles >> step.technique & 1 ||
                !sudoku_next_step(&candidates, alone, &other, &why))
                continue;
            check_step(&candidates, &other, why.text.bytes, solution);
            fired |= alone;
        }
        sudoku_take_step(&candidates, &step);
    }
    text_free(&why.text);
    return fired;
}

static uint64_t check_puzzle(const struct sudoku *puzzle, uint64_t allowed) {
    struct sudoku solution = {0};
    assert_int_equal(sudoku_solve(puzzle, 2, &solution), 1);
    return check_solving(puzzle, &solution, allowed);
}

/* GAMEBOX_ROUNDS=100 makes the property tests that many times as thorough. */
static int rounds(void) {
    const char *text = getenv("GAMEBOX_ROUNDS");
    return text ? (int)strtol(text, NULL, 10) : 1;
}

TEST(no_step_removes_a_true_digit) {
    struct rng rng = {1};
    uint64_t fired = 0;
    for (int i = 0; i < 40 * rounds(); i++) {
        const struct sudoku puzzle = generate((struct sudoku_request){9, {40, 119}}, &rng);
        fired |= check_puzzle(&puzzle, SUDOKU_ALL_TECHNIQUES);
    }
    for (int i = 0; sudoku_techniques[i].name; i++)
        if (!(fired >> i & 1))
            fail_msg("%s was never checked", sudoku_techniques[i].name);
}

TEST(steps_are_valid_at_every_size) {
    const struct {
        int side, min, count;
        const char *techniques;
    } sizes[] = {{4, 10, 10, "all"},
                 {6, 26, 20, "all"},
                 {12, 45, 1, "all"},
                 {16, 26, 1, "no-forcing"},
                 {25, 15, 1, "no-forcing,no-wings,no-chains"}};
    struct rng rng = {2};
    for (size_t size = 0; size < COUNT_OF(sizes); size++)
        for (int i = 0; i < sizes[size].count * rounds(); i++) {
            const struct sudoku_request request = {sizes[size].side, {sizes[size].min, 119}};
            const struct sudoku puzzle = generate(request, &rng);
            assert_true(check_puzzle(&puzzle, techniques(sizes[size].techniques)));
        }
}

TEST(with_several_solutions_no_step_loses_one) {
    struct rng rng = {3};
    for (int i = 0; i < 10 * rounds(); i++) {
        struct sudoku puzzle = generate((struct sudoku_request){9}, &rng), first = {0},
                      second = {0};
        sudoku_solve(&puzzle, 1, &first);
        int cell = 0;
        while (!puzzle.cells[cell])
            cell++;
        puzzle.cells[cell] = SUDOKU_BLANK; /* the puzzle was minimal */
        for (int digit = 1; digit <= puzzle.side; digit++) {
            struct sudoku trial = puzzle;
            trial.cells[cell] = digit;
            if (digit != first.cells[cell] && sudoku_solve(&trial, 1, &second))
                break;
        }
        const uint64_t allowed = sudoku_valid_techniques(SUDOKU_ALL_TECHNIQUES, 2);
        check_solving(&puzzle, &first, allowed);
        check_solving(&puzzle, &second, allowed);
    }
}

TEST(hints_alone_solve_a_puzzle) {
    struct rng rng = {4};
    struct sudoku grid = generate((struct sudoku_request){9, {30, 44}}, &rng), solution;
    struct sudoku_state state;
    struct error error;
    int long_hints = 0;
    sudoku_solve(&grid, 1, &solution);
    assert_true(sudoku_start(&state, &grid, &error));
    for (int blanks = sudoku_blank_count(&grid); blanks > 0; blanks--) {
        struct sudoku_explanation why = {0};
        const int move = sudoku_hint_move(&state, &why);
        assert_true(why.mentioned[sudoku_move_cell(&state, move)]);
        sudoku_game.play(&state, move);
        long_hints += strchr(why.text.bytes, '\n') != NULL;
        text_free(&why.text);
    }
    assert_memory_equal(state.grid.cells, solution.cells, SUDOKU_CLASSIC_CELLS);
    assert_true(long_hints > 0);
}

TEST(hints_are_sentences_without_notation) {
    struct rng rng = {4};
    struct sudoku grid = generate((struct sudoku_request){9, {30, 44}}, &rng);
    struct sudoku_state state;
    struct error error;
    assert_true(sudoku_start(&state, &grid, &error));
    while (sudoku_game.turn(&state) != TURN_OVER) {
        struct sudoku_explanation why = {0};
        struct text hint = {0};
        const int move = sudoku_hint_move(&state, &why);
        sudoku_game.write_hint(&state, move, why.text.bytes, &hint);
        for (const char *at = hint.bytes; at[1]; at++) {
            assert_false(isalpha(at[0]) && isdigit(at[1]));
            assert_true(at[0] != '\n' || isupper(at[1]));
        }
        sudoku_game.play(&state, move);
        text_free(&why.text);
        text_free(&hint);
    }
}

TEST(a_wrong_entry_is_erased_first) {
    struct sudoku grid;
    struct sudoku_state state;
    struct sudoku_explanation why = {0};
    struct error error;
    assert_true(sudoku_parse("12....3.........", &grid, &error));
    assert_true(sudoku_start(&state, &grid, &error));
    state.grid.cells[10] = 4; /* leaves nothing for r1c3 */
    assert_int_equal(sudoku_hint_move(&state, &why), sudoku_move_at(&state, 10, 0, false));
    text_free(&why.text);
}

TEST(a_ceiling_changes_no_rating_below_it) {
    struct rng rng = {5};
    for (int i = 0; i < 100 * rounds(); i++) {
        const struct sudoku puzzle = generate((struct sudoku_request){9}, &rng);
        const int ceiling = 10 + (int)rng_below(&rng, 60);
        const struct sudoku_rating full = sudoku_rate(&puzzle, SUDOKU_RATING_MAX);
        const struct sudoku_rating quick = sudoku_rate(&puzzle, ceiling);
        if (quick.finished)
            assert_int_equal(quick.tenths, full.tenths);
        else
            assert_in_range(quick.tenths, ceiling + 1, full.tenths);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_step_removes_a_true_digit),
        cmocka_unit_test(steps_are_valid_at_every_size),
        cmocka_unit_test(with_several_solutions_no_step_loses_one),
        cmocka_unit_test(hints_are_sentences_without_notation),
        cmocka_unit_test(hints_alone_solve_a_puzzle),
        cmocka_unit_test(a_wrong_entry_is_erased_first),
        cmocka_unit_test(a_ceiling_changes_no_rating_below_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
