/* A scene in a part of the screen: it scrolls, and has a cursor that steps among its spots. */
#pragma once

#include "term/widgets/theme.h"

/* Start one as {0}. */
struct board {
    struct scene scene;
    struct point cursor; /* the spot nearest to this is under the cursor */
    int left, top;       /* how far it has scrolled */
    struct point sight;  /* what to scroll into view, if `seeking` */
    bool seeking;
    struct area area; /* where it was last drawn, less coordinates that stay in place */
    int column, row;  /* where the scene's corner was */
    struct canvas view;
};

enum board_flag { BOARD_CURSOR = 1, BOARD_SPOTS = 2 };

void board_draw(struct board *board, struct terminal *terminal, struct area whole,
                const struct palette *palette, unsigned flags);
void board_free(struct board *board);

/* Each gives NULL if there is no such spot. */
const struct spot *board_cursor(const struct board *board);
const struct spot *board_find(const struct board *board, int move);
const struct spot *board_hit(const struct board *board, int column, int row);

/* Each takes NULL, and then does nothing. */
void board_look_at(struct board *board, const struct spot *spot);
void board_point_at(struct board *board, const struct spot *spot); /* moves the cursor too */

void board_step(struct board *board, int arrow);
bool board_scroll(struct board *board, struct event event); /* false if the event is not for it */
