/* Cases for craps-rules: a line of dice, and the outcome of one bet on them. */
#include "core/rulebook.h"

#include <string.h>

#include "base/embed.h"
#include "base/parse.h"
#include "games/craps/craps.h"

enum { NATURAL, CRAPS, POINT, SEVEN_OUT, OTHER_ROLLS, MIXED };
enum { ROLLS_BETWEEN_MAX = 24 };

static const struct rule rules[] = {
    [NATURAL] = {"natural", "A first roll of 7 or 11 wins at once, and no other first roll does."},
    [CRAPS] = {"craps", "A first roll of 2, 3 or 12 loses at once, and no other first roll does."},
    [POINT] = {"point", "Any other first roll is the point. It never changes, and rolling that sum "
                        "again wins."},
    [SEVEN_OUT] = {"seven-out", "Once there is a point, a 7 loses."},
    [OTHER_ROLLS] = {"other-rolls", "Once there is a point, 2, 3, 11 and 12 decide nothing."},
    [MIXED] = {"mixed", "Once there is a point, roll until the point wins or a 7 loses."},
    {0},
};

/* Sets of sums, one bit for each. */
enum {
    SEVEN = 1 << 7,
    NATURALS = SEVEN | 1 << 11,
    CRAPS_SUMS = 1 << 2 | 1 << 3 | 1 << 12,
    POINTS = 1 << 4 | 1 << 5 | 1 << 6 | 1 << 8 | 1 << 9 | 1 << 10,
    ANY_SUM = NATURALS | CRAPS_SUMS | POINTS,
};

static bool scan_roll(const char **cursor, int *roll) {
    uint64_t first, second;
    if (!scan_number(cursor, 6, &first) || !scan_number(cursor, 6, &second) || !first || !second)
        return false;
    *roll = craps_roll((const int[]){(int)first, (int)second});
    return true;
}

static bool answer(const struct rules *settings, struct rule_case *out, struct error *error) {
    const char *cursor = text_string(&out->question);
    struct craps table = {.bankroll = 1, .bet = 1};
    int rolls = 0;
    (void)settings;
    for (int roll; table.bet; rolls++) {
        if (!scan_roll(&cursor, &roll))
            return fail(error, "a question is enough dice to settle a bet, such as 3 1 6 6 2 2");
        craps_game.play(&table, roll);
    }
    text_printf(&out->answer, "%s %d", table.bankroll ? "win" : "lose", rolls);
    return true;
}

/* Adds a roll whose sum is in the set, and returns it. */
static int add_roll(struct rule_case *out, unsigned sums, struct rng *rng) {
    int roll;
    do
        roll = CRAPS_FIRST_ROLL + (int)rng_below(rng, 6 * 6);
    while (!(sums >> craps_sum(roll) & 1));
    text_printf(&out->question, "%s%d %d", out->size++ ? " " : "", craps_die(roll, 0),
                craps_die(roll, 1));
    return roll;
}

/* Adds the rolls that follow the point, up to the one that settles the bet. */
static void add_point_rolls(struct rule_case *out, int rule, unsigned point, struct rng *rng) {
    unsigned between = (rule == MIXED ? ANY_SUM : POINTS) & ~(point | SEVEN);
    int count = random_few(rng, rule == POINT || rule == MIXED ? ROLLS_BETWEEN_MAX : 3);
    out->variety = VARIETY(point, count > 1);
    if (rule == OTHER_ROLLS) {
        between = 1 << craps_sum(add_roll(out, ANY_SUM & ~(POINTS | SEVEN), rng));
        out->variety = VARIETY(between, count > 0);
    }
    for (; count > 0; count--) {
        const int roll = add_roll(out, between, rng);
        if (rule == SEVEN_OUT) /* so that a program whose point changes still loses */
            between &= ~(1U << craps_sum(roll));
    }
    const bool loses = rule == SEVEN_OUT || (rule == MIXED && rng_below(rng, 2));
    add_roll(out, loses ? SEVEN : point, rng);
}

static bool try_case(const struct game *game, const struct rules *settings, int rule,
                     struct rng *rng, struct rule_case *out) {
    static const unsigned first_sums[] = {
        [NATURAL] = NATURALS | POINTS, [CRAPS] = CRAPS_SUMS | POINTS, [POINT] = POINTS,
        [SEVEN_OUT] = POINTS,          [OTHER_ROLLS] = POINTS,        [MIXED] = ANY_SUM};
    (void)game;
    const int first = add_roll(out, first_sums[rule], rng), sum = craps_sum(first);
    if (craps_is_point(sum))
        add_point_rolls(out, rule, 1 << sum, rng);
    if (!craps_is_point(sum) || rule <= CRAPS)
        out->variety = craps_is_point(sum) ? sum : first;
    /* Spare rolls, ending in a 7 so that a program that rolls on does not run out of dice. */
    for (int spare = random_few(rng, 3); spare > 0; spare--)
        add_roll(out, ANY_SUM, rng);
    add_roll(out, SEVEN, rng);

    struct error ignored;
    answer(settings, out, &ignored);
    if (rule <= CRAPS && craps_is_point(sum)) /* it matters only that the bet goes on */
        text_add(&out->tolerated, "@(win|lose) !(1 )");
    else if (rule == OTHER_ROLLS)
        text_printf(&out->tolerated, "@(win|lose)%s ", strchr(out->answer.bytes, ' '));
    return true;
}

static void draw(const char *line, struct text *out) {
    for (int roll, number = 1; scan_roll(&line, &roll); number++)
        text_printf(out, "roll %d: %d + %d = %d\n", number, craps_die(roll, 0), craps_die(roll, 1),
                    craps_sum(roll));
}

EMBED(craps_rules_rubric, "scripts/rubrics/craps-rules.lua");

const struct rulebook craps_rulebook = {
    .manual = "A question is a line of dice, two numbers for each roll, with more rolls than one "
              "bet needs. Answer with win or lose, a space, and the number of rolls that the bet "
              "used. The line 3 1 6 6 2 2 5 2 gives win 3.",
    .default_rubric = craps_rules_rubric,
    .rules = rules,
    .try_case = try_case,
    .answer = answer,
    .draw = draw,
};
