/* Self-contained HTML pages, in the style that all Gamebox pages share. */
#pragma once

#include "base/text.h"

void page_begin(struct text *out, const char *title); /* includes the <h1> heading */
void page_end(struct text *out); /* includes the scripts that sort tables and play replays */

/* Adds the HTML in `format`, replacing each % with the next string argument, escaped. */
void page_add(struct text *out, const char *format, ...);

/* Begins a table that has `cells` columns of class "cell", up to its first heading. */
void page_begin_grid(struct text *out, size_t cells);

/* Adds the attribute that tints a cell: red for a share of 0, and blue for 1. */
void page_add_heat(struct text *out, double share);
