/* A student's Lua program, held in memory: its main file, the files that it may require, and its
 * options. Nothing here runs it. */
#pragma once

#include "base/text.h"

enum { SCRIPT_FILE_MAX = 4 << 20 }; /* bytes */

struct script_file {
    char *name;         /* as errors give it; "util.lua" or "ai/search.lua" for `require` */
    struct text source; /* UTF-8 with plain newlines, whatever it was saved as */
    char *trouble;      /* if not NULL, why it is not text: the script's error if it is loaded */
};

/* Start one as {0}. Once built, any number of threads may use it. */
struct script {
    struct script_file *files; /* the first is the main file, whose name never affects a run */
    size_t count, capacity;
    char *folder;  /* if not NULL, `require` looks here for what is not among the files */
    char *options; /* "key=value,..."; may be NULL */
};

/* Takes any bytes: a file that cannot be Lua is the student's error when it is run. */
void script_add_file(struct script *script, const char *name, const void *bytes, size_t length);

bool script_set_options(struct script *script, const char *options, struct error *error);

/* From FILE.lua[:key=value,...], with the files beside it open to `require`. */
bool script_read(struct script *script, const char *path, struct error *error);

/* Whether a PLAYER is written as FILE.lua[:key=value,...]; FILE.lua.txt will do. */
bool script_is_named(const char *player);

void script_copy(struct script *to, const struct script *from);
void script_free(struct script *script);

/* Adds the source that `require(module)` loads, and sets the name of its file. */
bool script_find_module(const struct script *script, const char *module, struct text *name,
                        struct text *source, struct error *error);

/* A script's faults begin "FILE:LINE: ". Adds that line of source; false if none is named. */
bool script_add_blamed_line(const struct script *script, const char *cause, struct text *out);
