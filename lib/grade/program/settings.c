/* The teacher's side of running programs: extra files, and checks of the commands. */
#include "grade/program/runner.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/temporary.h"
#include "grade/intake/paths.h"
#include "players/factory.h"
#include "report/escape.h"

enum { PROBE_CPU_SECONDS = 10, WORD_MAX = 1000 };

static int compare_entries(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* The files are copied, not read as text, so nothing is decoded. */
static bool read_bytes(const char *path, struct text *out, struct error *error) {
    FILE *file = fopen(path, "rbe");
    char block[BUFSIZ];
    for (size_t got; file && (got = fread(block, 1, sizeof block, file));)
        text_add_bytes(out, block, got);
    const bool ok = (file && !ferror(file)) || fail(error, "%s: %s", path, strerror(errno));
    if (file)
        fclose(file);
    return ok;
}

/* The last `fts_level` parts of the path, or the name alone of a file that is itself the root. */
static const char *relative_name(const FTSENT *entry) {
    const char *name = path_base(entry->fts_path);
    for (int level = entry->fts_level; level > 1; level--)
        name = (const char *)memrchr(entry->fts_path, '/', name - 1 - entry->fts_path) + 1;
    return name;
}

static bool read_tree(FTS *tree, struct submission *files, struct error *error) {
    uint64_t bytes = 0;
    for (FTSENT *entry; (entry = fts_read(tree));) {
        if (entry->fts_level > 0 && path_is_junk(entry->fts_name)) {
            fts_set(tree, entry, FTS_SKIP);
            continue;
        }
        if (entry->fts_info == FTS_D || entry->fts_info == FTS_DP)
            continue;
        if (entry->fts_info != FTS_F)
            return fail(error, "%s: %s", entry->fts_path,
                        entry->fts_errno ? strerror(entry->fts_errno) : "not a file or a folder");
        bytes += entry->fts_statp->st_size;
        if (bytes > SUBMISSION_BYTES_MAX || files->count == SUBMISSION_FILES_MAX)
            return fail(error, "%s is past the limit of %d files or %d MB", entry->fts_path,
                        SUBMISSION_FILES_MAX, SUBMISSION_BYTES_MAX >> 20);
        struct submitted_file *file = &files->files[files->count++];
        file->name = duplicate_string(relative_name(entry));
        if (!read_bytes(entry->fts_path, &file->bytes, error))
            return false;
    }
    return true;
}

bool runner_read_files(const char *path, const char *pattern, struct submission *files,
                       uint64_t *hash, struct error *error) {
    *files = (struct submission){.files = allocate(SUBMISSION_FILES_MAX, sizeof *files->files),
                                 .cause = {"cannot tell which file is {}: name it as 'file'"}};
    FTS *tree = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL, compare_entries);
    if (!tree)
        return fail(error, "'%s': %s", path, strerror(errno));
    const bool ok = read_tree(tree, files, error);
    fts_close(tree);
    for (size_t i = 0; i < files->count; i++) {
        const struct submitted_file file = files->files[i];
        *hash = hash_bytes(*hash, file.name, strlen(file.name) + 1);
        *hash = hash_bytes(*hash, text_string(&file.bytes), file.bytes.length);
        if (files->count == 1 || (pattern && fnmatch(pattern, file.name, FNM_CASEFOLD) == 0)) {
            files->files[i] = files->files[0];
            files->files[0] = file;
            files->has_player = true;
        }
    }
    return ok && (files->count || fail(error, "%s holds no files", path));
}

/* Runs a shell's test on the word, where the programs will run. If the test is false, *error has
 * the cause that the caller put there. */
static bool probe(const struct runner_settings *settings, const char *test, const char *word,
                  struct error *error) {
    struct text folder = {0}, command = {0};
    if (!temporary_folder(&folder, error))
        return false;
    text_printf(&command, "%s ", test);
    escape_shell(&command, word);
    const struct program shell = {.command = command.bytes,
                                  .folder = folder.bytes,
                                  .confined = !settings->trust,
                                  .cpu_seconds = PROBE_CPU_SECONDS};
    struct command_run run = {0};
    struct error cause;
    const enum ending ending = command_run(&shell, &run, &cause);
    if (ending == END_HOST_FAILURE)
        *error = cause;
    command_free(&run);
    temporary_remove(&folder);
    text_free(&command);
    return ending == END_NORMAL;
}

#define WORD_SEPARATORS "()'\"<>;&|"
#define UNSEEN_FILE "the programs will not see your file %s: copy it to them with --with"

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool has_file(const struct submission *files, const char *path) {
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(path_base(files->files[i].name), path_base(path)) == 0)
            return true;
    return false;
}

/* A source file in the teacher's folder is either a harness that --with should have copied, or the
 * teacher's own version of a file that students write. Classmates' files are no evidence. */
bool runner_check_files(const struct runner_settings *settings, const struct submission *submission,
                        const char *command, struct error *error) {
    char word[WORD_MAX];
    while (scan_word(&command, WORD_SEPARATORS, word, sizeof word)) {
        const bool is_source = strchr(path_base(word), '.') && !path_is_auxiliary(word);
        if (*word != '/' && is_source && is_file(word) && !has_file(submission, word) &&
            !has_file(&settings->teacher_files, word))
            return fail(error, UNSEEN_FILE "; or, if students write it, grade in another folder",
                        word);
    }
    return true;
}

/* A misspelt compiler, or one that bubblewrap hides, is the teacher's mistake and must not become a
 * grade. A first word that could name a student's file is not checked. */
static bool check_command(const struct runner_settings *settings, const char *command,
                          struct error *error) {
    const char *cursor = command;
    char word[WORD_MAX];
    if (!scan_word(&cursor, "", word, sizeof word))
        return fail(error, "there is no command");
    if (!strpbrk(word, "{}()=$'\"\\<>;&|`~*?") && (*word == '/' || !strchr(word, '/'))) {
        if (command == settings->run && !*skip_space(cursor) && *word != '/')
            return fail(error,
                        settings->build ? "to run what was built, write ./%s"
                                        : "put {} where the student's file goes, as in '%s {}'",
                        word);
        error_set(error, "there is no program %s%s", word,
                  settings->trust ? "" : " in the system folders");
        if (!probe(settings, "command -v", word, error))
            return false;
    }
    for (cursor = command; scan_word(&cursor, WORD_SEPARATORS, word, sizeof word);) {
        error_set(error, UNSEEN_FILE, word);
        if (*word == '/' && is_file(word) && !probe(settings, "test -e", word, error))
            return false;
    }
    return true;
}

bool runner_check(const struct runner_settings *settings, struct error *error) {
    if (!settings->trust && !program_can_confine(error))
        return fail(error, "%s; --trust runs the students' programs unconfined, as you",
                    error->cause);
    if (settings->build && !check_command(settings, settings->build, error))
        return fail(error, "--build: %s", error->cause);
    if (!check_command(settings, settings->run, error))
        return fail(error, "--run: %s", error->cause);
    return true;
}
