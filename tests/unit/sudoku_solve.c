#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/rng.h"
#include "games/sudoku/format/read.h"
#include "games/sudoku/solve/solve.h"
#include "games/sudoku/sudoku.h"

static const int sides[] = {4, 6, 9, 12, 16, 25};

/* The reference: every digit in every blank, in order. */
static uint64_t count_by_brute_force(struct sudoku *grid, uint64_t limit) {
    const uint8_t *blank = memchr(grid->cells, SUDOKU_BLANK, sudoku_cell_count(grid));
    if (!blank)
        return 1;
    const int cell = blank - grid->cells;
    uint64_t count = 0;
    for (int digit = 1; digit <= grid->side && count < limit; digit++) {
        grid->cells[cell] = digit;
        if (!sudoku_cell_clashes(grid, cell) && !(sudoku_ruled_out(grid, cell) >> digit & 1))
            count += count_by_brute_force(grid, limit - count);
    }
    grid->cells[cell] = SUDOKU_BLANK;
    return count;
}

static struct sudoku random_solution(int side, struct rng *rng) {
    struct sudoku grid = {.side = side};
    for (int column = 0; column < side; column++)
        grid.cells[column] = column + 1;
    rng_shuffle(rng, grid.cells, side, 1);
    struct sudoku solution;
    assert_int_equal(sudoku_solve(&grid, 1, &solution), 1);
    return solution;
}

/* One in three has a digit changed, which may clash, or make it unsolvable without a clash. */
static struct sudoku random_puzzle(int side, uint32_t percent_blank, struct rng *rng) {
    struct sudoku grid = random_solution(side, rng);
    for (int cell = 0; cell < side * side; cell++)
        if (rng_below(rng, 100) < percent_blank)
            grid.cells[cell] = SUDOKU_BLANK;
    if (rng_below(rng, 3) == 0)
        grid.cells[rng_below(rng, side * side)] = 1 + rng_below(rng, side);
    return grid;
}

static void assert_solves(const struct sudoku *puzzle, const struct sudoku *solution) {
    struct error error;
    assert_int_equal(sudoku_blank_count(solution), 0);
    assert_true(sudoku_check_clashes(solution, &error));
    assert_true(sudoku_check_answer(puzzle, solution, &error));
}

static void assert_all_count(const struct sudoku *puzzle, uint64_t limit, uint64_t count) {
    struct sudoku solved, recursed;
    struct sudoku_search search = {puzzle, .limit = limit, .max_conflicts = UINT64_MAX};
    assert_true(sudoku_search_cdcl(&search));
    assert_int_equal(search.count, count);
    assert_int_equal(sudoku_solve(puzzle, limit, &solved), count);
    assert_int_equal(sudoku_backtrack(puzzle, limit, &recursed, NULL), count);
    if (count) {
        assert_solves(puzzle, &solved);
        assert_solves(puzzle, &recursed);
    }
}

TEST(counts_of_small_grids_match_brute_force) {
    struct rng rng = {1};
    struct error error;
    for (int round = 0; round < 900; round++) {
        const int side = sides[round % 3];
        struct sudoku puzzle = random_puzzle(side, 30 + rng_below(&rng, side == 9 ? 30 : 55), &rng);
        for (int cell = 0; side == 9 && round % 2 && cell < SUDOKU_CLASSIC_CELLS; cell++) {
            puzzle.ruled_out[cell] =
                puzzle.cells[cell] || rng_below(&rng, 8) ? 0 : 2U << rng_below(&rng, 9);
            puzzle.has_marks = true;
        }
        assert_all_count(&puzzle, 200,
                         sudoku_check_clashes(&puzzle, &error) ? count_by_brute_force(&puzzle, 200)
                                                               : 0);
    }
}

TEST(the_solvers_agree_on_big_grids) {
    struct rng rng = {2};
    for (int round = 0; round < 60; round++) {
        const int side = sides[3 + round % 3];
        const struct sudoku puzzle =
            random_puzzle(side, (side == 25 ? 30 : 45) + rng_below(&rng, 12), &rng);
        assert_all_count(&puzzle, 300, sudoku_backtrack(&puzzle, 300, NULL, NULL));
    }
}

/* Long enough that learnt clauses are deleted while solutions are being counted. */
TEST(cdcl_counts_a_long_search_exactly) {
    struct sudoku puzzle;
    struct error error;
    assert_true(sudoku_parse(
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9.......",
        &puzzle, &error));
    puzzle.cells[0] = puzzle.cells[11] = SUDOKU_BLANK;
    struct sudoku_search search = {&puzzle, .limit = UINT64_MAX, .max_conflicts = UINT64_MAX};
    assert_true(sudoku_search_cdcl(&search));
    assert_true(search.count > 10000);
    assert_int_equal(search.count, sudoku_solve(&puzzle, UINT64_MAX, NULL));
}

TEST(a_lone_puzzle_gets_the_answer_that_it_gets_in_a_file) {
    enum { COUNT = 200 };
    static struct sudoku_classic puzzles[COUNT], solutions[COUNT];
    static uint64_t counts[COUNT];
    struct rng rng = {4};
    for (int i = 0; i < COUNT; i++) {
        const struct sudoku puzzle = random_puzzle(9, 45 + rng_below(&rng, 35), &rng);
        puzzles[i] = sudoku_to_classic(&puzzle);
    }
    for (uint64_t limit = 1; limit <= 3; limit++) {
        sudoku_solve_batch(puzzles, COUNT, limit, solutions, counts);
        for (int i = 0; i < COUNT; i++) {
            struct sudoku_classic solution;
            uint64_t count;
            sudoku_solve_batch(&puzzles[i], 1, limit, &solution, &count);
            assert_int_equal(count, counts[i]);
            if (count == 1)
                assert_memory_equal(&solution, &solutions[i], sizeof solution);
        }
    }
}

TEST(counting_by_bands_agrees_with_visiting_every_solution) {
    enum { LIMIT = 20000 };
    struct rng rng = {5};
    int large_counts = 0;
    for (int i = 0; i < 300; i++) {
        const struct sudoku puzzle = random_puzzle(9, 55 + rng_below(&rng, 15), &rng);
        const struct sudoku_classic classic = sudoku_to_classic(&puzzle);
        uint64_t count;
        if (i == 250)
            setenv("GAMEBOX_PORTABLE", "1", 1);
        assert_true(sudoku_count_lanes(&classic, LIMIT, &count));
        assert_int_equal(count, sudoku_solve(&puzzle, LIMIT, NULL));
        large_counts += count > 100 && count < LIMIT;
    }
    unsetenv("GAMEBOX_PORTABLE");
    assert_true(large_counts > 30);
}

TEST(avx2_portable_and_scalar_solvers_agree) {
    enum { COUNT = 600, LIMIT = 1500 };
    static struct sudoku_classic puzzles[COUNT], solutions[COUNT], portable[COUNT];
    static uint64_t counts[COUNT], portable_counts[COUNT];
    struct rng rng = {3};
    for (int i = 0; i < COUNT; i++) {
        const struct sudoku puzzle = random_puzzle(9, i % 20 ? rng_below(&rng, 72) : 90, &rng);
        puzzles[i] = sudoku_to_classic(&puzzle);
    }
    sudoku_solve_batch(puzzles, COUNT, LIMIT, solutions, counts);
    setenv("GAMEBOX_PORTABLE", "1", 1);
    for (int i = 0; i < COUNT; i += 25)
        sudoku_solve_batch(&puzzles[i], 25, LIMIT, &portable[i], &portable_counts[i]);
    unsetenv("GAMEBOX_PORTABLE");
    for (int i = 0; i < COUNT; i++) {
        const struct sudoku puzzle = sudoku_from_classic(&puzzles[i]);
        const struct sudoku solution = sudoku_from_classic(&solutions[i]);
        assert_int_equal(counts[i], sudoku_solve(&puzzle, LIMIT, NULL));
        assert_int_equal(counts[i], portable_counts[i]);
        if (counts[i] == 1) {
            assert_solves(&puzzle, &solution);
            assert_memory_equal(&solutions[i], &portable[i], sizeof *solutions);
        }
    }
}

TEST(banning_a_digit_shows_whether_a_given_is_redundant) {
    struct rng rng = {4};
    for (int round = 0; round < 16; round++) {
        struct sudoku grid = random_solution(sides[round % 4], &rng);
        for (int cell = 0; cell < sudoku_cell_count(&grid); cell++) {
            const int digit = grid.cells[cell];
            grid.cells[cell] = SUDOKU_BLANK;
            const bool redundant = sudoku_solve(&grid, 2, NULL) == 1;
            struct sudoku_search search = {&grid, {cell, digit}, 1, UINT64_MAX};
            assert_int_equal(sudoku_search(&search), redundant ? SUDOKU_NO : SUDOKU_YES);
            grid.cells[cell] = redundant ? SUDOKU_BLANK : digit;
        }
    }
}

TEST(any_single_mistake_is_named) {
    struct rng rng = {5};
    struct error error;
    for (int round = 0; round < 120; round++) {
        const int side = sides[round % 5], cell = rng_below(&rng, side * side);
        struct sudoku answer = random_solution(side, &rng), puzzle = answer;
        memset(&puzzle.cells[cell / side * side], SUDOKU_BLANK, side);
        answer.cells[cell] = (answer.cells[cell] + 1 + rng_below(&rng, side)) % (side + 1);
        assert_false(sudoku_check_answer(&puzzle, &answer, &error));
        *strchrnul(error.cause, ' ') = '\0';
        assert_string_equal(error.cause, sudoku_cell_name(side, cell).text);
    }
}

static bool replay(void *context, const struct sudoku *grid, enum sudoku_action move, int cell,
                   int digit) {
    struct sudoku *copy = context;
    assert_int_equal(copy->cells[cell], move == SUDOKU_TRY ? SUDOKU_BLANK : digit);
    copy->cells[cell] = move == SUDOKU_TRY ? digit : SUDOKU_BLANK;
    assert_memory_equal(copy, grid, sizeof *grid);
    return true;
}

TEST(the_actions_of_backtracking_lead_to_its_solution) {
    struct rng rng = {6};
    for (int round = 0; round < 50; round++) {
        const struct sudoku puzzle = random_puzzle(9, 70, &rng);
        struct sudoku copy = puzzle, solution = puzzle;
        sudoku_backtrack(&puzzle, 1, &solution, &(struct sudoku_listener){replay, &copy});
        assert_memory_equal(&copy, &solution, sizeof copy);
    }
}

TEST(the_task_poses_what_it_reads_and_refuses_what_has_no_answer) {
    struct text posed = {0}, written = {0}, read = {0};
    struct error error;
    assert_true(sudoku_solve_task.pose("6x6 easy", &(struct rng){7}, &posed, &error));
    sudoku_solve_task.write(posed.bytes, &written);
    assert_int_equal(written.length, 36 + 1);
    assert_true(sudoku_solve_task.read(written.bytes, &read, &error));
    assert_memory_equal(posed.bytes, read.bytes, sizeof(struct sudoku));
    assert_false(sudoku_solve_task.pose("tricky", &(struct rng){7}, &posed, &error));
    assert_false(sudoku_solve_task.read("123....4........", &read, &error));
    text_free(&posed);
    text_free(&written);
    text_free(&read);
}

/* Handouts store the answers to these, so no release may change them. */
TEST(the_task_poses_the_puzzles_of_release_1_0_0) {
    static const char *const posed[][2] = {
        {"", ".4..3.7..........1..5.8..96.5..7.8.44...61..5......2....2..9....9.6.....3....7..8\n"},
        {"easy",
         ".4..357..........1..5.8..96.5..7.8.44..261..5......2....2..9....9.6.....3....7..8\n"},
        {"medium",
         ".4..3.7..........1..5.8..96.5..7.8.44..261..5......2....2..9....9.6.....3....7..8\n"},
        {"hard",
         "215.7..........7.2....4....5......3....52......4.39.5..6...85.7..3.128..82.7.4...\n"},
        {"expert",
         ".4..3.7..........1..5.8..96.5..7.8.44...61..5......2....2..9....9.6.....3....7..8\n"},
        {"6x6 easy", "....3..5...4.6....2.4.....14.....2.6\n"},
        {"4", "4...3..11..3....\n"},
    };
    for (size_t i = 0; i < COUNT_OF(posed); i++) {
        struct text question = {0}, written = {0};
        struct rng rng = rng_stream(2026, 0);
        struct error error;
        assert_true(sudoku_solve_task.pose(posed[i][0], &rng, &question, &error));
        sudoku_solve_task.write(question.bytes, &written);
        assert_string_equal(written.bytes, posed[i][1]);
        text_free(&question);
        text_free(&written);
    }
}

TEST(the_reader_survives_random_input) {
    static const char *const pieces[] = {"\n",
                                         "\n",
                                         "\n\n",
                                         "53..7....\n",
                                         "---------\n",
                                         ",,,,,,,,\n",
                                         "1.3..4.2.1.34.2.\n",
                                         "Grid",
                                         "12 ",
                                         ",",
                                         "\t",
                                         "|",
                                         "0",
                                         "G",
                                         "\xE2\x94\x82",
                                         "\xE2",
                                         "#",
                                         "?",
                                         "1..4\n",
                                         "[",
                                         "]",
                                         "\"",
                                         "+5",
                                         ":",
                                         "159 ",
                                         "null",
                                         "[State]\n",
                                         "....5....A...G..\n",
                                         "...........................",
                                         "\r"};
    struct rng rng = {8};
    for (int round = 0; round < 2000; round++) {
        struct text text = {0};
        for (int length = rng_below(&rng, 12); length >= 0; length--) {
            const char *piece = pieces[rng_below(&rng, COUNT_OF(pieces))];
            for (int copies = 1 + rng_below(&rng, 1 + rng_below(&rng, 40)); copies > 0; copies--)
                text_add(&text, piece);
        }
        struct sudoku_input input = {reader_from_bytes("jumble", text.bytes, text.length)};
        struct sudoku grid;
        struct error error;
        size_t entries = 0;
        for (enum read_status status; (status = sudoku_read(&input, &grid, &error)) != READ_END;) {
            assert_true(++entries <= text.length);
            assert_true(status == READ_OK ? sudoku_is_side(grid.side)
                                          : strncmp(error.cause, "jumble:", 7) == 0);
            for (int cell = 0; status == READ_OK && cell < sudoku_cell_count(&grid); cell++)
                assert_true(grid.cells[cell] <= grid.side);
        }
        reader_close(input.reader);
        text_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_of_small_grids_match_brute_force),
        cmocka_unit_test(the_solvers_agree_on_big_grids),
        cmocka_unit_test(cdcl_counts_a_long_search_exactly),
        cmocka_unit_test(a_lone_puzzle_gets_the_answer_that_it_gets_in_a_file),
        cmocka_unit_test(counting_by_bands_agrees_with_visiting_every_solution),
        cmocka_unit_test(avx2_portable_and_scalar_solvers_agree),
        cmocka_unit_test(banning_a_digit_shows_whether_a_given_is_redundant),
        cmocka_unit_test(any_single_mistake_is_named),
        cmocka_unit_test(the_actions_of_backtracking_lead_to_its_solution),
        cmocka_unit_test(the_task_poses_what_it_reads_and_refuses_what_has_no_answer),
        cmocka_unit_test(the_task_poses_the_puzzles_of_release_1_0_0),
        cmocka_unit_test(the_reader_survives_random_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
