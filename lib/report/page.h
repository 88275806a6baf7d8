/* The start and end of a self-contained HTML page, in the style that all Gamebox pages share. */
#pragma once

#include "base/text.h"

void page_begin(struct text *out, const char *title); /* includes the <h1> heading */
void page_end(struct text *out);
