#include "grade/output/merge.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/reader.h"

enum { SHARD_BYTES_MAX = 1 << 30, CLASS_MAX = 10000000, MISSING_SHOWN_MAX = 20 };

struct merge {
    json_t *header;
    const char *first_file;
    json_t **shards; /* each shard's list of students */
    size_t shard_count;
};

/* The header fields that identify a run, and how an error describes a difference. */
static const struct {
    const char *key, *description;
} differences[] = {
    {"release", "another release of Gamebox"},
    {"lua", "another Lua"},
    {"game", "another game"},
    {"seed", "another seed"},
    {"rubric", "another rubric, or other options"},
    {"class", "other submissions"},
};

static json_t *load(const char *path, struct error *error) {
    struct reader *reader = reader_open(path, error);
    if (!reader)
        return NULL;
    struct text bytes = {0};
    json_error_t json_error;
    json_t *document = NULL;
    reader_limit_lines(reader, SHARD_BYTES_MAX >> 2);
    if (reader_rest(reader, SHARD_BYTES_MAX, &bytes, error) &&
        !(document = json_loadb(text_string(&bytes), bytes.length, 0, &json_error))) {
        error_set(error, "this is not complete output of -f json: %s", json_error.text);
        error_locate(error, reader_name(reader), MAX(json_error.line, 0));
    }
    reader_close(reader);
    text_free(&bytes);
    return document;
}

static bool check_format(const json_t *document, struct shard *shard, struct error *error) {
    const double size = result_number(document, "size");
    if (!result_is(document, "format", RESULTS_FORMAT) ||
        !json_is_number(json_object_get(document, "version")))
        return fail(error, "this is not output of game-grade -f json");
    if (result_number(document, "version") != RESULTS_VERSION)
        return fail(error, "this is version %s of the format, and this release reads version %d",
                    result_decimal(document, "version").text, RESULTS_VERSION);
    if (json_object_get(document, "shard") &&
        !shard_parse(result_string(document, "shard"), shard, error))
        return false;
    if (!(size >= 0 && size <= CLASS_MAX) ||
        result_count(document, "students") != shard_size(shard, (size_t)size))
        return fail(error, "students have been added to or removed from these results");
    for (size_t i = 0; i < result_count(document, "students"); i++)
        if (!*result_string(result_item(document, "students", i), "status"))
            return fail(error, "student %zu has no status", i + 1);
    return true;
}

static bool check_same_run(const struct merge *merge, const json_t *header,
                           const struct shard *shard, struct error *error) {
    for (size_t i = 0; i < COUNT_OF(differences); i++)
        if (!result_is(header, differences[i].key,
                       result_string(merge->header, differences[i].key)))
            return fail(error, "this shard was graded with %s than %s", differences[i].description,
                        merge->first_file);
    if (!json_equal(header, merge->header))
        return fail(error, "this shard is not from the same run as %s", merge->first_file);
    if (shard->count != merge->shard_count)
        return fail(error, "this is one of %" PRIu64 " shards, but %s is one of %zu", shard->count,
                    merge->first_file, merge->shard_count);
    return !merge->shards[shard->index - 1] ||
           fail(error, "shard %" PRIu64 " is given twice", shard->index);
}

static bool add_shard(struct merge *merge, const char *path, struct error *error) {
    json_t *document = load(path, error);
    if (!document)
        return false;
    struct shard shard = {.index = 1, .count = 1};
    bool ok = check_format(document, &shard, error);
    json_t *students = json_incref(json_object_get(document, "students"));
    json_object_del(document, "students");
    json_object_del(document, "shard");
    if (ok && !merge->header) {
        merge->header = json_incref(document);
        merge->first_file = path;
        merge->shards = allocate(shard.count, sizeof(json_t *));
        merge->shard_count = shard.count;
    }
    ok = ok && check_same_run(merge, document, &shard, error);
    if (ok)
        merge->shards[shard.index - 1] = json_incref(students);
    else
        error_locate(error, path, 0);
    json_decref(students);
    json_decref(document);
    return ok;
}

static bool check_complete(const struct merge *merge, struct error *error) {
    struct text list = {0};
    size_t missing = 0;
    for (size_t i = 0; i < merge->shard_count; i++)
        if (!merge->shards[i] && missing++ < MISSING_SHOWN_MAX)
            text_printf(&list, "%s%zu/%zu", list.length ? ", " : "", i + 1, merge->shard_count);
    if (missing)
        error_set(error, missing == 1 ? "shard %s%s is missing" : "shards %s%s are missing",
                  list.bytes, missing > MISSING_SHOWN_MAX ? " and more" : "");
    text_free(&list);
    return !missing;
}

json_t *merge_read(char *const *paths, int count, json_t **header, struct error *error) {
    struct merge merge = {0};
    int added = 0;
    while (added < count && add_shard(&merge, paths[added], error))
        added++;
    json_t *students = added == count && check_complete(&merge, error) ? json_array() : NULL;
    const size_t size =
        students && merge.shard_count ? (size_t)result_number(merge.header, "size") : 0;
    for (size_t i = 0; i < size; i++)
        json_array_append(
            students, json_array_get(merge.shards[i % merge.shard_count], i / merge.shard_count));
    *header = students ? json_incref(merge.header) : NULL;
    for (size_t i = 0; i < merge.shard_count; i++)
        json_decref(merge.shards[i]);
    json_decref(merge.header);
    free(merge.shards);
    return students;
}
