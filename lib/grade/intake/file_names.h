/* A file name for each student, without its ending: that of their page, and of their folder. */
#pragma once

#include <jansson.h>

#include "base/text.h"

json_t *stems_open(void); /* the set of those that are taken; json_decref frees it */

/* Sets an empty `stem` to one that no one has yet. */
void stems_take(json_t *taken, const char *name, const char *id, struct text *stem);
