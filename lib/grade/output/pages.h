/* A folder of web pages: index.html for the teacher, and one for each student that stands alone. */
#pragma once

#include "grade/output/overview.h"

/* Set the folder and the heading, and leave the rest 0. */
struct pages {
    const char *folder;
    const json_t *heading;
    json_t *names; /* the stems that are taken */
    struct overview overview;
};

bool pages_begin(struct pages *pages, struct error *error);
bool pages_add(struct pages *pages, const json_t *student, struct error *error);
bool pages_end(struct pages *pages, struct error *error);
