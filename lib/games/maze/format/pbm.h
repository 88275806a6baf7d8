/* Netpbm's bitmaps, plain (P1) and binary (P4). Black is wall. */
#pragma once

#include "base/reader.h"
#include "games/maze/maze.h"

/* Whether a binary one comes next. Ask before reading a line. */
bool pbm_is_next(struct reader *reader);

bool pbm_starts_at(const char *line); /* whether it is the first line of a plain one */

/* Reads the one that starts at `line`, or with NULL the binary one that is next. If `shrink` is set
 * and the picture is made of equal squares of pixels, each square is one tile. */
bool pbm_read(struct reader *reader, const char *line, bool shrink, struct maze *maze,
              struct error *error);
