/* The options for students' programs in other languages. game-grade and game-match share them. */
#pragma once

#include "cli/options.h"
#include "grade/program/runner.h"

enum { PROGRAM_OPTION_ROWS = 7 };

struct program_options {
    struct cli_option rows[PROGRAM_OPTION_ROWS];
};

/* A row for the tool's table of options, which needs `storage`. `given` is set by any option that
 * changes a result. `run_since` is when the tool gained --run. */
struct cli_option program_options(struct program_options *storage, struct runner_settings *runner,
                                  bool *given, enum cli_release run_since);
