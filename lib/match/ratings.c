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

static void compute_ratings(const struct crosstable *table, const struct fit *fit,
                            struct rating *ratings) {
    const int count = fit->count;
    double mean = 0, mean_row[CROSSTABLE_PLAYERS_MAX] = {0}, effects[CROSSTABLE_PLAYERS_MAX];
    for (int i = 0; i < count; i++) {
        mean += fit->strengths[i] / count;
        for (int j = 0; j < count; j++)
            mean_row[j] += fit->information[i * count + j] / count;
    }
    for (int i = 0; i < count; i++) {
        const double games = (double)tally_games(&table->rows[i]->total);
        double variance = 0, model_variance = 0;
        for (int j = 0; j < count;
             j++) /* of each gradient term on this rating, relative to the mean */
            effects[j] = fit->information[i * count + j] - mean_row[j];
        for (int j = 0; j < count; j++) {
            variance += effects[j] * dot(fit->covariance + j * count, effects, count);
            model_variance += (effects[i] - effects[j]) / count;
        }
        variance += model_variance * CORRECTION_GAMES / MAX(games, 1);
        ratings[i].elo = ELO_PER_STRENGTH * (fit->strengths[i] - mean);
        ratings[i].margin = ELO_PER_STRENGTH * NORMAL_95 * sqrt(MAX(variance, 0));
    }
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
    free(fit.information);
}

struct standing {
    const struct crosstable_row *row;
    int index;
    long elo, margin;
};

static int compare_standings(const void *a, const void *b) {
    const struct standing *first = a, *second = b;
    if (first->elo != second->elo)
        return first->elo > second->elo ? -1 : 1;
    return strcmp(first->row->name, second->row->name);
}

static void write_row(struct table *out, const struct standing *standings, int count, int rank) {
    const struct crosstable_row *row = standings[rank].row;
    const struct tally *total = &row->total;
    table_cell(out, "%d", rank + 1);
    table_cell(out, "%s", row->name);
    table_cell(out, "%ld", standings[rank].elo);
    table_cell(out, "%ld", standings[rank].margin);
    table_cell(out, "%.1f", 100 * tally_points(total) / (double)tally_games(total));
    const uint64_t totals[] = {total->wins, total->draws, total->losses, row->faults};
    for (size_t i = 0; i < COUNT_OF(totals); i++)
        table_cell(out, "%" PRIu64, totals[i]);
    for (int i = 0; i < count; i++) { /* with letters, or a spreadsheet reads 3-1-2 as a date */
        const struct tally *tally = &row->against[standings[i].index].tally;
        if (tally_games(tally) > 0)
            table_cell(out, "%" PRIu64 "W %" PRIu64 "D %" PRIu64 "L", tally->wins, tally->draws,
                       tally->losses);
        else
            table_cell(out, "%s", "");
    }
}

void ratings_write(const struct crosstable *table, enum table_format format, FILE *out) {
    static const char *const names[] = {"rank", "player", "elo",    "margin", "percent",
                                        "wins", "draws",  "losses", "faults"};
    struct table_column columns[COUNT_OF(names) + CROSSTABLE_PLAYERS_MAX + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        columns[i] = (struct table_column){.name = names[i], .is_number = i != 1};
    char headings[CROSSTABLE_PLAYERS_MAX][16];
    struct rating ratings[CROSSTABLE_PLAYERS_MAX];
    struct standing standings[CROSSTABLE_PLAYERS_MAX];
    ratings_fit(table, ratings);
    for (int i = 0; i < table->count; i++) {
        standings[i] = (struct standing){.row = table->rows[i],
                                         .index = i,
                                         .elo = lround(ratings[i].elo),
                                         .margin = lround(ratings[i].margin)};
        snprintf(headings[i], sizeof headings[i], "vs %d", i + 1);
        columns[COUNT_OF(names) + i].name = headings[i];
    }
    qsort(standings, table->count, sizeof *standings, compare_standings);
    struct table *rows = table_open(format, columns, out);
    for (int rank = 0; rank < table->count; rank++)
        write_row(rows, standings, table->count, rank);
    table_close(rows);
}
