#include "report/history/history.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/output.h"

bool data_file_path(const char *name, struct text *out, struct error *error) {
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && *data)
        text_printf(out, "%s/gamebox/%s", data, name);
    else if (home && *home)
        text_printf(out, "%s/.local/share/gamebox/%s", home, name);
    else
        return fail(error, "there is no place for %s: set HOME or XDG_DATA_HOME", name);
    return true;
}

/* Opens the history and holds its lock. An edit replaces the file, so one who waited for the lock
 * may hold the old file, and must open it again. */
static int open_locked(struct text *path, struct error *error) {
    if (!data_file_path("", path, error) || !make_folders(path->bytes, error))
        return -1;
    text_add(path, HISTORY_FILE);
    for (;;) {
        const int file = open(path->bytes, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
        struct stat held, named;
        if (file < 0) {
            error_set(error, "%s: %s", path->bytes, strerror(errno));
            return -1;
        }
        while (flock(file, LOCK_EX) != 0 && errno == EINTR)
            continue;
        if (fstat(file, &held) == 0 && stat(path->bytes, &named) == 0 &&
            held.st_ino == named.st_ino)
            return file;
        close(file);
    }
}

static bool write_all(int file, const char *bytes, size_t length) {
    for (ssize_t written; length > 0; bytes += written, length -= written)
        if ((written = write(file, bytes, length)) <= 0)
            return false;
    return fsync(file) == 0 || errno == EINVAL;
}

/* A writer that was killed may have left half a record, which must not swallow this one. */
static bool append(int file, const struct text *record) {
    const off_t size = lseek(file, 0, SEEK_END);
    char tail[2] = "";
    const bool is_closed =
        size == 0 || (pread(file, tail, 2, size - 2) == 2 && !memcmp(tail, "\n\n", 2));
    if ((is_closed || write_all(file, "\n\n", 2)) && write_all(file, record->bytes, record->length))
        return true;
    const int cause = errno;
    if (ftruncate(file, size) == 0 || errno != cause)
        errno = cause;
    return false;
}

static void add_date(struct record *record) {
    const time_t now = time(NULL);
    struct tm local;
    char date[32];
    struct fields extra = {0};
    strftime(date, sizeof date, "%Y-%m-%d %H:%M:%S", localtime_r(&now, &local));
    fields_add(&extra, "date", date);
    fields_remove(&record->extra, "date"); /* a resumed game loses its old date */
    fields_add_all(&extra, &record->extra);
    fields_free(&record->extra);
    record->extra = extra;
}

bool history_add(const struct record *record, struct error *error) {
    struct record dated = {0};
    struct text path = {0}, text = {0};
    record_copy(&dated, record);
    add_date(&dated);
    record_write(&dated, &text);
    const int file = open_locked(&path, error);
    const bool good = file >= 0 && append(file, &text);
    if (file >= 0 && !good)
        error_set(error, "%s: %s", path.bytes, strerror(errno));
    if (!good)
        error_set(error, "the game was not added to the history: %s", error->cause);
    if (file >= 0)
        close(file);
    record_free(&dated);
    text_free(&path);
    text_free(&text);
    return good;
}

/* Passes the file's own bytes on up to the end of a line, or drops them if `to` is NULL. Lines end
 * as they do for the reader. */
static void copy_lines(FILE *from, uint64_t *copied, uint64_t last, FILE *to) {
    for (int byte; *copied < last && (byte = getc(from)) != EOF;) {
        if (to)
            putc(byte, to);
        *copied += byte == '\n' || (byte == '\r' && ungetc(getc(from), from) != '\n');
    }
}

bool history_edit(history_editor *edit, void *context, struct error *error) {
    struct text path = {0}, replacement = {0};
    struct fields fields = {0};
    struct output output;
    const int file = open_locked(&path, error);
    struct reader *reader = file >= 0 ? reader_open(path.bytes, error) : NULL;
    FILE *old = reader ? fdopen(file, "r") : NULL;
    bool good = old && output_open(&output, path.bytes, error);

    uint64_t copied = 0;
    struct error damage;
    for (enum read_status status;
         good && (status = fields_read(reader, &fields, &damage)) != READ_END;) {
        text_cut(&replacement, 0);
        if (status != READ_OK || !edit(context, &fields, &replacement))
            continue;
        copy_lines(old, &copied, fields.line_number - 1, output.stream);
        copy_lines(old, &copied, reader_line_number(reader), NULL);
        text_write(&replacement, output.stream);
    }
    if (good) {
        copy_lines(old, &copied, UINT64_MAX, output.stream);
        fflush(output.stream);
        fsync(fileno(output.stream));
        good = output_commit(&output, error);
    }
    if (old)
        fclose(old);
    else if (file >= 0)
        close(file);
    reader_close(reader);
    fields_free(&fields);
    text_free(&replacement);
    text_free(&path);
    return good;
}
