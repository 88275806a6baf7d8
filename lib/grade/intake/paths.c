#include "grade/intake/paths.h"

#include <stdlib.h>
#include <string.h>

#include "base/decode.h"
#include "base/memory.h"
#include "base/parse.h"

const char *path_base(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static size_t matching_suffix(const char *path, const char *const *suffixes) {
    for (; *suffixes; suffixes++)
        if (ends_with(path, *suffixes))
            return strlen(*suffixes);
    return 0;
}

size_t path_lua_suffix(const char *path) {
    return matching_suffix(path, (const char *const[]){".lua.lua", ".lua", ".lua.txt", NULL});
}

size_t path_archive_suffix(const char *path) {
    return matching_suffix(path,
                           (const char *const[]){".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2",
                                                 ".tar.xz", ".tar.zst", ".7z", ".rar", NULL});
}

bool path_is_auxiliary(const char *path) {
    return matching_suffix(path,
                           (const char *const[]){".txt", ".md", ".pdf", ".doc", ".docx", ".odt",
                                                 ".rtf", ".html", ".png", ".jpg", ".h", ".hpp",
                                                 ".o", ".pyc", "README", "Makefile", NULL});
}

bool path_is_junk(const char *path) {
    static const char *const prefixes[] = {".", "__MACOSX", "__pycache__", "Thumbs.db",
                                           "desktop.ini"};
    for (const char *part = path; *part; part += *part == '/') {
        for (size_t i = 0; i < COUNT_OF(prefixes); i++)
            if (starts_with(part, prefixes[i]))
                return true;
        part += strcspn(part, "/");
    }
    return ends_with(path, "~");
}

void path_add_sanitized(struct text *out, const char *path) {
    char *composed = decode_string(path, ENCODING_CP437);
    for (const char *part = composed; *part;) {
        const size_t length = strcspn(part, "/\\");
        const bool is_folder = part[length] != '\0';
        if (strspn(part, ".") < length) {
            text_add_bytes(out, part, length);
            text_add(out, is_folder ? "/" : "");
        }
        part += length + is_folder;
    }
    free(composed);
}

struct identity {
    char text[40];
};

static struct identity identify(const struct stat *file) {
    struct identity identity;
    snprintf(identity.text, sizeof identity.text, "%jx:%jx", (uintmax_t)file->st_dev,
             (uintmax_t)file->st_ino);
    return identity;
}

void path_set_add(json_t *set, const char *path) {
    struct stat file;
    if (path && stat(path, &file) == 0)
        json_object_set_new(set, identify(&file).text, json_true());
}

bool path_set_has(const json_t *set, const struct stat *file) {
    return json_object_get(set, identify(file).text);
}

void path_add_sibling(struct text *out, const char *file, const char *path) {
    if (*path != '/')
        text_add_bytes(out, file, path_base(file) - file);
    text_add(out, path);
}

char *printable_copy(const char *name) {
    struct text text = {0};
    text_extend(&text, 0);
    text_add_printable(&text, name, strlen(name), "");
    return text.bytes;
}
