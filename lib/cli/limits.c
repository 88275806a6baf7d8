#include "cli/limits.h"

#include <string.h>

#include "cli/cli.h"
#include "players/log.h"
#include "players/lua/sandbox.h"

enum { MEGABYTES_MAX = 256 };

static void warn(const char *message) {
    cli_note("%s", message);
}

struct cli_option cli_limit_options(struct limits *limits, bool plays_games) {
    const struct cli_option rows[] = {
        {0, "steps", "N",
         plays_games ? "steps that a script may take in a move (default 20000000)"
                     : "steps that a script may take for an answer (default 20000000)",
         cli_number(&limits->move_steps, 1, INT64_MAX)},
        {0, "load-steps", "N", "steps that a script may take to load (default: as --steps)",
         cli_number(&limits->load_steps, 0, INT64_MAX)},
        {0, "memory", "MB", "memory that a script may use (default 64)",
         cli_number(&limits->megabytes, 1, MEGABYTES_MAX)},
        {0, plays_games ? "game-steps" : NULL, "N", "steps that a script may take in a game",
         cli_number(&limits->game_steps, 0, INT64_MAX)},
        {0},
    };
    static struct cli_option table[sizeof rows / sizeof *rows];
    sandbox_warn = warn;
    return cli_include(memcpy(table, rows, sizeof rows));
}

struct cli_option cli_print_limit_option(struct limits *limits) {
    limits->print_kilobytes = LOG_KILOBYTES_DEFAULT;
    return (struct cli_option){0,
                               "print-limit",
                               "KB",
                               "keep this much of what a player prints (default 64)",
                               cli_number(&limits->print_kilobytes, 1, LOG_KILOBYTES_MAX),
                               .since = RELEASE_1_1};
}
