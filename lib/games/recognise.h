/* Reads a file whose game is not known, by trying every game's reader on what comes next. */
#pragma once

#include "core/record/positions.h"

/* As positions_read, but the caller leaves `game` NULL and this sets it. Each record names its own
 * game. The first bare position decides the game of the others, except that a file may mix kinds of
 * puzzle. If no game fits, the rest of the file is refused. */
enum read_status recognise_and_read(struct position_reader *positions, struct record *record,
                                    struct error *error);
