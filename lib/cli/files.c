/* A tool's inputs, and the file that -o names. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/guard.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/temporary.h"
#include "cli/cli.h"
#include "cli/file_names.h"

static struct output redirection;
static const char *pattern; /* the -o path, if it names a file for each item */
static uint64_t item_count;
static bool is_report, replaces_input, read_nothing;
static off_t heading_length; /* of the output when the first input was opened */

static void redirect_to(const char *path, uint64_t number) {
    static struct text name;
    struct error error;
    pattern = file_name_expand(path, number, NULL, &name) ? path : NULL;
    if (!output_open(&redirection, pattern ? name.bytes : path, &error))
        cli_die(&error);
    if (redirection.temporary)
        temporary_track(redirection.temporary);
    fflush(stdout);
    dup2(fileno(redirection.stream), STDOUT_FILENO);
}

void cli_redirect(const char *path) {
    if (path && strcmp(path, "-") != 0 && strcmp(path, "/dev/stdout") != 0)
        redirect_to(path, 1);
}

void cli_redirect_script(const char *path) {
    guard_keep(GUARD_SCRIPTS, false);
    cli_redirect(path);
}

void cli_redirect_report(const char *path) {
    is_report = true;
    cli_redirect(path);
}

bool cli_numbers_files(void) {
    return pattern != NULL;
}

static bool flush_output(struct error *error) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    return fail(error, "%s: cannot write: %s", redirection.path ? redirection.path : "stdout",
                strerror(errno ? errno : EIO));
}

bool cli_begin_item(void) {
    struct error error;
    if (++item_count == 1 || !pattern)
        return item_count == 1;
    if (!flush_output(&error) || !output_commit(&redirection, &error))
        cli_die(&error);
    redirect_to(pattern, item_count);
    return true;
}

static void flush_results(void) {
    fflush(stdout);
}

static off_t output_length(void) {
    fflush(stdout);
    return lseek(STDOUT_FILENO, 0, SEEK_CUR);
}

static const char *input_path(const struct cli_inputs *inputs, int index) {
    return inputs->files.count ? inputs->files.words[index] : "-";
}

/* Only the one -o file may replace an input, and only with more boards. */
static bool is_rewritten(const char *path) {
    return redirection.path && !pattern && !is_report && is_same_file(path, redirection.path);
}

/* Protects all the inputs at once, since an output may be opened before the last of them is. */
static void begin_inputs(const struct cli_inputs *inputs) {
    struct error error;
    for (int i = 0; i < MAX(inputs->files.count, 1); i++) {
        const char *path = input_path(inputs, i);
        if (is_rewritten(path))
            replaces_input = true;
        else if (!guard_input(path, &error))
            cli_die(&error);
    }
    heading_length = redirection.path ? output_length() : 0;
    read_nothing = true;
}

struct reader *cli_next_input(struct cli_inputs *inputs) {
    if (inputs->opened == 0)
        begin_inputs(inputs);
    reader_close(inputs->reader);
    inputs->reader = NULL;
    while (!inputs->reader && inputs->opened < MAX(inputs->files.count, 1)) {
        struct error error;
        inputs->reader = reader_open_unguarded(input_path(inputs, inputs->opened++), &error);
        if (!inputs->reader) {
            cli_error(&error);
            continue;
        }
        reader_on_stall(inputs->reader, flush_results);
        read_nothing = false;
    }
    return inputs->reader;
}

void cli_read_nothing(void) {
    read_nothing = true;
}

static bool holds_records(const char *path) {
    struct error error;
    struct line line;
    struct reader *reader = reader_open_unguarded(path, &error);
    bool found = false;
    for (enum read_status status;
         reader && !found && (status = reader_line(reader, &line, &error)) != READ_END;) {
        const char *text = status == READ_OK ? line.text : "";
        found = scan_phrase(&text, "game:");
    }
    reader_close(reader);
    return found;
}

/* Whether the new file may take the old one's place. */
static bool should_commit(bool has_failed) {
    const bool is_empty = output_length() <= heading_length;
    if (has_failed && (is_empty || read_nothing))
        return false;
    if (pattern && output_length() == 0 && item_count == 0)
        return false;
    if (!replaces_input || !redirection.temporary)
        return true;
    if (has_failed) {
        cli_note("%s is left unchanged, since it is also the input", redirection.path);
        return false;
    }
    if (!holds_records(redirection.path) || holds_records(redirection.temporary))
        return true;
    cli_note("%s: the output is not records, and would overwrite these records: write to "
             "another file",
             redirection.path);
    cli_raise_status(STATUS_ERROR);
    return false;
}

int cli_finish(void) {
    struct error error;
    const bool written = flush_output(&error);
    if (!written)
        cli_error(&error);
    if (!redirection.stream)
        return cli_status();
    if (!written || !should_commit(cli_status() == STATUS_ERROR))
        output_discard(&redirection);
    else if (!output_commit(&redirection, &error))
        cli_error(&error);
    return cli_status();
}
