/* The model is Bradley and Terry's (1952): the chance of a point is the logistic function of the
 * difference in strength. Newton's method finds the likeliest strengths. The error bars come from
 * how much the sets' results really scatter (the "sandwich" of Huber, 1967), so draws and paired
 * openings narrow them as they should. */
#include "match/ratings.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#define ELO_PER_STRENGTH 173.71779276130073 /* 400 / ln 10 */
#define NORMAL_95 1.959964
/* Each player is also given this much of a drawn game with an average one. It keeps a perfect
 * score's rating finite, and its error bar wide. */
#define PRIOR_GAMES 0.5
/* A few sets may agree by luck, so this many of a player's games also add the scatter that the
 * model expects. By simulation, it keeps the error bars honest down to a single opening. */
#define DOUBTED_GAMES 3

enum { NEWTON_STEPS_MAX = 200, SQUARINGS = 20 };

/* Made of + and * alone, since exp differs in its last bit between machines. */
static double chance_of_point(double lead) {
    const double small = -lead / (1 << SQUARINGS);
    double power = 1 + small + small * small / 2;
    for (int i = 0; i < SQUARINGS; i++)
        power *= power;
    return 1 / (1 + power);
}

/* Square matrices lie row after row. */
struct fit {
    int count;
    double *strengths;
    double *surplus;     /* points won, less points expected */
    double *information; /* how fast each surplus falls as each strength grows */
    double *scatter;     /* the covariance of the surpluses */
};

static void measure(const struct crosstable *table, struct fit *fit) {
    const int count = fit->count;
    for (int i = 0; i < count; i++) {
        double *information = fit->information + i * count, *scatter = fit->scatter + i * count;
        const double prior = chance_of_point(fit->strengths[i]);
        fit->surplus[i] = PRIOR_GAMES * (0.5 - prior);
        information[i] = PRIOR_GAMES * prior * (1 - prior);
        scatter[i] = PRIOR_GAMES / 4;
        for (int j = 0; j < count; j++) {
            if (j == i)
                continue;
            const struct meeting *met = &table->entrants[i]->against[j];
            const double chance = chance_of_point(fit->strengths[i] - fit->strengths[j]);
            fit->surplus[i] += meeting_points(met) - meeting_games(met) * chance;
            information[j] = -meeting_games(met) * chance * (1 - chance);
            scatter[j] = -(met->points_points - 2 * chance * met->games_points +
                           chance * chance * met->games_games);
            information[i] -= information[j];
            scatter[i] -= scatter[j];
        }
    }
}

/* Gauss-Jordan, in place. The diagonal outweighs the rest of each row, so no pivot is needed. */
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

/* Returns the largest change. It leaves `information` inverted. */
static double improve(const struct crosstable *table, struct fit *fit) {
    const int count = fit->count;
    double changes[CROSSTABLE_PLAYERS_MAX], largest = 0;
    measure(table, fit);
    invert(fit->information, count);
    for (int i = 0; i < count; i++) {
        changes[i] = dot(fit->information + i * count, fit->surplus, count);
        largest = MAX(largest, fabs(changes[i]));
    }
    for (int i = 0; i < count; i++)
        fit->strengths[i] += changes[i] / MAX(largest, 1); /* a long step could overshoot */
    return largest;
}

static double games_of(const struct crosstable *table, int player) {
    double games = 0;
    for (int i = 0; i < table->count; i++)
        games += meeting_games(&table->entrants[player]->against[i]);
    return games;
}

static void conclude(const struct crosstable *table, const struct fit *fit,
                     struct rating *ratings) {
    const int count = fit->count;
    double mean = 0, mean_row[CROSSTABLE_PLAYERS_MAX] = {0}, effects[CROSSTABLE_PLAYERS_MAX];
    for (int i = 0; i < count; i++) {
        mean += fit->strengths[i] / count;
        for (int j = 0; j < count; j++)
            mean_row[j] += fit->information[i * count + j] / count;
    }
    for (int i = 0; i < count; i++) {
        double variance = 0, model_variance = 0;
        for (int j = 0; j < count; j++) /* of each surplus on this rating less the mean */
            effects[j] = fit->information[i * count + j] - mean_row[j];
        for (int j = 0; j < count; j++) {
            variance += effects[j] * dot(fit->scatter + j * count, effects, count);
            model_variance += (effects[i] - effects[j]) / count;
        }
        variance += model_variance * DOUBTED_GAMES / MAX(games_of(table, i), 1);
        ratings[i] = (struct rating){ELO_PER_STRENGTH * (fit->strengths[i] - mean),
                                     ELO_PER_STRENGTH * NORMAL_95 * sqrt(MAX(variance, 0))};
    }
}

void ratings_fit(const struct crosstable *table, struct rating *ratings) {
    const int count = table->count;
    double *room = allocate(2 * count + 2 * count * count + 1, sizeof *room);
    struct fit fit = {count, room, room + count, room + 2 * count, room + (2 + count) * count};
    for (int step = 0; step < NEWTON_STEPS_MAX && improve(table, &fit) > 1e-7; step++) {
    }
    conclude(table, &fit, ratings);
    free(room);
}

struct standing {
    const struct entrant *entrant;
    int index;
    long elo, margin;
};

static int compare_standings(const void *a, const void *b) {
    const struct standing *first = a, *second = b;
    if (first->elo != second->elo)
        return first->elo > second->elo ? -1 : 1;
    return strcmp(first->entrant->name, second->entrant->name);
}

static void write_row(struct table *out, const struct standing *standings, int count, int rank) {
    const struct entrant *entrant = standings[rank].entrant;
    struct meeting all = {0};
    for (int i = 0; i < count; i++) {
        all.wins += entrant->against[i].wins;
        all.draws += entrant->against[i].draws;
        all.losses += entrant->against[i].losses;
    }
    table_cell(out, "%d", rank + 1);
    table_cell(out, "%s", entrant->name);
    table_cell(out, "%ld", standings[rank].elo);
    table_cell(out, "%ld", standings[rank].margin);
    table_cell(out, "%.1f", 100 * meeting_points(&all) / meeting_games(&all));
    const uint64_t totals[] = {all.wins, all.draws, all.losses, entrant->faults};
    for (size_t i = 0; i < COUNT_OF(totals); i++)
        table_cell(out, "%" PRIu64, totals[i]);
    for (int i = 0; i < count; i++) { /* a spreadsheet would take 3-1-2 for a date */
        const struct meeting *met = &entrant->against[standings[i].index];
        if (meeting_games(met) > 0)
            table_cell(out, "%" PRIu64 "W %" PRIu64 "D %" PRIu64 "L", met->wins, met->draws,
                       met->losses);
        else
            table_cell(out, "%s", "");
    }
}

void ratings_write(const struct crosstable *table, enum table_format format, FILE *out) {
    enum { FIXED_COLUMNS = 9 };
    struct table_column columns[FIXED_COLUMNS + CROSSTABLE_PLAYERS_MAX + 1] = {
        {"rank", true}, {"player"},      {"elo", true},    {"margin", true}, {"percent", true},
        {"wins", true}, {"draws", true}, {"losses", true}, {"faults", true}};
    char headings[CROSSTABLE_PLAYERS_MAX][16];
    struct rating ratings[CROSSTABLE_PLAYERS_MAX];
    struct standing standings[CROSSTABLE_PLAYERS_MAX];
    ratings_fit(table, ratings);
    for (int i = 0; i < table->count; i++) {
        standings[i] = (struct standing){table->entrants[i], i, lround(ratings[i].elo),
                                         lround(ratings[i].margin)};
        snprintf(headings[i], sizeof headings[i], "vs %d", i + 1);
        columns[FIXED_COLUMNS + i].name = headings[i];
    }
    qsort(standings, table->count, sizeof *standings, compare_standings);
    struct table *rows = table_open(format, columns, out);
    for (int rank = 0; rank < table->count; rank++)
        write_row(rows, standings, table->count, rank);
    table_close(rows);
}
