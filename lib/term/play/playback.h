/* Replays a record on the screen, automatically or one move at a time. */
#pragma once

#include "core/record.h"
#include "term/terminal.h"

/* Returns when the user leaves. `speed` is in moves per second. */
void playback_run(struct terminal *terminal, const struct record *record,
                  const struct palette *palette, double speed);
