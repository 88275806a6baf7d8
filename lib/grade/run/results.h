/* Results are JSON values from the start. Every output format, --resume and --merge read the same
 * values, so they cannot disagree. A run has a header, which describes what was graded and how, and
 * one result for each student. game-grade(1) lists the fields. */
#pragma once

#include <jansson.h>

#include "base/text.h"

#define RESULTS_FORMAT "gamebox-grades"
enum { RESULTS_VERSION = 1 };

/* Part I of N, counting from 1. It takes every Nth student, so that the parts take similar time. */
struct shard {
    uint64_t index, count;
};

bool shard_parse(const char *text, struct shard *shard, struct error *error);
size_t shard_size(const struct shard *shard, size_t class_size);

/* These accept any value, because results may come from a file. An absent field gives "", 0, false
 * or NULL. */
const char *result_string(const json_t *object, const char *key);
double result_number(const json_t *object, const char *key);
bool result_flag(const json_t *object, const char *key);
json_t *result_item(const json_t *object, const char *list, size_t index);
size_t result_count(const json_t *object, const char *list);
bool result_is(const json_t *object, const char *key, const char *value);

/* A student's name as people should see it: the roster's, or else the key. */
const char *result_name(const json_t *student);

/* Adds a sentence on a line of its own for each step from "tests_score" to "score": the team, the
 * late penalty, the adjustment and its comment. Adds nothing if there were none. */
void result_add_steps(const json_t *student, struct text *out);

/* A number formatted for display; "" for an absent field, such as an ungraded score. */
struct result_decimal {
    char text[32];
};
struct result_decimal result_format(double number);
struct result_decimal result_decimal(const json_t *object, const char *key);

/* Strings are made printable, and an empty string is omitted. */
void result_set_text(json_t *object, const char *key, const char *bytes, size_t length);
void result_set_string(json_t *object, const char *key, const char *string);
void result_set_integer(json_t *object, const char *key, uint64_t number);
void result_set_points(json_t *object, const char *key, int64_t hundredths);
void result_set_hash(json_t *object, const char *key, uint64_t hash);

void result_add_json(const json_t *value, struct text *out); /* on one line */
uint64_t result_hash(uint64_t seed, const json_t *value);

/* The cache for --resume: one file for each result, keyed by a hash of all its inputs. Loading
 * returns NULL if the file is absent, damaged or from another version. */
json_t *result_cache_load(const char *folder, uint64_t key);
bool result_cache_store(const char *folder, uint64_t key, json_t *result, struct error *error);
