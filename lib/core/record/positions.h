/* Reads a stream of one game's positions in any mix of formats: lines, diagrams, records and the
 * game's own notations. The format of each entry is chosen once, from its first line. Every line is
 * read, reported, or skipped as blank, a comment or one of the file's first three title lines. */
#pragma once

#include "core/record.h"

struct position_reader {
    /* The caller sets the first three, and zeroes the rest. */
    const struct game *game;
    struct rules rules; /* for whatever a position's text omits */
    struct reader *reader;
    /* If set, a record may be of any game that this function knows. */
    const struct game *(*find_game)(const char *name);
    /* If set, a puzzle that is not a record is read into this, and the record is left alone. */
    struct puzzle_sheet *sheet;

    bool from_record;     /* whether the last entry was a whole game, rather than a position */
    uint64_t line_number; /* where the last entry started */
    uint64_t count;       /* of entries so far, valid or not */
    struct fields fields;
    struct text lines; /* of the position being read */
    void *state;       /* room for a position, while an entry is being read */
    bool met_title;    /* the last entry was bad, but may be a title */
};

struct entry_format {
    bool (*fits)(const struct game *game, const char *line); /* whether the line starts an entry */
    /* Reads the entry, from that line on. After READ_BAD the reader is at the next entry. */
    enum read_status (*read)(struct position_reader *positions, struct record *record,
                             struct error *error);
    bool has_moves; /* an entry is a game, and not just its last position */
};

/* For a format's `read`: locates the error, names any later lines that are lost with the entry, and
 * returns READ_BAD. */
enum read_status positions_refuse(const struct position_reader *positions, uint64_t at_fault,
                                  uint64_t last_used, struct error *error);

/* Reads the next entry. A line or a diagram becomes a record with no moves, players or seed. */
enum read_status positions_read(struct position_reader *positions, struct record *record,
                                struct error *error);

/* Reads the next entry as a record. If `find_game` is set, `game` may be NULL. */
enum read_status positions_read_record(struct position_reader *positions, struct record *record,
                                       struct error *error);
void positions_free(struct position_reader *positions);

/* Each reads the first entry in a string, such as a rubric gives: whole, or its last position. */
bool positions_read_text(const struct game *game, const struct rules *rules, const char *text,
                         struct record *record, struct error *error);
bool position_from_text(const struct game *game, const struct rules *rules, const char *text,
                        void *state, struct error *error);
