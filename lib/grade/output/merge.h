/* Joins the shards of a run, as -f json wrote them, into the results of one whole run. */
#pragma once

#include "base/reader.h"
#include "grade/run/results.h"

/* Start one as {0}. */
struct merge {
    json_t *heading;
    char *first_file;
    json_t **shards; /* each one's list of students */
    size_t shard_count, class_size;
};

/* Refuses a shard that came before, or that belongs to another run. */
bool merge_add(struct merge *merge, struct reader *reader, struct error *error);
bool merge_is_whole(const struct merge *merge, struct error *error);

const json_t *merge_student(const struct merge *merge, size_t index);
void merge_free(struct merge *merge);
