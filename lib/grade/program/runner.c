#include "grade/program/runner.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/temporary.h"
#include "grade/intake/paths.h"
#include "grade/intake/unpack.h"
#include "players/factory.h"
#include "report/escape.h"

enum { BUILD_CPU_SECONDS = 60, RERUN_INPUT_MAX = 1500 /* bytes */ };

/* Whether two files cannot both exist: they have one name, or one is in the way of the other. */
static bool names_collide(const char *a, const char *b) {
    while (*a && *a == *b)
        a++, b++;
    return (!*a || *a == '/') && (!*b || *b == '/');
}

static bool is_replaced(const char *name, const struct submission *teacher_files) {
    for (size_t i = 0; i < teacher_files->count; i++)
        if (names_collide(name, teacher_files->files[i].name))
            return true;
    return false;
}

/* Unpacks the teacher's files, and the student's other files. */
static bool unpack(struct runner *runner, const struct submission *submission,
                   struct error *error) {
    const struct submission *teacher_files = &runner->settings->teacher_files;
    struct submission own = {.files = allocate(submission->count, sizeof *own.files)};
    for (size_t i = 0; i < submission->count; i++)
        if (!is_replaced(submission->files[i].name, teacher_files))
            own.files[own.count++] = submission->files[i];
    const bool ok = submission_unpack(&own, runner->folder.bytes, error) &&
                    submission_unpack(teacher_files, runner->folder.bytes, error);
    free(own.files);
    return ok;
}

/* A student who hands the teacher's files back has still handed in only one program. */
static const char *find_player(const struct submission *submission,
                               const struct submission *teacher_files) {
    const char *player = NULL;
    if (submission->has_player)
        return submission->files[0].name;
    for (size_t i = 0; i < submission->count; i++) {
        const char *name = submission->files[i].name;
        if (is_replaced(name, teacher_files) || path_is_auxiliary(name))
            continue;
        if (player)
            return NULL;
        player = name;
    }
    return player;
}

/* Returns false if the command needs a player's file, and there is none. */
static bool expand_command(struct text *out, const char *command, const struct text *file) {
    struct text path = {0};
    text_printf(&path, "./%s", text_string(file));
    const char *rest = command;
    for (const char *mark; (mark = strstr(rest, "{}")); rest = mark + strlen("{}")) {
        text_add_bytes(out, rest, mark - rest);
        escape_shell(out, path.bytes);
    }
    text_add(out, rest);
    text_free(&path);
    return file->length || rest == command;
}

static enum grade_status build(struct runner *runner, struct error *error) {
    struct program compiler = runner->program;
    compiler.command = runner->build.bytes;
    compiler.cpu_seconds = BUILD_CPU_SECONDS;
    struct command_run run = {0};
    struct error cause;
    const enum ending ending = command_build(&compiler, &run, &cause);
    runner->build_failed = ending_is_fault(ending);
    if (runner->build_failed)
        text_add_bytes(&runner->build_log, text_string(&run.errors), run.errors.length);
    command_free(&run);
    if (ending == END_NORMAL)
        return GRADE_OK;
    *error = cause;
    return runner->build_failed ? GRADE_ERROR : GRADE_UNGRADED;
}

enum grade_status runner_open(struct runner *runner, const struct runner_settings *settings,
                              const struct submission *submission, struct error *error) {
    *runner = (struct runner){.settings = settings};
    const char *build_command = settings->build ? settings->build : "";
    if (!runner_check_files(settings, submission, build_command, error) ||
        !runner_check_files(settings, submission, settings->run, error))
        return GRADE_UNGRADED;
    const char *player = find_player(submission, &settings->teacher_files);
    text_add(&runner->file, player ? player : "");
    if (!expand_command(&runner->run, settings->run, &runner->file) ||
        !expand_command(&runner->build, build_command, &runner->file)) {
        *error = submission->cause;
        return GRADE_ERROR;
    }
    if (!temporary_folder(&runner->folder, error) || !unpack(runner, submission, error))
        return GRADE_UNGRADED;
    runner->program = (struct program){.command = text_string(&runner->run),
                                       .folder = runner->folder.bytes,
                                       .confined = !settings->trust,
                                       .cpu_seconds = settings->cpu_seconds};
    return runner->build.length ? build(runner, error) : GRADE_OK;
}

void runner_close(struct runner *runner) {
    temporary_remove(&runner->folder);
    text_free(&runner->file);
    text_free(&runner->run);
    text_free(&runner->build);
    text_free(&runner->build_log);
}

struct player_factory *runner_make_player(const struct runner *runner) {
    struct text name = {0};
    text_printf(&name, "exec:%s", runner->program.command);
    struct player_factory *factory = player_factory_from_program(name.bytes, &runner->program);
    text_free(&name);
    return factory;
}

enum ending runner_run(const struct runner *runner, const char *input, struct command_run *run,
                       struct text *log, struct error *error) {
    *run = (struct command_run){.input = input, .input_length = strlen(input)};
    const enum ending ending = command_run(&runner->program, run, error);
    if (log) {
        text_add_bytes(log, text_string(&run->output), run->output.length);
        if (run->errors.length && log->length && log->bytes[log->length - 1] != '\n')
            text_add_char(log, '\n');
        text_add_bytes(log, text_string(&run->errors), run->errors.length);
    }
    return ending;
}

/* A list of commands needs parentheses to be one part of a pipeline. */
static void add_command(struct text *out, const char *command) {
    text_printf(out, strpbrk(command, ";&|\n") ? "(%s)" : "%s", command);
}

void runner_add_build(const struct runner *runner, struct text *out) {
    if (!runner->build.length)
        return;
    add_command(out, runner->build.bytes);
    text_add(out, " && ");
}

void runner_add_rerun(const struct runner *runner, const char *input, struct text *out) {
    struct text escaped = {0}; /* a pasted tab would make the shell complete a word */
    if (strlen(input) > RERUN_INPUT_MAX)
        return;
    for (const unsigned char *at = (const unsigned char *)input; *at; at++) {
        if (*at == '\n' || *at == '\t')
            text_add(&escaped, *at == '\n' ? "\\n" : "\\t");
        else
            text_printf(&escaped, *at < ' ' || *at > '~' || *at == '\\' ? "\\0%03o" : "%c", *at);
    }
    runner_add_build(runner, out);
    text_add(out, "printf %b ");
    escape_shell(out, text_string(&escaped));
    text_add(out, " | ");
    add_command(out, runner->program.command);
    text_free(&escaped);
}
