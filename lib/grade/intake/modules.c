#include "grade/intake/modules.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/reader.h"
#include "grade/intake/paths.h"

enum { MANY_FILES = -1, SEARCHED_FOLDERS_MAX = 8 };

static const char *const module_suffixes[] = {".lua", "/init.lua"};

/* `require` falls back on ignoring case. */
static char *lower_case(char *name) {
    for (char *at = name; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return name;
}

/* Maps the name of each file that may be required to the index of the file that requires it. */
static void add_requests(json_t *literal, json_t *possible, json_t *modules, size_t index) {
    const char *module;
    const json_t *is_literal;
    json_object_foreach(modules, module, is_literal) {
        json_t *requests = json_is_true(is_literal) ? literal : possible;
        for (size_t i = 0; i < COUNT_OF(module_suffixes); i++) {
            struct text name = {0};
            text_printf(&name, "%s%s", module, module_suffixes[i]);
            const bool is_repeat = json_object_get(requests, lower_case(name.bytes));
            json_object_set_new_nocheck(requests, name.bytes,
                                        json_integer(is_repeat ? MANY_FILES : (json_int_t)index));
            text_free(&name);
        }
    }
}

static bool is_requested(const json_t *requests, const char *name, size_t index, bool from_top) {
    for (;;) {
        const json_t *requester = json_object_get(requests, name);
        if (requester && json_integer_value(requester) != (json_int_t)index)
            return true;
        if (from_top || !strchr(name, '/'))
            return false;
        name = strchr(name, '/') + 1;
    }
}

void modules_mark_required(struct submitted_file *files, size_t count, bool from_top) {
    json_t *literal = json_object(), *possible = json_object();
    for (size_t i = 0; i < count; i++)
        add_requests(literal, possible, files[i].outline.modules, i);
    for (size_t i = 0; i < count; i++) {
        char *name = lower_case(duplicate_string(files[i].name));
        files[i].required = REQUIRED_NEVER;
        if (is_requested(literal, name, i, from_top))
            files[i].required = REQUIRED_BY_NAME;
        else if (is_requested(possible, name, i, from_top))
            files[i].required = REQUIRED_POSSIBLY;
        free(name);
    }
    json_decref(literal);
    json_decref(possible);
}

/* Follows no link after the first `start` bytes: a student's link could lead to any file. */
static bool is_module(char *path, size_t start, const json_t *barred) {
    struct stat status;
    bool is_real = true;
    for (char *slash = path + start; is_real && (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        is_real = lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
    }
    return is_real && lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           !path_set_has(barred, &status);
}

struct module_search {
    const char *main_file;
    const json_t *barred;
    json_t *seen;    /* the names that have been looked for */
    json_t *folders; /* a set: "", and those that the files add to package.path */
    json_t *queue;   /* a [name, path] for each file found */
};

static void look_in(struct module_search *search, const char *folder, const char *module) {
    for (size_t i = 0; i < COUNT_OF(module_suffixes); i++) {
        struct text path = {0};
        path_add_sibling(&path, search->main_file, folder);
        text_printf(&path, "%s%s", module, module_suffixes[i]);
        const size_t start = path_base(search->main_file) - search->main_file;
        const char *name = path.bytes + start;
        if (!json_object_get(search->seen, name) && is_module(path.bytes, start, search->barred))
            json_array_append_new(search->queue, json_pack("[o, o]", json_string_nocheck(name),
                                                           json_string_nocheck(path.bytes)));
        json_object_set_new_nocheck(search->seen, name, json_true());
        text_free(&path);
    }
}

static void look_for_modules(struct module_search *search, const struct outline *outline) {
    const char *folder, *module;
    const json_t *value;
    if (json_object_size(search->folders) < SEARCHED_FOLDERS_MAX)
        json_object_update(search->folders, outline->folders);
    json_object_foreach(search->folders, folder, value) {
        json_object_foreach(outline->modules, module, value) {
            look_in(search, folder, module);
        }
    }
}

json_t *modules_find_on_disk(const char *main_file, const json_t *barred, const json_t *functions) {
    struct module_search search = {.main_file = main_file,
                                   .barred = barred,
                                   .seen = json_object(),
                                   .folders = json_pack("{s:b}", "", true),
                                   .queue =
                                       json_pack("[[s, o]]", "", json_string_nocheck(main_file))};
    json_t *found = json_object();
    double spare_seconds = OUTLINE_SPARE_SECONDS;
    for (size_t i = 0; i < MIN(json_array_size(search.queue), SUBMISSION_FILES_MAX); i++) {
        const char *name = json_string_value(json_array_get(json_array_get(search.queue, i), 0));
        json_t *path = json_array_get(json_array_get(search.queue, i), 1);
        struct text source = {0};
        struct error ignored; /* it is reported if the file is run */
        read_text_file(json_string_value(path), SCRIPT_FILE_MAX, &source, &ignored);
        struct outline outline = outline_read(text_string(&source), source.length, &spare_seconds);
        if (i > 0 && (!functions || outline_defines(&outline, functions)))
            json_object_set_nocheck(found, name, path);
        look_for_modules(&search, &outline);
        outline_free(&outline);
        text_free(&source);
    }
    json_decref(search.seen);
    json_decref(search.folders);
    json_decref(search.queue);
    return found;
}
