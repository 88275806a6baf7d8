#include "cli/cli.h"

#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/temporary.h"

static const char *tool_name = "gamebox";
static atomic_int exit_status;

static void out_of_memory(void) {
    fprintf(stderr, "%s: out of memory\n", tool_name);
    temporary_clean_up();
    _exit(STATUS_ERROR);
}

void cli_start(const char *program) {
    const char *slash = strrchr(program, '/');
    tool_name = slash ? slash + 1 : program;
    memory_exhausted = out_of_memory;
    signal(SIGPIPE,
           SIG_DFL); /* a closed pipe ends the tool quietly, even if the parent ignored it */
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then a write error like any other */
}

const char *cli_name(void) {
    return tool_name;
}

static void print_message(const char *format, va_list arguments) {
    char message[8192];
    vsnprintf(message, sizeof message, format, arguments);
    struct text line = {0};
    text_printf(&line, "%s: ", tool_name);
    text_add_printable(&line, message, strlen(message), "\n\t");
    text_add_char(&line, '\n');
    text_write(&line, stderr);
    text_free(&line);
}

void cli_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
}

void cli_raise_status(enum cli_status status) {
    int seen = exit_status;
    while (seen < (int)status && !atomic_compare_exchange_weak(&exit_status, &seen, status))
        continue;
}

enum cli_status cli_status(void) {
    return exit_status;
}

void cli_error(const struct error *error) {
    cli_note("%s", error->cause);
    cli_raise_status(STATUS_ERROR);
}

void cli_die(const struct error *error) {
    cli_error(error);
    exit(STATUS_ERROR);
}

void cli_usage_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try '%s --help'.\n", tool_name);
    exit(STATUS_ERROR);
}

void cli_catch_signal(int signal_number, void (*handler)(int), int flags) {
    struct sigaction old;
    if (sigaction(signal_number, NULL, &old) == 0 && old.sa_handler == SIG_DFL)
        sigaction(signal_number, &(struct sigaction){.sa_handler = handler, .sa_flags = flags},
                  NULL);
}

bool cli_is_terminal(FILE *stream) {
    const char *type = getenv("TERM");
    return isatty(fileno(stream)) && type && strcmp(type, "dumb") != 0;
}

bool cli_colour(FILE *stream) {
    const char *no_colour = getenv("NO_COLOR");
    return cli_is_terminal(stream) && !(no_colour && *no_colour);
}

void cli_print_seed(uint64_t seed, bool given) {
    if (!given && isatty(STDERR_FILENO))
        cli_note("seed %" PRIu64, seed);
}
