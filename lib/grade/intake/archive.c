#include "grade/intake/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <inttypes.h>
#include <locale.h>
#include <string.h>

#include "base/parse.h"
#include "grade/intake/paths.h"

enum { NESTING_MAX = 4, PATH_BYTES_MAX = 1024, BLOCK = 1 << 16 };

/* A student's archives have an allowance of their own, so that one cannot spend the class's. */
struct allowance {
    uint64_t most_entries, most_megabytes, entries, bytes;
};

#define CLASS_ALLOWANCE ((struct allowance){100000, 4096})
#define STUDENT_ALLOWANCE ((struct allowance){10000, 256})

struct unpacking {
    struct uploads *uploads;
    struct allowance *allowance;
    int depth; /* 0 for the class's archive */
};

static struct archive *open_archive(int descriptor, const struct text *bytes, bool *opened) {
    struct archive *archive = archive_read_new();
    if (!archive)
        return NULL;
    /* Named one by one, as some other filters would start outside programs. */
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_format_zip(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    *opened = (bytes ? archive_read_open_memory(archive, text_string(bytes), bytes->length)
                     : archive_read_open_fd(archive, descriptor, BLOCK)) == ARCHIVE_OK;
    return archive;
}

bool archive_begins(const struct text *bytes) {
    bool opened = false;
    if (memchr(text_string(bytes), '\0', bytes->length))
        archive_read_free(open_archive(-1, bytes, &opened));
    return opened;
}

static bool damaged(struct archive *archive, struct error *error) {
    const char *cause = archive ? archive_error_string(archive) : NULL;
    return fail(error, "the archive cannot be read: %s", cause ? cause : "it is damaged");
}

static bool spend(struct allowance *allowance, uint64_t bytes, struct error *error) {
    const uint64_t most = allowance->most_megabytes << 20;
    allowance->bytes += bytes > most ? most + 1 : bytes;
    if (allowance->entries > allowance->most_entries)
        return fail(error, "the archive holds more than the limit of %" PRIu64 " entries",
                    allowance->most_entries);
    return allowance->bytes <= most ||
           fail(error, "the archive unpacks to more than the limit of %" PRIu64 " MB",
                allowance->most_megabytes);
}

/* Stops just past `limit`. An entry may hold more than it declared, and then pays for that too. */
static bool read_entry(const struct unpacking *unpacking, struct archive *archive,
                       uint64_t declared, size_t limit, struct text *bytes, struct error *error) {
    char block[BLOCK];
    la_ssize_t got = 0;
    while (bytes->length <= limit && (got = archive_read_data(archive, block, BLOCK)) > 0)
        text_add_bytes(bytes, block, got);
    if (got < 0)
        return damaged(archive, error);
    return spend(unpacking->allowance, bytes->length > declared ? bytes->length - declared : 0,
                 error);
}

static bool unpack(const struct unpacking *unpacking, int descriptor, const struct text *bytes,
                   const char *path, struct error *error);

static void unpack_students(const struct unpacking *outer, int descriptor, const struct text *bytes,
                            const char *path) {
    struct allowance own = STUDENT_ALLOWANCE;
    const struct unpacking inner = {outer->uploads, outer->depth ? outer->allowance : &own,
                                    outer->depth + 1};
    struct error error;
    const bool good =
        inner.depth < NESTING_MAX
            ? spend(&(struct allowance){1, own.most_megabytes}, bytes ? bytes->length : 0, &error)
            : fail(&error, "archives are nested more than %d deep", NESTING_MAX);
    if (!good || !unpack(&inner, descriptor, bytes, path, &error))
        uploads_note(outer->uploads, path, UPLOAD_REFUSED, error.cause);
}

static bool add_entry(const struct unpacking *unpacking, struct archive *archive,
                      struct archive_entry *entry, const char *path, struct error *error) {
    const bool is_archive = path_archive_ending(path);
    if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) ||
        !(is_archive || uploads_want(unpacking->uploads, path))) {
        uploads_note(unpacking->uploads, path, UPLOAD_IGNORED, NULL);
        return true;
    }
    const size_t limit = is_archive ? STUDENT_ALLOWANCE.most_megabytes << 20 : UPLOAD_BYTES_MAX;
    struct text bytes = {0};
    const bool good =
        read_entry(unpacking, archive, archive_entry_size(entry), limit, &bytes, error);
    if (good && is_archive)
        unpack_students(unpacking, -1, &bytes, path);
    else if (good)
        uploads_keep(unpacking->uploads, path, &bytes);
    text_free(&bytes);
    return good;
}

static bool add_entries(const struct unpacking *unpacking, struct archive *archive,
                        struct text *path, struct error *error) {
    const size_t prefix = path->length;
    struct archive_entry *entry;
    for (int status; (status = archive_read_next_header(archive, &entry)) != ARCHIVE_EOF;) {
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return damaged(archive, error);
        if (!archive_entry_pathname(entry))
            return fail(error, "the name of a file in the archive cannot be read");
        unpacking->allowance->entries++;
        if (!spend(unpacking->allowance, archive_entry_size(entry), error))
            return false;
        text_cut(path, prefix);
        path_add_tidy(path, archive_entry_pathname(entry));
        if (archive_entry_filetype(entry) == AE_IFDIR && !ends_with(path->bytes, "/"))
            text_add_char(path, '/');
        if (path->length > prefix && path->length <= PATH_BYTES_MAX &&
            !path_is_litter(path->bytes + prefix) &&
            !add_entry(unpacking, archive, entry, path->bytes, error))
            return false;
    }
    return true;
}

static bool unpack(const struct unpacking *unpacking, int descriptor, const struct text *bytes,
                   const char *path, struct error *error) {
    /* libarchive gives names in the thread's locale, and drops those that it cannot spell. */
    const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    const locale_t before = uselocale(unicode);
    const size_t first = unpacking->uploads->count;
    struct text folder = {0};
    text_printf(&folder, "%s/", path);
    uploads_note(unpacking->uploads, folder.bytes, UPLOAD_IGNORED, NULL);

    bool opened = false;
    struct archive *archive = open_archive(descriptor, bytes, &opened);
    const bool good =
        opened ? add_entries(unpacking, archive, &folder, error) : damaged(archive, error);
    if (!good)
        uploads_cut(unpacking->uploads, first);
    archive_read_free(archive);
    text_free(&folder);
    uselocale(before);
    if (unicode)
        freelocale(unicode);
    return good;
}

bool archive_add_class(struct uploads *uploads, int descriptor, const struct text *bytes,
                       const char *path, struct error *error) {
    return unpack(&(struct unpacking){uploads, &CLASS_ALLOWANCE}, descriptor, bytes, path, error);
}

void archive_add_students(struct uploads *uploads, int descriptor, const char *path) {
    unpack_students(&(struct unpacking){uploads}, descriptor, NULL, path);
}
