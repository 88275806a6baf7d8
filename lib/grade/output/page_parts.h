/* What the overview and the students' pages have in common. */
#pragma once

#include "grade/run/results.h"

#define PAGE_MARGIN_SHOWN_MIN 0.05 /* of error, in points */

/* The start warns if the run was only a part of the rubric. The end says how to reproduce it. */
void grade_page_begin(struct text *out, const json_t *header, const char *title);
void grade_page_end(struct text *out, const json_t *header, const char *file_name);

/* Whether game-grade wrote this page under this name. A copy under another name is the user's. */
bool grade_page_is_ours(const char *page, const char *file_name);

void grade_page_add_bar(struct text *out, double score, double max);
void grade_page_add_status(struct text *out, const char *status);
void grade_page_add_margin(struct text *out, const json_t *result); /* of a student or a test */
