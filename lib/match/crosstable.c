#include "match/crosstable.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* The player's place in the table, or `count` if it has none. */
static int find(const struct crosstable *table, const char *name) {
    int index = 0;
    while (index < table->count && strcmp(table->entrants[index]->name, name) != 0)
        index++;
    return index;
}

static int enter(struct crosstable *table, const char *name) {
    const int index = find(table, name);
    if (index == table->count) {
        table->entrants[table->count++] = allocate(1, sizeof(struct entrant));
        table->entrants[index]->name = duplicate_string(name);
    }
    return index;
}

/* `twin` is what the player scored on this opening from the other side, or NULL. */
static void add_result(struct meeting *meeting, double points, const double *twin) {
    meeting->wins += points == 1;
    meeting->draws += points == 0.5;
    meeting->losses += points == 0;
    /* The twin went in as a set of one game, and grows to a set of two. */
    const double games_before = twin ? 1 : 0, points_before = twin ? *twin : 0;
    const double games = games_before + 1, total = points_before + points;
    meeting->games_games += games * games - games_before * games_before;
    meeting->games_points += games * total - games_before * points_before;
    meeting->points_points += total * total - points_before * points_before;
}

static bool check(const struct crosstable *table, const struct record *record,
                  struct error *error) {
    const char *one = text_string(&record->players[0]), *other = text_string(&record->players[1]);
    if (table->game && record->game != table->game)
        return fail(error, "a record of %s cannot be rated with those of %s before it",
                    record->game->title, table->game->title);
    if (record->ending == END_UNFINISHED)
        return fail(error, "the game is not over, so it cannot be rated");
    if (!*one || !*other || strcmp(one, other) == 0)
        return fail(error, "a game is rated only between two players with different names");
    const int newcomers = (find(table, one) == table->count) + (find(table, other) == table->count);
    if (table->count + newcomers > CROSSTABLE_PLAYERS_MAX)
        return fail(error, "there are more players than the limit of %d", CROSSTABLE_PLAYERS_MAX);
    return true;
}

bool crosstable_add(struct crosstable *table, const struct record *record, struct error *error) {
    if (!check(table, record, error))
        return false;
    table->game = record->game;
    const int first = enter(table, record->players[0].bytes);
    const int second = enter(table, record->players[1].bytes);
    const double points = record->winner == 0 ? 0.5 : record->winner == 1;
    const bool is_twin = table->last.open && record->has_seed && table->last.seed == record->seed &&
                         table->last.first == second && table->last.second == first;
    const double before[] = {1 - table->last.points, table->last.points};
    add_result(&table->entrants[first]->against[second], points, is_twin ? &before[0] : NULL);
    add_result(&table->entrants[second]->against[first], 1 - points, is_twin ? &before[1] : NULL);
    if (ending_is_fault(record->ending))
        table->entrants[record->winner == 1 ? second : first]->faults++;

    table->last.open = record->has_seed && !is_twin;
    table->last.first = first;
    table->last.second = second;
    table->last.seed = record->seed;
    table->last.points = points;
    return true;
}

void crosstable_free(struct crosstable *table) {
    for (int i = 0; i < table->count; i++) {
        free(table->entrants[i]->name);
        free(table->entrants[i]);
    }
    *table = (struct crosstable){0};
}
