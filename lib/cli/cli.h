/* What every tool does alike: its messages, its inputs, its output and its exit status. */
#pragma once

#include <stdio.h>

#include "base/reader.h"
#include "cli/options.h"

enum cli_status { STATUS_DONE, STATUS_NO, STATUS_ERROR };

void cli_start(const char *program); /* cli_parse calls it */
const char *cli_name(void);

/* Writes "tool: message" on stderr, with users' text made harmless. Any thread may call it. */
void cli_note(const char *format, ...) PRINTF_LIKE(1);

/* Raises the status that cli_finish will return; it never falls. */
void cli_raise(enum cli_status status);

/* Notes bad input or an I/O error, and raises the status to 2. The tool goes on. */
void cli_error(const struct error *error);

/* These end the tool with status 2, and leave an -o file as it was. */
_Noreturn void cli_die(const struct error *error);
_Noreturn void cli_usage_error(const char *format, ...) PRINTF_LIKE(1);

/* From now on stdout goes to the file, which cli_finish puts in place. NULL or "-" do nothing. */
void cli_redirect(const char *path);

/* Whether the stream is a terminal, and NO_COLOR allows colour on it. */
bool cli_colour(FILE *stream);

/* Tells a seed that was drawn, if stderr is a terminal. */
void cli_print_seed(uint64_t seed, bool given);

/* Closes the input before and opens the next of the files named, or stdin if none was. A file that
 * cannot be opened is complained of and passed over. NULL after the last. Start as {operands}. */
struct cli_inputs {
    struct cli_operands files;
    int opened;
    struct reader *reader;
};
struct reader *cli_next_input(struct cli_inputs *inputs);

/* Closes stdout, so that a full disk is an error. Returns the exit status. */
int cli_finish(void);
