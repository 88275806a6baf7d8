#include "games/craps/craps.h"

#include "base/embed.h"

static const struct setting settings[] = {
    [CRAPS_BANKROLL] = {.name = "bankroll",
                        "money to start with",
                        .default_value = 100,
                        .min = 1,
                        .max = CRAPS_BANKROLL_MAX,
                        .shapes_board = true},
    [CRAPS_MAX_BET] = {.name = "max-bet",
                       "the largest bet",
                       .default_value = 100,
                       .min = 1,
                       .max = CRAPS_BET_MAX},
    [CRAPS_ROUNDS] = {.name = "rounds",
                      "bets in one visit",
                      .default_value = 100,
                      .min = 1,
                      .max = CRAPS_ROUNDS_MAX},
    [CRAPS_TARGET] = {.name = "target",
                      "leave on reaching this bankroll; 0 for no target",
                      .max = CRAPS_HOUSE_LIMIT},
    {0},
};

static void init(void *state, const struct rules *rules, struct rng *deal) {
    (void)deal;
    *(struct craps *)state = (struct craps){.bankroll = rules->value[CRAPS_BANKROLL],
                                            .start = rules->value[CRAPS_BANKROLL],
                                            .round = 1,
                                            .max_bet = rules->value[CRAPS_MAX_BET],
                                            .rounds = rules->value[CRAPS_ROUNDS],
                                            .target = rules->value[CRAPS_TARGET]};
}

static int turn(const void *state) {
    const struct craps *table = state;
    if (table->bet)
        return TURN_CHANCE;
    if (table->left || table->bankroll == 0 || table->round > table->rounds)
        return TURN_OVER;
    return table->bankroll >= (table->target ? table->target : CRAPS_HOUSE_LIMIT) ? TURN_OVER : 1;
}

/* The legal moves are always consecutive. Sets the first, and returns their number. */
static int legal_range(const struct craps *table, int *first) {
    *first = table->bet ? CRAPS_FIRST_ROLL : 0;
    if (table->bet)
        return 6 * 6;
    return turn(table) == TURN_OVER ? 0 : 1 + craps_largest_bet(table);
}

static int moves(const void *state, int *out) {
    int first;
    const int count = legal_range(state, &first);
    for (int i = 0; i < count; i++)
        out[i] = first + i;
    return count;
}

static bool is_legal(const void *state, int move) {
    int first;
    const int count = legal_range(state, &first);
    return move >= first && move < first + count;
}

static void settle(struct craps *table, bool won) {
    table->bankroll += won ? table->bet : -table->bet;
    table->bet = table->point = 0;
    table->round++;
}

static void play(void *state, int move) {
    struct craps *table = state;
    if (move < CRAPS_FIRST_ROLL) {
        table->bet = move;
        table->left = move == 0;
        return;
    }
    const int sum = craps_sum(move);
    if (!table->point && craps_is_point(sum))
        table->point = sum;
    else if (!table->point)
        settle(table, sum == 7 || sum == 11);
    else if (sum == table->point || sum == 7)
        settle(table, sum == table->point);
}

static int score(const void *state, int player) {
    const struct craps *table = state;
    return player == 1 ? table->bankroll : table->start;
}

static uint64_t hash(const void *state) {
    const struct craps *table = state;
    return mix64(mix64((uint64_t)table->bankroll << 32 | (uint32_t)table->round) ^
                 (uint64_t)(table->bet << 5 | table->point << 1 | table->left));
}

static void observe(const void *state, struct observer *out) {
    const struct craps *table = state;
    out->open(out, NULL, 0);
    out->integer(out, "bankroll", table->bankroll);
    out->integer(out, "max_bet", table->max_bet);
    out->integer(out, "round", table->round);
    out->integer(out, "rounds", table->rounds);
    out->integer(out, "target", table->target);
    out->close(out);
}

/* A bet for which the dice file has no roll was never made. */
static bool awaits_come_out(const void *state) {
    const struct craps *table = state;
    return table->bet && !table->point;
}

static const struct fixed_chance fixed_chance = {
    .dice = 2, .die_faces = 6, .roll = craps_roll, .retracts_move = awaits_come_out};
static const struct chance_terms chance_terms = {
    .player = "The dice", .move = "roll", .action = "roll the dice"};

EMBED(craps_rubric, "scripts/rubrics/craps.lua");

const struct game craps_game = {
    .name = "craps",
    .title = "Craps",
    .manual =
        "Bet, then roll two dice. 7 or 11 wins the bet, and 2, 3 or 12 loses it. Any other "
        "sum is the point: keep rolling until the point wins or a 7 loses. To beat the house, "
        "leave with more than you brought. Type a move as the bet, or 0 to leave.",
    .state_size = sizeof(struct craps),
    .seats = 1,
    .max_moves = CRAPS_BET_MAX + 1,
    .settings = settings,
    .init = init,
    .read = craps_read,
    .write = craps_write,
    .turn = turn,
    .moves = moves,
    .is_legal = is_legal,
    .play = play,
    .score = score,
    .hash = hash,
    .name_move = craps_name_move,
    .parse_move = craps_parse_move,
    .observe = observe,
    .write_hint = craps_write_hint,
    .draw = craps_draw,
    .draw_logo = craps_draw_logo,
    .strategies = craps_strategies,
    .chance_terms = &chance_terms,
    .fixed_chance = &fixed_chance,
    .trace = &craps_trace,
    .stats = &craps_stats,
    .default_rubric = craps_rubric,
    .rulebook = &craps_rulebook,
};
