#include "cli/cli.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/output.h"
#include "base/temporary.h"

static const char *tool_name = "gamebox";
static atomic_int exit_status;
static struct output redirection;
static bool output_is_an_input;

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

void cli_redirect(const char *path) {
    struct error error;
    if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
        return;
    if (!output_open(&redirection, path, &error))
        cli_die(&error);
    fflush(stdout);
    dup2(fileno(redirection.stream), STDOUT_FILENO);
    if (redirection.temporary)
        temporary_track(redirection.temporary);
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

static void flush_results(void) {
    fflush(stdout);
}

static bool is_the_output(const char *path) {
    struct stat input, output;
    if (!redirection.path || stat(redirection.path, &output) != 0)
        return false;
    const int status = strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &input) : stat(path, &input);
    return status == 0 && input.st_dev == output.st_dev && input.st_ino == output.st_ino;
}

struct reader *cli_next_input(struct cli_inputs *inputs) {
    reader_close(inputs->reader);
    inputs->reader = NULL;
    while (!inputs->reader && inputs->opened < MAX(inputs->files.count, 1)) {
        const char *path = inputs->files.count ? inputs->files.words[inputs->opened] : "-";
        struct error error;
        inputs->opened++;
        output_is_an_input |= is_the_output(path);
        inputs->reader = reader_open(path, &error);
        if (inputs->reader)
            reader_on_stall(inputs->reader, flush_results);
        else
            cli_error(&error);
    }
    return inputs->reader;
}

/* After an error, the old file is kept if the new output is empty or would replace an input. */
static void finish_redirection(bool written) {
    struct error error;
    const bool empty = lseek(STDOUT_FILENO, 0, SEEK_CUR) == 0;
    const bool keep_old = exit_status == STATUS_ERROR && (empty || output_is_an_input);
    if (written && keep_old && !empty)
        cli_note("%s is left unchanged, since it is also the input", redirection.path);
    if (!written || keep_old)
        output_discard(&redirection);
    else if (!output_commit(&redirection, &error))
        cli_error(&error);
}

int cli_finish(void) {
    const bool written = fflush(stdout) == 0 && !ferror(stdout);
    if (!written) {
        cli_note("%s: cannot write: %s", redirection.path ? redirection.path : "stdout",
                 strerror(errno ? errno : EIO));
        cli_raise_status(STATUS_ERROR);
    }
    if (redirection.stream)
        finish_redirection(written);
    return exit_status;
}
