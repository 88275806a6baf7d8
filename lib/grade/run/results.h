/* Results are JSON from the moment that they are made. Every form of output, --resume and --merge
 * read those same values, and so cannot disagree. game-grade(1) lists the fields.
 *
 * A run has a heading, which says what was graded and how, and one result for each student. */
#pragma once

#include <jansson.h>

#include "base/text.h"

enum { RESULTS_VERSION = 1 };

/* Part I of N, from 1. It has every Nth student, so that the parts take about as long. */
struct shard {
    uint64_t index, count;
};

bool shard_parse(const char *text, struct shard *shard, struct error *error);
size_t shard_size(const struct shard *shard, size_t class_size);

/* These take anything, as results may come from a file: what is absent is "", 0, false or NULL. */
const char *result_string(const json_t *object, const char *key);
double result_number(const json_t *object, const char *key);
bool result_flag(const json_t *object, const char *key);
json_t *result_item(const json_t *object, const char *list, size_t index);
size_t result_count(const json_t *object, const char *list);
bool result_is(const json_t *object, const char *key, const char *value);

/* A number as it is shown; "" if it is absent, as an ungraded score is. */
struct figure {
    char text[32];
};
struct figure figure_of(double number);
struct figure result_figure(const json_t *object, const char *key);

/* Sets a string, made printable. An empty one is left out. */
void result_set_text(json_t *object, const char *key, const char *bytes, size_t length);
void result_set_string(json_t *object, const char *key, const char *string);
void result_set_points(json_t *object, const char *key, int64_t hundredths);
void result_set_hash(json_t *object, const char *key, uint64_t hash);

void result_add_json(const json_t *value, struct text *out); /* on one line */

/* Finished work, kept in a folder under a hash of all that it depends on. A file that is absent,
 * damaged or of another version gives NULL. */
json_t *result_recall(const char *folder, uint64_t key);
bool result_keep(const char *folder, uint64_t key, json_t *result, struct error *error);
