#include "cli/file_names.h"

#include <inttypes.h>
#include <string.h>

#include "base/parse.h"
#include "cli/cli.h"

static const char *const pictures[] = {"svg", "png", "pdf", NULL};

/* Other programs would fail to open a file with one of these extensions if it held plain text. */
static const char *const special_formats[] = {"bmp", "doc",  "docx", "gif",  "htm", "html", "jpeg",
                                              "jpg", "json", "ods",  "odt",  "pdf", "png",  "svg",
                                              "xls", "xlsx", "zip",  "webp", NULL};

int file_name_extension(const char *path, const char *const *extensions) {
    const char *dot = path ? strrchr(path, '.') : NULL;
    return dot ? find_word(cli_canonical_choice(dot + 1), extensions) : -1;
}

int file_name_format(const char *path, const char *const *formats, int fallback) {
    const int format = file_name_extension(path, formats);
    if (format >= 0)
        return format;
    if (file_name_extension(path, special_formats) < 0)
        return fallback;
    struct text list = {0};
    struct error error;
    text_add_choices(&list, formats);
    error_set(&error, "%s: this tool cannot write that kind of file; it writes %s", path,
              list.bytes);
    text_free(&list);
    cli_die(&error);
}

void file_name_refuse_picture(const char *path, const char *show_tool) {
    if (file_name_extension(path, pictures) >= 0)
        cli_usage_error("%s draws the pictures: %s ... | %s -o %s", show_tool, cli_name(),
                        show_tool, path);
}

void file_name_require_text(const char *path, const char *show_tool) {
    static const char *const text[] = {"text", NULL};
    file_name_refuse_picture(path, show_tool);
    file_name_format(path, text, 0);
}

bool file_name_expand(const char *pattern, uint64_t number, const uint64_t *seed,
                      struct text *name) {
    bool has_placeholder = false;
    text_truncate(name, 0);
    for (const char *at = pattern; at && *at; at++) {
        const char *conversion = at + 1;
        uint64_t width = 0;
        if (*at == '%' && *conversion != ' ')
            scan_number(&conversion, 20, &width);
        if (*at == '%' && (*conversion == 'd' || (*conversion == 's' && seed))) {
            text_printf(name, "%0*" PRIu64, (int)width, *conversion == 'd' ? number : *seed);
            has_placeholder = true;
            at = conversion;
        } else {
            text_add_char(name, *at);
            at += at[0] == '%' && at[1] == '%';
        }
    }
    return has_placeholder;
}
