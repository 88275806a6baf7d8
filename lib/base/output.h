/* Output files that are replaced atomically: written under a temporary name, then renamed.
 * They never replace an input or another output of the run: see base/guard.h. */
#pragma once

#include <stddef.h>
#include <stdio.h>

#include "base/error.h"

struct output {
    FILE *stream;
    char *path;      /* with symbolic links resolved */
    char *temporary; /* NULL when the path is a device or a pipe, which is written directly */
};

bool output_open(struct output *output, const char *path, struct error *error);

/* Both of these close the output. If the commit fails, the old file is unchanged. */
bool output_commit(struct output *output, struct error *error);
void output_discard(struct output *output);

/* Unlike output_open, this may write one file many times. */
bool write_file(const char *path, const void *bytes, size_t length, struct error *error);

/* Creates the folder and any missing parents, like mkdir -p. */
bool make_folders(const char *path, struct error *error);
