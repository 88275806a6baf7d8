#include "cmd/match/places.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/guard.h"
#include "base/memory.h"
#include "base/output.h"
#include "cli/cli.h"

enum { POINTS_MAX = 1000000 };

static bool add_points(struct places *places, const char *start, size_t length,
                       struct error *error) {
    if (places->count == CROSSTABLE_PLAYERS_MAX)
        return fail(error, "there are at most %d places", CROSSTABLE_PLAYERS_MAX);
    char *word = duplicate(start, length);
    double *points = &places->points[places->count++];
    const bool parsed = parse_decimal(word, 0, POINTS_MAX, points, error);
    free(word);
    if (!parsed)
        return fail(error, "%s; write a list such as 10,6,3 or a range such as 10..2",
                    error->cause);
    return places->count == 1 || points[0] <= points[-1] ||
           fail(error, "begin with first place: no place may earn more than the one before");
}

static bool parse_points(const struct cli_value *value, const char *text, struct error *error) {
    struct places *places = value->target;
    const char *dots = strstr(text, "..");
    places->count = 0;
    places->is_range = dots != NULL;
    if (dots)
        return add_points(places, text, dots - text, error) &&
               add_points(places, dots + 2, strlen(dots + 2), error);
    do {
        const size_t length = strcspn(text, ",");
        if (!add_points(places, text, length, error))
            return false;
        text += length;
    } while (*text++);
    return true;
}

struct cli_value places_points_value(struct places *places) {
    return (struct cli_value){.parse = parse_points, .target = places};
}

void places_claim(const struct places *places) {
    struct output output;
    struct error error;
    if (!output_open(&output, places->path, &error))
        cli_die(&error);
    output_discard(&output);
}

/* Sets each entry's place, from 1, and returns how many have one. Equal ratings share a place.
 * Code that never finished a game has none: it wins only when its opponent fails first. */
static int rank_entries(const struct match_class *class, const struct rating *ratings, int count,
                        int *place_of) {
    int placed = 0, place = 0;
    long last_elo = 0;
    for (const struct rating *rating = ratings; rating < ratings + count; rating++) {
        const struct crosstable_row *row = rating->row;
        size_t index = 0;
        while (index < class->count && !(class->entries[index].factory &&
                                         strcmp(class->entries[index].name, row->name) == 0))
            index++;
        if (index == class->count || class->entries[index].is_guest ||
            (row->faults && !row->finished))
            continue;
        if (++placed == 1 || lround(rating->elo) != last_elo)
            place = placed;
        last_elo = lround(rating->elo);
        place_of[index] = place;
    }
    return placed;
}

static double points_for(const struct places *places, int place, int placed) {
    const double *points = places->points;
    if (place == 0)
        return 0;
    if (places->is_range)
        return points[0] + (points[1] - points[0]) * (place - 1) / MAX(placed - 1, 1);
    return place <= places->count ? points[place - 1] : 0;
}

bool places_write(const struct places *places, const struct match_class *class,
                  const struct rating *ratings, int count, struct error *error) {
    static const struct table_column columns[] = {{.name = "id"},
                                                  {.name = "student"},
                                                  {.name = "points", .is_number = true},
                                                  {.name = "comment"},
                                                  {0}};
    struct output output;
    guard_release(places->path);
    if (!output_open(&output, places->path, error))
        return false;
    int *place_of = allocate(class->count + 1, sizeof *place_of);
    const int placed = rank_entries(class, ratings, count, place_of);
    struct table *table = table_open(TABLE_CSV, columns, output.stream);
    for (size_t i = 0; i < class->class.count; i++) {
        const struct entry *entry = &class->entries[class->entry_of[i]];
        const int place = place_of[class->entry_of[i]];
        if (entry->is_guest)
            cli_note("%s takes no place, since it is neither in the download nor on a roster",
                     entry->name);
        if (entry->is_guest || class->class.students[i].is_team) /* whose members have rows */
            continue;
        table_cell(table, "%s", class->class.students[i].id);
        table_cell(table, "%s", class->class.students[i].name);
        table_cell(table, "%.15g", round(100 * points_for(places, place, placed)) / 100);
        if (place)
            table_cell(table, "Tournament: place %d of %d", place, placed);
        else
            table_cell(table, "Tournament: no place, since %s",
                       entry->factory ? "the code finished no game" : entry->cause.cause);
    }
    table_close(table);
    free(place_of);
    return output_commit(&output, error);
}
