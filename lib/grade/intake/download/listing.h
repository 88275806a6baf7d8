/* One folder of a download, seen as its top-level entries. A course site, or else the teacher,
 * chooses the start of each entry's name, and that alone says whose the entry is. */
#pragma once

#include "grade/intake/download/uploads.h"

/* A file, archive or folder at the top of a listing. */
struct listing_entry {
    char *name;    /* a folder's name ends in a slash */
    size_t upload; /* the first upload that is it, or is in it */

    /* Set for an entry that a site named. The entry owns the strings. */
    size_t written; /* how many bytes of the name the site wrote; 0 for other entries */
    char *key;      /* equal for all of one student's or one team's entries */
    json_t *people; /* a list of {"name", "id"}; NULL for the site's own file */
    char *file;     /* the student's name for it, if that is not the rest of its name */
    char *time;     /* when it was submitted: "2026-03-01 23:10:05", with any zone */
    bool late;
    uint64_t attempt, order; /* see struct handin */
};

struct listing {
    struct uploads *uploads;
    size_t first, end;  /* the range of uploads that it is drawn from */
    const char *folder; /* their paths start with the first `prefix` bytes of this */
    size_t prefix;
    struct listing_entry *entries; /* in the order of their uploads; none that is skipped */
    size_t count;
    json_t *by_name; /* their indexes */
};

struct listing listing_open(struct uploads *uploads, size_t first, size_t end, const char *folder,
                            size_t prefix);
struct listing listing_open_archive(struct uploads *uploads, size_t archive);
void listing_close(struct listing *listing);

/* The upload's path within the listing; "" for the folder itself and anything outside it. */
const char *listing_path(const struct listing *listing, size_t upload);

/* The entry that contains that path, or NULL. */
struct listing_entry *listing_find(const struct listing *listing, const char *path);

/* Whether the entry could be a submission, unlike a loose document. */
bool listing_may_hold_code(const struct listing *listing, const struct listing_entry *entry);

void listing_set_person(struct listing_entry *entry, const char *name, const char *id);
void listing_forget(struct listing_entry *entry); /* clears what a site has set */
