#include "match/crosstable.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct cluster {
    uint64_t hash; /* 0 in an empty slot */
    int64_t size;  /* in observations */
};

int crosstable_find(const struct crosstable *table, const char *name) {
    int index = 0;
    while (index < table->count && strcmp(table->rows[index]->name, name) != 0)
        index++;
    return index;
}

static int find_or_add(struct crosstable *table, const char *name) {
    const int index = crosstable_find(table, name);
    if (index == table->count) {
        table->rows[table->count++] = allocate(1, sizeof(struct crosstable_row));
        table->rows[index]->name = duplicate_string(name);
    }
    return index;
}

static double points_of(int player, int winner) {
    struct tally tally = {0};
    tally_count(&tally, player, winner);
    return tally_points(&tally);
}

static struct cluster *find_slot(const struct crosstable *table, uint64_t hash) {
    const size_t mask = table->cluster_capacity - 1;
    size_t slot = hash & mask;
    while (table->clusters[slot].hash && table->clusters[slot].hash != hash)
        slot = (slot + 1) & mask;
    return &table->clusters[slot];
}

static struct cluster *find_or_add_cluster(struct crosstable *table, uint64_t hash) {
    if (2 * table->cluster_count >= table->cluster_capacity) {
        struct cluster *old = table->clusters;
        const size_t old_capacity = table->cluster_capacity;
        table->cluster_capacity = MAX(2 * old_capacity, 64);
        table->clusters = allocate(table->cluster_capacity, sizeof *old);
        for (size_t i = 0; i < old_capacity; i++)
            if (old[i].hash)
                *find_slot(table, old[i].hash) = old[i];
        free(old);
    }
    struct cluster *cluster = find_slot(table, hash);
    table->cluster_count += !cluster->hash;
    cluster->hash = hash;
    return cluster;
}

/* Adds the last observation to its cluster if `change` is 1, or takes it out again if -1. */
static void count_observation(struct crosstable *table, int change) {
    struct observation *last = &table->last;
    struct cluster alone = {.size = change < 0};
    struct cluster *cluster = last->hash ? find_or_add_cluster(table, last->hash) : &alone;
    const int64_t old_size = cluster->size, size = old_size + change;
    const double weight = (double)(size * size - old_size * old_size), games = last->games;
    cluster->size = size;
    last->is_repeat = old_size > 0 && size > 0;
    for (int i = 0; i < 2; i++) {
        struct crosstable_row *row = table->rows[last->rows[i]];
        struct crosstable_cell *cell = &row->against[last->rows[1 - i]];
        const double points = i == 0 ? last->points : games - last->points;
        cell->games_squared += weight * games * games;
        cell->games_points += weight * games * points;
        cell->points_squared += weight * points * points;
        if (!last->is_repeat)
            row->distinct += change * last->games;
    }
}

/* A bare result, with no moves, says nothing of how it came about, so it hashes to 0. */
static uint64_t hash_game(const struct record *record, const int rows[2], uint64_t seed) {
    if (record->move_count == 0)
        return 0;
    const uint64_t facts[] = {rows[0], rows[1], record->winner,
                              game_hash(record->game, record->start)};
    seed = hash_bytes(seed, facts, sizeof facts);
    return hash_bytes(seed, record->moves, record->move_count * sizeof *record->moves);
}

static void observe_game(struct crosstable *table, const struct record *record, const int rows[2]) {
    struct observation *last = &table->last;
    const bool swapped = last->rows[0] == rows[1] && last->rows[1] == rows[0];
    const bool same_seed = last->has_seed && record->has_seed && last->seed == record->seed;
    if (last->games == 1 && swapped && same_seed) {
        count_observation(table, -1);
        last->games = 2;
        last->points += points_of(2, record->winner);
        last->hash = hash_game(record, rows, last->hash);
    } else {
        *last = (struct observation){.rows = {rows[0], rows[1]},
                                     .games = 1,
                                     .points = points_of(1, record->winner),
                                     .seed = record->seed,
                                     .has_seed = record->has_seed,
                                     .hash = hash_game(record, rows, 0)};
    }
    count_observation(table, 1);
}

static bool check_record(const struct crosstable *table, const struct record *record,
                         struct error *error) {
    const char *one = text_string(&record->players[0]), *other = text_string(&record->players[1]);
    if (table->game && record->game != table->game)
        return fail(error, "a record of %s cannot be rated with the earlier records of %s",
                    record->game->title, table->game->title);
    if (record->ending == END_UNFINISHED)
        return fail(error, "the game is not over, so it cannot be rated");
    if (!*one || !*other || strcmp(one, other) == 0)
        return fail(error, "a game is rated only between two players with different names");
    const int newcomers = (crosstable_find(table, one) == table->count) +
                          (crosstable_find(table, other) == table->count);
    if (table->count + newcomers > CROSSTABLE_PLAYERS_MAX)
        return fail(error, "there are more players than the limit of %d", CROSSTABLE_PLAYERS_MAX);
    return true;
}

bool crosstable_add(struct crosstable *table, const struct record *record, struct error *error) {
    if (!check_record(table, record, error))
        return false;
    table->game = record->game;
    int rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] = find_or_add(table, record->players[i].bytes);
    for (int i = 0; i < 2; i++) {
        struct crosstable_row *row = table->rows[rows[i]];
        tally_count(&row->total, i + 1, record->winner);
        tally_count(&row->against[rows[1 - i]].tally, i + 1, record->winner);
        row->faults += ending_is_fault(record->ending) && record->winner != i + 1;
        row->finished += !ending_is_fault(record->ending);
    }
    observe_game(table, record, rows);
    return true;
}

void crosstable_free(struct crosstable *table) {
    free(table->clusters);
    for (int i = 0; i < table->count; i++) {
        free(table->rows[i]->name);
        free(table->rows[i]);
    }
}
