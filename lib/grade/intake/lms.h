/* Assigns uploads to students, by the file names that course sites (LMSs) use in downloads. */
#pragma once

#include <jansson.h>
#include <string.h>

#include "grade/intake/uploads.h"

/* An upload that is assigned to a student. */
struct handin {
    char *owner; /* a key that is unique to the student */
    char *name, *id;
    char *file; /* the path that the student gave it; "" if it only identifies the student */
    size_t upload;
    bool late;
    bool numbered;    /* the site appends -1, -2 and so on to a repeated name */
    bool alone;       /* a whole submission, and so the player whatever its name */
    uint64_t attempt; /* only the latest counts */
    uint64_t order;   /* of two files with one name, the later counts */
};

struct handins {
    struct handin *items;
    size_t count, capacity;
};

void handins_add(struct handins *handins, struct handin handin); /* copies its strings */
void handins_free(struct handins *handins);

/* A range of uploads in one folder: their paths share the first `prefix` bytes. */
struct listing {
    const struct uploads *uploads;
    size_t first, end, prefix;
};

/* The path relative to the folder; "" for the folder itself and its parents. */
static inline const char *listing_path(const struct listing *listing, size_t upload) {
    const char *path = listing->uploads->items[upload].path;
    return path + strnlen(path, listing->prefix);
}

/* Whether a site named most of the files in the folder. */
bool lms_recognise(const struct listing *listing);

/* Adds handins for the uploads that a site named, and sets assigned[upload] for each. */
void lms_assign(const struct listing *listing, struct handins *handins, bool *assigned);

/* Returns an object that maps each folder's name to a list of {"name", "id"} objects. The id is the
 * SID, or else the email address. A folder whose submitters cannot be parsed has an empty list. */
json_t *gradescope_read_submitters(const char *metadata);
