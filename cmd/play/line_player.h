/* The human player of --plain: prompts go to stderr, and moves are read from stdin. */
#pragma once

#include "core/record.h"

struct player_factory *line_player_factory(const char *name);
void line_player_show_result(const struct record *record);

/* Writes the text to stderr with control characters escaped, and frees it. */
void line_player_print(struct text *text);
