/* Finds the colour of the terminal's default background. Each result has the bit
 * COLOUR_DEFAULT_BACKGROUND. */
#pragma once

#include "draw/palette.h"

/* xterm's OSC 11 query, and the start of its answer. */
#define BACKGROUND_QUERY "\033]11;?\033\\"
#define BACKGROUND_REPORT "\033]11;"

/* From the value of COLORFGBG, such as "0;15", which may be NULL. The default is black. */
uint32_t background_guess(const char *variable);

/* From the rest of the answer, such as "rgb:ffff/ffff/dddd". Anything else changes nothing. */
void background_parse(const char *report, uint32_t *background);
