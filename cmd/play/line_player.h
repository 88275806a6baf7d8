/* People who play line by line: prompts on stderr, moves from stdin. */
#pragma once

#include "core/record.h"

struct player_factory *plain_person(const char *name);

void plain_tell(const char *lines);
void plain_conclude(const struct record *record); /* shows how the game ended */
