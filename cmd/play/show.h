/* The body of game-show: positions and records of any game, drawn or replayed. */
#pragma once

#include "cli/animate.h"
#include "cli/cli.h"
#include "cli/picture.h"
#include "core/record.h"

/* The first three are those of enum page_layout_format. */
enum show_format { SHOW_HTML = PAGE_PDF + 1, SHOW_TEXT, SHOW_UNICODE, SHOW_ASCII };
extern const char *const show_formats[];

struct show {
    const struct game *game; /* NULL to tell it from the input */
    int format;
    const char *output;
    uint64_t moves; /* show the position after this many */
    bool every;
    struct picture picture;
    struct animation animation;
};

void show_run(struct show *show, struct cli_operands files);
