#include "grade/intake/download/uploads.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/reader.h"
#include "base/rng.h"
#include "base/temporary.h"
#include "grade/intake/paths.h"

struct upload *uploads_add(struct uploads *uploads, const char *path, enum upload_state state) {
    uploads->items =
        reserve(uploads->items, &uploads->capacity, uploads->count + 1, sizeof *uploads->items);
    struct upload *upload = &uploads->items[uploads->count++];
    *upload = (struct upload){.path = duplicate_string(path), .state = state};
    return upload;
}

void upload_set_problem(struct upload *upload, enum upload_state state, const char *problem) {
    free(upload->problem);
    upload->problem = duplicate_string(problem);
    upload->state = state;
}

const char *upload_origin(const struct upload *upload) {
    return upload->is_operand ? upload->source : upload->path;
}

bool upload_is_file(const struct upload *upload) {
    return upload->state != UPLOAD_FOLDER && upload->state != UPLOAD_OPENED &&
           upload->state != UPLOAD_SKIPPED;
}

bool upload_is_archive(const struct upload *upload) {
    return upload->state == UPLOAD_OPENED ||
           (upload->state == UPLOAD_LISTED && path_archive_suffix(upload->path));
}

static bool read_from_disk(const struct upload *upload, struct text *out, struct error *error) {
    FILE *file = fopen(upload->source, "re");
    if (!file)
        return fail(error, "%s", strerror(errno));
    text_truncate(out, fread(text_extend(out, upload->length), 1, upload->length, file));
    bool ok = out->length == upload->length && fgetc(file) == EOF;
    if (!ok || ferror(file))
        ok = fail(error, "%s", ferror(file) ? strerror(errno) : "it changed while being read");
    fclose(file);
    return ok;
}

bool uploads_extract(struct uploads *uploads, size_t index, size_t limit, struct text *out,
                     struct error *error) {
    const struct upload *upload = &uploads->items[index];
    if (upload->length > limit)
        return fail(error, "the file is larger than the limit of %zu MB", limit >> 20);
    if (upload->depth)
        return archive_extract(uploads, index, out, error);
    if (!upload->piped.bytes)
        return read_from_disk(upload, out, error);
    text_add_bytes(out, upload->piped.bytes, upload->piped.length);
    return true;
}

bool uploads_extract_text(struct uploads *uploads, size_t index, size_t limit, struct text *out,
                          struct error *error) {
    const char *path = uploads->items[index].path;
    struct text bytes = {0};
    bool ok = uploads_extract(uploads, index, limit, &bytes, error);
    if (ok) {
        struct reader *reader = reader_from_bytes(path, text_string(&bytes), bytes.length);
        reader_limit_lines(reader, limit);
        ok = reader_rest(reader, 2 * limit, out, error);
        reader_close(reader);
    } else {
        error_locate(error, path, 0);
    }
    text_free(&bytes);
    return ok;
}

static bool store(struct uploads *uploads, struct upload *upload, const struct text *bytes,
                  struct error *error) {
    if (!uploads->spool && !(uploads->spool = temporary_file(error)))
        return false;
    if (pwrite(fileno(uploads->spool), text_string(bytes), bytes->length, uploads->spooled) !=
        (ssize_t)bytes->length)
        return fail(error, "there is no room for a temporary copy; TMPDIR names another folder");
    upload->state = UPLOAD_STORED;
    upload->offset = uploads->spooled;
    upload->hash = hash_bytes(0, text_string(bytes), bytes->length);
    uploads->spooled += bytes->length;
    return true;
}

/* Depth first, so that each archive is read once. */
static void copy_tree(struct uploads *uploads, size_t index) {
    struct upload *upload = &uploads->items[index];
    for (size_t i = upload->first; i < upload->end; i++)
        copy_tree(uploads, i);
    if (upload->state != UPLOAD_WANTED)
        return;
    struct text bytes = {0};
    struct error error;
    if (!uploads_extract(uploads, index, UPLOAD_BYTES_MAX, &bytes, &error))
        archive_blame(uploads, index, &error);
    else if (!store(uploads, upload, &bytes, &error))
        upload_set_problem(upload, UPLOAD_UNREADABLE, error.cause);
    text_free(&bytes);
}

void uploads_copy(struct uploads *uploads) {
    for (size_t i = 0; i < uploads->count; i++)
        if (!uploads->items[i].depth)
            copy_tree(uploads, i);
    archive_close_all(uploads);
}

bool uploads_read(const struct uploads *uploads, const struct upload *upload, struct text *out,
                  struct error *error) {
    char *buffer = text_extend(out, upload->length);
    return pread(fileno(uploads->spool), buffer, upload->length, upload->offset) ==
               (ssize_t)upload->length ||
           fail(error, "%s: cannot read the temporary copy", upload->path);
}

void uploads_truncate(struct uploads *uploads, size_t count) {
    while (uploads->count > count) {
        struct upload *upload = &uploads->items[--uploads->count];
        free(upload->path);
        free(upload->problem);
        free(upload->source);
        text_free(&upload->piped);
    }
}

void uploads_free(struct uploads *uploads) {
    archive_close_all(uploads);
    uploads_truncate(uploads, 0);
    free(uploads->items);
    json_decref(uploads->excluded);
    json_decref(uploads->secret);
    if (uploads->spool)
        fclose(uploads->spool);
}
