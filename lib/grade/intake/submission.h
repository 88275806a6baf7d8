/* One student's files under their original names, with the player identified. */
#pragma once

#include "grade/intake/download/uploads.h"
#include "grade/intake/outline.h"
#include "grade/status.h"
#include "players/lua/script.h"

enum { SUBMISSION_FILES_MAX = 1000, SUBMISSION_BYTES_MAX = 32 << 20 };

#define SUBMISSION_ABSENT "nothing was handed in"

/* An upload that is assigned to a student. handins_add turns a NULL string into "". */
struct handin {
    char *owner; /* a key that is unique to the student */
    char *name, *id;
    char *file; /* the path that the student gave it; may be "" */
    size_t upload;
    bool alone; /* a whole submission, and so the player whatever its name */

    const char *site; /* these are set if a course site named it */
    char *entry;      /* the name of the download's file or folder that holds it */
    size_t written;   /* how many bytes of that name the site wrote */
    char *time;       /* "2026-03-01 23:10:05", then any zone as the site gave it */
    bool late;
    bool numbered;    /* the site appends -1, -2 and so on to a repeated name */
    uint64_t attempt; /* only the latest counts */
    uint64_t order;   /* of two files with one name, the later counts */
};

struct handins {
    struct handin *items;
    size_t count, capacity;
};

void handins_add(struct handins *handins, struct handin handin); /* copies its strings */
void handins_free(struct handins *handins);

enum requirement { REQUIRED_NEVER, REQUIRED_POSSIBLY, REQUIRED_BY_NAME };

struct submitted_file {
    char *name;
    const struct handin *handin;
    struct text bytes;
    struct outline outline;    /* zeroed unless it is one of several Lua files */
    enum requirement required; /* by another of the files */
    bool is_secret;            /* it is one of the rubric's scripts */
};

struct submission {
    struct submitted_file *files; /* the files in the player's folder, with the player first */
    size_t count;
    enum grade_status status; /* anything but GRADE_OK means that there is nothing to run */
    bool has_player;          /* an external program may run without one */
    struct error cause;
};

/* Marks as wanted the uploads that submission_open will read: none, if they are past the limits.
 * Returns the attempt that counts. */
uint64_t submission_plan(struct uploads *uploads, const struct handin *handins, size_t count);

/* `player_pattern` is a shell pattern for the player's file name, or NULL. The keys of
 * `functions` are the functions that are graded. */
void submission_open(struct submission *submission, const struct uploads *uploads,
                     const struct handin *handins, size_t count, const char *player_pattern,
                     const json_t *functions);
void submission_free(struct submission *submission);

/* The name that a handin's path gets in a submission. The caller frees it. */
char *submission_file_name(const char *path);

/* A guess from keywords, because a file that may be a student's never runs outside the sandbox. */
bool looks_like_rubric(const char *source);

void submission_make_script(const struct submission *submission, struct script *script);
