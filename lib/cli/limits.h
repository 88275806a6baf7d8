/* The options that limit scripts, for every tool that runs them. */
#pragma once

#include "cli/options.h"
#include "core/player.h"

/* A row for --steps, --load-steps, --memory and, if scripts play whole games, --game-steps. Call it
 * once. It also makes the tool warn about any sandbox layer that the kernel refuses. */
struct cli_option cli_limit_options(struct limits *limits, bool plays_games);

/* The row for --print-limit, for a tool that shows what players print. It sets the default. */
struct cli_option cli_print_limit_option(struct limits *limits);
