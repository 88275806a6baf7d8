/* The set-up form. Each choice is checked as it is typed. */
#pragma once

#include "term/play/setup.h"

/* True when the user starts the game, and then every choice is sound. */
bool form_run(struct terminal *terminal, struct setup *setup);
