#include "report/standings.h"

#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

struct row {
    char *game, *player, *opponent;
    uint64_t wins, draws, losses, faults;
    int64_t scored, conceded;
    bool is_puzzle;
};

struct standings {
    bool by_opponent;
    void *tree; /* finds a row by its names */
    struct row **rows;
    size_t count, capacity;
};

static int compare_names(const void *first, const void *second) {
    const struct row *a = first, *b = second;
    int order = strcasecmp(a->game, b->game);
    order = order ? order : strcmp(a->player, b->player);
    return order ? order : strcmp(a->opponent, b->opponent);
}

static uint64_t games_of(const struct row *row) {
    return row->wins + row->draws + row->losses;
}

static double share_of(const struct row *row) {
    return ((double)row->wins + (double)row->draws / 2) / (double)games_of(row);
}

/* How far a puzzle's scores are from par: too many steps in a maze, or too few digits in a grid. */
static double miss_of(const struct row *row) {
    return row->is_puzzle
               ? (double)llabs(row->scored - row->conceded) / (double)MAX(row->conceded, 1)
               : 0;
}

static int compare_places(const void *first, const void *second) {
    const struct row *a = *(struct row *const *)first, *b = *(struct row *const *)second;
    if (*a->opponent || strcasecmp(a->game, b->game) != 0)
        return compare_names(a, b);
    if (share_of(a) != share_of(b))
        return share_of(a) > share_of(b) ? -1 : 1;
    if (miss_of(a) != miss_of(b))
        return miss_of(a) < miss_of(b) ? -1 : 1;
    return compare_names(a, b);
}

struct standings *standings_open(bool by_opponent) {
    struct standings *standings = allocate(1, sizeof *standings);
    standings->by_opponent = by_opponent;
    return standings;
}

static struct row *row_for(struct standings *standings, const struct record_summary *digest,
                           int side) {
    const struct row wanted = {(char *)digest->game, (char *)digest->players[side],
                               standings->by_opponent ? (char *)digest->players[!side] : ""};
    struct row *const *found = tfind(&wanted, &standings->tree, compare_names);
    if (found)
        return *found;
    struct row *row = allocate(1, sizeof *row);
    *row = (struct row){duplicate_string(wanted.game), duplicate_string(wanted.player),
                        duplicate_string(wanted.opponent), .is_puzzle = digest->is_puzzle};
    must_have(tsearch(row, &standings->tree, compare_names));
    standings->rows =
        reserve(standings->rows, &standings->capacity, standings->count + 1, sizeof(struct row *));
    return standings->rows[standings->count++] = row;
}

void standings_add(struct standings *standings, const struct record_summary *digest) {
    const struct record_result *outcome = &digest->outcome;
    if (outcome->ending == END_UNFINISHED || (standings->by_opponent && digest->is_puzzle))
        return;
    for (int side = 0; side < digest->seats; side++) {
        struct row *row = row_for(standings, digest, side);
        const bool lost = outcome->winner == opponent_of(side + 1);
        row->wins += outcome->winner == side + 1;
        row->draws += outcome->winner == 0;
        row->losses += lost;
        row->faults += lost && ending_is_fault(outcome->ending);
        row->scored += outcome->scores[side];
        row->conceded += outcome->scores[!side];
    }
}

void standings_write(struct standings *standings, const char *player, enum table_format format,
                     FILE *out) {
    struct table_column columns[] = {{"game"},         {"player"},        {"opponent"},
                                     {"games", true},  {"wins", true},    {"draws", true},
                                     {"losses", true}, {"faults", true},  {"percent", true},
                                     {"for", true},    {"against", true}, {0}};
    if (!standings->by_opponent)
        memmove(columns + 2, columns + 3, sizeof columns - 3 * sizeof *columns);
    if (standings->count)
        qsort(standings->rows, standings->count, sizeof(struct row *), compare_places);
    struct table *table = table_open(format, columns, out);
    for (size_t i = 0; i < standings->count; i++) {
        const struct row *row = standings->rows[i];
        if (player && standings->by_opponent && strcasecmp(player, row->player) != 0)
            continue;
        table_cell(table, "%s", row->game);
        table_cell(table, "%s", row->player);
        if (standings->by_opponent)
            table_cell(table, "%s", row->opponent);
        const uint64_t counts[] = {games_of(row), row->wins, row->draws, row->losses, row->faults};
        for (size_t n = 0; n < COUNT_OF(counts); n++)
            table_cell(table, "%" PRIu64, counts[n]);
        table_cell(table, "%.1f", 100 * share_of(row));
        table_cell(table, "%" PRId64, row->scored);
        table_cell(table, "%" PRId64, row->conceded);
    }
    table_close(table);
}

void standings_close(struct standings *standings) {
    for (size_t i = 0; i < standings->count; i++)
        tdelete(standings->rows[i], &standings->tree, compare_names);
    for (size_t i = 0; i < standings->count; i++) {
        free(standings->rows[i]->game);
        free(standings->rows[i]->player);
        free(standings->rows[i]->opponent);
        free(standings->rows[i]);
    }
    free(standings->rows);
    free(standings);
}
