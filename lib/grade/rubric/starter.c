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

EMBED(lua_game, "scripts/starter/game.lua.in");
EMBED(lua_lines, "scripts/starter/lines.lua");
EMBED(lua_task, "scripts/starter/task.lua.in");
EMBED(python_game, "scripts/players/exec_player.py");
EMBED(python_lines, "scripts/starter/lines.py");
EMBED(python_task, "scripts/starter/task.py");
EMBED(c_game, "scripts/players/exec_player.c");
EMBED(c_lines, "scripts/starter/lines.c");
EMBED(c_task, "scripts/starter/task.c");
EMBED(java_game, "scripts/starter/game.java");
EMBED(java_lines, "scripts/starter/lines.java");
EMBED(java_task, "scripts/starter/task.java");
EMBED(sample_rubric, "scripts/starter/rubric.lua");
EMBED(setup_template, "scripts/starter/setup.sh");
EMBED(autograder_template, "scripts/starter/run_autograder");

enum { COMMENT_COLUMNS = 93, STARTER_FILES_MAX = 8 };

const char *const starter_languages[] = {"lua", "python", "c", "java", NULL};

/* In the order of starter_languages. */
static const struct language {
    const char *file, *comment;
    const char *build, *run;         /* NULL if there is no such command */
    const char *packages;            /* Debian's, for the autograder */
    const char *game, *lines, *task; /* the code of a player, of a -rules task, and of any other */
} languages[] = {
    {.file = "player.lua",
     .comment = "--",
     .packages = "",
     .game = lua_game,
     .lines = lua_lines,
     .task = lua_task},
    {.file = "player.py",
     .comment = "#",
     .run = "python3 {}",
     .packages = "bubblewrap python3",
     .game = python_game,
     .lines = python_lines,
     .task = python_task},
    {.file = "player.c",
     .comment = "//",
     .build = "cc -O2 -o player *.c -lm",
     .run = "./player",
     .packages = "bubblewrap gcc libc6-dev",
     .game = c_game,
     .lines = c_lines,
     .task = c_task},
    {.file = "Main.java",
     .comment = "//",
     .build = "javac *.java",
     .run = "java Main",
     .packages = "bubblewrap default-jdk-headless",
     .game = java_game,
     .lines = java_lines,
     .task = java_task},
};

struct starter {
    const struct subject *subject;
    const struct language *language;
    struct starter_file {
        const char *name;
        struct text contents;
        bool is_executable;
    } files[STARTER_FILES_MAX];
    int file_count;
};

/* Returns the new file's contents, for the caller to fill. */
static struct text *add_file(struct starter *starter, const char *name, bool is_executable) {
    struct starter_file *file = &starter->files[starter->file_count++];
    *file = (struct starter_file){.name = name, .is_executable = is_executable};
    return &file->contents;
}

static void expand_template(const struct starter *starter, const char *source, struct text *out) {
    const struct task *task = starter->subject->task;
    const char *const variables[][2] = {{"@NAME@", starter->subject->name},
                                        {"@PACKAGES@", starter->language->packages},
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
}

static const char *manual_of(const struct subject *subject, bool is_program) {
    const struct task *task = subject->task;
    if (task)
        return is_program && task->program_manual ? task->program_manual : task->manual;
    return subject->game ? subject->game->manual : "Read standard input, and print the output.";
}

/* The comment at the top of the student's file: what to write, and how to try it. */
static void add_instructions(const struct starter *starter, struct text *out) {
    const struct subject *subject = starter->subject;
    const struct language *language = starter->language;
    struct text text = {0};
    if (subject->game)
        text_printf(&text, "Your %s player. For now it moves at random: improve it.",
                    subject->title);
    else
        text_printf(&text, "Your code for %s. For now it gives no right answer: complete it.",
                    subject->name);
    text_printf(&text, "\n\n%s\n\n", manual_of(subject, language->run));
    if (subject->game && !language->run)
        text_printf(&text, "Watch it play:  %s-play -1 player.lua -f board\n", subject->name);
    else if (subject->task && !subject->task->game && !language->run)
        text_printf(&text, "Run it:         %s -p player.lua\n", subject->name);
    text_printf(&text, "See its grade:  game-grade %s %s, %s\n", subject->name, language->file,
                language->run ? "adding -r and your teacher's rubric"
                              : "adding -r FILE if your teacher gave a rubric");
    text_printf(&text, "The manual:     man %s\n",
                language->run ? "gamebox-programs" : "gamebox-lua");
    for (const char *cursor = text.bytes; *cursor;) {
        const char *line = cursor;
        const int length = (int)unicode_wrap_line(&cursor, COMMENT_COLUMNS);
        text_printf(out, "%s%s%.*s\n", language->comment, length ? " " : "", length, line);
    }
    text_add_char(out, '\n');
    text_free(&text);
}

static void add_player(const struct starter *starter, struct text *out) {
    const struct subject *subject = starter->subject;
    const struct language *language = starter->language;
    const char *code = subject->game ? language->game : language->task;
    if (subject->task && subject->task->game)
        code = language->lines;
    if (starts_with(code, "#!"))
        code = strchr(code, '\n') + 1;
    add_instructions(starter, out);
    expand_template(starter, code, out);
}

/* Copies a rubric's source, with the language's settings in place of its `file`. */
static void add_rubric(const struct language *language, const char *source, struct text *out) {
    const char *opening = "return {\n", *lua_file = "  file = \"player.lua\",\n";
    const char *file = strstr(source, lua_file);
    const char *place = file ? file : strstr(source, opening) + strlen(opening);
    text_add_bytes(out, source, place - source);
    text_printf(out, "  file = \"%s\",\n", language->file);
    if (language->build)
        text_printf(out, "  build = \"%s\",\n", language->build);
    if (language->run)
        text_printf(out, "  run = \"%s\",\n", language->run);
    text_add(out, file ? file + strlen(lua_file) : place);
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

/* Writes every file that is not empty, or none if one exists. Frees them all. */
static bool write_files(struct starter *starter, const char *folder, struct error *error) {
    struct text paths[STARTER_FILES_MAX] = {0};
    bool ok = make_folders(folder, error);
    for (int i = 0; i < starter->file_count; i++) {
        text_printf(&paths[i], "%s/%s", folder, starter->files[i].name);
        if (ok && access(paths[i].bytes, F_OK) == 0)
            ok = fail(error, "%s already exists, so nothing was written", paths[i].bytes);
    }
    for (int i = 0; i < starter->file_count; i++) {
        struct text *contents = &starter->files[i].contents;
        if (ok && contents->length)
            ok = write_file(paths[i].bytes, contents->bytes, contents->length, error);
        if (ok && starter->files[i].is_executable)
            chmod(paths[i].bytes, 0755);
        text_free(contents);
        text_free(&paths[i]);
    }
    return ok;
}

bool starter_write(const struct subject *subject, int language, const char *folder,
                   grade_warning_handler *warn, struct error *error) {
    struct starter starter = {.subject = subject, .language = &languages[language]};
    const bool is_program = starter.language->run != NULL;
    const char *rubric = rubric_default(subject, is_program);
    if (!rubric && !is_program)
        return fail(error, "give --language python, c or java for '%s'", subject->name);
    add_player(&starter, add_file(&starter, starter.language->file, false));
    add_rubric(starter.language, rubric ? rubric : sample_rubric,
               add_file(&starter, "rubric.lua", false));
    expand_template(&starter, setup_template, add_file(&starter, "setup.sh", true));
    expand_template(&starter, autograder_template, add_file(&starter, "run_autograder", true));
    struct text *source = add_file(&starter, "gamebox.tar.gz", false);
    add_source_archive(source);
    const bool has_source = source->length > 0;
    if (!write_files(&starter, folder, error))
        return false;
    if (!has_source)
        warn("Gamebox's source is not installed: for Gradescope, add the output of 'make dist' as "
             "gamebox.tar.gz");
    return true;
}
