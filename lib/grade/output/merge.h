/* Combines the shards of a run, as written by -f json, into the results of the whole run. */
#pragma once

#include "grade/run/results.h"

/* Returns the list of the students' results, and sets *header. NULL if a shard is missing, is
 * repeated or belongs to another run. */
json_t *merge_read(char *const *paths, int count, json_t **header, struct error *error);
