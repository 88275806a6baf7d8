#include "grade/rubric/starter.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/embed.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/parse.h"
#include "base/reader.h"
#include "grade/intake/paths.h"
#include "players/linux.h"

EMBED(game_template, "scripts/starter/game.lua.in");
EMBED(task_template, "scripts/starter/task.lua.in");
EMBED(setup_template, "scripts/starter/setup.sh");
EMBED(autograder_template, "scripts/starter/run_autograder");

enum { COMMENT_WIDTH = 96, WORD_MAX = 80 };
enum { PLAYER, RUBRIC, SETUP, AUTOGRADER, SOURCE, FILE_COUNT };

static const char *const file_names[] = {"player.lua", "rubric.lua", "setup.sh", "run_autograder",
                                         "gamebox.tar.gz"};

static void add_as_comment(struct text *out, const char *paragraph) {
    size_t line_start = out->length;
    text_add(out, "--");
    for (char word[WORD_MAX]; scan_word(&paragraph, "", word, sizeof word);) {
        if (out->length - line_start + 1 + strlen(word) > COMMENT_WIDTH) {
            line_start = out->length + 1;
            text_add(out, "\n--");
        }
        text_printf(out, " %s", word);
    }
    text_add_char(out, '\n');
}

static void fill_in(struct text *out, const char *pattern, const struct subject *subject) {
    const struct task *task = subject->task;
    struct text manual = {0};
    add_as_comment(&manual, task ? task->manual : subject->game->manual);
    const char *const blanks[][2] = {{"@NAME@", subject->name},
                                     {"@TITLE@", subject->title},
                                     {"@MANUAL@", manual.bytes},
                                     {"@FUNCTION@", task ? task->function : ""},
                                     {"@SUBJECT@", task ? task->subject : ""}};
    while (*pattern) {
        size_t i = 0;
        while (i < COUNT_OF(blanks) && !starts_with(pattern, blanks[i][0]))
            i++;
        if (i == COUNT_OF(blanks)) {
            text_add_char(out, *pattern++);
        } else {
            text_add(out, blanks[i][1]);
            pattern += strlen(blanks[i][0]);
        }
    }
    text_free(&manual);
}

static void add_own_source(struct text *out) {
    struct text path = {0};
    struct error unused;
    char tool[PATH_MAX];
    if (realpath(OWN_PROGRAM_LINK, tool))
        path_add_beside(&path, tool, "../share/gamebox/source.tar.gz");
    struct reader *reader = reader_open(text_string(&path), &unused);
    const char *bytes;
    if (reader) {
        const size_t length = reader_peek(reader, SIZE_MAX, &bytes);
        text_add_bytes(out, bytes, length);
    }
    reader_close(reader);
    text_free(&path);
}

bool starter_write(const struct subject *subject, const char *folder,
                   void (*warn)(const char *sentence), struct error *error) {
    struct text contents[FILE_COUNT] = {0}, paths[FILE_COUNT] = {0};
    fill_in(&contents[PLAYER], subject->task ? task_template : game_template, subject);
    fill_in(&contents[SETUP], setup_template, subject);
    fill_in(&contents[AUTOGRADER], autograder_template, subject);
    add_own_source(&contents[SOURCE]);
    bool good =
        rubric_add_default(subject, &contents[RUBRIC], error) && make_folders(folder, error);
    for (int i = 0; i < FILE_COUNT; i++) {
        text_printf(&paths[i], "%s/%s", folder, file_names[i]);
        if (good && access(paths[i].bytes, F_OK) == 0)
            good = fail(error, "%s is there already, so nothing was written", paths[i].bytes);
    }
    if (good && !contents[SOURCE].length)
        warn("Gamebox's source is not installed: for Gradescope, add what 'make dist' writes as "
             "gamebox.tar.gz");
    for (int i = 0; i < FILE_COUNT; i++) {
        if (good && contents[i].length)
            good = write_file(paths[i].bytes, contents[i].bytes, contents[i].length, error);
        if (good && (i == SETUP || i == AUTOGRADER))
            chmod(paths[i].bytes, 0755);
        text_free(&contents[i]);
        text_free(&paths[i]);
    }
    return good;
}
