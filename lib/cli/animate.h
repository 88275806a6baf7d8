/* --animate: frames on stdout. On a terminal they replace each other at the chosen speed, the last
 * stays, and the terminal is restored whatever ends the tool. Elsewhere they follow each other as
 * plain text, each ended by a blank line.
 *
 *     struct animation animation = {.speed = 20};
 *     options: ..., animation_options(&animation), ...
 *     animation_begin(&animation);
 *     at each step: if (animation_step(&animation)) { draw; animation_show(&animation, ...); }
 *     draw; animation_show(&animation, ...); animation_end(&animation);
 */
#pragma once

#include "cli/options.h"
#include "draw/render_text.h"

struct animation {
    bool wanted;  /* --animate was given */
    double speed; /* steps a second */
    struct cli_option rows[3];
    struct render_style style;
    bool on_terminal, paused, skipping;
    double due, shown; /* when the next step is, and when the last frame was */
    struct text frame, caption;
};

/* --animate and --speed. */
struct cli_option animation_options(struct animation *animation);

/* Unicode if the locale has it, and colour if the stream is a terminal that may have it. */
struct render_style cli_sketch_style(FILE *stream);

void animation_begin(struct animation *animation);

/* Waits for the step's time. False if it need not be drawn: steps come faster than a terminal can
 * show them, or the user has skipped to the end. */
bool animation_step(struct animation *animation);

/* The caption is one line under the frame, and may be NULL. */
void animation_show(struct animation *animation, const struct scene *scene, const char *caption);
void animation_show_text(struct animation *animation, const char *lines, const char *caption);

void animation_end(struct animation *animation); /* it may then be begun again */
