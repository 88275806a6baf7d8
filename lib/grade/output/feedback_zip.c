/* Canvas and Moodle both find the student by the start of a name, as their download wrote it. */
#include "grade/output/feedback_zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/output.h"

enum { NAMES_SHOWN_MAX = 5 };

/* Canvas shows the page under the name of the student's own file, such as player.lua. */
#define RENAME_NOTICE                                                                              \
    "<!-- This is a web page. To read it, end its name in .html and open it. -->\n"

struct feedback_zip {
    struct output output;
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
    if (!output_open(&output, path, error))
        return NULL;
    struct feedback_zip *zip = allocate(1, sizeof *zip);
    *zip = (struct feedback_zip){
        .output = output, .archive = check_allocation(archive_write_new()), .warn = warn};
    archive_write_set_format_zip(zip->archive);
    archive_write_set_bytes_in_last_block(zip->archive, 1); /* no padding after the directory */
    zip->failed = archive_write_open_FILE(zip->archive, output.stream) != ARCHIVE_OK;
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

void feedback_zip_add(struct feedback_zip *zip, const json_t *student, const char *file_name,
                      const struct text *page) {
    const bool is_canvas = result_is(student, "site", "canvas");
    const bool takes_zip = is_canvas || result_is(student, "site", "moodle");
    const char *entry = result_string(student, "entry");
    const bool handed_in =
        !result_is(student, "status", "missing") && !*result_string(student, "submitted_by");
    if (result_is(student, "status", "ungraded") || (takes_zip ? !*entry : !handed_in)) {
        omit(zip, student);
        return;
    }
    struct text name = {0}, contents = {0};
    text_printf(&name, "%s%s", takes_zip ? entry : "", takes_zip ? "feedback.html" : file_name);
    text_printf(&contents, "%s%s", is_canvas ? RENAME_NOTICE : "", page->bytes);
    write_entry(zip, name.bytes, &contents);
    zip->unplaced += !takes_zip;
    text_free(&name);
    text_free(&contents);
}

bool feedback_zip_close(struct feedback_zip *zip, struct error *error) {
    if (zip->omitted)
        zip->warn("--feedback has no page for %zu without a grade or an upload of their own: %s%s",
                  zip->omitted, zip->omitted_names.bytes,
                  zip->omitted > NAMES_SHOWN_MAX ? "; ..." : "");
    if (zip->unplaced)
        zip->warn("--feedback named %zu of its pages after their students: only work from Canvas "
                  "or Moodle can be returned in bulk",
                  zip->unplaced);
    zip->failed |= archive_write_close(zip->archive) != ARCHIVE_OK;
    const char *cause = archive_error_string(zip->archive);
    const bool ok = zip->failed ? fail(error, "%s: cannot write: %s", zip->output.path,
                                       cause ? cause : "the zip is incomplete")
                                : output_commit(&zip->output, error);
    archive_write_free(zip->archive);
    output_discard(&zip->output);
    text_free(&zip->omitted_names);
    free(zip);
    return ok;
}
