/* Output files that are replaced whole or not at all. */
#pragma once

#include <stddef.h>
#include <stdio.h>

#include "base/error.h"

struct output {
    FILE *stream;
    char *path;      /* with links followed */
    char *temporary; /* NULL when the path is a device or a pipe, which is written directly */
};

bool output_open(struct output *output, const char *path, struct error *error);

/* Each of these ends the output. If commit fails, the old file is as it was. */
bool output_commit(struct output *output, struct error *error);
void output_discard(struct output *output);

bool write_file(const char *path, const void *bytes, size_t length, struct error *error);

/* Makes the folder, and those above it, where they are missing. */
bool make_folders(const char *path, struct error *error);
