/* The positions that a -play or -solve tool starts from: those in its files or on stdin, or the
 * opening if there are none. */
#pragma once

#include "cli/cli.h"
#include "core/record/positions.h"

struct position_input {
    struct positions positions;
    struct cli_inputs inputs;
    bool reading;     /* whether there may be more input */
    bool needs_input; /* may be set: input that is empty then does not stand for the opening */
    bool met_any;     /* good or bad */
    bool is_opening;  /* whether the last one given was the opening, for want of input */
};

/* Without files, stdin is read only if that is allowed and it is not a terminal. */
void position_input_open(struct position_input *starts, const struct game *game,
                         const struct rules *rules, struct cli_operands files, bool reads_stdin);

/* Complains of bad positions, and goes on to the next. False at the end. */
bool position_input_next(struct position_input *starts, struct record *record);

void position_input_close(struct position_input *starts);

/* The options for a game's settings, and --new. Start as {0}. */
struct rule_options {
    struct rules rules;
    bool fresh; /* no position is to be read from stdin */
    struct cli_option rows[SETTINGS_MAX + 2];
    char helps[SETTINGS_MAX][120];
};
struct cli_option rule_options_rows(struct rule_options *options, const struct game *game);
