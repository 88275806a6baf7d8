/* Reads a stream of one game's positions in any mix of formats: lines, diagrams and records. */
#pragma once

#include "core/record.h"

struct position_reader {
    /* The caller sets the first three, and zeroes the rest. */
    const struct game *game;
    struct rules rules; /* for whatever a position's text omits */
    struct reader *reader;
    /* If set, a record may be of any game that this function knows. */
    const struct game *(*find_game)(const char *name);

    bool from_record;     /* whether the last entry was a whole game, rather than a position */
    uint64_t line_number; /* where the last entry started */
    uint64_t count;       /* of entries so far, valid or not */
    struct fields fields;
    struct text lines; /* of the position being read */
};

/* Reads the next entry. A line or a diagram becomes a record with no moves, players or seed. */
enum read_status positions_read(struct position_reader *positions, struct record *record,
                                struct error *error);

/* Reads the next entry as a record. If `find_game` is set, `game` may be NULL. */
enum read_status positions_read_record(struct position_reader *positions, struct record *record,
                                       struct error *error);
void positions_free(struct position_reader *positions);

/* Reads the first position in a string, such as a rubric gives. */
bool position_from_text(const struct game *game, const struct rules *rules, const char *text,
                        void *state, struct error *error);
