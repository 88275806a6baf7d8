/* The Bradley-Terry model (1952): the expected score is the logistic function of the difference in
 * strength. Newton's method finds the maximum-likelihood strengths. Error bars come from the
 * cluster-robust sandwich estimator (Huber, 1967), which uses the observed variance of the results,
 * so draws and paired openings narrow them. */
#include "match/ratings.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#define ELO_PER_STRENGTH 173.71779276130073 /* 400 / ln 10 */
#define NORMAL_95 1.959964
/* The prior: each player is credited with this fraction of a draw against an average player. It
 * keeps the rating of a perfect score finite, and its error bar wide. */
#define PRIOR_GAMES 0.5
/* A small-sample correction: a few clusters may agree by chance, so this many of a player's games
 * also add the model's variance. In simulations, coverage then holds down to a single opening. */
#define CORRECTION_GAMES 3

enum { NEWTON_STEPS_MAX = 200, SQUARINGS = 20 };

/* Computes exp by repeated squaring, because the last bit of libm's exp varies between machines. */
static double logistic(double lead) {
    const double small = -lead / (1 << SQUARINGS);
    double power = 1 + small + small * small / 2;
    for (int i = 0; i < SQUARINGS; i++)
        power *= power;
    return 1 / (1 + power);
}

/* Matrices are square and row-major. */
struct fit {
    int count;
    double *strengths;
    double *gradient;    /* of the log-likelihood: points won minus points expected */
    double *information; /* the Fisher information matrix: minus the gradient's derivative */
    double *covariance;  /* of the gradient, as observed */
};

static void compute_derivatives(const struct crosstable *table, struct fit *fit) {
    const int count = fit->count;
    for (int i = 0; i < count; i++) {
        double *information = fit->information + i * count,
               *covariance = fit->covariance + i * count;
        const double prior = logistic(fit->strengths[i]);
        fit->gradient[i] = PRIOR_GAMES * (0.5 - prior);
        information[i] = PRIOR_GAMES * prior * (1 - prior);
        covariance[i] = PRIOR_GAMES / 4;
        for (int j = 0; j < count; j++) {
            if (j == i)
                continue;
            const struct crosstable_cell *cell = &table->rows[i]->against[j];
            const double games = (double)tally_games(&cell->tally);
            const double expected = logistic(fit->strengths[i] - fit->strengths[j]);
            fit->gradient[i] += tally_points(&cell->tally) - games * expected;
            information[j] = -games * expected * (1 - expected);
            covariance[j] = -(cell->points_squared - 2 * expected * cell->games_points +
                              expected * expected * cell->games_squared);
            information[i] -= information[j];
            covariance[i] -= covariance[j];
        }
    }
}

/* Gauss-Jordan elimination in place. The matrix is diagonally dominant, so it needs no pivoting. */
static void invert(double *matrix, int count) {
    for (int k = 0; k < count; k++) {
        double *pivot_row = matrix + k * count;
        const double pivot = pivot_row[k];
        pivot_row[k] = 1;
        for (int j = 0; j < count; j++)
            pivot_row[j] /= pivot;
        for (int i = 0; i < count; i++) {
            double *row = matrix + i * count;
            if (i == k)
                continue;
            const double factor = row[k];
            row[k] = 0;
            for (int j = 0; j < count; j++)
                row[j] -= factor * pivot_row[j];
        }
    }
}

static double dot(const double *a, const double *b, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Returns the largest change in a strength. Leaves `information` inverted. */
static double newton_step(const struct crosstable *table, struct fit *fit) {
    const int count = fit->count;
    double changes[CROSSTABLE_PLAYERS_MAX], largest = 0;
    compute_derivatives(table, fit);
    invert(fit->information, count);
    for (int i = 0; i < count; i++) {
        changes[i] = dot(fit->information + i * count, fit->gradient, count);
        largest = MAX(largest, fabs(changes[i]));
    }
    for (int i = 0; i < count; i++)
        fit->strengths[i] += changes[i] / MAX(largest, 1); /* damped, to avoid overshooting */
    return largest;
}

/* The margin, in Elo, of a weighted sum of the strengths, whose weights add up to 0. `row` is the
 * player in that sum with the fewest distinct games. */
static double margin_of(const struct fit *fit, const double *weights,
                        const struct crosstable_row *row) {
    const int count = fit->count;
    double effects[CROSSTABLE_PLAYERS_MAX]; /* of each term of the gradient on the sum */
    for (int i = 0; i < count; i++)
        effects[i] = dot(fit->information + i * count, weights, count);
    double variance = 0;
    for (int i = 0; i < count; i++)
        variance += effects[i] * dot(fit->covariance + i * count, effects, count);
    const double distinct = (double)MAX(row->distinct, 1);
    const double repeats = (double)tally_games(&row->total) / distinct;
    variance += dot(effects, weights, count) * repeats * CORRECTION_GAMES / distinct;
    return ELO_PER_STRENGTH * NORMAL_95 * sqrt(MAX(variance, 0));
}

static int compare_ratings(const void *a, const void *b) {
    const struct rating *first = a, *second = b;
    if (lround(first->elo) != lround(second->elo))
        return first->elo > second->elo ? -1 : 1;
    return strcmp(first->row->name, second->row->name);
}

static void compute_ratings(const struct crosstable *table, const struct fit *fit,
                            struct rating *ratings) {
    const int count = fit->count;
    for (int i = 0; i < count; i++) {
        double weights[CROSSTABLE_PLAYERS_MAX]; /* this player, less the mean */
        for (int j = 0; j < count; j++)
            weights[j] = (j == i) - 1.0 / count;
        ratings[i] = (struct rating){.row = table->rows[i],
                                     .index = i,
                                     .elo = ELO_PER_STRENGTH * dot(fit->strengths, weights, count),
                                     .margin = margin_of(fit, weights, table->rows[i])};
    }
    qsort(ratings, count, sizeof *ratings, compare_ratings);
}

static void compute_lead(const struct fit *fit, struct rating *rating, const struct rating *next) {
    double weights[CROSSTABLE_PLAYERS_MAX] = {0};
    weights[rating->index] = 1;
    weights[next->index] = -1;
    rating->lead = MAX(rating->elo - next->elo, 0); /* ratings that round alike go by name */
    const bool has_fewer = rating->row->distinct < next->row->distinct;
    rating->lead_margin = margin_of(fit, weights, has_fewer ? rating->row : next->row);
}

void ratings_fit(const struct crosstable *table, struct rating *ratings) {
    const int count = table->count;
    double strengths[CROSSTABLE_PLAYERS_MAX] = {0}, gradient[CROSSTABLE_PLAYERS_MAX];
    struct fit fit = {.count = count, .strengths = strengths, .gradient = gradient};
    fit.information = allocate(2 * count * count + 1, sizeof(double));
    fit.covariance = fit.information + count * count;
    for (int step = 0; step < NEWTON_STEPS_MAX; step++)
        if (newton_step(table, &fit) <= 1e-7)
            break;
    compute_ratings(table, &fit, ratings);
    for (int rank = 0; rank + 1 < count; rank++)
        compute_lead(&fit, &ratings[rank], &ratings[rank + 1]);
    free(fit.information);
}

static void write_row(struct table *out, const struct rating *ratings, int count, int rank,
                      bool with_lead, int opponents) {
    const struct rating *rating = &ratings[rank];
    const struct crosstable_row *row = rating->row;
    const struct tally *total = &row->total;
    table_cell(out, "%d", rank + 1);
    table_cell(out, "%s", row->name);
    table_cell(out, "%ld", lround(rating->elo));
    table_cell(out, "%ld", lround(rating->margin));
    table_cell(out, "%.1f", 100 * tally_points(total) / (double)tally_games(total));
    const uint64_t totals[] = {total->wins, total->draws, total->losses, row->faults};
    for (size_t i = 0; i < COUNT_OF(totals); i++)
        table_cell(out, "%" PRIu64, totals[i]);
    const double leads[] = {rating->lead, rating->lead_margin};
    for (size_t i = 0; with_lead && i < COUNT_OF(leads); i++) {
        if (rank + 1 < count)
            table_cell(out, "%ld", lround(leads[i]));
        else
            table_cell(out, "%s", "");
    }
    for (int i = 0; i < opponents; i++) { /* with letters, or a spreadsheet reads 3-1-2 as a date */
        const struct tally *tally = &row->against[ratings[i].index].tally;
        if (tally_games(tally) > 0)
            table_cell(out, "%" PRIu64 "W %" PRIu64 "D %" PRIu64 "L", tally->wins, tally->draws,
                       tally->losses);
        else
            table_cell(out, "%s", "");
    }
}

void ratings_write(const struct rating *ratings, int count, enum table_format format, FILE *out) {
    static const char *const names[] = {"rank",  "player", "elo",    "margin", "percent",    "wins",
                                        "draws", "losses", "faults", "lead",   "lead_margin"};
    const bool with_lead = format != TABLE_CSV; /* scripts find CSV's columns by position */
    const size_t named = COUNT_OF(names) - (with_lead ? 0 : 2);
    struct table_column columns[COUNT_OF(names) + CROSSTABLE_PLAYERS_MAX + 1] = {0};
    for (size_t i = 0; i < named; i++)
        columns[i] = (struct table_column){.name = names[i], .is_number = i != 1};
    char headings[CROSSTABLE_PLAYERS_MAX][16];
    const int opponents = format == TABLE_HTML ? 0 : count;
    for (int i = 0; i < opponents; i++) {
        snprintf(headings[i], sizeof headings[i], "vs %d", i + 1);
        columns[named + i].name = headings[i];
    }
    struct table *rows = table_open(format, columns, out);
    for (int rank = 0; rank < count; rank++)
        write_row(rows, ratings, count, rank, with_lead, opponents);
    table_close(rows);
}
