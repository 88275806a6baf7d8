/* Every submitted file, from folders and archives alike, as one list of paths. Files are first
 * listed with their sizes; only those that are within their student's limits are then copied, into
 * one unnamed temporary file. So memory use does not grow with them, and nothing is extracted. */
#pragma once

#include <jansson.h>

#include "base/text.h"

enum { UPLOAD_BYTES_MAX = 16 << 20, ARCHIVE_BYTES_MAX = 256 << 20, ARCHIVE_DEPTH_MAX = 8 };

#define SKIPPED_JUNK "a hidden, backup or system file"
#define SKIPPED_LINK "a link or a special file"
#define SKIPPED_OWN "the run's own rubric, roster or output"

enum upload_state {
    UPLOAD_LISTED,     /* a file whose contents have not been copied */
    UPLOAD_WANTED,     /* uploads_copy will make it stored */
    UPLOAD_STORED,     /* uploads_read gives its contents */
    UPLOAD_FOLDER,     /* its path ends in a slash */
    UPLOAD_OPENED,     /* an archive whose entries have been listed */
    UPLOAD_SKIPPED,    /* by a documented rule */
    UPLOAD_REJECTED,   /* damaged or over a limit, which is the student's fault */
    UPLOAD_UNREADABLE, /* the fault of the machine or the download */
};

struct upload {
    char *path; /* relative and sanitized; it includes the archives that it is in */
    enum upload_state state;
    char *problem;   /* why it is skipped, rejected or unreadable */
    bool is_operand; /* it was named on the command line, or is required by a file that was */
    bool is_secret;  /* it is one of the rubric's scripts */
    bool has_owner;
    uint64_t length, offset, hash; /* the last two once it is stored */

    /* Where its contents are: on disk, in memory, or in an archive. */
    char *source;
    struct text piped;
    int depth;                /* how many archives it is in */
    size_t archive, position; /* the innermost of them, and which entry it is there */

    /* For an opened archive. */
    size_t first, end; /* the uploads that are its entries */
    bool is_download;  /* it may hold a whole class */
};

/* An open archive. Reading its entries in order takes one pass. */
struct archive_cursor {
    struct archive *archive;
    size_t upload, position;
    struct text bytes; /* the archive itself, unless it is on disk */
};

struct uploads {
    bool any_language;         /* every file may be code, not only Lua */
    json_t *excluded, *secret; /* path sets: the run's own files, and the rubric's scripts */

    struct upload *items;
    size_t count, capacity;
    struct archive_cursor cursors[ARCHIVE_DEPTH_MAX]; /* one for each depth */
    FILE *spool;
    uint64_t spooled; /* bytes */
};

struct upload *uploads_add(struct uploads *uploads, const char *path, enum upload_state state);
void upload_set_problem(struct upload *upload, enum upload_state state, const char *problem);
const char *upload_origin(const struct upload *upload); /* the path that the teacher knows it by */
bool upload_is_file(const struct upload *upload); /* not a folder or opened archive, nor skipped */
bool upload_is_archive(const struct upload *upload);

/* Reads a file's contents into the empty `out`, from wherever they were listed. */
bool uploads_extract(struct uploads *uploads, size_t index, size_t limit, struct text *out,
                     struct error *error);

/* Adds a listed file's text to `out`, decoded as every text file is. */
bool uploads_extract_text(struct uploads *uploads, size_t index, size_t limit, struct text *out,
                          struct error *error);

void uploads_copy(struct uploads *uploads);

/* Adds a stored upload's contents to `out`. Thread-safe. */
bool uploads_read(const struct uploads *uploads, const struct upload *upload, struct text *out,
                  struct error *error);

void uploads_truncate(struct uploads *uploads, size_t count);
void uploads_free(struct uploads *uploads);

/* In collect.c. */

/* Lists a folder recursively. Symbolic links are followed only at its top level, and only if
 * `follow_links`: a student's link could point to the rubric. */
bool collect_folder(struct uploads *uploads, const char *folder, bool follow_links,
                    struct error *error);

/* Lists a folder as the entry `name`, following no link in it. */
void collect_named_folder(struct uploads *uploads, const char *folder, const char *name);

/* Lists one file under the name `path`. A `source` of "-" is stdin. */
bool collect_file(struct uploads *uploads, const char *source, const char *path,
                  struct error *error);

/* In archive.c. */

bool archive_detect(const struct text *bytes); /* by their first bytes */

/* Lists the entries of an archive that may hold a whole class. All or nothing. */
bool archive_open_download(struct uploads *uploads, size_t index, struct error *error);

/* Lists a student's archive and those inside it. One that is damaged or too large is rejected. */
void archive_open_student(struct uploads *uploads, size_t index);

bool archive_extract(struct uploads *uploads, size_t index, struct text *out, struct error *error);
void archive_close_all(struct uploads *uploads);

/* Records a failure to extract the upload, as the fault of whoever made its archive. */
void archive_blame(struct uploads *uploads, size_t index, const struct error *error);
