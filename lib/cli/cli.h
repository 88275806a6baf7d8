/* Behaviour that all tools share: messages, inputs, output and exit status. */
#pragma once

#include <stdio.h>

#include "base/reader.h"
#include "cli/options.h"

enum cli_status { STATUS_DONE, STATUS_NO, STATUS_ERROR };

void cli_start(const char *program); /* cli_parse calls it */
const char *cli_name(void);

/* Writes "tool: message" on stderr, with control characters escaped. Any thread may call it. */
void cli_note(const char *format, ...) PRINTF_LIKE(1);

/* Raises the status that cli_finish will return; it is never lowered. */
void cli_raise_status(enum cli_status status);
enum cli_status cli_status(void); /* so far */

/* Reports bad input or an I/O error, and raises the status to 2. The tool continues. */
void cli_error(const struct error *error);

/* These exit with status 2, and leave the -o file unchanged. */
_Noreturn void cli_die(const struct error *error);
_Noreturn void cli_usage_error(const char *format, ...) PRINTF_LIKE(1);

/* Installs the handler, unless the signal is already ignored or handled. `flags` is for sigaction.
 */
void cli_catch_signal(int signal_number, void (*handler)(int), int flags);

/* Whether the stream is a terminal that understands escape sequences. */
bool cli_is_terminal(FILE *stream);

/* Whether the stream is such a terminal, and NO_COLOR allows colour on it. */
bool cli_colour(FILE *stream);

/* Prints a seed that the user did not give, if stderr is a terminal. */
void cli_print_seed(uint64_t seed, bool given);

/* Iterates over the files named, or over stdin if there are none. Set only `files`. */
struct cli_inputs {
    struct cli_operands files;
    int opened;
    struct reader *reader;
};

/* Closes the previous input and opens the next. A file that cannot be opened is reported and
 * skipped. Returns NULL after the last input. */
struct reader *cli_next_input(struct cli_inputs *inputs);

/* Redirects stdout to a temporary file, which cli_finish renames to `path`. Ignores NULL and "-".
 * The path may be one of the cli_inputs, which is then rewritten in place, unless that would lose
 * records. It may not be any other input or output: see base/guard.h. */
void cli_redirect(const char *path);

/* The same, for output that is Lua, which alone may replace a .lua file. */
void cli_redirect_script(const char *path);

/* The same, for output that cannot stand in for the input, such as a verdict or a picture. */
void cli_redirect_report(const char *path);

/* Call this before writing each board, game or other result. If the -o path has %d or %03d in it,
 * each item goes to its own file, numbered from 1. Returns whether the item is its file's first. */
bool cli_begin_item(void);
bool cli_numbers_files(void); /* whether the path is such a pattern */

/* For a tool that writes a summary even if no entry was valid: after an error, the old -o file is
 * then kept. That already holds if no input opens, or if nothing is written once one has. */
void cli_read_nothing(void);

/* Flushes stdout, reports any write error, and commits the -o file. Returns the exit status. */
int cli_finish(void);
