/* Netpbm's bitmaps, plain (P1) and binary (P4). Black is wall. */
#pragma once

#include "base/reader.h"
#include "games/maze/maze.h"

/* Whether a binary PBM comes next. Call this before reading a line. */
bool pbm_is_next(struct reader *reader);

bool pbm_starts_at(const char *line); /* whether the line begins a plain PBM */

/* Reads the plain PBM that starts at `line` or, with NULL, the binary PBM that comes next. If
 * `shrink` is set and the picture consists of equal squares of pixels, each square is one tile. */
bool pbm_read(struct reader *reader, const char *line, bool shrink, struct maze *maze,
              struct error *error);
