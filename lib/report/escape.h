/* Escaping of users' text for each output format. Any input bytes give valid UTF-8. */
#pragma once

#include "base/text.h"

void escape_html(struct text *out, const char *text);
void escape_json(struct text *out, const char *text);  /* quoted; safe inside <script> too */
void escape_csv(struct text *out, const char *text);   /* one cell, which is never a formula */
void escape_shell(struct text *out, const char *text); /* one word */

/* Whether a spreadsheet would evaluate the cell as a formula. A leading apostrophe prevents that.
 */
bool looks_like_formula(const char *text);
