/* A display list for a position. A game builds it once; pictures, pages and the terminal render it.
 *
 * Units are square, with x to the right and y down. Later shapes cover earlier ones.
 *
 * As text, the point (x, y) falls in the character at column round(x * columns_per_unit) and row
 * round(y * rows_per_unit). A box fills the characters strictly inside its edges, horizontal and
 * vertical lines become box-drawing characters, and a shape with a glyph becomes that glyph.
 *
 * A zoomed scene (see scene_zoom) is a picture made of block characters. Its pixels are one column
 * wide and half a row high. It shows filled boxes and discs, horizontal and vertical lines, and
 * labels; a disc too small to look round becomes its glyph. */
#pragma once

#include <stddef.h>

#include "base/error.h"

/* What a colour is for. The renderer chooses the colour. */
enum role {
    ROLE_NONE, /* not drawn */
    ROLE_PAPER,
    ROLE_INK,   /* walls, grid lines, given digits */
    ROLE_FAINT, /* coordinates, thin lines, pencil marks */
    ROLE_BOARD,
    ROLE_PLAYER1,
    ROLE_PLAYER2,
    ROLE_MARK,  /* the last move, a solution, digits filled in */
    ROLE_GOOD,  /* a start, a win */
    ROLE_ALERT, /* an end, a clash, a red suit */
    ROLE_HEAT,  /* a ramp from near to far: see shape.heat */
    ROLE_COUNT,
};

enum shape_kind {
    SHAPE_BOX,     /* from corner a to corner b, with corners rounded by `radius` */
    SHAPE_DISC,    /* of `radius`, centred on a */
    SHAPE_POLYGON, /* regular: `corners` corners at `radius` from a, starting at angle `from` */
    SHAPE_LINE,    /* from a to b */
    SHAPE_ARC,     /* of `radius` around a, clockwise from `from` to `to` */
    SHAPE_LABEL,   /* `text`, `size` units high, centred on a */
};

enum shape_flag {
    SHAPE_BOLD = 1,
    SHAPE_FROM_LEFT = 2,     /* a label starts at a */
    SHAPE_PICTURE_ONLY = 4,  /* in pictures and zoomed scenes */
    SHAPE_TERMINAL_ONLY = 8, /* in text */
    SHAPE_LARGE = 16,        /* a terminal shows the label in block letters, if `size` allows */
    SHAPE_HATCHED = 32,      /* on a terminal the box has a lattice, like the back of a card */
};

struct point {
    float x, y;
};

struct shape {
    enum shape_kind kind;
    struct point a, b;
    enum role fill, stroke; /* a label takes `fill`; lines and arcs take `stroke` */
    float size;             /* the width of the stroke, or the height of a label */
    float radius, from, to; /* the angles are in radians from the x axis */
    float heat;             /* from 0 to 1 */
    float shade;            /* when zoomed: to 1, white, or -1, black; swapped on a dark terminal */
    uint8_t corners, flags;
    uint16_t spot;             /* when zoomed: takes the cursor's colour on this spot; 0 for none */
    const char *glyph, *ascii; /* static strings, for terminals with and without Unicode */
    size_t text;               /* where a label's text starts in scene.texts */
};

/* A hotspot: a rectangle that selects a legal move (or a puzzle's cell) by cursor or mouse. */
struct spot {
    struct point a, b; /* its corners */
    int move;
};

/* How a scene grows to fill the screen. */
struct zoom {
    struct point from, to; /* the corners of the part that grows */
    /* The margins around that part, in pixels. A label above it or left of it is a coordinate, and
     * goes at the edge of the margin. */
    struct point before, after;
    int min, max, step; /* the scales to choose from, in pixels per unit */
};

struct scene {
    float width, height;
    float columns_per_unit, rows_per_unit;
    struct zoom zoom;  /* zeroed unless the scene is zoomed */
    uint16_t lit_spot; /* the spot under the cursor, which the screen sets */
    bool plain_spots;  /* the legal moves are obvious, so the screen need not mark them */
    uint32_t colours[ROLE_COUNT]; /* SCENE_COLOUR(0xRRGGBB) where the game has its own, else 0 */
    int frames;                   /* in the animation of the last move; 0 for none */
    const char *key_action;       /* if set, this frame waits for a key, to "turn the cards" */
    struct point focus;           /* what a scrolling view follows, unless it is (0, 0) */
    float legible_scale;          /* the fewest points for a unit that can be read; 0 for any */
    /* A scene may be a row of panels, `panel_step` apart, which a page may wrap into more rows. */
    int panels;
    float panel_step;
    struct shape *shapes;
    size_t shape_count, shape_capacity;
    struct spot *spots;
    size_t spot_count, spot_capacity;
    char *texts;
    size_t text_length, text_capacity;
};

#define SCENE_COLOUR(rgb) (0x1000000u | (rgb))

/* How a side's moves appear on the screen. See struct chore. */
enum mover {
    MOVER_SHOWN,  /* the computer makes them, one at a time */
    MOVER_PERSON, /* a person chooses them */
    MOVER_UNSEEN, /* the computer makes them all at once */
};

/* What a game is asked to draw. */
struct draw_request {
    const void *state;
    const void *before; /* the state before `move`; NULL if there was no move */
    int move;
    int frame;                /* from 1 to scene.frames during the animation; otherwise 0 */
    const char *initials[2];  /* of the players; "1" and "2" when they have no names */
    int columns, rows;        /* the space on a terminal; 0 for a picture */
    bool blocks;              /* the terminal is a full screen that can show a zoomed scene */
    const uint8_t *played_by; /* by move: who last played it, or 0. NULL except on the screen */
    const enum mover *movers; /* by side. NULL except on the screen */
    bool hinted;              /* a hint is being shown */
};

/* A puzzle as a booklet prints it. The caller sets the first two fields, and frees the scenes. */
struct puzzle_sheet {
    bool wants_scenes; /* if not, the puzzle is only checked, and nothing else is set */
    bool wants_answer;
    struct scene puzzle, answer;
    bool has_answer;
    struct error why_no_answer;
    char level[40]; /* for the caption; may be empty */
    int max_per_page;
};

/* Starts an empty scene. The struct must be zeroed, or hold a scene whose memory is then reused. */
void scene_begin(struct scene *scene, float width, float height, float columns_per_unit,
                 float rows_per_unit);
/* If the request allows blocks, zooms the scene to the largest scale that fits; if none does, it
 * keeps its scale and scrolls. The scale is then `columns_per_unit`. */
void scene_zoom(struct scene *scene, const struct draw_request *request, struct zoom zoom);
void scene_copy(struct scene *to, const struct scene *from); /* except for the spots */
void scene_free(struct scene *scene);

/* Each returns the new shape, which may be adjusted until the next one is added. */
struct shape *scene_add(struct scene *scene, struct shape shape);
struct shape *scene_box(struct scene *scene, float x, float y, float width, float height,
                        enum role fill);
struct shape *scene_disc(struct scene *scene, float x, float y, float radius, enum role fill);
struct shape *scene_line(struct scene *scene, float x, float y, float to_x, float to_y,
                         float thickness, enum role stroke);
struct shape *scene_label(struct scene *scene, float x, float y, float size, enum role fill,
                          const char *format, ...) PRINTF_LIKE(6);

/* Returns the number for shape.spot. */
uint16_t scene_spot(struct scene *scene, float x, float y, float width, float height, int move);

static inline bool scene_is_zoomed(const struct scene *scene) {
    return scene->zoom.step > 0;
}

static inline const char *scene_text(const struct scene *scene, const struct shape *label) {
    return scene->texts + label->text;
}
