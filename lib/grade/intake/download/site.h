/* The course sites, and how each names the entries of a download. A site is a row in a table. */
#pragma once

#include <regex.h>

#include "grade/intake/download/listing.h"

enum { SITE_LAYOUTS_MAX = 3 };

/* One form of name. The pattern is a POSIX extended regular expression that ends where the
 * student's own text begins, and that no such text can extend. */
struct site_layout {
    const char *pattern;
    /* The numbers of the groups that hold each field; 0 for none. Without a name, the id serves. */
    int name, id, late, attempt, order;
    int file; /* a name that the site gave to typed text */
};

struct site {
    const char *name;
    struct site_layout layouts[SITE_LAYOUTS_MAX]; /* the first that matches is used */
    bool numbers_copies;                          /* it appends -1, -2... to a repeated name */

    /* All are optional. The first may reject an entry that matched. The second breaks a tie with
     * another site. The third runs once the site has been chosen, and completes the entries from
     * the site's own files. */
    bool (*confirm)(const struct listing *listing, struct listing_entry *entry);
    bool (*is_unlikely)(const struct listing *listing);
    bool (*read_files)(struct listing *listing, struct error *error);

    regex_t compiled[SITE_LAYOUTS_MAX];
    bool is_compiled;
};

/* Chooses one site for the whole listing, and sets what its names say in each entry. NULL if no
 * site named it. With a `pattern`, as in name_pattern.h, that is the only site. Not thread-safe. */
struct site *site_choose(struct listing *listing, const char *pattern);

/* Sets what the site's names say in each entry, and returns how many it named. */
size_t site_apply(struct site *site, struct listing *listing);

/* Whether any site might write the start of this file name, or all of this "folder/". */
bool site_writes_name(const char *name, const char *pattern);

/* In blackboard.c and gradescope.c. */
bool blackboard_confirm(const struct listing *listing, struct listing_entry *entry);
bool blackboard_read_receipts(struct listing *listing, struct error *error);
bool gradescope_read_metadata(struct listing *listing, struct error *error);

/* Parses submission_metadata.yml into an object that maps each folder's name to its "people" and
 * its "time". An id is the SID, or else the email address. */
json_t *gradescope_parse(const char *metadata);
