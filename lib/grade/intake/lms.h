/* How course sites name what they hand out. */
#pragma once

#include <string.h>

#include "grade/intake/uploads.h"

/* One upload, as one student's. */
struct handin {
    char *owner; /* the same for all of a student's, and for no one else's */
    char *name, *id;
    char *file; /* the student's own path for it; "" if it only shows that they exist */
    size_t upload;
    bool late;
    bool numbered;    /* the site adds -1, -2 and so on to a name that was used before */
    bool alone;       /* it is a whole submission, so it is the player whatever its name */
    uint64_t attempt; /* only the latest counts */
    uint64_t order;   /* of two files with one name, the later counts */
};

/* Start one as {0}. */
struct handins {
    struct handin *items;
    size_t count, capacity;
};

void handins_add(struct handins *handins, struct handin handin); /* copies its strings */
void handins_free(struct handins *handins);

/* Uploads that lie in one folder: their paths agree in the first `prefix` bytes. */
struct listing {
    const struct uploads *uploads;
    size_t first, end, prefix;
};

/* "" for the folder itself, and for those around it. */
static inline const char *listing_path(const struct listing *listing, size_t upload) {
    const char *path = listing->uploads->items[upload].path;
    return path + strnlen(path, listing->prefix);
}

/* Whether a site named most of the files in the folder. */
bool sites_recognise(const struct listing *listing);

/* Adds handins for the uploads that a site named, and sets their places in `taken`, which has one
 * for each of the uploads. */
void sites_sort_out(const struct listing *listing, struct handins *handins, bool *taken);
