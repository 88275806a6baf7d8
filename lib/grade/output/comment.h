/* The text of Moodle's "Feedback comments" cell. Moodle renders it as HTML, so it is escaped. */
#pragma once

#include "grade/run/results.h"

struct comment {
    char *summary; /* of the result: the status, the tests' scores, and the steps after them */
    char *remark;  /* the teacher's, from --adjust; may be "" */
};

struct comment comment_make(const json_t *student);
void comment_free(struct comment *comment);

/* Adds the cell's new text. An earlier summary is replaced. Anything else was typed by the teacher,
 * and gains only the remark. */
void comment_update(const struct comment *comment, const char *old, struct text *out);
