/* A student's Lua program, held in memory: its main file, the files that it may require, and its
 * options. Nothing here runs Lua. */
#pragma once

#include "base/text.h"

enum { SCRIPT_FILE_MAX = 4 << 20 }; /* bytes */

struct script_file {
    char *name;         /* as shown in errors; "util.lua" or "ai/search.lua" for `require` */
    struct text source; /* UTF-8 with plain newlines, however the file was saved */
    char *read_error;   /* if not NULL, why the file is not Lua source; reported when loaded */
};

/* A zeroed script has no files. Once built, a script may be shared between threads. */
struct script {
    struct script_file *files; /* the first is the main file, whose name never affects a run */
    size_t count, capacity;
    char *folder;   /* if not NULL, `require` looks here for modules that are not in `files` */
    char *options;  /* "key=value,..."; may be NULL */
    char *withheld; /* "moves,...": methods that the script may not call; may be NULL */
};

/* Accepts any bytes: a file that cannot be Lua becomes the student's error when it is loaded. */
void script_add_file(struct script *script, const char *name, const void *bytes, size_t length);

bool script_set_options(struct script *script, const char *options, struct error *error);

/* Reads FILE.lua[:key=value,...]. The script may require the files in the same folder. */
bool script_read(struct script *script, const char *path, struct error *error);

/* Whether a PLAYER is written as FILE.lua[:key=value,...]. FILE.lua.txt is accepted too. */
bool script_is_named(const char *player);

void script_copy(struct script *to, const struct script *from);
void script_free(struct script *script);

/* Appends the name and the source of the file that `require(module)` loads. */
bool script_find_module(const struct script *script, const char *module, struct text *name,
                        struct text *source, struct error *error);

/* Appends a line of the main file or of a module's file. False if there is none. */
bool script_add_line(const struct script *script, const char *file, uint64_t number,
                     struct text *out);

/* Appends the line of source that an error's "FILE:LINE: " prefix names. False if there is none. */
bool script_add_error_line(const struct script *script, const char *cause, struct text *out);
