/* Every file that was handed in, from folders and archives alike, as one list of paths. The bytes
 * wait in a nameless temporary file: memory does not grow with them, and no archive is
 * unpacked to be read. An archive is listed as if it were a folder. */
#pragma once

#include "base/text.h"

enum { UPLOAD_BYTES_MAX = 16 << 20, UPLOAD_FOLDER_DEPTH_MAX = 32, TEACHERS_PATHS_MAX = 4 };

enum upload_state {
    UPLOAD_KEPT,
    UPLOAD_IGNORED, /* a folder, or a kind of file that plays no part: only its name is known */
    UPLOAD_REFUSED, /* the student's fault: it is damaged or past a limit */
    UPLOAD_LOST,    /* the machine's fault: it could not be read */
};

struct upload {
    char *path; /* relative, with no "." or ".." in it; a folder's ends in a slash */
    enum upload_state state;
    char *problem; /* why it is refused or lost */
    char *source;  /* where it lies, if it was named on the command line */
    uint64_t offset, length, hash;
};

/* Start one as {0}. */
struct uploads {
    struct upload *items;
    size_t count, capacity;
    FILE *spool;
    uint64_t spooled;
    bool any_language; /* keep every file, not just Lua and the sites' own notes */
    const char *teachers[TEACHERS_PATHS_MAX]; /* to pass over; each may be NULL */
};

bool uploads_pass_over(const struct uploads *uploads,
                       const char *source); /* is it the teacher's? */

/* Adds all that is in a folder. Only its own entries may be links, and only if `follow_links`:
 * a student's link could lead to the rubric. */
bool uploads_add_folder(struct uploads *uploads, const char *folder, bool follow_links,
                        struct error *error);

/* Adds a file or an archive that the user named, under `path`. "-" is stdin. */
bool uploads_add_named(struct uploads *uploads, const char *source, const char *path,
                       struct error *error);

/* Any thread may call this. */
bool uploads_read(const struct uploads *uploads, const struct upload *upload, struct text *out,
                  struct error *error);

void uploads_cut(struct uploads *uploads, size_t count); /* forgets the later ones */
void uploads_free(struct uploads *uploads);

/* For the readers of folders and archives. */
bool uploads_want(const struct uploads *uploads, const char *path);
void uploads_keep(struct uploads *uploads, const char *path, const struct text *bytes);
void uploads_note(struct uploads *uploads, const char *path, enum upload_state state,
                  const char *problem);
