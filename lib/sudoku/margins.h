/* What stands beside a grid's rows: a spreadsheet's empty columns, or labels. */
#pragma once

#include "sudoku/pile.h"

/* Cuts these off, with the row of labels on top. Does nothing where the grid's place is unsure. */
void sudoku_crop_margins(struct sudoku_pile *pile);
