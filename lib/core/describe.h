/* A record as it is shown to people: its scenes, and the words that go with them. */
#pragma once

#include "core/record.h"
#include "core/scene.h"

/* The name in the record, else "Player 1" or "Player 2". It is the user's text. */
const char *describe_player(const struct record *record, int player);

/* A letter for each player. Two that would be the same get a digit each. */
struct initials {
    char of[2][8];
};
struct initials describe_initials(const struct record *record);

/* Draws a moment of the record, with the players' initials filled in. */
void describe_scene(const struct record *record, struct draw_request moment, struct scene *scene);

/* Adds "Ann: d3", or for chance "roll: 3+4". */
void describe_move(const struct record *record, const void *before, int move, struct text *out);

/* Adds "Ann 12, Bo 9". */
void describe_scores(const struct record *record, const void *state, struct text *out);

/* Adds "Ann wins, 40 to 24", "A draw, 32 each", or who is to move. */
void describe_outcome(const struct record *record, struct text *out);
