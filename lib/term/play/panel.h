/* Beside a stage's board: the players, their scores, a puzzle's keypad, and the log or notice. */
#pragma once

#include "term/play/game_view.h"

void panel_draw(struct stage *stage, struct area panel, unsigned flags); /* the board's flags */
