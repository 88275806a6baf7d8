/* Lists and extracts the entries of archives, including nested archives, with libarchive. */
#include "grade/intake/download/uploads.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/parse.h"
#include "grade/intake/paths.h"

enum { NESTING_MAX = ARCHIVE_DEPTH_MAX / 2, PATH_BYTES_MAX = 1024, BLOCK = 1 << 16 };

/* Each student's archive has its own quota, so that it cannot use up the class's. */
struct quota {
    uint64_t max_entries, max_megabytes, entries, bytes;
};

#define CLASS_QUOTA ((struct quota){.max_entries = 100000, .max_megabytes = 4096})
#define STUDENT_QUOTA                                                                              \
    ((struct quota){.max_entries = 10000, .max_megabytes = ARCHIVE_BYTES_MAX >> 20})

static struct archive *new_archive(void) {
    struct archive *archive = check_allocation(archive_read_new());
    /* Listed explicitly, because some other filters start external programs. */
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_format_zip(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    return archive;
}

bool archive_detect(const struct text *bytes) {
    struct archive *archive = new_archive();
    const bool opens = memchr(text_string(bytes), '\0', bytes->length) &&
                       archive_read_open_memory(archive, bytes->bytes, bytes->length) == ARCHIVE_OK;
    archive_read_free(archive);
    return opens;
}

static bool fail_damaged(struct archive *archive, struct error *error) {
    const char *cause = archive_error_string(archive);
    return fail(error, "the archive cannot be read: %s", cause ? cause : "it is damaged");
}

static void close_cursor(struct archive_cursor *cursor) {
    archive_read_free(cursor->archive);
    text_free(&cursor->bytes);
    *cursor = (struct archive_cursor){0};
}

void archive_close_all(struct uploads *uploads) {
    for (int i = 0; i < ARCHIVE_DEPTH_MAX; i++)
        close_cursor(&uploads->cursors[i]);
}

/* Makes the archive the current one at its depth. It is in memory unless it is a file on disk. */
static struct archive_cursor *load_cursor(struct uploads *uploads, size_t index,
                                          struct error *error) {
    const struct upload *upload = &uploads->items[index];
    struct archive_cursor *cursor = &uploads->cursors[upload->depth];
    if (cursor->archive && cursor->upload == index)
        return cursor;
    close_cursor(cursor);
    cursor->upload = index;
    if (!upload->depth && !upload->piped.bytes)
        return cursor;
    return uploads_extract(uploads, index, ARCHIVE_BYTES_MAX, &cursor->bytes, error) ? cursor
                                                                                     : NULL;
}

static bool rewind_cursor(const struct uploads *uploads, struct archive_cursor *cursor,
                          struct error *error) {
    const struct upload *upload = &uploads->items[cursor->upload];
    archive_read_free(cursor->archive);
    cursor->archive = new_archive();
    cursor->position = 0;
    const int status = upload->depth || upload->piped.bytes
                           ? archive_read_open_memory(cursor->archive, text_string(&cursor->bytes),
                                                      cursor->bytes.length)
                           : archive_read_open_filename(cursor->archive, upload->source, BLOCK);
    return status == ARCHIVE_OK || fail_damaged(cursor->archive, error);
}

/* Sets *entry to NULL at the end. libarchive converts names to the thread's locale, and drops names
 * that it cannot convert. Not thread-safe. */
static bool next_entry(struct archive_cursor *cursor, struct archive_entry **entry,
                       const char **name, struct error *error) {
    static locale_t unicode;
    if (!unicode)
        unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    const locale_t before = uselocale(unicode);
    const int status = archive_read_next_header(cursor->archive, entry);
    const bool found = status == ARCHIVE_OK || status == ARCHIVE_WARN;
    *name = found ? archive_entry_pathname(*entry) : NULL;
    uselocale(before);
    cursor->position++;
    if (status == ARCHIVE_EOF)
        *entry = NULL;
    else if (!found)
        return fail_damaged(cursor->archive, error);
    else if (!*name)
        return fail(error, "the name of a file in the archive cannot be read");
    return true;
}

bool archive_extract(struct uploads *uploads, size_t index, struct text *out, struct error *error) {
    const struct upload *upload = &uploads->items[index];
    struct archive_cursor *cursor = load_cursor(uploads, upload->archive, error);
    if (!cursor)
        return false;
    if (!cursor->archive || cursor->position >= upload->position)
        if (!rewind_cursor(uploads, cursor, error))
            return false;
    while (cursor->position < upload->position) {
        struct archive_entry *entry;
        const char *name;
        if (!next_entry(cursor, &entry, &name, error))
            return false;
    }
    char block[BLOCK];
    la_ssize_t got = 0;
    while (out->length <= upload->length &&
           (got = archive_read_data(cursor->archive, block, BLOCK)) > 0)
        text_add_bytes(out, block, got);
    if (got < 0)
        return fail_damaged(cursor->archive, error);
    return out->length == upload->length ||
           fail(error, "the archive cannot be read: it misstates the size of a file");
}

void archive_blame(struct uploads *uploads, size_t index, const struct error *error) {
    struct upload *upload = &uploads->items[index];
    const bool is_students = upload->depth && !uploads->items[upload->archive].is_download;
    upload_set_problem(upload, is_students ? UPLOAD_REJECTED : UPLOAD_UNREADABLE, error->cause);
}

static bool charge(struct quota *quota, uint64_t bytes, struct error *error) {
    const uint64_t max = quota->max_megabytes << 20;
    quota->bytes += bytes > max ? max + 1 : bytes;
    if (quota->entries > quota->max_entries)
        return fail(error, "the archive holds more than the limit of %" PRIu64 " entries",
                    quota->max_entries);
    return quota->bytes <= max ||
           fail(error, "the archive unpacks to more than the limit of %" PRIu64 " MB",
                quota->max_megabytes);
}

/* A zip that was written as a stream may not declare its sizes. */
static bool measure(struct archive *archive, struct archive_entry *entry, struct quota *quota,
                    uint64_t *length, struct error *error) {
    *length = archive_entry_size(entry);
    quota->entries++;
    if (!charge(quota, *length, error))
        return false;
    if (archive_entry_size_is_set(entry))
        return true;
    char block[BLOCK];
    for (la_ssize_t got; (got = archive_read_data(archive, block, BLOCK)) != 0; *length += got) {
        if (got < 0)
            return fail_damaged(archive, error);
        if (!charge(quota, got, error))
            return false;
    }
    return true;
}

static void add_entry(struct uploads *uploads, const struct archive_cursor *cursor,
                      struct archive_entry *entry, const char *name, uint64_t length) {
    struct text path = {0};
    text_printf(&path, "%s/", uploads->items[cursor->upload].path);
    const size_t prefix = path.length;
    path_add_sanitized(&path, name);
    if (archive_entry_filetype(entry) == AE_IFDIR && !ends_with(path.bytes, "/"))
        text_add_char(&path, '/');
    const bool is_folder = ends_with(path.bytes, "/"), is_long = path.length > PATH_BYTES_MAX;
    const bool is_junk = path_is_junk(path.bytes + prefix);
    text_truncate(&path, PATH_BYTES_MAX);
    struct upload *upload =
        uploads_add(uploads, path.bytes, is_folder ? UPLOAD_FOLDER : UPLOAD_LISTED);
    upload->depth = uploads->items[cursor->upload].depth + 1;
    upload->archive = cursor->upload;
    upload->position = cursor->position;
    upload->length = length;
    if (is_junk || is_long)
        upload_set_problem(upload, UPLOAD_SKIPPED, is_junk ? SKIPPED_JUNK : "the path is too long");
    else if (!is_folder &&
             (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry)))
        upload_set_problem(upload, UPLOAD_SKIPPED, SKIPPED_LINK);
    text_free(&path);
}

static bool list_entries(struct uploads *uploads, struct archive_cursor *cursor,
                         struct quota *quota, struct error *error) {
    const size_t first = uploads->count;
    struct archive_entry *entry = NULL;
    const char *name = NULL;
    uint64_t length = 0;
    bool ok = rewind_cursor(uploads, cursor, error) && next_entry(cursor, &entry, &name, error);
    while (ok && entry && (ok = measure(cursor->archive, entry, quota, &length, error))) {
        add_entry(uploads, cursor, entry, name, length);
        ok = next_entry(cursor, &entry, &name, error);
    }
    if (!ok) {
        uploads_truncate(uploads, first);
        return false;
    }
    struct upload *upload = &uploads->items[cursor->upload];
    upload->state = UPLOAD_OPENED;
    upload->first = first;
    upload->end = uploads->count;
    return true;
}

bool archive_open_download(struct uploads *uploads, size_t index, struct error *error) {
    if (uploads->items[index].depth >= NESTING_MAX)
        return fail(error, "archives are nested more than %d deep", NESTING_MAX);
    struct archive_cursor *cursor = load_cursor(uploads, index, error);
    const bool ok = cursor && list_entries(uploads, cursor, &CLASS_QUOTA, error);
    uploads->items[index].is_download = ok;
    return ok;
}

/* The archives inside a student's archive share its quota. */
static void open_nested(struct uploads *uploads, size_t index, struct quota *quota, int nesting) {
    struct upload *upload = &uploads->items[index];
    struct error error;
    struct quota packed = STUDENT_QUOTA; /* the archive's own size has the same limit */
    bool allowed = charge(&packed, upload->length, &error);
    if (nesting == NESTING_MAX)
        allowed = fail(&error, "archives are nested more than %d deep", NESTING_MAX);
    if (allowed && !upload->depth && access(upload->source, R_OK) != 0) {
        upload_set_problem(upload, UPLOAD_UNREADABLE, strerror(errno));
        return;
    }
    struct archive_cursor *cursor = allowed ? load_cursor(uploads, index, &error) : NULL;
    if (allowed && !cursor)
        archive_blame(uploads, index, &error);
    else if (!allowed || !list_entries(uploads, cursor, quota, &error))
        upload_set_problem(&uploads->items[index], UPLOAD_REJECTED, error.cause);
    for (size_t i = uploads->items[index].first; i < uploads->items[index].end; i++)
        if (upload_is_archive(&uploads->items[i]))
            open_nested(uploads, i, quota, nesting + 1);
}

void archive_open_student(struct uploads *uploads, size_t index) {
    open_nested(uploads, index, &STUDENT_QUOTA, 1);
}
