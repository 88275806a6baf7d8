#include "unit.h"

#include <stdlib.h>

#include "core/referee.h"
#include "games/mancala/search/search.h"

/* Plain alpha-beta to the end of the game, as the solver's oracle. */
static int alpha_beta(const struct mancala *board, int player, int alpha, int beta) {
    const int turn = mancala_game.turn(board);
    if (turn == TURN_OVER)
        return game_lead(&mancala_game, board, player);
    int moves[MANCALA_PITS_MAX];
    for (int i = 0, count = mancala_game.moves(board, moves); i < count && alpha < beta; i++) {
        struct mancala child = *board;
        mancala_game.play(&child, moves[i]);
        const int value = alpha_beta(&child, player, alpha, beta);
        if (turn == player && value > alpha)
            alpha = value;
        if (turn != player && value < beta)
            beta = value;
    }
    return turn == player ? alpha : beta;
}

static int final_lead(const struct mancala *board, int player) {
    return alpha_beta(board, player, -1000, 1000);
}

static struct mancala random_board(struct rng *rng, int most_pits, int most_pebbles) {
    struct mancala board;
    do {
        board = (struct mancala){.stores = {rng_below(rng, 9), rng_below(rng, 9)},
                                 .pit_count = 1 + rng_below(rng, most_pits),
                                 .side = rng_below(rng, 2),
                                 .capture = rng_below(rng, 2)};
        for (int pebbles = 2 + (int)rng_below(rng, most_pebbles - 1); pebbles > 0; pebbles--)
            board.pits[rng_below(rng, 2)][rng_below(rng, board.pit_count)]++;
    } while (mancala_game.turn(&board) == TURN_OVER);
    return board;
}

/* One small table serves all the boards, so entries are replaced and rules are mixed in it. */
static void compare_with_brute_force(int boards, int most_pits, int most_pebbles) {
    struct rng rng = rng_stream(most_pits, 0);
    void *tables = mancala_solver.open(1 << 14);
    for (int i = 0; i < boards; i++) {
        struct mancala board = random_board(&rng, most_pits, most_pebbles);
        const int player = board.side + 1;
        const struct search_result result =
            mancala_solver.solve(tables, &board, &(struct search_options){0});
        assert_true(result.proven);
        assert_int_equal(result.value, final_lead(&board, player));
        assert_true(mancala_game.is_legal(&board, result.move));
        mancala_game.play(&board, result.move);
        assert_int_equal(result.value, final_lead(&board, player));
    }
    mancala_solver.close(tables);
}

TEST(endgame_database_agrees_with_brute_force) {
    static const int pebbles_by_pits[] = {0, 40, 24, 14, 11, 9, 8, 7, 7};
    struct rng rng = rng_stream(8, 0);
    struct mancala_tables *tables = mancala_tables_new(1 << 20);
    const struct deadline never = {0};
    for (int rules = 2; rules < 2 * MANCALA_PITS_MAX + 2; rules++) {
        const int pit_count = rules / 2, pebbles = pebbles_by_pits[pit_count];
        struct mancala board = {.pits = {{pebbles}}, .pit_count = pit_count, .capture = rules % 2};
        mancala_search_begin(tables, &board, &never);
        while (tables->endgame.pebbles < pebbles)
            endgame_grow(&tables->endgame, &tables->sowings, &never, 1 + rules % 3);
        for (int i = 0; i < 100; i++) {
            board = (struct mancala){.pit_count = pit_count, .capture = rules % 2};
            for (int placed = 0; placed < pebbles; placed++)
                board.pits[placed < 2 ? placed : (int)rng_below(&rng, 2)]
                          [rng_below(&rng, pit_count)]++;
            const int collected = *endgame_entry(&tables->endgame, packed_from_board(&board));
            assert_int_equal(2 * collected - pebbles, final_lead(&board, 1));
        }
    }
    free(tables);
}

TEST(solver_agrees_with_brute_force) {
    compare_with_brute_force(1500, MANCALA_PITS_MAX, 9);
    compare_with_brute_force(300, 4, 16);
    compare_with_brute_force(200, 2, 70); /* many laps, and pits too full for the short key */
}

TEST(expert_achieves_the_value_of_a_won_position) {
    struct rng rng = rng_stream(7, 0);
    struct error error;
    struct player_factory *expert = builtin_open(&mancala_game, "expert", &error);
    struct player_factory *rival = builtin_open(&mancala_game, "minimax:64", &error);
    const struct rules rules = rules_default(mancala_game.settings);
    struct record record = {0};
    for (int won = 0; won < 10;) {
        const struct mancala board = random_board(&rng, 5, 12);
        const int value = final_lead(&board, 1);
        if (value < 0)
            continue;
        struct referee referee;
        record_begin(&record, &mancala_game, &rules, &board, won++);
        referee_begin(&referee, &record, &(struct match_setup){{expert, rival}});
        assert_int_equal(referee_run(&referee, NO_MOVE_LIMIT), END_NORMAL);
        assert_int_equal(game_lead(&mancala_game, record.state, 1), value);
        referee_end(&referee);
    }
    record_free(&record);
    player_factory_free(expert);
    player_factory_free(rival);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(endgame_database_agrees_with_brute_force),
        cmocka_unit_test(solver_agrees_with_brute_force),
        cmocka_unit_test(expert_achieves_the_value_of_a_won_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
