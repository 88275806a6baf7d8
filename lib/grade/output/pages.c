#include "grade/output/pages.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/output.h"
#include "base/parse.h"
#include "grade/intake/file_names.h"
#include "grade/output/feedback_zip.h"
#include "grade/output/overview.h"
#include "grade/output/page_parts.h"
#include "grade/output/student_page.h"

#define OVERVIEW_FILE "index.html"
enum { TAIL_BYTES = 1 << 15 }; /* enough to reach a page's footer from its end */

struct pages {
    const char *folder;
    const json_t *header;
    json_t *used_names;
    json_t *written; /* a set of the names of this run's pages */
    struct overview *overview;
    struct feedback_zip *zip;
};

struct pages *pages_open(const char *folder, const json_t *header, struct error *error) {
    if (folder && !make_folders(folder, error))
        return NULL;
    struct pages *pages = allocate(1, sizeof *pages);
    *pages = (struct pages){.folder = folder,
                            .header = header,
                            .used_names = file_names_new_set(),
                            .written = json_object()};
    if (folder && !result_flag(header, "selected"))
        pages->overview = overview_new(header);
    return pages;
}

bool pages_open_zip(struct pages *pages, const char *path, grade_warning_handler *warn,
                    struct error *error) {
    pages->zip = feedback_zip_open(path, pages->header, warn, error);
    return pages->zip != NULL;
}

static bool write_page(struct pages *pages, const char *name, const struct text *page,
                       struct error *error) {
    struct text path = {0};
    text_printf(&path, "%s/%s", pages->folder, name);
    json_object_set_new(pages->written, name, json_true());
    const bool ok = write_file(path.bytes, page->bytes, page->length, error);
    text_free(&path);
    return ok;
}

bool pages_add(struct pages *pages, const json_t *student, struct error *error) {
    struct text name = file_names_unique(pages->used_names, result_string(student, "student"),
                                         result_string(student, "id"));
    struct text page = {0};
    text_add(&name, ".html");
    student_page_add(&page, pages->header, student);
    grade_page_end(&page, pages->header, name.bytes);
    if (pages->overview)
        overview_add(pages->overview, student, name.bytes);
    if (pages->zip)
        feedback_zip_add(pages->zip, student, name.bytes, &page);
    const bool ok = !pages->folder || write_page(pages, name.bytes, &page, error);
    text_free(&name);
    text_free(&page);
    return ok;
}

static bool is_our_page(const char *path, const char *name) {
    struct stat status;
    FILE *file = lstat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    if (!file)
        return false;
    char tail[TAIL_BYTES + 1];
    fseeko(file, MAX(status.st_size - TAIL_BYTES, 0), SEEK_SET);
    tail[fread(tail, 1, TAIL_BYTES, file)] = '\0';
    fclose(file);
    return grade_page_is_ours(tail, name);
}

static bool remove_stale_pages(const struct pages *pages, struct error *error) {
    DIR *folder = opendir(pages->folder);
    if (!folder)
        return fail(error, "%s: %s", pages->folder, strerror(errno));
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(folder));) {
        if (!ends_with(entry->d_name, ".html") || json_object_get(pages->written, entry->d_name))
            continue;
        struct text path = {0};
        text_printf(&path, "%s/%s", pages->folder, entry->d_name);
        if (is_our_page(path.bytes, entry->d_name) && unlink(path.bytes) != 0)
            ok = fail(error, "%s: cannot remove the stale page: %s", path.bytes, strerror(errno));
        text_free(&path);
    }
    closedir(folder);
    return ok;
}

static bool finish_folder(struct pages *pages, struct error *error) {
    struct text page = {0};
    overview_close(pages->overview, &page);
    grade_page_end(&page, pages->header, OVERVIEW_FILE);
    const bool written = write_page(pages, OVERVIEW_FILE, &page, error);
    text_free(&page);
    return written && remove_stale_pages(pages, error);
}

bool pages_close(struct pages *pages, struct error *error) {
    bool ok = !pages->zip || feedback_zip_close(pages->zip, error);
    if (pages->overview)
        ok &= finish_folder(pages, error);
    json_decref(pages->used_names);
    json_decref(pages->written);
    free(pages);
    return ok;
}
