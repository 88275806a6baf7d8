#include "grade/run/runner.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>

#include "base/machine.h"
#include "base/parse.h"
#include "grade/intake/unpack.h"
#include "players/external/process.h"
#include "report/escape.h"

enum { OPEN_FOLDERS_MAX = 16, PROBE_SECONDS = 30, WORD_MAX = 200 };

static bool make_temporary_folder(struct text *folder, struct error *error) {
    const char *temporary = getenv("TMPDIR");
    text_printf(folder, "%s/gamebox-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    if (!mkdtemp(folder->bytes)) {
        error_set(error, "%s: cannot make the folder: %s", folder->bytes, strerror(errno));
        text_free(folder);
        return false;
    }
    return true;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void runner_remove_folder(struct text *folder) {
    if (folder->length)
        nftw(folder->bytes, remove_entry, OPEN_FOLDERS_MAX, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    text_free(folder);
}

/* A misspelt interpreter, or one that bubblewrap hides, is the teacher's mistake and must not
 * become a grade. A first word that could name a student's file is not checked. */
static bool check_program_exists(const struct program *runner, struct error *error) {
    const char *cursor = runner->command;
    char word[WORD_MAX];
    if (!scan_word(&cursor, "", word, sizeof word))
        return fail(error, "--run needs a command");
    if (strpbrk(word, "{}()=$'\"\\<>;&|`~*?") || (strchr(word, '/') && *word != '/'))
        return true;
    if (!*skip_space(cursor) && *word != '/')
        return fail(error, "--run: put {} where the student's file goes, as in '%s {}'", word);
    struct text folder = {0}, probe = {0};
    text_printf(&probe, "command -v %s || echo -", word);
    struct process process = {.deadline.at = machine_seconds() + PROBE_SECONDS};
    bool found = make_temporary_folder(&folder, error);
    const struct program shell = {
        .command = probe.bytes, .folder = folder.bytes, .confined = runner->confined};
    found = found && process_start(&process, &shell, error);
    found = found && process_read_line(&process, error) == END_NORMAL;
    if (found && strcmp(process.line.bytes, "-") == 0)
        found = fail(error, "--run: there is no program %s%s", word,
                     runner->confined ? " in the system folders" : "");
    process_end(&process);
    runner_remove_folder(&folder);
    text_free(&probe);
    return found;
}

bool runner_check(const struct program *runner, const struct rubric *rubric, struct error *error) {
    for (size_t i = 0; i < rubric->test_count; i++)
        if (rubric->tests[i].kind->needs_lua)
            return fail(error, "test '%.80s' calls a Lua function, so --run cannot grade it",
                        rubric->tests[i].name);
    if (runner->confined && !program_can_confine(error))
        return fail(error, "%s; --trust runs the students' programs unconfined, as you",
                    error->cause);
    return check_program_exists(runner, error);
}

enum grade_status runner_open(const struct program *runner, const struct submission *submission,
                              struct text *folder, struct player_factory **factory,
                              struct error *error) {
    if (strstr(runner->command, "{}") && !submission->has_player) {
        *error = submission->cause;
        return GRADE_ERROR;
    }
    if (!make_temporary_folder(folder, error) ||
        !submission_unpack(submission, folder->bytes, error))
        return GRADE_UNGRADED;
    struct text name = {0}, file = {0};
    text_add(&name, "exec:");
    text_printf(&file, "./%s", submission->files[0].name);
    for (const char *at = runner->command; *at; at++) {
        if (starts_with(at, "{}")) {
            escape_shell(&name, file.bytes);
            at++;
        } else {
            text_add_char(&name, *at);
        }
    }
    struct program program = *runner;
    program.command = name.bytes + strlen("exec:");
    program.folder = folder->bytes;
    *factory = player_factory_from_program(name.bytes, &program);
    text_free(&name);
    text_free(&file);
    return GRADE_OK;
}
