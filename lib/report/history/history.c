#include "report/history/history.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/guard.h"
#include "base/memory.h"
#include "base/output.h"
#include "core/record/text.h"

#define HISTORY_FILE "history.rec"

bool data_file_path(const char *name, struct text *out, struct error *error) {
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && *data)
        text_printf(out, "%s/gamebox/%s", data, name);
    else if (home && *home)
        text_printf(out, "%s/.local/share/gamebox/%s", home, name);
    else
        return fail(error, "cannot choose a folder for %s: set HOME or XDG_DATA_HOME", name);
    return true;
}

bool history_input_path(struct text *path, struct error *error) {
    if (!data_file_path(HISTORY_FILE, path, error))
        return false;
    if (access(path->bytes, F_OK) != 0) {
        text_truncate(path, 0);
        text_add(path, "/dev/null");
    }
    return true;
}

/* Opens and locks the history. An edit replaces the file, so a process that waited for the lock may
 * hold the old file, and must then open the new one. */
static int open_locked(struct text *path, struct error *error) {
    if (!data_file_path("", path, error) || !make_folders(path->bytes, error))
        return -1;
    text_add(path, HISTORY_FILE);
    for (;;) {
        const int file = open(path->bytes, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
        struct stat opened, on_disk;
        if (file < 0) {
            error_set(error, "%s: %s", path->bytes, strerror(errno));
            return -1;
        }
        while (flock(file, LOCK_EX) != 0 && errno == EINTR)
            continue;
        if (fstat(file, &opened) == 0 && stat(path->bytes, &on_disk) == 0 &&
            opened.st_ino == on_disk.st_ino)
            return file;
        close(file);
    }
}

/* A killed writer may have left half a record, so a blank line is added if it is missing. A failed
 * write is rolled back. */
static bool append(int file, const struct text *record) {
    const off_t size = lseek(file, 0, SEEK_END);
    char tail[2] = "";
    const bool is_terminated =
        size == 0 || (pread(file, tail, 2, size - 2) == 2 && !memcmp(tail, "\n\n", 2));
    const int written = dprintf(file, "%s%s", is_terminated ? "" : "\n\n", record->bytes);
    if (written >= 0 && (fsync(file) == 0 || errno == EINVAL))
        return true;
    const int cause = errno;
    (void)!ftruncate(file, size);
    errno = cause;
    return false;
}

static void add_date(struct fields *extra, const struct fields *old) {
    const time_t now = time(NULL);
    struct tm local;
    char date[32];
    strftime(date, sizeof date, "%Y-%m-%d %H:%M:%S", localtime_r(&now, &local));
    fields_add(extra, "date", date);
    for (const char *key = NULL, *value = NULL; fields_next(old, &key, &value);)
        if (strcasecmp(key, "date") != 0) /* a resumed game loses its old date */
            fields_add(extra, key, value);
}

bool history_add(const struct record *record, struct error *error) {
    struct record dated = *record;
    struct text path = {0}, text = {0};
    dated.extra = (struct fields){0};
    add_date(&dated.extra, &record->extra);
    record_write(&dated, &text);
    const int file = open_locked(&path, error);
    bool added = file >= 0;
    if (added) {
        added = append(file, &text) || fail(error, "%s: %s", path.bytes, strerror(errno));
        close(file);
    }
    fields_free(&dated.extra);
    text_free(&path);
    text_free(&text);
    return added || fail(error, "the game was not added to the history: %s", error->cause);
}

/* Copies raw bytes up to the end of line `last`, or skips them if `to` is NULL. It counts line ends
 * as base/reader.h does. */
static void copy_lines(FILE *from, uint64_t *copied, uint64_t last, FILE *to) {
    for (int byte; *copied < last && (byte = getc(from)) != EOF;) {
        if (to)
            putc(byte, to);
        *copied += byte == '\n' || (byte == '\r' && ungetc(getc(from), from) != '\n');
    }
}

static void copy_edited(struct reader *reader, FILE *from, FILE *to, history_editor *edit,
                        void *context) {
    struct text replacement = {0};
    struct fields fields = {0};
    struct error ignored;
    uint64_t copied = 0;
    for (enum read_status status; (status = fields_read(reader, &fields, &ignored)) != READ_END;) {
        text_truncate(&replacement, 0);
        if (status != READ_OK || !edit(context, &fields, &replacement))
            continue;
        copy_lines(from, &copied, fields.line_number - 1, to);
        copy_lines(from, &copied, reader_line_number(reader), NULL);
        text_write(&replacement, to);
    }
    copy_lines(from, &copied, UINT64_MAX, to);
    fflush(to);
    fsync(fileno(to));
    fields_free(&fields);
    text_free(&replacement);
}

bool history_edit(history_editor *edit, void *context, struct error *error) {
    struct text path = {0};
    struct output output;
    const int file = open_locked(&path, error);
    FILE *old = file >= 0 ? check_allocation(fdopen(file, "r")) : NULL;
    struct reader *reader = old ? reader_open_unguarded(path.bytes, error) : NULL;
    guard_release(text_string(&path));
    bool edited = reader && output_open(&output, path.bytes, error);
    if (edited) {
        copy_edited(reader, old, output.stream, edit, context);
        edited = output_commit(&output, error);
        guard_release(path.bytes);
    }
    if (old)
        fclose(old); /* releases the lock */
    reader_close(reader);
    text_free(&path);
    return edited;
}
