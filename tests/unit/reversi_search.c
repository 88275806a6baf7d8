/* The Reversi searches, against plain minimax. */
#include "unit.h"

#include <stdlib.h>

#include "base/machine.h"
#include "base/memory.h"
#include "games/reversi/reversi.h"
#include "games/reversi/search/lines.h"
#include "games/reversi/search/search.h"
#include "games/reversi/search/stability.h"

static int brute_force(struct bitboard board, int alpha, int beta) {
    uint64_t moves = bitboard_moves(board);
    if (!moves)
        return bitboard_moves(bitboard_pass(board))
                   ? -brute_force(bitboard_pass(board), -beta, -alpha)
                   : bitboard_final_lead(board);
    for (; moves && alpha < beta; moves &= moves - 1) {
        const int value = -brute_force(bitboard_play(board, first_square(moves)), -beta, -alpha);
        alpha = MAX(alpha, value);
    }
    return alpha;
}

/* A game that is not over, after random play. */
static struct reversi random_position(struct rng *rng, int empties) {
    struct reversi position = {0};
    while (position.turn == TURN_OVER ||
           count_squares(bitboard_empties(position.board)) > empties) {
        if (position.turn == TURN_OVER)
            position = reversi_position(REVERSI_SIDE, BITBOARD_OPENING, REVERSI_BLACK);
        reversi_play(&position, position.legal ? random_square(position.legal, rng) : REVERSI_PASS);
    }
    return position;
}

/* Random discs, mostly of one colour, so that passes, wipe-outs and stable discs are common. */
static struct bitboard lopsided_board(struct rng *rng, int empties) {
    uint64_t filled = UINT64_MAX, few = rng_next(rng);
    for (int i = 0; i < empties; i++)
        filled ^= square_bit(random_square(filled, rng));
    for (uint32_t thinned = rng_below(rng, 4); thinned > 0; thinned--)
        few &= rng_next(rng);
    const struct bitboard board = {filled & few, filled & ~few};
    return rng_below(rng, 2) ? board : bitboard_pass(board);
}

static struct search_result solve(struct reversi_table *table, struct bitboard board, int threads) {
    return reversi_search(table, board, &(struct search_options){.threads = threads},
                          &(struct reversi_limits){0})
        .best;
}

TEST(proofs_agree_with_brute_force) {
    struct reversi_table *table =
        reversi_table_new(1 << 12); /* so small that entries are often replaced */
    struct rng rng = {1};
    for (int i = 0; i < 1200; i++) {
        const int empties = 1 + i / 2 % (i < 120 ? 13 : 10);
        const struct bitboard board =
            i % 2 ? random_position(&rng, empties).board : lopsided_board(&rng, empties);
        const struct reversi position = reversi_position(REVERSI_SIDE, board, REVERSI_BLACK);
        if (position.turn == TURN_OVER)
            continue;
        const struct search_result result = solve(table, board, 1);
        const int value = result.value;
        assert_true(result.proven && reversi_game.is_legal(&position, result.move));
        assert_int_equal(brute_force(board, value - 1, value + 1), value);
        assert_int_equal(brute_force(bitboard_play(board, result.move), -value - 1, 1 - value),
                         -value);
    }
    free(table);
}

TEST(a_proof_depends_on_neither_threads_nor_table) {
    struct reversi_table *large = reversi_table_new(1 << 22), *small = reversi_table_new(1 << 16);
    struct rng rng = {2};
    for (int i = 0; i < 6; i++) {
        const struct bitboard board = random_position(&rng, 18).board;
        const struct search_result alone = solve(large, board, 1),
                                   together = solve(small, board, 3);
        assert_true(together.proven);
        assert_int_equal(together.value, alone.value);
        assert_int_equal(together.move, alone.move);
    }
    free(large);
    free(small);
}

TEST(a_reset_empties_the_table_even_when_generations_wrap) {
    struct reversi_table *table = reversi_table_new(64);
    reversi_table_reset(table, 1);
    reversi_table_store(table, BITBOARD_OPENING, reversi_entry_of(2, 0, 1, 19, 8));
    assert_int_equal(reversi_table_probe(table, BITBOARD_OPENING).lower, 2);
    for (int i = 0; i <= 2 * UINT8_MAX; i++) {
        reversi_table_reset(table, 1);
        assert_int_equal(reversi_table_probe(table, BITBOARD_OPENING).draft, 0);
    }
    free(table);
}

/* Far enough from the end for the table, the ordering and the bounds of the midgame to take part.
 */
TEST(deep_proofs_agree_with_brute_force) {
    struct reversi_table *table = reversi_table_new(1 << 16);
    struct rng rng = {6};
    for (int i = 0; i < 12; i++) {
        const struct bitboard board = random_position(&rng, 13 + i % 3).board;
        const int value = solve(table, board, 1).value;
        assert_int_equal(brute_force(board, value - 1, value + 1), value);
    }
    free(table);
}

/* Tries every move, and takes only the evaluation from the kernel. */
static int minimax(struct reversi_searcher *searcher, struct bitboard board, int depth) {
    uint64_t moves = bitboard_moves(board);
    if (depth == 0 || !(moves | bitboard_moves(bitboard_pass(board))))
        return reversi_portable_kernel.shallow_search(searcher, board, 0, 0, 0);
    int best =
        moves ? -REVERSI_SQUARES * EVAL_DISC : -minimax(searcher, bitboard_pass(board), depth);
    for (; moves; moves &= moves - 1) {
        const int value = -minimax(searcher, bitboard_play(board, first_square(moves)), depth - 1);
        best = MAX(best, value);
    }
    return best;
}

TEST(shallow_estimates_agree_with_minimax) {
    struct reversi_table *table = reversi_table_new(1 << 16);
    struct reversi_searcher searcher = {eval_init()};
    struct rng rng = {7};
    for (int empties = 5; empties < 60; empties++) {
        const struct bitboard board = random_position(&rng, empties).board;
        const struct search_options search = {.depth = 1 + empties % 4};
        const struct search_result result =
            reversi_search(table, board, &search, &(struct reversi_limits){0}).best;
        assert_false(result.proven);
        assert_int_equal(result.value, eval_to_discs(minimax(&searcher, board, search.depth)));
    }
    free(table);
}

TEST(both_kernels_search_the_same_tree) {
    if (!machine_has_avx2())
        skip();
    const struct reversi_kernel *kernels[] = {&reversi_portable_kernel, reversi_fastest_kernel()};
    assert_ptr_not_equal(kernels[0]->search, kernels[1]->search);
    struct reversi_table *table = reversi_table_new(1 << 18);
    struct rng rng = {3};
    for (int empties = 3; empties < 60; empties++) {
        const struct reversi position = random_position(&rng, empties);
        int values[2];
        uint64_t nodes[2];
        for (int i = 0; i < 2; i++) {
            struct reversi_searcher searcher = {.weights = eval_init(),
                                                .network = empties % 2 ? network_builtin() : NULL,
                                                .table = table,
                                                .selectivity = empties % SELECTIVITY_LEVELS};
            reversi_table_reset(table, SIZE_MAX);
            values[i] = kernels[i]->search(&searcher, position.board, empties < 16 ? empties : 7, 0,
                                           empties % 3 ? 1 : 40);
            nodes[i] = searcher.nodes;
            assert_int_equal(kernels[i]->perft(position.board, 4),
                             search_perft(&reversi_game, &position, 4));
        }
        assert_int_equal(values[0], values[1]);
        assert_int_equal(nodes[0], nodes[1]);
    }
    free(table);
}

TEST(the_vector_network_equals_the_portable_one) {
    if (!machine_has_avx2())
        skip();
    struct reversi_searcher searcher = {.weights = eval_init(), .network = network_builtin()};
    struct rng rng = {11};
    for (int i = 0; i < 20000; i++) {
        const struct bitboard board =
            i % 2 ? lopsided_board(&rng, 1 + i % 59) : random_position(&rng, 1 + i % 59).board;
        assert_int_equal(reversi_fastest_kernel()->shallow_search(&searcher, board, 0, 0, 0),
                         reversi_portable_kernel.shallow_search(&searcher, board, 0, 0, 0));
    }
}

static int estimate(const struct network *network, struct bitboard board) {
    struct reversi_searcher searcher = {.weights = eval_init(), .network = network};
    return eval_to_discs(reversi_portable_kernel.shallow_search(&searcher, board, 0, 0, 0));
}

/* Counting discs is the baseline for the weights, and they are the baseline for the network. */
TEST(the_evaluations_predict_the_result) {
    struct reversi_table *table = reversi_table_new(1 << 18);
    struct rng rng = {4};
    int of_counting = 0, of_weights = 0, of_network = 0;
    for (int i = 0; i < 200; i++) {
        const struct bitboard board = random_position(&rng, 12).board;
        const int value = solve(table, board, 1).value;
        of_counting += abs(value - count_squares(board.own) + count_squares(board.other));
        of_weights += abs(value - estimate(NULL, board));
        of_network += abs(value - estimate(network_builtin(), board));
    }
    assert_in_range(of_weights, 0, of_counting / 2);
    assert_in_range(of_network, 0, of_weights - 1);
    free(table);
}

TEST(every_level_has_a_move_when_told_to_stop) {
    const atomic_bool stop = true;
    struct rng rng = {5};
    for (const struct strategy *level = reversi_strategies; level->name; level++)
        for (int empties = 1; empties < 60; empties += 3) {
            const struct reversi position = random_position(&rng, empties);
            struct search_context context = {
                &rng, {machine_seconds() + 1e6, &stop}, .level = level->level};
            assert_true(reversi_game.is_legal(&position,
                                              level->choose(&reversi_game, &position, &context)));
            free(context.memory);
        }
}

TEST(the_last_move_flips_as_many_discs_as_any_other_would) {
    struct rng rng = {8};
    for (int i = 0; i < 20000; i++) {
        const struct bitboard board = lopsided_board(&rng, 1);
        const int square = first_square(bitboard_empties(board));
        const int flips = count_squares(bitboard_flips(board, square));
        assert_int_equal(count_last_flips(board.own, square), flips);
        assert_int_equal(count_last_flips(~board.other, square), flips);
    }
}

TEST(stable_discs_are_never_flipped) {
    struct rng rng = {9};
    int found = 0;
    for (int i = 0; i < 2000; i++) {
        struct reversi position =
            reversi_position(REVERSI_SIDE, lopsided_board(&rng, 1 + i % 16), REVERSI_BLACK);
        const uint64_t stable = stable_discs(position.board.own, bitboard_empties(position.board));
        found += count_squares(stable);
        while (position.turn != TURN_OVER) {
            reversi_play(&position,
                         position.legal ? random_square(position.legal, &rng) : REVERSI_PASS);
            const struct bitboard board = position.board;
            assert_false(stable & (position.mover == REVERSI_BLACK ? board.other : board.own));
        }
    }
    assert_true(found > 2000);
}

/* The table then holds estimates and selective results, from this game and from others. */
TEST(a_kept_table_changes_no_proof) {
    struct reversi_table *kept = reversi_table_new(1 << 16), *fresh = reversi_table_new(1 << 18);
    const struct reversi_limits limits = {
        .nodes = 40000, .solve_empties = 14, .keeps_table = true, .uses_network = true};
    struct rng rng = {10};
    for (int game = 0; game < 10; game++)
        for (struct reversi position = random_position(&rng, 24); position.turn != TURN_OVER;) {
            const struct search_result result =
                reversi_search(kept, position.board, &(struct search_options){0}, &limits).best;
            const int empties = count_squares(bitboard_empties(position.board));
            assert_true(empties < 22 || !result.proven || abs(result.value) == REVERSI_SQUARES);
            assert_true(empties > limits.solve_empties || result.proven);
            if (result.proven)
                assert_int_equal(result.value, solve(fresh, position.board, 1).value);
            reversi_play(&position, result.move);
        }
    free(kept);
    free(fresh);
}

int main(void) {
    reversi_lines_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(proofs_agree_with_brute_force),
        cmocka_unit_test(a_proof_depends_on_neither_threads_nor_table),
        cmocka_unit_test(a_reset_empties_the_table_even_when_generations_wrap),
        cmocka_unit_test(deep_proofs_agree_with_brute_force),
        cmocka_unit_test(shallow_estimates_agree_with_minimax),
        cmocka_unit_test(both_kernels_search_the_same_tree),
        cmocka_unit_test(the_vector_network_equals_the_portable_one),
        cmocka_unit_test(the_evaluations_predict_the_result),
        cmocka_unit_test(the_last_move_flips_as_many_discs_as_any_other_would),
        cmocka_unit_test(stable_discs_are_never_flipped),
        cmocka_unit_test(a_kept_table_changes_no_proof),
        cmocka_unit_test(every_level_has_a_move_when_told_to_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
