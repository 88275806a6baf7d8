#include "grade/rubric/starter.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/embed.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/parse.h"
#include "base/unicode.h"
#include "grade/intake/paths.h"
#include "grade/rubric/course.h"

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

enum { COMMENT_COLUMNS = 93 };
#define STUDENTS "students/" /* the folder to hand out */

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
    struct subject subject;
    const struct language *language;
    struct file_list files; /* to write; at first, those of the course's assignment */
};

static void expand_template(const struct starter *starter, const char *source, struct text *out) {
    const struct task *task = starter->subject.task;
    const char *const variables[][2] = {{"@NAME@", starter->subject.name},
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
    const struct subject *subject = &starter->subject;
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
    const struct subject *subject = &starter->subject;
    const struct language *language = starter->language;
    const char *code = subject->game ? language->game : language->task;
    if (subject->task && subject->task->game)
        code = language->lines;
    if (starts_with(code, "#!"))
        code = strchr(code, '\n') + 1;
    add_instructions(starter, out);
    expand_template(starter, code, out);
}

static bool is_from_course(const struct starter *starter) {
    return file_list_find(&starter->files, "README.md") != NULL;
}

/* Copies a rubric's source, with the language's settings in place of its `file`. */
static void add_rubric(const struct language *language, const char *source, bool names_handout,
                       struct text *out) {
    const char *opening = "return {\n", *lua_file = "  file = \"player.lua\",\n";
    const char *file = strstr(source, lua_file);
    const char *place = file ? file : strstr(source, opening) + strlen(opening);
    text_add_bytes(out, source, place - source);
    text_printf(out, "  file = \"%s\",\n", language->file);
    if (names_handout) /* as in the students' folder */
        text_add(out, "  handout = \"rubric.lua\",\n");
    if (language->build)
        text_printf(out, "  build = \"%s\",\n", language->build);
    if (language->run)
        text_printf(out, "  run = \"%s\",\n", language->run);
    text_add(out, file ? file + strlen(lua_file) : place);
}

/* The subject is the game of the assignment's own rubric, or else the name itself. */
static bool find_subject(struct starter *starter, const char *name, struct error *error) {
    const struct listed_file *rubric = file_list_find(&starter->files, "rubric.lua");
    struct value table = {0};
    if (rubric && !rubric_evaluate(name, &rubric->contents, &table, error))
        return false;
    const bool found =
        rubric_find_subject(field_string(&table, "game", name), &starter->subject, error);
    value_free(&table);
    return found;
}

/* Adds the starter file and the rubric, from the defaults unless the assignment has its own. */
static bool add_player_and_rubric(struct starter *starter, const char *name, struct error *error) {
    const struct language *language = starter->language;
    struct file_list *files = &starter->files;
    const char *source = rubric_default(&starter->subject, language->run != NULL);
    if (!source && !language->run)
        return fail(error, "give --language python, c or java for '%s'", name);
    if (!file_list_find(files, "player.lua"))
        add_player(starter, &file_list_add(files, language->file)->contents);
    else if (language->run)
        return fail(error,
                    "%s calls the student's functions, so it is only for Lua: for other "
                    "languages, see the harness in gamebox-programs(7)",
                    name);

    struct listed_file *rubric = file_list_find(files, "rubric.lua");
    if (rubric)
        source = text_string(&rubric->contents);
    else
        rubric = file_list_add(files, "rubric.lua");
    struct text adapted = {0};
    add_rubric(language, source ? source : sample_rubric, is_from_course(starter), &adapted);
    text_free(&rubric->contents);
    rubric->contents = adapted;
    return true;
}

static void add_script(struct starter *starter, const char *name, const char *template) {
    struct listed_file *file = file_list_add(&starter->files, name);
    file->is_executable = true;
    expand_template(starter, template, &file->contents);
}

static void add_copy(struct file_list *files, const char *name, struct text contents) {
    text_add_bytes(&file_list_add(files, name)->contents, contents.bytes, contents.length);
}

/* Students get the handout, the starter file and a rubric, which write_students_rubric fills. */
static void add_students_folder(struct starter *starter) {
    struct file_list *files = &starter->files;
    struct text player = {0};
    text_printf(&player, STUDENTS "%s", starter->language->file);
    add_copy(files, player.bytes, file_list_find(files, starter->language->file)->contents);
    struct listed_file *handout = file_list_find(files, "README.md");
    free(handout->name);
    handout->name = duplicate_string(STUDENTS "README.md");
    file_list_add(files, STUDENTS "rubric.lua");
    text_free(&player);
}

static bool write_listed_file(const struct listed_file *file, const char *folder,
                              struct error *error) {
    struct text path = {0}, parent = {0};
    text_printf(&path, "%s/%s", folder, file->name);
    text_add_bytes(&parent, path.bytes, path_base(path.bytes) - path.bytes - 1);
    const bool ok = make_folders(text_string(&parent), error) &&
                    write_file(path.bytes, file->contents.bytes, file->contents.length, error);
    if (ok && file->is_executable)
        chmod(path.bytes, 0755);
    text_free(&path);
    text_free(&parent);
    return ok;
}

/* Writes every file that is not empty, or none if one exists. */
static bool write_files(const struct file_list *files, const char *folder, struct error *error) {
    struct text path = {0};
    bool ok = make_folders(folder, error);
    for (size_t i = 0; ok && i < files->count; i++) {
        text_printf(&path, "%s/%s", folder, files->items[i].name);
        if (access(path.bytes, F_OK) == 0)
            ok = fail(error, "%s already exists, so nothing was written", path.bytes);
        text_free(&path);
    }
    for (size_t i = 0; ok && i < files->count; i++)
        if (files->items[i].contents.length)
            ok = write_listed_file(&files->items[i], folder, error);
    return ok;
}

/* This comes last, because the teacher's rubric runs the reference that was written beside it. */
static bool write_students_rubric(struct starter *starter, const char *folder,
                                  struct error *error) {
    struct listed_file *file = file_list_find(&starter->files, STUDENTS "rubric.lua");
    struct text path = {0};
    struct rubric rubric;
    text_printf(&path, "%s/rubric.lua", folder);
    const struct rubric_options options = {
        .subject = &starter->subject, .path = path.bytes, .seed = RUBRIC_DEFAULT_SEED};
    bool ok = rubric_load(&rubric, &options, error);
    if (ok) {
        ok = rubric_add_handout(&rubric, &file->contents, error);
        rubric_free(&rubric);
    }
    text_free(&path);
    return ok && write_listed_file(file, folder, error);
}

static void warn_of_reference_language(const struct starter *starter, grade_warning_handler *warn) {
    const struct listed_file *reference = file_list_find(&starter->files, "reference.*");
    for (size_t i = 0; reference && i < COUNT_OF(languages); i++)
        if (&languages[i] != starter->language &&
            ends_with(reference->name, strchr(languages[i].file, '.')))
            warn("%s is in another language: to grade it, use the rubric from --language %s",
                 reference->name, starter_languages[i]);
}

static bool write_assignment(struct starter *starter, const char *name, const struct text *source,
                             const char *folder, struct error *error) {
    const bool has_students_folder = is_from_course(starter);
    if (!add_player_and_rubric(starter, name, error))
        return false;
    add_script(starter, "setup.sh", setup_template);
    add_script(starter, "run_autograder", autograder_template);
    if (source->length)
        add_copy(&starter->files, "gamebox.tar.gz", *source);
    if (has_students_folder)
        add_students_folder(starter);
    if (!write_files(&starter->files, folder, error))
        return false;
    return !has_students_folder || write_students_rubric(starter, folder, error);
}

bool starter_write(const char *name, int language, const char *folder, grade_warning_handler *warn,
                   struct error *error) {
    struct starter starter = {.language = &languages[language]};
    struct text source = course_read_source(), assignments = {0};
    if (source.length)
        course_read_assignment(&source, name, &starter.files, &assignments);
    else
        warn("Gamebox's source is not installed, so neither is the course: for Gradescope, add the "
             "output of 'make dist' as gamebox.tar.gz");
    bool ok = find_subject(&starter, name, error);
    if (!ok && assignments.length)
        error_set(error, "%s, or an assignment:%s", error->cause, assignments.bytes);
    ok = ok && write_assignment(&starter, name, &source, folder, error);
    if (ok)
        warn_of_reference_language(&starter, warn);
    file_list_free(&starter.files);
    text_free(&assignments);
    text_free(&source);
    return ok;
}

/* The language of the most uploads, or NULL. */
static const struct language *commonest_language(const struct uploads *uploads) {
    const struct language *commonest = NULL;
    size_t most = 0;
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        size_t count = 0;
        for (size_t j = 0; languages[i].run && j < uploads->count; j++)
            count += ends_with(uploads->items[j].path, strchr(languages[i].file, '.'));
        if (count > most)
            commonest = &languages[i];
        most = MAX(most, count);
    }
    return commonest;
}

void starter_make_submission(const struct subject *subject, const struct uploads *uploads,
                             struct submission *submission) {
    const struct starter starter = {.subject = *subject,
                                    .language = uploads->any_language ? commonest_language(uploads)
                                                                      : &languages[0]};
    *submission = (struct submission){.status = GRADE_MISSING};
    if (!starter.language)
        return;
    struct submitted_file *file = allocate(1, sizeof *file);
    file->name = duplicate_string(starter.language->file);
    add_player(&starter, &file->bytes);
    *submission = (struct submission){.files = file, .count = 1, .has_player = true};
}
