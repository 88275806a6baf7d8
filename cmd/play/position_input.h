/* The start positions of a -play or -solve tool: those in its files or on stdin, or the opening
 * position if there are none. */
#pragma once

#include "cli/cli.h"
#include "core/record/positions.h"

struct position_input {
    struct position_reader positions;
    struct cli_inputs inputs;
    bool reading;     /* whether there may be more input */
    bool needs_input; /* set by the caller if empty input must not mean the opening */
    bool met_any;     /* whether any position has been read, valid or not */
    bool is_opening;  /* whether the last position was the opening, because there was no input */
};

/* With no files, stdin is read only if `reads_stdin` is set and stdin is not a terminal. */
void position_input_open(struct position_input *input, const struct game *game,
                         const struct rules *rules, struct cli_operands files, bool reads_stdin);

/* Reports and skips invalid positions. Returns false at the end of the input. */
bool position_input_next(struct position_input *input, struct record *record);

void position_input_close(struct position_input *input);

/* The options for a game's settings, and --new. rule_options_rows initialises a zeroed struct. */
struct rule_options {
    struct rules rules;
    bool is_new, shapes_board; /* whether --new, or a setting such as the size, was given */
    struct cli_option rows[SETTINGS_MAX + 2];
    char helps[SETTINGS_MAX][120];
};
struct cli_option rule_options_rows(struct rule_options *options, const struct game *game);

/* Whether the options ask for a new board, so that stdin is not read. It says so if that leaves
 * input unread which may need the settings. */
bool rule_options_skip_stdin(const struct rule_options *options, const struct game *game,
                             struct cli_operands files);
