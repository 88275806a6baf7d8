/* Canvas and Moodle both find the student by the start of a name, as their download wrote it. */
#include "grade/output/feedback_zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "base/guard.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/temporary.h"
#include "grade/intake/roster/name_index.h"
#include "grade/output/page_parts.h"
#include "grade/output/student_page.h"

enum { NAMES_SHOWN_MAX = 5 };

#define PAGE_NAME "feedback.html"

/* Canvas shows the page under the name of the student's own file, such as player.lua. */
#define RENAME_NOTICE                                                                              \
    "<!-- This is a web page. To read it, end its name in .html and open it. -->\n"

struct feedback_zip {
    const json_t *header;
    const char *path;
    FILE *spool; /* has no name, so an interrupted run leaves nothing behind */
    struct archive *archive;
    bool failed;
    grade_warning_handler *warn;
    size_t unplaced; /* pages that are only named after their students */
    size_t omitted;  /* students without a page */
    struct text omitted_names;
};

struct feedback_zip *feedback_zip_open(const char *path, const json_t *header,
                                       grade_warning_handler *warn, struct error *error) {
    struct output output;
    if (result_flag(header, "revealed")) {
        error_set(error, "--feedback would show students the hidden tests: grade without --reveal");
        return NULL;
    }
    if (!output_open(&output, path, error)) /* to fail now, and not after the grading */
        return NULL;
    output_discard(&output);
    FILE *spool = temporary_file(error);
    if (!spool)
        return NULL;
    struct feedback_zip *zip = allocate(1, sizeof *zip);
    *zip = (struct feedback_zip){.header = header,
                                 .path = path,
                                 .spool = spool,
                                 .archive = check_allocation(archive_write_new()),
                                 .warn = warn};
    archive_write_set_format_zip(zip->archive);
    archive_write_set_bytes_in_last_block(zip->archive, 1); /* no padding after the directory */
    zip->failed = archive_write_open_FILE(zip->archive, spool) != ARCHIVE_OK;
    return zip;
}

/* libarchive marks a name as UTF-8 only if the thread's locale is. Entries have no time, so the
 * same results give the same bytes. */
static void write_entry(struct feedback_zip *zip, const char *name, const struct text *contents) {
    const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    const locale_t before = uselocale(unicode);
    struct archive_entry *entry = check_allocation(archive_entry_new());
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)contents->length);
    zip->failed |= archive_write_header(zip->archive, entry) < ARCHIVE_WARN;
    zip->failed |= archive_write_data(zip->archive, contents->bytes, contents->length) < 0;
    archive_entry_free(entry);
    uselocale(before);
    if (unicode)
        freelocale(unicode);
}

static void omit(struct feedback_zip *zip, const json_t *student) {
    if (zip->omitted < NAMES_SHOWN_MAX)
        text_printf(&zip->omitted_names, "%s%s", zip->omitted ? "; " : "", result_name(student));
    zip->omitted++;
}

/* Canvas files a group's work under the group's name and one member's id. */
static bool is_canvas_group(const json_t *student) {
    return !name_is_of(result_string(student, "student"), result_name(student));
}

/* The page goes to the whole group, so it stops at the tests, before that member's adjustment. */
static void add_group_page(struct text *out, const json_t *header, const json_t *student) {
    static const char *const personal[] = {"name", "tests_score", "penalty", "adjust",
                                           "adjustment"};
    json_t *group = json_copy((json_t *)student);
    if (json_object_get(student, "tests_score"))
        json_object_set(group, "score", json_object_get(student, "tests_score"));
    for (size_t i = 0; i < COUNT_OF(personal); i++)
        json_object_del(group, personal[i]);
    result_set_string(group, "comment", "This is the tests' score. The gradebook has your grade.");
    student_page_add(out, header, group);
    grade_page_end(out, header, PAGE_NAME);
    json_decref(group);
}

void feedback_zip_add(struct feedback_zip *zip, const json_t *student, const char *file_name,
                      const struct text *page) {
    const char *site_field = *result_string(student, "site") ? "site" : "submitted_on";
    const bool is_canvas = result_is(student, site_field, "canvas");
    const bool takes_zip = is_canvas || result_is(student, site_field, "moodle");
    const char *entry = result_string(student, "entry");
    const bool has_work = !result_is(student, "status", "missing");
    if (!*result_decimal(student, "score").text || (takes_zip ? !*entry : !has_work)) {
        omit(zip, student);
        return;
    }
    struct text name = {0}, contents = {0};
    text_printf(&name, "%s%s", takes_zip ? entry : "", takes_zip ? PAGE_NAME : file_name);
    text_add(&contents, is_canvas ? RENAME_NOTICE : "");
    if (is_canvas && json_object_get(student, "adjust") && is_canvas_group(student))
        add_group_page(&contents, zip->header, student);
    else
        text_add(&contents, page->bytes);
    write_entry(zip, name.bytes, &contents);
    zip->unplaced += !takes_zip;
    text_free(&name);
    text_free(&contents);
}

static bool save(struct feedback_zip *zip, struct error *error) {
    zip->failed |= archive_write_close(zip->archive) != ARCHIVE_OK;
    if (zip->failed || fflush(zip->spool) != 0)
        return fail(error, "%s: cannot make the zip in TMPDIR: %s", zip->path, strerror(errno));
    struct output output;
    guard_release(zip->path); /* the claim of feedback_zip_open */
    if (!output_open(&output, zip->path, error))
        return false;
    char block[1 << 16];
    rewind(zip->spool);
    for (size_t length; (length = fread(block, 1, sizeof block, zip->spool));)
        fwrite(block, 1, length, output.stream);
    return output_commit(&output, error);
}

bool feedback_zip_close(struct feedback_zip *zip, struct error *error) {
    if (zip->omitted)
        zip->warn("--feedback has no page for %zu %s with no grade, or no file of their own to "
                  "return it to (--html writes every page): %s%s",
                  zip->omitted, zip->omitted == 1 ? "student" : "students",
                  zip->omitted_names.bytes, zip->omitted > NAMES_SHOWN_MAX ? "; ..." : "");
    if (zip->unplaced)
        zip->warn("--feedback named %zu of its pages after their students: only work from Canvas "
                  "or Moodle can be returned in bulk",
                  zip->unplaced);
    const bool ok = save(zip, error);
    archive_write_free(zip->archive);
    fclose(zip->spool);
    text_free(&zip->omitted_names);
    free(zip);
    return ok;
}
