/* A game's logo: its picture beside its name in block letters. */
#pragma once

#include "core/game.h"
#include "term/widgets/theme.h"

enum { LOGO_ROWS = 6 };

/* The rows that the logo takes on this terminal: LOGO_ROWS, or twice that on a large one. */
int logo_rows(const struct terminal *terminal);

/* Draws the logo centred in the area. In a narrow area the name is smaller, or is left out. */
void logo_draw(struct terminal *terminal, struct area area, const struct game *game);
