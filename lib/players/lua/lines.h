/* Describes the lines of a script that its guest reports, in tracebacks and profiles. */
#pragma once

#include "players/lua/script.h"
#include "players/protocol.h"

/* Copies a line out of an untrusted array of them. */
struct protocol_line line_at(const char *bytes, size_t index);

/* Appends "FILE:NUMBER", for any line number in the same file. */
void line_add_place(const struct script *script, const struct protocol_line *line, int32_t number,
                    struct text *out);

/* Appends the line's source, without its indentation. */
void line_add_source(const struct script *script, const struct protocol_line *line,
                     struct text *out);

/* Appends the name of the function that holds the line. */
void line_add_function(const struct script *script, const struct protocol_line *line,
                       struct text *out);

/* Appends a MESSAGE_TRACEBACK, with a newline before each of its lines. */
void lines_add_traceback(const struct script *script, const struct protocol_message *message,
                         struct text *out);
