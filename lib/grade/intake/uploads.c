#include "grade/intake/uploads.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/rng.h"
#include "grade/intake/archive.h"
#include "grade/intake/paths.h"

static struct upload *add_upload(struct uploads *uploads, const char *path) {
    uploads->items =
        reserve(uploads->items, &uploads->capacity, uploads->count + 1, sizeof *uploads->items);
    struct upload *upload = &uploads->items[uploads->count++];
    *upload = (struct upload){duplicate_string(path)};
    return upload;
}

void uploads_note(struct uploads *uploads, const char *path, enum upload_state state,
                  const char *problem) {
    struct upload *upload = add_upload(uploads, path);
    upload->state = state;
    upload->problem = problem ? duplicate_string(problem) : NULL;
}

void uploads_keep(struct uploads *uploads, const char *path, const struct text *bytes) {
    if (bytes->length > UPLOAD_BYTES_MAX) {
        uploads_note(uploads, path, UPLOAD_REFUSED, "the file is larger than the limit of 16 MB");
        return;
    }
    if (!uploads->spool)
        uploads->spool = tmpfile();
    if (!uploads->spool || pwrite(fileno(uploads->spool), text_string(bytes), bytes->length,
                                  uploads->spooled) != (ssize_t)bytes->length) {
        uploads_note(uploads, path, UPLOAD_LOST, "there is no room for a temporary copy");
        return;
    }
    struct upload *upload = add_upload(uploads, path);
    upload->offset = uploads->spooled;
    upload->length = bytes->length;
    upload->hash = hash_bytes(0, text_string(bytes), bytes->length);
    uploads->spooled += bytes->length;
}

bool uploads_want(const struct uploads *uploads, const char *path) {
    const bool is_sites_note = strcmp(path_base(path), "submission_metadata.yml") == 0 ||
                               (strstr(path_base(path), "_attempt_") && ends_with(path, ".txt"));
    return uploads->any_language || path_lua_ending(path) || is_sites_note;
}

bool uploads_read(const struct uploads *uploads, const struct upload *upload, struct text *out,
                  struct error *error) {
    char *room = text_extend(out, upload->length);
    return pread(fileno(uploads->spool), room, upload->length, upload->offset) ==
               (ssize_t)upload->length ||
           fail(error, "%s: cannot read the temporary copy", upload->path);
}

/* Reads a little past the limit, so that uploads_keep can tell. */
static bool read_bytes(int descriptor, struct text *bytes) {
    char block[1 << 16];
    ssize_t got = 0;
    while (bytes->length <= UPLOAD_BYTES_MAX && (got = read(descriptor, block, sizeof block)) > 0)
        text_add_bytes(bytes, block, got);
    return got >= 0;
}

static void add_file(struct uploads *uploads, const char *source, const char *path) {
    if (!path_archive_ending(path) && !uploads_want(uploads, path)) {
        uploads_note(uploads, path, UPLOAD_IGNORED, NULL);
        return;
    }
    const int descriptor = open(source, O_RDONLY | O_CLOEXEC);
    struct text bytes = {0};
    if (descriptor >= 0 && path_archive_ending(path))
        archive_add_students(uploads, descriptor, path);
    else if (descriptor >= 0 && read_bytes(descriptor, &bytes))
        uploads_keep(uploads, path, &bytes);
    else
        uploads_note(uploads, path, UPLOAD_LOST, strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    text_free(&bytes);
}

static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool walk(struct uploads *uploads, const char *folder, const char *prefix, int depth,
                 bool follow_links);

static bool is_teachers(const struct uploads *uploads, const struct stat *entry) {
    for (int i = 0; i < TEACHERS_PATHS_MAX; i++)
        if (uploads->teachers[i] && path_leads_to(uploads->teachers[i], entry))
            return true;
    return false;
}

bool uploads_pass_over(const struct uploads *uploads, const char *source) {
    struct stat status;
    return stat(source, &status) == 0 && is_teachers(uploads, &status);
}

static void add_entry(struct uploads *uploads, const char *source, struct text *path, int depth,
                      bool follow_links) {
    struct stat status;
    if ((follow_links ? stat : lstat)(source, &status) != 0) {
        uploads_note(uploads, path->bytes, UPLOAD_LOST, strerror(errno));
    } else if (depth == 0 && is_teachers(uploads, &status)) {
        return;
    } else if (S_ISREG(status.st_mode)) {
        add_file(uploads, source, path->bytes);
    } else {
        text_add(path, S_ISDIR(status.st_mode) ? "/" : "");
        uploads_note(uploads, path->bytes, UPLOAD_IGNORED, NULL);
        if (S_ISDIR(status.st_mode) && depth < UPLOAD_FOLDER_DEPTH_MAX &&
            !walk(uploads, source, path->bytes, depth + 1, false))
            uploads_note(uploads, path->bytes, UPLOAD_LOST, strerror(errno));
    }
}

static bool walk(struct uploads *uploads, const char *folder, const char *prefix, int depth,
                 bool follow_links) {
    struct dirent **entries;
    const int count = scandir(folder, &entries, NULL, by_name);
    if (count < 0)
        return false;
    for (int i = 0; i < count; i++) {
        struct text source = {0}, path = {0};
        text_printf(&source, "%s/%s", folder, entries[i]->d_name);
        text_add(&path, prefix);
        path_add_tidy(&path, entries[i]->d_name);
        if (path.length && !path_is_litter(entries[i]->d_name))
            add_entry(uploads, source.bytes, &path, depth, follow_links);
        text_free(&source);
        text_free(&path);
        free(entries[i]);
    }
    free(entries);
    return true;
}

bool uploads_add_folder(struct uploads *uploads, const char *folder, bool follow_links,
                        struct error *error) {
    return walk(uploads, folder, "", 0, follow_links) ||
           fail(error, "%s: %s", folder, strerror(errno));
}

/* A pipe can be read only once, so it is copied; then its first bytes tell if it is an archive. */
static bool add_opened(struct uploads *uploads, int descriptor, const char *path,
                       struct error *error) {
    if (path_archive_ending(path))
        return archive_add_class(uploads, descriptor, NULL, path, error);
    struct text bytes = {0};
    bool good = read_bytes(descriptor, &bytes) || fail(error, "%s", strerror(errno));
    if (good && !path_lua_ending(path) && archive_begins(&bytes))
        good = bytes.length <= UPLOAD_BYTES_MAX
                   ? archive_add_class(uploads, -1, &bytes, path, error)
                   : fail(error, "give an archive of over 16 MB a name that ends in .zip");
    else if (good)
        uploads_keep(uploads, path, &bytes);
    text_free(&bytes);
    return good;
}

bool uploads_add_named(struct uploads *uploads, const char *source, const char *path,
                       struct error *error) {
    const int descriptor =
        strcmp(source, "-") == 0 ? dup(STDIN_FILENO) : open(source, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail(error, "%s: %s", source, strerror(errno));
    const size_t first = uploads->count;
    const bool good = add_opened(uploads, descriptor, path, error);
    close(descriptor);
    if (!good)
        error_locate(error, source, 0);
    else
        uploads->items[first].source = duplicate_string(source);
    return good;
}

void uploads_cut(struct uploads *uploads, size_t count) {
    while (uploads->count > count) {
        struct upload *upload = &uploads->items[--uploads->count];
        free(upload->path);
        free(upload->problem);
        free(upload->source);
    }
}

void uploads_free(struct uploads *uploads) {
    uploads_cut(uploads, 0);
    free(uploads->items);
    if (uploads->spool)
        fclose(uploads->spool);
    *uploads = (struct uploads){0};
}
