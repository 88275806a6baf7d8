/* The students' places in a tournament, as points in a file for game-grade --adjust. */
#pragma once

#include "cmd/match/class.h"
#include "match/ratings.h"

struct places {
    const char *path; /* NULL if no file is wanted */
    double points[CROSSTABLE_PLAYERS_MAX];
    int count;     /* of the points */
    bool is_range; /* the two points are those of the first place and the last */
};

/* Reads --points: a list such as 10,6,3, or a range such as 10..2. */
struct cli_value places_points_value(struct places *places);

/* Exits unless the file can be written, so that a long tournament is not played in vain. */
void places_claim(const struct places *places);

/* Writes a row for every student. `ratings` are those of all `count` players, best first. */
bool places_write(const struct places *places, const struct match_class *class,
                  const struct rating *ratings, int count, struct error *error);
