/* The course of scripts/assignments/, read from the source archive that is installed with the
 * tools. See gamebox-assignment(7). */
#pragma once

#include "base/text.h"

struct file_list {
    struct listed_file {
        char *name; /* a relative path */
        struct text contents;
        bool is_executable;
    } * items;
    size_t count, capacity;
};

/* The result is valid until the next file is added. */
struct listed_file *file_list_add(struct file_list *files, const char *name);
struct listed_file *file_list_find(const struct file_list *files,
                                   const char *pattern); /* or NULL */
void file_list_free(struct file_list *files);

/* Gamebox's own source, as a tar.gz. Empty if it is not installed. */
struct text course_read_source(void);

/* Adds the files of the assignment with that name, if the source has one. The name of every
 * assignment is appended to `names`, each after a space. */
void course_read_assignment(const struct text *source, const char *name, struct file_list *files,
                            struct text *names);
