/* Writes a folder of web pages: index.html, an overview of the class for the teacher, and one
 * self-contained page for each student. */
#pragma once

#include "grade/run/results.h"

struct pages *pages_open(const char *folder, const json_t *header, struct error *error);
bool pages_add(struct pages *pages, const json_t *student, struct error *error);
bool pages_close(struct pages *pages, struct error *error); /* writes the overview */
