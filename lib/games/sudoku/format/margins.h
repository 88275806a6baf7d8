/* What stands beside a grid's rows: a spreadsheet's empty columns, or labels. */
#pragma once

#include "games/sudoku/format/row_buffer.h"

/* Cuts these off, with the row of labels on top. Does nothing where the grid's place is unsure. */
void sudoku_crop_margins(struct sudoku_pile *pile);
