/* Adds the files and folders named on the command line to the uploads. */
#include "grade/intake/uploads.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "grade/intake/paths.h"

enum { FOLDER_DEPTH_MAX = 32 };

/* Reads slightly past the limit, so that uploads_store can detect an oversized file. */
static bool read_bytes(int descriptor, struct text *bytes) {
    char block[1 << 16];
    ssize_t got = 0;
    while (bytes->length <= UPLOAD_BYTES_MAX && (got = read(descriptor, block, sizeof block)) > 0)
        text_add_bytes(bytes, block, got);
    return got >= 0;
}

static void add_file(struct uploads *uploads, const char *source, const char *path) {
    if (!path_archive_suffix(path) && !uploads_should_store(uploads, path)) {
        uploads_add(uploads, path, UPLOAD_IGNORED, NULL);
        return;
    }
    const int descriptor = open(source, O_RDONLY | O_CLOEXEC);
    struct text bytes = {0};
    if (descriptor >= 0 && path_archive_suffix(path))
        archive_add_student(uploads, descriptor, path);
    else if (descriptor >= 0 && read_bytes(descriptor, &bytes))
        uploads_store(uploads, path, &bytes);
    else
        uploads_add(uploads, path, UPLOAD_UNREADABLE, strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    text_free(&bytes);
}

static bool walk(struct uploads *uploads, const char *folder, const char *prefix, int depth,
                 bool follow_links);

bool collect_is_excluded(const struct uploads *uploads, const char *source) {
    struct stat status;
    if (stat(source, &status) != 0)
        return false;
    for (int i = 0; i < UPLOAD_EXCLUDED_MAX; i++)
        if (uploads->excluded[i] && path_is_same_file(uploads->excluded[i], &status))
            return true;
    return false;
}

static void add_entry(struct uploads *uploads, const char *source, struct text *path, int depth,
                      bool follow_links) {
    struct stat status;
    if ((follow_links ? stat : lstat)(source, &status) != 0) {
        uploads_add(uploads, path->bytes, UPLOAD_UNREADABLE, strerror(errno));
    } else if (depth == 0 && !S_ISLNK(status.st_mode) && collect_is_excluded(uploads, source)) {
        return;
    } else if (S_ISREG(status.st_mode)) {
        add_file(uploads, source, path->bytes);
    } else {
        text_add(path, S_ISDIR(status.st_mode) ? "/" : "");
        uploads_add(uploads, path->bytes, UPLOAD_IGNORED, NULL);
        if (S_ISDIR(status.st_mode) && depth < FOLDER_DEPTH_MAX &&
            !walk(uploads, source, path->bytes, depth + 1, false))
            uploads_add(uploads, path->bytes, UPLOAD_UNREADABLE, strerror(errno));
    }
}

static bool walk(struct uploads *uploads, const char *folder, const char *prefix, int depth,
                 bool follow_links) {
    struct dirent **entries;
    const int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        return false;
    for (int i = 0; i < count; i++) {
        struct text source = {0}, path = {0};
        text_printf(&source, "%s/%s", folder, entries[i]->d_name);
        text_add(&path, prefix);
        path_add_sanitized(&path, entries[i]->d_name);
        if (path.length && !path_is_junk(entries[i]->d_name))
            add_entry(uploads, source.bytes, &path, depth, follow_links);
        text_free(&source);
        text_free(&path);
        free(entries[i]);
    }
    free(entries);
    return true;
}

bool collect_folder(struct uploads *uploads, const char *folder, bool follow_links,
                    struct error *error) {
    return walk(uploads, folder, "", 0, follow_links) ||
           fail(error, "%s: %s", folder, strerror(errno));
}

/* A pipe can be read only once, so it is copied before checking whether it is an archive. */
static bool add_opened(struct uploads *uploads, int descriptor, const char *path,
                       struct error *error) {
    if (path_archive_suffix(path))
        return archive_add_class(uploads, descriptor, NULL, path, error);
    struct text bytes = {0};
    bool ok = read_bytes(descriptor, &bytes) || fail(error, "%s", strerror(errno));
    if (ok && !path_lua_suffix(path) && archive_detect(&bytes))
        ok = bytes.length <= UPLOAD_BYTES_MAX
                 ? archive_add_class(uploads, -1, &bytes, path, error)
                 : fail(error, "an archive over 16 MB needs a name that ends in .zip");
    else if (ok)
        uploads_store(uploads, path, &bytes);
    text_free(&bytes);
    return ok;
}

bool collect_file(struct uploads *uploads, const char *source, const char *path,
                  struct error *error) {
    const int descriptor =
        strcmp(source, "-") == 0 ? dup(STDIN_FILENO) : open(source, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail(error, "%s: %s", source, strerror(errno));
    const size_t first = uploads->count;
    const bool ok = add_opened(uploads, descriptor, path, error);
    close(descriptor);
    if (!ok)
        error_locate(error, source, 0);
    else
        uploads->items[first].source = duplicate_string(source);
    return ok;
}
