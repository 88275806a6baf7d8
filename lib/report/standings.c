#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "core/tally.h"
#include "report/record_summary.h"

struct row {
    char *game, *player, *opponent;
    struct tally tally;
    uint64_t faults;
    int64_t scored, conceded;
    bool is_puzzle;
};

struct standings {
    bool by_opponent;
    void *tree; /* a tsearch(3) tree of the rows, by name */
    struct row **rows;
    size_t count, capacity;
};

static int compare_names(const void *first, const void *second) {
    const struct row *a = first, *b = second;
    int order = strcasecmp(a->game, b->game);
    order = order ? order : strcmp(a->player, b->player);
    return order ? order : strcmp(a->opponent, b->opponent);
}

static double win_rate(const struct row *row) {
    return tally_points(&row->tally) / (double)tally_games(&row->tally);
}

/* Relative to par. A puzzle's score may miss in either direction: extra steps or missing digits. */
static double distance_from_par(const struct row *row) {
    const int64_t miss = row->is_puzzle ? llabs(row->scored - row->conceded) : 0;
    return (double)miss / (double)MAX(row->conceded, 1);
}

static int compare_ranks(const void *first, const void *second) {
    const struct row *a = *(struct row *const *)first, *b = *(struct row *const *)second;
    if (*a->opponent || strcasecmp(a->game, b->game) != 0)
        return compare_names(a, b);
    if (win_rate(a) != win_rate(b))
        return win_rate(a) > win_rate(b) ? -1 : 1;
    if (distance_from_par(a) != distance_from_par(b))
        return distance_from_par(a) < distance_from_par(b) ? -1 : 1;
    return compare_names(a, b);
}

struct standings *standings_open(bool by_opponent) {
    struct standings *standings = allocate(1, sizeof *standings);
    standings->by_opponent = by_opponent;
    return standings;
}

static struct row *row_for(struct standings *standings, const struct record_summary *summary,
                           int side) {
    const struct row wanted = {.game = (char *)summary->game,
                               .player = (char *)summary->players[side],
                               .opponent =
                                   standings->by_opponent ? (char *)summary->players[!side] : ""};
    struct row *const *found = tfind(&wanted, &standings->tree, compare_names);
    if (found)
        return *found;
    struct row *row = allocate(1, sizeof *row);
    *row = (struct row){.game = duplicate_string(wanted.game),
                        .player = duplicate_string(wanted.player),
                        .opponent = duplicate_string(wanted.opponent),
                        .is_puzzle = summary->is_puzzle};
    check_allocation(tsearch(row, &standings->tree, compare_names));
    standings->rows =
        reserve(standings->rows, &standings->capacity, standings->count + 1, sizeof(struct row *));
    return standings->rows[standings->count++] = row;
}

void standings_add(struct standings *standings, const struct record_summary *summary) {
    const struct record_result *result = &summary->result;
    if (result->ending == END_UNFINISHED || (standings->by_opponent && summary->is_puzzle))
        return;
    for (int side = 0; side < summary->seats; side++) {
        struct row *row = row_for(standings, summary, side);
        tally_count(&row->tally, side + 1, result->winner);
        row->faults += result->winner == opponent_of(side + 1) && ending_is_fault(result->ending);
        row->scored += result->scores[side];
        row->conceded += result->scores[!side];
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
        qsort(standings->rows, standings->count, sizeof(struct row *), compare_ranks);
    struct table *table = table_open(format, columns, out);
    for (size_t i = 0; i < standings->count; i++) {
        const struct row *row = standings->rows[i];
        if (player && standings->by_opponent && strcasecmp(player, row->player) != 0)
            continue;
        table_cell(table, "%s", row->game);
        table_cell(table, "%s", row->player);
        if (standings->by_opponent)
            table_cell(table, "%s", row->opponent);
        const uint64_t counts[] = {tally_games(&row->tally), row->tally.wins, row->tally.draws,
                                   row->tally.losses, row->faults};
        for (size_t n = 0; n < COUNT_OF(counts); n++)
            table_cell(table, "%" PRIu64, counts[n]);
        table_cell(table, "%.1f",
                   100 * tally_points(&row->tally) / (double)tally_games(&row->tally));
        table_cell(table, "%" PRId64, row->scored);
        table_cell(table, "%" PRId64, row->conceded);
    }
    table_close(table);
}

static void free_row(void *item) {
    struct row *row = item;
    free(row->game);
    free(row->player);
    free(row->opponent);
    free(row);
}

void standings_close(struct standings *standings) {
    tdestroy(standings->tree, free_row);
    free(standings->rows);
    free(standings);
}
