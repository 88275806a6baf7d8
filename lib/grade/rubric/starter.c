#include "grade/rubric/starter.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/embed.h"
#include "base/machine.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/parse.h"
#include "base/unicode.h"
#include "grade/intake/paths.h"

EMBED(game_template, "scripts/starter/game.lua.in");
EMBED(task_template, "scripts/starter/task.lua.in");
EMBED(setup_template, "scripts/starter/setup.sh");
EMBED(autograder_template, "scripts/starter/run_autograder");

enum { COMMENT_COLUMNS = 93 };
enum { PLAYER, RUBRIC, SETUP, AUTOGRADER, SOURCE, FILE_COUNT };

static const char *const file_names[] = {"player.lua", "rubric.lua", "setup.sh", "run_autograder",
                                         "gamebox.tar.gz"};

static void expand_template(struct text *out, const char *source, const struct subject *subject) {
    const struct task *task = subject->task;
    struct text manual = {0};
    for (const char *cursor = task ? task->manual : subject->game->manual; *cursor;) {
        const char *line = cursor;
        text_printf(&manual, "-- %.*s\n", (int)unicode_wrap_line(&cursor, COMMENT_COLUMNS), line);
    }
    const char *const variables[][2] = {{"@NAME@", subject->name},
                                        {"@TITLE@", subject->title},
                                        {"@MANUAL@", manual.bytes},
                                        {"@FUNCTION@", task ? task->function : ""},
                                        {"@SUBJECT@", task ? task->subject : ""}};
    while (*source) {
        size_t i = 0;
        while (i < COUNT_OF(variables) && !starts_with(source, variables[i][0]))
            i++;
        if (i == COUNT_OF(variables)) {
            text_add_char(out, *source++);
        } else {
            text_add(out, variables[i][1]);
            source += strlen(variables[i][0]);
        }
    }
    text_free(&manual);
}

static void add_source_archive(struct text *out) {
    struct text path = {0};
    struct error ignored;
    char tool[PATH_MAX];
    if (realpath(OWN_PROGRAM_LINK, tool))
        path_add_sibling(&path, tool, "../share/gamebox/source.tar.gz");
    struct reader *reader = reader_open(text_string(&path), &ignored);
    const char *bytes;
    if (reader) {
        const size_t length = reader_peek(reader, SIZE_MAX, &bytes);
        text_add_bytes(out, bytes, length);
    }
    reader_close(reader);
    text_free(&path);
}

bool starter_write(const struct subject *subject, const char *folder, grade_warning_handler *warn,
                   struct error *error) {
    struct text contents[FILE_COUNT] = {0}, paths[FILE_COUNT] = {0};
    expand_template(&contents[PLAYER], subject->task ? task_template : game_template, subject);
    expand_template(&contents[SETUP], setup_template, subject);
    expand_template(&contents[AUTOGRADER], autograder_template, subject);
    add_source_archive(&contents[SOURCE]);
    bool ok = rubric_add_default(subject, &contents[RUBRIC], error) && make_folders(folder, error);
    for (int i = 0; i < FILE_COUNT; i++) {
        text_printf(&paths[i], "%s/%s", folder, file_names[i]);
        if (ok && access(paths[i].bytes, F_OK) == 0)
            ok = fail(error, "%s already exists, so nothing was written", paths[i].bytes);
    }
    if (ok && !contents[SOURCE].length)
        warn("Gamebox's source is not installed: for Gradescope, add the output of 'make dist' as "
             "gamebox.tar.gz");
    for (int i = 0; i < FILE_COUNT; i++) {
        if (ok && contents[i].length)
            ok = write_file(paths[i].bytes, contents[i].bytes, contents[i].length, error);
        if (ok && (i == SETUP || i == AUTOGRADER))
            chmod(paths[i].bytes, 0755);
        text_free(&contents[i]);
        text_free(&paths[i]);
    }
    return ok;
}
