#include "grade/rubric/course.h"

#include <archive.h>
#include <archive_entry.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/machine.h"
#include "base/memory.h"
#include "base/reader.h"
#include "grade/intake/paths.h"

struct listed_file *file_list_add(struct file_list *files, const char *name) {
    files->items = reserve(files->items, &files->capacity, files->count + 1, sizeof *files->items);
    files->items[files->count] = (struct listed_file){.name = duplicate_string(name)};
    return &files->items[files->count++];
}

struct listed_file *file_list_find(const struct file_list *files, const char *pattern) {
    for (size_t i = 0; i < files->count; i++)
        if (fnmatch(pattern, files->items[i].name, 0) == 0)
            return &files->items[i];
    return NULL;
}

void file_list_free(struct file_list *files) {
    for (size_t i = 0; i < files->count; i++) {
        free(files->items[i].name);
        text_free(&files->items[i].contents);
    }
    free(files->items);
}

struct text course_read_source(void) {
    struct text path = {0}, source = {0};
    struct error ignored;
    char *tool = machine_own_program();
    if (tool)
        path_add_sibling(&path, tool, "../share/gamebox/source.tar.gz");
    free(tool);
    struct reader *reader = reader_open(text_string(&path), &ignored);
    const char *bytes;
    if (reader) {
        const size_t length = reader_peek(reader, SIZE_MAX, &bytes);
        text_add_bytes(&source, bytes, length);
    }
    reader_close(reader);
    text_free(&path);
    return source;
}

static void read_entry(struct archive *archive, struct text *out) {
    char block[BUFSIZ];
    for (la_ssize_t length; (length = archive_read_data(archive, block, sizeof block)) > 0;)
        text_add_bytes(out, block, length);
}

void course_read_assignment(const struct text *source, const char *name, struct file_list *files,
                            struct text *names) {
    struct archive *archive = check_allocation(archive_read_new());
    struct archive_entry *entry;
    archive_read_support_filter_gzip(archive);
    archive_read_support_format_tar(archive);
    const bool opens =
        archive_read_open_memory(archive, source->bytes, source->length) == ARCHIVE_OK;
    while (opens && archive_read_next_header(archive, &entry) == ARCHIVE_OK) {
        char assignment[64], file[256];
        if (sscanf(archive_entry_pathname(entry), "%*[^/]/scripts/assignments/%63[^/]/%255s",
                   assignment, file) != 2)
            continue;
        if (strcmp(file, "README.md") == 0)
            text_printf(names, " %s", assignment);
        if (strcasecmp(assignment, name) == 0)
            read_entry(archive, &file_list_add(files, file)->contents);
    }
    archive_read_free(archive);
}
