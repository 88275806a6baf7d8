/* A record as it is shown to people: its scenes and their captions. */
#pragma once

#include "core/record.h"
#include "core/scene.h"

/* The name in the record, else "Player 1" or "Player 2". The user wrote it, so escape it. */
const char *describe_player(const struct record *record, int player);

/* A letter for each player. If the two letters are the same, each is followed by a digit. */
struct initials {
    char of[2][8];
};
struct initials describe_initials(const struct record *record);

/* Draws one position of the record, after filling in the request's initials. */
void describe_scene(const struct record *record, struct draw_request request, struct scene *scene);

/* Appends the mover and the move, as in "Ann: d3". */
void describe_move(const struct record *record, const void *before, int move, struct text *out);

/* Appends "Ann 12, Bo 9". */
void describe_scores(const struct record *record, const void *state, struct text *out);

/* Appends "Ann wins, 40 to 24", "A draw, 32 to 32", or who is to move. */
void describe_outcome(const struct record *record, struct text *out);
