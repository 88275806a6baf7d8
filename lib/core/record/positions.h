/* Reads a stream of one game's positions in every form: lines, diagrams and records. */
#pragma once

#include "core/record.h"

/* Start one as {game, rules, reader}. */
struct positions {
    const struct game *game;
    struct rules rules; /* for what a position leaves unsaid */
    struct reader *reader;
    bool from_record;     /* whether the last one read was a record */
    uint64_t line_number; /* where it started */
    uint64_t count;       /* read so far, good or bad */
    struct fields fields;
    struct text lines;
};

/* A bare position comes as a record with no moves, players or seed. */
enum read_status positions_read(struct positions *positions, struct record *record,
                                struct error *error);
void positions_free(struct positions *positions);

/* The one position in a text, such as a rubric gives. */
bool position_from_text(const struct game *game, const struct rules *rules, const char *text,
                        void *state, struct error *error);
