#include "report/repeats.h"

#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/rng.h"

struct first_record {
    uint64_t seed;
    const struct fields *fields; /* set only in a record that is being looked up */
    uint64_t hash, line_number;
    bool is_reported;
    char file[];
};

/* Seeds nearly always differ, so few records need to be hashed. */
static uint64_t hash_of(const struct first_record *record) {
    const struct fields *fields = record->fields;
    return fields ? hash_bytes(0, fields->bytes.bytes, fields->bytes.length) : record->hash;
}

static int compare_records(const void *first, const void *second) {
    const struct first_record *a = first, *b = second;
    if (a->seed != b->seed)
        return a->seed < b->seed ? -1 : 1;
    const uint64_t left = hash_of(a), right = hash_of(b);
    return (left > right) - (left < right);
}

bool repeats_find(struct repeats *repeats, const struct reader *reader, const struct fields *fields,
                  struct error *note) {
    const char *seed = fields_get(fields, "seed"), *file = reader_name(reader);
    if (!seed)
        return false;
    const struct first_record wanted = {.seed = strtoull(seed, NULL, 10), .fields = fields};
    struct first_record *const *found = tfind(&wanted, &repeats->firsts, compare_records);
    if (!found && !repeats->in_file) {
        struct first_record *first = allocate(1, sizeof *first + strlen(file) + 1);
        first->seed = wanted.seed;
        first->hash = hash_of(&wanted);
        first->line_number = fields->line_number;
        memcpy(first->file, file, strlen(file));
        check_allocation(tsearch(first, &repeats->firsts, compare_records));
    }
    repeats->in_file = true;
    if (!found || (*found)->is_reported)
        return false;
    (*found)->is_reported = true;
    error_set(note, "this is the game at %s:%" PRIu64 " again: repeated games are all counted",
              (*found)->file, (*found)->line_number);
    error_locate(note, file, fields->line_number);
    return true;
}

void repeats_free(struct repeats *repeats) {
    tdestroy(repeats->firsts, free);
}
