/* Writes a self-contained web page for each student: into a folder, beside index.html, which is
 * the teacher's overview; or into a zip for the course site; or both. */
#pragma once

#include "grade/run/results.h"
#include "grade/status.h"

/* `folder` may be NULL. Call pages_open_zip, if at all, before adding a student. */
struct pages *pages_open(const char *folder, const json_t *header, struct error *error);
bool pages_open_zip(struct pages *pages, const char *path, grade_warning_handler *warn,
                    struct error *error);
bool pages_add(struct pages *pages, const json_t *student, struct error *error);

/* Finishes the zip. Unless only some students were regraded, also writes the overview, and removes
 * the pages of earlier runs from the folder. */
bool pages_close(struct pages *pages, struct error *error);
