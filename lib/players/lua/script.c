#include "players/lua/script.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/decode.h"
#include "base/memory.h"
#include "base/parse.h"
#include "base/reader.h"

enum { MODULE_NAME_MAX = 200 };

/* The end of the long bracket, such as [==[...]==], that starts at `at`; NULL if none does. */
static const char *long_bracket_end(const char *at) {
    const size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[1 + level] != '[')
        return NULL;
    for (at += level + 2; *(at = strchrnul(at, ']')); at++)
        if (strspn(at + 1, "=") == level && at[1 + level] == ']')
            return at + level + 2;
    return at;
}

/* The start of the next string literal, or the end of the source. Sets *end past the literal. */
static const char *next_string(const char *at, const char **end) {
    while (*(at += strcspn(at, "\"'[-"))) {
        if (starts_with(at, "--")) {
            const char *comment_end = long_bracket_end(at + 2);
            at = comment_end ? comment_end : strchrnul(at, '\n');
        } else if (*at == '"' || *at == '\'') {
            const char *close = at + 1;
            while (*close && *close != *at)
                close += *close == '\\' && close[1] ? 2 : 1;
            *end = close + (*close != '\0');
            return at;
        } else if ((*end = long_bracket_end(at))) {
            return at;
        } else {
            at++;
        }
    }
    return *end = at;
}

/* Code that is pasted from a web page has no-break spaces, which Lua refuses, except in a string.
 */
static void clean_spaces(struct text *source) {
    char *out = source->bytes;
    for (const char *at = source->bytes, *end; *at; at = end) {
        const char *string = next_string(at, &end);
        char *code = duplicate(at, string - at);
        out = mempcpy(out, code, decode_spaces(code));
        memmove(out, string, end - string);
        out += end - string;
        free(code);
    }
    text_truncate(source, out - source->bytes);
}

/* Reads the source and closes the reader. The error names the file. */
static bool read_source(struct reader *reader, struct text *source, struct error *error) {
    const char *start, *refusal = NULL;
    if (reader_peek(reader, 5, &start) >= 5) {
        if (starts_with(start, "\033Lua"))
            refusal = "this is compiled Lua, which is never run: give the source";
        if (starts_with(start, "{\\rtf"))
            refusal = "this was saved as rich text (RTF): save it as plain text";
    }
    reader_keep_spaces(reader);
    const bool ok = refusal ? fail(error, "%s: %s", reader_name(reader), refusal)
                            : reader_rest(reader, SCRIPT_FILE_MAX, source, error);
    reader_close(reader);
    if (!ok)
        text_free(source);
    const char *first = text_string(source);
    if (*first == '#' || starts_with(first, "\uFEFF#")) /* blank a #! line, keeping line numbers */
        text_drop(source, strcspn(first, "\n"));
    if (source->length)
        clean_spaces(source);
    return ok;
}

static struct script_file *new_file(struct script *script, const char *name) {
    script->files =
        reserve(script->files, &script->capacity, script->count + 1, sizeof *script->files);
    script->files[script->count] = (struct script_file){.name = duplicate_string(name)};
    return &script->files[script->count++];
}

static void add_from_reader(struct script *script, struct reader *reader) {
    struct script_file *file = new_file(script, reader_name(reader));
    struct error error;
    if (!read_source(reader, &file->source, &error))
        file->read_error = duplicate_string(error.cause);
}

void script_add_file(struct script *script, const char *name, const void *bytes, size_t length) {
    add_from_reader(script, reader_from_bytes(name, bytes, length));
}

bool script_set_options(struct script *script, const char *options, struct error *error) {
    for (const char *pair = options; *pair;) {
        const size_t length = strcspn(pair, ","), key = strcspn(pair, "=");
        if (key == 0 || key >= length)
            return fail(error, "'%.*s' is not an option: write key=value, with commas between",
                        (int)MIN(length, 80), pair);
        pair += length + (pair[length] == ',');
    }
    free(script->options);
    script->options = duplicate_string(options);
    return true;
}

/* The end of the file name in FILE.lua[:key=value,...], or NULL if `player` is not like that. */
static const char *end_of_name(const char *player) {
    for (const char *at = player; (at = strcasestr(at, ".lua"));) {
        at += strlen(".lua");
        at += strncasecmp(at, ".txt", 4) == 0 ? 4 : 0;
        if (*at == ':' || *at == '\0')
            return at;
    }
    return NULL;
}

bool script_is_named(const char *player) {
    return end_of_name(player) != NULL;
}

bool script_read(struct script *script, const char *path, struct error *error) {
    const char *end = end_of_name(path);
    if (end && *end && !script_set_options(script, end + 1, error))
        return false;
    char *name = end ? duplicate(path, end - path) : duplicate_string(path);
    struct reader *reader = reader_open(name, error);
    if (!reader) {
        free(name);
        script_free(script);
        return false;
    }
    add_from_reader(script, reader);
    char *slash = strrchr(name, '/');
    *(slash ? slash + 1 : name) = '\0';
    script->folder = name;
    return true;
}

static char *copy_if_any(const char *string) {
    return string ? duplicate_string(string) : NULL;
}

void script_copy(struct script *to, const struct script *from) {
    *to = (struct script){.folder = copy_if_any(from->folder),
                          .options = copy_if_any(from->options),
                          .withheld = copy_if_any(from->withheld)};
    for (size_t i = 0; i < from->count; i++) {
        struct script_file *file = new_file(to, from->files[i].name);
        text_add(&file->source, text_string(&from->files[i].source));
        file->read_error = copy_if_any(from->files[i].read_error);
    }
}

void script_free(struct script *script) {
    for (size_t i = 0; i < script->count; i++) {
        free(script->files[i].name);
        text_free(&script->files[i].source);
        free(script->files[i].read_error);
    }
    free(script->files);
    free(script->folder);
    free(script->options);
    free(script->withheld);
    *script = (struct script){0};
}

/* "ai.search" is ai/search.lua. Every dot becomes a slash, so no name can escape the folder. */
static bool module_file_name(const char *module, struct text *name) {
    while (starts_with(module, "./"))
        module += 2;
    const size_t length = strlen(module) - (ends_with(module, ".lua") ? 4 : 0);
    if (length == 0 || length > MODULE_NAME_MAX || strchr("./\\", module[0]))
        return false;
    for (size_t i = 0; i < length; i++)
        text_add_char(name, strchr(".\\", module[i]) ? '/' : module[i]);
    text_add(name, ".lua");
    return true;
}

/* Falls back on ignoring case, as the student's own file system may. */
static const struct script_file *find_file(const struct script *script, const char *name) {
    const struct script_file *other_case = NULL;
    for (size_t i = 0; i < script->count; i++) {
        if (strcmp(script->files[i].name, name) == 0)
            return &script->files[i];
        if (!other_case && strcasecmp(script->files[i].name, name) == 0)
            other_case = &script->files[i];
    }
    return other_case;
}

/* Follows no symbolic link, since a student's link could point to any of the teacher's files. */
static struct reader *open_in_folder(const char *folder, const char *name) {
    struct text path = {0};
    struct stat status = {0};
    struct error ignored;
    text_add(&path, folder);
    bool is_real = true;
    while (is_real && *name) {
        const size_t length = 1 + strcspn(name + 1, "/");
        text_add_bytes(&path, name, length);
        name += length;
        is_real = lstat(path.bytes, &status) == 0 && !S_ISLNK(status.st_mode);
    }
    struct reader *reader =
        is_real && S_ISREG(status.st_mode) ? reader_open(path.bytes, &ignored) : NULL;
    text_free(&path);
    return reader;
}

static bool find_source(const struct script *script, const char *name, struct text *source,
                        struct error *error) {
    const struct script_file *file = find_file(script, name);
    if (file) {
        text_add(source, text_string(&file->source));
        return file->read_error ? fail(error, "%s", file->read_error) : true;
    }
    struct reader *reader = script->folder ? open_in_folder(script->folder, name) : NULL;
    if (!reader)
        return fail(error, "there is no file %s beside the script", name);
    return read_source(reader, source, error);
}

bool script_find_module(const struct script *script, const char *module, struct text *name,
                        struct text *source, struct error *error) {
    if (!module_file_name(module, name))
        return fail(error, "only Lua files beside the script can be required");
    if (find_source(script, name->bytes, source, error))
        return true;
    struct error ignored;
    text_truncate(name, name->length - strlen(".lua"));
    text_add(name, "/init.lua");
    return find_source(script, name->bytes, source, &ignored);
}

static bool add_line(const char *source, uint64_t number, struct text *out) {
    for (; *source && number > 1; source++)
        number -= *source == '\n';
    text_add_bytes(out, source, strcspn(source, "\n"));
    return *source != '\0';
}

bool script_add_line(const struct script *script, const char *file, uint64_t number,
                     struct text *out) {
    if (strcmp(file, script->files[0].name) == 0)
        return add_line(text_string(&script->files[0].source), number, out);
    struct text name = {0}, source = {0};
    struct error ignored;
    const bool found = script_find_module(script, file, &name, &source, &ignored) &&
                       add_line(text_string(&source), number, out);
    text_free(&name);
    text_free(&source);
    return found;
}

bool script_add_error_line(const struct script *script, const char *cause, struct text *out) {
    const char *main_name = script->files[0].name;
    const bool is_main = starts_with(cause, main_name) && cause[strlen(main_name)] == ':';
    const char *colon = cause + (is_main ? strlen(main_name) : strcspn(cause, ":\n"));
    const char *cursor = colon + 1;
    uint64_t number;
    if (*colon != ':' || !isdigit((unsigned char)*cursor))
        return false;
    if (!scan_number(&cursor, UINT32_MAX, &number) || *cursor != ':')
        return false;
    char *file = duplicate(cause, colon - cause);
    const bool found = script_add_line(script, file, number, out);
    free(file);
    return found;
}
