#include "match/crosstable.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* The index of the player's row, or table->count if there is none. */
static int find(const struct crosstable *table, const char *name) {
    int index = 0;
    while (index < table->count && strcmp(table->rows[index]->name, name) != 0)
        index++;
    return index;
}

static int find_or_add(struct crosstable *table, const char *name) {
    const int index = find(table, name);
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

/* Counts `game` for one of its players. `pair` is the previous game on this opening, or NULL. */
static void add_result(struct crosstable *table, const struct crosstable_game *game, int player,
                       const struct crosstable_game *pair) {
    struct crosstable_row *row = table->rows[game->rows[player - 1]];
    struct crosstable_cell *cell = &row->against[game->rows[opponent_of(player) - 1]];
    tally_count(&row->total, player, game->winner);
    tally_count(&cell->tally, player, game->winner);
    /* The previous game was added as a cluster of one, which now grows to two. */
    const double old_games = pair ? 1 : 0;
    const double old_points = pair ? points_of(opponent_of(player), pair->winner) : 0;
    const double games = old_games + 1, points = old_points + points_of(player, game->winner);
    cell->games_squared += games * games - old_games * old_games;
    cell->games_points += games * points - old_games * old_points;
    cell->points_squared += points * points - old_points * old_points;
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
    const int newcomers = (find(table, one) == table->count) + (find(table, other) == table->count);
    if (table->count + newcomers > CROSSTABLE_PLAYERS_MAX)
        return fail(error, "there are more players than the limit of %d", CROSSTABLE_PLAYERS_MAX);
    return true;
}

bool crosstable_add(struct crosstable *table, const struct record *record, struct error *error) {
    if (!check_record(table, record, error))
        return false;
    table->game = record->game;
    struct crosstable_game game = {.winner = record->winner, .seed = record->seed};
    for (int i = 0; i < 2; i++)
        game.rows[i] = find_or_add(table, record->players[i].bytes);
    const struct crosstable_game *last = &table->last;
    const bool swapped = last->rows[0] == game.rows[1] && last->rows[1] == game.rows[0];
    const bool paired = swapped && last->unpaired && record->has_seed && last->seed == game.seed;
    for (int player = 1; player <= 2; player++)
        add_result(table, &game, player, paired ? last : NULL);
    if (ending_is_fault(record->ending))
        table->rows[game.rows[record->winner == 1]]->faults++;
    game.unpaired = record->has_seed && !paired;
    table->last = game;
    return true;
}

void crosstable_free(struct crosstable *table) {
    for (int i = 0; i < table->count; i++) {
        free(table->rows[i]->name);
        free(table->rows[i]);
    }
}
