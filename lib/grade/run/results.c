#include "grade/run/results.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/output.h"
#include "base/parse.h"
#include "base/rng.h"

enum { SHARDS_MAX = 100000 };

bool shard_parse(const char *text, struct shard *shard, struct error *error) {
    const char *cursor = text;
    const bool scanned = scan_number(&cursor, SHARDS_MAX, &shard->index) &&
                         scan_phrase(&cursor, "/") &&
                         scan_number(&cursor, SHARDS_MAX, &shard->count);
    if (scanned && !*cursor && shard->index >= 1 && shard->index <= shard->count)
        return true;
    return fail(error, "'%.40s' is not I/N with I from 1 to N, and N at most %d", text, SHARDS_MAX);
}

size_t shard_size(const struct shard *shard, size_t class_size) {
    return (class_size + shard->count - shard->index) / shard->count;
}

const char *result_string(const json_t *object, const char *key) {
    const char *string = json_string_value(json_object_get(object, key));
    return string ? string : "";
}

double result_number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

bool result_flag(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

json_t *result_item(const json_t *object, const char *list, size_t index) {
    return json_array_get(json_object_get(object, list), index);
}

size_t result_count(const json_t *object, const char *list) {
    return json_array_size(json_object_get(object, list));
}

bool result_is(const json_t *object, const char *key, const char *value) {
    return strcmp(result_string(object, key), value) == 0;
}

struct result_decimal result_format(double number) {
    struct result_decimal decimal;
    snprintf(decimal.text, sizeof decimal.text, "%.15g", number);
    return decimal;
}

struct result_decimal result_decimal(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? result_format(json_number_value(value))
                                 : (struct result_decimal){0};
}

const char *result_name(const json_t *student) {
    return result_string(student, *result_string(student, "name") ? "name" : "student");
}

void result_add_steps(const json_t *student, struct text *out) {
    const double days = result_number(student, "days_late");
    const char *team = result_string(student, "team");
    const char *author = result_string(student, "submitted_by");
    if (*author && strcmp(author, team) != 0)
        text_printf(out, "Team: %s, handed in by %s\n", team, author);
    else if (*team)
        text_printf(out, "Team: %s\n", team);
    if (json_object_get(student, "penalty"))
        text_printf(out, "%.0f %s late: %s off\n", days, days == 1 ? "day" : "days",
                    result_decimal(student, "penalty").text);
    if (json_object_get(json_object_get(student, "adjust"), "score"))
        text_printf(out, "Score set to %s\n", result_decimal(student, "score").text);
    else if (result_number(student, "adjustment") != 0)
        text_printf(out, "Adjusted by %+.15g\n", result_number(student, "adjustment"));
    if (*result_string(student, "comment"))
        text_printf(out, "%s\n", result_string(student, "comment"));
}

void result_set_text(json_t *object, const char *key, const char *bytes, size_t length) {
    struct text printable = {0};
    text_add_printable(&printable, bytes, length, "\n\t");
    if (printable.length)
        json_object_set_new(object, key, json_stringn(printable.bytes, printable.length));
    text_free(&printable);
}

void result_set_string(json_t *object, const char *key, const char *string) {
    result_set_text(object, key, string, strlen(string));
}

void result_set_integer(json_t *object, const char *key, uint64_t number) {
    json_object_set_new(object, key, json_integer((json_int_t)number));
}

void result_set_points(json_t *object, const char *key, int64_t hundredths) {
    json_object_set_new(object, key,
                        hundredths % 100 ? json_real((double)hundredths / 100)
                                         : json_integer(hundredths / 100));
}

void result_set_hash(json_t *object, const char *key, uint64_t hash) {
    json_object_set_new(object, key, json_sprintf("%016" PRIx64, hash));
}

void result_add_json(const json_t *value, struct text *out) {
    char *json = check_allocation(json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)));
    text_add(out, json);
    free(json);
}

uint64_t result_hash(uint64_t seed, const json_t *value) {
    struct text bytes = {0};
    result_add_json(value, &bytes);
    const uint64_t hash = hash_bytes(seed, bytes.bytes, bytes.length);
    text_free(&bytes);
    return hash;
}

static char *cache_path(const char *folder, uint64_t key) {
    struct text path = {0};
    text_printf(&path, "%s/%016" PRIx64 ".json", folder, key);
    return path.bytes;
}

/* The checksum covers the key too, so a file that was renamed or edited is graded again. */
static json_t *make_cache_entry(uint64_t key, json_t *result) {
    json_t *entry = json_pack("{s:i, s:O}", "version", RESULTS_VERSION, "result", result);
    result_set_hash(entry, "check", result_hash(key, result));
    return entry;
}

json_t *result_cache_load(const char *folder, uint64_t key) {
    char *path = cache_path(folder, key);
    json_t *entry = json_load_file(path, 0, NULL), *result = json_object_get(entry, "result");
    json_t *expected = result ? make_cache_entry(key, result) : NULL;
    result = json_equal(entry, expected) ? json_incref(result) : NULL;
    json_decref(expected);
    json_decref(entry);
    free(path);
    return result;
}

bool result_cache_store(const char *folder, uint64_t key, json_t *result, struct error *error) {
    char *path = cache_path(folder, key);
    json_t *entry = make_cache_entry(key, result);
    struct text bytes = {0};
    result_add_json(entry, &bytes);
    text_add_char(&bytes, '\n');
    const bool ok = write_file(path, bytes.bytes, bytes.length, error);
    text_free(&bytes);
    json_decref(entry);
    free(path);
    return ok;
}
