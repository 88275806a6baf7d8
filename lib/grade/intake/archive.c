/* Adds the entries of archives, including nested archives, to the uploads. */
#include "grade/intake/uploads.h"

#include <archive.h>
#include <archive_entry.h>
#include <inttypes.h>
#include <locale.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "grade/intake/paths.h"

enum { NESTING_MAX = 4, PATH_BYTES_MAX = 1024, BLOCK = 1 << 16 };

/* Each student's archive has its own quota, so that it cannot use up the class's. */
struct quota {
    uint64_t max_entries, max_megabytes, entries, bytes;
};

#define CLASS_QUOTA ((struct quota){.max_entries = 100000, .max_megabytes = 4096})
#define STUDENT_QUOTA ((struct quota){.max_entries = 10000, .max_megabytes = 256})

struct unpacking {
    struct uploads *uploads;
    struct quota *quota;
    int depth; /* 0 for the class's archive */
};

static struct archive *open_archive(int descriptor, const struct text *bytes, bool *opened) {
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
    *opened = (bytes ? archive_read_open_memory(archive, text_string(bytes), bytes->length)
                     : archive_read_open_fd(archive, descriptor, BLOCK)) == ARCHIVE_OK;
    return archive;
}

bool archive_detect(const struct text *bytes) {
    bool opened = false;
    if (memchr(text_string(bytes), '\0', bytes->length))
        archive_read_free(open_archive(-1, bytes, &opened));
    return opened;
}

static bool fail_damaged(struct archive *archive, struct error *error) {
    const char *cause = archive_error_string(archive);
    return fail(error, "the archive cannot be read: %s", cause ? cause : "it is damaged");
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

/* Stops just past `limit`. Bytes beyond the size that the entry declared are charged too. */
static bool read_entry(const struct unpacking *unpacking, struct archive *archive,
                       uint64_t declared, size_t limit, struct text *bytes, struct error *error) {
    char block[BLOCK];
    la_ssize_t got = 0;
    while (bytes->length <= limit && (got = archive_read_data(archive, block, BLOCK)) > 0)
        text_add_bytes(bytes, block, got);
    if (got < 0)
        return fail_damaged(archive, error);
    return charge(unpacking->quota, bytes->length > declared ? bytes->length - declared : 0, error);
}

static bool unpack(const struct unpacking *unpacking, int descriptor, const struct text *bytes,
                   const char *path, struct error *error);

static void unpack_student(const struct unpacking *outer, int descriptor, const struct text *bytes,
                           const char *path) {
    struct quota own = STUDENT_QUOTA;
    const struct unpacking inner = {.uploads = outer->uploads,
                                    .quota = outer->depth ? outer->quota : &own,
                                    .depth = outer->depth + 1};
    struct error error;
    struct quota packed = STUDENT_QUOTA; /* the archive's own size has the same limit */
    bool ok = inner.depth < NESTING_MAX ||
              fail(&error, "archives are nested more than %d deep", NESTING_MAX);
    ok = ok && charge(&packed, bytes ? bytes->length : 0, &error);
    if (!ok || !unpack(&inner, descriptor, bytes, path, &error))
        uploads_add(outer->uploads, path, UPLOAD_REJECTED, error.cause);
}

static bool add_entry(const struct unpacking *unpacking, struct archive *archive,
                      struct archive_entry *entry, const char *path, struct error *error) {
    const bool is_archive = path_archive_suffix(path);
    if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) ||
        !(is_archive || uploads_should_store(unpacking->uploads, path))) {
        uploads_add(unpacking->uploads, path, UPLOAD_IGNORED, NULL);
        return true;
    }
    const size_t limit = is_archive ? STUDENT_QUOTA.max_megabytes << 20 : UPLOAD_BYTES_MAX;
    struct text bytes = {0};
    const bool ok = read_entry(unpacking, archive, archive_entry_size(entry), limit, &bytes, error);
    if (ok && is_archive)
        unpack_student(unpacking, -1, &bytes, path);
    else if (ok)
        uploads_store(unpacking->uploads, path, &bytes);
    text_free(&bytes);
    return ok;
}

static bool add_entries(const struct unpacking *unpacking, struct archive *archive,
                        struct text *path, struct error *error) {
    const size_t prefix = path->length;
    struct archive_entry *entry;
    for (int status; (status = archive_read_next_header(archive, &entry)) != ARCHIVE_EOF;) {
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return fail_damaged(archive, error);
        if (!archive_entry_pathname(entry))
            return fail(error, "the name of a file in the archive cannot be read");
        unpacking->quota->entries++;
        if (!charge(unpacking->quota, archive_entry_size(entry), error))
            return false;
        text_truncate(path, prefix);
        path_add_sanitized(path, archive_entry_pathname(entry));
        if (archive_entry_filetype(entry) == AE_IFDIR && !ends_with(path->bytes, "/"))
            text_add_char(path, '/');
        if (path->length == prefix || path->length > PATH_BYTES_MAX ||
            path_is_junk(path->bytes + prefix))
            continue;
        if (!add_entry(unpacking, archive, entry, path->bytes, error))
            return false;
    }
    return true;
}

static bool unpack(const struct unpacking *unpacking, int descriptor, const struct text *bytes,
                   const char *path, struct error *error) {
    /* libarchive converts names to the thread's locale, and drops names that it cannot convert. */
    const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    const locale_t before = uselocale(unicode);
    const size_t first = unpacking->uploads->count;
    struct text folder = {0};
    text_printf(&folder, "%s/", path);
    uploads_add(unpacking->uploads, folder.bytes, UPLOAD_IGNORED, NULL);

    bool opened = false;
    struct archive *archive = open_archive(descriptor, bytes, &opened);
    const bool ok =
        opened ? add_entries(unpacking, archive, &folder, error) : fail_damaged(archive, error);
    if (!ok)
        uploads_truncate(unpacking->uploads, first);
    archive_read_free(archive);
    text_free(&folder);
    uselocale(before);
    if (unicode)
        freelocale(unicode);
    return ok;
}

bool archive_add_class(struct uploads *uploads, int descriptor, const struct text *bytes,
                       const char *path, struct error *error) {
    const struct unpacking unpacking = {.uploads = uploads, .quota = &CLASS_QUOTA};
    return unpack(&unpacking, descriptor, bytes, path, error);
}

void archive_add_student(struct uploads *uploads, int descriptor, const char *path) {
    unpack_student(&(struct unpacking){.uploads = uploads}, descriptor, NULL, path);
}
