/* Users' text, made safe for where it is going. Any bytes give valid UTF-8. */
#pragma once

#include "base/text.h"

void escape_html(struct text *out, const char *text);
void escape_json(struct text *out, const char *text);  /* quoted; safe inside <script> too */
void escape_csv(struct text *out, const char *text);   /* one cell, which is never a formula */
void escape_shell(struct text *out, const char *text); /* one word */

/* Whether a spreadsheet would work the cell out. An apostrophe before it keeps it text. */
bool looks_like_formula(const char *text);

/* How many terminal columns printable UTF-8 takes. */
size_t display_width(const char *text);
