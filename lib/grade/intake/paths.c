#include "grade/intake/paths.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"
#include "base/parse.h"

const char *path_base(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static size_t ending_among(const char *path, const char *const *endings) {
    for (; *endings; endings++)
        if (ends_with(path, *endings))
            return strlen(*endings);
    return 0;
}

size_t path_lua_ending(const char *path) {
    return ending_among(path, (const char *const[]){".lua.lua", ".lua", ".lua.txt", NULL});
}

size_t path_archive_ending(const char *path) {
    return ending_among(path, (const char *const[]){".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2",
                                                    ".tar.xz", ".tar.zst", ".7z", ".rar", NULL});
}

bool path_is_no_program(const char *path) {
    return ending_among(path, (const char *const[]){".txt", ".md", ".pdf", ".doc", ".docx", ".odt",
                                                    ".rtf", ".html", ".png", ".jpg", ".h", ".hpp",
                                                    ".o", ".pyc", "README", "Makefile", NULL});
}

bool path_is_litter(const char *path) {
    static const char *const beginnings[] = {".", "__MACOSX", "__pycache__", "Thumbs.db",
                                             "desktop.ini"};
    for (const char *part = path; *part; part += *part == '/') {
        for (size_t i = 0; i < COUNT_OF(beginnings); i++)
            if (starts_with(part, beginnings[i]))
                return true;
        part += strcspn(part, "/");
    }
    return ends_with(path, "~");
}

char *name_in_unicode(const char *name, const char *otherwise) {
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)name);
    if (composed)
        return composed;
    size_t in_left = strlen(name), out_left = 3 * in_left;
    char *result = allocate(out_left + 1, 1), *in = (char *)name, *out = result;
    iconv_t decoder = iconv_open("UTF-8", otherwise);
    if ((intptr_t)decoder != -1) {
        iconv(decoder, &in, &in_left, &out, &out_left);
        iconv_close(decoder);
    }
    memcpy(out, in, in_left); /* what neither alphabet explains stays as it is */
    return result;
}

void path_add_tidy(struct text *out, const char *path) {
    char *composed = name_in_unicode(path, "CP437"); /* the zip format's old alphabet */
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

bool path_leads_to(const char *path, const struct stat *file) {
    struct stat status;
    return stat(path, &status) == 0 && status.st_dev == file->st_dev &&
           status.st_ino == file->st_ino;
}

bool path_spares(const char *output, const char *input, struct error *error) {
    struct stat file;
    return !output || !input || stat(input, &file) != 0 || !S_ISREG(file.st_mode) ||
           !path_leads_to(output, &file) ||
           fail(error, "%s is read by this run, and would be lost: write to another file", input);
}

void path_add_beside(struct text *out, const char *file, const char *path) {
    if (*path != '/')
        text_add_bytes(out, file, path_base(file) - file);
    text_add(out, path);
}
