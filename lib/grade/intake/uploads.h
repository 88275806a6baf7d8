/* Every submitted file, from folders and archives alike, as one list of paths. An archive is listed
 * like a folder. File contents are stored in one unnamed temporary file, so memory use does not
 * grow with them and no archive is extracted. */
#pragma once

#include "base/text.h"

enum { UPLOAD_BYTES_MAX = 16 << 20, UPLOAD_EXCLUDED_MAX = 4 };

enum upload_state {
    UPLOAD_STORED,
    UPLOAD_IGNORED,    /* a folder, or an irrelevant type of file: only its name is known */
    UPLOAD_REJECTED,   /* damaged or over a limit, which is the student's fault */
    UPLOAD_UNREADABLE, /* the machine's fault */
};

struct upload {
    char *path; /* relative and sanitized; a folder's path ends in a slash */
    enum upload_state state;
    char *problem; /* why it is rejected or unreadable */
    char *source;  /* its path on disk, if it was named on the command line */
    uint64_t offset, length, hash;
};

struct uploads {
    bool any_language; /* store every file, not only Lua and the sites' metadata */
    const char *excluded[UPLOAD_EXCLUDED_MAX]; /* the teacher's own files; each may be NULL */

    struct upload *items;
    size_t count, capacity;
    FILE *spool;
    uint64_t spooled; /* bytes */
};

/* Lists a path without any contents. `problem` may be NULL. */
struct upload *uploads_add(struct uploads *uploads, const char *path, enum upload_state state,
                           const char *problem);

bool uploads_should_store(const struct uploads *uploads, const char *path);
void uploads_store(struct uploads *uploads, const char *path, const struct text *bytes);

/* Adds a stored upload's contents to `out`. Thread-safe. */
bool uploads_read(const struct uploads *uploads, const struct upload *upload, struct text *out,
                  struct error *error);

const char *uploads_origin(const struct uploads *uploads, size_t index); /* source, else path */
void uploads_truncate(struct uploads *uploads, size_t count);
void uploads_free(struct uploads *uploads);

bool collect_is_excluded(const struct uploads *uploads, const char *source);

/* Adds a folder recursively. Symbolic links are followed only at its top level, and only if
 * `follow_links`: a student's link could point to the rubric. */
bool collect_folder(struct uploads *uploads, const char *folder, bool follow_links,
                    struct error *error);

/* Adds a file or a class's archive under the name `path`. A `source` of "-" is stdin. */
bool collect_file(struct uploads *uploads, const char *source, const char *path,
                  struct error *error);

bool archive_detect(const struct text *bytes); /* by their first bytes */

/* Adds a class's archive from `bytes`, or if that is NULL from the descriptor. All or nothing. */
bool archive_add_class(struct uploads *uploads, int descriptor, const struct text *bytes,
                       const char *path, struct error *error);

/* Adds one student's archive. If it is damaged or too large, only that student is affected. */
void archive_add_student(struct uploads *uploads, int descriptor, const char *path);
