/* The frame of a self-contained web page, in Gamebox's one style. */
#pragma once

#include "base/text.h"

void page_begin(struct text *out, const char *title); /* up to and with its heading */
void page_end(struct text *out);
