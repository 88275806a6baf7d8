/* What the student's page and the class's overview share. */
#pragma once

#include "base/text.h"

void markup_begin(struct text *out, const char *title);

/* Adds markup in which each % stands for the next string, which stays text. */
void markup(struct text *out, const char *pattern, ...);

void markup_bar(struct text *out, double score, double most);
void markup_status(struct text *out, const char *status);
