/* A scrolling viewport on a scene, with a cursor that moves between the scene's spots. */
#pragma once

#include "term/widgets/theme.h"

/* A zeroed board view is empty and ready to use. Its owner frees the scene and the canvas. */
struct board_view {
    struct scene scene;
    struct point cursor; /* the cursor is on the spot nearest to this point */
    float goal_x;        /* where Up and Down aim, if `has_goal` */
    bool has_goal;
    int left, top;              /* scroll offsets */
    struct point scroll_target; /* brought into view at the next draw, if `scroll_pending` */
    bool scroll_pending;
    struct area area;       /* where it was last drawn, without the fixed coordinate margins */
    struct area extent;     /* the size of the part that scrolls there */
    int column, row;        /* screen position of the scene's top left corner */
    struct palette palette; /* as last drawn, adapted to the terminal */
    struct canvas canvas;
};

enum board_view_flag { BOARD_VIEW_CURSOR = 1, BOARD_VIEW_SPOTS = 2 };

void board_view_draw(struct board_view *board, struct terminal *terminal, struct area whole,
                     const struct palette *palette, unsigned flags);
/* Draws only the scroll arrows again, with their buttons, which a dialog removes. */
void board_view_draw_arrows(const struct board_view *board, struct terminal *terminal);

/* Each returns NULL if there is no such spot. */
const struct spot *board_view_cursor(const struct board_view *board);
const struct spot *board_view_find(const struct board_view *board, int move);
const struct spot *board_view_hit_test(const struct board_view *board, int column, int row);

/* Each scrolls the spot into view, unless it is NULL. Selecting also moves the cursor. */
void board_view_reveal(struct board_view *board, const struct spot *spot);
void board_view_select(struct board_view *board, const struct spot *spot);

void board_view_step(struct board_view *board, int arrow);

/* Returns whether the event was a scroll command. */
bool board_view_scroll(struct board_view *board, struct terminal_event event);
