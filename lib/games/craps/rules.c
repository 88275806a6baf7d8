#include "games/craps/craps.h"

#include "base/embed.h"
#include "base/memory.h"
#include "base/parse.h"
#include "core/search.h"

static const struct setting settings[] = {
    [CRAPS_BANKROLL] = {0, "bankroll", "money to start with", SETTING_NUMBER, 100, 1,
                        CRAPS_BANKROLL_MAX, true},
    [CRAPS_MAX_BET] = {0, "max-bet", "the largest bet", SETTING_NUMBER, 100, 1, CRAPS_BET_MAX},
    [CRAPS_ROUNDS] = {0, "rounds", "bets in one visit", SETTING_NUMBER, 100, 1, CRAPS_ROUNDS_MAX},
    [CRAPS_TARGET] = {0, "target", "leave on reaching this much, or 0 to stay", SETTING_NUMBER, 0,
                      0, CRAPS_HOUSE_LIMIT},
    {0},
};

static void open_table(void *state, const struct rules *rules, struct rng *deal) {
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
    return table->left || table->bankroll == 0 || table->round > table->rounds ||
                   table->bankroll >= (table->target ? table->target : CRAPS_HOUSE_LIMIT)
               ? TURN_OVER
               : 1;
}

/* The legal moves are always a run of codes. */
static int legal_run(const struct craps *table, int *first) {
    const int who = turn(table);
    *first = who == TURN_CHANCE ? CRAPS_FIRST_ROLL : 0;
    return who == TURN_OVER     ? 0
           : who == TURN_CHANCE ? 36
                                : 1 + MIN(table->max_bet, table->bankroll);
}

static int moves(const void *state, int *out) {
    int first;
    const int count = legal_run(state, &first);
    for (int i = 0; i < count; i++)
        out[i] = first + i;
    return count;
}

static bool is_legal(const void *state, int move) {
    int first;
    const int count = legal_run(state, &first);
    return move >= first && move < first + count;
}

bool craps_is_point(int sum) {
    return sum >= 4 && sum <= 10 && sum != 7;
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

int craps_roll(const int *faces) {
    return CRAPS_FIRST_ROLL + (faces[0] - 1) * 6 + faces[1] - 1;
}

static void name_move(int move, char name[static MOVE_NAME_MAX]) {
    if (move < CRAPS_FIRST_ROLL)
        snprintf(name, MOVE_NAME_MAX, "%d", move);
    else
        snprintf(name, MOVE_NAME_MAX, "%c+%c", '0' + craps_die(move, 0), '0' + craps_die(move, 1));
}

static int parse_move(const char *name) {
    uint64_t first, second;
    if (!scan_number(&name, CRAPS_BET_MAX, &first))
        return NO_MOVE;
    if (!*name)
        return (int)first;
    if (*name++ != '+' || !scan_number(&name, 6, &second) || *name || first > 6 || !first ||
        !second)
        return NO_MOVE;
    return craps_roll((const int[]){(int)first, (int)second});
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

static int bet_one(const struct game *game, const void *state, struct search_context *thinking) {
    (void)game, (void)state;
    if (thinking->reason)
        text_add(thinking->reason, "Every bet loses on average, and the smallest loses least.");
    return 1;
}

/* Fewer and larger bets give the house's edge less time to work (Dubins and Savage, 1965). */
static int bet_boldly(const struct game *game, const void *state, struct search_context *thinking) {
    const struct craps *table = state;
    const int wanted = (table->target ? table->target : table->start + 1) - table->bankroll;
    (void)game;
    if (thinking->reason)
        text_add(thinking->reason, wanted > 0 ? "One win at this stake comes nearest to the goal."
                                              : "Leave while ahead.");
    return MAX(0, MIN(wanted, MIN(table->max_bet, table->bankroll)));
}

static const struct strategy strategies[] = {
    {"beginner", "always bets 1", bet_one},
    {"bold", "bets what would reach the target, or else put it ahead, and then leaves", bet_boldly},
    {0},
};

/* A bet for which the dice file has no roll was never made. */
static bool awaits_come_out(const void *state) {
    const struct craps *table = state;
    return table->bet && !table->point;
}

EMBED(craps_rubric, "scripts/rubrics/craps.lua");

const struct game craps_game = {
    .name = "craps",
    .title = "Craps",
    .manual = "Bet, then roll two dice. 7 or 11 wins the bet, and 2, 3 or 12 loses it. Any other "
              "sum is the point: roll on until the point wins or a 7 loses. Leave the table richer "
              "than you came to beat the house. Type a move as the bet, or 0 to leave.",
    .state_size = sizeof(struct craps),
    .seats = 1,
    .max_moves = CRAPS_BET_MAX + 1,
    .settings = settings,
    .init = open_table,
    .read = craps_read,
    .write = craps_write,
    .turn = turn,
    .moves = moves,
    .is_legal = is_legal,
    .play = play,
    .score = score,
    .hash = hash,
    .name_move = name_move,
    .parse_move = parse_move,
    .observe = observe,
    .draw = craps_draw,
    .strategies = strategies,
    .fixed_chance =
        &(const struct fixed_chance){
            .dice = 2, .die_faces = 6, .roll = craps_roll, .retracts_move = awaits_come_out},
    .trace = &craps_trace,
    .stats = &craps_stats,
    .default_rubric = craps_rubric,
};
