/* Notices a file of records that is read twice, as it is or copied into another file. Only each
 * file's first record is remembered, so memory does not grow with the records. */
#pragma once

#include "core/record/fields.h"

/* A zeroed struct has seen nothing. */
struct repeats {
    void *firsts; /* a tsearch(3) tree, by seed */
    bool in_file; /* clear this when a new file is opened */
};

/* Whether the record is the first repeat of some file's first game; if so, `note` says where both
 * are. A record without a seed is never a repeat, since two such games may be alike by chance. */
bool repeats_find(struct repeats *repeats, const struct reader *reader, const struct fields *fields,
                  struct error *note);
void repeats_free(struct repeats *repeats);
