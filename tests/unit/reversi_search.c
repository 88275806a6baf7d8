/* The Reversi searches, against plain minimax. */
#include "unit.h"

#include <stdlib.h>

#include "base/machine.h"
#include "base/memory.h"
#include "games/reversi/reversi.h"
#include "games/reversi/search/root.h"
#include "games/reversi/state.h"

static int brute_force(struct board board, int alpha, int beta) {
    uint64_t moves = board_moves(board);
    if (!moves)
        return board_moves(board_passed(board)) ? -brute_force(board_passed(board), -beta, -alpha)
                                                : board_final_lead(board);
    for (; moves && alpha < beta; moves &= moves - 1) {
        const int value = -brute_force(board_play(board, first_square(moves)), -beta, -alpha);
        alpha = MAX(alpha, value);
    }
    return alpha;
}

/* A game that is not over, after random play. */
static struct reversi random_position(struct rng *rng, int empties) {
    struct reversi position = {0};
    while (position.turn == TURN_OVER || count_squares(board_empties(position.board)) > empties) {
        if (position.turn == TURN_OVER)
            position = reversi_position(OPENING_BOARD, BLACK);
        reversi_play(&position, position.legal ? random_square(position.legal, rng) : PASS);
    }
    return position;
}

/* Discs strewn at random, mostly of one colour: passes, wipe-outs and stable discs abound. */
static struct board lopsided_board(struct rng *rng, int empties) {
    uint64_t filled = UINT64_MAX, few = rng_next(rng);
    for (int i = 0; i < empties; i++)
        filled ^= square_bit(random_square(filled, rng));
    for (uint32_t thinned = rng_below(rng, 4); thinned > 0; thinned--)
        few &= rng_next(rng);
    const struct board board = {filled & few, filled & ~few};
    return rng_below(rng, 2) ? board : board_passed(board);
}

static struct search_result solve(struct reversi_table *table, struct board board, int threads) {
    return reversi_think(table, board, &(struct search_options){.threads = threads},
                         &(struct effort){0})
        .result;
}

TEST(proofs_agree_with_brute_force) {
    struct reversi_table *table =
        reversi_table_open(1 << 12); /* so small that entries are often replaced */
    struct rng rng = {1};
    for (int i = 0; i < 1200; i++) {
        const int empties = 1 + i / 2 % (i < 120 ? 13 : 10);
        const struct board board =
            i % 2 ? random_position(&rng, empties).board : lopsided_board(&rng, empties);
        const struct reversi position = reversi_position(board, BLACK);
        if (position.turn == TURN_OVER)
            continue;
        const struct search_result result = solve(table, board, 1);
        const int value = result.value;
        assert_true(result.proven && reversi_game.is_legal(&position, result.move));
        assert_int_equal(brute_force(board, value - 1, value + 1), value);
        assert_int_equal(brute_force(board_play(board, result.move), -value - 1, 1 - value),
                         -value);
    }
    free(table);
}

TEST(a_proof_depends_on_neither_threads_nor_table) {
    struct reversi_table *large = reversi_table_open(1 << 22), *small = reversi_table_open(1 << 16);
    struct rng rng = {2};
    for (int i = 0; i < 6; i++) {
        const struct board board = random_position(&rng, 18).board;
        const struct search_result alone = solve(large, board, 1),
                                   together = solve(small, board, 3);
        assert_true(together.proven);
        assert_int_equal(together.value, alone.value);
        assert_int_equal(together.move, alone.move);
    }
    free(large);
    free(small);
}

TEST(a_reset_forgets_even_when_epochs_wrap) {
    struct reversi_table *table = reversi_table_open(64);
    reversi_table_reset(table, 1);
    reversi_table_store(table, OPENING_BOARD, 8, 0, 2, 19);
    assert_int_equal(table_find(table, OPENING_BOARD).lower, 2);
    for (int i = 0; i <= UINT16_MAX + 1; i++) {
        reversi_table_reset(table, 1);
        assert_int_equal(table_find(table, OPENING_BOARD).draft, 0);
    }
    free(table);
}

static bool never(struct searcher *searcher) {
    (void)searcher;
    return false;
}

/* Far enough from the end for the table, the ordering and the bounds of midgame.h to take part. */
TEST(deep_proofs_agree_with_brute_force) {
    struct reversi_table *table = reversi_table_open(1 << 16);
    struct rng rng = {6};
    for (int i = 0; i < 12; i++) {
        const struct board board = random_position(&rng, 13 + i % 3).board;
        const int value = solve(table, board, 1).value;
        assert_int_equal(brute_force(board, value - 1, value + 1), value);
    }
    free(table);
}

/* Tries every move, and takes only the evaluation from the engine. */
static int minimax(struct searcher *searcher, struct board board, int depth) {
    uint64_t moves = board_moves(board);
    if (depth == 0 || !(moves | board_moves(board_passed(board))))
        return reversi_portable_engine.glance(searcher, board, 0, 0, 0);
    int best = moves ? -SQUARES * DISC : -minimax(searcher, board_passed(board), depth);
    for (; moves; moves &= moves - 1) {
        const int value = -minimax(searcher, board_play(board, first_square(moves)), depth - 1);
        best = MAX(best, value);
    }
    return best;
}

/* A value halfway between two discs is rounded up by the side that meets it, so either will do. */
TEST(shallow_estimates_agree_with_minimax) {
    struct reversi_table *table = reversi_table_open(1 << 16);
    struct searcher searcher = {reversi_prepare_patterns()};
    struct rng rng = {7};
    for (int empties = 5; empties < 60; empties++) {
        const struct board board = random_position(&rng, empties).board;
        const struct search_options search = {.depth = 1 + empties % 4};
        const struct search_result result =
            reversi_think(table, board, &search, &(struct effort){0}).result;
        assert_false(result.proven);
        assert_in_range(abs(result.value * DISC - minimax(&searcher, board, search.depth)), 0,
                        DISC / 2);
    }
    free(table);
}

TEST(both_engines_search_the_same_tree) {
    if (!machine_has_avx2())
        skip();
    const struct engine *engines[] = {&reversi_portable_engine, reversi_fastest_engine()};
    assert_ptr_not_equal(engines[0]->search, engines[1]->search);
    struct reversi_table *table = reversi_table_open(1 << 18);
    struct rng rng = {3};
    for (int empties = 3; empties < 60; empties++) {
        const struct reversi position = random_position(&rng, empties);
        int values[2];
        uint64_t nodes[2];
        for (int i = 0; i < 2; i++) {
            struct searcher searcher = {reversi_prepare_patterns(), table,
                                        .caution = empties % CAUTIONS, .must_stop = never};
            reversi_table_reset(table, SIZE_MAX);
            values[i] =
                engines[i]->search(&searcher, position.board, empties < 16 ? empties : 7, 0);
            nodes[i] = searcher.nodes;
            assert_int_equal(engines[i]->perft(position.board, 4),
                             search_perft(&reversi_game, &position, 4));
        }
        assert_int_equal(values[0], values[1]);
        assert_int_equal(nodes[0], nodes[1]);
    }
    free(table);
}

/* Counting discs is the guess to beat. */
TEST(the_weights_foresee_the_result) {
    struct reversi_table *table = reversi_table_open(1 << 18);
    struct searcher searcher = {reversi_prepare_patterns()};
    struct rng rng = {4};
    int error = 0, error_of_counting = 0;
    for (int i = 0; i < 200; i++) {
        const struct board board = random_position(&rng, 12).board;
        const int value = solve(table, board, 1).value;
        error += abs(value - in_discs(reversi_portable_engine.glance(&searcher, board, 0, 0, 0)));
        error_of_counting += abs(value - count_squares(board.own) + count_squares(board.other));
    }
    assert_in_range(error, 0, error_of_counting / 2);
    free(table);
}

TEST(every_level_has_a_move_when_told_to_stop) {
    const atomic_bool stop = true;
    struct rng rng = {5};
    for (const struct strategy *level = reversi_strategies; level->name; level++)
        for (int empties = 1; empties < 60; empties += 3) {
            const struct reversi position = random_position(&rng, empties);
            struct search_context context = {&rng, {machine_seconds() + 1e6, &stop}};
            assert_true(reversi_game.is_legal(&position,
                                              level->choose(&reversi_game, &position, &context)));
            free(context.memory);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(proofs_agree_with_brute_force),
        cmocka_unit_test(a_proof_depends_on_neither_threads_nor_table),
        cmocka_unit_test(a_reset_forgets_even_when_epochs_wrap),
        cmocka_unit_test(deep_proofs_agree_with_brute_force),
        cmocka_unit_test(shallow_estimates_agree_with_minimax),
        cmocka_unit_test(both_engines_search_the_same_tree),
        cmocka_unit_test(the_weights_foresee_the_result),
        cmocka_unit_test(every_level_has_a_move_when_told_to_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
