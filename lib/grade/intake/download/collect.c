/* Lists the files and folders that are named on the command line. */
#include "grade/intake/download/uploads.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/guard.h"
#include "base/memory.h"
#include "grade/intake/paths.h"

enum { FOLDER_DEPTH_MAX = 32 };

static struct upload *add_from_disk(struct uploads *uploads, const char *source, const char *path,
                                    const struct stat *status) {
    struct upload *upload =
        uploads_add(uploads, path, S_ISDIR(status->st_mode) ? UPLOAD_FOLDER : UPLOAD_LISTED);
    upload->source = duplicate_string(source);
    upload->length = S_ISREG(status->st_mode) ? status->st_size : 0;
    upload->is_secret = path_set_has(uploads->secret, status);
    return upload;
}

static const char *reason_to_skip(const struct uploads *uploads, const char *name,
                                  const struct stat *status, int depth) {
    if (path_is_junk(name))
        return SKIPPED_JUNK;
    if (path_set_has(uploads->excluded, status))
        return SKIPPED_OWN;
    if (S_ISDIR(status->st_mode))
        return depth < FOLDER_DEPTH_MAX ? NULL : "folders are nested too deep";
    return S_ISREG(status->st_mode) ? NULL : SKIPPED_LINK;
}

static bool walk(struct uploads *uploads, const char *folder, const char *prefix, int depth,
                 bool follow_links);

static void add_entry(struct uploads *uploads, const char *source, struct text *path, int depth,
                      bool follow_links) {
    const size_t index = uploads->count;
    struct stat status = {0};
    const int failure = (follow_links ? stat : lstat)(source, &status) != 0 ? errno : 0;
    text_add(path, S_ISDIR(status.st_mode) ? "/" : "");
    struct upload *upload = add_from_disk(uploads, source, path->bytes, &status);
    const char *reason = reason_to_skip(uploads, path_base(source), &status, depth);
    struct error ignored; /* no output has been claimed yet */
    if (path_lua_suffix(source) || path_archive_suffix(source))
        guard_input(source, &ignored);
    if (failure && !path_is_junk(path_base(source)))
        upload_set_problem(upload, UPLOAD_UNREADABLE, strerror(failure));
    else if (reason)
        upload_set_problem(upload, UPLOAD_SKIPPED, reason);
    else if (S_ISDIR(status.st_mode) && !walk(uploads, source, path->bytes, depth + 1, false))
        upload_set_problem(&uploads->items[index], UPLOAD_UNREADABLE, strerror(errno));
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
        if (path.length > strlen(prefix)) /* not "." or ".." */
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

void collect_named_folder(struct uploads *uploads, const char *folder, const char *name) {
    struct text path = {0};
    char *real = realpath(folder, NULL); /* a trailing slash or dot is no part of its name */
    text_add(&path, name);
    add_entry(uploads, real ? real : folder, &path, 0, true);
    text_free(&path);
    free(real);
}

/* Reads one byte past the limit, so that an oversized file is detected. */
static bool read_stream(FILE *file, struct text *bytes) {
    char block[1 << 16];
    text_extend(bytes, 0);
    for (size_t got = 1; got && bytes->length <= UPLOAD_BYTES_MAX;) {
        got = fread(block, 1, sizeof block, file);
        text_add_bytes(bytes, block, got);
    }
    return !ferror(file);
}

/* A pipe can be read only once, and a file with no known suffix may be an archive: both are kept in
 * memory. */
bool collect_file(struct uploads *uploads, const char *source, const char *path,
                  struct error *error) {
    if (!guard_input(source, error))
        return false;
    FILE *file = strcmp(source, "-") == 0 ? stdin : fopen(source, "re");
    struct stat status;
    struct text piped = {0};
    bool ok = file && fstat(fileno(file), &status) == 0;
    if (ok && (!S_ISREG(status.st_mode) || !(path_lua_suffix(path) || path_archive_suffix(path))))
        ok = read_stream(file, &piped);
    if (ok) {
        struct upload *upload = add_from_disk(uploads, source, path, &status);
        upload->is_operand = true;
        upload->piped = piped;
        upload->length = piped.bytes ? piped.length : upload->length;
        if (path_set_has(uploads->excluded, &status))
            upload_set_problem(upload, UPLOAD_SKIPPED, SKIPPED_OWN);
    } else {
        error_set(error, "%s: %s", source, strerror(errno));
        text_free(&piped);
    }
    if (file && file != stdin)
        fclose(file);
    return ok;
}
