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
    return (scan_number(&cursor, SHARDS_MAX, &shard->index) && scan_phrase(&cursor, "/") &&
            scan_number(&cursor, SHARDS_MAX, &shard->count) && !*cursor && shard->index >= 1 &&
            shard->index <= shard->count) ||
           fail(error, "'%.40s' is not I/N with I from 1 to N, and N at most %d", text, SHARDS_MAX);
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

struct figure figure_of(double number) {
    struct figure figure;
    snprintf(figure.text, sizeof figure.text, "%.15g", number);
    return figure;
}

struct figure result_figure(const json_t *object, const char *key) {
    return json_is_number(json_object_get(object, key)) ? figure_of(result_number(object, key))
                                                        : (struct figure){""};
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

void result_set_points(json_t *object, const char *key, int64_t hundredths) {
    json_object_set_new(object, key,
                        hundredths % 100 ? json_real((double)hundredths / 100)
                                         : json_integer(hundredths / 100));
}

void result_set_hash(json_t *object, const char *key, uint64_t hash) {
    json_object_set_new(object, key, json_sprintf("%016" PRIx64, hash));
}

static int add_piece(const char *bytes, size_t length, void *out) {
    text_add_bytes(out, bytes, length);
    return 0;
}

void result_add_json(const json_t *value, struct text *out) {
    json_dump_callback(value, add_piece, out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
}

static char *kept_path(const char *folder, uint64_t key) {
    struct text path = {0};
    text_printf(&path, "%s/%016" PRIx64 ".json", folder, key);
    return path.bytes;
}

/* The wrapper's check covers the key too, so a file that was renamed or edited is graded anew. */
static json_t *wrap(uint64_t key, json_t *result) {
    json_t *kept = json_pack("{sisO}", "version", RESULTS_VERSION, "result", result);
    struct text bytes = {0};
    result_add_json(result, &bytes);
    result_set_hash(kept, "check", hash_bytes(key, bytes.bytes, bytes.length));
    text_free(&bytes);
    return kept;
}

json_t *result_recall(const char *folder, uint64_t key) {
    char *path = kept_path(folder, key);
    json_t *kept = json_load_file(path, 0, NULL), *result = json_object_get(kept, "result");
    json_t *expected = result ? wrap(key, result) : NULL;
    result = json_equal(kept, expected) ? json_incref(result) : NULL;
    json_decref(expected);
    json_decref(kept);
    free(path);
    return result;
}

bool result_keep(const char *folder, uint64_t key, json_t *result, struct error *error) {
    char *path = kept_path(folder, key);
    json_t *kept = wrap(key, result);
    struct text bytes = {0};
    result_add_json(kept, &bytes);
    text_add_char(&bytes, '\n');
    const bool good = write_file(path, bytes.bytes, bytes.length, error);
    text_free(&bytes);
    json_decref(kept);
    free(path);
    return good;
}
