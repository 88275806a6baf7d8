#include "players/lua/lines.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"

enum { FUNCTION_NAME_MAX = 40 };

struct protocol_line line_at(const char *bytes, size_t index) {
    struct protocol_line line;
    memcpy(&line, bytes + index * sizeof line, sizeof line);
    line.file[sizeof line.file - 1] = '\0';
    line.called_as[sizeof line.called_as - 1] = '\0';
    return line;
}

static const char *file_of(const struct script *script, const struct protocol_line *line) {
    return strcmp(line->file, MAIN_FILE_ALIAS) == 0 ? script->files[0].name : line->file;
}

void line_add_place(const struct script *script, const struct protocol_line *line, int32_t number,
                    struct text *out) {
    text_printf(out, "%s:%" PRId32, file_of(script, line), number);
}

void line_add_source(const struct script *script, const struct protocol_line *line,
                     struct text *out) {
    struct text source = {0};
    script_add_line(script, file_of(script, line), (uint64_t)line->number, &source);
    text_add(out, skip_space(text_string(&source)));
    text_free(&source);
}

static bool is_name_character(char character) {
    return isalnum((unsigned char)character) || (character && strchr("_.:", character));
}

/* The next keyword `function` from `at`, in a line that begins at `start`; NULL if none. */
static const char *find_keyword(const char *start, const char *at) {
    for (; (at = strstr(at, "function")); at++)
        if ((at == start || !is_name_character(at[-1])) &&
            !is_name_character(at[strlen("function")]))
            return at;
    return NULL;
}

/* Appends the NAME of "function NAME(" or "NAME = function(", if the line defines one function. */
static void add_defined_name(const char *source, struct text *out) {
    const char *keyword = find_keyword(source, source);
    const char *second = keyword ? find_keyword(source, keyword + 1) : NULL;
    const char *comment = strstr(source, "--");
    if (!keyword || (second && (!comment || second < comment)))
        return;
    const char *start = skip_space(keyword + strlen("function")), *end = start;
    while (is_name_character(*end))
        end++;
    if (start == end) {
        for (end = keyword; end > source && strchr(" \t=", end[-1]);)
            end--;
        const bool is_assigned = memchr(end, '=', keyword - end);
        for (start = end; is_assigned && start > source && is_name_character(start[-1]);)
            start--;
    }
    text_add_bytes(out, start, MIN(end - start, FUNCTION_NAME_MAX));
}

/* Lua knows only what the caller called a function, and after a tail call not even that, so the
 * name in the definition comes first. */
void line_add_function(const struct script *script, const struct protocol_line *line,
                       struct text *out) {
    const size_t before = out->length;
    struct text source = {0};
    if (line->function_line == 0)
        text_add(out, "(top level)");
    else if (script_add_line(script, file_of(script, line), (uint64_t)line->function_line, &source))
        add_defined_name(text_string(&source), out);
    if (out->length == before)
        text_add(out, *line->called_as ? line->called_as : "(unnamed)");
    text_free(&source);
}

void lines_add_traceback(const struct script *script, const struct protocol_message *message,
                         struct text *out) {
    const size_t count = MIN(message->length / sizeof(struct protocol_line), TRACEBACK_LINES_MAX);
    for (size_t i = 0; i < count; i++) {
        const struct protocol_line line = line_at(message->bytes, i);
        if (count == 1 && line.function_line == 0) /* the cause has said it all */
            return;
        text_add(out, i ? "\n  called from " : "\n  at ");
        line_add_place(script, &line, line.number, out);
        text_add(out, ", in ");
        line_add_function(script, &line, out);
    }
}
