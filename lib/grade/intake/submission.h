/* One student's files under their original names, with the player identified. */
#pragma once

#include "grade/intake/lms.h"
#include "grade/status.h"
#include "players/lua/script.h"

enum { SUBMISSION_FILES_MAX = 1000, SUBMISSION_BYTES_MAX = 32 << 20 };

struct submitted_file {
    char *name;
    const struct handin *handin;
    struct text bytes;
    bool required; /* by another of the files */
};

struct submission {
    struct submitted_file *files; /* the files in the player's folder, with the player first */
    size_t count;
    enum grade_status status; /* anything but GRADE_OK means that there is nothing to run */
    bool has_player;          /* an external program may run without one */
    struct error cause;
};

/* `player_pattern` is a shell pattern for the player's file name, or NULL. */
void submission_open(struct submission *submission, const struct uploads *uploads,
                     const struct handin *handins, size_t count, const char *player_pattern);
void submission_free(struct submission *submission);

/* A guess from keywords, because a file that may be a student's never runs outside the sandbox. */
bool looks_like_rubric(const char *source);

void submission_make_script(const struct submission *submission, struct script *script);
