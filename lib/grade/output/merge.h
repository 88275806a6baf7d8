/* Combines the shards of a run, as written by -f json, into the results of the whole run. */
#pragma once

#include "base/reader.h"
#include "grade/run/results.h"

/* A zeroed merge has no shards yet. */
struct merge {
    json_t *header;
    char *first_file;
    json_t **shards; /* each shard's list of students */
    size_t shard_count, class_size;
};

/* Rejects a shard that was already added, or that belongs to another run. */
bool merge_add(struct merge *merge, struct reader *reader, struct error *error);
bool merge_check_complete(const struct merge *merge, struct error *error);

const json_t *merge_student(const struct merge *merge, size_t index);
void merge_free(struct merge *merge);
