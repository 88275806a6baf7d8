/* The solver and its theory, against plain searches that know only the rules. */
#include "unit.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "games/dots/search/search.h"

enum { LINES_MAX = 13, UNKNOWN = INT8_MIN };

/* Every way to draw the last lines of a board, indexed by the set of lines drawn. */
struct brute {
    int lines[DOTS_LINES_MAX], count;
    int8_t values[1 << LINES_MAX];
};

static void brute_begin(struct brute *brute, const struct dots *board) {
    brute->count = dots_moves(board, brute->lines);
    memset(brute->values, UNKNOWN, sizeof brute->values);
}

static int brute_value(struct brute *brute, const struct dots *board, int drawn);

static int brute_move_value(struct brute *brute, const struct dots *board, int drawn, int index) {
    struct dots next = *board;
    dots_play(&next, brute->lines[index]);
    const int boxes = dots_boxes_left(board) - dots_boxes_left(&next);
    const int rest = brute_value(brute, &next, drawn | 1 << index);
    return boxes ? boxes + rest : -rest;
}

static int brute_value(struct brute *brute, const struct dots *board, int drawn) {
    if (dots_boxes_left(board) == 0)
        return 0;
    if (brute->values[drawn] == UNKNOWN)
        for (int i = 0; i < brute->count; i++)
            if (!(drawn >> i & 1)) {
                const int value = brute_move_value(brute, board, drawn, i);
                brute->values[drawn] = (int8_t)MAX(value, brute->values[drawn]);
            }
    return brute->values[drawn];
}

/* Nimstring as first stated: whoever draws the last line, and so cannot move again, loses. */
static bool brute_wins_nimstring(struct brute *brute, const struct dots *board, int drawn) {
    if (brute->values[drawn] == UNKNOWN) {
        bool wins = false;
        for (int i = 0; i < brute->count && !wins; i++) {
            if (drawn >> i & 1)
                continue;
            struct dots next = *board;
            dots_play(&next, brute->lines[i]);
            wins =
                brute_wins_nimstring(brute, &next, drawn | 1 << i) == (next.mover == board->mover);
        }
        brute->values[drawn] = wins ? 1 : 0;
    }
    return brute->values[drawn];
}

static int brute_index(const struct brute *brute, int move) {
    int index = 0;
    while (index < brute->count && brute->lines[index] != move)
        index++;
    assert_true(index < brute->count);
    return index;
}

static void draw_clumped_line(struct dots *board, struct rng *rng, int centre) {
    int lines[DOTS_LINES_MAX], best = 0, farthest = -1;
    for (int i = 0, count = dots_moves(board, lines); i < count; i++) {
        const int distance = abs(lines[i] % DOTS_STRIDE - centre) +
                             abs(lines[i] / DOTS_STRIDE - centre) + (int)rng_below(rng, 4);
        if (distance > farthest)
            best = lines[i], farthest = distance;
    }
    dots_play(board, best);
}

/* Careless play leaves boxes on offer, careful play chains, and a clump of lines joints and loops.
 */
static struct dots random_position(struct rng *rng, int lines_left) {
    struct dots board;
    const int style = (int)rng_below(rng, 3), centre = 2 + (int)rng_below(rng, 3);
    dots_clear(&board, 3 + (int)rng_below(rng, 3), 2 + (int)rng_below(rng, 4));
    for (int left = board.width * board.height / 2; left > lines_left; left--) {
        struct search_context context = {rng};
        if (style == 0)
            dots_play(&board, choose_random(&dots_game, &board, &context));
        else if (style == 1)
            dots_play(&board, dots_strategies[0].choose(&dots_game, &board, &context));
        else
            draw_clumped_line(&board, rng, centre);
    }
    return board;
}

static int positions_to_try(void) {
    const char *wanted = getenv("DOTS_POSITIONS");
    return wanted ? (int)strtol(wanted, NULL, 10) : 3000;
}

TEST(values_and_best_moves_agree_with_brute_force) {
    static struct brute brute;
    struct rng rng = {1};
    void *tables = dots_solver.open(1 << 20), *tiny = dots_solver.open(256);
    for (int i = 0; i < positions_to_try(); i++) {
        const struct dots board = random_position(&rng, LINES_MAX - i % 6);
        brute_begin(&brute, &board);
        const int value = brute_value(&brute, &board, 0);
        const struct search_result result =
            dots_solver.solve(tables, &board, &(struct search_options){0});
        assert_true(result.proven);
        assert_int_equal(result.value, dots_lead(&board) + value);
        assert_int_equal(brute_move_value(&brute, &board, 0, brute_index(&brute, result.move)),
                         value);

        const struct search_result again =
            dots_solver.solve(tiny, &board, &(struct search_options){0});
        assert_int_equal(again.value, result.value);
        assert_int_equal(again.move, result.move);

        const struct search_result shallow =
            dots_solver.solve(tiny, &board, &(struct search_options){.depth = 1 + i % 5});
        assert_true(dots_game.is_legal(&board, shallow.move));
        assert_true(!shallow.proven || shallow.value == result.value);
    }
    dots_solver.close(tables);
    dots_solver.close(tiny);
}

TEST(nim_sums_say_who_wins_nimstring) {
    static struct brute brute;
    struct rng rng = {2};
    struct dots_search *search = dots_search_new(1 << 20, 64);
    int outcomes[2] = {0};
    for (int i = 0; i < positions_to_try(); i++) {
        struct dots_graph graph;
        struct nimstring_values nimstring;
        const struct dots board = random_position(&rng, LINES_MAX - i % 3);
        if (graph_from_board(&board, search->stack, &graph).take != NO_MOVE)
            continue;
        dots_allow_nodes(search, UINT64_MAX);
        assert_true(nimstring_solve(search, &graph, LINES_MAX, &nimstring));
        brute_begin(&brute, &board);
        assert_int_equal(nimstring.sum != 0, brute_wins_nimstring(&brute, &board, 0));
        outcomes[nimstring.sum != 0]++;
    }
    assert_true(outcomes[0] > 50 && outcomes[1] > 50);
    free(search);
}

/* Every endgame of up to five of each long part and two of each short one, each worked out from
 * those with a part fewer. */
TEST(the_closed_form_gives_the_value_of_chains_and_loops) {
    static const struct dots_offer parts[] = {{1, 0}, {2, 0}, {3, 2}, {4, 2},
                                              {7, 2}, {4, 4}, {6, 4}, {8, 4}};
    static const int limits[] = {3, 3, 6, 6, 6, 6, 6, 6};
    enum { ENDGAMES = 3 * 3 * 6 * 6 * 6 * 6 * 6 * 6 };
    static int values[ENDGAMES];
    for (int endgame = 1; endgame < ENDGAMES; endgame++) {
        struct dots_chain chains[6 * COUNT_OF(parts)];
        struct dots_graph graph = {chains};
        int best = INT_MIN;
        for (int kind = 0, unit = 1; unit < ENDGAMES; unit *= limits[kind++])
            for (int left = endgame / unit % limits[kind]; left > 0; left--) {
                const int end = parts[kind].handout == 4 ? GRAPH_NO_END : GRAPH_GROUND;
                chains[graph.count++] = chain_between(end, end, parts[kind].coins, 0);
                graph.coins += parts[kind].coins;
                best = MAX(best, -offer_value(parts[kind], values[endgame - unit]));
            }
        const struct chain_counts counts = count_chains(&graph);
        assert_int_equal(chains_value(&counts, graph.coins), best);
        values[endgame] = best;
    }
}

/* Every cut at every turn, with no table, bound or formula. */
static int minimax_value(const struct dots_graph *graph) {
    int best = graph->count ? INT_MIN : 0;
    for (int i = 0; i < graph->count; i++) {
        struct dots_graph rest = graph_push_copy(graph);
        const struct dots_offer offer = graph_cut(&rest, i);
        const int value = -offer_value(offer, minimax_value(&rest));
        best = MAX(best, value);
    }
    return best;
}

/* Joints connected at random, mostly by long chains, so that there are loops to free.
 * The lengths are those that a board allows: a cycle has an even number of coins, and 4 or more. */
static struct dots_graph random_graph(struct rng *rng, struct dots_chain *stack) {
    int ends[4 * 4 + 4], count = 0;
    struct dots_graph graph = {stack, 0, 2 + (int)rng_below(rng, 3)};
    for (int joint = GRAPH_FIRST_JOINT; joint < GRAPH_FIRST_JOINT + graph.coins; joint++)
        for (int strings = rng_below(rng, 4) ? 3 : 4; strings > 0; strings--)
            ends[count++] = joint;
    for (int grounded = count % 2 + 2 * (int)rng_below(rng, 2); grounded > 0; grounded--)
        ends[count++] = GRAPH_GROUND;
    rng_shuffle(rng, ends, count, sizeof *ends);
    for (int i = 0; i < count; i += 2) {
        const bool is_short = ends[i] != ends[i + 1] && i == 0;
        const int coins = (is_short ? 1 : 3 + 2 * (int)rng_below(rng, 3)) +
                          (ends[i] == GRAPH_GROUND ? (int)rng_below(rng, 2) : 0);
        stack[graph.count++] = chain_between(ends[i], ends[i + 1], coins, 0);
        graph.coins += coins;
    }
    return graph;
}

TEST(bounds_and_shortcuts_keep_the_value_of_endgames_with_joints) {
    struct rng rng = {3};
    struct dots_search *search = dots_search_new(1 << 20, 64);
    for (int i = 0; i < positions_to_try(); i++) {
        const struct dots_graph graph = random_graph(&rng, search->stack);
        dots_allow_nodes(search, UINT64_MAX);
        assert_int_equal(dots_mtdf(search, &graph, 0, DOTS_FULL_DEPTH).lower,
                         minimax_value(&graph));
    }
    free(search);
}

/* A position of a game between beginners, with this many lines undrawn. */
static struct dots careful_position(struct rng *rng, int columns, int rows, int lines_left) {
    struct dots board;
    dots_clear(&board, columns, rows);
    for (int left = board.width * board.height / 2; left > lines_left; left--)
        dots_play(&board,
                  dots_strategies[0].choose(&dots_game, &board, &(struct search_context){rng}));
    return board;
}

/* How many lines leave the player to move with a lead. */
static int count_winning_lines(struct brute *brute, const struct dots *board, int drawn) {
    int count = 0;
    for (int i = 0; i < brute->count; i++)
        count +=
            !(drawn >> i & 1) && dots_lead(board) + brute_move_value(brute, board, drawn, i) > 0;
    return count;
}

/* The solver's move is the first of the best, so it shows what ignoring the opponent gives. */
TEST(a_losing_expert_plays_a_best_move_that_leaves_few_winning_replies) {
    static struct brute brute;
    const struct strategy *expert = &dots_strategies[3];
    struct rng rng = {8};
    void *tables = dots_solver.open(1 << 20);
    struct search_context context = {.rng = &rng, .level = expert->level};
    const struct search_options no_limits = {0};
    int replies[2] = {0};
    for (int i = 0; i < positions_to_try() / 4; i++) {
        const struct dots board = careful_position(&rng, 4, 4, LINES_MAX);
        brute_begin(&brute, &board);
        const int value = brute_value(&brute, &board, 0);
        if (dots_lead(&board) + value > 0)
            continue;
        const int moves[2] = {expert->choose(&dots_game, &board, &context),
                              dots_solver.solve(tables, &board, &no_limits).move};
        for (int j = 0; j < 2; j++) {
            const int index = brute_index(&brute, moves[j]);
            struct dots next = board;
            dots_play(&next, moves[j]);
            assert_int_equal(brute_move_value(&brute, &board, 0, index), value);
            replies[j] += count_winning_lines(&brute, &next, 1 << index);
        }
    }
    assert_in_range(replies[0], 1, replies[1] * 19 / 20);
    free(context.memory);
    dots_solver.close(tables);
}

TEST(the_packed_search_agrees_with_the_plain_one) {
    struct rng rng = {4};
    struct dots_search *plain = dots_search_new(1 << 20, 128),
                       *packed = dots_search_new(1 << 20, 128);
    packed->packed_hash = packed_choose_hash();
    for (int i = 0; i < positions_to_try() / 20; i++) {
        const int side = 4 + i % 4;
        const struct dots board =
            careful_position(&rng, side, side, side * side - 3 + 6 * (side == 4));
        int values[2];
        for (int j = 0; j < 2; j++) {
            struct dots_search *search = j ? packed : plain;
            struct dots_graph graph;
            graph_from_board(&board, search->stack, &graph);
            dots_allow_nodes(search, UINT64_MAX);
            values[j] = dots_mtdf(search, &graph, 0, DOTS_FULL_DEPTH).lower;
        }
        assert_int_equal(values[0], values[1]);
    }
    free(plain);
    free(packed);
}

static struct packed_graph pack(const struct dots *board) {
    static struct dots_chain stack[DOTS_LINES_MAX];
    struct dots_graph graph;
    struct packed_graph packed;
    graph_from_board(board, stack, &graph);
    assert_true(packed_from_graph(&graph, &packed));
    return packed;
}

TEST(the_vector_hash_equals_the_portable_one) {
    struct rng rng = {5};
    packed_hash_function *fastest = packed_choose_hash();
    for (int i = 0; i < positions_to_try() / 10; i++) {
        const struct dots board =
            i % 2 ? careful_position(&rng, 5, 5, 40 - i % 9) : careful_position(&rng, 7, 7, 44);
        for (struct packed_graph graph = pack(&board); graph.cuts;) {
            assert_int_equal(fastest(&graph), packed_hash_portable(&graph));
            int port = (int)rng_below(&rng, PACKED_PORTS);
            while (!(graph.cuts & port_bit(port)))
                port = (port + 1) % PACKED_PORTS;
            packed_cut_port(&graph, port);
        }
    }
}

/* Colour refinement cannot tell these apart: every joint has the same surroundings. */
TEST(a_ring_of_six_joints_and_two_rings_of_three_have_different_hashes) {
    uint64_t keys[2];
    for (int ring = 3; ring <= 6; ring += 3) {
        struct dots_chain chains[12];
        struct dots_graph graph = {chains, 0, 12};
        for (int i = 0; i < 6; i++) {
            const int joint = GRAPH_FIRST_JOINT + i;
            const int next = GRAPH_FIRST_JOINT + i / ring * ring + (i + 1) % ring;
            chains[graph.count++] = chain_between(joint, next, 1, 0);
            chains[graph.count++] = chain_between(joint, GRAPH_GROUND, 0, 0);
        }
        struct packed_graph packed;
        assert_true(packed_from_graph(&graph, &packed));
        keys[ring / 6] = packed_hash_portable(&packed);
    }
    assert_int_not_equal(keys[0], keys[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_and_best_moves_agree_with_brute_force),
        cmocka_unit_test(nim_sums_say_who_wins_nimstring),
        cmocka_unit_test(the_closed_form_gives_the_value_of_chains_and_loops),
        cmocka_unit_test(bounds_and_shortcuts_keep_the_value_of_endgames_with_joints),
        cmocka_unit_test(a_losing_expert_plays_a_best_move_that_leaves_few_winning_replies),
        cmocka_unit_test(the_packed_search_agrees_with_the_plain_one),
        cmocka_unit_test(the_vector_hash_equals_the_portable_one),
        cmocka_unit_test(a_ring_of_six_joints_and_two_rings_of_three_have_different_hashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
