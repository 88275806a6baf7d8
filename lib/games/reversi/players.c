/* The built-in players. All but the beginner use one search, with different limits. */
#include <stdlib.h>

#include "base/memory.h"
#include "games/reversi/reversi.h"
#include "games/reversi/search/small.h"

enum {
    OPENING_DISCS = 12,
    /* A small board has a shorter game, and its leads are smaller. */
    SMALL_NODES_DIVISOR = 8,
    SMALL_NOISE_DIVISOR = 4,
    SMALLEST_SOLVE_EMPTIES = 7, /* of the 12 that 4x4 starts with */
};

struct level {
    int depth; /* 0 for as deep as the nodes allow */
    struct reversi_limits limits;
    int opening_noise;
    int table_bits; /* log2 of the table's size in bytes */
};

static const struct level intermediate = {
    .depth = 1, .limits = {.solve_empties = 4, .noise = 10}, .opening_noise = 10, .table_bits = 12};
static const struct level advanced = {.depth = 4,
                                      .limits = {.solve_empties = 12, .whole_discs = true},
                                      .opening_noise = 2,
                                      .table_bits = 16};
static const struct level expert = {
    .limits = {.nodes = 16000000, .solve_empties = 20, .keeps_table = true, .uses_network = true},
    .opening_noise = 1,
    .table_bits = 24};

static int choose_beginner(const struct game *game, const void *state,
                           struct search_context *context) {
    const struct reversi *position = state;
    const uint64_t empty_corners =
        sized_corners(position->side) & bitboard_empties(position->board);
    const uint64_t preferences[] = {empty_corners, ~with_neighbours(empty_corners), UINT64_MAX};
    static const char *const reasons[] = {"A corner can never be flipped.",
                                          "It keeps away from the empty corners.",
                                          "Every move is beside an empty corner."};
    (void)game;
    if (!position->legal)
        return REVERSI_PASS;
    int i = 0;
    while (!(position->legal & preferences[i]))
        i++;
    if (context->reason)
        text_add(context->reason, reasons[i]);
    return random_square(position->legal & preferences[i], context->rng);
}

static void explain(const struct reversi *position, const struct reversi_result *found,
                    struct text *out) {
    const struct bitboard board = position->board;
    const struct bitboard next = bitboard_play(board, found->best.move);
    const uint64_t replies = sized_moves(position->side, next);
    const uint64_t corners = sized_corners(position->side);
    const int count = count_squares(replies), lead = found->best.value;
    const bool takes_corner = next.other & bitboard_empties(board) & corners;
    text_add(out, takes_corner ? "It takes a corner and " : "It ");
    if (replies)
        text_printf(out, "leaves %d %s%s", count, count == 1 ? "reply" : "replies",
                    replies & corners ? ", with a corner open" : "");
    else
        text_add(out, sized_moves(position->side, bitboard_pass(next)) ? "forces a pass"
                                                                       : "ends the game");
    if (!found->best.proven)
        text_printf(out, "; looking %d move%s ahead, the final lead is about %s%d.", found->depth,
                    found->depth == 1 ? "" : "s", lead > 0 ? "+" : "", lead);
    else if (lead == 0)
        text_add(out, "; with perfect play it draws.");
    else
        text_printf(out, "; with perfect play it %s by %d.", lead > 0 ? "wins" : "loses",
                    MAX(lead, -lead));
}

/* Scales a level to the board. On 4x4 it looks less far ahead, or advanced would play the whole
 * game perfectly, as the nodes of expert let it do. */
static struct reversi_result search(struct reversi_table *table, const struct reversi *position,
                                    struct search_options options, struct reversi_limits limits) {
    if (position->side == REVERSI_SIDE)
        return reversi_search(table, position->board, &options, &limits);
    limits.nodes /= SMALL_NODES_DIVISOR;
    limits.noise = (limits.noise + SMALL_NOISE_DIVISOR - 1) / SMALL_NOISE_DIVISOR;
    if (position->side == REVERSI_SIDE_MIN) {
        options.depth = (options.depth + 1) / 2;
        limits.solve_empties = MIN(limits.solve_empties, SMALLEST_SOLVE_EMPTIES);
    }
    return reversi_search_small(table, position->side, position->board, &options, &limits);
}

static int choose_by_search(const struct game *game, const void *state,
                            struct search_context *context) {
    const struct reversi *position = state;
    const struct level *level = context->level;
    const struct bitboard board = position->board;
    (void)game;
    if (!position->legal)
        return REVERSI_PASS;
    const bool is_forced = count_squares(position->legal) == 1;
    if (is_forced && !context->reason)
        return first_square(position->legal);
    /* Asking for reasons must change no later move. So each move has its own random stream, and a
     * forced move, which is searched only for its reason, has its own table. */
    void *own_table = NULL, **table = is_forced ? &own_table : &context->memory;
    if (!*table)
        *table = check_allocation(reversi_table_new((size_t)1 << level->table_bits));
    struct rng rng = rng_stream(context->rng->state, bitboard_hash(board));
    const struct search_options options = {.deadline = context->deadline, .depth = level->depth};
    struct reversi_limits limits = level->limits;
    limits.rng = &rng;
    if (context->deadline.at > 0)
        limits.nodes = 0;
    if (count_squares(board.own | board.other) < OPENING_DISCS)
        limits.noise = level->opening_noise;
    const struct reversi_result found = search(*table, position, options, limits);
    free(own_table);
    if (context->reason)
        explain(position, &found, context->reason);
    return found.best.move;
}

const struct strategy reversi_strategies[] = {
    {"beginner", "takes corners, and avoids the squares next to them", choose_beginner},
    {"intermediate", "knows good patterns, but looks one move ahead and makes mistakes",
     choose_by_search, &intermediate},
    {"advanced", "looks 4 moves ahead, and plays the last 12 perfectly", choose_by_search,
     &advanced},
    {"expert", "searches deeply, and plays the last 20 moves perfectly", choose_by_search, &expert},
    {0},
};
