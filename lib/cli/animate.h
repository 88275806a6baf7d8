/* --animate: writes frames to stdout. On a terminal each frame replaces the previous one at the
 * chosen speed, the last frame stays, and the terminal is restored however the tool ends. In a pipe
 * or file the frames are plain text, each followed by a blank line.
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
    double speed; /* steps per second */
    struct cli_option rows[3];
    struct render_style style;
    bool on_terminal, paused, skipping;
    double next_step_time, last_frame_time;
    struct text frame, caption;
};

/* --animate and --speed. */
struct cli_option animation_options(struct animation *animation);

/* Unicode if the locale is UTF-8, and colour if cli_colour allows it. */
struct render_style cli_text_style(FILE *stream);

void animation_begin(struct animation *animation);

/* Waits until the step is due. Returns false if it need not be drawn: steps come faster than a
 * terminal can show them, or the user has skipped to the end. */
bool animation_step(struct animation *animation);

/* The caption is one line under the frame, and may be NULL. */
void animation_show(struct animation *animation, const struct scene *scene, const char *caption);
void animation_show_text(struct animation *animation, const char *lines, const char *caption);

void animation_end(struct animation *animation); /* animation_begin may follow */
