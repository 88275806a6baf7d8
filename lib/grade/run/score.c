#include "grade/run/score.h"

#include <math.h>

#include "base/memory.h"

#define NORMAL_95 1.959964

enum { SETTLED_GAMES_MIN = 30, SETTLED_DEVIATIONS = 3 };
enum { SLOW_GAMES = 100 }; /* what any budget allows a player whose steps cannot be counted */

void score_add(struct score_sheet *sheet, const struct trial_outcome *outcome) {
    const bool overran = outcome->status == GRADE_TIMEOUT || outcome->status == GRADE_MEMORY;
    sheet->credits[sheet->done++] = outcome->credit;
    sheet->counts[outcome->credit]++;
    sheet->steps += outcome->steps;
    sheet->is_slow = outcome->code->is_slow;
    sheet->overruns = overran ? sheet->overruns + 1 : 0;
}

/* In hundreds of games, rare overruns would sometimes fall in a row by chance. A budget already
 * bounds their cost, so with a budget only a player that has never finished in time is stopped. */
bool score_is_impatient(const struct score_sheet *sheet) {
    const struct test *test = sheet->test;
    if (test->budget && sheet->overruns < sheet->done)
        return false;
    return test->patience && sheet->overruns >= test->patience;
}

static double fraction_of(const struct score_sheet *sheet, size_t trials) {
    const size_t halves = 2 * sheet->counts[CREDIT_FULL] + sheet->counts[CREDIT_HALF];
    return (double)halves / (2.0 * (double)trials);
}

/* How far from `fraction` a player of exactly that strength might be by now, but for rare luck. */
static double reach_of_luck(const struct score_sheet *sheet, double fraction) {
    return SETTLED_DEVIATIONS * sqrt(fraction * (1 - fraction) / (double)sheet->done);
}

/* Whether the player is so far below the floor or above `full` that more games would change
 * nothing. */
static bool is_settled(const struct score_sheet *sheet) {
    const struct test *test = sheet->test;
    if (sheet->done < SETTLED_GAMES_MIN)
        return false;
    const double fraction = fraction_of(sheet, sheet->done);
    return fraction < test->floor - reach_of_luck(sheet, test->floor) ||
           fraction > test->full + reach_of_luck(sheet, test->full);
}

bool score_ends_early(const struct score_sheet *sheet) {
    const struct test *test = sheet->test;
    if (!test->budget || sheet->done % test->round)
        return false;
    const bool spent = sheet->is_slow ? sheet->done >= SLOW_GAMES : sheet->steps >= test->budget;
    return spent || is_settled(sheet);
}

/* Trials that were forfeited count as failures. */
static size_t counted_trials(const struct score_sheet *sheet) {
    return score_ends_early(sheet) ? sheet->done : sheet->test->trial_count;
}

static double fraction_earned(const struct score_sheet *sheet) {
    return fraction_of(sheet, counted_trials(sheet));
}

static double points_for(const struct test *test, double fraction) {
    if (fraction >= test->full)
        return (double)test->points;
    if (test->all_or_nothing || fraction <= test->floor)
        return 0;
    return (double)test->points * ((fraction - test->floor) / (test->full - test->floor));
}

int64_t score_points(const struct score_sheet *sheet) {
    return (int64_t)(points_for(sheet->test, fraction_earned(sheet)) + 0.5);
}

/* The variance of the total credit of `count` trials, in samples of `size` trials each. */
static double variance_of_total(const enum trial_credit *credits, size_t count, size_t size) {
    const size_t samples = count / size;
    double sum = 0, squares = 0;
    for (size_t i = 0; i < samples; i++) {
        double credit = 0;
        for (size_t j = 0; j < size; j++)
            credit += credits[i * size + j] / 2.0;
        sum += credit;
        squares += credit * credit;
    }
    return samples < 2 ? 0 : ((double)samples * squares - sum * sum) / (double)(samples - 1);
}

/* The two games on an opening are correlated, so they are one sample. Every seed has the same
 * cases, so only the variance within each case is luck, as in stratified sampling. */
double score_margin(const struct score_sheet *sheet) {
    const struct test *test = sheet->test;
    const size_t sample_size = test->is_match ? test->subject->game->seats : 1;
    double variance = 0;
    for (size_t first = 0, end = 0; first < sheet->done; first = end) {
        while (end < sheet->done && test->trials[end].table == test->trials[first].table)
            end++;
        variance += variance_of_total(sheet->credits + first, end - first, sample_size);
    }
    const double error = NORMAL_95 * sqrt(variance) / (double)counted_trials(sheet);
    const double fraction = fraction_earned(sheet);
    return (points_for(test, fraction + error) - points_for(test, fraction - error)) / 2;
}

static void add_scale(const struct test *test, struct text *out) {
    if (test->all_or_nothing && test->full == 1)
        text_add(out, "; all are needed for any points");
    else if (test->all_or_nothing)
        text_printf(out, "; %.4g%% is needed for any points", 100 * test->full);
    else if (test->floor > 0)
        text_printf(out, "; points start at %.4g%%, and %.4g%% earns them all", 100 * test->floor,
                    100 * test->full);
    else if (test->full < 1)
        text_printf(out, "; %.4g%% earns full points", 100 * test->full);
}

void score_add_summary(const struct score_sheet *sheet, struct text *out) {
    const struct test *test = sheet->test;
    const size_t *counts = sheet->counts, counted = counted_trials(sheet);
    if (!sheet->done) {
        text_add(out, "not run");
        return;
    }
    if (!test->is_match)
        text_printf(out, "passed %zu of %zu", counts[CREDIT_FULL], counted);
    else if (!test->plays_to_win)
        text_printf(out, "finished %zu of %zu games", counts[CREDIT_FULL], counted);
    else
        text_printf(out, "won %zu, drew %zu and lost %zu against %s", counts[CREDIT_FULL],
                    counts[CREDIT_HALF], counts[CREDIT_NONE],
                    test->opponent ? test->opponent->name : "the house");
    if (counted < test->trial_count)
        text_add(out, is_settled(sheet) ? ", which settles it"
                                        : ", in as many games as the budget allows");
    if (sheet->done < counted)
        text_printf(out, ", and forfeited %zu more", counted - sheet->done);
    else
        add_scale(test, out);
}
