#include "grade/intake/uploads.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/rng.h"
#include "grade/intake/paths.h"

struct upload *uploads_add(struct uploads *uploads, const char *path, enum upload_state state,
                           const char *problem) {
    uploads->items =
        reserve(uploads->items, &uploads->capacity, uploads->count + 1, sizeof *uploads->items);
    struct upload *upload = &uploads->items[uploads->count++];
    *upload = (struct upload){.path = duplicate_string(path), .state = state};
    upload->problem = problem ? duplicate_string(problem) : NULL;
    return upload;
}

void uploads_store(struct uploads *uploads, const char *path, const struct text *bytes) {
    if (bytes->length > UPLOAD_BYTES_MAX) {
        uploads_add(uploads, path, UPLOAD_REJECTED, "the file is larger than the limit of 16 MB");
        return;
    }
    if (!uploads->spool)
        uploads->spool = tmpfile();
    if (!uploads->spool || pwrite(fileno(uploads->spool), text_string(bytes), bytes->length,
                                  uploads->spooled) != (ssize_t)bytes->length) {
        uploads_add(uploads, path, UPLOAD_UNREADABLE, "there is no room for a temporary copy");
        return;
    }
    struct upload *upload = uploads_add(uploads, path, UPLOAD_STORED, NULL);
    upload->offset = uploads->spooled;
    upload->length = bytes->length;
    upload->hash = hash_bytes(0, text_string(bytes), bytes->length);
    uploads->spooled += bytes->length;
}

bool uploads_should_store(const struct uploads *uploads, const char *path) {
    const bool is_site_metadata = strcmp(path_base(path), "submission_metadata.yml") == 0 ||
                                  (strstr(path_base(path), "_attempt_") && ends_with(path, ".txt"));
    return uploads->any_language || path_lua_suffix(path) || is_site_metadata;
}

bool uploads_read(const struct uploads *uploads, const struct upload *upload, struct text *out,
                  struct error *error) {
    char *buffer = text_extend(out, upload->length);
    return pread(fileno(uploads->spool), buffer, upload->length, upload->offset) ==
               (ssize_t)upload->length ||
           fail(error, "%s: cannot read the temporary copy", upload->path);
}

const char *uploads_origin(const struct uploads *uploads, size_t index) {
    return uploads->items[index].source ? uploads->items[index].source : uploads->items[index].path;
}

void uploads_truncate(struct uploads *uploads, size_t count) {
    while (uploads->count > count) {
        struct upload *upload = &uploads->items[--uploads->count];
        free(upload->path);
        free(upload->problem);
        free(upload->source);
    }
}

void uploads_free(struct uploads *uploads) {
    uploads_truncate(uploads, 0);
    free(uploads->items);
    if (uploads->spool)
        fclose(uploads->spool);
}
