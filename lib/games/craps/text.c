/* Moves and positions as text. Both position formats name every number, so they share a reader. */
#include "games/craps/craps.h"

#include <stddef.h>
#include <string.h>

#include "base/parse.h"

void craps_name_move(int move, char name[static MOVE_NAME_MAX]) {
    if (move < CRAPS_FIRST_ROLL)
        snprintf(name, MOVE_NAME_MAX, "%d", move);
    else
        snprintf(name, MOVE_NAME_MAX, "%c+%c", '0' + craps_die(move, 0), '0' + craps_die(move, 1));
}

int craps_parse_move(const char *name) {
    uint64_t first, second;
    if (!scan_number(&name, CRAPS_BET_MAX, &first))
        return NO_MOVE;
    if (!*name)
        return (int)first;
    if (*name++ != '+' || !scan_number(&name, 6, &second) || *name)
        return NO_MOVE;
    if (first < 1 || first > 6 || second < 1)
        return NO_MOVE;
    return craps_roll((const int[]){(int)first, (int)second});
}

static const char *const names[] = {"bankroll", "start",   "round",  "bet",    "point",
                                    "left",     "max-bet", "rounds", "target", NULL};

/* In the order of `names`. */
static const struct member {
    size_t offset;
    uint32_t min, max;
} members[] = {
    {offsetof(struct craps, bankroll), 0, CRAPS_HOUSE_LIMIT + CRAPS_BET_MAX},
    {offsetof(struct craps, start), 0, CRAPS_BANKROLL_MAX},
    {offsetof(struct craps, round), 1, CRAPS_ROUNDS_MAX + 1},
    {offsetof(struct craps, bet), 0, CRAPS_BET_MAX},
    {offsetof(struct craps, point), 0, 10},
    {offsetof(struct craps, left), 0, 1},
    {offsetof(struct craps, max_bet), 1, CRAPS_BET_MAX},
    {offsetof(struct craps, rounds), 1, CRAPS_ROUNDS_MAX},
    {offsetof(struct craps, target), 0, CRAPS_HOUSE_LIMIT},
};

static int32_t *member_at(struct craps *table, size_t index) {
    return (int32_t *)((char *)table + members[index].offset);
}

static bool read_member(struct craps *table, const char **cursor, struct error *error) {
    char name[24], value[24];
    int index;
    uint64_t number;
    scan_word(cursor, "|=", name, sizeof name);
    scan_word(cursor, "=", value, sizeof value);
    if (!parse_choice(name, names, &index, error))
        return fail(error, "in a Craps position, %s", error->cause);
    if (!parse_number(value, members[index].min, members[index].max, &number, error))
        return fail(error, "%s: %s", name, error->cause);
    *member_at(table, index) = (int32_t)number;
    return true;
}

static bool check_position(const struct craps *table, struct error *error) {
    if (table->bet > craps_largest_bet(table))
        return fail(error, "the bet of %d is more than the bankroll or the largest bet",
                    table->bet);
    if (table->point && (!craps_is_point(table->point) || !table->bet))
        return fail(error, "a point is 4, 5, 6, 8, 9 or 10, and needs a bet");
    if (table->bet && (table->left || table->round > table->rounds))
        return fail(error, "a bet is on the table, but the visit is over");
    if (table->start > CRAPS_BANKROLL_MAX)
        return fail(error, "the limit for the bankroll at the start is %d", CRAPS_BANKROLL_MAX);
    return true;
}

enum reading craps_read(void *state, const struct rules *rules, const char *text,
                        struct error *error) {
    struct craps table;
    int turn;
    bool complete = *skip_space(text) != '|';
    const enum reading failure = strpbrk(text, "=|") ? READING_BAD : READING_UNRECOGNISED;
    craps_game.init(&table, rules, NULL);
    table.start = -1;
    while (*skip_space(text)) {
        if (game_scan_turn(&text, &turn) || scan_phrase(&text, "dice to roll"))
            complete = true;
        else if (!read_member(&table, &text, error))
            return failure;
    }
    if (!complete) {
        error_set(error, "the diagram must end with a line such as 'player 1 to move'");
        return READING_MORE;
    }
    if (table.start < 0)
        table.start = table.bankroll;
    if (!check_position(&table, error))
        return READING_BAD;
    *(struct craps *)state = table;
    return READING_DONE;
}

void craps_write(const void *state, enum position_format format, struct text *out) {
    struct craps table = *(const struct craps *)state;
    for (size_t i = 0; names[i]; i++) {
        const int32_t value = *member_at(&table, i);
        if (value == 0 && i >= 2) /* the bankroll and the start are always written */
            continue;
        if (format == POSITION_LINE)
            text_printf(out, "%s%s=%d", i ? " " : "", names[i], value);
        else
            text_printf(out, "| %-9s%d\n", names[i], value);
    }
    if (format != POSITION_LINE && table.bet)
        text_add(out, "dice to roll\n");
    else if (format != POSITION_LINE)
        game_add_turn(craps_game.turn(state), out);
}
